// The frame of the page. It shows the part that the address names.

import { effect } from "@preact/signals";
import { type JSX, render } from "preact";

import { book } from "./state/book";
import { hasBecomeReady, keepForOffline } from "./state/builds";
import { make } from "./state/make";
import { activePart } from "./state/part";
import { shield } from "./state/shield";
import { solve } from "./state/solve";
import { Book } from "./view/Book";
import { Make } from "./view/Make";
import { Shield } from "./view/Shield";
import { Solve } from "./view/Solve";
import { privacy } from "./view/Stage";
import { capitalised } from "./words";

const PARTS = { make: [make, Make], book: [book, Book], solve: [solve, Solve], shield: [shield, Shield] } as const;
type Name = keyof typeof PARTS;

function follow(): void {
  const address = location.hash.slice(1);
  const named = new URLSearchParams(address).get("part") ?? "";
  const name = Object.hasOwn(PARTS, named) ? (named as Name) : "make";
  activePart.value = name;
  document.title = `${capitalised(name)} · Hedgerow`;
  PARTS[name][0].open(address);
}

function Page(): JSX.Element {
  const View = PARTS[activePart.value as Name][1];
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="30" height="30" />
          <span>Hedgerow</span>
        </h1>
        <nav aria-label="Parts">
          {Object.keys(PARTS).map((name) => (
            <a key={name} href={`#part=${name}`} aria-current={name === activePart.value ? "page" : undefined}>
              {capitalised(name)}
            </a>
          ))}
        </nav>
        <p>{privacy()}</p>
        <div role="status">{hasBecomeReady.value && <span class="toast">Ready for use offline</span>}</div>
      </header>
      <View />
    </>
  );
}

addEventListener("hashchange", follow);
// A file that is dropped where nothing takes it would replace the page.
for (const type of ["dragover", "drop"])
  addEventListener(
    type,
    (event) => (event as DragEvent).dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
follow();
render(<Page />, document.body);

// Nothing competes with the first result for the network.
let isKeeping = false;
const keep = (): void => {
  if (isKeeping || !Object.values(PARTS).some(([part]) => part.current.value)) return;
  isKeeping = true;
  setTimeout(() => keepForOffline().catch(() => (isKeeping = false)), 1000);
};
effect(keep);
addEventListener("online", keep);
