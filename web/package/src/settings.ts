// The options of each operation. `UPDATE=1 cargo test settings` writes this from the library's tables.

import type { Bytes, Mask, OwnTopic, Pos, Rows, Story, Watched } from "./values.js";

export type AgesName = "3-5" | "6-8" | "9-12" | "adult";
export type AlgorithmName = "wall-growth" | "backtracker" | "hunt-and-kill" | "prim" | "kruskal" | "wilson" | "aldous-broder" | "growing-tree" | "eller" | "sidewinder" | "binary-tree" | "division" | "designed";
export type AnswersName = "back" | "none" | "only";
export type CornerCuttingName = "never" | "one" | "always";
export type CoverLayoutName = "trail" | "character" | "sober" | "bare";
export type DatasetFormatName = "npz" | "jsonl" | "csv" | "tokens";
export type EndsName = "corners" | "sides" | "longest" | "random" | "far" | "vertical";
export type ExtraLabelName = "moves" | "distances" | "trace" | "pngs";
export type FormatName = "box" | "blocks" | "ascii" | "tiles" | "braille" | "json" | "graph" | "svg" | "png" | "pdf" | "pixels" | "pbm" | "csv" | "npy" | "hex" | "underscore" | "pyamaze" | "board" | "micromouse" | "maz" | "num" | "movingai" | "tmx" | "tmj" | "lp" | "tiled" | "picture" | "cut" | "stl" | "tokens" | "point-maze" | "gif" | "ldtk";
export type GridKindName = "square" | "hex" | "triangle" | "circle" | "octagon" | "fitted" | "contour" | "organic" | "cylinder" | "torus" | "cube";
export type GuardPlacesName = "anywhere" | "walls" | "corners";
export type ImageFormatName = "png" | "svg";
export type LanguageName = "en" | "de" | "es" | "fr" | "pt" | "tr";
export type MapKindName = "cave" | "dungeon" | "scatter";
export type MovesName = 4 | 8;
export type PurposeName = "solve" | "shield" | "unseen" | "convert" | "any" | "guard";
export type PuzzleKindName = "sequence" | "sums" | "collect" | "keys" | "arrows" | "no-left-turn" | "ice" | "jump";
export type PuzzleOrNoneName = "sequence" | "sums" | "collect" | "keys" | "arrows" | "no-left-turn" | "ice" | "jump" | "none";
export type ShapeName = "heart" | "star" | "diamond" | "ring" | "disc" | "hexagon" | "cross" | "moon" | "house" | "tree" | "flower" | "cat" | "elephant" | "dog" | "horse" | "camel" | "rabbit" | "mouse" | "bear" | "frog" | "fox" | "unicorn" | "bat" | "whale" | "dolphin" | "shark" | "fish" | "octopus" | "turtle" | "snail" | "snake" | "bird" | "duck" | "hen" | "owl" | "penguin" | "butterfly" | "car" | "bus" | "truck" | "train" | "tractor" | "plane" | "helicopter" | "rocket" | "ship" | "sailboat" | "apple" | "pear" | "pineapple" | "carrot" | "mushroom" | "ice-cream" | "sweet" | "cheese" | "pizza" | "cookie" | "cake" | "egg" | "pumpkin" | "ghost" | "snowman" | "bell" | "stocking" | "balloon" | "castle" | "crown" | "key" | "guitar" | "umbrella" | "cloud" | "shirt" | "bone" | "cactus" | "tulip" | "leaf" | "robot" | "trophy" | "tooth";
export type SightName = "straight" | "diagonal" | "any" | "restrictive" | "shadowcast" | "precise" | "old-shadowcast";
export type SolverName = "auto" | "bfs" | "dfs" | "astar" | "dead-end-fill" | "wall-follower";
export type StockName = "white" | "cream" | "color";
export type StyleKindName = "walls" | "ribbon" | "trail";
export type ThemeName = "classic" | "print" | "hedge" | "blueprint" | "night";
export type TopicName = "ocean" | "farm" | "jungle" | "garden" | "forest" | "space" | "dinosaurs" | "vehicles" | "castle" | "food" | "home" | "winter" | "halloween" | "christmas" | "easter";
export type WatchName = "floor" | "targets";

