// The controls for a choice that reading a file needs, or has made by itself.

import type { Hint, Note } from "hedgerow";
import type { JSX } from "preact";

import { linkedKind, withLinked } from "../state/source";
import type { Source } from "../wishes/source";
import { worded } from "../words";
import { Check, Choices, FileButton, type Option, Select } from "./controls";

const AUTOMATIC: Option = ["", "Automatic"];
const COLOURS: Option[] = ["black", "white", "gray", "brown", "red", "green", "blue"].map((name) => [name, name]);
/** A file with more different symbols than this is no maze, and the first few will do. */
const MOST_SYMBOLS = 12;

interface Asking {
  source: Source;
  hints: readonly Hint[];
  reread(source: Source): void;
}

export const READING_OPTIONS = ["wall", "wallLayer", "level", "watcherKinds", "targetKinds", "page"];

export const asksForChoice = (hints: readonly Hint[]): boolean =>
  hints.some(({ option }) => option !== null && option !== "page" && READING_OPTIONS.includes(option));

/** What was last offered for each file. Once a choice is made the library offers none, and it can still be changed. */
const offers = new Map<Blob, Record<string, string[]>>();

export function ReadingChoices({ source, hints, reread, name }: Asking & { name: string }): JSX.Element {
  const offered = { ...offers.get(source.file) };
  for (const { option, choices } of hints) {
    if (option && (choices.length > 0 || !offered[option])) offered[option] = choices;
  }
  // After a reload the offers are gone, and a choice must still be shown, so that it can be taken back.
  for (const option of ["wall", "wallLayer", "level"] as const)
    if (source[option]) offered[option] ??= [source[option]];
  offers.clear();
  offers.set(source.file, offered);
  const bound = (field: "wall" | "wallLayer" | "level") => ({
    name: `${name}-${field}`,
    value: source[field],
    set: (value: string) => reread({ ...source, [field]: value }),
  });
  const symbols = offered.wall
    ?.slice(0, MOST_SYMBOLS)
    .map((symbol): Option => [symbol, symbol === " " ? "space" : symbol]);
  const isPicture = source.file.type.startsWith("image/") || source.file.type === "application/pdf";
  const isColour = COLOURS.some(([name]) => name === source.wall) || (symbols?.length === 0 && isPicture);
  const addLinked = async (files: File[]): Promise<void> => reread(await withLinked(source, files));
  const kindsOf = (field: "watcherKinds" | "targetKinds", role: string): JSX.Element[] => {
    const chosen = source[field] ? source[field].split(",") : [];
    return [...new Set([...(offered[field] ?? []), ...chosen])].sort().map((kind) => {
      const set = (isOn: boolean): void =>
        reread({ ...source, [field]: [...chosen.filter((own) => own !== kind), ...(isOn ? [kind] : [])].join(",") });
      const value = chosen.includes(kind);
      return (
        <Check
          key={kind}
          label={`Objects called “${kind}” ${role}`}
          bound={{ name: `${name}-${field}-${kind}`, value, set }}
        />
      );
    });
  };
  return (
    <>
      {symbols && symbols.length > 0 && !isColour && (
        <Choices
          label="Which symbol is wall?"
          class="choices symbols"
          bound={bound("wall")}
          options={[...symbols, ...(source.wall ? [AUTOMATIC] : [])]}
        />
      )}
      {isColour && (
        <Choices label="What colour are the walls?" bound={bound("wall")} options={[AUTOMATIC, ...COLOURS]} />
      )}
      {offered.wallLayer?.length > 0 && (
        <Select
          label="Which layer has the walls?"
          bound={bound("wallLayer")}
          options={[AUTOMATIC, ...offered.wallLayer.map((layer): Option => [layer, layer])]}
        />
      )}
      {offered.level?.length > 0 && (
        <Select
          label="Which level or sheet?"
          bound={bound("level")}
          options={[["", "Choose one"], ...offered.level.map((level): Option => [level, level])]}
        />
      )}
      {kindsOf("watcherKinds", "watch")}
      {kindsOf("targetKinds", "are to be hidden")}
      {linkedKind(source) && <FileButton label={`Add its ${linkedKind(source)}…`} multiple onFiles={addLinked} />}
    </>
  );
}

export function Notes({ notes }: { notes: readonly Note[] }): JSX.Element {
  return <>{notes.length > 0 && <p class="note">{notes.map((note) => worded(note, READING_OPTIONS)).join(" ")}</p>}</>;
}
