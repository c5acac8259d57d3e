// Making a maze, drawing it, and walking it.

import {
  type Colors,
  HedgerowError,
  type TileMap,
  Maze,
  type MazeOptions,
  type Point,
  type Pos,
  generate,
  recipeParts,
} from "hedgerow";

import { type MakeWish, fieldsOf, gridOf } from "../wishes/make";
import { Refusal, numberIn } from "../words";
import { MOST_CELLS, type Sheet, isText, progress, readFile, sheetOf, tooLarge } from "./shared";

/** A circle of this many rings has about as many cells as can be shown. */
const MOST_RINGS = 250;
const MOST_SIDE = 500;

let latest: Maze | TileMap | undefined;

async function ofRecipe(recipe: string, reseed?: string): Promise<Maze | TileMap> {
  if (latest?.recipe === recipe && !reseed) return latest;
  return (latest = await generate({ recipe, reseed, mostCells: MOST_CELLS, progress }).catch((error: unknown) => {
    throw error instanceof HedgerowError && error.kind === "limit" ? tooLarge() : error;
  }));
}

function outlineOf(shape: string, grid: string): { shape?: string; mask?: { recipe: string } } {
  const outline = OUTLINES[shape];
  if (!outline) return ["plain", "round"].includes(shape) ? {} : { shape };
  return CHOICES.geometricShape.includes(shape) && !CHOICES.smoothGrid.includes(grid) ? { shape } : { mask: outline };
}

function optionsOf(wish: MakeWish): MazeOptions {
  const [grid, isBySize] = [gridOf(wish), wish.by === "size"];
  const side = (field: "width" | "height", label: string, most: number): number =>
    numberIn(field, label, wish[field], [1, most]);
  const sizeFor = (): MazeOptions =>
    grid === "circle"
      ? { height: side("height", "Rings", MOST_RINGS) }
      : { width: side("width", "Width", MOST_SIDE), height: side("height", "Height", MOST_SIDE) };
  const common = { seed: wish.seed, progress };
  if (wish.kind === "hidden") {
    return {
      ...common,
      ...(wish.hiddenText.trim() ? { revealText: wish.hiddenText } : { reveal: OUTLINES[wish.hidden] ?? wish.hidden }),
    };
  }
  if (wish.kind === "name" && !wish.text.trim()) throw new Refusal("type a name or a word", { field: "text" });
  if (wish.kind === "own" && !wish.own)
    throw new Refusal("choose a picture of a shape that stands out from its ground", { field: "own" });
  const outline =
    { name: { text: wish.text }, own: { mask: { recipe: wish.own } } }[wish.kind] ?? outlineOf(wish.shape, grid);
  const size = wish.kind === "name" ? {} : isBySize ? sizeFor() : { difficulty: Number(wish.level) };
  const algorithm = wish.algorithm || ("difficulty" in size ? undefined : "designed");
  return {
    ...common,
    ...outline,
    ...size,
    grid,
    algorithm,
    braid: Number(wish.braid),
    weave: grid === "square" ? Number(wish.weave) : 0,
  };
}

/** Where the outline does not allow the level, the maze has the size that suits the outline. */
async function ofOptions(options: MazeOptions): Promise<[Maze, string?]> {
  try {
    return [await generate(options)];
  } catch (error) {
    if (!(error instanceof HedgerowError) || error.kind !== "usage" || !options.difficulty) throw error;
    const maze = await generate({ ...options, difficulty: undefined, algorithm: options.algorithm ?? "designed" });
    return [maze, `Level ${options.difficulty} is out of reach with these choices.`];
  }
}

/** The recipe of a maze whose outline is that of a file. It stands for the file from then on. */
async function traced(file: Blob): Promise<string> {
  const isCells = (await isText(file)) && !(await file.slice(0, 4096).text()).includes("<svg");
  return readFile(file, async (mask) => {
    const maze = await generate({
      mask,
      grid: isCells ? "square" : "fitted",
      algorithm: "backtracker",
      seed: 0,
      progress,
    });
    if (maze.width * maze.height > MOST_CELLS) throw tooLarge();
    return maze.recipe as string;
  });
}

