// Solve: the user's file or text, and where the ends are to be.

import type { Solved } from "../jobs/solve";
import type { SolveWish } from "../wishes/solve";
import { Part } from "./part";
import { sourceFrom, sourceOf } from "./source";

const EXAMPLE = "square:24x16:designed:seed=5";

export const OWN_ENDS = { start: null, goal: null, isElsewhere: false };
export const EMPTY: SolveWish = { source: null, text: "", page: "1", isExample: false, ...OWN_ENDS };

export const solve = new Part<SolveWish, Solved | null>({
  name: "solve",
  first: () => EMPTY,
  async meet(wish, run, show) {
    const source =
      wish.source && wish.isExample ? { ...wish.source, file: await run("example", EXAMPLE) } : wish.source;
    const { solved = null, ends } = source ? await run("solve", { ...wish, source }) : {};
    show(solved, { ...wish, ...ends, source, isExample: false });
  },
  // A file does not fit in a link.
  link: () => "part=solve",
  fromLink: () => EMPTY,
  revived: (stored) => stored,
  helps: (older, newer) => older.source === newer.source && older.page === newer.page,
});

export async function openFiles(files: File[]): Promise<void> {
  solve.change({ ...EMPTY, source: await sourceFrom(files, solve.wish.source) });
}

export function openText(text: string, isTyped = false): void {
  solve.change(
    { ...EMPTY, text, source: text.trim() ? sourceOf(new Blob([text]), "") : null },
    { name: "text", isTyped },
  );
}

export function openExample(): void {
  solve.change({ ...EMPTY, source: sourceOf(new Blob(), "example.png"), isExample: true });
}
