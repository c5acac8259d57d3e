// The table of recipe hashes, under WebAssembly.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { initSync, run } from "../site/wasm/small.js";

const read = (path) => readFileSync(new URL(path, import.meta.url));

test("every recipe gives the maze that it always gave", () => {
  globalThis.reportProgress = () => {};
  initSync({ module: read("../site/wasm/small_bg.wasm") });
  const listed = (positions) => positions.map((pos) => ` ${pos}`).join("");
  for (const row of read("../../crates/hedgerow/tests/recipes.tsv").toString().trim().split("\n")) {
    const [expected, recipe] = row.split("\t");
    const answer = run("describe", JSON.stringify({ recipe }), new Uint8Array(), "{}");
    const { cells, doors, ends } = JSON.parse(answer.facts);
    const text = cells && `${cells.map(([cell, ways]) => `${cell}:${listed(ways)};`).join("")}doors${listed(doors)};ends${listed(ends)}`;
    const hash = Buffer.from(text ?? answer.file).reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n);
    assert.equal(hash.toString(16).padStart(16, "0"), expected, recipe);
  }
});

test("the small build leaves the first maze well under 1 MB", () => {
  assert.ok(gzipSync(read("../site/wasm/small_bg.wasm")).length < 900_000);
});
