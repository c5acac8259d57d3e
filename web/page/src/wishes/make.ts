// What the user wants of Make, and its link.

import { fieldsIn, linkOf } from "./fields";

/** What decides the maze. A change to any of these drops the recipe. A link leaves out those that have these values. */
export const MAZE_FIELDS = {
  /** "shape", "own", "name", "lesson", "puzzle", "hidden" or "portrait". */
  kind: "shape",
  shape: "elephant",
  text: "",
  /** The recipe of a maze in the user's own outline. */
  own: "",
  hidden: "heart",
  hiddenText: "",
  lesson: "to-20",
  words: "giraffe",
  table: "7",
  questions: "3 + 4, 7\nLegs of a spider?, 8, 6\nCapital of Peru?, Lima, Quito\nHalf of 18, 9",
  puzzle: "keys",
  floors: "2",
  /** "level" or "size". */
  by: "level",
  level: "5",
  width: "20",
  height: "16",
  /** Empty ones are chosen to suit. */
  grid: "",
  algorithm: "",
  weave: "0",
  braid: "0",
  seed: "3",
};

const LOOK_FIELDS = {
  topic: "",
  startPicture: "",
  goalPicture: "",
  solution: false,
  heat: false,
  paper: "a4",
  color: false,
};
/** `linked` is a recipe from a link that the fields cannot quite give, so another like it keeps all but its seed. */
const FIELDS = { ...MAZE_FIELDS, ...LOOK_FIELDS, linked: false };

export type MakeWish = typeof FIELDS & {
  /** Empty until the fields have been resolved. */
  recipe: string;
  theme: string;
  /** A picture that has yet to become `own`. */
  ownFile: Blob | null;
  /** Whether `own` is made of whole cells, and not smooth. It is settled together with the recipe. */
  ownIsCells?: boolean;
  /** That of a portrait, which no link can hold. */
  photo: Blob | null;
  /** A file that has yet to become `photo`. */
  photoFile: Blob | null;
  /** Until it is, the topic follows the shape. */
  isTopicChosen: boolean;
};

/** The grids to choose from. A circle is among the shapes. */
export const GRIDS = CHOICES.grid.filter((name) => name !== "circle" && !CHOICES.surfaceGrid.includes(name));

/** The countries that print on Letter. */
const LETTER = /-(US|CA|MX|PH|CL|CO)$/i;
export const usualPaper = (): string => (LETTER.test(navigator.language) ? "letter" : "a4");

export const BLANK: MakeWish = {
  ...FIELDS,
  recipe: "",
  theme: "hedge",
  ownFile: null,
  photo: null,
  photoFile: null,
  isTopicChosen: false,
};

/** The maze that the page opens on. */
export const OPENING: MakeWish = {
  ...BLANK,
  shape: "trail",
  topic: "ocean",
  level: "3",
  theme: "classic",
  color: true,
};

export const firstWish = (): MakeWish => ({ ...OPENING, paper: usualPaper() });

/** The same for all wishes that have one picture on the screen. */
export const keyOfPicture = (wish: MakeWish): string => linkOfWish({ ...wish, recipe: "", paper: "" });

/** Whether its level, and whether its size and its cells, can be chosen. */
export const hasSize = ({ kind }: MakeWish): boolean => kind === "shape" || kind === "own";
export const hasLevel = (wish: MakeWish): boolean => wish.kind === "puzzle" || (hasSize(wish) && wish.by !== "size");
export const hasTopic = ({ kind }: MakeWish): boolean => kind !== "hidden" && kind !== "portrait";

export function gridOf({ kind, shape, ownIsCells, grid, weave }: MakeWish): string {
  if (kind === "shape" && shape === "round") return "circle";
  const isStepped =
    weave !== "0" || (kind === "shape" && ["plain", "trail"].includes(shape)) || (kind === "own" && ownIsCells);
  return grid || (isStepped ? "square" : "fitted");
}

/** The fields that the other kinds of maze have no use for. */
const OWN_FIELDS: Record<string, (keyof typeof FIELDS)[]> = {
  shape: ["shape"],
  own: ["own"],
  name: ["text"],
  hidden: ["hidden", "hiddenText"],
  puzzle: ["puzzle", "floors"],
  lesson: ["lesson", "words", "table", "questions"],
};

/** Without what was typed for another kind of maze, such as a child's name, which a link must not give away. */
function bare(wish: MakeWish): MakeWish {
  const ofOthers = Object.entries(OWN_FIELDS).flatMap(([kind, fields]) => (kind === wish.kind ? [] : fields));
  const ofOtherLessons = (["words", "questions"] as const).filter((field) => field !== wish.lesson);
  return { ...wish, ...Object.fromEntries([...ofOthers, ...ofOtherLessons].map((field) => [field, FIELDS[field]])) };
}

/** It always has a seed, by which it is told from a link with just a recipe and a theme. */
export function linkOfWish(wish: MakeWish): string {
  return [
    ...linkOf({ recipe: wish.recipe }, { recipe: "" }),
    `theme=${wish.theme}`,
    ...linkOf<typeof FIELDS>(bare(wish), { ...FIELDS, seed: "" }),
  ].join("&");
}

export function wishOfLink(link: URLSearchParams): MakeWish {
  const [recipe, theme] = [link.get("recipe") ?? "", link.get("theme") ?? ""];
  // The fields of a bare recipe, and its seed, are settled when its maze is made.
  const ofRecipe = { ...FIELDS, seed: "", linked: true, paper: usualPaper() };
  const fields = link.has("seed") || !recipe ? fieldsIn(link, FIELDS) : ofRecipe;
  return { ...BLANK, ...fields, recipe, theme: CHOICES.theme.includes(theme) ? theme : "hedge" };
}

/** The fields that come nearest to a recipe with these parts. */
export function fieldsOf(recipe: string, parts: Partial<Record<string, string>>): typeof MAZE_FIELDS {
  const { grid = "", size = "", algorithm = "", shape, mask, outline, reveal } = parts;
  const { weave = "0", braid = "0", seed = "0" } = parts;
  const [[width, height = width], isOwn] = [size.split("x"), Boolean(mask ?? outline)];
  return {
    ...MAZE_FIELDS,
    ...{ by: "size", width, height, weave, braid, seed },
    kind: reveal ? "hidden" : isOwn ? "own" : "shape",
    own: isOwn ? recipe : "",
    shape: grid === "circle" ? "round" : (shape ?? "plain"),
    grid: GRIDS.includes(grid) ? grid : "",
    algorithm: CHOICES.algorithm.includes(algorithm) ? algorithm : "",
  };
}
