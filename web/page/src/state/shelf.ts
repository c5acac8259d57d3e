// The user's own boards. Each is kept as it was last left, until the user removes it.

import { signal } from "@preact/signals";

import { amend, kept } from "./storage";

export interface Shelved<Wish> {
  wish: Wish;
  /** What a link to it holds, and how it looks. Both are missing until it has been shown. */
  packed?: string;
  picture?: Blob;
  time: number;
}

export class Shelf<Wish extends { id: string }> {
  /** The latest comes first. */
  readonly all = signal<Shelved<Wish>[]>([]);

  /** Another tab may have changed it. */
  async read(): Promise<Shelved<Wish>[]> {
    return (this.all.value = (await kept<Shelved<Wish>[]>("boards")) ?? this.all.value);
  }

  put(entry: Omit<Shelved<Wish>, "time">): void {
    this.#replace(entry.wish.id, [{ ...entry, time: Date.now() }]);
  }

  remove(id: string): void {
    this.#replace(id, []);
  }

  #replace(id: string, entries: Shelved<Wish>[]): void {
    const changed = (all: Shelved<Wish>[] = []): Shelved<Wish>[] => [
      ...entries,
      ...all.filter(({ wish }) => wish.id !== id),
    ];
    this.all.value = changed(this.all.peek());
    amend("boards", changed);
  }
}
