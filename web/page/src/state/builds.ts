// Fetching the library's WebAssembly. It is done here and not in the workers, so that ending one loses nothing.

import { signal } from "@preact/signals";
import type { Build } from "hedgerow";
import { decompress } from "lzma1";

/** The share of each build that has arrived. */
export const arrived = { small: signal(0), full: signal(0) };
export const isReadyOffline = signal(false);
/** Whether it was not at the start of this visit. */
export const hasBecomeReady = signal(false);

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

/** Waits until the service worker of this very page has kept its files. One of an older page may still be at work. */
async function installed(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register("offline.js");
  if (!registration.installing) await registration.update().catch(() => {});
  const worker = registration.installing ?? registration.waiting;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return registration;
}

/** Keeps every file for use with no network. The full build waits until it is needed if the user saves data. */
export async function keepForOffline(): Promise<void> {
  const cache = await caches.open((await installed()).scope);
  if (!(await cache.match(WORKER))) throw new Error("the files did not arrive");
  if (!(await cache.match(BUILDS.full.path))) {
    const savesData = (navigator as { connection?: { saveData?: boolean } }).connection?.saveData;
    if (savesData) await new Promise((resolve) => arrived.full.subscribe((share) => share === 1 && resolve(share)));
    await cache.put(BUILDS.full.path, new Response(await bytesOf("full")));
    hasBecomeReady.value = true;
  }
  isReadyOffline.value = true;
}
