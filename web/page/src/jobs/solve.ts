// Solving the user's own file. It is read once, however often its ends are moved.

import {
  HedgerowError,
  TileMap,
  type Maze,
  type Note,
  type Point,
  type Pos,
  type Reading,
  type Route,
  generate,
  load,
} from "hedgerow";

import { type Sheet, sheetOf } from "../sheet";
import type { SolveWish } from "../wishes/solve";
import type { Source } from "../wishes/source";
import { Refusal, numberIn } from "../words";
import { MOST_CELLS, readFile, readingOf, tooLarge } from "./shared";

/** Without marks a drawing keeps its size wherever the ends are. The handles stand for them. */
const BARE = { marks: false };
const END_OPTIONS = ["start", "goal", "startPixel", "goalPixel"];

type Order = SolveWish & { source: Source };

interface Read {
  figure: Maze | TileMap;
  /** The picture that it was read from. */
  picture?: Sheet;
  /** Whether the file shows where the ends are. */
  hasEnds: boolean;
  isPdf: boolean;
}

export interface Solved {
  sheet: Sheet;
  /** Null for an end that has yet to be placed. */
  start: Point | null;
  goal: Point | null;
  /** The route over a picture. A drawing has it already. */
  line: readonly Point[];
  steps: number | null;
  unit: string;
  isPicture: boolean;
  isPdf: boolean;
  /** Why a picture gives neither a route nor the certainty that there is none. */
  doubt?: Pick<Note, "text" | "hints">;
  notes: readonly Note[];
}

const pixelAt = (point: Point | null): Pos | undefined =>
  point ? [Math.floor(point[0]), Math.floor(point[1])] : undefined;

const isAboutEnds = (error: unknown): error is HedgerowError =>
  error instanceof HedgerowError && error.hints.some(({ option }) => END_OPTIONS.includes(option ?? ""));

/** A file whose ends are missing or in doubt is read without them, so that the user can place them. */
async function withOrWithoutEnds(bytes: ArrayBuffer, reading: Reading): Promise<[Maze | TileMap, boolean]> {
  try {
    return [await load(bytes, { ...reading, purpose: "solve" }), true];
  } catch (error) {
    const anyEnds = (
      [
        [0, 0],
        [1, 1],
      ] as const
    ).map((pos) => ({ start: pos, goal: pos }));
    for (const ends of isAboutEnds(error) ? [{}, ...(error.line ? anyEnds : [])] : []) {
      const figure = await load(bytes, { ...reading, ...ends, purpose: "convert" }).catch(() => undefined);
      if (figure) return [figure, false];
    }
    throw error;
  }
}

async function isShownAsItIs(file: Blob, [width, height]: Point): Promise<boolean> {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  const isSame = bitmap?.width === width && bitmap.height === height;
  bitmap?.close();
  return isSame;
}

let latest: { key: string; read: Read | HedgerowError } | undefined;

/** A refusal that the ends may overcome is given and not thrown, and is kept like a reading. */
async function read({ source, page }: Order): Promise<Read | HedgerowError> {
  const key = JSON.stringify([source.id, source.wall, source.wallLayer, source.level, page]);
  if (latest?.key === key) return latest.read;
  const isPdf = (await source.file.slice(0, 5).text()) === "%PDF-";
  const reading = {
    ...(await readingOf(source)),
    page: isPdf ? numberIn("page", "Page", page, [1, 100_000]) : undefined,
  };
  const read = await readFile(source.file, async (bytes, file): Promise<Read> => {
    const [figure, hasEnds] = await withOrWithoutEnds(bytes, reading);
    const size = figure.pictureSize;
    if (!size && figure.width * figure.height > MOST_CELLS) throw tooLarge();
    const image =
      size && ((await isShownAsItIs(file, size)) ? file : new Blob([await figure.picture()], { type: "image/png" }));
    return { figure, hasEnds, isPdf, picture: image ? { image, size } : undefined };
  }).catch((error: unknown) => (isAboutEnds(error) ? error : Promise.reject(error)));
  latest = { key, read };
  return read;
}

/** A picture in which no maze is made out is shown all the same. Its ends, once they are placed, say where the maze is. */
async function withHelp(order: Order, error: HedgerowError): Promise<[Solved, Route | null]> {
  const { source, start, goal } = order;
  const bitmap = await createImageBitmap(source.file).catch(() => undefined);
  if (!bitmap) throw error;
  const sheet: Sheet = { image: source.file, size: [bitmap.width, bitmap.height] };
  const unsolved = { sheet, start, goal, line: [], steps: null, unit: "pixels", isPicture: true, isPdf: false };
  const notes = [
    {
      message: "",
      text: "no maze shows here without its ends",
      hints: error.hints.map((hint) => ({ ...hint, advice: "" })),
    },
  ];
  if (!start || !goal) return [{ ...unsolved, notes }, null];
  try {
    const reading = { ...(await readingOf(source)), startPixel: pixelAt(start), goalPixel: pixelAt(goal) };
    const figure = await readFile(source.file, (bytes) => load(bytes, { ...reading, purpose: "solve" }));
    const route = figure.solve();
    return [
      { ...unsolved, line: route?.pictureRoute ?? [], steps: route?.steps ?? null, unit: figure.unit, notes: [] },
      route,
    ];
  } catch (again) {
    if (!(again instanceof HedgerowError)) throw again;
    return [
      {
        ...unsolved,
        notes: [],
        doubt: { text: again.text, hints: again.hints.filter(({ option }) => !END_OPTIONS.includes(option ?? "")) },
      },
      null,
    ];
  }
}