export interface Reading extends Watched {
  /** The file's format, by any name under which it can be written [default: told from its content]. */
  format?: FormatName | (string & {});
  /** "solve" reads S as the start, and "shield" as a target [default: shield if the file has a watcher, and else solve]. */
  purpose?: PurposeName | (string & {});
  /** Where the route begins, from 0,0 at the top left; X,Ypx is a pixel of a picture. */
  start?: Pos;
  /** Where the route ends. */
  goal?: Pos;
  /** The start in the pixels of a picture, as a viewer shows it. */
  startPixel?: Pos;
  /** The goal in the pixels of a picture. */
  goalPixel?: Pos;
  /** The page of a PDF or a TIFF [default: 1]. */
  page?: number;
  /** The level of an LDtk project, or the sheet of a workbook. */
  level?: string;
  /** Steps on a map: 8 adds diagonals [default: 4, or 8 for Moving AI]. */
  moves?: MovesName | (number & {});
  /** The symbols that are wall; or their colour, or their kinds of object. */
  wall?: string;
  /** Each layer of an editor's map that holds walls. */
  wallLayer?: string | readonly (string)[];
  /** The tile ids of a Tiled map that are wall, such as 2,5,9-12. */
  wallTiles?: number | readonly (number)[];
  /** The classes, names or layers of the objects in an editor's map that are watchers, such as enemy,turret. */
  watcherKinds?: string | readonly (string)[];
  /** Those that are targets, such as loot. */
  targetKinds?: string | readonly (string)[];
  /** First remove what earlier plans have placed, and keep their rules. */
  replan?: boolean;
  /** The files that a map names, such as tilesets, and its Tiled project, by the names of their files. */
  linkedFiles?: Readonly<Record<string, Bytes | string>>;
}

export interface Solving extends Watched {
  /** Where the route begins, from 0,0 at the top left; X,Ypx is a pixel of a picture. */
  start?: Pos;
  /** Where the route ends. */
  goal?: Pos;
  /** The start in the pixels of a picture, as a viewer shows it. */
  startPixel?: Pos;
  /** The goal in the pixels of a picture. */
  goalPixel?: Pos;
  /** How to search. All but dfs and wall-follower find a shortest route [default: auto]. */
  solver?: SolverName | (string & {});
  /** Find the route on which the watchers see the fewest tiles. */
  unseen?: boolean;
  /** Find the quickest route that is never seen, with waits, while the watchers go their rounds. */
  timed?: boolean;
  /** What a step onto each tile or cell costs, for the cheapest route. # or infinity forbids it. */
  costs?: Rows | Bytes | string;
  /** 4, or 8 with diagonal steps [default: those of the map]. */
  moves?: MovesName | (number & {});
  /** Let a diagonal step pass one wall, or always [default: never]. */
  cutCorners?: CornerCuttingName | (string & {}) | boolean;
  /** Walk with a body of NxN tiles, whose position is its top left tile [default: 1]. */
  footprint?: number;
  /** Walk through shut doors. */
  opensDoors?: boolean;
  /** Take these positions for walls, but for the walker's own and its goal. */
  blocked?: Pos | readonly (Pos)[];
  /** Take no route that is longer or costs more than this. */
  limit?: number;
  /** Where no goal can be reached, go as near to one as can be. */
  nearest?: boolean;
  /** restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]. */
  sight?: SightName | (string & {});
  /** How many tiles far watchers see [default: any distance]. */
  range?: number;
  /** How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]. */
  cone?: number;
  /** Let each watcher stand anywhere within so many steps. */
  roam?: number;
  /** Of the rules that a covered map remembers, keep only its sight. */
  forgetRules?: boolean;
}

export interface Stepping {
  /** What a step onto each tile or cell costs, for the cheapest route. # or infinity forbids it. */
  costs?: Rows | Bytes | string;
  /** 4, or 8 with diagonal steps [default: those of the map]. */
  moves?: MovesName | (number & {});
  /** Let a diagonal step pass one wall, or always [default: never]. */
  cutCorners?: CornerCuttingName | (string & {}) | boolean;
  /** Walk with a body of NxN tiles, whose position is its top left tile [default: 1]. */
  footprint?: number;
  /** Walk through shut doors. */
  opensDoors?: boolean;
  /** Take these positions for walls, but for the walker's own and its goal. */
  blocked?: Pos | readonly (Pos)[];
}

export interface Checking extends Watched {
  /** A picture or a photograph of the maze, with a line drawn on it as the answer. */
  drawing?: Bytes | string;
  /** The key that holds the reply, where an answer is an object of JSON; or a path, as choices.0.text [default: answer, response or the like]. */
  answerKey?: string;
  /** Positions in answers are row,column and not x,y. */
  rowsFirst?: boolean;
  /** Fail a route that is longer than it need be. */
  shortest?: boolean;
  /** Judge a move for each tick, while the watchers go their rounds. "wait" or a full stop stays put. */
  timed?: boolean;
  /** restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]. */
  sight?: SightName | (string & {});
  /** How many tiles far watchers see [default: any distance]. */
  range?: number;
  /** How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]. */
  cone?: number;
  /** Let each watcher stand anywhere within so many steps. */
  roam?: number;
  /** Of the rules that a covered map remembers, keep only its sight. */
  forgetRules?: boolean;
}

