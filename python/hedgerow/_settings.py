"""The keyword arguments of each operation. `UPDATE=1 cargo test settings` writes this from the library's tables."""

# ruff: noqa: E501
# fmt: off

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from ._types import FilePath, Pos, Watched

AgesName: TypeAlias = Literal["3-5", "6-8", "9-12", "adult"]
AlgorithmName: TypeAlias = Literal["wall-growth", "backtracker", "hunt-and-kill", "prim", "kruskal", "wilson", "aldous-broder", "growing-tree", "eller", "sidewinder", "binary-tree", "division", "designed"]
AnswersName: TypeAlias = Literal["back", "none", "only"]
CornerCuttingName: TypeAlias = Literal["never", "one", "always"]
CoverLayoutName: TypeAlias = Literal["trail", "character", "sober", "bare"]
DatasetFormatName: TypeAlias = Literal["npz", "jsonl", "csv", "tokens"]
EndsName: TypeAlias = Literal["corners", "sides", "longest", "random", "far", "vertical"]
ExtraLabelName: TypeAlias = Literal["moves", "distances", "trace", "pngs"]
FormatName: TypeAlias = Literal["box", "blocks", "ascii", "tiles", "braille", "json", "graph", "svg", "png", "pdf", "pixels", "pbm", "csv", "npy", "hex", "underscore", "pyamaze", "board", "micromouse", "maz", "num", "movingai", "tmx", "tmj", "lp", "tiled", "picture", "cut", "stl", "tokens", "point-maze", "gif", "ldtk"]
GridKindName: TypeAlias = Literal["square", "hex", "triangle", "circle", "octagon", "fitted", "contour", "organic", "cylinder", "torus", "cube"]
GuardPlacesName: TypeAlias = Literal["anywhere", "walls", "corners"]
ImageFormatName: TypeAlias = Literal["png", "svg"]
LanguageName: TypeAlias = Literal["en", "de", "es", "fr", "pt", "tr"]
MapKindName: TypeAlias = Literal["cave", "dungeon", "scatter"]
MovesName: TypeAlias = Literal[4, 8]
PurposeName: TypeAlias = Literal["solve", "shield", "unseen", "convert", "any", "guard"]
PuzzleKindName: TypeAlias = Literal["sequence", "sums", "collect", "keys", "arrows", "no-left-turn", "ice", "jump"]
PuzzleOrNoneName: TypeAlias = Literal["sequence", "sums", "collect", "keys", "arrows", "no-left-turn", "ice", "jump", "none"]
ShapeName: TypeAlias = Literal["heart", "star", "diamond", "ring", "disc", "hexagon", "cross", "moon", "house", "tree", "flower", "cat", "elephant", "dog", "horse", "camel", "rabbit", "mouse", "bear", "frog", "fox", "unicorn", "bat", "whale", "dolphin", "shark", "fish", "octopus", "turtle", "snail", "snake", "bird", "duck", "hen", "owl", "penguin", "butterfly", "car", "bus", "truck", "train", "tractor", "plane", "helicopter", "rocket", "ship", "sailboat", "apple", "pear", "pineapple", "carrot", "mushroom", "ice-cream", "sweet", "cheese", "pizza", "cookie", "cake", "egg", "pumpkin", "ghost", "snowman", "bell", "stocking", "balloon", "castle", "crown", "key", "guitar", "umbrella", "cloud", "shirt", "bone", "cactus", "tulip", "leaf", "robot", "trophy", "tooth"]
SightName: TypeAlias = Literal["straight", "diagonal", "any", "restrictive", "shadowcast", "precise", "old-shadowcast"]
SolverName: TypeAlias = Literal["auto", "bfs", "dfs", "astar", "dead-end-fill", "wall-follower"]
StockName: TypeAlias = Literal["white", "cream", "color"]
StyleKindName: TypeAlias = Literal["walls", "ribbon", "trail"]
ThemeName: TypeAlias = Literal["classic", "print", "hedge", "blueprint", "night"]
TopicName: TypeAlias = Literal["ocean", "farm", "jungle", "garden", "forest", "space", "dinosaurs", "vehicles", "castle", "food", "home", "winter", "halloween", "christmas", "easter"]
WatchName: TypeAlias = Literal["floor", "targets"]


