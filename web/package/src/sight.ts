// Blocking sight lines.

import type { Library } from "./builds.js";
import { type Handle, type Reply, call } from "./calls.js";
import { Drawn } from "./drawn.js";
import type { Note } from "./errors.js";
import { Maze, TileMap } from "./figures.js";
import type { Pos, Rules, Sight, Vision } from "./public-types.js";

type Line = Record<"watcher" | "target", Pos>;
type PlanReport = Record<"proof" | "exposed", Line[]>;

/** Where to put obstacles. It is drawn on its map, and in the format of a Tiled map it is that map with them added. */
export class Plan extends Drawn {
  /** "feasible" is a plan that is not proven the cheapest. */
  declare readonly status: "optimal" | "feasible" | "impossible" | "unknown";
  /** The rule of sight under which it holds. */
  declare readonly sight: Sight;
  /** Of the obstacles, or null without a plan. */
  declare readonly count: number | null;
  declare readonly cost: number | null;
  /** A cost that no plan can beat. */
  declare readonly lowerBound: number | null;
  declare readonly obstacles: readonly Pos[];
  /** Lines that each need an obstacle of their own, where such exist. */
  declare readonly proof: readonly (readonly [watcher: Pos, target: Pos])[];
  /** The lines on which nothing can be built. */
  declare readonly exposed: readonly (readonly [watcher: Pos, target: Pos])[];
  /** The tiles of the route that was hidden. */
  declare readonly walk: readonly Pos[];
  /** Whether there is a plan that costs no more than the budget, if one was given. */
  declare readonly withinBudget: boolean | null;
  declare readonly notes: readonly Note[];
  readonly #on: TileMap;
  readonly #rules: Rules;
  readonly #handle: Handle;

  /** @internal */
  constructor(on: TileMap, rules: Rules, { value, notes, handle }: Reply<PlanReport>) {
    super();
    [this.#on, this.#rules, this.#handle] = [on, { ...rules, progress: undefined }, handle];
    const pairs = (lines: Line[]): Pos[][] => lines.map(({ watcher, target }) => [watcher, target]);
    Object.assign(this, {
      withinBudget: null,
      ...value,
      proof: pairs(value.proof),
      exposed: pairs(value.exposed),
      notes,
    });
  }

  /** The map with the obstacles built, which remembers the rules. */
  apply(): TileMap {
    return TileMap.of(call(this.#handle, "apply", this.drawn()[1]));
  }

  /** @internal */
  drawn(): [Handle, object] {
    return [this.#handle, { obstacles: this.obstacles, rules: this.#rules }];
  }

  /** @internal */
  inFull(full: Library): Handle {
    return this.#on.inFull(full);
  }
}

const asMap = (level: TileMap | Maze): TileMap => (level instanceof Maze ? level.toMap() : level);

/** The fewest obstacles, or with `costs` the cheapest, that hide every target from every watcher. */
export async function shield(level: TileMap | Maze, rules: Rules = {}): Promise<Plan> {
  const map = asMap(level);
  return new Plan(map, rules, await map.callAnywhere("shield", rules));
}

/** Obstacles of your own as a plan. It is feasible if they hide every target, and otherwise unknown, with the lines that stay open as exposed. */
export async function review(level: TileMap | Maze, obstacles: readonly Pos[], rules: Rules = {}): Promise<Plan> {
  const map = asMap(level);
  return new Plan(map, rules, await map.callAnywhere("review", { ...rules, obstacles }));
}

/** Whether exactly 3 obstacles can hide every target, as Baekjoon problem 18428 asks. */
export async function judge(level: TileMap | Maze, vision: Vision = {}): Promise<boolean> {
  return (await asMap(level).callAnywhere<boolean>("judge", vision)).value;
}
