// Solving a photograph, a file or a text, between ends that can be dragged.

import { signal } from "@preact/signals";
import type { Point } from "hedgerow";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Solved } from "../jobs/solve";
import { EMPTY, OWN_ENDS, openExample, openFiles, openText, solve } from "../state/solve";
import { stemOf } from "../state/source";
import type { Source } from "../wishes/source";
import { counted, worded } from "../words";
import { Choices, FileButton, Lines, Numeric, Pair, binder } from "./controls";
import { ARROWS, useDropAndPaste } from "./hooks";
import { Notes, READING_OPTIONS, ReadingChoices, asksForChoice } from "./reading";
import { Save, Stage } from "./Stage";
import { SLOP, Viewport, placed, pointOn } from "./Viewport";

type End = "start" | "goal";

/** An arrow key moves a handle by this share of the picture, and with Shift by five times that. */
const KEY_STEP = 1 / 100;

/** The end that a tap moves, once both are placed. */
const tapped = signal<End>("start");

function place(end: End, [x, y]: Point, [width, height]: Point): void {
  solve.change({ moved: end, [end]: [Math.min(Math.max(x, 0), width - 1), Math.min(Math.max(y, 0), height - 1)] });
}

function Handle({
  end,
  at,
  size,
  onTap,
}: {
  end: End;
  at: Point | null;
  size: Point;
  onTap(point: Point): void;
}): JSX.Element {
  const [moved, setMoved] = useState<Point | null>(null);
  const [grip, pressed] = [useRef<Point | null>(null), useRef<Point>([0, 0])];
  // One that is not placed waits unseen for the keyboard, and one that has just been let go stays there until it is taken or refused.
  const point =
    moved ??
    (solve.current.value ? null : solve.wish[end]) ??
    at ??
    (end === "start" ? [0.08 * size[0], 0.1 * size[1]] : [0.92 * size[0], 0.94 * size[1]]);
  type Pointer = PointerEvent & { currentTarget: HTMLElement };
  const under = (event: Pointer): Point => pointOn(event.currentTarget.parentElement!, event, size);
  const drop = (): void => {
    if (moved) place(end, moved, size);
    grip.current = null;
    setMoved(null);
  };
  const handlers = {
    onPointerDown(event: Pointer): void {
      event.currentTarget.setPointerCapture(event.pointerId);
      pressed.current = [event.clientX, event.clientY];
      grip.current = [point[0] - under(event)[0], point[1] - under(event)[1]];
    },
    onPointerMove(event: Pointer): void {
      const [x, y] = pressed.current;
      if (grip.current && (moved || Math.hypot(event.clientX - x, event.clientY - y) > SLOP))
        setMoved([under(event)[0] + grip.current[0], under(event)[1] + grip.current[1]]);
    },
    onKeyDown(event: KeyboardEvent): void {
      const [arrow, step] = [ARROWS[event.key], Math.max(...size) * KEY_STEP * (event.shiftKey ? 5 : 1)];
      if (!arrow) return;
      event.preventDefault();
      setMoved([point[0] + arrow[0] * step, point[1] + arrow[1] * step]);
    },
    onPointerUp(event: Pointer): void {
      if (!moved) onTap(under(event));
      drop();
    },
    onPointerCancel: drop,
    onClick: drop,
    onBlur: drop,
  };
  const name = end === "start" ? "Start" : "Goal";
  return (
    <button
      class={`handle ${end} ${at ? "" : "loose"} ${point[0] > size[0] / 2 ? "flipped" : ""}`}
      style={placed(point, size)}
      aria-label={`${name}. Move it with the arrow keys, and set it with Enter.`}
      {...handlers}
    >
      <span>{name}</span>
    </button>
  );
}