class Reading(Watched, total=False):
    format: FormatName | str | None
    """The file's format, by any name under which it can be written [default: told from its content]."""
    purpose: PurposeName | str | None
    """"solve" reads S as the start, and "shield" as a target [default: shield if the file has a watcher, and else solve]."""
    start: Pos | None
    """Where the route begins, from 0,0 at the top left; X,Ypx is a pixel of a picture."""
    goal: Pos | None
    """Where the route ends."""
    start_pixel: Pos | None
    """The start in the pixels of a picture, as a viewer shows it."""
    goal_pixel: Pos | None
    """The goal in the pixels of a picture."""
    page: int | None
    """The page of a PDF or a TIFF [default: 1]."""
    level: str | None
    """The level of an LDtk project, or the sheet of a workbook."""
    moves: MovesName | int | None
    """Steps on a map: 8 adds diagonals [default: 4, or 8 for Moving AI]."""
    wall: str | None
    """The symbols that are wall; or their colour, or their kinds of object."""
    wall_layer: str | Sequence[str] | None
    """Each layer of an editor's map that holds walls."""
    wall_tiles: int | Sequence[int] | None
    """The tile ids of a Tiled map that are wall, such as 2,5,9-12."""
    watcher_kinds: str | Sequence[str] | None
    """The classes, names or layers of the objects in an editor's map that are watchers, such as enemy,turret."""
    target_kinds: str | Sequence[str] | None
    """Those that are targets, such as loot."""
    replan: bool | None
    """First remove what earlier plans have placed, and keep their rules."""
    linked_files: Mapping[str, bytes | str] | None
    """The files that a map names, such as tilesets, and its Tiled project, by the names of their files."""


class Solving(Watched, total=False):
    start: Pos | None
    """Where the route begins, from 0,0 at the top left; X,Ypx is a pixel of a picture."""
    goal: Pos | None
    """Where the route ends."""
    start_pixel: Pos | None
    """The start in the pixels of a picture, as a viewer shows it."""
    goal_pixel: Pos | None
    """The goal in the pixels of a picture."""
    solver: SolverName | str | None
    """How to search. All but dfs and wall-follower find a shortest route [default: auto]."""
    unseen: bool | None
    """Find the route on which the watchers see the fewest tiles."""
    timed: bool | None
    """Find the quickest route that is never seen, with waits, while the watchers go their rounds."""
    costs: FilePath | ArrayLike | None
    """What a step onto each tile or cell costs, for the cheapest route. # or infinity forbids it."""
    moves: MovesName | int | None
    """4, or 8 with diagonal steps [default: those of the map]."""
    cut_corners: CornerCuttingName | str | bool | None
    """Let a diagonal step pass one wall, or always [default: never]."""
    footprint: int | None
    """Walk with a body of NxN tiles, whose position is its top left tile [default: 1]."""
    opens_doors: bool | None
    """Walk through shut doors."""
    blocked: Pos | Collection[Pos] | None
    """Take these positions for walls, but for the walker's own and its goal."""
    limit: float | None
    """Take no route that is longer or costs more than this."""
    nearest: bool | None
    """Where no goal can be reached, go as near to one as can be."""
    sight: SightName | str | None
    """restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]."""
    range: float | None
    """How many tiles far watchers see [default: any distance]."""
    cone: int | None
    """How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]."""
    roam: int | None
    """Let each watcher stand anywhere within so many steps."""
    forget_rules: bool | None
    """Of the rules that a covered map remembers, keep only its sight."""


class Stepping(TypedDict, total=False):
    costs: FilePath | ArrayLike | None
    """What a step onto each tile or cell costs, for the cheapest route. # or infinity forbids it."""
    moves: MovesName | int | None
    """4, or 8 with diagonal steps [default: those of the map]."""
    cut_corners: CornerCuttingName | str | bool | None
    """Let a diagonal step pass one wall, or always [default: never]."""
    footprint: int | None
    """Walk with a body of NxN tiles, whose position is its top left tile [default: 1]."""
    opens_doors: bool | None
    """Walk through shut doors."""
    blocked: Pos | Collection[Pos] | None
    """Take these positions for walls, but for the walker's own and its goal."""


class Checking(Watched, total=False):
    drawing: FilePath | bytes | None
    """A picture or a photograph of the maze, with a line drawn on it as the answer."""
    answer_key: str | None
    """The key that holds the reply, where an answer is an object of JSON; or a path, as choices.0.text [default: answer, response or the like]."""
    rows_first: bool | None
    """Positions in answers are row,column and not x,y."""
    shortest: bool | None
    """Fail a route that is longer than it need be."""
    timed: bool | None
    """Judge a move for each tick, while the watchers go their rounds. "wait" or a full stop stays put."""
    sight: SightName | str | None
    """restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]."""
    range: float | None
    """How many tiles far watchers see [default: any distance]."""
    cone: int | None
    """How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]."""
    roam: int | None
    """Let each watcher stand anywhere within so many steps."""
    forget_rules: bool | None
    """Of the rules that a covered map remembers, keep only its sight."""


