// Getting the map of a board: from a file, a link or nothing, and with what was painted on it.
//
// A board that the page saves is a native document with its "rules", and one more key: "planned", for those of its
// obstacles that a plan put there. A link holds the same, deflated.

import { HedgerowError, type MapChanges, type Note, type Pos, TileMap, generate, load } from "hedgerow";

import { type Board, CONTEST, LONGEST_SIDE, type RuleFields, type Stroke } from "../wishes/shield";
import { Refusal } from "../words";
import { isText, readFile, readingOf } from "./shared";

/** A board of the longest side, full of watchers, takes less than this many bytes. */
const MOST_UNPACKED = 4e6;

export interface Opened {
  map: TileMap;
  /** Those that the board brings. */
  rules: RuleFields;
  notes: readonly Note[];
  /** The obstacles in a file that may be an earlier plan, and whether they stand. */
  earlierCover: number;
  keepsObstacles: boolean;
  /** Whether it is a Tiled map that can be given back. */
  tiled: "tmx" | "tmj" | null;
}

export async function packed(json: string): Promise<string> {
  const bytes = await new Response(
    new Blob([json]).stream().pipeThrough(new CompressionStream("deflate-raw")),
  ).arrayBuffer();
  const letters = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpacked(text: string): Promise<string> {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
    const pieces: BlobPart[] = [];
    for (let piece, length = 0; (piece = (await reader.read()).value); pieces.push(piece)) {
      if ((length += piece.length) > MOST_UNPACKED) throw new RangeError();
    }
    return await new Blob(pieces).text();
  } catch {
    throw new Refusal("the board in this link is damaged or cut short; copy the whole link again");
  }
}

/** The obstacles that a plan put on a board that the page saved. No other text names them. */
function plannedIn(text: string): Pos[] | undefined {
  try {
    const { planned } = JSON.parse(text);
    return Array.isArray(planned) ? planned : undefined;
  } catch {
    return undefined;
  }
}

function rulesOf({ rules }: TileMap): RuleFields {
  const field = ([key, usual]: [string, unknown]): [string, unknown] => {
    const value = rules[key as keyof RuleFields] ?? usual;
    return [key, typeof usual === "boolean" ? value : String(value)];
  };
  return Object.fromEntries(Object.entries(CONTEST).map(field)) as unknown as RuleFields;
}

/** A native document with these rules and planned obstacles, which replace any that it had. */
export function boardDocument(json: string, rules: RuleFields, planned: readonly Pos[]): object {
  // That a way is left goes without saying.
  return { ...JSON.parse(json), rules: { ...rules, keepWay: rules.keepWay === false ? false : undefined }, planned };
}

/** Obstacles stand, as they do in the command. Only those that this page has planned and saved are planned afresh. */
async function ofFile({ source, keepsObstacles }: Extract<Board["from"], { source: unknown }>): Promise<Opened> {
  const [reading, text] = [
    { ...(await readingOf(source)), purpose: "shield" as const },
    (await isText(source.file)) ? await source.file.text() : "",
  ];
  return readFile(source.file, async (bytes) => {
    const [whole, planned] = [await load(bytes, reading), plannedIn(text)];
    const withoutCover = async (): Promise<TileMap> =>
      planned ? whole.edit({ pieces: planned.map((pos) => [pos, null]) }) : load(bytes, { ...reading, replan: true });
    const bare = whole.obstacles.length > 0 ? await withoutCover() : whole;
    const tiled = /<map[\s>]/.test(text) ? "tmx" : /"tilewidth"/.test(text) && !planned ? "tmj" : null;
    const keeps = keepsObstacles ?? !planned;
    return {
      map: keeps ? whole : bare,
      keepsObstacles: keeps,
      rules: rulesOf(whole),
      notes: whole.notes,
      earlierCover: whole.obstacles.length - bare.obstacles.length,
      tiled,
    };
  });
}

