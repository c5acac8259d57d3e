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

scenario("a link to a maze gives it, and fills in the form", async ({ open, says, shown, field, button }) => {
  const maze = await generate({ recipe: new URLSearchParams(LINKS.make.slice(1)).get("recipe") });
  await open(LINKS.make);
  await says("46 cells · 18 steps to the goal");
  assert.equal(await shown(), await maze.render("svg", { theme: "hedge" }));
  assert.ok(await button("Shape: Heart").isVisible());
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

scenario("the boards that the browser kept are there, the open one and the one put aside", async (user) => {
  const { page, open, says, unfold } = user;
  const board = (text) => ({ from: { text }, strokes: [], rules: null, example: "" });
  await open("icon.svg");
  await page.evaluate(
    (wish) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("keyval-store");
        opening.onupgradeneeded = () => opening.result.createObjectStore("keyval");
        opening.onsuccess = () => {
          const store = opening.result.transaction("keyval", "readwrite").objectStore("keyval");
          store.put({ wish, past: [], address: "" }, "hedgerow-1 /some/folder/ shield").onsuccess = resolve;
        };
      }),
    { ...board("T.S"), putAside: board("T.S\n...\nT.S") },
  );
  await open("#part=shield");
  await says("1 obstacle. Proven");
  await unfold("Your boards");
  await page.getByRole("button", { name: /^Earlier board/ }).click();
  await says("2 obstacles. Proven");
});
