// A book: a few of its pages as the fields change, and the whole of it as a PDF.

import type { JSX } from "preact";

import type { Sheet } from "../jobs/shared";
import { book } from "../state/book";
import { type Change, freshSeed } from "../state/part";
import type { BookWish } from "../wishes/book";
import { counted, labelOf } from "../words";
import { Check, Choices, More, Numeric, type Option, PAPERS, Pair, Select, Slider, Text, binder } from "./controls";
import { useUrl } from "./hooks";
import { CopyLink, Save, Stage } from "./Stage";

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

/** The level that was moved pushes the other along. */
function change(changes: Partial<BookWish>, how: Change): void {
  const { first, last } = { ...book.wish, ...changes };
  const level = changes.first ?? changes.last;
  book.change(level && Number(first) > Number(last) ? { first: level, last: level } : changes, how);
}

export function Book(): JSX.Element {
  const { wish, shown, problem } = book.state.value;
  const [bind, result] = [binder(wish, change, problem), shown?.result];
  const save = (name: string, which: "pdf" | "cover") => () =>
    book.save(name, ({ wish }, run) => run("bookFile", { wish, which }));
  const picture = result && (
    <div class="pages" tabIndex={0} role="group" aria-label="Some of its pages">
      {result.cover && <Page sheet={result.cover} name="The cover" isWide />}
      {result.samples.map((sheet, i) => (
        <Page key={i} sheet={sheet} name={`Sample page ${i + 1}`} />
      ))}
    </div>
  );
  const status = result && (
    <p>{[`${counted(result.mazes, "maze")} on ${counted(result.pages, "page")}`, ...result.notes].join(" · ")}</p>
  );
  return (
    <Stage
      part={book}
      title="Print a book"
      {...{ picture, status }}
      offered={["count", "pages", "paper", "perPage", "kdp", "ages", "difficulty"]}
    >
      <Text label="Title" bound={bind("title")} maxLength={200} />
      <Pair>
        <Select label="Ages" bound={bind("ages")} options={AGES} />
        <Select label="Language" bound={bind("language")} options={LANGUAGES} />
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
        <Select label="Paper" bound={bind("paper")} options={PAPERS} />
        <Check label="With a cover" bound={bind("cover")} />
      </Pair>
      {wish.cover && <Text label="On the back of the cover" bound={bind("blurb")} maxLength={600} />}
      <More title="Layout and author">
        <Text label="Author" bound={bind("author")} maxLength={100} />
        <Choices
          label="Mazes on a page"
          bound={bind("perPage")}
          options={["1", "2", "4", "6"].map((count) => [count, count])}
        />
        <Select label="Theme" bound={bind("theme")} options={CHOICES.theme.map((name) => [name, labelOf(name)])} />
        <Check label="A line for name and date" bound={bind("nameLine")} />
        <Check label="Margins for Amazon KDP" bound={bind("kdp")} />
      </More>
      <Save part={book} class="primary" onClick={save("maze-book.pdf", "pdf")}>
        Download the book
      </Save>
      <div class="bar">
        {wish.cover && (
          <Save part={book} onClick={save("maze-book-cover.pdf", "cover")}>
            Download the cover
          </Save>
        )}
        <button type="button" onClick={() => book.change({ seed: freshSeed() })}>
          Other mazes
        </button>
        <CopyLink part={book} what="book" />
      </div>
    </Stage>
  );
}
