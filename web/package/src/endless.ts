// A perfect maze with no edge.

import { type Library, library } from "./builds.js";
import { call, freshSeed } from "./calls.js";
import { type Made, Maze } from "./figures.js";
import type { GenerateOptions, Side } from "./public-types.js";

export type EndlessOptions = Pick<GenerateOptions, "seed" | "algorithm" | "chunk">;
/** The x and the y of a cell. Past 2 ** 53, they have to be bigints. */
export type Place<N extends number | bigint> = readonly [x: N, y: N];
/** What a step gives: the same kind of number that it was given. */
type Widened<N> = N extends bigint ? bigint : number;

function exact(place: Place<number | bigint>): Place<number | bigint> {
  if (place.some((at) => typeof at === "number" && Math.abs(at) >= Number.MAX_SAFE_INTEGER))
    throw new TypeError("a number is not exact so far out; give bigints, as in [2n ** 60n, 0n]");
  return place;
}

/** A perfect square maze with a cell at every pair of signed 64-bit numbers. Any part is made in the same short time. */
export class Endless {
  /** The one that was given or drawn. */
  readonly seed: NonNullable<EndlessOptions["seed"]>;
  readonly #options: EndlessOptions;
  readonly #library: Library;
  readonly #origin: Maze;

  private constructor(library: Library, options: EndlessOptions) {
    if (options === undefined) throw new TypeError("use await Endless.create({ seed })");
    this.seed = options.seed ?? freshSeed();
    [this.#library, this.#options] = [library, { ...options, seed: this.seed }];
    this.#origin = this.window([0, 0], 2);
  }

  static async create(options: EndlessOptions = {}): Promise<Endless> {
    if (typeof options !== "object") throw new TypeError("options go in an object, as in { seed: 7 }");
    return new Endless(await library(), options);
  }

  /** The part whose top left cell is at `place`. It has a door wherever a passage leaves it. */
  window(place: Place<number | bigint>, width: number, height?: number): Maze {
    const made: Made = call(this.#library, "generate", { ...this.#options, window: exact(place), width, height });
    return Maze.of(made);
  }

  /** A bit for each side of a cell that has a wall: north is 1, east 2, south 4 and west 8. */
  walls(place: Place<number | bigint>): number {
    return this.#origin.ask<number>("endless_walls", { pos: exact(place) }).value;
  }

  /** The cells that one step from `place` reaches, clockwise from the north. */
  neighbors<N extends number | bigint>(place: Place<N>): Place<Widened<N>>[] {
    return this.#steps(place);
  }

  /** Where a step from `place` leads, or null at a wall. A side is a name, 0 to 3, or the cell beyond. */
  step<N extends number | bigint>(place: Place<N>, side: Side | Place<N>): Place<Widened<N>> | null {
    return this.#steps(place, side)[0] ?? null;
  }

  #steps<N extends number | bigint>(place: Place<N>, side?: Side | Place<N>): Place<Widened<N>>[] {
    const places = this.#origin.ask<string[][]>("endless_steps", { pos: exact(place), side }).value;
    const like = (text: string, given: N) => (typeof given === "bigint" ? BigInt(text) : Number(text)) as Widened<N>;
    return places.map(([x, y]) => [like(x, place[0]), like(y, place[1])]);
  }
}
