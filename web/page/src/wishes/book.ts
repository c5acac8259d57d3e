// What the user wants of Book.

/** A link leaves out the fields that have these values. */
export const FIELDS = {
  title: "My Maze Book",
  author: "",
  /** Empty for the levels from `first` to `last`. */
  ages: "6-8",
  first: "2",
  last: "6",
  language: "en",
  /** Empty for another on each page. */
  topic: "",
  color: false,
  hasPuzzles: true,
  /** "mazes" or "pages". */
  by: "mazes",
  count: "12",
  pages: "24",
  paper: "a4",
  perPage: "1",
  theme: "print",
  nameLine: false,
  kdp: false,
  cover: false,
  /** Empty to suit the ages. */
  coverLayout: "",
  blurb: "",
  /** The numbers of the mazes that were drawn again, parted by commas. */
  redraw: "",
  seed: "",
};

/** So many pages are shown at a time. */
export const PAGES_SHOWN = 16;

export type BookWish = typeof FIELDS & {
  /** The first of the pages that are shown. */
  from: number;
};
