// Making a maze, watching it grow and walking it.

import type { Point } from "hedgerow";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Made } from "../jobs/make";
import { another, changeMaze, grow, growing, make, move, startAgain, walk } from "../state/make";
import { GRIDS, type MakeWish, gridOf } from "../wishes/make";
import { counted, labelOf } from "../words";
import {
  type Bound,
  Check,
  Choices,
  FileButton,
  More,
  Numeric,
  type Option,
  PAPERS,
  Pair,
  Select,
  Slider,
  Text,
  binder,
} from "./controls";
import { ARROWS, isForTyping, useDropAndPaste, useListener, useUrl } from "./hooks";
import { CopyLink, Save, Stage } from "./Stage";
import { Viewport, placed } from "./Viewport";

const KEYS: typeof ARROWS = { ...ARROWS, q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1] };
const KINDS: Option[] = [
  ["shape", "Shape"],
  ["name", "Name"],
  ["own", "Your own"],
  ["hidden", "Hidden picture"],
];
const named = (names: string[]): Option[] => names.map((name) => [name, labelOf(name)]);
/** The drawings come before the plain figures. */
const FIRST_DRAWING = CHOICES.shape.indexOf("elephant");
const SHAPES = [...CHOICES.shape.slice(FIRST_DRAWING), ...CHOICES.shape.slice(0, FIRST_DRAWING)];
const PICTURES: Option[] = [["", "None"], ...named(CHOICES.picture.toSorted())];

const takeOwn = ([ownFile]: File[]): void => changeMaze({ kind: "own", ownFile });

/** The arrows walk wherever the focus is, but in a text, or on a control that the user has reached by Tab to set it. */
function useWalkingKeys(frame: { current: HTMLElement | null }): void {
  const cameByTab = useRef(false);
  useListener("pointerdown", () => (cameByTab.current = false));
  useListener("keydown", (event) => {
    cameByTab.current ||= event.key === "Tab";
    const [direction, target] = [KEYS[event.key], event.target as Element];
    const isTyping = isForTyping(target) && !["ArrowUp", "ArrowDown"].includes(event.key);
    const isSetting = cameByTab.current && target.matches('select, [type="radio"], [type="range"]');
    if (!direction || isTyping || isSetting || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    frame.current?.focus();
    move({ direction }, event.repeat);
  });
}

function statusOf({ level, cells, steps, note }: Made): JSX.Element {
  const walked = counted(walk.value?.steps ?? 0, "step");
  if (growing.value) return <p>Growing…</p>;
  if (walk.value?.hasArrived) return <p>{`You made it in ${walked}. The shortest route takes ${steps}.`}</p>;
  if (walk.value?.steps) return <p>{walked} so far</p>;
  const facts = [
    level && `Level ${level} of 10`,
    counted(cells, "cell"),
    steps === null ? "no way through" : `${counted(steps, "step")} to the goal`,
  ];
  return <p>{[note, facts.filter(Boolean).join(" · ")].filter(Boolean).join(" ")}</p>;
}

function Picture({ made }: { made: Made }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [walked, printed] = [walk.value, useUrl(made.printed)];
  const player = walked?.player ?? made.start;
  const strokes = { isEager: true, add: (point: Point, isFirst: boolean) => move({ point }, !isFirst), end: () => {} };
  useWalkingKeys(frame);
  useEffect(
    () => void (walked?.hasArrived && navigator.userActivation?.isActive && navigator.vibrate?.(120)),
    [walked?.hasArrived],
  );
  return (
    <>
      <Viewport
        sheet={growing.value ?? made.sheet}
        label="The maze. Walk it with the arrow keys, and with Q, E, Z and C for diagonals."
        marks={<polyline class="trail" points={walked?.line.join(" ")} />}
        {...{ frame, strokes, focus: player }}
      >
        {!growing.value && (
          <i class={`player ${walked?.steps ? "" : "waiting"}`} style={placed(player, made.sheet.size)} />
        )}
      </Viewport>
      {walked?.hasArrived && (
        <div class="card arrived">
          <strong>You made it!</strong>
          {walked.steps === made.steps
            ? "And by the shortest route."
            : `It can be done in ${counted(made.steps ?? 0, "step")}.`}
          <div class="bar">
            <button class="primary" onClick={another}>
              Next maze
            </button>
            <button onClick={startAgain}>Walk it again</button>
          </div>
        </div>
      )}
      <img class="printed" src={printed} alt="" />
    </>
  );
}

function Gallery({ label, bound, names }: { label: string; bound: Bound<string>; names: string[] }): JSX.Element {
  const picture = (name: string): JSX.Element => (
    <img src={THUMBNAILS[name]} alt="" width="52" height="52" loading="lazy" />
  );
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const chosen = box.current?.querySelector(":checked")?.parentElement;
    const row = chosen?.parentElement;
    if (!row) return;
    const left = chosen.offsetLeft - row.scrollLeft;
    if (left < 0 || left >= row.clientWidth) row.scrollLeft += left - row.clientWidth / 2;
  }, [bound.value]);
  return (
    <div ref={box}>
      <Choices class="gallery" options={named(names)} {...{ label, bound, picture }} />
    </div>
  );
}

