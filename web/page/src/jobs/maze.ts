// Which maze a wish stands for, and its look.

import { type Colors, HedgerowError, type Maze, type MazeOptions, type TileMap, generate } from "hedgerow";

import { LESSONS } from "../wishes/catalogue";
import { type MakeWish, gridOf, hasTopic } from "../wishes/make";
import { Refusal, numberIn } from "../words";
import { MOST_CELLS, progress, tooLarge } from "./shared";

/** A circle of this many rings has about as many cells as can be shown. */
const MOST_RINGS = 250;
const MOST_SIDE = 500;
/** What is so many times as wide as it is high has its sheet turned. */
export const WIDE = 1.1;
/** A scene has these proportions, so that it fills both a screen and a sheet. */
const SHEET = { paper: "a4", landscape: true };

/** In pixels. Pictures need more of them than walls do. */
export const cellSizeOf = (wish: MakeWish): number => (hasTopic(wish) && wish.topic ? 64 : 24);

/** All of the look that decides where things lie in the drawing. */
export function layoutOf(wish: MakeWish): Colors {
  if (wish.kind === "portrait") return {};
  const { theme, kind, shape, startPicture, goalPicture } = wish;
  const topic = (hasTopic(wish) && wish.topic) || undefined;
  const style = topic && kind === "shape" && wish.weave === "0" ? (shape === "trail" ? "trail" : "walls") : undefined;
  return {
    theme,
    topic,
    style,
    cellSize: topic ? cellSizeOf(wish) : undefined,
    startPicture: startPicture || undefined,
    goalPicture: goalPicture || undefined,
  };
}

export async function lookOf(wish: MakeWish): Promise<Colors> {
  if (wish.kind !== "portrait") return layoutOf(wish);
  if (!wish.photo) throw new Refusal("choose a photograph, such as of a face or a pet", { field: "photo" });
  return { shade: await wish.photo.arrayBuffer() };
}

/** Without a topic a shape is bare, and the small build can make it from its outline. */
function outlineOf({ kind, text, own, shape, topic }: MakeWish, grid: string): MazeOptions {
  if (kind === "name" && !text.trim()) throw new Refusal("type a name or a word", { field: "text" });
  if (kind === "own" && !own)
    throw new Refusal("choose a picture of a shape that stands out from its ground", { field: "own" });
  if (kind !== "shape") return kind === "name" ? { text } : { mask: { recipe: own } };
  if (["plain", "round", "trail"].includes(shape)) return shape === "trail" ? SHEET : {};
  const isStepped = CHOICES.geometricShape.includes(shape) && !CHOICES.smoothGrid.includes(grid);
  return topic || isStepped || !OUTLINES[shape] ? { shape } : { mask: OUTLINES[shape] };
}

function ofOutline(wish: MakeWish): MazeOptions {
  const grid = gridOf(wish);
  const side = (field: "width" | "height", label: string, most: number): number =>
    numberIn(field, label, wish[field], [1, most]);
  const sized = (): MazeOptions =>
    grid === "circle"
      ? { height: side("height", "Rings", MOST_RINGS) }
      : { width: side("width", "Width", MOST_SIDE), height: side("height", "Height", MOST_SIDE) };
  const size = wish.kind === "name" ? {} : wish.by === "size" ? sized() : { difficulty: Number(wish.level) };
  return {
    ...outlineOf(wish, grid),
    ...size,
    grid,
    algorithm: wish.algorithm || ("difficulty" in size ? undefined : "designed"),
    braid: Number(wish.braid),
    weave: grid === "square" ? Number(wish.weave) : 0,
  };
}

