// The plan for a board, why there is none, and its files.

import { type TileMap, type Note, type Plan, type Point, type Pos, type Rules, review, shield } from "hedgerow";

import { type Board, LONGEST_SIDE, type RuleFields } from "../wishes/shield";
import { numberIn } from "../words";
import { type Opened, boardDocument, opened, packed } from "./board";
import { type Sheet, progress, sheetOf } from "./shared";

/** A change of the rules that makes an impossible board possible. */
export interface Remedy {
  cause: string;
  label: string;
  changes: Partial<RuleFields>;
}

export interface Planned
  extends
    Pick<Plan, "status" | "count" | "lowerBound" | "obstacles">,
    Pick<Opened, "rules" | "earlierCover" | "tiled"> {
  sheet: Sheet;
  /** The columns and the rows, the middle of the first tile on the sheet, and the side of a tile. */
  size: Pos;
  first: Point;
  side: number;
  exposed: number;
  hasTargets: boolean;
  remedy?: Remedy;
  notes: Note[];
  /** The board without the plan: as a native document, and for a link. */
  json: string;
  packed: string;
}

const TILE_PIXELS = 24;
const LOOK = { cellSize: TILE_PIXELS };

function rulesOf({ sight, range, cone, roam, clearance, keepOpen, keepWay }: RuleFields): Rules {
  return {
    sight,
    keepOpen,
    keepWay,
    // The fields began with what the map remembers, and one that was emptied has to stay so.
    forgetRules: true,
    range: numberIn("range", "Range", range, [0, 10 * LONGEST_SIDE], "optional-any"),
    cone: numberIn("cone", "Cone", cone, [1, 360], "optional"),
    roam: numberIn("roam", "Roaming", roam, [0, LONGEST_SIDE], "optional"),
    clearance: numberIn("clearance", "Clearance", clearance, [0, LONGEST_SIDE], "optional"),
    progress,
  };
}

/** Tries each rule alone, then those of building together, and lastly all. */
async function remedyFor(map: TileMap, rules: RuleFields): Promise<Remedy | undefined> {
  const [open, clear, still, blocked] = [{ keepOpen: false }, { clearance: "" }, { roam: "" }, { keepWay: false }];
  const remedies: [boolean, Remedy][] = [
    [rules.keepOpen, { changes: open, cause: "every plan would cut off some floor", label: "Let floor be cut off" }],
    [
      Number(rules.clearance) > 0,
      {
        changes: clear,
        cause: `a clearance of ${rules.clearance} leaves no tile to build on`,
        label: "Drop the clearance",
      },
    ],
    [Number(rules.roam) > 0, { changes: still, cause: "roaming watchers get too near", label: "Stop them roaming" }],
    [
      rules.keepWay && map.start !== null,
      { changes: blocked, cause: "every plan would block the way to the goal", label: "Let the way be blocked" },
    ],
    [
      true,
      {
        changes: { ...open, ...clear, ...still, ...blocked },
        cause: "clearance, roaming and reachable floor together leave no plan",
        label: "Drop those rules",
      },
    ],
    [
      rules.sight !== "straight",
      {
        changes: { ...open, ...clear, ...still, ...blocked, sight: "straight" },
        cause: "slanted sight passes no tile to build on",
        label: "Use straight sight alone",
      },
    ],
  ];
  for (const [, remedy] of remedies.filter(([applies]) => applies)) {
    const plan = await shield(map, { ...rulesOf({ ...rules, ...remedy.changes }), timeLimit: 0 });
    if (plan.status !== "impossible") return remedy;
  }
  return undefined;
}

async function plan({ board, seconds }: { board: Board; seconds: number }): Promise<Planned> {
  const { map, notes, earlierCover, tiled, ...brought } = await opened(board);
  const rules = { ...brought.rules, ...board.rules };
  const hasTargets = map.targets.length > 0 && map.watchers.length > 0;
  // Until both are painted there is nothing to prove.
  const found = await (hasTargets
    ? shield(map, { ...rulesOf(rules), timeLimit: seconds })
    : review(map, [], rulesOf(rules)));
  const [json, sheet] = [await map.render("json"), sheetOf(await found.render("svg", LOOK))];
  const firstAlong = (length: number, tiles: number): number => (length - (tiles - 1) * TILE_PIXELS) / 2;
  const { status, count, lowerBound, obstacles } = found;
  return {
    status: hasTargets ? status : "optimal",
    ...{ count, lowerBound, obstacles, rules, earlierCover, tiled, json, sheet },
    first: [firstAlong(sheet.size[0], map.width), firstAlong(sheet.size[1], map.height)],
    size: [map.width, map.height],
    side: TILE_PIXELS,
    exposed: found.exposed.length,
    hasTargets,
    remedy: status === "impossible" ? await remedyFor(map, rules) : undefined,
    notes: [...notes, ...found.notes.filter((note) => hasTargets || note.hints.length > 0)],
    packed: await packed(JSON.stringify(boardDocument(json, rules, []))),
  };
}

export type ShieldFormat = "json" | "tiled" | "tileset" | "tiles";

/** The file has the obstacles that are shown, which another search might not find again. */
async function shieldFile({
  board,
  obstacles,
  format,
}: {
  board: Board;
  obstacles: readonly Pos[];
  format: ShieldFormat;
}): Promise<{ file: Blob; notes: Note[] }> {
  const { map } = await opened(board);
  const [rules, notes] = [board.rules as RuleFields, [] as Note[]];
  if (format === "tileset") return { file: new Blob([await map.tileset()], { type: "image/png" }), notes };
  const shown = await review(map, obstacles, rulesOf(rules));
  const text = await shown.render(format, { onNote: (note) => notes.push(note) });
  if (format !== "json") return { file: new Blob([text]), notes };
  return { file: new Blob([JSON.stringify(boardDocument(text, rules, obstacles), null, 2), "\n"]), notes };
}

export const jobs = { plan, shieldFile };
