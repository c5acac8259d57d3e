// The npm package's side of python/tests/test_fronts.py: requests come on standard input, and their results go out.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { HedgerowError, book, dataset, generate, guard, load, shield } from "hedgerow";

const digest = (content) => createHash("sha256").update(content).digest("hex");
const digests = (files) => files.filter(Boolean).map(digest).sort();
const rekeyed = (object, key) => Object.fromEntries(Object.entries(object).map(([name, value]) => [key(name), value]));
const camel = (key) => (key === "size" ? "width" : key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
const snake = (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** A report without the keys that Python's lacks. */
function report(object, ...apart) {
  return rekeyed(Object.fromEntries(Object.entries(object).filter(([key]) => !apart.includes(key))), snake);
}

const purposeOf = ({ exposure, unseen, timed }) => (exposure ? "shield" : unseen || timed ? "unseen" : "solve");

const OPERATIONS = {
  generate: async (options) => (await generate(options)).recipe,
  read: async ({ file, ...options }) => ({
    ...JSON.parse(await (await load(file, options)).render("json")),
    rules: undefined,
  }),
  solve: async ({ file, ...options }) => {
    const route = (await load(file, { purpose: purposeOf(options) })).solve(options);
    return [route.positions, route.steps, route.length, route.seen, route.cost, route.pictureRoute];
  },
  check: async ({ file, answer, drawing, ...options }) => {
    const maze = await load(file, { purpose: purposeOf(options) });
    return report(drawing ? await maze.checkDrawing(drawing, options) : maze.check(answer, options));
  },
  analyze: async ({ file, ...options }) => {
    const measures = (await load(file, { purpose: purposeOf(options) })).analyze(options);
    const { shares: exposure, ...others } = measures.exposure ?? {};
    return report({ ...measures, exposure, ...others }, "unit", "width", "height");
  },
  shield: async ({ file, ...options }) => report(await shield(await load(file), options), "notes"),
  guard: async ({ file, ...options }) => report(await guard(await load(file), options), "notes"),
  draw: async ({ file, format, ...options }) => {
    const level = await load(file);
    if (options.countWatchers) return digest(await level.analyze({ exposure: true }).exposure.render(format, options));
    return digest(await (format === "tmx" ? await shield(level) : level.solve()).render(format, options));
  },
  book: async (options) => {
    const { pages, seed, mazes, pdf, cover, images } = await book(options);
    const listed = mazes.map((maze) => report(maze));
    return [{ pages, seed, mazes: listed }, digests([pdf, cover, ...Object.values(images)])];
  },
  dataset: async (options) => {
    const { seed, files } = await dataset(options);
    return [seed, digests(files.map((file) => file.content))];
  },
};

const results = [];
for (const [name, request] of JSON.parse(readFileSync(0), (_, value) =>
  value?.path ? readFileSync(value.path) : value,
)) {
  const refused = (error) => (error instanceof HedgerowError ? "refused" : Promise.reject(error));
  results.push(await OPERATIONS[name](rekeyed(request, camel)).catch(refused));
}
console.log(JSON.stringify(results));
