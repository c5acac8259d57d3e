// Make: its choices, its links and its downloads, and walking.

import assert from "node:assert/strict";

import { generate } from "hedgerow";

import { PHONE, scenario } from "./browser.js";

const recipeIn = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("recipe");
const CORRIDOR = "#recipe=square:8x1:prim:seed=1";
const OVAL =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><ellipse cx="45" cy="15" rx="42" ry="12"/></svg>';
const KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const DIRECTIONS = [0, 1, 2, 3].map((side) => [[0, 1, 0, -1][side], [-1, 0, 1, 0][side]]);

scenario("a link of the first release gives its maze, in its theme", async ({ open, says, shown }) => {
  for (const [recipe, theme] of [
    ["square:30x20:wilson:braid=20:seed=18446744073709551615", "night"],
    ["hex:24x22:backtracker:shape=heart:seed=4", "hedge"],
    ["circle:12:backtracker:seed=8", "print"],
  ]) {
    const maze = await generate({ recipe });
    await open(`#recipe=${encodeURIComponent(recipe)}&theme=${theme}`);
    await says(`${maze.solve().steps} steps to the goal`);
    assert.equal(await shown(), await maze.render("svg", { theme }));
  }
});

scenario("a download is the maze of the link, in colour or in black on white", async (user) => {
  const { page, open, says, saved, shown, field, pick } = user;
  await open();
  await says("Level 3 of 10");
  assert.equal(`${await saved("SVG")}`, await shown());
  await pick("Topic", "No scenery");
  await pick("Shape", "Heart");
  await page.getByRole("slider", { name: "Level" }).fill("4");
  await says("Level 4 of 10");
  const maze = await generate({ recipe: recipeIn(page) });
  await field("Solution").check();
  assert.equal(`${await saved("SVG")}`, await maze.solve().render("svg", { theme: "classic" }));
  await field("Solution").uncheck();
  await field("Print in colour").uncheck();
  assert.equal(`${await saved("SVG")}`, await maze.render("svg", { theme: "print" }));
  await field("Paper").selectOption("letter");
  assert.match((await saved("Download PDF")).toString("latin1"), /^%PDF[^]*MediaBox ?\[0 0 (612 792|792 612)\]/);
});

scenario(
  "a shape is found by a search, and its link brings its face and its scene",
  async ({ page, open, says, idle, shown }) => {
    await open();
    await page.getByRole("button", { name: "Shape:" }).click();
    await page.getByLabel("Search").fill("whales");
    assert.deepEqual(await page.locator(".gallery button").allInnerTexts(), ["Whale"]);
    await page.getByLabel("Search").fill("fox");
    await page.keyboard.press("Enter");
    await page.waitForURL(/shape=fox.*topic=forest/);
    await idle();
    const [link, picture] = [page.url(), await shown()];
    await page.goto("about:blank");
    await page.goto(link);
    await says("to the goal");
    assert.equal(await shown(), picture);
  },
);

scenario(
  "each thing that can be wanted is made",
  async ({ page, open, idle, field, unfold, choose, pick, says, saved }) => {
    const made = async (pattern) => {
      await page.waitForURL(pattern);
      await idle();
      return generate({ recipe: recipeIn(page) });
    };
    await open();
    await field("Name").check();
    await field("A name or a word").fill("Zoë");
    const name = await made(/text=Zo/);
    assert.ok(name.width > 1.5 * name.height);
    await field("Lesson").check();
    await field("It teaches").selectOption("words");
    assert.deepEqual((await made(/lesson=words/)).puzzle.order, [..."giraffe"]);
    await field("It teaches").selectOption("times");
    assert.ok((await made(/lesson=times/)).puzzle.questions.every(({ answer }) => answer % 7 === 0));
    await field("Picture").check();
    await page.getByRole("button", { name: "Shape:" }).click();
    await choose("Your own silhouette", { "oval.svg": OVAL });
    const own = await made(/kind=own/);
    assert.doesNotMatch(page.url(), /text=|lesson=/);
    assert.ok(own.width > 2 * own.height);
    await field("Puzzle").check();
    await pick("Kind", "Hidden picture");
    await made(/reveal=/);
    await field("Portrait").check();
    await choose("Choose a photograph", { "oval.svg": OVAL });
    await says("Level 10 of 10");
    assert.match((await saved("Download PDF")).toString("latin1"), /^%PDF/);
    await field("Plain").check();
    await unfold("Size, cells, bridges and loops");
    await page.getByRole("slider", { name: "Bridges" }).fill("60");
    assert.ok((await made(/weave=60/)).crossings.length > 0);
  },
);

