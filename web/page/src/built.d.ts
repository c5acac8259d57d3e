// What build.js fills in.

declare const CHOICES: Awaited<ReturnType<typeof import("hedgerow").choices>>;
/** The length is that of the file before a host compresses it. */
declare const BUILDS: Record<import("hedgerow").Build, { path: string; length: number }>;
declare const WORKER: string;
/** The path of a small picture of each shape, with "plain" and "round" first. */
declare const THUMBNAILS: Record<string, string>;
/** The recipe of a maze in each shape. */
declare const OUTLINES: Record<string, { recipe: string } | undefined>;
