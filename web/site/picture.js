// A drawing on the stage, with markers over it. Drawings are only ever shown as images, so nothing
// in them can act on the page.

/** @typedef {import("./part.js").Point} Point */

export const SVG = "image/svg+xml";

/** @type {Record<string, Point | undefined>} */
export const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** An image that is ready to be shown. @param {BlobPart} content @param {string} type */
export async function imageOf(content, type) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([content], { type })), alt: "", draggable: false });
  try {
    await image.decode();
  } catch {
    throw new Error("this browser cannot show that picture; save it as PNG or JPEG");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return image;
}

export class Picture {
  /** In the drawing's own units. @type {Point} */
  size = [1, 1];

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
  }

  /** @param {BlobPart} content @param {string} type */
  async show(content, type) {
    const image = await imageOf(content, type);
    this.size = [image.naturalWidth, image.naturalHeight];
    this.frame.style.setProperty("--ratio", String(this.size[0] / this.size[1]));
    this.frame.querySelector("img")?.replaceWith(image);
    this.frame.hidden = false;
  }

  /** Puts a marker at a point, or hides it. @param {string} selector @param {Point | null | undefined} point */
  mark(selector, point) {
    const marker = /** @type {HTMLElement} */ (this.frame.querySelector(selector));
    marker.hidden = !point;
    if (point) Object.assign(marker.style, { left: `${(100 * point[0]) / this.size[0]}%`, top: `${(100 * point[1]) / this.size[1]}%` });
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointOf(event) {
    const box = this.frame.getBoundingClientRect();
    return [((event.clientX - box.left) / box.width) * this.size[0], ((event.clientY - box.top) / box.height) * this.size[1]];
  }
}
