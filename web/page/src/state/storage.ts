// What the page keeps in the browser. Where nothing can be stored, it works on without.

import { get, set, update } from "idb-keyval";

/** Each copy of the page on a host has its own. Releases have stored work under these keys, so they never change. */
const keyOf = (name: string): string => `hedgerow-1 ${location.pathname} ${name}`;

export const kept = <Value>(name: string): Promise<Value | undefined> => get<Value>(keyOf(name)).catch(() => undefined);

export const keep = (name: string, value: unknown): Promise<void> => set(keyOf(name), value).catch(() => {});

/** Changes what is kept in one step, so that two tabs lose nothing of each other's. */
export const amend = <Value>(name: string, change: (value?: Value) => Value): Promise<void> =>
  update(keyOf(name), change).catch(() => {});
