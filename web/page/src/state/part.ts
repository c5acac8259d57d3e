// The one state of a part of the page.
//
// The controls show the *wish*, and nothing else. A result is only ever kept together with the wish that it came from,
// and the picture, the link and every download come from that pair. While the two wishes differ, the picture is faded
// and nothing can be downloaded. Cancelling makes them the same again by taking the newer back.

import { computed, signal } from "@preact/signals";

import { type Problem, Refusal, worded } from "../words";
import { ENDED, type Run, Runner } from "./runner";
import { keep, kept } from "./storage";

export interface Shown<Wish, Result> {
  wish: Wish;
  result: Result;
}

export interface Behaviour<Wish, Result> {
  name: string;
  first(): Wish;
  /** Meets a wish, and calls `show` with a result, or with better ones in turn. It may settle what the wish left open. */
  meet(wish: Wish, run: Run, show: (result: Result, settled?: Wish) => void): Promise<void>;
  /** The address of what is shown, without its `#`. */
  link(shown: Shown<Wish, Result>): string;
  fromLink(link: URLSearchParams): Wish | Promise<Wish>;
  /** A wish that was stored, with the fields that its release did not have. */
  revived(stored: Wish, isLatest: boolean): Wish;
  /** Whether two wishes share one step of the browser's history. */
  isSameStep?(older: Wish, newer: Wish): boolean;
  /** Whether slow work on one wish is worth finishing for another. */
  helps?(older: Wish, newer: Wish): boolean;
}

interface State<Wish, Result> {
  wish: Wish;
  shown?: Shown<Wish, Result>;
  problem?: Problem;
  /** Said until the next change. */
  notice?: string;
  /** For undoing and redoing. The nearest is last. */
  past: Wish[];
  future: Wish[];
}

interface Stored<Wish> {
  wish: Wish;
  past: Wish[];
  address: string;
}

export interface Change {
  /** Changes of one name in a row are one step of the browser's history, and of undoing. Others are one each. */
  name?: string;
  /** Whether to wait for more typing. */
  isTyped?: boolean;
  notice?: string;
}

/** In milliseconds: work that is older than this is ended for a newer wish, and typing has paused after this. */
const PATIENCE = 300;
const MOST_UNDONE = 100;

export const activePart = signal("");

export class Part<Wish extends object, Result> {
  readonly state;
  readonly runner = new Runner();
  /** The result, if it is that of the wish. */
  readonly current;
  readonly isMeeting = signal(false);
  /** Whether a better result is being looked for. */
  readonly isImproving = signal(false);
  /** Counts the wishes that were taken back as slips. */
  readonly slips = signal(0);
  /** The name of the file that is being made. */
  readonly saving = signal("");
  readonly #behaviour: Behaviour<Wish, Result>;
  #work?: { wish: Wish; began: number };
  #timer?: number;
  #lastChange?: string;
  #isNewStep = false;
  #hasOpened = false;

  constructor(behaviour: Behaviour<Wish, Result>) {
    this.#behaviour = behaviour;
    this.state = signal<State<Wish, Result>>({ wish: behaviour.first(), past: [], future: [] });
    this.current = computed(() =>
      this.state.value.shown?.wish === this.state.value.wish ? this.state.value.shown : undefined,
    );
  }

  get wish(): Wish {
    return this.state.value.wish;
  }

