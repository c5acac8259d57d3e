// The two builds of the library, each fetched when it is first needed.

import * as full from "../wasm/full.js";
import * as small from "../wasm/small.js";
import { HedgerowError } from "./errors.js";

/** The small build does mazes, maps, text and SVG. The full one adds pictures, PDF, Tiled, fonts, books and proofs. */
export type Build = "small" | "full";

/** Gives the WebAssembly of a build. */
export type Loader = (build: Build) => Promise<WebAssembly.Module | Uint8Array | ArrayBuffer | Response>;

/** @internal */
export type Library = typeof small;

interface Node {
  process?: { getBuiltinModule?(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array> } };
}

/** Before version 8, Vite's dev server moves this module into its cache, and leaves the WebAssembly behind. */
const outOfVitesCache = ({ href }: URL): string =>
  href.replace("/node_modules/.vite/wasm/", "/node_modules/hedgerow/wasm/");

let loader: Loader = (build) => {
  // Bundlers find files only by such literal URLs.
  const url =
    build === "small"
      ? new URL("../wasm/small_bg.wasm", import.meta.url)
      : new URL("../wasm/full_bg.wasm", import.meta.url);
  const files = (globalThis as Node).process?.getBuiltinModule?.("node:fs/promises");
  return files && url.protocol === "file:" ? files.readFile(url) : fetch(outOfVitesCache(url));
};
const loading: Partial<Record<Build, Promise<Library>>> = {};
let hasFull = false;

/** Fetches the WebAssembly in your own way, such as from another place or with a progress bar. */
export function setLoader(own: Loader): void {
  loader = own;
}

/** A load that fails is tried again at the next call. @internal */
export function library(build: Build = hasFull ? "full" : "small"): Promise<Library> {
  const load = async (): Promise<Library> => {
    const glue = { small, full }[build];
    await glue.default({ module_or_path: await loader(build) });
    hasFull ||= build === "full";
    return glue;
  };
  return (loading[build] ??= load().catch((cause: unknown) => {
    delete loading[build];
    const message = `the ${build} build of Hedgerow could not be loaded; check the connection, and try again`;
    throw new HedgerowError({ kind: "loading", message }, { cause });
  }));
}
