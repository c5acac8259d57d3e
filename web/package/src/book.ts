// Books of mazes.

import { type Reply, callFree, inCamelCase, text } from "./calls.js";
import type { BookOptions } from "./settings.js";

interface ListedMaze {
  page: number;
  recipe: string;
  effort: number;
  difficulty: number;
  wrongTurns: number;
  topic: string | null;
  puzzle: string | null;
  caption?: string;
}

interface Contents {
  pages: number;
  seed: string;
  mazes: ListedMaze[];
  notes: string[];
}

export interface Book extends Contents {
  pdf: Uint8Array<ArrayBuffer>;
  cover: Uint8Array<ArrayBuffer> | null;
  /** With `images`, each puzzle and answer by the name of its file. */
  images: Record<string, Uint8Array<ArrayBuffer>>;
}

export interface BookPreview extends Contents {
  /** Some pages as SVG, and their numbers. */
  samples: string[];
  samplePages: number[];
  cover: string | null;
}

const contentsOf = ({ value, notes }: Reply<Contents>): Contents => ({
  ...value,
  mazes: value.mazes.map((maze) => inCamelCase(maze) as ListedMaze),
  seed: String(value.seed),
  notes: notes.map((note) => note.message),
});

/** A book of mazes as a PDF. */
export async function book(options: BookOptions = {}): Promise<Book> {
  const reply = await callFree<Contents>("book", options);
  const { cover = null, ...images } = Object.fromEntries(reply.files.slice(1));
  return { ...contentsOf(reply), pdf: reply.bytes, cover, images };
}

/** The book that the same options and seed make, as drawings: of a few telling pages, or of the `samplePages`. */
export async function previewBook(
  options: BookOptions & { samplePages?: readonly number[] } = {},
): Promise<BookPreview> {
  const reply = await callFree<Contents>("preview", options);
  const { cover, ...pages } = Object.fromEntries(reply.files.slice(1));
  return {
    ...contentsOf(reply),
    samples: Object.values(pages).map(text),
    samplePages: Object.keys(pages).map(Number),
    cover: cover ? text(cover) : null,
  };
}