class Criteria(Watched, total=False):
    answer_key: str | None
    """The key that holds the reply, where an answer is an object of JSON; or a path, as choices.0.text [default: answer, response or the like]."""
    rows_first: bool | None
    """Positions in answers are row,column and not x,y."""
    shortest: bool | None
    """Fail a route that is longer than it need be."""
    timed: bool | None
    """Judge a move for each tick, while the watchers go their rounds. "wait" or a full stop stays put."""
    sight: SightName | str | None
    """restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]."""
    range: float | None
    """How many tiles far watchers see [default: any distance]."""
    cone: int | None
    """How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]."""
    roam: int | None
    """Let each watcher stand anywhere within so many steps."""
    forget_rules: bool | None
    """Of the rules that a covered map remembers, keep only its sight."""


class Measuring(Watched, total=False):
    exposure: bool | None
    """Measure each tile's share of the time in sight and its watchers, and list the safe spots."""
    sight: SightName | str | None
    """restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]."""
    range: float | None
    """How many tiles far watchers see [default: any distance]."""
    cone: int | None
    """How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]."""
    roam: int | None
    """Let each watcher stand anywhere within so many steps."""
    forget_rules: bool | None
    """Of the rules that a covered map remembers, keep only its sight."""


class Vision(Watched, total=False):
    sight: SightName | str | None
    """restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]."""
    range: float | None
    """How many tiles far watchers see [default: any distance]."""
    cone: int | None
    """How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]."""
    roam: int | None
    """Let each watcher stand anywhere within so many steps."""
    forget_rules: bool | None
    """Of the rules that a covered map remembers, keep only its sight."""


class Rules(Watched, total=False):
    budget: int | None
    """The most obstacles that will do, or with costs the highest cost. Over it, the answer is no."""
    sight: SightName | str | None
    """restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]."""
    range: float | None
    """How many tiles far watchers see [default: any distance]."""
    cone: int | None
    """How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]."""
    roam: int | None
    """Let each watcher stand anywhere within so many steps."""
    forget_rules: bool | None
    """Of the rules that a covered map remembers, keep only its sight."""
    costs: FilePath | ArrayLike | None
    """A whole number for each tile. The aim is then the least total cost."""
    clearance: int | None
    """Keep obstacles more than so many tiles from every watcher and target."""
    keep_open: bool | None
    """Keep all floor that was connected connected."""
    keep_way: bool | None
    """Leave a way from the start to the goal, if there is one [default: true]."""
    route: bool | None
    """Hide a whole walk too: the file's * tiles, or else one that is cheap to hide."""
    partial: bool | None
    """Hide all the targets that can be hidden, and list the rest."""
    best: int | None
    """Hide the most targets with so many obstacles, or with costs for so much."""
    time_limit: float | None
    """How many seconds to search for a better plan or a proof [default: 10]."""


class Guarding(Watched, total=False):
    watch: WatchName | str | None
    """What has to be seen [default: the targets, or the floor if there are none]."""
    twice: bool | None
    """Have each tile seen by two watchers."""
    best: int | None
    """See the most with so many watchers, or with costs for so much."""
    partial: bool | None
    """See all that can be seen, and list the rest."""
    places: GuardPlacesName | str | None
    """Where watchers may stand. Reserved floor takes none [default: anywhere]."""
    costs: FilePath | ArrayLike | None
    """A whole number for each tile, or # for no watcher. The aim is then the least total cost."""
    time_limit: float | None
    """How many seconds to search for a better plan or a proof [default: 10]."""
    sight: SightName | str | None
    """restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]."""
    range: float | None
    """How many tiles far watchers see [default: any distance]."""
    cone: int | None
    """How many degrees wide they see. Each then faces one of eight ways [default: all round]."""
    forget_rules: bool | None
    """Of the rules that a planned map remembers, keep only its sight."""