function ofLesson({ lesson, words, table, questions }: MakeWish): MazeOptions {
  const typed = (field: string, text: string, wanted: string): string => {
    if (!text.trim()) throw new Refusal(`type ${wanted}`, { field });
    return text;
  };
  if (lesson === "words") return { labels: typed("words", words, "a word or a sentence") };
  if (lesson === "questions")
    return { sums: new TextEncoder().encode(typed("questions", questions, "a question and its answer on each line")) };
  if (lesson === "times" || lesson === "divide")
    return { sums: `${lesson} ${numberIn("table", "The table", table, [1, 20])}` };
  const { labels, sums } = LESSONS[lesson] ?? LESSONS["to-20"];
  return { labels, sums };
}

function ofPuzzle({ puzzle, level, floors }: MakeWish): MazeOptions {
  const difficulty = Number(level);
  if (CHOICES.surfaceGrid.includes(puzzle)) return { grid: puzzle, difficulty };
  return { ...SHEET, difficulty, ...(puzzle === "floors" ? { floors: Number(floors) } : { puzzle }) };
}

async function isWide(photo: Blob | null): Promise<boolean> {
  const bitmap = photo && (await createImageBitmap(photo).catch(() => null));
  return bitmap !== null && bitmap.width > WIDE * bitmap.height;
}

async function optionsOf(wish: MakeWish): Promise<MazeOptions> {
  const common = { seed: wish.seed, look: await lookOf(wish), progress };
  switch (wish.kind) {
    case "hidden":
      return wish.hiddenText.trim()
        ? { ...common, revealText: wish.hiddenText }
        : { ...common, reveal: OUTLINES[wish.hidden] ?? wish.hidden };
    case "lesson":
      return { ...common, ...SHEET, ...ofLesson(wish) };
    case "puzzle":
      return { ...common, ...ofPuzzle(wish) };
    case "portrait":
      return { ...common, paper: wish.paper, landscape: await isWide(wish.photo) };
    default:
      return { ...common, ...ofOutline(wish) };
  }
}

/** Where the level is out of reach, the maze has the nearest that is not. */
async function ofOptions(options: MazeOptions, tried: number[] = []): Promise<Maze> {
  try {
    return await generate(options);
  } catch (error) {
    const offer = error instanceof HedgerowError && error.hints.find(({ option }) => option === "difficulty");
    const [wanted, all] = [tried[0] ?? options.difficulty, [...tried, options.difficulty ?? 0]];
    const levels = (offer ? offer.choices.map(Number) : []).filter((level) => !all.includes(level));
    const [difficulty] = levels.sort((one, other) => Math.abs(one - wanted) - Math.abs(other - wanted));
    if (!difficulty) throw error;
    return ofOptions({ ...options, difficulty }, all);
  }
}

let latest: { maze: Maze | TileMap; isOfFields: boolean } | undefined;

export async function ofRecipe(recipe: string, reseed?: string): Promise<Maze | TileMap> {
  if (latest?.maze.recipe === recipe && !reseed) return latest.maze;
  const maze = await generate({ recipe, reseed, mostCells: MOST_CELLS, progress }).catch((error: unknown) => {
    throw error instanceof HedgerowError && error.kind === "limit" ? tooLarge() : error;
  });
  latest = { maze, isOfFields: false };
  return maze;
}

/**
 * A recipe has neither the face of a shape nor the colours of a name, so such a maze is made from its fields again.
 * Where those give another maze, as they may in a later release, the recipe wins.
 */
export async function mazeOf(wish: MakeWish): Promise<Maze | TileMap> {
  const { recipe, kind, shape, topic, linked } = wish;
  const isCharacter = CHOICES.shape.includes(shape) ? topic !== "" : !["plain", "round", "trail"].includes(shape);
  const hasFace = !linked && (kind === "name" || (kind === "shape" && isCharacter));
  if (recipe && (!hasFace || (latest?.isOfFields && latest.maze.recipe === recipe))) return ofRecipe(recipe);
  const made = optionsOf(wish).then((options) => ofOptions(options));
  const same = recipe ? await made.catch(() => undefined) : await made;
  const maze = same && (!recipe || same.recipe === recipe) ? same : await ofRecipe(recipe);
  latest = { maze, isOfFields: true };
  return maze;
}
