// Make: its state, the player's walk, and the animation of growing.

import { computed, effect, signal } from "@preact/signals";
import type { Point, Pos } from "hedgerow";

import type { Made, Move } from "../jobs/make";
import type { Sheet } from "../jobs/shared";
import { MAZE_FIELDS, type MakeWish, firstWish, linkOfWish, wishOfLink } from "../wishes/make";
import { type Change, Part, freshSeed } from "./part";

const GROWING_MILLISECONDS = 3000;

export const make = new Part<MakeWish, Made>({
  name: "make",
  first: firstWish,
  async meet(wish, run, show) {
    const { made, wish: settled } = await run("make", wish);
    show(made, settled);
  },
  link: ({ wish }) => linkOfWish(wish),
  fromLink: wishOfLink,
});

export function changeMaze(changes: Partial<MakeWish>, change?: Change): void {
  const isAnotherMaze = Object.keys(changes).some((key) => key in MAZE_FIELDS);
  make.change(isAnotherMaze ? { ...changes, recipe: "", linked: false } : changes, change);
}

export function another(): void {
  const [{ linked }, seed] = [make.wish, freshSeed()];
  if (linked && make.current.value) make.change({ seed });
  else changeMaze({ seed, ...(linked && { ...MAZE_FIELDS, seed }) });
}

interface Walk {
  recipe: string;
  trail: Pos[];
  line: Point[];
  player: Point;
  steps: number;
  hasArrived: boolean;
}

const walked = signal<Walk | null>(null);
/** The walk in the maze that is shown. */
export const walk = computed(() => (walked.value?.recipe === make.current.value?.wish.recipe ? walked.value : null));
/** The frame that is shown while the maze grows. */
export const growing = signal<Sheet | null>(null);
let growingSince = -Infinity;
let moves: Move[] = [];
let isWalking = false;

export function startAgain(): void {
  [moves, walked.value] = [[], null];
}

/** Moves are made in their order. Of those that a drag or a held key leaves waiting, the latest few are enough. */
export async function move(next: Move, isRepeated = false): Promise<void> {
  const MOST_WAITING = 4;
  growingSince = -Infinity;
  moves = [...(isRepeated ? moves.slice(-MOST_WAITING) : moves), next];
  if (isWalking) return;
  isWalking = true;
  for (let waiting; (waiting = moves.shift());) {
    const [shown, before] = [make.current.value, walk.value];
    if (!shown || (before?.hasArrived && (waiting.direction || waiting.point))) continue;
    const after = await make.runner
      .run("walk", { wish: shown.wish, trail: before?.trail ?? [], move: waiting })
      .catch(() => null);
    if (after && walk.value === before)
      walked.value = { ...after, recipe: shown.wish.recipe, steps: (before?.steps ?? 0) + after.steps };
    if (after?.steps && make.state.value.notice) make.say("");
  }
  isWalking = false;
}

export async function grow(): Promise<void> {
  const shown = make.current.value;
  startAgain();
  growingSince = performance.now();
  if (growing.value) return;
  for (
    let share;
    shown && make.current.value === shown && (share = (performance.now() - growingSince) / GROWING_MILLISECONDS) < 1;
  ) {
    growing.value = await make.runner.run("grow", { wish: shown.wish, share }).catch(() => null);
    if (!growing.value) break;
    await new Promise(requestAnimationFrame);
  }
  growing.value = null;
}

// Pictures at the ends move the maze within its drawing, and the walk has to go with it.
effect(() => {
  if (make.current.value && walk.peek()) queueMicrotask(() => move({}));
});