  /** Follows an address. One with nothing but the name of the part goes on from where the user was. */
  async open(address: string): Promise<void> {
    const [link, isFirst, before] = [new URLSearchParams(address), !this.#hasOpened, this.wish];
    const isBare = [...link.keys()].every((key) => key === "part");
    this.#hasOpened = true;
    if (!isFirst && (isBare || address === this.#link())) return this.#showLink();
    this.isMeeting.value = true;
    const stored = isFirst ? await this.#stored() : undefined;
    const isReload = (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming)?.type === "reload";
    try {
      const isKept = stored && (isBare || (isReload && stored.address === address));
      const wish = isKept ? stored.wish : isBare ? before : await this.#behaviour.fromLink(link);
      const left = stored ? [...stored.past, stored.wish] : isFirst ? [] : [...this.state.value.past, before];
      const past = (isKept ? stored.past : left).slice(-MOST_UNDONE);
      this.#lastChange = undefined;
      this.#isNewStep = false;
      if (this.wish === before) this.#want({ wish, past, future: [] });
    } catch (error) {
      this.#set({ wish: { ...before }, problem: problemOf(error) });
      this.isMeeting.value = false;
    }
  }

  change(changes: Partial<Wish>, { name, isTyped, notice }: Change = {}): void {
    const { wish, past } = this.state.value;
    const isStep = name === undefined || name !== this.#lastChange;
    this.#lastChange = name;
    this.#isNewStep ||= isStep && !this.#behaviour.isSameStep?.(wish, { ...wish, ...changes });
    this.#want(
      { wish: { ...wish, ...changes }, past: isStep ? [...past, wish].slice(-MOST_UNDONE) : past, future: [], notice },
      isTyped,
    );
  }

  undo(): void {
    const { wish, past, future } = this.state.value;
    this.#lastChange = undefined;
    if (past.length > 0)
      this.#want({ wish: past[past.length - 1], past: past.slice(0, -1), future: [...future, wish] });
  }

  redo(): void {
    const { wish, past, future } = this.state.value;
    this.#lastChange = undefined;
    if (future.length > 0)
      this.#want({ wish: future[future.length - 1], past: [...past, wish], future: future.slice(0, -1) });
  }

  retry(): void {
    this.#want({ wish: { ...this.wish } });
  }

  /** Begins again as on a first visit. Undo brings the wish back. */
  startAfresh(): void {
    this.change(this.#behaviour.first());
  }

  /** Ends the download that is being made; or else all work, and takes back the wish that was not met. */
  cancel(notice = "Cancelled."): void {
    if (this.saving.value) return this.runner.end();
    clearTimeout(this.#timer);
    this.runner.end();
    const { shown, past } = this.state.value;
    this.#lastChange = undefined;
    if (shown)
      this.#set({
        wish: shown.wish,
        past: past.at(-1) === shown.wish ? past.slice(0, -1) : past,
        problem: undefined,
        notice,
      });
    else this.#set({ problem: { text: "cancelled", hints: [], mayPass: true } });
    this.isMeeting.value = false;
    this.#showLink();
  }

  say(notice: string): void {
    this.#set({ notice });
  }

  /**
   * Downloads what `make` gives for the result, even if the wish changes meanwhile. It does nothing while another
   * download is being made.
   */
  async save(name: string, make: (shown: Shown<Wish, Result>, run: Run) => Promise<Blob>): Promise<void> {
    const shown = this.current.value;
    if (!shown || this.saving.value) return;
    this.saving.value = name;
    // A search for a better result would keep the download waiting.
    if (this.#work) this.runner.end();
    try {
      download(await make(shown, this.runner.run), name);
      this.say(`Saved as ${name}${this.wish === shown.wish ? "" : ", as it was before your last change"}.`);
      // A second tap that was already on its way is not a wish for a second file.
      await new Promise((resolve) => setTimeout(resolve, 2 * PATIENCE));
    } catch (error) {
      this.say(error === ENDED ? `Cancelled ${name}.` : `${name} could not be made: ${problemOf(error).text}.`);
    }
    this.saving.value = "";
  }

  async #stored(): Promise<Stored<Wish> | undefined> {
    const [stored, { revived }] = [await kept<Stored<Wish>>(this.#behaviour.name), this.#behaviour];
    return (
      stored && { ...stored, wish: revived(stored.wish, true), past: stored.past.map((wish) => revived(wish, false)) }
    );
  }

  #set(changes: Partial<State<Wish, Result>>): void {
    this.state.value = { ...this.state.value, ...changes };
  }

  #link(): string | undefined {
    const shown = this.current.value;
    return shown && this.#behaviour.link(shown);
  }

  #showLink(): void {
    const link = this.#link();
    if (activePart.value === this.#behaviour.name && link !== undefined && `#${link}` !== location.hash) {
      history[this.#isNewStep ? "pushState" : "replaceState"](null, "", `#${link}`);
    }
    this.#isNewStep &&= link === undefined;
    this.#keep();
  }

  #keep(): void {
    const { wish, past } = this.state.value;
    keep(this.#behaviour.name, { wish, past, address: location.hash.slice(1) } satisfies Stored<Wish>);
  }

  #want(changes: Partial<State<Wish, Result>>, isTyped = false): void {
    this.#set({ problem: undefined, notice: undefined, ...changes });
    this.#keep();
    this.isMeeting.value = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#meet(), isTyped ? PATIENCE : 0);
  }

  /** Meets the wish, once any download is made, and the work on any older wish has been finished or ended. */
  async #meet(): Promise<void> {
    const work = this.#work;
    this.#timer = undefined;
    if (work || this.saving.value) {
      const isInTheWay =
        work && performance.now() - work.began > PATIENCE && !this.#behaviour.helps?.(work.wish, this.wish);
      if (isInTheWay && !this.saving.value) this.runner.end();
      this.#timer = setTimeout(() => this.#meet(), 20);
      return;
    }
    let wish = this.wish;
    this.#work = { wish, began: performance.now() };
    const show = (result: Result, settled: Wish = wish): void => {
      if (this.wish === wish) {
        wish = settled;
        this.#set({ wish, shown: { wish, result } });
        [this.isMeeting.value, this.isImproving.value] = [false, true];
        this.#showLink();
      } else if (!this.current.value) {
        this.#set({ shown: { wish: settled, result } });
      }
    };
    try {
      await this.#behaviour.meet(wish, this.runner.run, show);
    } catch (error) {
      const problem = problemOf(error);
      if (error !== ENDED && this.wish === wish) {
        if (problem.isSlip) this.slips.value++;
        if (problem.isSlip && this.state.value.shown) this.cancel(worded(problem, []));
        else this.#set({ problem });
      }
    }
    this.#work = undefined;
    this.isImproving.value = false;
    this.isMeeting.value = !this.current.value && !this.state.value.problem;
  }
}

function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.problem : { text: "that did not work", hints: [], mayPass: true };
}

function download(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const freshSeed = (): string => String(crypto.getRandomValues(new Uint32Array(1))[0]);
