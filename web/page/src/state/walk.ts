// The player's walk in the maze of Make, and the animation of its growing.

import { computed, effect, signal } from "@preact/signals";

import type { Move, Walked } from "../jobs/walk";
import type { Sheet } from "../sheet";
import { make } from "./make";
import { keep, kept } from "./storage";

const GROWING_MILLISECONDS = 3000;

/** Its `steps` are all that were taken. */
type Walk = Walked & { recipe: string };

const walked = signal<Walk | null>(null);
/** The walk in the maze that is shown. */
export const walk = computed(() => (walked.value?.recipe === make.current.value?.wish.recipe ? walked.value : null));
/** The frame that is shown while the maze grows. */
export const growing = signal<Sheet | null>(null);
let growingSince = -Infinity;
let moves: Move[] = [];
let isWalking = false;
/** Counts the calls of `goBackTo`, after which a move that was under way is dropped. */
let round = 0;

function record(walk: Walk | null): void {
  walked.value = walk;
  keep("walk", walk);
}

export function goBackTo(earlier: Walk | null): void {
  moves = [];
  round++;
  record(earlier);
}

export const startAgain = (): void => goBackTo(null);

/** Moves are made in their order. Of those that a drag or a held key leaves waiting, the latest few are enough. */
export async function move(next: Move, isRepeated = false): Promise<void> {
  const MOST_WAITING = 4;
  growingSince = -Infinity;
  moves = [...(isRepeated ? moves.slice(-MOST_WAITING) : moves), next];
  if (isWalking) return;
  isWalking = true;
  for (let waiting; (waiting = moves.shift());) {
    const [shown, before, began] = [make.current.value, walk.value, round];
    if (!shown || (before?.hasArrived && (waiting.direction || waiting.point))) continue;
    const after = await make.runner
      .run("walk", { wish: shown.wish, spots: shown.result.spots, trail: before?.trail ?? [], move: waiting })
      .catch(() => null);
    if (after && round === began)
      record({ ...after, recipe: shown.wish.recipe, steps: (before?.steps ?? 0) + after.steps });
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

// Another look moves the maze within its drawing, and the walk has to go with it.
effect(() => {
  if (make.current.value && walk.peek()) queueMicrotask(() => move({}));
});
kept<Walk>("walk").then((stored) => (walked.value ??= stored ?? null));
