// What the user wants of Book.

export const FIELDS = {
  title: "My Maze Book",
  author: "",
  /** Empty for the levels from `first` to `last`. */
  ages: "6-8",
  first: "2",
  last: "6",
  language: "en",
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
  blurb: "",
  seed: "",
};

export type BookWish = typeof FIELDS;