class SectionOptions(TypedDict, total=False):
    title: str | None
    """The name of the section, on a page of its own and at the foot of its pages."""
    own_pages: FilePath | bytes | Sequence[FilePath | bytes] | None
    """Each PDF, SVG or picture with pages of your own, to go before its puzzles."""
    count: int | None
    """How many mazes [default: 20]."""
    difficulty: int | tuple[int | None, int | None] | str | None
    """From 1 to 10, both ends included [default: 2..7, or as much as fits]."""
    ages: AgesName | str | None
    """Sets the levels, the corridors, the lines and, for children, pictures and captions."""
    topic: TopicName | str | Mapping[str, object] | None
    """What the pages are about: its heroes, shapes, scenery and captions [default: another on each page]."""
    puzzle: PuzzleOrNoneName | str | Sequence[PuzzleOrNoneName | str] | None
    """Puzzles of these kinds in turn: any of generate, or none [default: some that suit the ages]."""
    labels: str | Sequence[str | int] | Sequence[str | Sequence[str | int]] | None
    """The labels of a sequence, as for generate."""
    sums: FilePath | bytes | Sequence[FilePath | bytes] | None
    """The questions of sums, as for generate."""
    corridor: float | str | None
    """The least clear width of a corridor [default: 3mm, or to suit the ages]."""
    names: str | Sequence[str] | None
    """A sheet for each of these children, with a maze round the name."""
    text: str | Sequence[str] | None
    """Open with mazes in the letters of these words."""
    reveal_text: str | Sequence[str] | None
    """Close with mazes whose routes write these words."""
    grid: GridKindName | str | Sequence[GridKindName | str] | None
    """Only these grids."""
    shape: ShapeName | str | Sequence[ShapeName | str] | None
    """Only these outlines: any shape of generate, or none."""
    mask: FilePath | ArrayLike | Sequence[FilePath | ArrayLike] | None
    """Only the outlines in these pictures or text files, and any shapes."""
    algorithm: AlgorithmName | str | Sequence[AlgorithmName | str] | None
    """Only these algorithms of generate."""
    braid: int | None
    """Open this share of the dead ends into loops."""
    weave: int | None
    """Let passages cross at up to this share of the cells."""
    floors: int | None
    """Stack each maze on this many floors. With 1, none has floors or is a cube."""
    winding: int | None
    """How much designed routes wander [default: to suit the level]."""
    ends: EndsName | str | None
    """Where the start and the goal go [default: it varies]."""
    reveal: FilePath | ArrayLike | Sequence[FilePath | ArrayLike] | None
    """Close with mazes whose routes draw these shapes, or the pictures in these files."""
    stories: tuple[FilePath, FilePath] | tuple[FilePath, FilePath, str] | Mapping[str, FilePath] | Sequence[tuple[FilePath, FilePath] | tuple[FilePath, FilePath, str] | Mapping[str, FilePath]] | None
    """A picture for the start, one for the goal and perhaps a caption, which the mazes take in turn."""
    per_page: int | None
    """Mazes on a page: 1, 2, 4 or 6 [default: 1]."""