async function unpainted(from: Board["from"]): Promise<Opened> {
  if ("source" in from) return ofFile(from);
  const plain = { notes: [], earlierCover: 0, keepsObstacles: true, tiled: null };
  if ("recipe" in from) return { ...plain, rules: CONTEST, map: (await generate({ recipe: from.recipe })) as TileMap };
  if ("width" in from)
    return {
      ...plain,
      rules: CONTEST,
      map: await TileMap.fromRows(Array(from.height).fill(Array(from.width).fill(0))),
    };
  const text = "packed" in from ? await unpacked(from.packed) : from.text;
  const format = text.startsWith("{") ? "json" : "tiles";
  const map = await load(text, { purpose: "shield", format });
  return { ...plain, rules: rulesOf(map), map };
}

/** Ground is never painted over a piece or an end. The eraser takes one of those away, or else clears the ground. */
function changesOf(map: TileMap, { tool, tiles, gaze }: Stroke): MapChanges {
  const pieces = new Set([...map.watchers, ...map.targets, ...map.obstacles].map(String));
  const ends = new Set([map.start, ...map.goals].map(String));
  const free = tiles.filter((pos) => !pieces.has(`${pos}`) && !ends.has(`${pos}`));
  const cleared = (all: Pos[]): MapChanges => ({ tiles: all.map((pos) => [pos, "floor"]) });
  const underFoot = cleared(tiles.filter((pos) => ["wall", "fence"].includes(map.terrain(pos))));
  switch (tool) {
    case "erase":
      return {
        // Only a wall takes an end away.
        tiles: tiles.flatMap((pos) =>
          ends.has(`${pos}`)
            ? [[pos, "wall"] as const, [pos, "floor"] as const]
            : cleared(free.includes(pos) ? [pos] : []).tiles!,
        ),
        pieces: tiles.map((pos) => [pos, null]),
      };
    case "start":
      return { ...underFoot, start: tiles[0] };
    case "goal":
      return { ...underFoot, goals: tiles };
    case "patrol": {
      const [from, to] = tiles;
      const walker = map.gazes.find(({ at, patrol }) => `${patrol.at(-1) ?? at}` === `${from}`);
      const longer = walker && { ...walker, sweep: null, patrol: [...walker.patrol, to] };
      return { watchers: [longer ?? { ...gaze, at: from, patrol: [to] }] };
    }
    case "watcher":
      return {
        ...underFoot,
        watchers: tiles.map((at) => ({ ...map.gazes.find((one) => `${one.at}` === `${at}`), ...gaze, at })),
      };
    case "target":
      return { ...underFoot, pieces: tiles.map((pos) => [pos, tool]) };
    case "obstacle":
      return { ...underFoot, pieces: free.map((pos) => [pos, tool]) };
    default:
      return { tiles: free.map((pos) => [pos, tool]) };
  }
}

export async function opened({ from, strokes }: Board): Promise<Opened> {
  const board = await unpainted(from);
  const { width, height } = board.map;
  if (Math.max(width, height) > LONGEST_SIDE) {
    throw new Refusal(
      `the map is ${width}x${height}, and the page takes up to ${LONGEST_SIDE} tiles a side; for more there is the hedgerow command`,
    );
  }
  if (strokes.length === 0) return board;
  const onMap = (stroke: Stroke): Stroke => ({
    ...stroke,
    tiles: stroke.tiles.filter(([x, y]) => x >= 0 && y >= 0 && x < width && y < height),
  });
  try {
    const map = strokes.reduce((map, stroke) => map.edit(changesOf(map, onMap(stroke))), board.map);
    // This refuses a patrol that runs into a wall.
    if (map.gazes.some(({ patrol }) => patrol.length > 0)) map.seen({ sight: "straight" });
    return { ...board, map, ...(!board.tiled && { notes: [], earlierCover: 0 }) };
  } catch (error) {
    if (!(error instanceof HedgerowError)) throw error;
    throw new Refusal(`that was not painted: ${error.text.split(";")[0]}`, { isSlip: true });
  }
}
