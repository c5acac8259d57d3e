// Options and plain results. The options of each operation are generated, in settings.ts.

import type { Note } from "./errors.js";
import type { DrawOptions, GenerateOptions, SightName, Solving, Stepping } from "./settings.js";
import type { Pos, Side, Watched } from "./values.js";

export type Terrain = "floor" | "wall" | "reserved" | "water" | "fence" | "grass" | "door" | "open-door";
export type Piece = "watcher" | "target" | "obstacle";
export type Sight = SightName;
export type BinaryFormat = "png" | "gif" | "pdf" | "pixels" | "pbm" | "npy" | "maz" | "stl";

export type MapOptions = Omit<GenerateOptions, "recipe" | "mostCells">;
export type MazeOptions = Omit<MapOptions, "map" | "density" | "watchers" | "targets" | "patrols">;
export type Priced = Pick<Solving, "costs">;
/** A number for each cell or tile, indexed `[y][x]`. */
export type Field = readonly ArrayLike<number>[];

export interface Spreading extends Stepping, Watched {
  /** What is farther is infinite. */
  limit?: number;
  /** What each source begins at. With no sources, a field in which every finite number is a source. */
  values?: readonly number[] | Field;
}

export interface Look extends DrawOptions {
  /** Told of each thing that the format leaves out. */
  onNote?: (note: Note) => void;
}

export interface Gaze {
  /** A word such as "north" or "down-left", degrees clockwise from the top, or a direction such as `[1, 0]`. */
  facing?: number | string | Pos | null;
  cone?: number | null;
  range?: number | null;
}

export interface Watcher extends Gaze {
  at: Pos;
  /** The corners of its way. */
  patrol?: readonly Pos[];
  /** The tiles that it walks in a tick, or the degrees that it sweeps. */
  speed?: number | null;
  /** The ticks of its round that have passed at tick 0, and those that it waits at each corner. */
  phase?: number | null;
  pause?: number | null;
  /** The degrees through which one who stands turns to and fro. With 360 it turns round and round. */
  sweep?: number | null;
}

/** A watcher who walks or turns, at each tick of its round. Index the lists by the tick modulo their length. */
export interface Round {
  at: Pos;
  range: number | null;
  route: readonly Pos[];
  /** Both null while it looks all round. */
  facing: readonly (number | null)[];
  cone: readonly (number | null)[];
}

/** A watcher as a map tells of it. */
export interface PlacedWatcher extends Required<Watcher> {
  facing: number | null;
}

export interface Ends {
  start?: Pos;
  goals?: readonly Pos[];
}

export interface MazeChanges extends Ends {
  /** A cell and a side for each passage or door. */
  open?: readonly (readonly [Pos, Side])[];
  close?: readonly (readonly [Pos, Side])[];
}

export interface MapChanges extends Ends {
  /** A wall or a fence removes the piece or the end that was there. */
  tiles?: readonly (readonly [Pos, Terrain])[];
  /** The doors to open. */
  open?: readonly Pos[];
  /** Null takes one away. */
  pieces?: readonly (readonly [Pos, Piece | null])[];
  /** The doors to shut. Floor, such as one of the `doorways`, gets a door. */
  close?: readonly Pos[];
  /** Those of a step onto each tile, which routes and distances then go by. False takes them away. */
  costs?: Solving["costs"] | false;
  watchers?: readonly (Pos | Watcher)[];
  moves?: 4 | 8;
}

/** The measures from `steps` on are null when there is no route. */
export interface Analysis {
  cells: number;
  regions: number;
  loops: number;
  perfect: boolean;
  deadEnds: number;
  junctions: number;
  steps: number | null;
  turns: number | null;
  spread: number | null;
  decoys: number | null;
  effort: number | null;
  difficulty: number | null;
  puzzle: string | null;
  /** How many shortest ones a puzzle has. */
  solutions: number | null;
  /** The states of a puzzle from which the goal is out of reach. */
  traps: number | null;
}

export interface Verdict {
  /** The answer has reached a goal, or says rightly that there is no route. */
  correct: boolean;
  valid: boolean;
  reached: boolean;
  shortest: boolean;
  steps: number;
  fewestSteps: number | null;
  /** It is correct, and if a shortest route was asked for, no longer than one. */
  passes: boolean;
  firstFault: { kind: string; step: number; at: Pos; message: string } | null;
  /** How a failed answer would have to be read to pass. */
  wouldPass: "rows-first" | "x-first" | "tiles" | "cells" | "from-1" | null;
  /** Of a drawn answer. Its places are pixels of the picture. */
  drawing: { joinsEnds: boolean; crossing: Pos | null; altered: Pos[] } | null;
}

/** A row of a Moving AI scenario. */
export interface ScenarioRow {
  start: Pos;
  goal: Pos;
  length: number | null;
  expected: number;
  matches: boolean;
}

/** A player's way from the start. */
export interface Walk {
  trail: Pos[];
  /** Those of the last move. */
  steps: number;
  hasArrived: boolean;
}
