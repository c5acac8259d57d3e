/**
 * Make, solve, measure and print mazes, and block sight lines with the fewest obstacles.
 *
 * Positions are `[x, y]` from 0 at the top left, and rows are indexed `[y][x]`. Options have the names and the
 * defaults of the `hedgerow` command's flags, in camel case. What may have to fetch WebAssembly is asynchronous.
 *
 * @module
 */

export { type Build, type Loader, setLoader } from "./builds.js";
export { type Book, type BookPreview, book, previewBook } from "./book.js";
export { type Dataset, dataset } from "./dataset.js";
export { Endless, type EndlessOptions, type Place } from "./endless.js";
export { HedgerowError, type Hint, type Note } from "./errors.js";
export { Exposure } from "./exposure.js";
export { Maze, Route, TileMap } from "./figures.js";
export { choices, generate, load, recipeParts } from "./make.js";
export { GuardPlan, Plan, guard, judge, review, shield } from "./sight.js";
export type * from "./public-types.js";
