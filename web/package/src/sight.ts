// Blocking sight lines, and placing watchers.

import type { Library } from "./builds.js";
import { type Handle, type Reply, call } from "./calls.js";
import { Drawn } from "./drawn.js";
import type { Note } from "./errors.js";
import { Maze, TileMap } from "./figures.js";
import type { Guarding, Pos, Rules, Sight, Vision } from "./public-types.js";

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
  /** With `partial` or `best`: how many targets are hidden, a number that no plan can beat, and those in sight. */
  declare readonly hidden: number | null;
  declare readonly upperBound: number | null;
  declare readonly stillSeen: readonly Pos[] | null;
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
      hidden: null,
      upperBound: null,
      stillSeen: null,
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

/** Where to put watchers. It is drawn on its map, and in the format of an editor's map it is that map with them added. */
export class GuardPlan extends Drawn {
  /** These five are as for a `Plan`. */
  declare readonly status: Plan["status"];
  declare readonly sight: Sight;
  declare readonly count: number | null;
  declare readonly cost: number | null;
  declare readonly lowerBound: number | null;
  /** What is to be seen. */
  declare readonly watch: "floor" | "targets";
  declare readonly watchers: readonly Pos[];
  /** That of each, in degrees clockwise from the top, or null if it looks all round. */
  declare readonly facings: readonly (number | null)[];
  declare readonly cone: number | null;
  declare readonly range: number | null;
  /** How many of the tiles are seen, and those that are not. Without a plan, those that no watchers could see. */
  declare readonly seen: number | null;
  declare readonly unseen: readonly Pos[];
  /** With `partial` or `best`, a number of seen tiles that no plan can beat. */
  declare readonly upperBound: number | null;
  declare readonly notes: readonly Note[];
  readonly #on: TileMap;
  readonly #rules: Guarding;

  /** @internal */
  constructor(on: TileMap, rules: Guarding, { value, notes }: Reply<object>) {
    super();
    [this.#on, this.#rules] = [on, { ...rules, progress: undefined }];
    Object.assign(this, value, { notes });
  }

  /** The map with the watchers on it, which remembers the rules of sight. */
  apply(): TileMap {
    const [handle, placed] = this.drawn();
    return TileMap.of(call(handle, "place_watchers", placed));
  }

  /** @internal */
  drawn(): [Handle, object] {
    const watchers = this.watchers.map((at, i) => ({
      at,
      facing: this.facings[i],
      cone: this.cone,
      range: this.range,
    }));
    return [this.#on.drawn()[0], { watchers, guarding: this.#rules }];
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

/** The fewest watchers who together see all the targets, or all the floor of a map that has none. */
export async function guard(level: TileMap | Maze, rules: Guarding = {}): Promise<GuardPlan> {
  const map = asMap(level);
  return new GuardPlan(map, rules, await map.callAnywhere("guard", rules));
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
