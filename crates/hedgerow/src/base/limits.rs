//! The largest things that Hedgerow takes on. Past one of these the answer is a quick error of
//! the kind [`ErrorKind::Limit`](crate::base::error::ErrorKind::Limit). A later release may raise them.

/// Cells in a square maze, and tiles in a map.
pub const SQUARE_CELLS: u64 = 1_000_000_000;

/// Tiles in a cave, a dungeon or a scatter that is generated.
pub const GENERATED_TILES: u64 = 100_000_000;

/// Cells in a maze on any other grid, or on all its floors, before any mask.
pub const MESH_CELLS: u64 = 10_000_000;

/// Floors of a maze or a dungeon.
pub const FLOORS: u32 = 50;

/// Width times height of a grid with a smooth outline, in corridor widths.
pub const SMOOTH_FRAME: u64 = 62_500;

/// Points in the spline of such an outline.
pub const OUTLINE_POINTS: u64 = 5_000;

/// Letters in a text that is made into a maze.
pub const LETTERS: u64 = 40;

/// Bytes in an input file.
pub const INPUT_BYTES: u64 = 2_000_000_000;

/// Pixels in a picture that is drawn or read. Black-and-white PNG and PBM files are not held to
/// this: they are read up to [`SQUARE_CELLS`] pixels, and written for any maze.
pub const PICTURE_PIXELS: u64 = 200_000_000;

/// Pixels along one side of a PNG drawing.
pub const PICTURE_SIDE: u64 = 1_000_000;

/// Cells in a portrait. An A0 sheet has room for about half as many.
pub const PORTRAIT_CELLS: u64 = 250_000;

/// Cells in a maze that is written to be cut or printed in 3D.
pub const SOLID_CELLS: u64 = 40_000;

/// Cells in a maze that is drawn as a trail, or with a topic.
pub const ILLUSTRATED_CELLS: u64 = 10_000;

/// Cells or tiles in a puzzle.
pub const PUZZLE_CELLS: u64 = 40_000;

/// Cells in a puzzle of ice, jumps or no left turns that is generated.
pub const SEARCHED_CELLS: u64 = 400;

/// Items, or keys, in a puzzle. Each doubles its states.
pub const ITEMS: u64 = 8;

/// Labels in a sequence, and questions in a lesson.
pub const LABELS: u64 = 200;

/// Letters in a label.
pub const LABEL_LETTERS: u64 = 12;

/// Letters in a question or an answer.
pub const QUESTION_LETTERS: u64 = 120;

/// Mazes in a book.
pub const BOOK_MAZES: u64 = 5_000;

/// Open sight lines, unless sight is straight and every obstacle costs the same.
pub const SIGHT_LINES: u64 = 200_000;

/// The tiles on those lines, each counted as often as it is crossed.
pub const SIGHT_TILES: u64 = 40_000_000;

/// The places that watchers who patrol or roam look from, each counted once for every way that they face there.
pub const WATCHER_PLACES: u64 = 100_000;

/// The ticks after which all watchers are again as they began, for a timed route.
pub const PERIOD: u64 = 100_000;

/// That period times the tiles of the map.
pub const TIMED_STATES: u64 = 400_000_000;

/// The ticks of an animation.
pub const FRAMES: u64 = 2_000;

/// The patrols that are laid out on a map, times its tiles.
pub const PATROLLED_TILES: u64 = 300_000;

/// The cost of one obstacle, or of one step.
pub const COST: u32 = 1_000_000;

/// The most tiles that a walker is wide. Its steps are found from one word of each row.
pub const WALKER: u32 = 32;

/// The tiles in all fields of view under the restrictive rule, which are worked out again for each plan that is tried.
pub const RESTRICTIVE_TILES: u64 = 100_000_000;
