// A drawing or a picture as the page shows it.

import type { Point } from "hedgerow";

/** An image, and its size in the units of the points on it. Drawings are only ever shown as images, so nothing in them can act on the page. */
export interface Sheet {
  image: Blob;
  size: Point;
}

export function sheetOf(svg: string): Sheet {
  const [, width, height] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg) ?? [];
  return { image: new Blob([svg], { type: "image/svg+xml" }), size: [Number(width), Number(height)] };
}
