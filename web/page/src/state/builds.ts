// Fetching the library's WebAssembly. It is done here and not in the workers, so that ending one loses nothing.

import { signal } from "@preact/signals";
import type { Build } from "hedgerow";
import { decompress } from "lzma1";

/** The share of each build that has arrived. */
export const arrived = { small: signal(0), full: signal(0) };
export const isReadyOffline = signal(false);

const fetching: Partial<Record<Build, Promise<Blob>>> = {};
const compiling: Partial<Record<Build, Promise<WebAssembly.Module>>> = {};

/** One that fails is forgotten, and so is tried again. */
function once<T>(known: Partial<Record<Build, Promise<T>>>, build: Build, make: () => Promise<T>): Promise<T> {
  return (known[build] ??= make().catch((error: unknown) => {
    delete known[build];
    throw error;
  }));
}

function bytesOf(build: Build): Promise<Blob> {
  return once(fetching, build, async () => {
    const { path, length } = BUILDS[build];
    const response = await fetch(path);
    const [reader, pieces] = [response.ok ? response.body?.getReader() : undefined, [] as BlobPart[]];
    let count = 0;
    for (let piece; (piece = (await reader?.read())?.value); pieces.push(piece)) {
      count += piece.length;
      arrived[build].value = count / length;
    }
    if (count !== length) throw new Error(`${path} did not arrive whole`);
    return new Blob(pieces, { type: "application/wasm" });
  });
}

export function moduleOf(build: Build): Promise<WebAssembly.Module> {
  return once(compiling, build, async () => {
    const bytes = new Uint8Array(await (await bytesOf(build)).arrayBuffer());
    return WebAssembly.compile(build === "small" ? new Uint8Array(decompress(bytes)) : bytes);
  });
}

/** Keeps every file for use with no network. The full build waits until it is needed if the user saves data. */
export async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register("offline.js");
  const cache = await caches.open((await navigator.serviceWorker.ready).scope);
  if (!(await cache.match(BUILDS.full.path))) {
    if ((navigator as { connection?: { saveData?: boolean } }).connection?.saveData) return;
    await cache.put(BUILDS.full.path, new Response(await bytesOf("full")));
  }
  isReadyOffline.value = true;
}
