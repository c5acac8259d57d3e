// A book: its pages as the fields change, and the whole of it as a PDF.

import type { JSX } from "preact";

import type { Previewed } from "../jobs/book";
import type { Sheet } from "../sheet";
import { book, changeBook, redraw } from "../state/book";
import { freshSeed } from "../state/part";
import { PAGES_SHOWN } from "../wishes/book";
import { TOPICS } from "../wishes/catalogue";
import { counted, labelOf } from "../words";
import { Check, Choices, More, Numeric, type Option, PAPERS, Pair, Select, Slider, Text, binder } from "./controls";
import { useUrl } from "./hooks";
import { Picker } from "./Picker";
import { CopyLink, Save, Stage } from "./Stage";

const MIXED = { title: "A little of each", entries: [{ value: "", label: "Mixed", words: "all any", like: "farm" }] };
const COVERS: Option[] = [
  ["", "To suit the ages"],
  ["trail", "A trail through scenery"],
  ["character", "A maze in a character"],
  ["sober", "A round maze in gold"],
];
const AGES: Option[] = [
  ["3-5", "3 to 5"],
  ["6-8", "6 to 8"],
  ["9-12", "9 to 12"],
  ["adult", "Adults"],
  ["", "Choose levels"],
];
const LANGUAGES = Object.entries({
  en: "English",
  de: "Deutsch",
  es: "Español",
  fr: "Français",
  pt: "Português",
  tr: "Türkçe",
});

function Page({ sheet, name, isWide }: { sheet: Sheet; name: string; isWide?: boolean }): JSX.Element {
  return (
    <img
      src={useUrl(sheet.image)}
      alt={name}
      class={isWide ? "wide" : ""}
      width={sheet.size[0]}
      height={sheet.size[1]}
    />
  );
}

function Pages({ previewed: { cover, shown } }: { previewed: Previewed }): JSX.Element {
  return (
    <div class="pages" tabIndex={0} role="group" aria-label="Its pages">
      {cover && shown[0]?.number === 1 && <Page sheet={cover} name="The cover" isWide />}
      {shown.map(({ number, sheet, mazes }) =>
        mazes.length > 0 ? (
          <button
            key={number}
            style={{ "--ratio": sheet.size[0] / sheet.size[1] }}
            aria-label={`Draw page ${number} again`}
            onClick={() => redraw(mazes)}
          >
            <Page sheet={sheet} name={`Page ${number}`} />
            <span aria-hidden="true">↻</span>
          </button>
        ) : (
          <Page key={number} sheet={sheet} name={`Page ${number}`} />
        ),
      )}
    </div>
  );
}

function Pager({ from, pages }: { from: number; pages: number }): JSX.Element {
  const turn = (label: string, to: number): JSX.Element => (
    <button disabled={to < 1 || to > pages} onClick={() => book.change({ from: to })}>
      {label}
    </button>
  );
  return (
    <>
      {turn("Earlier pages", from - PAGES_SHOWN)}
      {turn("Later pages", from + PAGES_SHOWN)}
    </>
  );
}

export function Book(): JSX.Element {
  const { wish, shown, problem, past } = book.state.value;
  const [bind, result] = [binder(wish, changeBook, problem), shown?.result];
  const save = (name: string, which: "pdf" | "cover") => () =>
    book.save(name, ({ wish }, run) => run("bookFile", { wish, which }));
  const status = result && (
    <>
      <p>{`${counted(result.mazes, "maze")} on ${counted(result.pages, "page")}. Tap a maze to draw it again.`}</p>
      {result.notes.length > 0 && <p class="note">{result.notes.join(" · ")}</p>}
    </>
  );
  return (
    <Stage
      part={book}
      title="Print a book"
      picture={result && <Pages key={shown?.wish.from} previewed={result} />}
      status={status}
      bar={
        <>
          <button aria-disabled={past.length === 0} onClick={() => book.undo()}>
            Undo
          </button>
          {result && result.pages > PAGES_SHOWN && <Pager from={wish.from} pages={result.pages} />}
        </>
      }
      offered={["count", "pages", "paper", "perPage", "kdp", "ages", "topic", ...(wish.ages ? [] : ["difficulty"])]}
    >
      <Text label="Title" bound={bind("title")} maxLength={200} />
      <Pair>
        <Picker
          label="Topic"
          kind="topic"
          groups={[MIXED, ...TOPICS]}
          value={wish.topic}
          choose={(topic) => changeBook({ topic })}
        />
        <Select label="Ages" bound={bind("ages")} options={AGES} />
      </Pair>
      {!wish.ages && (
        <Pair>
          <Slider label="From level" bound={bind("first")} min={1} max={10} />
          <Slider label="To level" bound={bind("last")} min={1} max={10} />
        </Pair>
      )}
      <Pair>
        <Choices
          label="Length in"
          bound={bind("by")}
          options={[
            ["mazes", "Mazes"],
            ["pages", "Pages"],
          ]}
        />
        {wish.by === "pages" ? (
          <Numeric label="Number of pages" bound={bind("pages")} />
        ) : (
          <Numeric label="Number of mazes" bound={bind("count")} />
        )}
      </Pair>
      <Pair>
        <Check label="In colour" bound={bind("color")} />
        <Check label="With a cover" bound={bind("cover")} />
      </Pair>
      <Pair>
        <Save part={book} class="primary" onClick={save("maze-book.pdf", "pdf")}>
          Download the book
        </Save>
        {wish.cover && (
          <Save part={book} class="primary quiet" onClick={save("maze-book-cover.pdf", "cover")}>
            Download the cover
          </Save>
        )}
      </Pair>
      {wish.cover && (
        <p class="note">The cover is one wide sheet for a print shop. At home, the book's title page serves.</p>
      )}
      <Pair>
        <Select label="Paper" bound={bind("paper")} options={PAPERS} />
        <Select label="Language" bound={bind("language")} options={LANGUAGES} />
      </Pair>
      {wish.cover && (
        <More title="The cover">
          <Select label="On the front" bound={bind("coverLayout")} options={COVERS} />
          <Text label="On the back" bound={bind("blurb")} maxLength={600} />
        </More>
      )}
      <More title="Layout and author">
        <Text label="Author" bound={bind("author")} maxLength={100} />
        <Choices
          label="Mazes on a page"
          bound={bind("perPage")}
          options={["1", "2", "4", "6"].map((count) => [count, count])}
        />
        <Select label="Theme" bound={bind("theme")} options={CHOICES.theme.map((name) => [name, labelOf(name)])} />
        {wish.ages && <Check label="Mix in lessons and puzzles" bound={bind("hasPuzzles")} />}
        <Check label="A line for name and date" bound={bind("nameLine")} />
        <Check label="Margins for Amazon KDP" bound={bind("kdp")} />
      </More>
      <div class="bar">
        <button type="button" onClick={() => changeBook({ seed: freshSeed() })}>
          Other mazes
        </button>
        <CopyLink part={book} what="book" />
      </div>
    </Stage>
  );
}
