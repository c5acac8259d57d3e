// The answer about a board, in words.

import type { JSX } from "preact";

import type { Answer } from "../jobs/answers";
import { paint, shield } from "../state/shield";
import type { RuleFields, Stroke } from "../wishes/shield";
import { counted, worded } from "../words";

/** Makes a plan a part of the board, so that other things can be asked of it. */
function Build({ strokes }: { strokes: Stroke[] }): JSX.Element {
  return (
    <button class="inline" onClick={() => paint(...strokes)}>
      Add to the board
    </button>
  );
}

const proof = (status: string, lowerBound: number | null): string =>
  status === "optimal" ? "Proven: no fewer will do." : `Not proven: at least ${lowerBound} are needed.`;

function Cover({ answer, rules }: { answer: Answer & { kind: "cover" }; rules: RuleFields }): JSX.Element {
  const { status, count, lowerBound, exposed, remedy, obstacles } = answer;
  if (status === "unknown") return <p>No plan has been found, though one may exist.</p>;
  if (count === 0) return <p>No target is seen.</p>;
  if (count !== null)
    return (
      <p>
        {`${counted(count, "obstacle")}. ${proof(status, lowerBound)} `}
        <Build strokes={[{ tool: "obstacle", tiles: [...obstacles], gaze: {} }]} />
      </p>
    );
  if (!remedy)
    return (
      <p>{`Impossible under any rules: nothing can be built on ${counted(Math.max(exposed, 1), "sight line")}, shown in red. Move those pieces apart.`}</p>
    );
  return (
    <p>
      Impossible: {remedy.cause}.{" "}
      <button class="inline" onClick={() => shield.change({ rules: { ...rules, ...remedy.changes } })}>
        {remedy.label}
      </button>
    </p>
  );
}

function Guards({ answer }: { answer: Answer & { kind: "guards" } }): JSX.Element {
  const { status, count, lowerBound, watchers, unseen, watch, isLimited } = answer;
  const all = watch === "floor" ? "all the floor" : "every target";
  const seen = unseen ? `${all} but ${watch === "floor" ? counted(unseen, "tile") : unseen}` : all;
  if (count === null) return <p>No plan has been found, though one may exist.</p>;
  if (count === 0) return <p>{`The watchers see ${seen} already.`}</p>;
  const best = status === "optimal" ? "Proven: so many cannot see more." : "Not proven the best.";
  return (
    <p>
      {`With ${counted(count, "new guard")}, ${seen} is seen. ${isLimited || lowerBound === null ? best : proof(status, lowerBound)} `}
      <Build strokes={watchers.map(({ at, ...gaze }) => ({ tool: "watcher", tiles: [at], gaze }))} />
    </p>
  );
}

export function Verdict({ answer, rules }: { answer: Answer; rules: RuleFields }): JSX.Element {
  switch (answer.kind) {
    case "cover":
      return <Cover {...{ answer, rules }} />;
    case "guards":
      return <Guards answer={answer} />;
    case "sneak":
      return answer.ticks === null ? (
        <p>There is no way past, whenever one sets out. The shading shows how long each tile is in sight.</p>
      ) : (
        <p>{`The quickest way past takes ${counted(answer.ticks, "tick")}, with ${counted(answer.waits, "wait")}.`}</p>
      );
    case "exposure":
      return (
        <p>{`${Math.round(100 * answer.seenShare)}% of the floor is seen at some time. That leaves ${counted(answer.safeSpots, "safe spot")}.`}</p>
      );
    case "none":
      return <p>{worded({ text: answer.why, hints: [] }, [])}</p>;
  }
}
