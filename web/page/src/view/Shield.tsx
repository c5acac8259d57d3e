// Painting a board, with its plan made again at each change.

import { signal } from "@preact/signals";
import type { Gaze, Point, Pos } from "hedgerow";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Planned, ShieldFormat } from "../jobs/shield";
import {
  openExample,
  openFiles,
  openNew,
  openText,
  paint,
  reread,
  shield,
  sourceOfBoard,
  takeBack,
} from "../state/shield";
import { stemOf } from "../state/source";
import { CONTEST, EXAMPLES, LONGEST_SIDE, type RuleFields, type Tool } from "../wishes/shield";
import type { Source } from "../wishes/source";
import { Refusal, counted, labelOf, numberIn, worded } from "../words";
import { Check, Choices, FileButton, More, Numeric, type Option, Pair, Select, binder } from "./controls";
import { ARROWS, isForTyping, useDropAndPaste, useListener } from "./hooks";
import { Notes, READING_OPTIONS, ReadingChoices, asksForChoice } from "./reading";
import { CopyLink, Save, Stage } from "./Stage";
import { Viewport } from "./Viewport";

const TOOLS: Tool[] = ["wall", "watcher", "target", "erase"];
const MORE_TOOLS: Option[] = [
  ["obstacle", "Crate"],
  ["fence", "Fence"],
  ["grass", "Grass"],
  ["reserved", "No building"],
];
const SIGHTS: Option[] = [
  ["straight", "Along rows and columns"],
  ["diagonal", "Along diagonals too"],
  ["any", "At any angle"],
  ["restrictive", "As tcod's default, restrictive"],
  ["shadowcast", "As tcod's symmetric shadowcast"],
  ["old-shadowcast", "As that before tcod 21.2.3"],
  ["precise", "As in rot.js"],
];
const FACINGS: Option[] = [
  ["", "All round"],
  ...["Up", "Up and right", "Right", "Down and right", "Down", "Down and left", "Left", "Up and left"].map(
    (name, i): Option => [String(45 * i), name],
  ),
];

/** How the next stroke paints, and how large a new board is. Neither is part of the board. */
const brush = signal({ tool: "wall", facing: "", cone: "", range: "", width: "22", height: "14" });

/** Runs `action`, or says which of the brush's fields stands in its way. */
function withBrush(action: (fields: typeof brush.value) => void): void {
  try {
    action(brush.value);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    shield.say(worded(error.problem, []));
  }
}

function stroke(tiles: Pos[]): void {
  withBrush(({ tool, facing, cone, range }) => {
    const gaze = (): Gaze => ({
      facing: facing ? Number(facing) : null,
      cone: facing ? numberIn("cone", "Its cone", cone, [1, 360], "optional") : null,
      range: numberIn("range", "Its range", range, [0, 10 * LONGEST_SIDE], "optional-any"),
    });
    if (tiles.length > 0) paint({ tool: tool as Tool, tiles, gaze: tool === "watcher" ? gaze() : {} });
  });
}

