// Making the maze of a wish, and drawing it.

import { HedgerowError, Maze, type Point, type Pos, type TileMap, generate, recipeParts } from "hedgerow";

import { type Sheet, sheetOf } from "../sheet";
import { type MakeWish, fieldsOf, hasLevel } from "../wishes/make";
import { Refusal } from "../words";
import { WIDE, cellSizeOf, layoutOf, lookOf, mazeOf, ofRecipe } from "./maze";
import { MOST_CELLS, decodedByBrowser, isText, progress, readFile, tooLarge } from "./shared";

/** A portrait needs no more pixels along a side, and a larger photograph would be decoded at each change. */
const PHOTO_SIDE = 1000;
/** The longer side of a PNG prints sharply across a page, unless its cells need more. Both are in pixels. */
const PNG_SIDE = 2400;
const LEAST_PNG_CELL = 8;

/** A file that will not do is taken back, so that it cannot stand in the way of other choices. */
async function taken<T>(reading: Promise<T>): Promise<T> {
  try {
    return await reading;
  } catch (error) {
    const { text, hints } = error instanceof Refusal ? error.problem : (error as HedgerowError);
    if (!(error instanceof Refusal || (error instanceof HedgerowError && error.kind !== "loading"))) throw error;
    throw new Refusal(`that file was not taken: ${text}`, { hints, isSlip: true });
  }
}

/** The recipe of a maze whose outline is that of a file. It stands for the file from then on. */
async function traced(file: Blob): Promise<string> {
  const isCells = (await isText(file)) && !(await file.slice(0, 4096).text()).includes("<svg");
  return readFile(file, async (mask) => {
    const grid = isCells ? "square" : "fitted";
    const maze = await generate({ mask, grid, algorithm: "backtracker", seed: 0, progress });
    if (maze.width * maze.height > MOST_CELLS) throw tooLarge();
    return maze.recipe as string;
  });
}

/** The photograph made smaller, or as it is if only the library can read it. */
async function developed(file: Blob): Promise<Blob> {
  return (
    (await decodedByBrowser(file, PHOTO_SIDE)) ??
    readFile(file, (shade) => generate({ width: 2, look: { shade } }).then(() => file))
  );
}

/** The wish with the fields that its files or its linked recipe stand for. */
async function settled(given: MakeWish): Promise<MakeWish> {
  let wish: MakeWish = { ...given, ownFile: null, photoFile: null };
  if (given.kind === "own" && given.ownFile) wish.own = await taken(traced(given.ownFile));
  if (given.kind === "portrait" && given.photoFile) wish.photo = await taken(developed(given.photoFile));
  if (wish.linked && wish.recipe) {
    const isReseeded = wish.seed !== "" && wish.seed !== (await recipeParts(wish.recipe)).seed;
    const recipe = (await ofRecipe(wish.recipe, isReseeded ? wish.seed : undefined)).recipe ?? wish.recipe;
    wish = { ...wish, ...fieldsOf(recipe, await recipeParts(recipe)), recipe };
  }
  if (wish.kind !== "own" || !wish.own) return wish;
  if (!wish.recipe) await ofRecipe(wish.own);
  return { ...wish, ownIsCells: !(await recipeParts(wish.own)).outline };
}

const withAnswer = (maze: Maze | TileMap, wish: MakeWish) => (wish.solution && maze.solve()) || maze;

export interface Made {
  sheet: Sheet;
  /** The same as it is printed. */
  printed: Blob;
  start: Point;
  cellSize: number;
  cells: number;
  steps: number | null;
  level: number | null;
  /** Whether the level that was asked for is out of reach. */
  missesLevel: boolean;
  /** Whether it is bare walls, which can be shown growing. */
  canGrow: boolean;
  hasRule: boolean;
  hasFloors: boolean;
  /** The middle of each cell, if it was drawn ahead. Then the small build is enough to walk it. */
  spots?: [Pos, Point][];
}

async function make(given: MakeWish): Promise<{ made: Made; wish: MakeWish }> {
  const wish = await settled(given);
  const [look, maze] = [{ ...(await lookOf(wish)), heat: wish.heat, progress }, await mazeOf(wish)];
  const drawn = withAnswer(maze, wish);
  const sheet = sheetOf(await drawn.render("svg", look));
  const printed = wish.color ? sheet.image : sheetOf(await drawn.render("svg", { ...look, theme: "print" })).image;
  const { cells, steps, difficulty: level } = maze.analyze({ progress });
  const [start] = await maze.points([maze.start ?? [0, 0]], layoutOf(wish));
  const made = {
    ...{ sheet, printed, start, cells, steps, level },
    cellSize: cellSizeOf(wish),
    missesLevel: hasLevel(wish) && level !== Number(wish.level),
    canGrow: maze instanceof Maze && !maze.puzzle && !look.topic && !look.shade,
    hasRule: maze.puzzle !== null,
    hasFloors: maze instanceof Maze && maze.floors > 1,
  };
  return { made, wish: { ...wish, recipe: maze.recipe ?? wish.recipe } };
}

async function makeFile({
  wish,
  format,
  size,
}: {
  wish: MakeWish;
  format: "pdf" | "png" | "svg";
  size: Point;
}): Promise<Blob> {
  const sheet = {
    pdf: { paper: wish.paper, landscape: size[0] > WIDE * size[1], cellSize: undefined },
    png: { cellSize: Math.max((cellSizeOf(wish) * PNG_SIDE) / Math.max(...size), LEAST_PNG_CELL) },
    svg: {},
  }[format];
  const look = { ...(await lookOf(wish)), ...sheet, ...(!wish.color && { theme: "print" }), heat: wish.heat, progress };
  const type = { pdf: "application/pdf", png: "image/png", svg: "image/svg+xml" }[format];
  return new Blob([await withAnswer(await mazeOf(wish), wish).render(format, look)], { type });
}

async function grow({ wish, share }: { wish: MakeWish; share: number }): Promise<Sheet> {
  return sheetOf(await ((await mazeOf(wish)) as Maze).grown(share).render("svg", layoutOf(wish)));
}

export const jobs = { make, makeFile, grow };
