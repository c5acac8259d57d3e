// Make: its state, and the changes to it.

import type { DrawnAhead } from "../jobs/ahead";
import type { Made } from "../jobs/make";
import { sheetOf } from "../sheet";
import { topicOf } from "../wishes/catalogue";
import {
  BLANK,
  MAZE_FIELDS,
  type MakeWish,
  OPENING,
  firstWish,
  keyOfPicture,
  linkOfWish,
  wishOfLink,
} from "../wishes/make";
import { type Change, Part, freshSeed } from "./part";

/** What was drawn ahead for a wish, if that can be fetched. */
async function drawnAhead(wish: MakeWish): Promise<{ made: Made; wish: MakeWish } | undefined> {
  const path = DRAWN_AHEAD[keyOfPicture(wish)];
  const fetched = async (path: string): Promise<DrawnAhead> => (await fetch(path)).json();
  const drawn = path ? await fetched(path).catch(() => undefined) : undefined;
  if (!drawn || !["", drawn.recipe].includes(wish.recipe)) return undefined;
  const sheet = sheetOf(drawn.svg);
  return { made: { ...drawn.made, sheet, printed: sheet.image }, wish: { ...wish, recipe: drawn.recipe } };
}

export const make: Part<MakeWish, Made> = new Part<MakeWish, Made>({
  name: "make",
  first: firstWish,
  async meet(wish, run, show) {
    const { made, wish: settled } = (await drawnAhead(wish)) ?? (await run("make", wish));
    show(made, settled);
  },
  link: ({ wish }) => linkOfWish(wish),
  fromLink: (link) => ({ ...wishOfLink(link), photo: make.wish.photo }),
  revived: (stored) => ({ ...BLANK, ...stored }),
});

/** A maze from a linked recipe stays as it is under another topic. Any other is made to suit that. */
export function changeMaze(changes: Partial<MakeWish>, change?: Change): void {
  const { kind, linked } = make.wish;
  const decides = (key: string): boolean =>
    key in MAZE_FIELDS || (key === "topic" && !linked) || (key === "paper" && kind === "portrait");
  make.change(Object.keys(changes).some(decides) ? { ...changes, recipe: "", linked: false } : changes, change);
}

export function another(): void {
  const [{ linked }, seed] = [make.wish, freshSeed()];
  if (linked && make.current.value) make.change({ seed });
  else changeMaze({ seed, ...(linked && { ...MAZE_FIELDS, seed }) });
}

export type Want = "picture" | "name" | "lesson" | "puzzle" | "portrait" | "plain";

export function wantOf({ kind, topic, shape }: MakeWish): Want {
  if (kind === "shape") return !topic && ["plain", "round"].includes(shape) ? "plain" : "picture";
  return kind === "own" ? "picture" : kind === "hidden" ? "puzzle" : (kind as Want);
}

/** Begins on something that is wanted, without the fine choices that were made for the last thing. */
export function want(wanted: Want): void {
  const { grid, algorithm, weave, braid, by } = MAZE_FIELDS;
  const { text, topic } = make.wish;
  const own: Partial<Record<Want, Partial<MakeWish>>> = {
    picture: { kind: "shape", shape: "trail", topic: topic || OPENING.topic },
    plain: { kind: "shape", shape: "plain", topic: "" },
    name: { text: text || "Ada" },
  };
  changeMaze({ grid, algorithm, weave, braid, by, heat: false, kind: wanted, ...own[wanted] });
}

/** A trail needs a topic. */
export function chooseShape(shape: string): void {
  const { topic, isTopicChosen } = make.wish;
  const suited = (topic && !isTopicChosen && topicOf(shape)) || topic;
  changeMaze({ kind: "shape", shape, topic: shape === "trail" ? topic || OPENING.topic : suited });
}

export function chooseTopic(topic: string): void {
  const losesTrail = !topic && make.wish.shape === "trail";
  changeMaze({ topic, isTopicChosen: true, ...(losesTrail && { shape: "plain" }) });
}

export function choosePuzzle(puzzle: string): void {
  changeMaze(puzzle === "hidden" ? { kind: "hidden" } : { kind: "puzzle", puzzle });
}

/** A file is the photograph of a portrait, or else an outline. */
export function takeFile([file]: File[]): void {
  changeMaze(make.wish.kind === "portrait" ? { kind: "portrait", photoFile: file } : { kind: "own", ownFile: file });
}
