// Shows the part that the address names, and sets each up when it is first opened.

import { book } from "./book.js";
import { make } from "./make.js";
import { shield } from "./shield.js";
import { solve } from "./solve.js";

const parts = new Map(Object.entries({ make, book, solve, shield }));
/** What each part that was set up does when it is opened. @type {Map<string, ((link: URLSearchParams) => void) | void>} */
const opened = new Map();

function follow() {
  const link = new URLSearchParams(location.hash.slice(1));
  const wanted = [...parts.keys()].find((name) => name === link.get("part")) ?? "make";
  for (const [name, setUp] of parts) {
    /** @type {HTMLElement} */ (document.getElementById(name)).hidden = name !== wanted;
    /** @type {HTMLElement} */ (document.querySelector(`[data-part="${name}"]`)).ariaCurrent = name === wanted ? "page" : null;
    if (name === wanted && !opened.has(name)) opened.set(name, setUp());
  }
  opened.get(wanted)?.(link);
}

addEventListener("hashchange", follow);
follow();