const slip = (): Refusal =>
  new Refusal("An end goes in a corridor or at a door, so it has stayed where it was.", { isSlip: true });

/** The route between the ends, if both are known. An end that is alone is still checked. */
function overPicture(
  { figure, hasEnds }: Read,
  { start, goal }: Order,
): { route: Route | null; doubt?: Solved["doubt"] } {
  if (!hasEnds && !start && !goal) return { route: null };
  const isWhole = hasEnds || (start !== null && goal !== null);
  try {
    const route = figure.solve({
      startPixel: pixelAt(isWhole ? start : (start ?? goal)),
      goalPixel: pixelAt(isWhole ? goal : (start ?? goal)),
    });
    return { route: isWhole ? route : null };
  } catch (error) {
    if (!(error instanceof HedgerowError)) throw error;
    if (error.kind === "usage" && isAboutEnds(error)) throw slip();
    return { route: null, doubt: isWhole ? { text: error.text, hints: error.hints } : undefined };
  }
}

/** The maze or the map with its ends where the user has put them. */
async function withEnds(
  { figure, hasEnds }: Read,
  order: Order,
): Promise<{ moved: Maze | TileMap; ends: (Pos | undefined)[] }> {
  const [start, goal] = await Promise.all(
    [order.start, order.goal].map(async (point) => (point ? figure.nearest(point, BARE) : undefined)),
  );
  const rows = figure instanceof TileMap ? figure.toRows() : undefined;
  const isBlocked = (pos?: Pos): boolean =>
    pos !== undefined &&
    figure instanceof TileMap &&
    (rows?.[pos[1]][pos[0]] === 1 || figure.watchers.some((at) => `${at}` === `${pos}`));
  if (isBlocked(start) || isBlocked(goal)) throw slip();
  const moved = figure.edit({ start, goals: goal && [goal] });
  return { moved, ends: hasEnds ? [moved.start ?? undefined, moved.goals[0]] : [start, goal] };
}

async function solved(order: Order): Promise<[Solved, Route | null]> {
  const found = await read(order);
  if (found instanceof HedgerowError) return withHelp(order, found);
  const known = { ...found, ...(order.isElsewhere && { hasEnds: false }) };
  const { figure, picture, isPdf, hasEnds } = known;
  // The handles show which ends were assumed.
  const isAboutAnEnd = ({ hints }: Note): boolean => hints.some(({ option }) => END_OPTIONS.includes(option ?? ""));
  const isMoved = Boolean(order.start ?? order.goal);
  const guessed = { message: "", text: "the ends are a guess; move them if they are wrong", hints: [] };
  const hasGuessedEnds = hasEnds && !isMoved && figure.notes.some(isAboutAnEnd);
  const common = {
    unit: figure.unit,
    isPicture: Boolean(picture),
    isPdf,
    notes: [...figure.notes.filter((note) => !isAboutAnEnd(note)), ...(hasGuessedEnds ? [guessed] : [])],
  };
  const pointOf = async (pos?: Pos | null): Promise<Point | null> =>
    pos ? (await figure.points([pos], BARE))[0] : null;
  if (picture) {
    const { route, doubt } = overPicture(known, order);
    // A route may be in another maze on the sheet, of whose positions the figure knows nothing.
    const line = route?.pictureRoute ?? [];
    const start = order.start ?? line[0] ?? (await pointOf(hasEnds ? figure.start : null));
    const goal = order.goal ?? line.at(-1) ?? (await pointOf(hasEnds ? figure.goals[0] : null));
    return [{ ...common, sheet: picture, start, goal, line, steps: route?.steps ?? null, doubt }, route];
  }
  const { moved, ends } = await withEnds(known, order);
  const route = ends[0] && ends[1] ? moved.solve() : null;
  const sheet = sheetOf(await (route ?? moved).render("svg", BARE));
  const [start, goal] = await Promise.all([ends[0], route?.goal ?? ends[1]].map(pointOf));
  return [{ ...common, sheet, start, goal, line: [], steps: route?.steps ?? null }, route];
}

/** An end that is taken into another maze on the sheet leaves the other end to be placed there. */
async function solve(order: Order): Promise<{ solved: Solved; ends?: Partial<SolveWish> }> {
  try {
    return { solved: (await solved(order))[0] };
  } catch (error) {
    if (!(
      error instanceof Refusal &&
      error.problem.isSlip &&
      order.moved &&
      latest &&
      "picture" in latest.read &&
      latest.read.picture
    ))
      throw error;
    const ends = { start: null, goal: null, [order.moved]: order[order.moved], isElsewhere: true };
    return { solved: (await solved({ ...order, ...ends }))[0], ends };
  }
}

async function solveFile(order: Order): Promise<Blob> {
  const [{ isPicture }, route] = await solved(order);
  return new Blob([(await route?.render(isPicture ? "png" : "svg")) ?? ""], {
    type: isPicture ? "image/png" : "image/svg+xml",
  });
}

async function example(recipe: string): Promise<Blob> {
  return new Blob([await (await generate({ recipe })).render("png")], { type: "image/png" });
}

export const jobs = { solve, solveFile, example };
