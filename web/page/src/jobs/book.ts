// A book, as a preview or as PDFs.

import { type Book, type BookOptions, book, previewBook } from "hedgerow";

import type { BookWish } from "../wishes/book";
import { numberIn } from "../words";
import { type Sheet, progress, sheetOf } from "./shared";

const MOST_MAZES = 5000;

function optionsOf({
  title,
  author,
  blurb,
  ages,
  first,
  last,
  by,
  count,
  pages,
  perPage,
  ...same
}: BookWish): BookOptions {
  return {
    ...same,
    ...(ages ? { ages: ages as BookOptions["ages"] } : { difficulty: [Number(first), Number(last)] }),
    ...(by === "pages"
      ? { pages: numberIn("pages", "Pages", pages, [1, MOST_MAZES]) }
      : { count: numberIn("count", "Mazes", count, [1, MOST_MAZES]) }),
    title: title.trim() || undefined,
    author: author.trim() || undefined,
    blurb: (same.cover && blurb.trim()) || undefined,
    perPage: Number(perPage),
    progress,
  };
}

export interface Previewed {
  samples: Sheet[];
  cover: Sheet | null;
  mazes: number;
  pages: number;
  notes: string[];
}

async function preview(wish: BookWish): Promise<Previewed> {
  const { samples, cover, mazes, pages, notes } = await previewBook(optionsOf(wish));
  return {
    samples: samples.map(sheetOf),
    cover: cover === null ? null : sheetOf(cover),
    mazes: mazes.length,
    pages,
    notes,
  };
}

/** The interior and the cover are made together, and downloaded one at a time. */
let latest: { key: string; made: Book } | undefined;

async function bookFile({ wish, which }: { wish: BookWish; which: "pdf" | "cover" }): Promise<Blob> {
  const key = JSON.stringify(wish);
  if (latest?.key !== key) latest = { key, made: await book(optionsOf(wish)) };
  return new Blob([latest.made[which] ?? ""], { type: "application/pdf" });
}

export const jobs = { preview, bookFile };
