// Shield: the board, the changes painted on it, the rules, and what is asked of it.

import { effect } from "@preact/signals";

import type { Planned } from "../jobs/shield";
import { fieldsIn, linkOf } from "../wishes/fields";
import {
  ASKS,
  type Ask,
  type Board,
  EXAMPLES,
  GAME,
  QUESTION,
  type Question,
  type Stroke,
  sourceOfBoard,
} from "../wishes/shield";
import type { Source } from "../wishes/source";
import { Part, freshSeed } from "./part";
import { Shelf } from "./shelf";
import { sourceFrom, sourceOf } from "./source";

/** The seconds of the search that follows the first plan, if that is not proven. */
const LONG_SEARCH = 10;

export interface ShieldWish extends Board, Question {
  /** What that search found, and the link of the board that it found it for. */
  found?: Pick<Planned, "answer" | "sheet"> & { link: string };
}

export const shelf = new Shelf<ShieldWish>();

const boardOf = (name: string, own: Pick<Board, "from"> & Partial<Board>): Board => ({
  ...{ id: freshSeed(), name, strokes: [], rules: null, example: "" },
  ...own,
});

const exampleBoard = (name: string): Board => boardOf(name, { ...EXAMPLES[name], example: name });

const linkTo = (question: Question, { packed }: Planned): string =>
  [`part=shield&board=${packed}`, ...linkOf(question, QUESTION)].join("&");

export const shield: Part<ShieldWish, Planned> = new Part<ShieldWish, Planned>({
  name: "shield",
  first: () => ({ ...exampleBoard("Courtyard"), ...QUESTION }),
  async meet(wish, run, show) {
    const first = await run("plan", { board: wish, seconds: 0 });
    const isKept = "source" in wish.from && (wish.strokes.length === 0 || first.tiled);
    const settled = { ...wish, ...(!isKept && { from: { text: first.json }, strokes: [] }), rules: first.rules };
    const link = linkTo(wish, first);
    if (wish.found?.link === link) return show({ ...first, ...wish.found }, settled);
    show(first, settled);
    if (
      shield.wish !== settled ||
      !("status" in first.answer) ||
      ["optimal", "impossible"].includes(first.answer.status)
    )
      return;
    // The first plan stands if the search is cancelled, or its tools cannot be fetched.
    const better = await run("plan", { board: settled, seconds: LONG_SEARCH }).catch(() => null);
    if (better) show(better, { ...settled, found: { link, answer: better.answer, sheet: better.sheet } });
  },
  link: ({ wish, result }) => linkTo(wish, result),
  /** A link holds no file, so a board of the user's own is taken from the shelf. */
  async fromLink(link) {
    const [packed, asked] = [link.get("board") ?? "", fieldsIn(link, QUESTION)];
    const own = (await shelf.read()).find((entry) => entry.packed === packed)?.wish;
    const board = own ?? boardOf("Board from a link", { from: { packed }, example: "link" });
    return { ...board, ...asked, ask: ASKS.includes(asked.ask) ? asked.ask : QUESTION.ask };
  },
  /** Release 74df662 had no shelf, and put one board aside. */
  revived(stored, isLatest) {
    if (stored.id) return stored;
    const { putAside, ...open } = stored as ShieldWish & { putAside: Board | null };
    const [wish, aside] = [open, putAside].map((board) => board && { ...QUESTION, ...boardOf("Earlier board", board) });
    for (const own of [aside, wish]) if (isLatest && own?.example === "") shelf.put({ wish: own });
    return wish!;
  },
  isSameStep: (older, newer) => older.id === newer.id,
});

shelf.read();
effect(() => {
  const { wish, result } = shield.current.value ?? {};
  if (result && wish?.example === "") shelf.put({ wish, packed: result.packed, picture: result.sheet.image });
});

export function replaceWith(board: Board & Partial<Question>): void {
  const isOwn = shelf.all.value.some(({ wish }) => wish.id === shield.wish.id);
  shield.change(board, { notice: isOwn ? "Your earlier board is under “Your boards”." : undefined });
}

export const openExample = (name: string): void => replaceWith(exampleBoard(name));

export const openNew = (width: number, height: number): void =>
  replaceWith(boardOf("Painted board", { from: { width, height }, rules: GAME, example: "new" }));

/** Only one of the examples has a way to sneak along, and in each the watchers see the targets already. */
export function ask(ask: Ask): void {
  const suiting = { sneak: exampleBoard("Dungeon"), guards: { watch: "floor" } }[ask as string];
  shield.change({ ...(shield.wish.example in EXAMPLES && suiting), ask });
}

export async function openFiles(files: File[]): Promise<void> {
  const [open, source] = [sourceOfBoard(shield.wish), await sourceFrom(files, sourceOfBoard(shield.wish))];
  if (source.file === open?.file) reread({ source });
  else replaceWith(boardOf(source.name, { from: { source } }));
}

export function openText(text: string): void {
  replaceWith(boardOf("Pasted board", { from: { source: sourceOf(new Blob([text]), "") } }));
}

/** Reads the open file again, with other choices. */
export function reread(changes: { source?: Source; keepsObstacles?: boolean }): void {
  shield.change({ from: { ...shield.wish.from, ...changes } });
}

export function paint(...strokes: Stroke[]): void {
  shield.change({ strokes: [...shield.wish.strokes, ...strokes], example: "" });
}
