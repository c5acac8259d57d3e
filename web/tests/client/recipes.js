// The table of recipe hashes. crates/hedgerow/tests/library/hashes.rs says what is hashed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { Maze, generate, setLoader } from "hedgerow";

const listed = (positions) => positions.map((pos) => ` ${pos}`).join("");
const mixed = (hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);

async function described(maze) {
  if (/puzzle=|patrols=/.test(maze.recipe)) return (await maze.render("json")).replace(/\s/g, "");
  if (!(maze instanceof Maze)) return maze.render("tiles");
  const cells = maze.cells.map((cell) => `${cell}:${listed(maze.passages(cell))};`).join("");
  return `${cells}doors${listed(maze.doors)};ends${listed([maze.start, ...maze.goals])}`;
}

test("the table", async () => {
  let needed;
  setLoader(async (build) => {
    assert.equal(build, needed);
    return readFileSync(`node_modules/hedgerow/wasm/${build}_bg.wasm`);
  });
  for (const row of readFileSync(process.env.RECIPES, "utf8").trim().split("\n")) {
    const [expected, recipe] = row.split("\t");
    needed = recipe.includes("puzzle=") ? "full" : "small";
    const made = await generate({ recipe });
    const text = await described(made);
    const hash = Buffer.from(text).reduce(mixed, 0xcbf29ce484222325n);
    assert.deepEqual([hash.toString(16).padStart(16, "0"), made.recipe], [expected, recipe]);
  }
});
