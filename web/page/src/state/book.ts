// Book: its preview, and its link.

import type { Previewed } from "../jobs/book";
import { type BookWish, FIELDS } from "../wishes/book";
import { fieldsIn, linkOf } from "../wishes/fields";
import { usualPaper } from "../wishes/make";
import { Part, freshSeed } from "./part";

export const book = new Part<BookWish, Previewed>({
  name: "book",
  first: () => ({ ...FIELDS, paper: usualPaper(), seed: freshSeed() }),
  meet: async (wish, run, show) => show(await run("preview", wish)),
  link: ({ wish }) => ["part=book", ...linkOf(wish, FIELDS)].join("&"),
  fromLink: (link) => ({ ...fieldsIn(link, FIELDS), seed: link.get("seed") ?? freshSeed() }),
});
