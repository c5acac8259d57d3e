// What the jobs have in common.

import { HedgerowError, type Reading } from "hedgerow";

import type { Source } from "../wishes/source";
import { Refusal } from "../words";

/** A browser cannot show much more. */
export const MOST_CELLS = 250_000;
const MOST_BYTES = 100e6;
/** Between two reports of progress, in milliseconds. */
const PAUSE = 80;

let reported = 0;

export function progress(stage: string, done: number, total: number): void {
  if (performance.now() - reported < PAUSE) return;
  reported = performance.now();
  postMessage({ stage, share: done / Math.max(total, 1) });
}

export const tooLarge = (): Refusal =>
  new Refusal("the page shows up to 250,000 cells; for more there is the hedgerow command");

export async function bytesOf(file: Blob): Promise<ArrayBuffer> {
  if (file.size === 0) throw new Refusal("the file is empty");
  if (file.size > MOST_BYTES)
    throw new Refusal("the page takes files of up to 100 MB; for more there is the hedgerow command");
  return file.arrayBuffer().catch(() => Promise.reject(new Refusal("the file can no longer be read; open it again")));
}

export async function readingOf({
  linked,
  wall,
  wallLayer,
  level,
  watcherKinds,
  targetKinds,
}: Source): Promise<Reading> {
  const files = await Promise.all(linked.map(async (file) => [file.name, await bytesOf(file)]));
  return {
    progress,
    wall: wall || undefined,
    wallLayer: wallLayer || undefined,
    level: level || undefined,
    watcherKinds: watcherKinds ? watcherKinds.split(",") : undefined,
    targetKinds: targetKinds ? targetKinds.split(",") : undefined,
    linkedFiles: Object.fromEntries(files),
  };
}

/** Whether a file is text, as far as its beginning shows. */
export async function isText(file: Blob): Promise<boolean> {
  const head = new Uint8Array(await file.slice(0, 1024).arrayBuffer());
  const isUtf16 = head[0] + head[1] === 0xff + 0xfe;
  return isUtf16 || !(head.some((byte) => byte < 9) || new TextDecoder().decode(head).startsWith("%PDF"));
}

/** The picture as a PNG of up to `side` pixels each way, if the browser can decode it. */
export async function decodedByBrowser(file: Blob, side = Infinity): Promise<Blob | undefined> {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) return undefined;
  const scale = Math.min(side / Math.max(bitmap.width, bitmap.height), 1);
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const pen = Object.assign(canvas.getContext("2d")!, { imageSmoothingQuality: "high" });
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** What `read` makes of a file, or else of the browser's decoding of it. Only an error in text has a line and a column. */
export async function readFile<T>(file: Blob, read: (bytes: ArrayBuffer, file: Blob) => Promise<T>): Promise<T> {
  try {
    return await read(await bytesOf(file), file);
  } catch (error) {
    if (!(error instanceof HedgerowError) || !["input", "usage"].includes(error.kind)) throw error;
    if (await isText(file)) {
      // A fault of the whole file is put at its beginning.
      const hasPlace = (error.line ?? 1) > 1 || (error.column ?? 1) > 1;
      const place = hasPlace ? `line ${error.line}, column ${error.column}: ` : "";
      throw new Refusal(place + error.text, { hints: error.hints });
    }
    // An error that leaves a choice comes from a picture that was decoded.
    const decoded = error.hints.some((hint) => hint.option) ? undefined : await decodedByBrowser(file);
    if (decoded) return read(await decoded.arrayBuffer(), decoded);
    throw error.line
      ? new Refusal("this is no kind of picture or text that can be read here; save it as a PNG or a JPEG")
      : error;
  }
}
