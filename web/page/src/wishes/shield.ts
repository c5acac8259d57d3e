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

export type Tool =
  "wall" | "watcher" | "patrol" | "target" | "start" | "goal" | "obstacle" | "fence" | "grass" | "reserved" | "erase";

export interface Stroke {
  tool: Tool;
  /** For a patrol, the two ends of one leg. */
  tiles: Pos[];
  gaze: Gaze;
}

export interface Board {
  /** It stays through all changes to the board. */
  id: string;
  name: string;
  /** A file stays as it came until it is painted on, and a Tiled map even then, so that it can be given back. */
  from:
    | { source: Source; keepsObstacles?: boolean }
    | { text: string }
    | { packed: string }
    | { recipe: string }
    | { width: number; height: number };
  /** Those that are not yet in `from`. */
  strokes: Stroke[];
  /** Null until the file has brought its own. */
  rules: RuleFields | null;
  /** The name of the example that it is, or "new" or "link", while it holds no work of the user's. */
  example: string;
}

export const ASKS = ["cover", "sneak", "exposure", "guards"] as const;
export type Ask = (typeof ASKS)[number];

/** What is asked of a board. A link leaves out the fields that have these values. */
export const QUESTION = {
  ask: "cover" as Ask,
  /** What guards have to see: "floor", "targets", or empty for the targets if there are any. */
  watch: "",
  /** The most guards, or empty for as many as it takes. */
  most: "",
};

export type Question = typeof QUESTION;

export const sourceOfBoard = ({ from }: Board): Source | null => ("source" in from ? from.source : null);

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

export const EXAMPLES: Record<string, Pick<Board, "from" | "rules">> = {
  Courtyard: {
    rules: GAME,
    from: {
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
  },
  Classroom: {
    rules: { ...CONTEST, sight: "any" },
    from: {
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
  },
  Dungeon: { rules: GAME, from: { recipe: "dungeon:31x19:patrols=3:seed=2" } },
  Contest: {
    rules: CONTEST,
    from: {
      text: `
S..T..
.T...S
......
..S.T.
T.....
..T.S.`,
    },
  },
};
