// What build.js fills in.

declare const CHOICES: Awaited<ReturnType<typeof import("hedgerow").choices>>;
/** The length is that of the file before a host compresses it. */
declare const BUILDS: Record<import("hedgerow").Build, { path: string; length: number }>;
declare const WORKER: string;
/** The path of a small picture of each shape, topic and puzzle, by a name such as "shape-fox". */
declare const THUMBNAILS: Record<string, string | undefined>;
/** The path of each maze that was drawn ahead, by the key of its picture. */
declare const DRAWN_AHEAD: Record<string, string | undefined>;
/** The recipe of a maze in each shape. */
declare const OUTLINES: Record<string, { recipe: string } | undefined>;
