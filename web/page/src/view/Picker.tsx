// A choice among many pictures: a button that shows the chosen one, and opens them all in groups, with a search.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Entry, Group } from "../wishes/catalogue";

interface Picking {
  label: string;
  /** The prefix of its thumbnails. */
  kind: "shape" | "topic" | "puzzle";
  groups: Group[];
  value: string;
  /** What the button says of a value that is in no group. */
  otherwise?: string;
  choose(value: string): void;
  /** Whether an emoji in the search is a choice too. */
  takesEmoji?: boolean;
  /** More ways to choose. A change in them closes the list. */
  children?: ComponentChildren;
}

/** A search is not worth its room for fewer entries. */
const FEWEST_SEARCHED = 12;

function Thumbnail({ name }: { name: string }): JSX.Element {
  return THUMBNAILS[name] ? <img src={THUMBNAILS[name]} alt="" width="96" height="72" loading="lazy" /> : <i />;
}

function found({ groups, takesEmoji }: Picking, search: string): Group[] {
  const wanted = search.trim().toLowerCase();
  if (takesEmoji && /^\p{Extended_Pictographic}/u.test(wanted))
    return [{ title: "Any emoji", entries: [{ value: wanted, label: wanted }] }];
  const has = (...texts: (string | undefined)[]): boolean =>
    ` ${texts.join(" ").toLowerCase()}`.includes(` ${wanted.replace(/(..)s$/, "$1")}`);
  return groups
    .map(({ title, entries }) => ({ title, entries: entries.filter(({ label, words }) => has(label, words, title)) }))
    .filter(({ entries }) => entries.length > 0);
}

function List(picking: Picking & { close(): void }): JSX.Element {
  const { label, kind, value, choose, close, takesEmoji, children } = picking;
  const [search, setSearch] = useState("");
  const [dialog, groups] = [useRef<HTMLDialogElement>(null), found(picking, search)];
  useEffect(() => dialog.current?.showModal(), []);
  const shut = (): void => dialog.current?.close();
  const take = (entry: Entry): void => {
    shut();
    choose(entry.value);
  };
  const takeFirst = (event: KeyboardEvent): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (groups.length > 0) take(groups[0].entries[0]);
  };
  // On a phone a focused search would cover the pictures with its keyboard.
  const hasKeys = matchMedia("(pointer: fine)").matches;
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      onClose={close}
      onClick={(event) => event.target === dialog.current && shut()}
    >
      <div class="head">
        {picking.groups.flatMap(({ entries }) => entries).length < FEWEST_SEARCHED ? (
          <strong>{label}</strong>
        ) : (
          <input
            type="search"
            aria-label="Search"
            placeholder={takesEmoji ? "A name or an emoji" : "Search"}
            value={search}
            autofocus={hasKeys}
            onInput={(event) => setSearch(event.currentTarget.value)}
            onKeyDown={takeFirst}
          />
        )}
        <button type="button" autofocus={!hasKeys} onClick={shut}>
          Close
        </button>
      </div>
      <div class="groups">
        {groups.map(({ title, entries }) => (
          <section key={title} aria-label={title}>
            <h3>{title}</h3>
            <div class="gallery">
              {entries.map((entry) => (
                <button
                  type="button"
                  key={entry.value}
                  aria-pressed={entry.value === value}
                  onClick={() => take(entry)}
                >
                  <Thumbnail name={`${kind}-${entry.like ?? entry.value}`} />
                  {entry.label}
                </button>
              ))}
            </div>
          </section>
        ))}
        {groups.length === 0 && <p class="lead">Nothing is called that.{takesEmoji && " Any emoji will do too."}</p>}
      </div>
      {children && (
        <div class="foot" onChange={shut}>
          {children}
        </div>
      )}
    </dialog>
  );
}

export function Picker(picking: Picking): JSX.Element {
  const { label, kind, groups, value, otherwise = value } = picking;
  const [isOpen, setOpen] = useState(false);
  const { label: chosen = otherwise, like = value } =
    groups.flatMap(({ entries }) => entries).find((entry) => entry.value === value) ?? {};
  return (
    <div>
      <button
        type="button"
        class="picker"
        aria-haspopup="dialog"

        onClick={() => setOpen(true)}
      >
        <Thumbnail name={`${kind}-${like}`} />
        <span>
          <small>{label}:</small> {chosen}
        </span>
      </button>
      {isOpen && <List {...picking} close={() => setOpen(false)} />}
    </div>
  );
}
