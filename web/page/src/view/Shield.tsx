// Painting a board, with the answer about it found again at each change.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Planned, ShieldFormat } from "../jobs/shield";
import type { Shelved } from "../state/shelf";
import {
  type ShieldWish,
  ask,
  openExample,
  openFiles,
  openNew,
  openText,
  replaceWith,
  reread,
  shelf,
  shield,
} from "../state/shield";
import { stemOf } from "../state/source";
import { type Ask, CONTEST, EXAMPLES, LONGEST_SIDE, type RuleFields, type Tool, sourceOfBoard } from "../wishes/shield";
import { numberIn, worded } from "../words";
import { Check, Choices, FileButton, Lines, More, Numeric, type Option, Pair, Select, binder } from "./controls";
import { isForTyping, useDropAndPaste, useListener, useUrl } from "./hooks";
import { Painting, brush, withBrush } from "./Painting";
import { Notes, READING_OPTIONS, ReadingChoices, asksForChoice } from "./reading";
import { CopyLink, Save, Stage } from "./Stage";
import { Verdict } from "./Verdict";

/** For each thing that can be asked: its name, the paints that it needs most, and what its picture shows. */
const MODES: Record<Ask, { label: string; tools: Tool[]; lead: string }> = {
  cover: {
    label: "Hide targets",
    tools: ["wall", "watcher", "patrol", "target", "erase"],
    lead: "Blue eyes watch the red area. The brown blocks are the fewest that hide every green target.",
  },
  sneak: {
    label: "Sneak past",
    tools: ["wall", "patrol", "start", "goal", "erase"],
    lead: "The watchers go their rounds. The player takes the quickest way that is never seen, and waits where it must.",
  },
  exposure: {
    label: "Show exposure",
    tools: ["wall", "watcher", "patrol", "erase"],
    lead: "The darker a tile, the longer it is in sight.",
  },
  guards: {
    label: "Place guards",
    tools: ["wall", "watcher", "target", "erase"],
    lead: "The new guards are the fewest who, with the watchers who stand still, see it all.",
  },
};
const PAINTS: Record<Tool, string> = {
  ...{ wall: "Wall", watcher: "Watcher", patrol: "Patrol", target: "Target", start: "Start", goal: "Goal" },
  ...{ obstacle: "Obstacle", fence: "Fence", grass: "Grass", reserved: "No building", erase: "Erase" },
};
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

const bindBrush = <Name extends keyof typeof brush.value>(name: Name) =>
  binder(brush.value, (changes) => (brush.value = { ...brush.value, ...changes }))(name);

function BrushFields(): JSX.Element {
  const { tool, facing } = brush.value;
  return (
    <>
      {tool === "watcher" && (
        <Pair>
          <Select label="It faces" bound={bindBrush("facing")} options={FACINGS} />
          <Numeric label="Its cone" bound={bindBrush("cone")} placeholder="Usual" disabled={!facing} />
          <Numeric label="Its range" bound={bindBrush("range")} placeholder="Usual" inputMode="decimal" />
        </Pair>
      )}
      {tool === "patrol" && (
        <>
          <p class="lead">Tap the corners of its way, one after another.</p>
          <Pair>
            <Numeric label="Its cone" bound={bindBrush("patrolCone")} placeholder="All round" />
            <Numeric label="Its range" bound={bindBrush("patrolRange")} placeholder="Usual" inputMode="decimal" />
          </Pair>
        </>
      )}
      <div class="touch">
        <Check label="Dragging paints, and two fingers move the board" bound={bindBrush("byFinger")} />
      </div>
    </>
  );
}

