// Builds the page into web/site. Every file but the few at its top has a hash of its contents in its name, so it
// can be kept for ever.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import { choices, generate } from "hedgerow";
import { compress } from "lzma1";

import { thumbnails } from "./thumbnails.js";

const [here, site] = [new URL("./", import.meta.url), new URL("../site/", import.meta.url)];
const read = (path) => readFileSync(new URL(path, here));
const AT_THE_TOP = ["icon.svg", "icon-192.png", "icon-512.png", "manifest.webmanifest"];
const assets = [];

function emit(name, content) {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
  const path = `assets/${name.replace(/\.\w+$/, `-${hash}$&`)}`;
  writeFileSync(new URL(path, site), content);
  assets.push(path);
  return path;
}

async function bundle(entry, constants, options = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const entryPoints = [fileURLToPath(new URL(entry, here))];
  return (
    await build({
      entryPoints,
      define,
      bundle: true,
      minify: true,
      write: false,
      format: entry.includes("offline") ? "iife" : "esm",
      target: "es2022",
      ...options,
    })
  ).outputFiles[0].contents;
}

/** For each shape, a recipe that carries its outline, so that the small build can use it. */
async function outlinesOf(shapes) {
  const outlines = {};
  for (const shape of shapes)
    outlines[shape] = { recipe: (await generate({ algorithm: "backtracker", seed: 1, shape, grid: "fitted" })).recipe };
  return outlines;
}

/** Runs the page's own job for the opening maze in each topic. Returns the paths of the results by their keys. */
async function drawAhead(constants) {
  const [job, paths] = [new URL("ahead.mjs", site), {}];
  // A job tells of its progress as a worker does.
  const options = { external: ["hedgerow"], banner: { js: "const postMessage = () => {};" } };
  writeFileSync(job, await bundle("src/jobs/ahead.ts", constants, options));
  const { drawnAhead } = await import(job);
  rmSync(job);
  for (const topic of constants.CHOICES.topic) {
    const [key, drawn] = await drawnAhead(topic);
    paths[key] = emit(`${topic}.json`, JSON.stringify(drawn));
  }
  return paths;
}

rmSync(site, { recursive: true, force: true });
mkdirSync(new URL("assets/", site), { recursive: true });
AT_THE_TOP.forEach((name) => cpSync(new URL(`static/${name}`, here), new URL(name, site)));
const licences = ["NOTICES", "LICENSE-MIT", "LICENSE-APACHE"].map((name) => read(`../../${name}`));
// The mark tells a browser the encoding, which a static host may not.
writeFileSync(new URL("licences.txt", site), `\ufeff${licences.join("\n\n")}`);

const CHOICES = await choices();
const [OUTLINES, THUMBNAILS] = [await outlinesOf(CHOICES.shape), {}];
for await (const [name, png] of thumbnails(CHOICES)) THUMBNAILS[name] = emit(`${name}.png`, png);
const DRAWN_AHEAD = await drawAhead({ CHOICES, OUTLINES });
const wasm = (name) => readFileSync(new URL(import.meta.resolve(`hedgerow/${name}.wasm`)));
const served = (name, content) => ({ path: emit(name, content), length: content.length });
// A first step, and the maze of a link, wait for the small build, and LZMA leaves it a quarter smaller than a host's gzip would.
const BUILDS = { small: served("small.lzma", compress(wasm("small"), 7)), full: served("full.wasm", wasm("full")) };
const WORKER = emit("worker.js", await bundle("src/jobs/worker.ts", { CHOICES, OUTLINES }));
const script = emit("page.js", await bundle("src/main.tsx", { CHOICES, BUILDS, WORKER, THUMBNAILS, DRAWN_AHEAD }));
const style = emit("style.css", await bundle("static/style.css", {}));
const index = read("static/index.html").toString().replace("page.js", script).replace("style.css", style);
writeFileSync(new URL("index.html", site), index);
const offline = { FILES: ["./", ...AT_THE_TOP, ...assets], SCRIPT: script, FULL_BUILD: BUILDS.full.path };
writeFileSync(new URL("offline.js", site), await bundle("src/offline.ts", offline));