class BookOptions(Watched, total=False):
    plan: FilePath | bytes | None
    """A TOML file that describes the book and its sections. What is set here wins over it."""
    cover: FilePath | None
    """Also make the wrap-around cover, as a PDF."""
    images: FilePath | None
    """Also make a picture of each puzzle and answer, in a folder."""
    image_format: ImageFormatName | str | None
    """The format of those pictures [default: png]."""
    threads: int | None
    """How many threads to use. They change no result [default: one for each core]."""
    seed: int | None
    """The same seed gives the same book [default: a new one each time]."""
    redraw: int | Sequence[int] | None
    """Draw the mazes with these numbers again, and leave the rest. Give one twice for yet another."""
    count: int | None
    """How many mazes [default: 20]."""
    difficulty: int | tuple[int | None, int | None] | str | None
    """From 1 to 10, both ends included [default: 2..7, or as much as fits]."""
    ages: AgesName | str | None
    """Sets the levels, the corridors, the lines and, for children, pictures and captions."""
    topic: TopicName | str | Mapping[str, object] | None
    """What the pages are about: its heroes, shapes, scenery and captions [default: another on each page]."""
    puzzle: PuzzleOrNoneName | str | Sequence[PuzzleOrNoneName | str] | None
    """Puzzles of these kinds in turn: any of generate, or none [default: some that suit the ages]."""
    labels: str | Sequence[str | int] | Sequence[str | Sequence[str | int]] | None
    """The labels of a sequence, as for generate."""
    sums: FilePath | bytes | Sequence[FilePath | bytes] | None
    """The questions of sums, as for generate."""
    corridor: float | str | None
    """The least clear width of a corridor [default: 3mm, or to suit the ages]."""
    names: str | Sequence[str] | None
    """A sheet for each of these children, with a maze round the name."""
    text: str | Sequence[str] | None
    """Open with mazes in the letters of these words."""
    reveal_text: str | Sequence[str] | None
    """Close with mazes whose routes write these words."""
    grid: GridKindName | str | Sequence[GridKindName | str] | None
    """Only these grids."""
    shape: ShapeName | str | Sequence[ShapeName | str] | None
    """Only these outlines: any shape of generate, or none."""
    mask: FilePath | ArrayLike | Sequence[FilePath | ArrayLike] | None
    """Only the outlines in these pictures or text files, and any shapes."""
    algorithm: AlgorithmName | str | Sequence[AlgorithmName | str] | None
    """Only these algorithms of generate."""
    braid: int | None
    """Open this share of the dead ends into loops."""
    weave: int | None
    """Let passages cross at up to this share of the cells."""
    floors: int | None
    """Stack each maze on this many floors. With 1, none has floors or is a cube."""
    winding: int | None
    """How much designed routes wander [default: to suit the level]."""
    ends: EndsName | str | None
    """Where the start and the goal go [default: it varies]."""
    reveal: FilePath | ArrayLike | Sequence[FilePath | ArrayLike] | None
    """Close with mazes whose routes draw these shapes, or the pictures in these files."""
    stories: tuple[FilePath, FilePath] | tuple[FilePath, FilePath, str] | Mapping[str, FilePath] | Sequence[tuple[FilePath, FilePath] | tuple[FilePath, FilePath, str] | Mapping[str, FilePath]] | None
    """A picture for the start, one for the goal and perhaps a caption, which the mazes take in turn."""
    per_page: int | None
    """Mazes on a page: 1, 2, 4 or 6 [default: 1]."""
    sections: SectionOptions | Mapping[str, object] | Sequence[SectionOptions | Mapping[str, object]] | None
    """The parts of the book, each with a title and mazes of its own."""
    title: str | None
    """On the title page and at the foot of each page [default: that of the topic, or Mazes]."""
    subtitle: str | None
    """The line under the title [default: the levels]."""
    author: str | None
    """A line at the foot of the title page."""
    pages: int | None
    """Exactly this many pages, with as many mazes as fill them."""
    single_sided: bool | None
    """Leave the back of each sheet blank."""
    language: LanguageName | str | None
    """The language of the fixed words and captions [default: en]."""
    copyright: str | None
    """Add a copyright page with this notice, or if it is empty with the author's name."""
    how_to_play: bool | None
    """Add a page with the rules."""
    belongs_to: bool | None
    """Add a page for the owner's name."""
    certificate: bool | None
    """Add a certificate after the puzzles."""
    front_pages: FilePath | bytes | Sequence[FilePath | bytes] | None
    """Each PDF, SVG or picture with pages of your own, to go before the puzzles."""
    back_pages: FilePath | bytes | Sequence[FilePath | bytes] | None
    """The same, to go at the very end."""
    blurb: str | None
    """The text on the back of the cover."""
    cover_color: str | None
    """The colour of the cover [default: that of the topic]."""
    cover_layout: CoverLayoutName | str | None
    """The design of the cover [default: to suit the ages]."""
    cover_art: FilePath | bytes | None
    """A picture of your own for the front cover."""
    stock: StockName | str | None
    """The paper that it is printed on, for the width of the spine [default: white, or color for a book in colour]."""
    paper: str | None
    """a0 to a5, letter, legal, tabloid, 6x9, 8x10, 8.5x11, WxHmm or WxHin [default: a4]."""
    kdp: bool | None
    """Follow Amazon KDP's rules for an interior."""
    answers: AnswersName | str | None
    """Where the answer key goes [default: back]."""
    name_line: bool | None
    """Put a line for a name and a date on each page of puzzles."""
    title_page: bool | None
    """Give the book and its sections title pages [default: true]."""
    font: FilePath | bytes | Sequence[FilePath | bytes] | None
    """Each TrueType or OpenType font to use before the built-in one."""
    words: Mapping[str, str] | None
    """Replace a fixed word, such as maze, level, start, goal (Finish), answers, page, name or date."""
    style: StyleKindName | str | None
    """Draw the walls, the corridors as ribbons, or a trail through scenery [default: walls]."""
    theme: ThemeName | str | None
    """Colours and weight of line."""
    wall_width: float | str | None
    """The width of the walls, such as 3px or 0.5mm."""
    wall_color: str | None
    """The colour of the walls, such as navy or '#24522c'."""
    route_color: str | None
    """The colour of the route."""
    background: str | None
    """The colour behind everything."""
    start_picture: FilePath | bytes | None
    """A picture at the start: a name such as mouse, an emoji, or a PNG, JPEG or SVG file."""
    goal_picture: FilePath | bytes | None
    """A picture at the goal, such as cheese."""
    color: bool | None
    """Draw the built-in art in colour, even in the print theme, where it is line art."""
    face: bool | None
    """Show the face and colours of a shape or a word under the walls [default: true]."""
    marks: bool | None
    """Show the ends with arrows and marks [default: true]."""