export interface Criteria extends Watched {
  /** The key that holds the reply, where an answer is an object of JSON; or a path, as choices.0.text [default: answer, response or the like]. */
  answerKey?: string;
  /** Positions in answers are row,column and not x,y. */
  rowsFirst?: boolean;
  /** Fail a route that is longer than it need be. */
  shortest?: boolean;
  /** Judge a move for each tick, while the watchers go their rounds. "wait" or a full stop stays put. */
  timed?: boolean;
  /** restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]. */
  sight?: SightName | (string & {});
  /** How many tiles far watchers see [default: any distance]. */
  range?: number;
  /** How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]. */
  cone?: number;
  /** Let each watcher stand anywhere within so many steps. */
  roam?: number;
  /** Of the rules that a covered map remembers, keep only its sight. */
  forgetRules?: boolean;
}

export interface Measuring extends Watched {
  /** Measure each tile's share of the time in sight and its watchers, and list the safe spots. */
  exposure?: boolean;
  /** restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]. */
  sight?: SightName | (string & {});
  /** How many tiles far watchers see [default: any distance]. */
  range?: number;
  /** How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]. */
  cone?: number;
  /** Let each watcher stand anywhere within so many steps. */
  roam?: number;
  /** Of the rules that a covered map remembers, keep only its sight. */
  forgetRules?: boolean;
}

export interface Vision extends Watched {
  /** restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]. */
  sight?: SightName | (string & {});
  /** How many tiles far watchers see [default: any distance]. */
  range?: number;
  /** How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]. */
  cone?: number;
  /** Let each watcher stand anywhere within so many steps. */
  roam?: number;
  /** Of the rules that a covered map remembers, keep only its sight. */
  forgetRules?: boolean;
}

export interface Rules extends Watched {
  /** The most obstacles that will do, or with costs the highest cost. Over it, the answer is no. */
  budget?: number;
  /** restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]. */
  sight?: SightName | (string & {});
  /** How many tiles far watchers see [default: any distance]. */
  range?: number;
  /** How many degrees wide the watchers ^ > v < see; if given, patrols too [default: 90]. */
  cone?: number;
  /** Let each watcher stand anywhere within so many steps. */
  roam?: number;
  /** Of the rules that a covered map remembers, keep only its sight. */
  forgetRules?: boolean;
  /** A whole number for each tile. The aim is then the least total cost. */
  costs?: Rows | Bytes | string;
  /** Keep obstacles more than so many tiles from every watcher and target. */
  clearance?: number;
  /** Keep all floor that was connected connected. */
  keepOpen?: boolean;
  /** Leave a way from the start to the goal, if there is one [default: true]. */
  keepWay?: boolean;
  /** Hide a whole walk too: the file's * tiles, or else one that is cheap to hide. */
  route?: boolean;
  /** Hide all the targets that can be hidden, and list the rest. */
  partial?: boolean;
  /** Hide the most targets with so many obstacles, or with costs for so much. */
  best?: number;
  /** How many seconds to search for a better plan or a proof [default: 10]. */
  timeLimit?: number;
}

export interface Guarding extends Watched {
  /** What has to be seen [default: the targets, or the floor if there are none]. */
  watch?: WatchName | (string & {});
  /** Have each tile seen by two watchers. */
  twice?: boolean;
  /** See the most with so many watchers, or with costs for so much. */
  best?: number;
  /** See all that can be seen, and list the rest. */
  partial?: boolean;
  /** Where watchers may stand. Reserved floor takes none [default: anywhere]. */
  places?: GuardPlacesName | (string & {});
  /** A whole number for each tile, or # for no watcher. The aim is then the least total cost. */
  costs?: Rows | Bytes | string;
  /** How many seconds to search for a better plan or a proof [default: 10]. */
  timeLimit?: number;
  /** restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js [default: any for an editor's map or watchers who face or move; else straight]. */
  sight?: SightName | (string & {});
  /** How many tiles far watchers see [default: any distance]. */
  range?: number;
  /** How many degrees wide they see. Each then faces one of eight ways [default: all round]. */
  cone?: number;
  /** Of the rules that a planned map remembers, keep only its sight. */
  forgetRules?: boolean;
}

