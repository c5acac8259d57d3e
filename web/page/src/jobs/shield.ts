// A board with its answer, and their files.

import { type Note, type Point, type Pos, type TileMap, guard, review } from "hedgerow";

import { type Sheet, sheetOf } from "../sheet";
import type { Board, Question, RuleFields } from "../wishes/shield";
import { type Answer, type Answered, answered, guardingOf, rulesOf } from "./answers";
import { type Opened, boardDocument, opened, packed } from "./board";

export interface Planned extends Omit<Opened, "map"> {
  answer: Answer;
  sheet: Sheet;
  /** The columns and the rows, the middle of the first tile on the sheet, and the side of a tile. */
  size: Pos;
  first: Point;
  side: number;
  hasTargets: boolean;
  /** The board without the answer: as a native document, and for a link. */
  json: string;
  packed: string;
}

const TILE_PIXELS = 24;

async function plan({ board, seconds }: { board: Board & Question; seconds: number }): Promise<Planned> {
  const { map, ...brought } = await opened(board);
  const rules = { ...brought.rules, ...board.rules };
  const { answer, drawn, notes } = await answered(map, rules, board, seconds);
  const [json, sheet] = [await map.render("json"), sheetOf(await drawn.render("svg", { cellSize: TILE_PIXELS }))];
  // The margin is as wide above as at the sides. Below there may be a key.
  const first = (sheet.size[0] - (map.width - 1) * TILE_PIXELS) / 2;
  return {
    ...{ ...brought, rules, answer, json, sheet },
    first: [first, first],
    size: [map.width, map.height],
    side: TILE_PIXELS,
    hasTargets: map.targets.length > 0,
    notes: [...brought.notes, ...notes],
    packed: await packed(JSON.stringify(boardDocument(json, rules, []))),
  };
}

/** The very pieces of a plan are drawn, since another search might not find them again. */
async function drawingOf(map: TileMap, board: Board & Question, answer: Answer): Promise<Answered["drawn"]> {
  const rules = board.rules as RuleFields;
  if (answer.kind === "cover") return review(map, answer.obstacles, rulesOf(rules));
  if (answer.kind === "guards")
    return guard(map.edit({ watchers: answer.watchers }), { ...guardingOf(rules), best: 0 });
  return (await answered(map, rules, board, 0)).drawn;
}

export type ShieldFormat = "json" | "tiled" | "tileset" | "tiles" | "gif";

async function shieldFile({
  board,
  answer,
  format,
}: {
  board: Board & Question;
  answer: Answer;
  format: ShieldFormat;
}): Promise<{ file: Blob; notes: Note[] }> {
  const [{ map }, notes] = [await opened(board), [] as Note[]];
  if (format === "tileset") return { file: new Blob([await map.tileset()], { type: "image/png" }), notes };
  // Only cover can be told from the board when that is opened again.
  const isBare = (format === "json" || format === "tiles") && answer.kind !== "cover";
  const drawn = isBare ? map : await drawingOf(map, board, answer);
  const content = await drawn.render(format, { onNote: (note) => notes.push(note) });
  if (format !== "json") return { file: new Blob([content]), notes };
  const document = boardDocument(
    content as string,
    board.rules as RuleFields,
    answer.kind === "cover" ? answer.obstacles : [],
  );
  return { file: new Blob([JSON.stringify(document, null, 2), "\n"]), notes };
}

export const jobs = { plan, shieldFile };