class GenerateOptions(Watched, total=False):
    grid: GridKindName | str | None
    """The shape of the cells [default: square]."""
    shape: ShapeName | str | None
    """A built-in outline, or an emoji."""
    mask: FilePath | ArrayLike | None
    """An outline from a picture or SVG (what stands out is inside) or from text (# is inside)."""
    text: str | None
    """Make the maze in the letters of a word."""
    reveal_text: str | None
    """Hide a word, which the route writes."""
    font: FilePath | bytes | None
    """A TrueType or OpenType font for the word."""
    difficulty: int | None
    """From 1 to 10. Chooses the size and the algorithm, unless they are given."""
    seed: int | None
    """The same seed gives the same maze; without one it is new each time."""
    map: MapKindName | str | None
    """Make a map, whose size counts tiles, and no maze."""
    density: int | None
    """For scatter: the share of the tiles that are wall [default: 30]."""
    algorithm: AlgorithmName | str | None
    """How the passages are made [default: wall-growth]."""
    stroke: int | None
    """For wall-growth: the most walls in one stroke [default: 5]."""
    newest: int | None
    """For growing-tree: how often it grows from its newest cell [default: 50]."""
    winding: int | None
    """For designed: how much the route wanders [default: 50]."""
    chunk: int | None
    """Make a huge maze on all cores, in chunks of this size, such as 128."""
    window: Pos | None
    """Make the part of an endless maze that begins here."""
    reveal: FilePath | ArrayLike | None
    """Hide a picture, which the route draws."""
    weave: int | None
    """Let passages cross at up to this share of the cells."""
    floors: int | None
    """Stack it on this many floors, joined by stairs [default: 1]."""
    stairs: int | None
    """For floors: the share of the cells with stairs up [default: 2]."""
    floor: int | None
    """For a dungeon with floors: only this one."""
    rooms: int | None
    """This many rooms in a square maze or a dungeon."""
    braid: int | None
    """Open this share of the dead ends into loops."""
    ends: EndsName | str | None
    """Where the start and the goal go [default: corners]."""
    start: Pos | None
    """The start's cell, from 0,0 at the top left."""
    goal: Pos | None
    """The goal's cell."""
    closed: bool | None
    """Leave the outer wall without doors."""
    watchers: int | None
    """Scatter this many watchers, for shield."""
    targets: int | None
    """Scatter this many targets."""
    patrols: int | None
    """On a map: this many guards, who can be sneaked past."""
    puzzle: PuzzleKindName | str | None
    """Give it a rule, or something to learn on the way."""
    labels: str | Sequence[str | int] | None
    """For sequence: 1..20, 5..100:5, A..Z, a word, or a list."""
    sums: FilePath | bytes | None
    """For sums: such as '+ to 20' or 'x 7', or a file of questions."""
    items: int | None
    """This many items, keys or questions."""
    recipe: str | None
    """Make the maze of a printed recipe again. @FILE takes it from a file."""
    reseed: int | None
    """Make another maze like that of the recipe, with this seed."""
    most_cells: int | None
    """Refuse a recipe that names more cells than this, before anything is built."""
    look: Mapping[str, object] | None
    """How it will be drawn. A topic, a trail or a portrait then gets the maze that the command would make for it."""
    threads: int | None
    """How many threads make chunks [default: one for each core]."""
    paper: str | None
    """Fill one sheet of this size: a0 to a5, letter, tabloid, WxHmm or WxHin."""
    landscape: bool | None
    """Turn the sheet on its side."""
    title: str | None
    """A title over the maze."""
    language: LanguageName | str | None
    """The language of the caption that a topic brings [default: en]."""


class Look(Watched, total=False):
    heat: bool | None
    """Colour each cell by its distance from the start."""
    cover_tile: int | None
    """Write a plan into a Tiled map as this tile, numbered as in the map's layers."""
    count_watchers: bool | None
    """Show the number of watchers of each tile, and not its share of the time in sight."""
    paper: str | None
    """Fill one sheet of this size: a0 to a5, letter, tabloid, WxHmm or WxHin."""
    landscape: bool | None
    """Turn the sheet on its side."""
    title: str | None
    """A title over the maze."""
    language: LanguageName | str | None
    """The language of the caption that a topic brings [default: en]."""
    font: FilePath | bytes | None
    """A TrueType or OpenType font for the title."""
    cell_size: float | str | None
    """From one wall to the next, such as 32px or 5mm."""
    topic: TopicName | str | Mapping[str, object] | None
    """Set the maze in a scene, with a hero, a goal and scenery."""
    shade: FilePath | bytes | None
    """Make a portrait: vary the walls so that from afar the maze is this photograph."""
    style: StyleKindName | str | None
    """Draw the walls, the corridors as ribbons, or a trail through scenery [default: walls]."""
    theme: ThemeName | str | None
    """Colours and weight of line."""
    wall_width: float | str | None
    """The width of the walls, such as 3px or 0.5mm."""
    wall_color: str | None
    """The colour of the walls, such as navy or '#24522c'."""
    route_color: str | None
    """The colour of the route."""
    background: str | None
    """The colour behind everything."""
    start_picture: FilePath | bytes | None
    """A picture at the start: a name such as mouse, an emoji, or a PNG, JPEG or SVG file."""
    goal_picture: FilePath | bytes | None
    """A picture at the goal, such as cheese."""
    color: bool | None
    """Draw the built-in art in colour, even in the print theme, where it is line art."""
    face: bool | None
    """Show the face and colours of a shape or a word under the walls [default: true]."""
    marks: bool | None
    """Show the ends with arrows and marks [default: true]."""
    transparent: bool | None
    """Leave the background out."""
    wall_height: float | str | None
    """For STL: the height of the walls [default: 0.6 of the cell size]."""
    base: float | str | None
    """For STL: the thickness of the base [default: 2mm]."""
    open_rim: bool | None
    """For STL and cut: leave the doors open; a marble then rolls out."""


