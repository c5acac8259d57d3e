// Data sets of solved mazes.

import { callFree } from "./calls.js";
import type { DatasetOptions } from "./settings.js";

export interface Dataset {
  seed: string;
  /** One, or with `split` three. Each has the number of its mazes. */
  files: { name: string; count: number; content: Uint8Array<ArrayBuffer> }[];
}

/** Many solved mazes, as the contents of the files that the command would write. */
export async function dataset(options: DatasetOptions = {}): Promise<Dataset> {
  const { value, files } = await callFree<Dataset>("dataset", options);
  return { seed: String(value.seed), files: value.files.map((file, index) => ({ ...file, content: files[index][1] })) };
}
