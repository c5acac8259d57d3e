// The board of Shield, and the brush that paints on it.

import { signal } from "@preact/signals";
import type { Gaze, Point, Pos } from "hedgerow";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Planned } from "../jobs/shield";
import { paint, shield } from "../state/shield";
import { LONGEST_SIDE, type Tool } from "../wishes/shield";
import { Refusal, numberIn, worded } from "../words";
import { ARROWS } from "./hooks";
import { type Strokes, Viewport } from "./Viewport";

/** How the next stroke paints, and how large a new board is. Neither is part of the board. */
export const brush = signal({
  ...{ tool: "wall", facing: "", cone: "", range: "", patrolCone: "90", patrolRange: "5" },
  ...{ byFinger: false, width: "22", height: "14" },
});

/** The corner from which the next tap takes a patrol on. */
const corner = signal<Pos | null>(null);
/** These are put down one at a time. */
const SINGLE = ["watcher", "target", "start", "goal"];

/** Runs `action`, or says which of the brush's fields stands in its way. */
export function withBrush(action: (fields: typeof brush.value) => void): void {
  try {
    action(brush.value);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    shield.say(worded(error.problem, []));
  }
}

function gazeOf(facing: string, cone: string, range: string): Gaze {
  return {
    facing: facing ? Number(facing) : null,
    cone: numberIn("cone", "Its cone", cone, [1, 360], "optional") ?? null,
    range: numberIn("range", "Its range", range, [0, 10 * LONGEST_SIDE], "optional-any") ?? null,
  };
}

/** A drag is one leg of a patrol. Taps are its corners, and a second tap on the last one ends it. */
function patrol(tiles: Pos[], gaze: Gaze): void {
  const [first, last] = [tiles[0], tiles[tiles.length - 1]];
  const isTap = `${first}` === `${last}`;
  const from = isTap ? corner.value : first;
  corner.value = isTap && `${from}` !== `${last}` ? last : null;
  if (!from) shield.say("Now tap its next corner. Tap the last one again to end it.");
  else if (`${from}` === `${last}`) shield.say("");
  else paint({ tool: "patrol", tiles: [from, last], gaze });
}

function stroke(tiles: Pos[]): void {
  if (tiles.length === 0) return;
  withBrush(({ tool, facing, cone, range, patrolCone, patrolRange }) => {
    if (tool === "patrol") patrol(tiles, gazeOf("", patrolCone, patrolRange));
    else paint({ tool: tool as Tool, tiles, gaze: tool === "watcher" ? gazeOf(facing, facing && cone, range) : {} });
  });
}

/** The tiles after `from` on the way to `to`, so that a quick stroke leaves no gaps. */
function onward(from: Pos, to: Pos): Pos[] {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: number, i: number): number =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => [along(0, i), along(1, i)]);
}

export function Painting({ planned: { sheet, size, first, side } }: { planned: Planned }): JSX.Element {
  const [cursor, setCursor] = useState<Pos>([0, 0]);
  const [wet, setWet] = useState<Pos[]>([]);
  const [tiles, { tool, byFinger }] = [useRef<Pos[]>([]), brush.value];
  const { wish, shown } = shield.state.value;
  const tileAt = ([x, y]: Point): Pos => [Math.round((x - first[0]) / side), Math.round((y - first[1]) / side)];
  const middle = ([x, y]: Pos): Point => [first[0] + x * side, first[1] + y * side];
  const isOnBoard = ([x, y]: Pos): boolean => x >= 0 && y >= 0 && x < size[0] && y < size[1];
  const square = (pos: Pos): string =>
    `M${middle(pos)[0] - side / 2} ${middle(pos)[1] - side / 2}h${side}v${side}h${-side}z`;
  useEffect(() => void (corner.value = null), [tool, wish.id, shield.slips.value]);
  const strokes: Strokes = {
    byFinger,
    add(point, isFirst) {
      const to = tileAt(point);
      const before = isFirst || SINGLE.includes(tool) ? [to] : tool === "patrol" ? [tiles.current[0]] : tiles.current;
      setWet((tiles.current = [...before, ...onward(before[before.length - 1], to)]));
    },
    end(isKept) {
      if (isKept) stroke(tiles.current.filter(isOnBoard));
      setWet((tiles.current = []));
    },
  };
  const here: Pos = [Math.min(cursor[0], size[0] - 1), Math.min(cursor[1], size[1] - 1)];
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!arrow) stroke([here]);
    else if (isOnBoard([here[0] + arrow[0], here[1] + arrow[1]])) setCursor([here[0] + arrow[0], here[1] + arrow[1]]);
  };
  const waiting = wish.strokes.slice(shown?.wish.strokes.length).flatMap(({ tiles }) => tiles);
  const marks = (
    <>
      <path
        class="wet"
        d={[...wet, ...waiting, ...(corner.value ? [corner.value] : [])].filter(isOnBoard).map(square).join("")}
      />
      <path class="cursor" d={square(here)} />
    </>
  );
  const onTap = (point: Point): void => stroke([tileAt(point)].filter(isOnBoard));
  return (
    <Viewport
      label="The board. Move with the arrow keys, and paint with Space."
      focus={middle(here)}
      {...{ sheet, strokes, marks, onTap, onKeyDown }}
    />
  );
}
