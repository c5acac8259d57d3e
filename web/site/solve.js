// Solving a file that is chosen, dropped or pasted, between ends that the user may click.

import { Part, bytesOf, capitalised, counted, download } from "./part.js";
import { ARROWS, Picture, SVG } from "./picture.js";

/** @typedef {import("./part.js").Point} Point */

const EXAMPLE = "square:24x16:backtracker:seed=5";

export function solve() {
  const part = new Part("solve");
  const picture = new Picture(part.find(".picture"));
  let file = new Uint8Array();
  let shown = { file, type: SVG };
  /** @type {Record<string, Point>} */
  let ends = {};
  /** @type {Point | undefined} */
  let cursor;

  async function update() {
    const { facts, file: drawing } = await part.run("solve", { ...ends, on_picture: shown.type !== SVG }, file);
    shown = { file: drawing, type: facts.is_picture ? "" : SVG };
    await picture.show(shown.file, shown.type);
    part.find(".empty").hidden = true;
    picture.mark(".start", facts.ends[0]);
    picture.mark(".goal", facts.ends[1]);
    part.field("save").disabled = facts.steps === null;
    part.field("reset").disabled = Object.keys(ends).length === 0;
    const note = facts.note ? ` ${capitalised(facts.note)}.` : "";
    if (facts.problem) part.say("Click the start, and then the goal.", facts.problem);
    else if (facts.steps === null) part.say(`There is no route between these ends.${note}`);
    else part.say(`Solved in ${counted(facts.steps, "step")}, counted in ${facts.unit}.${note}`);
  }

  /** @param {() => Promise<Uint8Array<ArrayBuffer>>} read */
  function take(read) {
    part.start("solve", async () => {
      [file, ends, cursor] = [await read(), {}, undefined];
      picture.frame.hidden = true;
      part.find(".empty").hidden = false;
      part.set("end", "start");
      await update();
    });
  }

  /** @param {DragEvent | ClipboardEvent} event @param {DataTransfer | null} data */
  function receive(event, data) {
    if (part.root.hidden || !data) return;
    event.preventDefault();
    const content = data.files[0] ?? new Blob([data.getData("text/plain")]);
    take(() => bytesOf(content));
  }

  /** @param {Point} point */
  function setEnd(point) {
    const end = part.field("end").value;
    ends = { ...ends, [end]: point };
    part.set("end", end === "start" ? "goal" : "start");
    part.start("solve", update);
  }

  document.addEventListener("dragover", (event) => part.root.hidden || event.preventDefault());
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  part.onFile("file", (chosen) => take(() => bytesOf(chosen)));
  part.onClick("example", () => take(async () => (await part.run("draw", { recipe: EXAMPLE, format: "png" })).file));
  part.onClick("reset", () => take(async () => file));
  part.onClick("save", () => download(shown.file, shown.type === SVG ? "solved.svg" : "solved.png"));
  picture.frame.addEventListener("click", (event) => setEnd(picture.pointOf(event)));
  picture.frame.addEventListener("keydown", (event) => {
    const [arrow, [width, height]] = [ARROWS[event.key], picture.size];
    if (!arrow && event.key !== "Enter") return;
    event.preventDefault();
    const [[x, y], [dx, dy], step] = [cursor ?? [width / 2, height / 2], arrow ?? [0, 0], Math.max(width, height) / (event.shiftKey ? 20 : 150)];
    cursor = [Math.min(Math.max(x + dx * step, 0), width), Math.min(Math.max(y + dy * step, 0), height)];
    picture.mark(".cursor", cursor);
    if (!arrow) setEnd(cursor);
  });
}
