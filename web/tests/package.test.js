// The tarball of `npm pack`, installed outside the repository and used as a client would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { fileURLToPath } from "node:url";

import { createServer } from "vite";

import { browser } from "./browser.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outside = mkdtempSync(join(tmpdir(), "hedgerow-"));
after(() => rmSync(outside, { recursive: true }));

function run(program, ...words) {
  try {
    const env = {
      ...process.env,
      NODE_TEST_CONTEXT: undefined,
      RECIPES: here("../../crates/hedgerow/tests/recipes.tsv"),
    };
    return execFileSync(program, words, { cwd: outside, env, encoding: "utf8" });
  } catch (error) {
    assert.fail(error.stdout + error.stderr);
  }
}

writeFileSync(join(outside, "package.json"), '{ "type": "module" }');
run(
  "npm",
  "install",
  "--silent",
  "--offline",
  run("npm", "pack", "--silent", "--ignore-scripts", here("../package")).trim(),
);
cpSync(here("client"), outside, { recursive: true });

test("every recipe gives the maze that it always gave, and only a puzzle needs the full build", () => {
  assert.match(run("node", "--test-reporter=tap", "recipes.js"), /^# pass 1$/m);
});

test("the API does what it says", () => {
  assert.match(run("node", "--test-reporter=tap", "api.js"), /^# pass [1-9]/m);
});

test("the licences of what is built in come with it", () => {
  assert.match(readFileSync(join(outside, "node_modules/hedgerow/NOTICES"), "utf8"), /SIL Open Font License/i);
});

test("the examples of the docs pass the type checker, and run", () => {
  const pages = ["../../docs/javascript.md", "../package/README.md"].map((path) => readFileSync(here(path), "utf8"));
  const files = pages.map((page, i) => {
    writeFileSync(
      join(outside, `docs${i}.ts`),
      [...page.matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code).join(""),
    );
    return `docs${i}.ts`;
  });
  run(here("../node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", ...files);
  assert.ok(files.every((file) => run("node", file.replace(".ts", ".js")).length > 0));
});

test("both builds load under Vite's dev server, with no settings", async () => {
  writeFileSync(join(outside, "index.html"), '<script type="module" src="main.js"></script>');
  writeFileSync(
    join(outside, "main.js"),
    `import { generate } from "hedgerow";
    const size = async () => (await (await generate({ width: 4 })).render("png")).length;
    document.title = await size().then((length) => length > 0 && "drawn", (error) => error.message);`,
  );
  const server = await createServer({ root: outside, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } });
  try {
    const page = await browser.newPage();
    await page.goto((await server.listen()).resolvedUrls.local[0]);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "drawn");
  } finally {
    await server.close();
  }
});
