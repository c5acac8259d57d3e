// Every type that the package exports.

export type * from "./settings.js";
export type * from "./types.js";
export type * from "./values.js";