const colorsOf = ({ theme, startPicture, goalPicture }: MakeWish): Colors => ({
  theme,
  startPicture: startPicture || undefined,
  goalPicture: goalPicture || undefined,
});

const withAnswer = (maze: Maze | TileMap, wish: MakeWish) => (wish.solution && maze.solve()) || maze;

export interface Made {
  sheet: Sheet;
  /** The same in black on white. */
  printed: Blob;
  start: Point;
  cells: number;
  steps: number | null;
  level: number | null;
  canGrow: boolean;
  note?: string;
}

/** The wish with the fields that its picture or its linked recipe stands for. */
async function settled(given: MakeWish): Promise<MakeWish> {
  let wish = given.ownFile ? { ...given, own: await traced(given.ownFile), ownFile: null } : given;
  if (wish.linked && wish.recipe) {
    const isReseeded = wish.seed !== "" && wish.seed !== (await recipeParts(wish.recipe)).seed;
    const recipe = (await ofRecipe(wish.recipe, isReseeded ? wish.seed : undefined)).recipe ?? wish.recipe;
    wish = { ...wish, ...fieldsOf(recipe, await recipeParts(recipe)), recipe };
  }
  if (wish.kind !== "own" || !wish.own) return wish;
  if (!wish.recipe) await ofRecipe(wish.own);
  return { ...wish, ownIsCells: !(await recipeParts(wish.own)).outline };
}

async function make(given: MakeWish): Promise<{ made: Made; wish: MakeWish }> {
  const wish = await settled(given);
  const [maze, note] = wish.recipe ? [await ofRecipe(wish.recipe)] : await ofOptions(optionsOf(wish));
  latest = maze;
  const [drawn, look] = [withAnswer(maze, wish), { ...colorsOf(wish), heat: wish.heat, progress }];
  const sheet = sheetOf(await drawn.render("svg", look));
  const printed = wish.color ? sheet.image : sheetOf(await drawn.render("svg", { ...look, theme: "print" })).image;
  const { cells, steps, difficulty: level } = maze.analyze({ progress });
  const [start] = await maze.points([maze.start ?? [0, 0]], colorsOf(wish));
  const made = { sheet, printed, start, cells, steps, level, canGrow: maze instanceof Maze, note };
  return { made, wish: { ...wish, recipe: maze.recipe ?? wish.recipe } };
}

async function makeFile({
  wish,
  format,
  isWide,
}: {
  wish: MakeWish;
  format: "pdf" | "png" | "svg";
  isWide: boolean;
}): Promise<Blob> {
  const sheet = format === "pdf" ? { paper: wish.paper, landscape: isWide } : {};
  const look = { ...colorsOf(wish), ...sheet, theme: wish.color ? wish.theme : "print", heat: wish.heat, progress };
  const type = { pdf: "application/pdf", png: "image/png", svg: "image/svg+xml" }[format];
  return new Blob([await withAnswer(await ofRecipe(wish.recipe), wish).render(format, look)], { type });
}

export interface Move {
  direction?: Point;
  point?: Point;
}

async function walk({ wish, trail, move }: { wish: MakeWish; trail: Pos[]; move: Move }) {
  const [maze, look] = [await ofRecipe(wish.recipe), colorsOf(wish)];
  const walked = maze.walk(trail, {
    direction: move.direction,
    to: move.point && (await maze.nearest(move.point, look)),
  });
  const [player] = await maze.points(walked.trail.slice(-1), look);
  return { ...walked, player, line: walked.trail.length > 1 ? await maze.line(walked.trail, look) : [] };
}

async function grow({ wish, share }: { wish: MakeWish; share: number }): Promise<Sheet> {
  return sheetOf(await ((await ofRecipe(wish.recipe)) as Maze).grown(share).render("svg", colorsOf(wish)));
}

export const jobs = { make, makeFile, walk, grow };