function Picture({ solved: { sheet, start, goal, line } }: { solved: Solved }): JSX.Element {
  const onTap = (point: Point): void => place(!start ? "start" : !goal ? "goal" : tapped.value, point, sheet.size);
  // A handle is larger than its dot, so a tap on it may be meant for the picture. With both placed, it chooses that end.
  const onHandle = (end: End) => (point: Point) => (start && goal ? void (tapped.value = end) : onTap(point));
  return (
    <Viewport sheet={sheet} label="Your maze" onTap={onTap} marks={<polyline class="route" points={line.join(" ")} />}>
      <Handle end="start" at={start} size={sheet.size} onTap={onHandle("start")} />
      <Handle end="goal" at={goal} size={sheet.size} onTap={onHandle("goal")} />
    </Viewport>
  );
}

function summary({ start, goal, steps, unit, doubt }: Solved): string {
  if (!start) return "Where does it begin? Tap there.";
  if (!goal) return "Now tap where it ends.";
  if (doubt) return worded(doubt, [...READING_OPTIONS, "start", "goal", "startPixel", "goalPixel"]);
  if (steps === null) return "There is no route between these ends.";
  return unit === "pixels" ? "Solved." : `Solved in ${counted(steps, "step")}.`;
}

function save(): void {
  const { wish, result } = solve.current.value!;
  const source = wish.source as Source;
  solve.save(`${stemOf(source.name)}-solved.${result?.isPicture ? "png" : "svg"}`, (_, run) =>
    run("solveFile", { ...wish, source }),
  );
}

export function Solve(): JSX.Element {
  const { wish, shown, problem } = solve.state.value;
  const { source } = wish;
  // Another file's picture is not shown, even faded.
  const solved = shown?.wish.source?.file === source?.file ? shown?.result : undefined;
  const reread = (source: Source): void => solve.change({ source, ...OWN_ENDS });
  useDropAndPaste(openFiles, openText);
  const picture = solved ? (
    <Picture solved={solved} />
  ) : (
    !source && (
      <div class="empty">
        <strong>Bring a maze</strong>A photograph, a scan, a PDF or text. Drop or paste it here, or choose it.
      </div>
    )
  );
  const status = solved && (
    <>
      <p>{summary(solved)}</p>
      <Notes notes={solved.notes} />
    </>
  );
  const isPdf = solved?.isPdf || source?.file.type === "application/pdf";
  const page = {
    ...binder(wish, solve.change.bind(solve), problem)("page"),
    set: (page: string) => solve.change({ page, ...OWN_ENDS }, { name: "page", isTyped: true }),
  };
  const question = source && problem && asksForChoice(problem.hints) && (
    <ReadingChoices name="asked" hints={problem.hints} {...{ source, reread }} />
  );
  const hints = [...(solved?.notes ?? []), ...(solved?.doubt ? [solved.doubt] : [])].flatMap((note) => note.hints);
  return (
    <Stage part={solve} title="Solve your maze" {...{ picture, status, question }} offered={READING_OPTIONS}>
      <Pair>
        <FileButton
          label="Take a photograph"
          class="camera"
          accept="image/*"
          capture="environment"
          onFiles={openFiles}
        />
        <FileButton label="Choose a file…" class="primary" multiple onFiles={openFiles} />
      </Pair>
      {isPdf && <Numeric label="Page of the PDF" bound={page} />}
      {source && !question && <ReadingChoices name="known" {...{ source, hints, reread }} />}
      {solved?.start && solved.goal && (
        <Choices
          label="Drag an end, or tap to move the"
          bound={{ name: "end", value: tapped.value, set: (end) => (tapped.value = end as End) }}
          options={[
            ["start", "Start"],
            ["goal", "Goal"],
          ]}
        />
      )}
      <div class="bar">
        {source && (
          <Save part={solve} onClick={save} isOff={typeof solved?.steps !== "number"}>
            Download
          </Save>
        )}
        {(wish.start || wish.goal) && (
          <button type="button" onClick={() => solve.change(OWN_ENDS)}>
            Its own ends
          </button>
        )}
        <button type="button" onClick={source ? () => solve.change(EMPTY) : openExample}>
          {source ? "Clear" : "Try an example"}
        </button>
      </div>
      <Lines
        label="Or type or paste it as text"
        bound={{ name: "text", value: wish.text, set: openText }}
        rows={6}
        placeholder={"#######\n#S..#.#\n#.#...G\n#######"}
      />
    </Stage>
  );
}
