// Making a maze: what is wanted, the few choices that belong to that, and the rest folded away.

import type { JSX } from "preact";

import type { Made } from "../jobs/make";
import {
  type Want,
  another,
  changeMaze,
  choosePuzzle,
  chooseShape,
  chooseTopic,
  make,
  takeFile,
  want,
  wantOf,
} from "../state/make";
import { grow, growing, move, startAgain, walk } from "../state/walk";
import { LAYOUTS, LESSONS, PUZZLES, SHAPES, TOPICS } from "../wishes/catalogue";
import { GRIDS, type MakeWish, gridOf, hasLevel, hasSize, hasTopic } from "../wishes/make";
import { capitalised, counted, labelOf } from "../words";
import {
  Check,
  Choices,
  FileButton,
  Lines,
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
import { useDropAndPaste } from "./hooks";
import { Picker } from "./Picker";
import { CopyLink, Save, Stage } from "./Stage";
import { Walking } from "./Walking";

const WANTS = ["picture", "name", "lesson", "puzzle", "portrait", "plain"].map((name): Option => [
  name,
  capitalised(name),
]);
const named = (names: string[]): Option[] => names.map((name) => [name, labelOf(name)]);
const PICTURES: Option[] = [["", "Automatic"], ...named(CHOICES.picture.toSorted())];
const SCENERY = [{ title: "Just the maze", entries: [{ value: "", label: "No scenery", words: "none plain" }] }];

interface Fields {
  wish: MakeWish;
  bind: ReturnType<typeof binder<MakeWish>>;
}

function Status({ made: { level, cells, steps, missesLevel }, wish }: { made: Made; wish: MakeWish }): JSX.Element {
  const { steps: taken = 0, held, hasArrived } = walk.value ?? {};
  const walked = counted(taken, "step");
  if (growing.value) return <p>Growing…</p>;
  if (hasArrived) return <p>{`You made it in ${walked}. The shortest route takes ${steps}.`}</p>;
  if (taken) return <p>{`${walked} so far${held ? ` · ${held[0]} of ${counted(held[1], held[2])}` : ""}`}</p>;
  const facts = [
    level && `Level ${level} of 10`,
    counted(cells, "cell"),
    steps === null ? "no way through" : `${counted(steps, "step")} to the goal`,
  ];
  return (
    <>
      {missesLevel && <p class="notice">{`Level ${wish.level} is out of reach here. The nearest is ${level}.`}</p>}
      <p>{facts.filter(Boolean).join(" · ")}</p>
    </>
  );
}

const PhotoButton = ({ label }: { label: string }): JSX.Element => (
  <FileButton label={label} accept="image/*" onFiles={takeFile} />
);
const OutlineButton = (): JSX.Element => (
  <FileButton label="Your own silhouette…" accept="image/*,.svg,.txt" onFiles={takeFile} />
);

function Lesson({ wish: { lesson }, bind }: Fields): JSX.Element {
  return (
    <>
      <Select
        label="It teaches"
        bound={bind("lesson")}
        options={Object.entries(LESSONS).map(([key, { label }]) => [key, label])}
      />
      {lesson === "words" && <Text label="The word or the sentence" bound={bind("words")} maxLength={200} />}
      {(lesson === "times" || lesson === "divide") && <Numeric label="The table of" bound={bind("table")} />}
      {lesson === "questions" && (
        <Lines label="On each line a question, its answer and any wrong ones" bound={bind("questions")} rows={5} />
      )}
    </>
  );
}

/** The choices that belong to what is wanted. */
function Subject({ wish, bind }: Fields): JSX.Element {
  const { kind } = wish;
  const hide = (hidden: string): void => changeMaze({ hidden, hiddenText: "" });
  return (
    <>
      {kind === "name" && <Text label="A name or a word" bound={bind("text")} maxLength={40} />}
      {kind === "lesson" && <Lesson {...{ wish, bind }} />}
      {kind === "portrait" ? (
        <PhotoButton label={wish.photo ? "Choose another photograph…" : "Choose a photograph…"} />
      ) : (
        <Pair>
          {hasSize(wish) && (
            <Picker
              label="Shape"
              kind="shape"
              groups={[LAYOUTS, ...SHAPES]}
              value={kind === "own" ? "own" : wish.shape}
              otherwise={kind === "own" ? "Your own" : undefined}
              choose={chooseShape}
              takesEmoji
            >
              <OutlineButton />
            </Picker>
          )}
          {wantOf(wish) === "puzzle" && (
            <Picker
              label="Kind"
              kind="puzzle"
              groups={PUZZLES}
              value={kind === "hidden" ? kind : wish.puzzle}
              choose={choosePuzzle}
            />
          )}
          {kind === "hidden" && (
            <Picker
              label="It hides"
              kind="shape"
              groups={SHAPES}
              value={wish.hiddenText ? "word" : wish.hidden}
              otherwise={wish.hiddenText ? "A word" : undefined}
              choose={hide}
              takesEmoji
            />
          )}
          {hasTopic(wish) && (
            <Picker
              label="Topic"
              kind="topic"
              groups={[...TOPICS, ...SCENERY]}
              value={wish.topic}
              choose={chooseTopic}
            />
          )}
        </Pair>
      )}
      {kind === "hidden" && <Text label="Or a word" bound={bind("hiddenText")} maxLength={40} />}
      <Pair>
        {hasLevel(wish) && <Slider label="Level" bound={bind("level")} min={1} max={10} />}
        {kind === "puzzle" && wish.puzzle === "floors" && (
          <Slider label="Floors" bound={bind("floors")} min={2} max={6} />
        )}
        {hasSize(wish) && !hasLevel(wish) && (
          <>
            {gridOf(wish) !== "circle" && <Numeric label="Width" bound={bind("width")} />}
            <Numeric label={gridOf(wish) === "circle" ? "Rings" : "Height"} bound={bind("height")} />
          </>
        )}
      </Pair>
    </>
  );
}

function Structure({ wish, bind }: Fields): JSX.Element {
  const isRound = gridOf(wish) === "circle";
  const hasNoBridges = isRound || !["", "square"].includes(wish.grid);
  const bySize = {
    name: "by",
    value: wish.by === "size",
    set: (isOn: boolean) => changeMaze({ by: isOn ? "size" : "level" }),
  };
  return (
    <More title="Size, cells, bridges and loops">
      {hasSize(wish) && <Check label="Give a size in place of a level" bound={bySize} />}
      <Pair>
        <Select label="Cells" bound={bind("grid")} disabled={isRound} options={[["", "Automatic"], ...named(GRIDS)]} />
        <Select
          label="Algorithm"
          bound={bind("algorithm")}
          options={[["", "Automatic"], ...named(CHOICES.algorithm)]}
        />
      </Pair>
      <Slider
        label={hasNoBridges ? "Bridges need square cells" : "Bridges"}
        disabled={hasNoBridges}
        bound={bind("weave")}
        min={0}
        max={100}
        unit="%"
      />
      <Slider label="Loops" bound={bind("braid")} min={0} max={100} unit="%" />
    </More>
  );
}

function save(format: "pdf" | "png" | "svg"): void {
  const isAnswer = make.wish.solution;
  make.save(`maze${isAnswer ? "-answer" : ""}.${format}`, ({ wish, result: { sheet } }, run) =>
    run("makeFile", { wish, format, size: sheet.size }),
  );
}

export function Make(): JSX.Element {
  const { wish, shown, problem } = make.state.value;
  const [bind, made] = [binder<MakeWish>(wish, changeMaze, problem), shown?.result];
  const [hasStructure, isPortrait] = [hasSize(wish) || wish.kind === "name", wish.kind === "portrait"];
  useDropAndPaste(takeFile);
  const bar = (
    <>
      <Check label="Solution" bound={bind("solution")} isChip />
      {made?.hasFloors && (
        <button
          class={walk.value?.isOnStairs ? "primary" : ""}
          aria-disabled={!walk.value?.isOnStairs}
          onClick={() => move({ stairs: true })}
        >
          Take the stairs
        </button>
      )}
      {made?.hasRule && <button onClick={() => move({ back: true })}>Step back</button>}
      {made?.canGrow && !made.hasFloors && <button onClick={grow}>Grow it</button>}
      <button onClick={startAgain}>Restart</button>
    </>
  );
  const offered = [
    ...(hasStructure ? ["grid", "algorithm", "weave", "braid"] : []),
    ...(hasLevel(wish) ? ["difficulty"] : hasSize(wish) ? ["width"] : []),
    ...(hasTopic(wish) ? ["topic"] : []),
  ];
  const question =
    (problem?.field === "photo" && <PhotoButton label="Choose one…" />) ||
    (problem?.field === "own" && <OutlineButton />);
  return (
    <Stage
      part={make}
      title="Make a maze"
      picture={made && <Walking made={made} />}
      status={shown && <Status made={shown.result} wish={shown.wish} />}
      {...{ bar, offered, question }}
    >
      <Choices
        label="What to make"
        class="choices wants unnamed"
        bound={{ name: "want", value: wantOf(wish), set: (wanted) => want(wanted as Want) }}
        options={WANTS}
      />
      <Subject {...{ wish, bind }} />
      <Pair>
        <button type="button" class="primary" onClick={another}>
          Another maze
        </button>
        <Save part={make} class="primary quiet" onClick={() => save("pdf")}>
          Download PDF
        </Save>
      </Pair>
      <Pair>
        <Select label="Paper" bound={bind("paper")} options={PAPERS} />
        <Check label="Print in colour" bound={bind("color")} />
      </Pair>
      {hasStructure && <Structure {...{ wish, bind }} />}
      {!isPortrait && (
        <More title="Colours and pictures">
          <Select label="Theme" bound={bind("theme")} options={named(CHOICES.theme)} />
          <Pair>
            <Select label="At the start" bound={bind("startPicture")} options={PICTURES} />
            <Select label="At the goal" bound={bind("goalPicture")} options={PICTURES} />
          </Pair>
          <Check label="Colour by distance from the start" bound={bind("heat")} />
        </More>
      )}
      <div class="bar">
        {(["png", "svg"] as const).map((format) => (
          <Save key={format} part={make} onClick={() => save(format)}>
            {format.toUpperCase()}
          </Save>
        ))}
        {!isPortrait && <CopyLink part={make} what="maze" />}
      </div>
    </Stage>
  );
}
