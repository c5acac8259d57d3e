// The worker: runs the jobs of the four parts with the npm package, which gets its WebAssembly from the page.

import { type Build, HedgerowError, setLoader } from "hedgerow";

import { type Problem, Refusal } from "../words";
import * as book from "./book";
import * as make from "./make";
import * as shield from "./shield";
import * as solve from "./solve";
import * as walk from "./walk";

const jobs = { ...make.jobs, ...walk.jobs, ...book.jobs, ...solve.jobs, ...shield.jobs };

export type Jobs = typeof jobs;
export type ToWorker = { name: keyof Jobs; order: unknown } | { module: WebAssembly.Module | null };
export type FromWorker =
  { stage: string; share: number } | { build: Build } | { result: unknown } | { problem: Problem; isBroken: boolean };

const send = (message: FromWorker): void => postMessage(message);
let onModule: (module: WebAssembly.Module | null) => void;

setLoader(
  (build) =>
    new Promise((resolve, reject) => {
      onModule = (module) => (module ? resolve(module) : reject(new Error("it did not arrive")));
      send({ build });
    }),
);

function problemOf(error: unknown): Problem | undefined {
  if (error instanceof Refusal) return error.problem;
  if (!(error instanceof HedgerowError)) return undefined;
  if (error.kind === "loading")
    return { text: "the tools for this could not be fetched; check the connection", hints: [], mayPass: true };
  return { text: error.text, hints: error.hints };
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) return onModule(data.module);
  try {
    send({ result: await jobs[data.name](data.order as never) });
  } catch (error) {
    const problem = problemOf(error);
    const broken = {
      text: "the work could not be done, perhaps for lack of memory; try something smaller",
      hints: [],
      mayPass: true,
    };
    send({ problem: problem ?? broken, isBroken: !problem });
  }
});
