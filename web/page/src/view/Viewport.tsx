// A picture that can be zoomed and moved, with marks over it. It turns pointers into taps and strokes.

import type { Point } from "hedgerow";
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Sheet } from "../sheet";
import { useUrl } from "./hooks";

const MOST_ZOOM = 16;
const ZOOM_STEP = 1.6;
/** A pointer that moves farther than this, in pixels, makes no tap. */
export const SLOP = 8;

export interface Strokes {
  /** Whether one finger that is dragged strokes. Otherwise it moves the picture, as two always do. */
  byFinger: boolean;
  add(point: Point, isFirst: boolean): void;
  /** A stroke is not kept when it turns out to be the start of a pinch. */
  end(isKept: boolean): void;
}

interface Viewing {
  sheet: Sheet;
  label: string;
  frame?: RefObject<HTMLDivElement | null>;
  onTap?(point: Point): void;
  onKeyDown?(event: KeyboardEvent): void;
  strokes?: Strokes;
  /** A point to keep in sight. */
  focus?: Point;
  /** SVG in the units of the sheet, and HTML over that. */
  marks?: ComponentChildren;
  children?: ComponentChildren;
}

/** `x` and `y` are the point in the middle, as shares of the sheet. */
const WHOLE = { zoom: 1, x: 0.5, y: 0.5 };

export const placed = ([x, y]: Point, [width, height]: Point): Record<string, string> => ({
  left: `${(100 * x) / width}%`,
  top: `${(100 * y) / height}%`,
});

export function pointOn(sheet: Element, event: { clientX: number; clientY: number }, [width, height]: Point): Point {
  const box = sheet.getBoundingClientRect();
  return [((event.clientX - box.left) / box.width) * width, ((event.clientY - box.top) / box.height) * height];
}

export function Viewport({
  sheet,
  label,
  frame,
  onTap,
  onKeyDown,
  strokes,
  focus,
  marks,
  children,
}: Viewing): JSX.Element {
  const [view, setView] = useState(WHOLE);
  const paper = useRef<HTMLDivElement>(null);
  const gesture = useRef({ pointers: new Map<number, Point>(), mode: "", from: [0, 0] as Point }).current;
  const [url, { size }] = [useUrl(sheet.image), sheet];
  const boxes = (): [DOMRect, DOMRect] => [
    paper.current!.getBoundingClientRect(),
    paper.current!.parentElement!.getBoundingClientRect(),
  ];

  /** Zooms about a point of the screen, and moves by some pixels. The sheet stays over the middle. */
  function adjust(factor: number, about?: Point, [dx, dy]: Point = [0, 0]): void {
    const [{ width, height }, box] = boxes();
    const [fromX, fromY] = about ? [about[0] - box.left - box.width / 2, about[1] - box.top - box.height / 2] : [0, 0];
    setView((old) => {
      const zoom = Math.min(Math.max(old.zoom * factor, 1), MOST_ZOOM);
      const along = (middle: number, from: number, moved: number, length: number, room: number): number => {
        const grown = (length / view.zoom) * zoom;
        const margin = Math.min(room / 2 / grown, 0.5);
        return Math.min(
          Math.max(middle + (from - moved) / ((grown / zoom) * old.zoom) - from / grown, margin),
          1 - margin,
        );
      };
      return { zoom, x: along(old.x, fromX, dx, width, box.width), y: along(old.y, fromY, dy, height, box.height) };
    });
  }

  useEffect(() => setView(WHOLE), [size[0], size[1]]);
  useEffect(() => {
    if (!focus || view.zoom === 1 || gesture.pointers.size > 0) return;
    const [own, box] = boxes();
    const beyond = (at: number, start: number, length: number): number =>
      Math.min(Math.max(at, start + length / 8), start + (7 * length) / 8) - at;
    const [x, y] = [own.left + (focus[0] / size[0]) * own.width, own.top + (focus[1] / size[1]) * own.height];
    adjust(1, undefined, [beyond(x, box.left, box.width), beyond(y, box.top, box.height)]);
  }, [focus?.[0], focus?.[1]]);

  function beginStroke(): void {
    gesture.mode = "stroke";
    strokes?.add(pointOn(paper.current!, { clientX: gesture.from[0], clientY: gesture.from[1] }, size), true);
  }

  function onPointerDown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if ((event.target as Element).closest("button")) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    gesture.pointers.set(event.pointerId, (gesture.from = [event.clientX, event.clientY]));
    if (gesture.mode === "stroke") strokes?.end(false);
    gesture.mode = gesture.pointers.size > 1 || event.button !== 0 ? "move" : "tap";
    // A finger may yet be joined by another.
    if (gesture.mode === "tap" && strokes && event.pointerType !== "touch") beginStroke();
  }

  function onPointerMove(event: PointerEvent): void {
    const [last, now]: [Point | undefined, Point] = [
      gesture.pointers.get(event.pointerId),
      [event.clientX, event.clientY],
    ];
    if (!last) return;
    const apart = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (gesture.mode === "tap" && apart(now, gesture.from) <= SLOP) return;
    gesture.pointers.set(event.pointerId, now);
    if (gesture.mode === "tap" && strokes?.byFinger) beginStroke();
    if (gesture.mode === "stroke") return strokes?.add(pointOn(paper.current!, event, size), false);
    gesture.mode = "move";
    const other = [...gesture.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return adjust(1, undefined, [now[0] - last[0], now[1] - last[1]]);
    const middle: Point = [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2];
    adjust(apart(now, other) / Math.max(apart(last, other), 1), middle, [
      (now[0] - last[0]) / 2,
      (now[1] - last[1]) / 2,
    ]);
  }

  function onPointerEnd(event: PointerEvent): void {
    if (!gesture.pointers.delete(event.pointerId)) return;
    const isLifted = event.type === "pointerup";
    if (gesture.mode === "stroke") strokes?.end(isLifted);
    else if (gesture.mode === "tap" && isLifted) onTap?.(pointOn(paper.current!, event, size));
    gesture.mode = "move";
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    adjust(ZOOM_STEP ** -Math.max(Math.min(event.deltaY / 200, 1), -1), [event.clientX, event.clientY]);
  }

  const style = { "--ratio": size[0] / size[1], "--zoom": view.zoom, translate: `${-100 * view.x}% ${-100 * view.y}%` };
  const handlers = {
    onPointerDown,
    onPointerMove,
    onPointerUp: onPointerEnd,
    onPointerCancel: onPointerEnd,
    onWheel,
    onKeyDown,
  };
  return (
    <>
      <div
        class="viewport"
        role="application"
        aria-label={label}
        tabIndex={0}
        ref={frame}
        onContextMenu={(event) => strokes && event.preventDefault()}
        {...handlers}
      >
        <div class="sheet" ref={paper} style={style}>
          <img src={url} alt="" draggable={false} />
          <svg viewBox={`0 0 ${size[0]} ${size[1]}`} aria-hidden="true">
            {marks}
          </svg>
          {children}
        </div>
      </div>
      <div class="zoom">
        <button aria-label="Zoom in" onClick={() => adjust(ZOOM_STEP)}>
          +
        </button>
        <button aria-label="Zoom out" aria-disabled={view.zoom === 1} onClick={() => adjust(1 / ZOOM_STEP)}>
          −
        </button>
      </div>
    </>
  );
}
