// Shield: the board, the changes painted on it, and the rules.

import type { Planned } from "../jobs/shield";
import { type Board, EXAMPLES, GAME, type ShieldWish, type Stroke } from "../wishes/shield";
import type { Source } from "../wishes/source";
import { Part } from "./part";
import { sourceFrom, sourceOf } from "./source";

/** The seconds of the search that follows the first plan, if that is not proven. */
const LONG_SEARCH = 10;

const exampleBoard = (name: string): Board => ({
  from: { text: EXAMPLES[name].text },
  strokes: [],
  rules: EXAMPLES[name].rules,
  example: name,
});

export const shield: Part<ShieldWish, Planned> = new Part<ShieldWish, Planned>({
  name: "shield",
  first: () => ({ ...exampleBoard("Courtyard"), putAside: null }),
  async meet(wish, run, show) {
    const first = await run("plan", { board: wish, seconds: 0 });
    const isKept = "source" in wish.from && wish.strokes.length === 0;
    const settled = { ...wish, from: isKept ? wish.from : { text: first.json }, strokes: [], rules: first.rules };
    show(first, settled);
    if (shield.wish !== settled || ["optimal", "impossible"].includes(first.status)) return;
    // The first plan stands if the search is cancelled, or its tools cannot be fetched.
    const better = await run("plan", { board: settled, seconds: LONG_SEARCH }).catch(() => null);
    if (better) show(better);
  },
  link: ({ result }) => `part=shield&board=${result.packed}`,
  fromLink: (link) => ({
    from: { packed: link.get("board") ?? "" },
    strokes: [],
    rules: null,
    example: "",
    putAside: shield.wish.putAside,
  }),
});

function replaceWith(board: Board): void {
  const { putAside, ...open } = shield.wish;
  const isOwn = open.example === "" && shield.current.value !== undefined;
  shield.change(
    { ...board, putAside: isOwn ? open : putAside },
    { notice: isOwn ? "Your earlier board is put aside." : undefined },
  );
}

export const openExample = (name: string): void => replaceWith(exampleBoard(name));

export const openNew = (width: number, height: number): void =>
  replaceWith({ from: { width, height }, strokes: [], rules: GAME, example: "new" });

export const takeBack = (board: Board): void => replaceWith(board);

export const sourceOfBoard = ({ from }: Board): Source | null => ("source" in from ? from.source : null);

export async function openFiles(files: File[]): Promise<void> {
  const [open, source] = [sourceOfBoard(shield.wish), await sourceFrom(files, sourceOfBoard(shield.wish))];
  if (source.file === open?.file) reread(source);
  else replaceWith({ from: { source, keepsObstacles: false }, strokes: [], rules: null, example: "" });
}

export function openText(text: string): void {
  replaceWith({
    from: { source: sourceOf(new Blob([text]), ""), keepsObstacles: false },
    strokes: [],
    rules: null,
    example: "",
  });
}

/** Reads the open file again, with other choices. */
export function reread(source: Source, keepsObstacles = false): void {
  shield.change({ from: { source, keepsObstacles } });
}

export function paint(stroke: Stroke): void {
  const notice = shield.current.value?.result.tiled
    ? "Once painted on, it is saved as a new map, without your tiles and layers. Undo brings those back."
    : undefined;
  shield.change({ strokes: [...shield.wish.strokes, stroke], example: "" }, { notice });
}
