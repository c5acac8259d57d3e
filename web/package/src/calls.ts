// Calls into the library: options to JSON and bytes, and replies and errors back.

import type { Figure as Handle, Reply as Raw } from "../wasm/small.js";
import { type Library, library } from "./builds.js";
import { HedgerowError, type Note } from "./errors.js";
import type { Watched } from "./values.js";

/** @internal */
export type { Handle };

/** @internal */
export interface Reply<T> {
  value: T;
  notes: Note[];
  /** The main file, and any others by name. */
  bytes: Uint8Array<ArrayBuffer>;
  files: [name: string, content: Uint8Array<ArrayBuffer>][];
  handle: Handle;
}

class NeedsFullBuild extends Error {}

/** WebAssembly has no randomness of its own. @internal */
export const freshSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];

/** The options as JSON, and all their files one after another. */
function encoded(options: object): [string, Uint8Array] {
  const files: Uint8Array[] = [];
  let length = 0;
  const json = JSON.stringify(options, function (this: unknown, key: string, plain: unknown): unknown {
    // Node's buffers have made themselves into something else by now.
    const value = (this as Record<string, unknown>)[key];
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
    // A typed array is a row. Bytes may be a row or a file, which the library tells by the option.
    if (value instanceof Set || (ArrayBuffer.isView(value) && !(value instanceof Uint8Array)))
      return Array.from(value as Uint32Array);
    if (!(value instanceof Uint8Array || value instanceof ArrayBuffer)) return plain;
    files.push(value instanceof ArrayBuffer ? new Uint8Array(value) : value);
    length += value.byteLength;
    return { bytes: [length - value.byteLength, value.byteLength] };
  });
  if (files.length === 1) return [json, files[0]];
  const bytes = new Uint8Array(length);
  files.reduce((offset, file) => (bytes.set(file, offset), offset + file.length), 0);
  return [json, bytes];
}

/** A report of the command, with its keys in camel case. */
export function inCamelCase(report: unknown): unknown {
  if (typeof report !== "object" || report === null || Array.isArray(report)) return report;
  const camel = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(report).map(([key, value]) => [camel(key), value]));
}

/** An exception from `progress` stops the work, and is thrown. @internal */
export function call<T>(target: Library | Handle, name: string, given: object): Reply<T> {
  if (typeof given !== "object") throw new TypeError("options go in an object, as in { width: 5, height: 4 }");
  const { progress, ...options } = given as Watched;
  const stopped: unknown[] = [];
  const report = (stage: string, done: number, total: number): boolean => {
    try {
      progress?.(stage, done, total);
    } catch (error) {
      stopped.push(error);
    }
    return stopped.length === 0;
  };
  let raw: Raw;
  try {
    const words = [name, ...encoded(options), progress ? { report } : undefined] as const;
    raw = "Figure" in target ? target.call(...words, freshSeed()) : target.call(...words);
  } catch (error) {
    if (stopped.length > 0) throw stopped[0];
    if (typeof error !== "string") throw error;
    const failure = JSON.parse(error);
    throw failure.kind === "needs-full-build" ? new NeedsFullBuild(name) : new HedgerowError(failure);
  }
  const [value, notes, names] = JSON.parse(raw.json()) as [unknown, Note[], string[]];
  const files = names.map((file, index) => [file, raw.take_file(index)] as const);
  const reply = { value: inCamelCase(value), notes, files, bytes: files[0]?.[1], handle: raw.take_figure() };
  raw.free();
  if (stopped.length > 0) throw stopped[0];
  return reply as unknown as Reply<T>;
}

/** Does `work` as things stand, or else `again` with the full build. @internal */
export async function orInFull<T>(work: () => T, again: (full: Library) => T): Promise<T> {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof NeedsFullBuild)) throw error;
    return again(await library("full"));
  }
}

/** A call that needs no maze or map. @internal */
export async function callFree<T>(name: string, options: object): Promise<Reply<T>> {
  const inBuild = (build: Library): Reply<T> => call(build, name, options);
  const first = await library();
  return orInFull(() => inBuild(first), inBuild);
}

/** @internal */
export const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
