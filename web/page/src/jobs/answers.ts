// The four things that can be asked of a board, each with its drawing.

import {
  type Exposure,
  type GuardPlan,
  HedgerowError,
  type Note,
  type Plan,
  type Route,
  type Rules,
  type TileMap,
  type Vision,
  type Watcher,
  guard,
  review,
  shield,
} from "hedgerow";

import { LONGEST_SIDE, type Question, type RuleFields } from "../wishes/shield";
import { numberIn } from "../words";
import { progress } from "./shared";

/** A change of the rules that makes an impossible board possible. */
export interface Remedy {
  cause: string;
  label: string;
  changes: Partial<RuleFields>;
}

type Proof = Pick<Plan, "status" | "count" | "lowerBound">;

export type Answer =
  | ({ kind: "cover"; exposed: number; remedy?: Remedy } & Proof & Pick<Plan, "obstacles">)
  | ({ kind: "guards"; watchers: Watcher[]; unseen: number; isLimited: boolean } & Proof & Pick<GuardPlan, "watch">)
  | { kind: "sneak"; ticks: number | null; waits: number }
  | { kind: "exposure"; seenShare: number; safeSpots: number }
  /** The board still lacks something, or cannot be answered as it is. It can be painted on all the same. */
  | { kind: "none"; why: string };

export interface Answered {
  answer: Answer;
  drawn: Plan | GuardPlan | Route | Exposure | TileMap;
  notes: readonly Note[];
}

function visionOf({ sight, range, cone, roam }: RuleFields): Vision {
  return {
    sight,
    // The fields began with what the map remembers, and one that was emptied has to stay so.
    forgetRules: true,
    range: numberIn("range", "Range", range, [0, 10 * LONGEST_SIDE], "optional-any"),
    cone: numberIn("cone", "Cone", cone, [1, 360], "optional"),
    roam: numberIn("roam", "Roaming", roam, [0, LONGEST_SIDE], "optional"),
    progress,
  };
}

export function rulesOf(fields: RuleFields): Rules {
  const clearance = numberIn("clearance", "Clearance", fields.clearance, [0, LONGEST_SIDE], "optional");
  return { ...visionOf(fields), keepOpen: fields.keepOpen, keepWay: fields.keepWay, clearance };
}

export const guardingOf = (fields: RuleFields): Vision => ({ ...visionOf(fields), roam: undefined });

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

async function cover(map: TileMap, rules: RuleFields, timeLimit: number): Promise<Answered> {
  if (map.targets.length === 0 || map.watchers.length === 0) {
    const drawn = await review(map, [], rulesOf(rules));
    const notes = drawn.notes.filter((note) => note.hints.length > 0);
    return { answer: { kind: "none", why: "paint a watcher and a target" }, drawn, notes };
  }
  const drawn = await shield(map, { ...rulesOf(rules), timeLimit });
  const { status, count, lowerBound, obstacles, notes } = drawn;
  const remedy = status === "impossible" ? await remedyFor(map, rules) : undefined;
  return {
    answer: { kind: "cover", status, count, lowerBound, obstacles, exposed: drawn.exposed.length, remedy },
    drawn,
    notes,
  };
}

async function guards(
  map: TileMap,
  rules: RuleFields,
  { watch, most }: Question,
  timeLimit: number,
): Promise<Answered> {
  const best = numberIn("most", "The most guards", most, [1, LONGEST_SIDE], "optional");
  const options = { ...guardingOf(rules), watch: (map.targets.length > 0 && watch) || undefined, best, timeLimit };
  const whole = await guard(map, options);
  const drawn = whole.status === "impossible" ? await guard(map, { ...options, partial: true }) : whole;
  const { status, count, lowerBound, cone, range, notes } = drawn;
  const watchers = drawn.watchers.map((at, i) => ({ at, facing: drawn.facings[i], cone, range }));
  const own = { watchers, watch: drawn.watch, unseen: drawn.unseen.length, isLimited: best !== undefined };
  return { answer: { kind: "guards", status, count, lowerBound, ...own }, drawn, notes };
}

function exposure(map: TileMap, rules: RuleFields): Answered {
  const drawn = map.analyze({ ...visionOf(rules), exposure: true }).exposure!;
  const floor = drawn.shares.flat().filter((share) => share !== null);
  const seenShare = floor.filter((share) => share > 0).length / Math.max(floor.length, 1);
  return { answer: { kind: "exposure", seenShare, safeSpots: drawn.safeSpots.length }, drawn, notes: [] };
}

/** Without a route, the exposure shows what stands in the way. */
function sneak(map: TileMap, rules: RuleFields): Answered {
  if (!map.start || map.goals.length === 0)
    return { ...exposure(map, rules), answer: { kind: "none", why: "paint a start and a goal" } };
  const route = map.solve({ ...visionOf(rules), timed: true });
  const answer = { kind: "sneak", ticks: route?.ticks ?? null, waits: route?.waits ?? 0 } as const;
  return route ? { answer, drawn: route, notes: route.notes } : { ...exposure(map, rules), answer };
}

/** `seconds` is how long a better plan or a proof is looked for. */
export async function answered(
  map: TileMap,
  rules: RuleFields,
  question: Question,
  seconds: number,
): Promise<Answered> {
  if (question.ask === "cover") return cover(map, rules, seconds);
  try {
    if (question.ask === "guards") return await guards(map, rules, question, seconds);
    return question.ask === "sneak" ? sneak(map, rules) : exposure(map, rules);
  } catch (error) {
    const asksOfTheFile = (hint: Note["hints"][number]): boolean => hint.choices.length > 0;
    if (!(error instanceof HedgerowError) || error.kind === "loading" || error.hints.some(asksOfTheFile)) throw error;
    return { answer: { kind: "none", why: error.text }, drawn: map, notes: [] };
  }
}