scenario(
  "a file that cannot be read stands in the way of nothing",
  async ({ page, open, says, send, field, button }) => {
    await open(CORRIDOR);
    await says("7 steps to the goal");
    await send("drop", "\0\u0001 no picture");
    await says("That file was not taken");
    assert.doesNotMatch(await page.locator(".notice").innerText(), /mask|byte|pipe/);
    await says("7 steps to the goal");
    await field("Width").fill("wide");
    await says("Width takes");
    await page.reload();
    await button("Start afresh").click();
    await says("Level 3 of 10");
  },
);

scenario("a level that is out of reach gives the nearest, and says so", async ({ open, says }) => {
  await open("#kind=puzzle&puzzle=floors&floors=6&level=1&seed=1");
  await says(/Level 1 is out of reach here. The nearest is 2\./);
});

/** Presses the keys that take a player along the solution. */
async function walkThrough({ page, open, says }, options) {
  const maze = await generate({ ...options, seed: 1 });
  const { positions, steps } = maze.solve();
  await open(`#recipe=${encodeURIComponent(maze.recipe)}`);
  await says(`${steps} steps to the goal`);
  await page.getByRole("application").focus();
  for (let i = 1; i < positions.length; i++) {
    const leads = (move) => `${maze.walk(positions.slice(0, i), move).trail.at(-1)}` === `${positions[i]}`;
    const key = [...DIRECTIONS.map((direction) => ({ direction })), { stairs: true }].findIndex(leads);
    assert.ok(key >= 0, `no key leads on from ${positions[i - 1]}`);
    await page.keyboard.press([...KEYS, "Space"][key]);
  }
  await says(`You made it in ${steps} steps`);
}

scenario("puzzles are walked by their rules, and floors by their stairs", async (user) => {
  for (const puzzle of ["keys", "ice", "jump"]) await walkThrough(user, { puzzle, difficulty: 2 });
  await walkThrough(user, { floors: 2, width: 5, algorithm: "designed" });
  assert.ok((await user.page.locator(".trail").count()) > 1);
  await user.button("Close").click();
  assert.equal(await user.page.locator(".arrived").count(), 0);
});

scenario("the arrows alone solve a round maze", (user) =>
  walkThrough(user, { grid: "circle", height: 9, algorithm: "backtracker" }),
);

scenario("a reload and Back keep the maze and its fields", async ({ page, open, says, idle, button, shown }) => {
  await open();
  await page.getByRole("slider", { name: "Level" }).fill("2");
  await says("Level 2 of 10");
  const [link, first] = [page.url(), await shown()];
  await page.reload();
  await says("Level 2 of 10");
  assert.equal(await page.getByRole("slider", { name: "Level" }).inputValue(), "2");
  await button("Another maze").click();
  await page.waitForURL((url) => url.href !== link);
  await idle();
  assert.notEqual(await shown(), first);
  await page.evaluate(() => history.back());
  await page.waitForURL(link);
  await idle();
  assert.equal(await shown(), first);
});

scenario("a refused field leaves nothing to download", async ({ open, says, button, field, shown, saved }) => {
  await open("#recipe=square:9x7:prim:seed=1&theme=print");
  await says("63 cells");
  const before = await shown();
  await field("Width").fill("-3");
  await says("Width takes a whole number from 1 to 500.");
  assert.ok(await button("SVG").isDisabled());
  await button("Go back").click();
  assert.equal(await field("Width").inputValue(), "9");
  assert.equal(`${await saved("SVG")}`, before);
});