function Rules({ wish, hasTargets }: { wish: ShieldWish; hasTargets: boolean }): JSX.Element {
  const [rules, { problem }] = [{ ...CONTEST, ...wish.rules }, shield.state.value];
  const bind = binder<RuleFields>(
    rules,
    (changes, how) => shield.change({ rules: { ...rules, ...changes } }, how),
    problem,
  );
  const bindAsked = binder(wish, (changes, how) => shield.change(changes, how), problem);
  const [isCover, isGuards] = [wish.ask === "cover", wish.ask === "guards"];
  const others = (Object.entries(PAINTS) as [Tool, string][]).filter(([tool]) => !MODES[wish.ask].tools.includes(tool));
  return (
    <>
      <Select label="Watchers see" bound={bind("sight")} options={SIGHTS} />
      <Pair>
        <Numeric label="Range in tiles" bound={bind("range")} placeholder="Any" inputMode="decimal" />
        {isCover && <Numeric label="Clearance" bound={bind("clearance")} placeholder="0" />}
        {isGuards && <Numeric label="The most guards" bound={bindAsked("most")} placeholder="Any" />}
      </Pair>
      {isCover && <Check label="Keep all floor reachable" bound={bind("keepOpen")} />}
      {isGuards && hasTargets && (
        <Choices
          label="They have to see"
          bound={bindAsked("watch")}
          options={[
            ["", "The targets"],
            ["floor", "All the floor"],
          ]}
        />
      )}
      <More title="More rules and paints">
        <Pair>
          <Numeric label="Cone in degrees" bound={bind("cone")} placeholder={isGuards ? "All round" : "90"} />
          {!isGuards && <Numeric label="Roaming in steps" bound={bind("roam")} placeholder="0" />}
        </Pair>
        {isCover && <Check label="Leave a way from the start to the goal" bound={bind("keepWay")} />}
        <Choices label="Paint with" bound={{ ...bindBrush("tool"), name: "other-tool" }} options={others} />
      </More>
    </>
  );
}

function Earlier({ entry: { wish, picture, time } }: { entry: Shelved<ShieldWish> }): JSX.Element {
  const url = useUrl(picture);
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const remove = (): void => void (confirm(`Remove “${wish.name}” of ${when} for good?`) && shelf.remove(wish.id));
  return (
    <li>
      <button type="button" class="picker" onClick={() => replaceWith(wish)}>
        {url ? <img src={url} alt="" width="96" height="72" loading="lazy" /> : <i />}
        <span>
          {wish.name}
          <small>{when}</small>
        </span>
      </button>
      <button type="button" aria-label={`Remove ${wish.name}`} onClick={remove}>
        ×
      </button>
    </li>
  );
}

function OtherBoards({ id }: { id: string }): JSX.Element {
  const [text, setText] = useState("");
  const earlier = shelf.all.value.filter(({ wish }) => wish.id !== id);
  const makeNew = (): void =>
    withBrush((size) =>
      openNew(
        numberIn("width", "Width", size.width, [1, LONGEST_SIDE]),
        numberIn("height", "Height", size.height, [1, LONGEST_SIDE]),
      ),
    );
  return (
    <>
      <More title="Examples and new boards">
        <div class="bar">
          {Object.keys(EXAMPLES).map((name) => (
            <button type="button" key={name} onClick={() => openExample(name)}>
              {name}
            </button>
          ))}
        </div>
        <Pair>
          <Numeric label="Width" bound={bindBrush("width")} />
          <Numeric label="Height" bound={bindBrush("height")} />
          <button type="button" onClick={makeNew}>
            New board
          </button>
        </Pair>
      </More>
      <More title="Type or paste a board">
        <Lines
          label="T is a watcher, S a target and # a wall"
          bound={{ name: "board", value: text, set: setText }}
          rows={5}
          placeholder={"T..S\n.#..\nS..T"}
        />
        <button type="button" disabled={!text.trim()} onClick={() => openText(text)}>
          Open this board
        </button>
      </More>
      {earlier.length > 0 && (
        <More title="Your boards">
          <ul class="shelf">
            {earlier.map((entry) => (
              <Earlier key={entry.wish.id} entry={entry} />
            ))}
          </ul>
        </More>
      )}
      <FileButton label="Open a file…" multiple onFiles={openFiles} />
    </>
  );
}

async function save(name: string, format: ShieldFormat): Promise<void> {
  let lost = "";
  await shield.save(name, async ({ wish: board, result: { answer, tiled } }, run) => {
    const { file, notes } = await run("shieldFile", { board, answer, format });
    const isPainted = format === "tiled" && tiled && (board.strokes.length > 0 || answer.kind === "guards");
    lost = isPainted
      ? "Your changes are on a new layer, “painted”. Your own layers are untouched, so erase in Tiled too what you erased here."
      : notes.map((note) => worded(note, [])).join(" ");
    return file;
  });
  if (lost) shield.say(`Saved as ${name}. ${lost}`);
}

