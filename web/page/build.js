// Builds the page into web/site. Every file but the few at its top has a hash of its contents in its name, so it
// can be kept for ever.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import { decode, encode } from "fast-png";
import { choices, generate } from "hedgerow";
import { compress } from "lzma1";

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

async function bundle(entry, constants) {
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
    })
  ).outputFiles[0].contents;
}

/** A drawing in one colour on no ground, with few degrees of opacity. So it takes a quarter of the bytes. */
function compacted(png) {
  const [GREEN, DEGREES] = [[0x24, 0x52, 0x2c], 5];
  const { width, height, data } = decode(png);
  const palette = Array.from({ length: DEGREES }, (_, i) => [...GREEN, Math.round((255 * i) / (DEGREES - 1))]);
  const degrees = Uint8Array.from({ length: width * height }, (_, i) =>
    Math.round((data[4 * i + 3] * (DEGREES - 1)) / 255),
  );
  return encode({ width, height, data: degrees, channels: 1, palette }, { zlib: { level: 9 } });
}

/** A small picture of each shape, and a recipe that carries its outline, so that the small build can use it. */
async function gallery(shapes) {
  const [pictures, outlines] = [{}, {}];
  const picture = async (name, maze) => {
    const cellSize = 104 / Math.max(maze.grid === "circle" ? 2 * maze.height : maze.width, maze.height);
    const look = { cellSize, marks: false, face: false, wallWidth: 1.7, transparent: true };
    pictures[name] = emit(`${name}.png`, compacted(await maze.render("png", look)));
  };
  const plain = { algorithm: "backtracker", seed: 1 };
  await picture("plain", await generate({ ...plain, width: 9 }));
  await picture("round", await generate({ ...plain, width: 5, grid: "circle" }));
  for (const shape of shapes) {
    const maze = await generate({ ...plain, shape, grid: "fitted" });
    outlines[shape] = { recipe: maze.recipe };
    await picture(shape, maze);
  }
  return { pictures, outlines };
}

rmSync(site, { recursive: true, force: true });
mkdirSync(new URL("assets/", site), { recursive: true });
AT_THE_TOP.forEach((name) => cpSync(new URL(`static/${name}`, here), new URL(name, site)));
const licences = ["NOTICES", "LICENSE-MIT", "LICENSE-APACHE"].map((name) => read(`../../${name}`));
// The mark tells a browser the encoding, which a static host may not.
writeFileSync(new URL("licences.txt", site), `\ufeff${licences.join("\n\n")}`);

const CHOICES = await choices();
const { pictures, outlines } = await gallery(CHOICES.shape);
const wasm = (name) => readFileSync(new URL(import.meta.resolve(`hedgerow/${name}.wasm`)));
const served = (name, content) => ({ path: emit(name, content), length: content.length });
// The first maze waits for the small build, and LZMA leaves it a quarter smaller than a host's gzip would.
const BUILDS = { small: served("small.lzma", compress(wasm("small"), 7)), full: served("full.wasm", wasm("full")) };
const WORKER = emit("worker.js", await bundle("src/jobs/worker.ts", { CHOICES, OUTLINES: outlines }));
const script = emit("page.js", await bundle("src/main.tsx", { CHOICES, BUILDS, WORKER, THUMBNAILS: pictures }));
const style = emit("style.css", await bundle("static/style.css", {}));
const index = read("static/index.html").toString().replace("page.js", script).replace("style.css", style);
writeFileSync(new URL("index.html", site), index);
const offline = { FILES: ["./", ...AT_THE_TOP, ...assets], FETCHED_LATER: BUILDS.full.path };
writeFileSync(new URL("offline.js", site), await bundle("src/offline.ts", offline));