function Picture({ planned: { sheet, size, first, side } }: { planned: Planned }): JSX.Element {
  const [cursor, setCursor] = useState<Pos>([0, 0]);
  const [wet, setWet] = useState<Pos[]>([]);
  const tiles = useRef<Pos[]>([]);
  const tileAt = ([x, y]: Point): Pos => [Math.round((x - first[0]) / side), Math.round((y - first[1]) / side)];
  const middle = ([x, y]: Pos): Point => [first[0] + x * side, first[1] + y * side];
  const isOnBoard = ([x, y]: Pos): boolean => x >= 0 && y >= 0 && x < size[0] && y < size[1];
  const square = (pos: Pos): string =>
    `M${middle(pos)[0] - side / 2} ${middle(pos)[1] - side / 2}h${side}v${side}h${-side}z`;
  const strokes = {
    isEager: false,
    add(point: Point, isFirst: boolean): void {
      const to = tileAt(point);
      // People are put down one at a time, and a quick stroke of anything else leaves no gaps.
      const before = isFirst || ["watcher", "target"].includes(brush.value.tool) ? [] : tiles.current;
      const from = before.at(-1) ?? to;
      const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
      const along = (i: number): Pos =>
        [0, 1].map((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * (i + 1)) / steps)) as unknown as Pos;
      setWet(
        (tiles.current = before.length > 0 ? [...before, ...Array.from({ length: steps }, (_, i) => along(i))] : [to]),
      );
    },
    end(isKept: boolean): void {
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
  const marks = (
    <>
      <path
        class="wet"
        d={[...wet, ...shield.wish.strokes.flatMap((waiting) => waiting.tiles)].filter(isOnBoard).map(square).join("")}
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

function Summary({
  planned: { status, count, lowerBound, exposed, remedy, hasTargets, rules },
}: {
  planned: Planned;
}): JSX.Element {
  const obstacles = counted(count ?? 0, "obstacle");
  if (!hasTargets) return <p>Paint a watcher and a target.</p>;
  if (status === "optimal") return <p>{count ? `${obstacles}. Proven: no fewer will do.` : "No target is seen."}</p>;
  if (status === "feasible") return <p>{`${obstacles}. Not proven: at least ${lowerBound} are needed.`}</p>;
  if (status === "unknown") return <p>No plan has been found, though one may exist.</p>;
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

async function save(name: string, format: ShieldFormat): Promise<void> {
  let lost = "";
  await shield.save(name, async ({ wish: board, result: { obstacles } }, run) => {
    const { file, notes } = await run("shieldFile", { board, obstacles, format });
    lost = notes.map((note) => worded(note, [])).join(" ");
    return file;
  });
  if (lost) shield.say(`Saved as ${name}. ${lost}`);
}

export function Shield(): JSX.Element {
  const { wish, shown, problem, past, future } = shield.state.value;
  const [planned, source, rules] = [shown?.result, sourceOfBoard(wish), { ...CONTEST, ...wish.rules }];
  const bind = binder<RuleFields>(
    rules,
    (changes, how) => shield.change({ rules: { ...rules, ...changes } }, how),
    problem,
  );
  const bindBrush = binder(brush.value, (changes) => (brush.value = { ...brush.value, ...changes }));
  const keepsObstacles = "source" in wish.from && wish.from.keepsObstacles;
  const [stem, again] = [
    source?.name ? `${stemOf(source.name)}-plan` : "plan",
    (source: Source): void => reread(source, keepsObstacles),
  ];
  useDropAndPaste(openFiles, openText);
  useListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || isForTyping(event.target) || !["z", "y"].includes(event.key.toLowerCase()))
      return;
    event.preventDefault();
    shield[event.key === "z" && !event.shiftKey ? "undo" : "redo"]();
  });
  const status = planned && (
    <>
      <Summary planned={planned} />
      <Notes notes={planned.notes} />
    </>
  );
  const bar = (
    <>
      <Choices
        label="Paint"
        class="choices unnamed"
        bound={bindBrush("tool")}
        options={TOOLS.map((tool) => [tool, labelOf(tool)])}
      />
      <button aria-label="Undo" aria-disabled={past.length === 0} onClick={() => shield.undo()}>
        ↶
      </button>
      <button aria-label="Redo" aria-disabled={future.length === 0} onClick={() => shield.redo()}>
        ↷
      </button>
    </>
  );
  const question = source && problem && asksForChoice(problem.hints) && (
    <ReadingChoices name="asked" source={source} hints={problem.hints} reread={again} />
  );
  const makeNew = (): void =>
    withBrush((size) =>
      openNew(
        numberIn("width", "Width", size.width, [1, LONGEST_SIDE]),
        numberIn("height", "Height", size.height, [1, LONGEST_SIDE]),
      ),
    );
  const tiled = shield.current.value?.result.tiled;
  return (
    <Stage
      part={shield}
      title="Block every sight line"
      picture={planned && <Picture planned={planned} />}
      {...{ status, bar, question }}
      offered={[...READING_OPTIONS, ...Object.keys(CONTEST)]}
    >
      <p class="lead">
        Blue eyes watch the red area. The brown blocks are the fewest that hide every green target.{" "}
        <span class="camera">Tap to paint, or hold and then drag.</span>
      </p>
      {brush.value.tool === "watcher" && (
        <div class="pair three">
          <Select label="It faces" bound={bindBrush("facing")} options={FACINGS} />
          <Numeric label="Its cone" bound={bindBrush("cone")} placeholder="Usual" disabled={!brush.value.facing} />
          <Numeric label="Its range" bound={bindBrush("range")} placeholder="Usual" inputMode="decimal" />
        </div>
      )}
      {source && !question && (
        <ReadingChoices
          name="known"
          source={source}
          hints={planned?.notes.flatMap((note) => note.hints) ?? []}
          reread={again}
        />
      )}
      {source && Boolean(planned?.earlierCover) && (
        <Check
          label={`Keep its ${counted(planned?.earlierCover ?? 0, "obstacle")}, and plan round them`}
          bound={{ name: "keeps", value: keepsObstacles, set: (keeps) => reread(source, keeps) }}
        />
      )}
      <Select label="Watchers see" bound={bind("sight")} options={SIGHTS} />
      <Pair>
        <Numeric label="Range in tiles" bound={bind("range")} placeholder="Any" inputMode="decimal" />
        <Numeric label="Clearance" bound={bind("clearance")} placeholder="0" />
      </Pair>
      <Check label="Keep all floor reachable" bound={bind("keepOpen")} />
      <More title="More rules and paints">
        <Pair>
          <Numeric label="Cone in degrees" bound={bind("cone")} placeholder="90" />
          <Numeric label="Roaming in steps" bound={bind("roam")} placeholder="0" />
        </Pair>
        <Check label="Leave a way from the start to the goal" bound={bind("keepWay")} />
        <Choices label="Paint with" bound={{ ...bindBrush("tool"), name: "other-tool" }} options={MORE_TOOLS} />
      </More>
      <More title="Examples and new boards">
        <div class="bar">
          {Object.keys(EXAMPLES).map((name) => (
            <button type="button" key={name} onClick={() => openExample(name)}>
              {name}
            </button>
          ))}
        </div>
        <div class="pair three">
          <Numeric label="Width" bound={bindBrush("width")} />
          <Numeric label="Height" bound={bindBrush("height")} />
          <button type="button" onClick={makeNew}>
            New board
          </button>
        </div>
      </More>
      <div class="bar">
        <FileButton label="Open a file…" multiple onFiles={openFiles} />
        {wish.putAside && (
          <button type="button" onClick={() => takeBack(wish.putAside!)}>
            Your earlier board
          </button>
        )}
      </div>
      <fieldset>
        <legend>Take it with you</legend>
        <div class="bar">
          <Save part={shield} onClick={() => save(`${stem}.json`, "json")}>
            Board
          </Save>
          <Save part={shield} onClick={() => save(`${stem}.${tiled ?? "tmx"}`, "tiled")}>
            {tiled ? "Your Tiled map" : "Tiled map"}
          </Save>
          {!tiled && (
            <Save part={shield} onClick={() => save("hedgerow-tiles.png", "tileset")}>
              Its tiles
            </Save>
          )}
          <Save part={shield} onClick={() => shield.save(`${stem}.svg`, async ({ result }) => result.sheet.image)}>
            SVG
          </Save>
          <Save part={shield} onClick={() => save(`${stem}.txt`, "tiles")}>
            Text
          </Save>
          <CopyLink part={shield} what="board" />
        </div>
      </fieldset>
    </Stage>
  );
}