export interface SectionOptions {
  /** The name of the section, on a page of its own and at the foot of its pages. */
  title?: string;
  /** Each PDF, SVG or picture with pages of your own, to go before its puzzles. */
  ownPages?: Bytes | string | readonly (Bytes | string)[];
  /** How many mazes [default: 20]. */
  count?: number;
  /** From 1 to 10, both ends included [default: 2..7, or as much as fits]. */
  difficulty?: number | readonly [least: number | null, most: number | null] | string;
  /** Sets the levels, the corridors, the lines and, for children, pictures and captions. */
  ages?: AgesName | (string & {});
  /** What the pages are about: its heroes, shapes, scenery and captions [default: another on each page]. */
  topic?: TopicName | (string & {}) | OwnTopic;
  /** Puzzles of these kinds in turn: any of generate, or none [default: some that suit the ages]. */
  puzzle?: PuzzleOrNoneName | (string & {}) | readonly (PuzzleOrNoneName | (string & {}))[];
  /** The labels of a sequence, as for generate. */
  labels?: string | readonly (string | number)[] | readonly (string | readonly (string | number)[])[];
  /** The questions of sums, as for generate. */
  sums?: Bytes | string | readonly (Bytes | string)[];
  /** The least clear width of a corridor [default: 3mm, or to suit the ages]. */
  corridor?: number | string;
  /** A sheet for each of these children, with a maze round the name. */
  names?: string | readonly (string)[];
  /** Open with mazes in the letters of these words. */
  text?: string | readonly (string)[];
  /** Close with mazes whose routes write these words. */
  revealText?: string | readonly (string)[];
  /** Only these grids. */
  grid?: GridKindName | (string & {}) | readonly (GridKindName | (string & {}))[];
  /** Only these outlines: any shape of generate, or none. */
  shape?: ShapeName | (string & {}) | readonly (ShapeName | (string & {}))[];
  /** Only the outlines in these pictures or text files, and any shapes. */
  mask?: Mask | readonly (Mask)[];
  /** Only these algorithms of generate. */
  algorithm?: AlgorithmName | (string & {}) | readonly (AlgorithmName | (string & {}))[];
  /** Open this share of the dead ends into loops. */
  braid?: number;
  /** Let passages cross at up to this share of the cells. */
  weave?: number;
  /** Stack each maze on this many floors. With 1, none has floors or is a cube. */
  floors?: number;
  /** How much designed routes wander [default: to suit the level]. */
  winding?: number;
  /** Where the start and the goal go [default: it varies]. */
  ends?: EndsName | (string & {});
  /** Close with mazes whose routes draw these shapes, or the pictures in these files. */
  reveal?: Mask | readonly (Mask)[];
  /** A picture for the start, one for the goal and perhaps a caption, which the mazes take in turn. */
  stories?: Story | readonly (Story)[];
  /** Mazes on a page: 1, 2, 4 or 6 [default: 1]. */
  perPage?: number;
}

