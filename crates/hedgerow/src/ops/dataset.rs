//! Many solved mazes: as arrays in memory, or as files.

use super::{
    caller::Caller,
    maze::Specification,
    settings::{describe::NATIVE, parse::settings, plain::chosen_by_name},
};
use crate::{
    base::{error::Result, pos::Size},
    dataset::{DEFAULT_COUNT, Dataset, arrays::NamedArray, labels::ExtraLabel, palette::Palette, steps::Steps},
    draw::color::Color,
    generate::Algorithm,
};

chosen_by_name!(ExtraLabel);

settings! {
    pub struct Batching {
        /// How many mazes
        count: Option<u64> { short('n'), value("N"), default(DEFAULT_COUNT) }
        /// WxH cells, or N for a square or for N rings; a list is taken in turn
        sizes: Vec<Size> { flag("size"), value("SIZE"), default("as for generate") }
        /// Take only mazes whose shortest route has so many steps, such as 40..60 or 110..
        steps: Option<Steps> { value("MIN..MAX") }
        /// Begin at the maze of this number, to make a shard of a longer run
        first: Option<u64> { value("I"), needs("seed") }
        /// Pass over mazes that have come up before
        unique: bool { excludes(&["first"]) }
        /// Take rotations and mirror images for the same maze, in --unique and --split
        up_to_symmetry: bool {}
        /// Take only mazes with a single shortest route. On a map, the others are walled off
        one_route: bool {}
        /// More labels; pngs go in the folder NAME-pngs
        include: Vec<ExtraLabel> { value("LABELS") }
        /// How many threads to use. They change no result
        threads: Option<u32> { value("N"), default("one for each core"), only(NATIVE) }
        /// How the passages are made; a list is taken in turn
        algorithm: Vec<Algorithm> { short('a'), value("NAME"), default(Algorithm::default()), under("Maze") }
        maze: Specification { without("algorithm"), without("window") }
        pictures: Tinting {}
    }
}

settings! {
    pub struct Tinting under "Pictures in .npz" {
        /// Add RGB pictures of a pixel a tile: inputs, and targets with the route. So does any colour
        pictures: bool {}
        /// The colour of their walls
        wall_color: Option<Color> { value("COLOR"), default("black") }
        /// The colour of their floor
        floor_color: Option<Color> { value("COLOR"), default("white") }
        /// The colour of their start
        start_color: Option<Color> { value("COLOR"), default("lime") }
        /// The colour of their goal
        goal_color: Option<Color> { value("COLOR"), default("red") }
        /// The colour of their route
        route_color: Option<Color> { value("COLOR"), default("blue") }
    }
}

impl Tinting {
    fn palette(&self) -> Option<Palette> {
        let ground = Palette::new().wall_color(self.wall_color).floor_color(self.floor_color);
        let palette = ground.start_color(self.start_color).goal_color(self.goal_color).route_color(self.route_color);
        (self.pictures || palette != Palette::new()).then_some(palette)
    }
}

impl Batching {
    pub(super) fn dataset(&self, caller: &Caller<'_>) -> Dataset {
        let request = self.maze.request();
        let seed = caller.seed(request.seed);
        Dataset::new(request.seed(seed))
            .count(self.count)
            .sizes(self.sizes.clone())
            .steps(self.steps.clone())
            .first(self.first)
            .unique(self.unique)
            .up_to_symmetry(self.up_to_symmetry)
            .one_route(self.one_route)
            .include(self.include.clone())
            .threads(self.threads)
            .algorithms(self.algorithm.clone())
            .pictures(self.pictures.palette())
            .control(caller.control)
    }

    /// The arrays that an `.npz` file would hold.
    pub fn run(&self, caller: &Caller<'_>) -> Result<Vec<NamedArray>> {
        self.dataset(caller).arrays()
    }
}
