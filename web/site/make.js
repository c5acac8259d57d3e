// Making a maze, watching it grow and walking it. The address holds its recipe and theme.

import { Part, bytesOf, counted, download, freshSeed } from "./part.js";
import { ARROWS, Picture, SVG } from "./picture.js";

const GROWING_MILLISECONDS = 3000;
/** @type {typeof ARROWS} */
const KEYS = { ...ARROWS, q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1] };

export function make() {
  const part = new Part("make");
  const picture = new Picture(part.find(".picture"));
  const value = (/** @type {string} */ name) => part.field(name).value;
  let seed = freshSeed();
  let maze = { recipe: "", cells: 0, steps: 0, difficulty: 0 };
  let walk = { trail: [], steps: 0, arrived: false };
  /** The user's own outline: a file, or the recipe from a link. */
  let own = { file: new Uint8Array(), recipe: "" };
  let growingSince = 0;
  /** The library's options that have a control of their name here. @type {string[]} */
  let optionNames = [];
  /** The grids whose size is a number of rings, and that take no outline. @type {string[]} */
  let ringGrids = [];
  const hasRings = () => ringGrids.includes(value("grid"));

  const look = () => ({ recipe: maze.recipe, theme: value("theme"), solution: part.field("solution").checked, heat: part.field("heat").checked });

  function updateAddress() {
    if (maze.recipe && !part.root.hidden) history.replaceState(null, "", `#recipe=${maze.recipe}&theme=${value("theme")}`);
  }

  /** @param {object} [move] */
  async function draw(move) {
    if (!maze.recipe || (move && walk.arrived)) return;
    const { facts, file } = await part.run("draw", { ...look(), trail: walk.trail, ...move });
    await picture.show(file, SVG);
    walk = { trail: facts.trail, steps: walk.steps + facts.moved, arrived: facts.arrived };
    picture.mark(".marker", facts.player);
    const walked = counted(walk.steps, "step");
    if (walk.arrived) part.say(`You made it in ${walked}. The shortest route takes ${maze.steps}.`);
    else if (walk.steps > 0) part.say(`${walked} so far`);
    else part.say(`Level ${maze.difficulty} of 10 · ${counted(maze.cells, "cell")} · ${counted(maze.steps, "step")} to the goal`);
    updateAddress();
  }

  function restart() {
    walk = { trail: [], steps: 0, arrived: false };
    return draw();
  }

  function showFields() {
    for (const by of ["difficulty", "size"]) part.find(`[data-by="${by}"]`).hidden = value("by") !== by;
    part.find("[data-no-rings]").hidden = hasRings();
  }

  async function remake() {
    showFields();
    const [isOwn, bySize] = [value("shape") === "own", value("by") === "size"];
    const size = hasRings() ? value("height") : `${value("width")}x${value("height")}`;
    const options = { ...Object.fromEntries(optionNames.map((name) => [name, value(name)])), seed: String(seed) };
    const unset = { ...(isOwn && { shape: "" }), ...(bySize && { difficulty: "" }) };
    const wish = { options: { ...options, ...unset }, outline: isOwn ? own.recipe : "", size: bySize ? size : "" };
    maze = (await part.run("make", wish, isOwn ? own.file : undefined)).facts;
    await restart();
  }

  /** Shows the maze of a link, with the controls set as near to it as they go. @param {string} recipe */
  async function open(recipe) {
    const { facts } = await part.run("make", { recipe });
    maze = facts;
    const [width, height = width] = facts.parts.size.split("x");
    const shape = facts.parts.mask ? "own" : (facts.parts.shape ?? "");
    for (const name of optionNames) part.set(name, facts.parts[name] ?? part.field(name).defaultValue ?? "");
    const fields = { by: "size", width, height, shape, difficulty: String(maze.difficulty) };
    Object.entries(fields).forEach(([name, text]) => part.set(name, text));
    own = { file: new Uint8Array(), recipe: shape === "own" ? maze.recipe : "" };
    showFields();
    await restart();
  }

  async function grow() {
    const share = (performance.now() - growingSince) / GROWING_MILLISECONDS;
    if (share >= 1 || !maze.recipe) return restart();
    await picture.show((await part.run("draw", { recipe: maze.recipe, theme: value("theme"), grown: share })).file, SVG);
    picture.mark(".marker", null);
    part.say("Growing…");
    await new Promise(requestAnimationFrame);
    part.start("grow", grow);
  }

  /** Whatever the user does ends the growing. @param {string} kind @param {() => Promise<unknown>} task */
  function act(kind, task) {
    growingSince = -Infinity;
    part.start(kind, task);
  }

  part.root.addEventListener("input", ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    // A grid of rings takes no outline, so the later choice wins.
    if (hasRings() && name === "grid") part.set("shape", "");
    if (hasRings() && name === "shape" && value("shape")) part.set("grid", "square");
    if (["theme", "solution", "heat"].includes(name)) act("draw", () => draw());
    else if (name !== "mask") act("make", remake);
  });
  part.onFile("mask", (file) =>
    act("make", async () => {
      own = { file: await bytesOf(file), recipe: "" };
      part.set("shape", "own");
      if (hasRings()) part.set("grid", "square");
      await remake();
    }),
  );
  part.onClick("another", () => {
    seed = freshSeed();
    act("make", remake);
  });
  part.onClick("restart", () => act("", restart));
  part.onClick("grow", () => {
    growingSince = performance.now();
    part.start("grow", grow);
  });
  for (const format of ["svg", "png", "pdf"]) {
    part.onClick(format, () => act("", async () => download((await part.run("draw", { ...look(), format })).file, `maze.${format}`)));
  }
  part.onClick("link", () =>
    act("", async () => {
      const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
      part.say(isCopied ? "The link is copied. It gives anyone this maze." : "Copy this page's address. It gives anyone this maze.");
    }),
  );
  picture.frame.addEventListener("click", (event) => act("", () => draw({ to: picture.pointOf(event) })));
  picture.frame.addEventListener("pointermove", (event) => event.buttons === 1 && act("drag", () => draw({ to: picture.pointOf(event) })));
  document.addEventListener("keydown", (event) => {
    const towards = KEYS[event.key];
    const isForMaze = !part.root.hidden && (event.target === picture.frame || event.target === document.body);
    if (!towards || !isForMaze || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(event.repeat ? "held" : "", () => draw({ towards }));
  });

  part.start("", async () => {
    const choices = await part.fillChoices();
    optionNames = choices.options.filter((name) => part.find(`[name="${name}"]:not([type="file"])`));
    ringGrids = choices.rings;
    part.set("grid", ringGrids[0]);
    part.set("theme", "hedge");
  });
  return (/** @type {URLSearchParams} */ link) =>
    act("", async () => {
      const [recipe, theme] = [link.get("recipe"), link.get("theme")];
      if (theme) part.set("theme", theme);
      if (!value("theme")) part.set("theme", "hedge");
      await (recipe ? open(recipe) : maze.recipe ? updateAddress() : remake());
    });
}
