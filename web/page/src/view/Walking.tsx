// The maze of Make, with the player in it.

import type { Point } from "hedgerow";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Made } from "../jobs/make";
import { another } from "../state/make";
import { goBackTo, growing, move, startAgain, walk } from "../state/walk";
import { counted } from "../words";
import { ARROWS, isForTyping, useListener, useUrl } from "./hooks";
import { type Strokes, Viewport, placed } from "./Viewport";

const KEYS: typeof ARROWS = { ...ARROWS, q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1] };

/** The arrows walk wherever the focus is, but in a text, or on a control that the user has reached by Tab to set it. */
function useWalkingKeys(frame: { current: HTMLElement | null }): void {
  const cameByTab = useRef(false);
  useListener("pointerdown", () => (cameByTab.current = false));
  useListener("keydown", (event) => {
    cameByTab.current ||= event.key === "Tab";
    const [direction, target] = [KEYS[event.key], event.target as Element];
    const isTyping = isForTyping(target) && !["ArrowUp", "ArrowDown"].includes(event.key);
    const isSetting = cameByTab.current && target.matches('select, [type="radio"], [type="range"]');
    const isElsewhere = isTyping || isSetting || target.closest("dialog, textarea");
    if (!direction || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    frame.current?.focus();
    move({ direction }, event.repeat);
  });
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== " " && event.key !== "Backspace") return;
  event.preventDefault();
  move(event.key === " " ? { stairs: true } : { back: true });
}

function Arrival({ steps, fewest }: { steps: number; fewest: number }): JSX.Element | null {
  const [isClosed, setClosed] = useState(false);
  useListener("keydown", (event) => event.key === "Escape" && setClosed(true));
  useEffect(() => void (navigator.userActivation?.isActive && navigator.vibrate?.(120)), []);
  return isClosed ? null : (
    <div class="card arrived">
      <button class="close" aria-label="Close" onClick={() => setClosed(true)}>
        ×
      </button>
      <strong>You made it!</strong>
      {steps === fewest ? "And by the shortest route." : `It can be done in ${counted(fewest, "step")}.`}
      <div class="bar">
        <button class="primary" onClick={another}>
          Next maze
        </button>
        <button onClick={startAgain}>Walk it again</button>
      </div>
    </div>
  );
}

export function Walking({ made }: { made: Made }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [walked, printed] = [walk.value, useUrl(made.printed)];
  const [player, beforeStroke] = [walked?.player ?? made.start, useRef(walked)];
  const strokes: Strokes = {
    byFinger: true,
    add(point: Point, isFirst: boolean): void {
      if (isFirst) beforeStroke.current = walk.value;
      move({ point }, !isFirst);
    },
    end: (isKept) => isKept || goBackTo(beforeStroke.current),
  };
  useWalkingKeys(frame);
  return (
    <>
      <Viewport
        sheet={growing.value ?? made.sheet}
        label="The maze. Walk it with the arrow keys, and with Q, E, Z and C for diagonals. Space takes stairs, and Backspace a step back."
        marks={walked?.lines.map((line, i) => (
          <polyline key={i} class="trail" stroke-width={0.3 * made.cellSize} points={line.join(" ")} />
        ))}
        onTap={(point) => move({ point })}
        {...{ frame, strokes, onKeyDown, focus: player }}
      >
        {!growing.value && (
          <i
            class={`player ${made.hasRule ? "hollow" : ""} ${walked?.steps ? "" : "waiting"}`}
            style={placed(player, made.sheet.size)}
          />
        )}
      </Viewport>
      {walked?.hasArrived && <Arrival steps={walked.steps} fewest={made.steps ?? 0} />}
      <img class="printed" src={printed} alt="" />
    </>
  );
}