export interface BookOptions extends Watched {
  /** A TOML file that describes the book and its sections. What is set here wins over it. */
  plan?: Bytes | string;
  /** Also make the wrap-around cover, as a PDF. */
  cover?: boolean;
  /** Also make a picture of each puzzle and answer, in a folder. */
  images?: boolean;
  /** The format of those pictures [default: png]. */
  imageFormat?: ImageFormatName | (string & {});
  /** The same seed gives the same book [default: a new one each time]. */
  seed?: number | bigint | string;
  /** Draw the mazes with these numbers again, and leave the rest. Give one twice for yet another. */
  redraw?: number | readonly (number)[];
  /** How many mazes [default: 20]. */
  count?: number;
  /** From 1 to 10, both ends included [default: 2..7, or as much as fits]. */
  difficulty?: number | readonly [least: number | null, most: number | null] | string;
  /** Sets the levels, the corridors, the lines and, for children, pictures and captions. */
  ages?: AgesName | (string & {});
  /** What the pages are about: its heroes, shapes, scenery and captions [default: another on each page]. */
  topic?: TopicName | (string & {}) | OwnTopic;
  /** Puzzles of these kinds in turn: any of generate, or none [default: some that suit the ages]. */
  puzzle?: PuzzleOrNoneName | (string & {}) | readonly (PuzzleOrNoneName | (string & {}))[];
  /** The labels of a sequence, as for generate. */
  labels?: string | readonly (string | number)[] | readonly (string | readonly (string | number)[])[];
  /** The questions of sums, as for generate. */
  sums?: Bytes | string | readonly (Bytes | string)[];
  /** The least clear width of a corridor [default: 3mm, or to suit the ages]. */
  corridor?: number | string;
  /** A sheet for each of these children, with a maze round the name. */
  names?: string | readonly (string)[];
  /** Open with mazes in the letters of these words. */
  text?: string | readonly (string)[];
  /** Close with mazes whose routes write these words. */
  revealText?: string | readonly (string)[];
  /** Only these grids. */
  grid?: GridKindName | (string & {}) | readonly (GridKindName | (string & {}))[];
  /** Only these outlines: any shape of generate, or none. */
  shape?: ShapeName | (string & {}) | readonly (ShapeName | (string & {}))[];
  /** Only the outlines in these pictures or text files, and any shapes. */
  mask?: Mask | readonly (Mask)[];
  /** Only these algorithms of generate. */
  algorithm?: AlgorithmName | (string & {}) | readonly (AlgorithmName | (string & {}))[];
  /** Open this share of the dead ends into loops. */
  braid?: number;
  /** Let passages cross at up to this share of the cells. */
  weave?: number;
  /** Stack each maze on this many floors. With 1, none has floors or is a cube. */
  floors?: number;
  /** How much designed routes wander [default: to suit the level]. */
  winding?: number;
  /** Where the start and the goal go [default: it varies]. */
  ends?: EndsName | (string & {});
  /** Close with mazes whose routes draw these shapes, or the pictures in these files. */
  reveal?: Mask | readonly (Mask)[];
  /** A picture for the start, one for the goal and perhaps a caption, which the mazes take in turn. */
  stories?: Story | readonly (Story)[];
  /** Mazes on a page: 1, 2, 4 or 6 [default: 1]. */
  perPage?: number;
  /** The parts of the book, each with a title and mazes of its own. */
  sections?: SectionOptions | readonly (SectionOptions)[];
  /** On the title page and at the foot of each page [default: that of the topic, or Mazes]. */
  title?: string;
  /** The line under the title [default: the levels]. */
  subtitle?: string;
  /** A line at the foot of the title page. */
  author?: string;
  /** Exactly this many pages, with as many mazes as fill them. */
  pages?: number;
  /** Leave the back of each sheet blank. */
  singleSided?: boolean;
  /** The language of the fixed words and captions [default: en]. */
  language?: LanguageName | (string & {});
  /** Add a copyright page with this notice, or if it is empty with the author's name. */
  copyright?: string;
  /** Add a page with the rules. */
  howToPlay?: boolean;
  /** Add a page for the owner's name. */
  belongsTo?: boolean;
  /** Add a certificate after the puzzles. */
  certificate?: boolean;
  /** Each PDF, SVG or picture with pages of your own, to go before the puzzles. */
  frontPages?: Bytes | string | readonly (Bytes | string)[];
  /** The same, to go at the very end. */
  backPages?: Bytes | string | readonly (Bytes | string)[];
  /** The text on the back of the cover. */
  blurb?: string;
  /** The colour of the cover [default: that of the topic]. */
  coverColor?: string;
  /** The design of the cover [default: to suit the ages]. */
  coverLayout?: CoverLayoutName | (string & {});
  /** A picture of your own for the front cover. */
  coverArt?: Bytes | string;
  /** The paper that it is printed on, for the width of the spine [default: white, or color for a book in colour]. */
  stock?: StockName | (string & {});
  /** a0 to a5, letter, legal, tabloid, 6x9, 8x10, 8.5x11, WxHmm or WxHin [default: a4]. */
  paper?: string;
  /** Follow Amazon KDP's rules for an interior. */
  kdp?: boolean;
  /** Where the answer key goes [default: back]. */
  answers?: AnswersName | (string & {});
  /** Put a line for a name and a date on each page of puzzles. */
  nameLine?: boolean;
  /** Give the book and its sections title pages [default: true]. */
  titlePage?: boolean;
  /** Each TrueType or OpenType font to use before the built-in one. */
  font?: Bytes | string | readonly (Bytes | string)[];
  /** Replace a fixed word, such as maze, level, start, goal (Finish), answers, page, name or date. */
  words?: Readonly<Record<string, string>>;
  /** Draw the walls, the corridors as ribbons, or a trail through scenery [default: walls]. */
  style?: StyleKindName | (string & {});
  /** Colours and weight of line. */
  theme?: ThemeName | (string & {});
  /** The width of the walls, such as 3px or 0.5mm. */
  wallWidth?: number | string;
  /** The colour of the walls, such as navy or '#24522c'. */
  wallColor?: string;
  /** The colour of the route. */
  routeColor?: string;
  /** The colour behind everything. */
  background?: string;
  /** A picture at the start: a name such as mouse, an emoji, or a PNG, JPEG or SVG file. */
  startPicture?: Bytes | string;
  /** A picture at the goal, such as cheese. */
  goalPicture?: Bytes | string;
  /** Draw the built-in art in colour, even in the print theme, where it is line art. */
  color?: boolean;
  /** Show the face and colours of a shape or a word under the walls [default: true]. */
  face?: boolean;
  /** Show the ends with arrows and marks [default: true]. */
  marks?: boolean;
}