function save(format: "pdf" | "png" | "svg"): void {
  make.save(`maze.${format}`, ({ wish, result: { sheet } }, run) =>
    run("makeFile", { wish, format, isWide: sheet.size[0] > 1.1 * sheet.size[1] }),
  );
}

export function Make(): JSX.Element {
  const { wish, shown, problem } = make.state.value;
  const bind = binder<MakeWish>(wish, changeMaze, problem);
  const [grid, { kind }] = [gridOf(wish), wish];
  const isRound = grid === "circle";
  useDropAndPaste(takeOwn);
  // Each shape is a step of the history, and a word takes the place of a hidden shape.
  const shape = { ...bind("shape"), set: (shape: string) => changeMaze({ shape }) };
  const hidden = {
    ...bind("hidden"),
    value: wish.hiddenText ? "" : wish.hidden,
    set: (hidden: string) => changeMaze({ hidden, hiddenText: "" }),
  };
  const bar = (
    <>
      <Check label="Solution" bound={bind("solution")} isChip />
      <Check label="Heat" bound={bind("heat")} isChip />
      <button onClick={grow} disabled={!make.current.value?.result.canGrow}>
        Grow it
      </button>
      <button onClick={startAgain}>Restart</button>
    </>
  );
  return (
    <Stage
      part={make}
      title="Make a maze"
      picture={shown && <Picture made={shown.result} />}
      status={shown && statusOf(shown.result)}
      bar={bar}
      offered={["grid", "algorithm", "weave", "braid", "difficulty", "width"]}
    >
      <Choices label="Kind of maze" class="choices unnamed" bound={bind("kind")} options={KINDS} />
      {kind === "shape" && <Gallery label="Outline" bound={shape} names={["plain", "round", ...SHAPES]} />}
      {kind === "name" && <Text label="A name or a word" bound={bind("text")} maxLength={40} />}
      {kind === "own" && (
        <FileButton
          label={wish.own ? "Choose another picture…" : "Choose a picture…"}
          accept="image/*,.svg,.txt"
          onFiles={takeOwn}
        />
      )}
      {kind === "hidden" && (
        <>
          <Gallery label="What the solution draws" bound={hidden} names={SHAPES} />
          <Text label="Or a word" bound={bind("hiddenText")} maxLength={40} />
        </>
      )}
      {(kind === "shape" || kind === "own") && (
        <div class="sizing">
          <Choices
            label="Choose by"
            class="choices unnamed"
            bound={bind("by")}
            options={[
              ["level", "Difficulty"],
              ["size", "Size"],
            ]}
          />
          {wish.by !== "size" && <Slider label="Level" bound={bind("level")} min={1} max={10} />}
          {wish.by === "size" && (
            <Pair>
              {!isRound && <Numeric label="Width" bound={bind("width")} />}
              <Numeric label={isRound ? "Rings" : "Height"} bound={bind("height")} />
            </Pair>
          )}
        </div>
      )}
      <button type="button" class="primary" onClick={another}>
        Another maze
      </button>
      {kind !== "hidden" && (
        <More title="Cells, bridges and loops">
          <Pair>
            <Select
              label="Cells"
              bound={bind("grid")}
              disabled={isRound}
              options={[["", "Automatic"], ...named(GRIDS)]}
            />
            <Select
              label="Algorithm"
              bound={bind("algorithm")}
              options={[["", "Automatic"], ...named(CHOICES.algorithm)]}
            />
          </Pair>
          <Slider
            label={isRound || (wish.grid && grid !== "square") ? "Bridges need square cells" : "Bridges"}
            disabled={isRound || (wish.grid !== "" && grid !== "square")}
            bound={bind("weave")}
            min={0}
            max={100}
            unit="%"
          />
          <Slider label="Loops" bound={bind("braid")} min={0} max={100} unit="%" />
        </More>
      )}
      <More title="Colours and pictures">
        <Select label="Theme" bound={bind("theme")} options={named(CHOICES.theme)} />
        <Pair>
          <Select label="At the start" bound={bind("startPicture")} options={PICTURES} />
          <Select label="At the goal" bound={bind("goalPicture")} options={PICTURES} />
        </Pair>
      </More>
      <Pair>
        <Select label="Paper" bound={bind("paper")} options={PAPERS} />
        <Check label="Print in colour" bound={bind("color")} />
      </Pair>
      <div class="bar">
        {(["pdf", "png", "svg"] as const).map((format) => (
          <Save key={format} part={make} onClick={() => save(format)}>
            {format.toUpperCase()}
          </Save>
        ))}
        <CopyLink part={make} what="maze" />
      </div>
    </Stage>
  );
}
