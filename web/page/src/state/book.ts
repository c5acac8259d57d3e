// Book: its preview, and its link.

import type { Previewed } from "../jobs/book";
import { type BookWish, FIELDS } from "../wishes/book";
import { fieldsIn, linkOf } from "../wishes/fields";
import { usualPaper } from "../wishes/make";
import { type Change, Part, freshSeed } from "./part";

export const book = new Part<BookWish, Previewed>({
  name: "book",
  first: () => ({ ...FIELDS, color: true, cover: true, paper: usualPaper(), seed: freshSeed(), from: 1 }),
  meet: async (wish, run, show) => show(await run("preview", wish)),
  link: ({ wish }) =>
    ["part=book", ...linkOf<typeof FIELDS>({ ...wish, blurb: wish.cover ? wish.blurb : "" }, FIELDS)].join("&"),
  fromLink: (link) => ({ ...fieldsIn(link, FIELDS), seed: link.get("seed") ?? freshSeed(), from: 1 }),
  revived: (stored) => Object.assign({ ...FIELDS, from: 1 }, stored),
});

/** These leave each maze where it is, and so the pages that were drawn again too. */
const DRESSING = ["title", "author", "language", "color", "theme", "cover", "coverLayout", "blurb"];

/** The level that was moved pushes the other along. */
export function changeBook(changes: Partial<BookWish>, how?: Change): void {
  const { first, last } = { ...book.wish, ...changes };
  const level = changes.first ?? changes.last;
  const own = level && Number(first) > Number(last) ? { first: level, last: level } : changes;
  const isSameBook = Object.keys(changes).every((key) => DRESSING.includes(key));
  const notice = book.wish.redraw
    ? "This makes other mazes, without those that you drew again. Undo goes back."
    : undefined;
  if (isSameBook) book.change(own, how);
  else book.change({ ...own, redraw: "", from: 1 }, { ...how, notice });
}

export function redraw(mazes: number[]): void {
  book.change({ redraw: [book.wish.redraw, ...mazes].filter(Boolean).join(",") });
}
