//! The table of the options of a maze. The builders, the text of a recipe, the flags, Python and the
//! page are all made from it.

/// Hands the table to the macro `$then`.
///
/// A row has the option's name and type, and then, each but the last two optional:
///
/// - `default`: the value when it is not set.
/// - `range`: the values that are allowed.
/// - `only_for`: the algorithm whose setting it is. Setting it chooses that algorithm.
/// - `key`: its name in the text of a recipe. Keys are written in the order of the rows, and left out
///   when they have their default, but for `stroke` and `newest`.
/// - `choices`: an enum whose names stand for values too.
/// - `short`: the letter of its short flag.
/// - `value`, `help`: what stands for its value in the help, and its line there.
///
/// The rows under `request` are settled when a request is resolved, and are fields of `Request`.
/// Those under `recipe` are kept as they are, and their docs go to the setters of both.
macro_rules! with_option_table {
    ($then:ident) => {
        $then! {
            request {
                grid: GridKind { default: GridKind::Square, short: 'g', value: "GRID", help: "The shape of the cells" }
                shape: Shape { key: "shape", value: "NAME", help: "A built-in outline, or an emoji" }
                mask: Mask {
                    key: "mask",
                    value: "FILE",
                    help: "An outline from a picture or SVG (what stands out is inside) or from text (# is inside)"
                }
                text: String { value: "WORD", help: "Make the maze in the letters of a word" }
                reveal_text: String { value: "WORD", help: "Hide a word, which the route writes" }
                font: FontFile { value: "FILE", help: "A TrueType or OpenType font for the word" }
                difficulty: Difficulty {
                    key: "difficulty",
                    short: 'd',
                    value: "LEVEL",
                    help: "From 1 to 10. Chooses the size and the algorithm, unless they are given"
                }
                seed: u64 { key: "seed", value: "N", help: "The same seed gives the same maze; without one it is new each time" }
            }
            recipe {
                /// Makes a map of this kind, and no maze: see [`Recipe::generate_map`](crate::recipe::Recipe::generate_map).
                /// The size then counts tiles.
                map: MapKind { value: "KIND", help: "Make a map, whose size counts tiles, and no maze" }
                /// For a scatter, how many tiles in a hundred are wall. The default is 30.
                density: u32 {
                    default: 30, range: 0..=90, key: "density",
                    value: "PERCENT", help: "For scatter: the share of the tiles that are wall"
                }
                /// Chooses the algorithm. The default is wall growth.
                algorithm: Algorithm {
                    default: Algorithm::WallGrowth,
                    short: 'a',
                    value: "NAME",
                    help: "How the passages are made"
                }
                /// For wall growth, the most walls in one stroke. The default is 5.
                stroke: u32 {
                    default: 5,
                    range: 1..=u32::MAX,
                    only_for: WallGrowth,
                    key: "stroke",
                    value: "N",
                    help: "For wall-growth: the most walls in one stroke"
                }
                /// For the growing tree, how often in a hundred it grows from its newest cell. The
                /// default is 50.
                newest: u32 {
                    default: 50,
                    range: 0..=100,
                    only_for: GrowingTree,
                    key: "newest",
                    value: "PERCENT",
                    help: "For growing-tree: how often it grows from its newest cell"
                }
                /// For a designed maze, how much the route wanders, from 0 to 100. The default is 50.
                winding: u32 {
                    default: 50, range: 0..=100, only_for: Designed, key: "winding",
                    value: "PERCENT", help: "For designed: how much the route wanders"
                }
                /// Makes a square maze in chunks of about this many cells each way, on all cores. The maze is as perfect,
                /// but not the same as without.
                chunk: u32 {
                    range: 8..=4096, key: "chunk",
                    value: "N", help: "Make a huge maze on all cores, in chunks of this size, such as 128"
                }
                /// Makes the part of an [endless](crate::recipe::endless::Endless) maze whose top left cell this is.
                window: EndlessPos { key: "window", value: "X,Y", help: "Make the part of an endless maze that begins here" }
                /// Hides this picture in a designed square maze: its route, once shaded in, is the picture.
                /// [`Mask::named`] gives that of a built-in shape or an emoji.
                reveal: Mask {
                    only_for: Designed, key: "reveal", choices: Shape,
                    value: "FILE|SHAPE", help: "Hide a picture, which the route draws"
                }
                /// In a square maze, tries a crossing in this many of a hundred cells that could take one.
                weave: u32 {
                    default: 0, range: 0..=100, key: "weave",
                    value: "PERCENT", help: "Let passages cross at up to this share of the cells"
                }
                /// Stacks the grid on this many floors, joined by stairs. The rows of each floor follow those of the one
                /// below. A dungeon has a map for each [`floor`](Self::floor).
                floors: u32 {
                    default: 1, range: 1..=limits::FLOORS, key: "floors",
                    value: "N", help: "Stack it on this many floors, joined by stairs"
                }
                /// Has stairs go up from this many of a hundred cells of a floor, and from at least three. The default is 2.
                stairs: u32 {
                    default: 2, range: 0..=25, key: "stairs",
                    value: "PERCENT", help: "For floors: the share of the cells with stairs up"
                }
                /// Makes this floor of a dungeon, counting from 1. Its goal lies where the next floor starts.
                floor: u32 { range: 1..=limits::FLOORS, key: "floor", value: "N", help: "For a dungeon with floors: only this one" }
                /// Clears this many rooms in a square maze, or sets their number in a dungeon.
                rooms: u32 { default: 0, key: "rooms", value: "N", help: "This many rooms in a square maze or a dungeon" }
                /// Opens this many dead ends in a hundred into loops.
                braid: u32 {
                    default: 0,
                    range: 0..=100,
                    key: "braid",
                    value: "PERCENT",
                    help: "Open this share of the dead ends into loops"
                }
                /// Chooses how the ends are placed. The default is at the corners, and on a map of a kind far apart.
                ends: Ends { default: Ends::Corners, key: "ends", value: "WHERE", help: "Where the start and the goal go" }
                /// Puts the start on this cell, with a door if it lies on the outer edge.
                start: Pos { key: "start", value: "X,Y", help: "The start's cell, from 0,0 at the top left" }
                /// Puts the goal on this cell, with a door if it lies on the outer edge.
                goal: Pos { key: "goal", value: "X,Y", help: "The goal's cell" }
                /// Leaves the outer wall without doors.
                closed: bool { default: false, key: "closed", value: "", help: "Leave the outer wall without doors" }
                /// Scatters this many watchers over a square maze or a map: see [`Recipe::generate_map`](crate::recipe::Recipe::generate_map).
                watchers: u32 {
                    default: 0,
                    key: "watchers",
                    value: "N",
                    help: "Scatter this many watchers, for shield"
                }
                /// Scatters this many targets over it.
                targets: u32 { default: 0, key: "targets", value: "N", help: "Scatter this many targets" }
                /// Lays out this many guards on a map of a kind, who walk so that the straight way to the goal is seen, and a
                /// [timed route](crate::sight::Shield::timed_route) is not.
                patrols: u32 {
                    default: 0, range: 0..=30, key: "patrols",
                    value: "N", help: "On a map: this many guards, who can be sneaked past"
                }
                /// Gives the maze a rule. It is then designed unless another algorithm is chosen, and proven as it is
                /// made. A dungeon takes [`Keys`](crate::model::rule::PuzzleKind::Keys).
                puzzle: PuzzleKind { key: "puzzle", value: "KIND", help: "Give it a rule, or something to learn on the way" }
                /// Makes a sequence with these labels. By default one counts from 1.
                labels: Labels { key: "labels", value: "LABELS", help: "For sequence: 1..20, 5..100:5, A..Z, a word, or a list" }
                /// Makes a lesson that asks these at its forks. By default one adds up to 20.
                sums: Sums {
                    key: "sums",
                    value: "KIND|FILE", help: "For sums: such as '+ to 20' or 'x 7', or a file of questions"
                }
                /// Sets the number of a puzzle's items, keys or questions. By default it suits the size.
                items: u32 { range: 1..=200, key: "items", value: "N", help: "This many items, keys or questions" }
            }
        }
    };
}
pub(crate) use with_option_table;
