// Builds the page and serves it to this computer alone, on the given port or else on 8000.

import { fileURLToPath } from "node:url";

await import("./build.js");
// The build has installed it.
const { context } = await import("esbuild");
const [host, port] = ["127.0.0.1", Number(process.argv[2] ?? 8000)];
await (await context({})).serve({ host, port, servedir: fileURLToPath(new URL("../site", import.meta.url)) });
console.log(`The page is at http://${host}:${port}`);
