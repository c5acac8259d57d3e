// What the user wants of Shield: a board, the changes painted on it and its rules. Also boards to begin with.

import type { Gaze, Pos, Sight } from "hedgerow";

import type { Source } from "./source";

/** In tiles. */
export const LONGEST_SIDE = 200;

export interface RuleFields {
  sight: Sight;
  /** Empty ones leave the library's default. */
  range: string;
  cone: string;
  roam: string;
  clearance: string;
  keepOpen: boolean;
  keepWay: boolean;
}

export type Tool = "wall" | "watcher" | "target" | "obstacle" | "fence" | "grass" | "reserved" | "erase";

export interface Stroke {
  tool: Tool;
  tiles: Pos[];
  gaze: Gaze;
}

export interface Board {
  /** A file stays as it came until it is painted on, so that a Tiled map can be given back. */
  from:
    | { source: Source; keepsObstacles: boolean }
    | { text: string }
    | { packed: string }
    | { width: number; height: number };
  /** Those that are not yet in `from`. */
  strokes: Stroke[];
  /** Null until the file has brought its own. */
  rules: RuleFields | null;
  /** The name of the example that it is, untouched. */
  example: string;
}

/** `putAside` is the user's own board, while an example or a new one is open. */
export type ShieldWish = Board & { putAside: Board | null };

/** The library's own defaults, which are those of the contest problem. */
export const CONTEST: RuleFields = {
  sight: "straight",
  range: "",
  cone: "",
  roam: "",
  clearance: "",
  keepOpen: false,
  keepWay: true,
};
export const GAME: RuleFields = { ...CONTEST, sight: "any", clearance: "1", keepOpen: true };

export const EXAMPLES: Record<string, { text: string; rules: RuleFields }> = {
  Courtyard: {
    rules: GAME,
    text: `
######################
#........#..........S#
#..S.....#.....v.....#
#....................#
#...........##.......#
#####..###..##.......#
#..............S.....#
#.>.......S.....###..#
#...............#....#
#.....##........#..T.#
#.....##.............#
#..S.................#
#.........T....S.....#
######################`,
  },
  Classroom: {
    rules: { ...CONTEST, sight: "any" },
    text: `
..T.........T..
...............
...............
...S...S...S...
...............
...............
...S...S...S...
...............
...............
.......T.......`,
  },
  Contest: {
    rules: CONTEST,
    text: `
S..T..
.T...S
......
..S.T.
T.....
..T.S.`,
  },
};
