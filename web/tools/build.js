// Builds the npm package in web/package and the page in web/site, and first sets up what that needs under target/tools.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../", import.meta.url));
const [web, tools] = [join(root, "web"), join(root, "target/tools")];
const WASM = "wasm32-unknown-unknown";

function fail(message, status = 2) {
  console.error(message);
  process.exit(status);
}

/** What a program says goes to standard error, since `npm pack` answers on standard output. */
function run(program, words, options = {}) {
  const { status, error } = spawnSync(program, words, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (error) fail(`${program} could not be run (${error.code}). Install it, and run this again.`);
  if (status !== 0) fail(`${program} failed.`, status ?? 1);
}

const succeeds = (program, ...words) => spawnSync(program, words, { stdio: "ignore" }).status === 0;

function addTarget() {
  const own = join(tools, "rust");
  const libraries = () => `${execFileSync("rustc", ["--print", "target-libdir", "--target", WASM])}`.trim();
  if (!existsSync(own) && !existsSync(libraries()) && !succeeds("rustup", "target", "add", WASM)) {
    if (!succeeds("micromamba", "--version"))
      fail(`Rust has no ${WASM} target here. Add it with rustup, or install micromamba and run this again.`);
    run("micromamba", ["create", "-q", "-y", "-p", own, "-c", "conda-forge", "rust=1.96.0", `rust-std-${WASM}=1.96.0`]);
  }
  process.env.PATH = join(own, "bin") + delimiter + process.env.PATH;
}

function compile(name, profile, features) {
  const target = ["--profile", profile, "--target", WASM, "--target-dir", "target/page"];
  run("cargo", ["build", "--locked", "-p", "hedgerow-web", "--features", features, ...target]);
  const compiled = `target/page/${WASM}/${profile}/hedgerow_web.wasm`;
  run(join(tools, "bindgen/debug/hedgerow-bindgen"), [compiled, "web/package/wasm", name]);
}

/** On Windows npm is a script, which only a shell can run. */
const npm = (words) => run(`npm ${words}`, [], { cwd: web, shell: true });
const changed = (path) => statSync(join(web, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

run("cargo", [
  "build",
  "--locked",
  "--manifest-path",
  "web/bindgen/Cargo.toml",
  "--target-dir",
  join(tools, "bindgen"),
]);
addTarget();
compile("small", "web", "");
compile("full", "web-full", "full");
if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) npm("ci --silent");
npm("run --silent build");
