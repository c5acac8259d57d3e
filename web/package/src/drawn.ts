// What mazes, maps, routes and plans have in common: they can be drawn.

import type { Library } from "./builds.js";
import { type Handle, type Reply, call, orInFull, text } from "./calls.js";
import type { BinaryFormat, Look } from "./types.js";

export abstract class Drawn {
  /** The handle to draw, and what is to be shown on it. @internal */
  abstract drawn(): [Handle, object];

  /** The maze or the map, moved into the full build. @internal */
  abstract inFull(full: Library): Handle;

  /** A call on the drawing, in whichever build can do it. @internal */
  callAnywhere<T>(name: string, options: object): Promise<Reply<T>> {
    return orInFull(
      () => call(this.drawn()[0], name, options),
      (full) => call(this.inFull(full), name, options),
    );
  }

  /** The contents of a file in `format`: bytes for a binary one, and otherwise text. */
  render(format: BinaryFormat, look?: Look): Promise<Uint8Array<ArrayBuffer>>;
  render(
    format?: "svg" | "json" | "tiles" | "box" | "ascii" | "tmx" | "tmj" | "tiled" | "ldtk",
    look?: Look,
  ): Promise<string>;
  render(format: string, look?: Look): Promise<string | Uint8Array<ArrayBuffer>>;
  async render(format?: string, { onNote, ...look }: Look = {}): Promise<string | Uint8Array<ArrayBuffer>> {
    const options = { ...look, ...this.drawn()[1], format };
    const { value, notes, bytes } = await this.callAnywhere<{ isBinary: boolean }>("draw", options);
    notes.forEach((note) => onNote?.(note));
    return value.isBinary ? bytes : text(bytes);
  }

  /** As text in the format that suits it. */
  toString(): string {
    return this.written(undefined).trimEnd();
  }

  /** @internal */
  written(format: string | undefined): string {
    const [handle, shown] = this.drawn();
    return text(call(handle, "draw", { ...shown, format }).bytes);
  }
}
