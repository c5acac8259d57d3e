// Links and files as the page of a release gave them. They never change.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { generate } from "hedgerow";

import { scenario } from "./browser.js";

const file = (name) => readFileSync(new URL(`saved/74df662/${name}`, import.meta.url));
const LINKS = JSON.parse(file("links.json"));

/** Another plan may be as good, so of a plan only its size is compared. */
function withoutPlan(text) {
  const { obstacles, planned, ...board } = JSON.parse(text);
  assert.deepEqual(obstacles, planned);
  return { ...board, planned: planned.length };
}

scenario("a link to a maze gives it, and fills in the form", async ({ open, says, shown, field }) => {
  const maze = await generate({ recipe: new URLSearchParams(LINKS.make.slice(1)).get("recipe") });
  await open(LINKS.make);
  await says("46 cells · 18 steps to the goal");
  assert.equal(await shown(), await maze.render("svg", { theme: "hedge" }));
  assert.ok(await field("Heart").isChecked());
  assert.equal(await field("Paper").inputValue(), "letter");
});

scenario("a link to a book gives its fields", async ({ page, open, says, field }) => {
  await open(LINKS.book);
  await says("on 8 pages");
  assert.deepEqual([await field("Title").inputValue(), await field("Language").inputValue()], ["Zoë & Ada", "de"]);
  assert.ok(await page.getByAltText("The cover").isVisible());
});

scenario("a board opens whole, from its link and from its file", async ({ open, says, send, choose, saved }) => {
  const board = file("board.json");
  await open(LINKS.shield);
  await says("3 obstacles. Proven");
  assert.deepEqual(withoutPlan(await saved("Board")), withoutPlan(board));
  await send("paste", "T.S\n...\nT.S");
  await says("2 obstacles");
  await choose("Open a file", { "board.json": board });
  await says("3 obstacles. Proven");
  assert.deepEqual(withoutPlan(await saved("Board")), withoutPlan(board));
});
