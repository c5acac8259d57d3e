// Painting a board, with the plan made again at each change.

import { EXAMPLES } from "./examples.js";
import { Part, bytesOf, counted, download } from "./part.js";
import { ARROWS, Picture, SVG } from "./picture.js";

/** @typedef {import("./part.js").Point} Point */

/** The search is short while the user paints, and is run again for longer if it proved nothing. */
const SECONDS = [0.15, 10];

/** @param {any} plan */
function summary(plan) {
  const obstacles = plan.count === null ? "" : counted(plan.count, "obstacle");
  if (plan.status === "feasible") return `${obstacles}. Not proven: at least ${plan.lower_bound} are needed.`;
  if (plan.status === "unknown") return "No plan was found in time, though one may exist.";
  if (plan.status === "optimal") return plan.count > 0 ? `${obstacles}. Proven: no fewer will do.` : "No target is seen.";
  if (plan.exposed > 0) return `Impossible: nothing can be built on ${counted(plan.exposed, "sight line")}, shown in red. Move those pieces apart, or loosen the rules.`;
  return "Impossible: every plan would cut off some floor.";
}

export function shield() {
  const part = new Part("shield");
  const picture = new Picture(part.find(".picture"));
  /** @type {string[][]} */
  let board = [];
  let notes = [""];
  let latest = { svg: new Uint8Array(), text: "" };
  /** The middle of tile 0,0 in the drawing, and the side of a tile. */
  let [first, side] = [[0, 0], 1];
  /** @type {Point} */
  let cursor = [0, 0];

  async function update() {
    const [range, cone, clearance] = ["range", "cone", "clearance"].map((name) => part.number(name));
    const rules = { sight: part.field("sight").value, range, cone, clearance, keep_open: part.field("keep_open").checked };
    for (const seconds of SECONDS) {
      const { facts, file } = await part.run("shield", { ...rules, seconds, board: board.map((row) => row.join("")).join("\n") });
      await picture.show(file, SVG);
      [first, side] = [facts.first, (picture.size[0] - 2 * facts.first[0]) / Math.max(board[0].length - 1, 1) || 1];
      latest = { svg: file, text: facts.text };
      part.say([summary(facts), ...notes].join(" "));
      if (["optimal", "impossible"].includes(facts.status) || part.isAwaited()) break;
    }
  }

  /** @param {string} text @param {string[]} said */
  function load(text, said) {
    [board, notes, cursor] = [text.trim().split("\n").map((row) => [...row]), said, [0, 0]];
    return update();
  }

  /** @param {Point} tile */
  function paint([x, y]) {
    const tool = part.field("tool").value;
    const letter = tool === "T" ? part.field("facing").value : tool;
    if ((board[y]?.[x] ?? letter) === letter) return;
    [board[y][x], notes] = [letter, []];
    part.start("plan", update);
  }

  /** @param {PointerEvent} event */
  function paintUnder(event) {
    const [[x, y], from] = [picture.pointOf(event), cursor];
    cursor = [Math.round((x - first[0]) / side), Math.round((y - first[1]) / side)];
    // A quick stroke leaves no gaps.
    const steps = event.type === "pointerdown" ? 0 : Math.max(Math.abs(cursor[0] - from[0]), Math.abs(cursor[1] - from[1]));
    for (let i = 1; i < steps; i++) {
      paint([Math.round(from[0] + ((cursor[0] - from[0]) * i) / steps), Math.round(from[1] + ((cursor[1] - from[1]) * i) / steps)]);
    }
    paint(cursor);
  }

  picture.frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    picture.frame.setPointerCapture(event.pointerId);
    paintUnder(event);
  });
  picture.frame.addEventListener("pointermove", (event) => {
    if (picture.frame.hasPointerCapture(event.pointerId) && "#.".includes(part.field("tool").value)) paintUnder(event);
  });
  picture.frame.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const within = (/** @type {number} */ at, /** @type {number} */ length) => Math.min(Math.max(at, 0), length - 1);
    cursor = [within(cursor[0] + (arrow?.[0] ?? 0), board[0].length), within(cursor[1] + (arrow?.[1] ?? 0), board.length)];
    picture.mark(".cursor", [first[0] + cursor[0] * side, first[1] + cursor[1] * side]);
    if (!arrow) paint(cursor);
  });
  part.find("form").addEventListener("input", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "example") part.start("plan", () => load(EXAMPLES[value], []));
    else if (name === "facing") part.set("tool", "T");
    else if (name !== "file") part.start("plan", update);
  });
  part.onFile("file", (chosen) =>
    part.start("plan", async () => {
      const { facts, file } = await part.run("board", {}, await bytesOf(chosen));
      await load(new TextDecoder().decode(file), facts.notes.map((/** @type {string} */ note) => `Note: ${note}.`));
    }),
  );
  part.onClick("svg", () => download(latest.svg, "plan.svg"));
  part.onClick("txt", () => download(latest.text, "plan.txt"));

  part.field("example").append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
  part.start("", async () => {
    await part.fillChoices();
    part.set("sight", "any");
    await load(EXAMPLES[part.field("example").value], []);
  });
}
