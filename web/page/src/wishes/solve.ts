// What the user wants of Solve.

import type { Point } from "hedgerow";

import type { Source } from "./source";

export interface SolveWish {
  source: Source | null;
  /** What is in the field. The source is made of it, unless it is empty. */
  text: string;
  page: string;
  /** Whether the file is yet to be drawn. */
  isExample: boolean;
  /** In the units of the sheet. Null leaves the file's own. */
  start: Point | null;
  goal: Point | null;
  /** The end that the user has moved last. */
  moved?: "start" | "goal";
  /** Whether the ends are in another maze on the sheet than the one that is read without them. */
  isElsewhere?: boolean;
}
