// A book, as a preview or as PDFs.

import { type Book, type BookOptions, book, previewBook } from "hedgerow";

import { type Sheet, sheetOf } from "../sheet";
import { type BookWish, PAGES_SHOWN } from "../wishes/book";
import { numberIn } from "../words";
import { progress } from "./shared";

const MOST_MAZES = 5000;

function optionsOf(wish: BookWish): BookOptions {
  const { language, paper, theme, nameLine, kdp, cover, seed, ages, first, last } = wish;
  return {
    ...{ language, paper, theme, nameLine, kdp, cover, seed, progress },
    ...(ages ? { ages } : { difficulty: [Number(first), Number(last)] }),
    ...(wish.by === "pages"
      ? { pages: numberIn("pages", "Pages", wish.pages, [1, MOST_MAZES]) }
      : { count: numberIn("count", "Mazes", wish.count, [1, MOST_MAZES]) }),
    title: wish.title.trim() || undefined,
    author: wish.author.trim() || undefined,
    topic: wish.topic || undefined,
    color: wish.color || undefined,
    puzzle: wish.hasPuzzles ? undefined : "none",
    blurb: (cover && wish.blurb.trim()) || undefined,
    coverLayout: (cover && wish.coverLayout) || undefined,
    redraw: wish.redraw ? wish.redraw.split(",").map(Number) : undefined,
    perPage: Number(wish.perPage),
  };
}

export interface Page {
  number: number;
  sheet: Sheet;
  /** The numbers of the mazes whose puzzles it has. */
  mazes: number[];
}

export interface Previewed {
  shown: Page[];
  cover: Sheet | null;
  mazes: number;
  pages: number;
  notes: string[];
}

async function preview(wish: BookWish): Promise<Previewed> {
  const wanted = Array.from({ length: PAGES_SHOWN }, (_, i) => wish.from + i);
  const { samples, samplePages, cover, mazes, pages, notes } = await previewBook({
    ...optionsOf(wish),
    samplePages: wanted,
  });
  const shown = samplePages.map((number, i) => ({
    number,
    sheet: sheetOf(samples[i]),
    mazes: mazes.flatMap(({ page }, place) => (page === number ? [place + 1] : [])),
  }));
  return { shown, cover: cover === null ? null : sheetOf(cover), mazes: mazes.length, pages, notes };
}

/** The interior and the cover are made together, and downloaded one at a time. */
let latest: { key: string; made: Book } | undefined;

async function bookFile({ wish, which }: { wish: BookWish; which: "pdf" | "cover" }): Promise<Blob> {
  const key = JSON.stringify(optionsOf(wish));
  if (latest?.key !== key) latest = { key, made: await book(optionsOf(wish)) };
  return new Blob([latest.made[which] ?? ""], { type: "application/pdf" });
}

export const jobs = { preview, bookFile };