class BatchOptions(Watched, total=False):
    sizes: int | tuple[int, int] | str | Sequence[int | tuple[int, int] | str] | None
    """WxH cells, or N for a square or for N rings; a list is taken in turn [default: as for generate]."""
    steps: int | tuple[int | None, int | None] | str | None
    """Take only mazes whose shortest route has so many steps, such as 40..60 or 110..."""
    first: int | None
    """Begin at the maze of this number, to make a shard of a longer run."""
    unique: bool | None
    """Pass over mazes that have come up before."""
    up_to_symmetry: bool | None
    """Take rotations and mirror images for the same maze, in --unique and --split."""
    one_route: bool | None
    """Take only mazes with a single shortest route. On a map, the others are walled off."""
    include: ExtraLabelName | str | Sequence[ExtraLabelName | str] | None
    """More labels; pngs go in the folder NAME-pngs."""
    threads: int | None
    """How many threads to use. They change no result [default: one for each core]."""
    algorithm: AlgorithmName | str | Sequence[AlgorithmName | str] | None
    """How the passages are made; a list is taken in turn [default: wall-growth]."""
    grid: GridKindName | str | None
    """The shape of the cells [default: square]."""
    shape: ShapeName | str | None
    """A built-in outline, or an emoji."""
    mask: FilePath | ArrayLike | None
    """An outline from a picture or SVG (what stands out is inside) or from text (# is inside)."""
    text: str | None
    """Make the maze in the letters of a word."""
    reveal_text: str | None
    """Hide a word, which the route writes."""
    font: FilePath | bytes | None
    """A TrueType or OpenType font for the word."""
    difficulty: int | None
    """From 1 to 10. Chooses the size and the algorithm, unless they are given."""
    seed: int | None
    """The same seed gives the same maze; without one it is new each time."""
    map: MapKindName | str | None
    """Make a map, whose size counts tiles, and no maze."""
    density: int | None
    """For scatter: the share of the tiles that are wall [default: 30]."""
    stroke: int | None
    """For wall-growth: the most walls in one stroke [default: 5]."""
    newest: int | None
    """For growing-tree: how often it grows from its newest cell [default: 50]."""
    winding: int | None
    """For designed: how much the route wanders [default: 50]."""
    chunk: int | None
    """Make a huge maze on all cores, in chunks of this size, such as 128."""
    reveal: FilePath | ArrayLike | None
    """Hide a picture, which the route draws."""
    weave: int | None
    """Let passages cross at up to this share of the cells."""
    floors: int | None
    """Stack it on this many floors, joined by stairs [default: 1]."""
    stairs: int | None
    """For floors: the share of the cells with stairs up [default: 2]."""
    floor: int | None
    """For a dungeon with floors: only this one."""
    rooms: int | None
    """This many rooms in a square maze or a dungeon."""
    braid: int | None
    """Open this share of the dead ends into loops."""
    ends: EndsName | str | None
    """Where the start and the goal go [default: corners]."""
    start: Pos | None
    """The start's cell, from 0,0 at the top left."""
    goal: Pos | None
    """The goal's cell."""
    closed: bool | None
    """Leave the outer wall without doors."""
    watchers: int | None
    """Scatter this many watchers, for shield."""
    targets: int | None
    """Scatter this many targets."""
    patrols: int | None
    """On a map: this many guards, who can be sneaked past."""
    puzzle: PuzzleKindName | str | None
    """Give it a rule, or something to learn on the way."""
    labels: str | Sequence[str | int] | None
    """For sequence: 1..20, 5..100:5, A..Z, a word, or a list."""
    sums: FilePath | bytes | None
    """For sums: such as '+ to 20' or 'x 7', or a file of questions."""
    items: int | None
    """This many items, keys or questions."""
    pictures: bool | None
    """Add RGB pictures of a pixel a tile: inputs, and targets with the route. So does any colour."""
    wall_color: str | None
    """The colour of their walls [default: black]."""
    floor_color: str | None
    """The colour of their floor [default: white]."""
    start_color: str | None
    """The colour of their start [default: lime]."""
    goal_color: str | None
    """The colour of their goal [default: red]."""
    route_color: str | None
    """The colour of their route [default: blue]."""


