// Runs jobs in the library. The build with PDF, pictures, Tiled and shielding is loaded when one needs it.

const builds = { small: () => import("./wasm/small.js"), full: () => import("./wasm/full.js") };

let reported = 0;
Object.assign(globalThis, {
  /** @param {string} stage @param {number} share */
  reportProgress(stage, share) {
    if (performance.now() - reported < 80) return;
    reported = performance.now();
    postMessage({ stage, share });
  },
});

/**
 * The result of a job, or null when this build cannot do it.
 * @param {keyof typeof builds} build @param {{ job: string, options: object, file: Uint8Array, controls: object }} order
 */
async function run(build, { job, options, file, controls }) {
  const library = await builds[build]();
  await library.default();
  const answer = library.run(job, JSON.stringify(options), file, JSON.stringify(controls));
  const result = answer.needs_full_build ? null : { facts: JSON.parse(answer.facts), file: answer.file };
  answer.free();
  return result;
}

addEventListener("message", async ({ data }) => {
  try {
    const result = (await run("small", data)) ?? (await run("full", data));
    postMessage({ result });
  } catch (error) {
    const isBroken = error instanceof WebAssembly.RuntimeError || error instanceof TypeError;
    const message = error instanceof Error ? error.message : String(error);
    postMessage({ isBroken, error: isBroken ? `the work could not be done (${message}); try again, or try something smaller` : message });
  }
});