export interface GenerateOptions extends Watched {
  /** The columns. One side alone makes a square, or so many rings. */
  width?: number;
  /** The rows or the rings. */
  height?: number;
  /** The shape of the cells [default: square]. */
  grid?: GridKindName | (string & {});
  /** A built-in outline, or an emoji. */
  shape?: ShapeName | (string & {});
  /** An outline from a picture or SVG (what stands out is inside) or from text (# is inside). */
  mask?: Mask;
  /** Make the maze in the letters of a word. */
  text?: string;
  /** Hide a word, which the route writes. */
  revealText?: string;
  /** A TrueType or OpenType font for the word. */
  font?: Bytes | string;
  /** From 1 to 10. Chooses the size and the algorithm, unless they are given. */
  difficulty?: number;
  /** The same seed gives the same maze; without one it is new each time. */
  seed?: number | bigint | string;
  /** Make a map, whose size counts tiles, and no maze. */
  map?: MapKindName | (string & {});
  /** For scatter: the share of the tiles that are wall [default: 30]. */
  density?: number;
  /** How the passages are made [default: wall-growth]. */
  algorithm?: AlgorithmName | (string & {});
  /** For wall-growth: the most walls in one stroke [default: 5]. */
  stroke?: number;
  /** For growing-tree: how often it grows from its newest cell [default: 50]. */
  newest?: number;
  /** For designed: how much the route wanders [default: 50]. */
  winding?: number;
  /** Make a huge maze on all cores, in chunks of this size, such as 128. */
  chunk?: number;
  /** Make the part of an endless maze that begins here. */
  window?: Pos;
  /** Hide a picture, which the route draws. */
  reveal?: Mask;
  /** Let passages cross at up to this share of the cells. */
  weave?: number;
  /** Stack it on this many floors, joined by stairs [default: 1]. */
  floors?: number;
  /** For floors: the share of the cells with stairs up [default: 2]. */
  stairs?: number;
  /** For a dungeon with floors: only this one. */
  floor?: number;
  /** This many rooms in a square maze or a dungeon. */
  rooms?: number;
  /** Open this share of the dead ends into loops. */
  braid?: number;
  /** Where the start and the goal go [default: corners]. */
  ends?: EndsName | (string & {});
  /** The start's cell, from 0,0 at the top left. */
  start?: Pos;
  /** The goal's cell. */
  goal?: Pos;
  /** Leave the outer wall without doors. */
  closed?: boolean;
  /** Scatter this many watchers, for shield. */
  watchers?: number;
  /** Scatter this many targets. */
  targets?: number;
  /** On a map: this many guards, who can be sneaked past. */
  patrols?: number;
  /** Give it a rule, or something to learn on the way. */
  puzzle?: PuzzleKindName | (string & {});
  /** For sequence: 1..20, 5..100:5, A..Z, a word, or a list. */
  labels?: string | readonly (string | number)[];
  /** For sums: such as '+ to 20' or 'x 7', or a file of questions. */
  sums?: Bytes | string;
  /** This many items, keys or questions. */
  items?: number;
  /** Make the maze of a printed recipe again. @FILE takes it from a file. */
  recipe?: string;
  /** Make another maze like that of the recipe, with this seed. */
  reseed?: number | bigint | string;
  /** Refuse a recipe that names more cells than this, before anything is built. */
  mostCells?: number;
  /** How it will be drawn. A topic, a trail or a portrait then gets the maze that the command would make for it. */
  look?: Colors;
  /** Fill one sheet of this size: a0 to a5, letter, tabloid, WxHmm or WxHin. */
  paper?: string;
  /** Turn the sheet on its side. */
  landscape?: boolean;
  /** A title over the maze. */
  title?: string;
  /** The language of the caption that a topic brings [default: en]. */
  language?: LanguageName | (string & {});
}