class DatasetOptions(Watched, total=False):
    format: DatasetFormatName | str | None
    """The format, whatever the extension [default: that of the extension, or else jsonl]."""
    split: tuple[int, int] | tuple[int, int, int] | None
    """Make NAME-train, NAME-validation and NAME-test in these shares, such as 80,10,10; or with 80,20 just train and test."""
    prompts: FilePath | bytes | None
    """Give each row of .jsonl a prompt for a language model: grid, list, picture, or a file with your own template."""
    unsolvable: int | None
    """Make about this share of the mazes of .jsonl near misses, which are one wall from having a route."""
    sizes: int | tuple[int, int] | str | Sequence[int | tuple[int, int] | str] | None
    """WxH cells, or N for a square or for N rings; a list is taken in turn [default: as for generate]."""
    steps: int | tuple[int | None, int | None] | str | None
    """Take only mazes whose shortest route has so many steps, such as 40..60 or 110..."""
    first: int | None
    """Begin at the maze of this number, to make a shard of a longer run."""
    unique: bool | None
    """Pass over mazes that have come up before."""
    up_to_symmetry: bool | None
    """Take rotations and mirror images for the same maze, in --unique and --split."""
    one_route: bool | None
    """Take only mazes with a single shortest route. On a map, the others are walled off."""
    include: ExtraLabelName | str | Sequence[ExtraLabelName | str] | None
    """More labels; pngs go in the folder NAME-pngs."""
    threads: int | None
    """How many threads to use. They change no result [default: one for each core]."""
    algorithm: AlgorithmName | str | Sequence[AlgorithmName | str] | None
    """How the passages are made; a list is taken in turn [default: wall-growth]."""
    grid: GridKindName | str | None
    """The shape of the cells [default: square]."""
    shape: ShapeName | str | None
    """A built-in outline, or an emoji."""
    mask: FilePath | ArrayLike | None
    """An outline from a picture or SVG (what stands out is inside) or from text (# is inside)."""
    text: str | None
    """Make the maze in the letters of a word."""
    reveal_text: str | None
    """Hide a word, which the route writes."""
    font: FilePath | bytes | None
    """A TrueType or OpenType font for the word."""
    difficulty: int | None
    """From 1 to 10. Chooses the size and the algorithm, unless they are given."""
    seed: int | None
    """The same seed gives the same maze; without one it is new each time."""
    map: MapKindName | str | None
    """Make a map, whose size counts tiles, and no maze."""
    density: int | None
    """For scatter: the share of the tiles that are wall [default: 30]."""
    stroke: int | None
    """For wall-growth: the most walls in one stroke [default: 5]."""
    newest: int | None
    """For growing-tree: how often it grows from its newest cell [default: 50]."""
    winding: int | None
    """For designed: how much the route wanders [default: 50]."""
    chunk: int | None
    """Make a huge maze on all cores, in chunks of this size, such as 128."""
    reveal: FilePath | ArrayLike | None
    """Hide a picture, which the route draws."""
    weave: int | None
    """Let passages cross at up to this share of the cells."""
    floors: int | None
    """Stack it on this many floors, joined by stairs [default: 1]."""
    stairs: int | None
    """For floors: the share of the cells with stairs up [default: 2]."""
    floor: int | None
    """For a dungeon with floors: only this one."""
    rooms: int | None
    """This many rooms in a square maze or a dungeon."""
    braid: int | None
    """Open this share of the dead ends into loops."""
    ends: EndsName | str | None
    """Where the start and the goal go [default: corners]."""
    start: Pos | None
    """The start's cell, from 0,0 at the top left."""
    goal: Pos | None
    """The goal's cell."""
    closed: bool | None
    """Leave the outer wall without doors."""
    watchers: int | None
    """Scatter this many watchers, for shield."""
    targets: int | None
    """Scatter this many targets."""
    patrols: int | None
    """On a map: this many guards, who can be sneaked past."""
    puzzle: PuzzleKindName | str | None
    """Give it a rule, or something to learn on the way."""
    labels: str | Sequence[str | int] | None
    """For sequence: 1..20, 5..100:5, A..Z, a word, or a list."""
    sums: FilePath | bytes | None
    """For sums: such as '+ to 20' or 'x 7', or a file of questions."""
    items: int | None
    """This many items, keys or questions."""
    pictures: bool | None
    """Add RGB pictures of a pixel a tile: inputs, and targets with the route. So does any colour."""
    wall_color: str | None
    """The colour of their walls [default: black]."""
    floor_color: str | None
    """The colour of their floor [default: white]."""
    start_color: str | None
    """The colour of their start [default: lime]."""
    goal_color: str | None
    """The colour of their goal [default: red]."""
    route_color: str | None
    """The colour of their route [default: blue]."""