function Downloads({ stem, planned }: { stem: string; planned?: Planned }): JSX.Element {
  const [tiled, answer] = [planned?.tiled, planned?.answer];
  const button = (label: string, name: string, format: ShieldFormat): JSX.Element => (
    <Save part={shield} onClick={() => save(name, format)}>
      {label}
    </Save>
  );
  return (
    <fieldset>
      <legend>Take it with you</legend>
      <div class="bar">
        {button("Board", `${stem}.json`, "json")}
        {button(tiled ? "Your Tiled map" : "New Tiled map", `${stem}.${tiled ?? "tmx"}`, "tiled")}
        {!tiled && button("Its tiles", "hedgerow-tiles.png", "tileset")}
        <Save part={shield} onClick={() => shield.save(`${stem}.svg`, async ({ result }) => result.sheet.image)}>
          SVG
        </Save>
        {answer?.kind === "sneak" && answer.ticks !== null && button("GIF", `${stem}.gif`, "gif")}
        {button("Text", `${stem}.txt`, "tiles")}
        <CopyLink part={shield} what="board" />
      </div>
    </fieldset>
  );
}

export function Shield(): JSX.Element {
  const { wish, shown, problem, past, future } = shield.state.value;
  // What is known of another board has no controls here.
  const [planned, source] = [shown?.wish.id === wish.id ? shown.result : undefined, sourceOfBoard(wish)];
  const mode = MODES[wish.ask];
  useDropAndPaste(openFiles, openText);
  useListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || isForTyping(event.target) || !["z", "y"].includes(event.key.toLowerCase()))
      return;
    event.preventDefault();
    shield[event.key === "z" && !event.shiftKey ? "undo" : "redo"]();
  });
  const status = planned && (
    <>
      <Verdict answer={planned.answer} rules={planned.rules} />
      <p class="note">Sight: {SIGHTS.find(([name]) => name === planned.rules.sight)?.[1].replace("A", "a")}</p>
    </>
  );
  const bar = (
    <>
      <Choices
        label="Paint"
        class="choices unnamed"
        bound={bindBrush("tool")}
        options={mode.tools.map((tool) => [tool, PAINTS[tool]])}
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
    <ReadingChoices name="asked" source={source} hints={problem.hints} reread={(source) => reread({ source })} />
  );
  return (
    <Stage
      part={shield}
      title="Sight lines"
      picture={shown && <Painting planned={shown.result} />}
      {...{ status, bar, question }}
      offered={[...READING_OPTIONS, ...Object.keys(CONTEST)]}
    >
      <Choices
        label="What to find"
        class="choices asks unnamed"
        bound={{ name: "ask", value: wish.ask, set: (asked) => ask(asked as Ask) }}
        options={Object.entries(MODES).map(([name, { label }]) => [name, label])}
      />
      <p class="lead">{mode.lead}</p>
      <BrushFields />
      <Notes notes={planned?.notes ?? []} />
      {source && !question && (
        <ReadingChoices
          name="known"
          source={source}
          hints={planned?.notes.flatMap((note) => note.hints) ?? []}
          reread={(source) => reread({ source })}
        />
      )}
      {source && planned && planned.earlierCover > 0 && (
        <Check
          label={`Keep the obstacles that it has (${planned.earlierCover})`}
          bound={{
            name: "keeps",
            value: ("source" in wish.from ? wish.from.keepsObstacles : undefined) ?? planned.keepsObstacles,
            set: (keepsObstacles) => reread({ keepsObstacles }),
          }}
        />
      )}
      <Rules wish={wish} hasTargets={Boolean(planned?.hasTargets)} />
      <OtherBoards id={wish.id} />
      <Downloads stem={source?.name ? `${stemOf(source.name)}-plan` : "plan"} planned={planned} />
    </Stage>
  );
}