export interface DrawOptions extends Watched {
  /** Colour each cell by its distance from the start. */
  heat?: boolean;
  /** Write a plan into a Tiled map as this tile, numbered as in the map's layers. */
  coverTile?: number;
  /** Show the number of watchers of each tile, and not its share of the time in sight. */
  countWatchers?: boolean;
  /** Fill one sheet of this size: a0 to a5, letter, tabloid, WxHmm or WxHin. */
  paper?: string;
  /** Turn the sheet on its side. */
  landscape?: boolean;
  /** A title over the maze. */
  title?: string;
  /** The language of the caption that a topic brings [default: en]. */
  language?: LanguageName | (string & {});
  /** A TrueType or OpenType font for the title. */
  font?: Bytes | string;
  /** From one wall to the next, such as 32px or 5mm. */
  cellSize?: number | string;
  /** Set the maze in a scene, with a hero, a goal and scenery. */
  topic?: TopicName | (string & {}) | OwnTopic;
  /** Make a portrait: vary the walls so that from afar the maze is this photograph. */
  shade?: Bytes | string;
  /** Draw the walls, the corridors as ribbons, or a trail through scenery [default: walls]. */
  style?: StyleKindName | (string & {});
  /** Colours and weight of line. */
  theme?: ThemeName | (string & {});
  /** The width of the walls, such as 3px or 0.5mm. */
  wallWidth?: number | string;
  /** The colour of the walls, such as navy or '#24522c'. */
  wallColor?: string;
  /** The colour of the route. */
  routeColor?: string;
  /** The colour behind everything. */
  background?: string;
  /** A picture at the start: a name such as mouse, an emoji, or a PNG, JPEG or SVG file. */
  startPicture?: Bytes | string;
  /** A picture at the goal, such as cheese. */
  goalPicture?: Bytes | string;
  /** Draw the built-in art in colour, even in the print theme, where it is line art. */
  color?: boolean;
  /** Show the face and colours of a shape or a word under the walls [default: true]. */
  face?: boolean;
  /** Show the ends with arrows and marks [default: true]. */
  marks?: boolean;
  /** Leave the background out. */
  transparent?: boolean;
  /** For STL: the height of the walls [default: 0.6 of the cell size]. */
  wallHeight?: number | string;
  /** For STL: the thickness of the base [default: 2mm]. */
  base?: number | string;
  /** For STL and cut: leave the doors open; a marble then rolls out. */
  openRim?: boolean;
}

export interface Colors {
  /** From one wall to the next, such as 32px or 5mm. */
  cellSize?: number | string;
  /** Set the maze in a scene, with a hero, a goal and scenery. */
  topic?: TopicName | (string & {}) | OwnTopic;
  /** Make a portrait: vary the walls so that from afar the maze is this photograph. */
  shade?: Bytes | string;
  /** Draw the walls, the corridors as ribbons, or a trail through scenery [default: walls]. */
  style?: StyleKindName | (string & {});
  /** Colours and weight of line. */
  theme?: ThemeName | (string & {});
  /** The width of the walls, such as 3px or 0.5mm. */
  wallWidth?: number | string;
  /** The colour of the walls, such as navy or '#24522c'. */
  wallColor?: string;
  /** The colour of the route. */
  routeColor?: string;
  /** The colour behind everything. */
  background?: string;
  /** A picture at the start: a name such as mouse, an emoji, or a PNG, JPEG or SVG file. */
  startPicture?: Bytes | string;
  /** A picture at the goal, such as cheese. */
  goalPicture?: Bytes | string;
  /** Draw the built-in art in colour, even in the print theme, where it is line art. */
  color?: boolean;
  /** Show the face and colours of a shape or a word under the walls [default: true]. */
  face?: boolean;
  /** Show the ends with arrows and marks [default: true]. */
  marks?: boolean;
  /** Leave the background out. */
  transparent?: boolean;
  /** For STL: the height of the walls [default: 0.6 of the cell size]. */
  wallHeight?: number | string;
  /** For STL: the thickness of the base [default: 2mm]. */
  base?: number | string;
  /** For STL and cut: leave the doors open; a marble then rolls out. */
  openRim?: boolean;
}

export interface Sheet {
  /** Fill one sheet of this size: a0 to a5, letter, tabloid, WxHmm or WxHin. */
  paper?: string;
  /** Turn the sheet on its side. */
  landscape?: boolean;
  /** A title over the maze. */
  title?: string;
  /** The language of the caption that a topic brings [default: en]. */
  language?: LanguageName | (string & {});
}

