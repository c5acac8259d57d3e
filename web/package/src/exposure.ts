// How long each tile of a map is in sight.

import type { Library } from "./builds.js";
import type { Handle } from "./calls.js";
import { Drawn } from "./drawn.js";
import type { Pos, Sight, Vision } from "./public-types.js";

/** @internal */
export type ExposureReport = Pick<Exposure, "watchers" | "safeSpots" | "sight"> & { exposure: Exposure["shares"] };

/** It is drawn as a heat map, and in the format of an editor's map it is that map with a layer added. */
export class Exposure extends Drawn {
  /** Of the ticks at which a player there would be caught, indexed `[y][x]`. Null where nobody can stand. */
  declare readonly shares: readonly (readonly (number | null)[])[];
  /** How many ever see each tile. */
  declare readonly watchers: readonly (readonly number[])[];
  /** The tiles of each connected area that nobody ever sees, the largest first. */
  declare readonly safeSpots: readonly (readonly Pos[])[];
  declare readonly sight: Sight;
  readonly #on: Drawn;
  readonly #vision: Vision;

  /** @internal */
  constructor(on: Drawn, vision: Vision, measures: object) {
    super();
    [this.#on, this.#vision] = [on, { ...vision, progress: undefined }];
    Object.assign(this, measures);
  }

  /** @internal */
  drawn(): [Handle, object] {
    return [this.#on.drawn()[0], { exposure: true, rules: this.#vision }];
  }

  /** @internal */
  inFull(full: Library): Handle {
    return this.#on.inFull(full);
  }

  override toString(): string {
    return this.written("csv").trimEnd();
  }
}