scenario("Cancel takes the controls back to the maze that is shown", async (user) => {
  const { page, host, open, says, button, field, saved, shown } = user;
  host.gate = (path) => !path.includes("full") || new Promise(() => {});
  await open("#recipe=square:9x7:prim:seed=1&theme=print");
  await says("63 cells");
  const link = page.url();
  await field("Name").check();
  await button("Cancel").click();
  await says("Cancelled.");
  assert.ok((await field("Plain").isChecked()) && page.url() === link);
  assert.equal(`${await saved("SVG")}`, await shown());
});

scenario("a bad link is refused in words, and as text", async ({ open, says, button }) => {
  await open("#recipe=square:9x9:<b>wilsen</b>:seed=1");
  await says("Unknown algorithm '<b>wilsen</b>'");
  for (const size of ["square:30000x30000", "hex:3000x3000", "circle:1500"]) {
    await open(`#recipe=${size}:prim:seed=1`);
    await says("250,000 cells");
  }
  await button("Another maze").click();
  await says("to the goal");
});

scenario("the arrows walk after any control was clicked", async ({ page, open, says, field, button }) => {
  await open(CORRIDOR);
  await says("7 steps to the goal");
  assert.ok(await page.locator(".player").isVisible());
  for (const [i, control] of [
    field("Plain"),
    field("Print in colour"),
    field("Solution"),
    button("Zoom in"),
  ].entries()) {
    await control.click();
    await says(i ? "so far" : "to the goal");
    await page.keyboard.press("ArrowRight");
    await says(new RegExp(`${i + 1} steps? so far`));
  }
  for (const key of ["Up", "Left", "Right", "Right", "Right", "Right"]) await page.keyboard.press(`Arrow${key}`);
  await says("You made it in 9 steps. The shortest route takes 7.");
  await button("Walk it again").click();
  await says("7 steps to the goal");
});

scenario("a click walks along the corridor, and a reload keeps the walk", async ({ page, open, says, click }) => {
  await open(CORRIDOR);
  await says("7 steps to the goal");
  await click(0.53, 0.5);
  await says("4 steps so far");
  await page.reload();
  await says("4 steps so far");
  await page.keyboard.press("ArrowRight");
  await says("5 steps so far");
});

scenario(
  "a pinch does not walk, even if one finger is early",
  async ({ page, open, says, touch, at }) => {
    const along = (...places) => Promise.all(places.map((across) => across && at(across, 0.5)));
    await open(CORRIDOR);
    await says("7 steps to the goal");
    await touch([await along(0.45, 0.4, 0.35, 0.3, 0.25), await along(null, null, 0.6, 0.7, 0.8)]);
    await page.waitForTimeout(500);
    await says("7 steps to the goal");
  },
  PHONE,
);

scenario(
  "a finger is dragged round every corner",
  async ({ open, says, touch, at, shown }) => {
    const maze = await generate({ recipe: "square:6x6:backtracker:seed=2" });
    await open(`#recipe=${maze.recipe}`);
    await says("to the goal");
    const [, width, height] = /viewBox="0 0 (\S+) (\S+)"/.exec(await shown());
    const points = await maze.points(maze.solve().positions, { theme: "hedge" });
    await touch([await Promise.all(points.map(([x, y]) => at(x / width, y / height)))]);
    await says(`You made it in ${points.length - 1} steps`);
  },
  PHONE,
);

scenario("growing ends on the maze", async ({ page, open, says, button, shown }) => {
  await open("#recipe=square:9x7:prim:seed=1");
  await says("63 cells");
  const whole = await shown();
  // The clock stands still, or a slow machine would look only when the growing is over.
  await page.evaluate(() => void (performance.now = () => 0));
  await button("Grow it").click();
  await page.getByText("Growing…").waitFor();
  assert.notEqual(await shown(), whole);
  await page.evaluate(() => delete performance.now);
  await says("63 cells");
  assert.equal(await shown(), whole);
});