export interface DatasetOptions extends Watched {
  /** The format, whatever the extension [default: that of the extension, or else jsonl]. */
  format?: DatasetFormatName | (string & {});
  /** Make NAME-train, NAME-validation and NAME-test in these shares, such as 80,10,10; or with 80,20 just train and test. */
  split?: readonly [train: number, test: number] | readonly [train: number, validation: number, test: number];
  /** Give each row of .jsonl a prompt for a language model: grid, list, picture, or a file with your own template. */
  prompts?: Bytes | string;
  /** Make about this share of the mazes of .jsonl near misses, which are one wall from having a route. */
  unsolvable?: number;
  /** How many mazes [default: 1000]. */
  count?: number | bigint | string;
  /** WxH cells, or N for a square or for N rings; a list is taken in turn [default: as for generate]. */
  sizes?: number | readonly [width: number, height: number] | string | readonly (number | readonly [width: number, height: number] | string)[];
  /** Take only mazes whose shortest route has so many steps, such as 40..60 or 110... */
  steps?: number | readonly [least: number | null, most: number | null] | string;
  /** Begin at the maze of this number, to make a shard of a longer run. */
  first?: number | bigint | string;
  /** Pass over mazes that have come up before. */
  unique?: boolean;
  /** Take rotations and mirror images for the same maze, in --unique and --split. */
  upToSymmetry?: boolean;
  /** Take only mazes with a single shortest route. On a map, the others are walled off. */
  oneRoute?: boolean;
  /** More labels; pngs go in the folder NAME-pngs. */
  include?: ExtraLabelName | (string & {}) | readonly (ExtraLabelName | (string & {}))[];
  /** How the passages are made; a list is taken in turn [default: wall-growth]. */
  algorithm?: AlgorithmName | (string & {}) | readonly (AlgorithmName | (string & {}))[];
  /** The columns. One side alone makes a square, or so many rings. */
  width?: number;
  /** The rows or the rings. */
  height?: number;
  /** The shape of the cells [default: square]. */
  grid?: GridKindName | (string & {});
  /** A built-in outline, or an emoji. */
  shape?: ShapeName | (string & {});
  /** An outline from a picture or SVG (what stands out is inside) or from text (# is inside). */
  mask?: Mask;
  /** Make the maze in the letters of a word. */
  text?: string;
  /** Hide a word, which the route writes. */
  revealText?: string;
  /** A TrueType or OpenType font for the word. */
  font?: Bytes | string;
  /** From 1 to 10. Chooses the size and the algorithm, unless they are given. */
  difficulty?: number;
  /** The same seed gives the same maze; without one it is new each time. */
  seed?: number | bigint | string;
  /** Make a map, whose size counts tiles, and no maze. */
  map?: MapKindName | (string & {});
  /** For scatter: the share of the tiles that are wall [default: 30]. */
  density?: number;
  /** For wall-growth: the most walls in one stroke [default: 5]. */
  stroke?: number;
  /** For growing-tree: how often it grows from its newest cell [default: 50]. */
  newest?: number;
  /** For designed: how much the route wanders [default: 50]. */
  winding?: number;
  /** Make a huge maze on all cores, in chunks of this size, such as 128. */
  chunk?: number;
  /** Hide a picture, which the route draws. */
  reveal?: Mask;
  /** Let passages cross at up to this share of the cells. */
  weave?: number;
  /** Stack it on this many floors, joined by stairs [default: 1]. */
  floors?: number;
  /** For floors: the share of the cells with stairs up [default: 2]. */
  stairs?: number;
  /** For a dungeon with floors: only this one. */
  floor?: number;
  /** This many rooms in a square maze or a dungeon. */
  rooms?: number;
  /** Open this share of the dead ends into loops. */
  braid?: number;
  /** Where the start and the goal go [default: corners]. */
  ends?: EndsName | (string & {});
  /** The start's cell, from 0,0 at the top left. */
  start?: Pos;
  /** The goal's cell. */
  goal?: Pos;
  /** Leave the outer wall without doors. */
  closed?: boolean;
  /** Scatter this many watchers, for shield. */
  watchers?: number;
  /** Scatter this many targets. */
  targets?: number;
  /** On a map: this many guards, who can be sneaked past. */
  patrols?: number;
  /** Give it a rule, or something to learn on the way. */
  puzzle?: PuzzleKindName | (string & {});
  /** For sequence: 1..20, 5..100:5, A..Z, a word, or a list. */
  labels?: string | readonly (string | number)[];
  /** For sums: such as '+ to 20' or 'x 7', or a file of questions. */
  sums?: Bytes | string;
  /** This many items, keys or questions. */
  items?: number;
  /** Add RGB pictures of a pixel a tile: inputs, and targets with the route. So does any colour. */
  pictures?: boolean;
  /** The colour of their walls [default: black]. */
  wallColor?: string;
  /** The colour of their floor [default: white]. */
  floorColor?: string;
  /** The colour of their start [default: lime]. */
  startColor?: string;
  /** The colour of their goal [default: red]. */
  goalColor?: string;
  /** The colour of their route [default: blue]. */
  routeColor?: string;
}
