// One part of the page: its elements, its worker, and the report of progress and errors.

/** @typedef {{ facts: any, file: Uint8Array<ArrayBuffer> }} Result */
/** @typedef {[number, number]} Point */

/** Work that ends sooner than this shows no progress, and is not ended for newer work. */
const PATIENCE = 300;
const CANCELLED = new Error("cancelled");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {Blob} file */
export async function bytesOf(file) {
  if (file.size > 100e6) throw new Error("the page takes files of up to 100 MB; use the hedgerow command for this one");
  return new Uint8Array(await file.arrayBuffer());
}

/** @param {BlobPart} content @param {string} name */
export function download(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([content])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class Part {
  /** @type {Worker | undefined} */
  #worker;
  /** Ends the job that the worker is on. @type {(() => void) | undefined} */
  #abort;
  /** @type {{ task: () => Promise<unknown>, kind: string }[]} */
  #waiting = [];
  /** The kind of the task that is running. @type {string | undefined} */
  #running;

  /** @param {string} id */
  constructor(id) {
    this.root = /** @type {HTMLElement} */ (document.getElementById(id));
    this.find(".report").append(/** @type {HTMLTemplateElement} */ (document.getElementById("report")).content.cloneNode(true));
    this.find("form").addEventListener("submit", (event) => event.preventDefault());
    this.find(".busy button").addEventListener("click", () => {
      this.#waiting = [];
      this.#abort?.();
      this.say("Cancelled.");
    });
    this.root.addEventListener("input", () => this.showRanges());
  }

  /** @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /** The control of a name; of radio buttons, the chosen one. @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.find(`[name="${name}"]:is(:checked, :not([type="radio"]))`));
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    const radios = /** @type {NodeListOf<HTMLInputElement>} */ (this.root.querySelectorAll(`[type="radio"][name="${name}"]`));
    radios.forEach((radio) => (radio.checked ||= radio.value === value));
    if (radios.length === 0) this.field(name).value = value;
    this.showRanges();
  }

  /** The number in a field, or null when it is empty. @param {string} name */
  number(name) {
    const field = this.field(name);
    if (!field.validity.valid) throw new Error(`${field.labels?.[0].firstChild?.textContent}: ${field.validationMessage}`);
    return field.value === "" ? null : Number(field.value);
  }

  /** @param {string} name @param {() => void} action */
  onClick(name, action) {
    this.field(name).addEventListener("click", action);
  }

  /** @param {string} name @param {(file: File) => void} action */
  onFile(name, action) {
    const field = this.field(name);
    field.addEventListener("change", () => {
      [...(field.files ?? [])].forEach(action);
      field.value = "";
    });
  }

  showRanges() {
    for (const shown of this.root.querySelectorAll("label b")) {
      const range = /** @type {HTMLInputElement} */ (shown.nextElementSibling);
      shown.textContent = range.value + (range.dataset.unit ?? "");
    }
  }

  /** Lists the library's names in each control that asks for them, and returns all its lists. */
  async fillChoices() {
    const { facts } = await this.run("choices", {});
    for (const control of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-choices]"))) {
      const name = control.dataset.choices ?? "";
      for (const value of facts[name]) {
        if (control instanceof HTMLSelectElement) {
          control.add(new Option(capitalised(value), value));
        } else {
          const radio = Object.assign(document.createElement("input"), { type: "radio", name, value, checked: value === facts[name][0] });
          control.appendChild(document.createElement("label")).append(radio, capitalised(value));
        }
      }
    }
    this.showRanges();
    return /** @type {Record<string, string[]>} */ (facts);
  }

  /** The label of each control, by the library's name for its setting. Messages point to them. */
  controls() {
    /** @type {Record<string, string>} */
    const labels = {};
    for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (this.root.querySelectorAll("input, select"))) {
      const isOneOfMany = field.type === "radio" && !field.dataset.setting;
      const holder = isOneOfMany ? field.closest("fieldset")?.querySelector("legend") : field.closest("label");
      const words = [...(holder?.childNodes ?? [])].find((node) => node.nodeName === "#text" || node.nodeName === "SPAN");
      labels[field.dataset.setting ?? field.name.replaceAll("_", "-")] = words?.textContent?.trim() ?? "";
    }
    return labels;
  }

  /** @param {string} status @param {string} [error] */
  say(status, error = "") {
    this.find(".status").textContent = status;
    this.find(".error").textContent = error && capitalised(error).replace(/\.?$/, ".");
  }

  /**
   * Runs a task after those before it. Of the tasks of one kind only the newest matters, so it
   * replaces one that waits and ends one that is slow.
   * @param {string} kind @param {() => Promise<unknown>} task
   */
  async start(kind, task) {
    this.#waiting = [...this.#waiting.filter((other) => other.kind !== kind || kind === ""), { task, kind }];
    if (kind !== "" && this.#running === kind && !this.find(".busy").hidden) this.#abort?.();
    if (this.#running !== undefined) return;
    this.root.ariaBusy = "true";
    for (let next; (next = this.#waiting.shift()); ) {
      this.#running = next.kind;
      await next.task().catch((error) => error !== CANCELLED && this.say("", error.message));
    }
    this.#running = undefined;
    this.root.ariaBusy = "false";
  }

  /** Whether another task is waiting for the one that runs. */
  isAwaited() {
    return this.#waiting.length > 0;
  }

  /** Runs one job in the worker, from within a task. @param {string} job @param {object} options @returns {Promise<Result>} */
  run(job, options, file = new Uint8Array()) {
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const [busy, label, bar] = [".busy", ".busy span", "progress"].map((selector) => this.find(selector));
    const timer = setTimeout(() => {
      busy.hidden = false;
      if (this.#running && this.#waiting.some(({ kind }) => kind === this.#running)) this.#abort?.();
    }, PATIENCE);
    label.textContent = "Working";
    bar.removeAttribute("value");
    return new Promise((resolve, reject) => {
      /** @param {Error} error */
      const end = (error) => {
        worker.terminate();
        worker.onmessage = null;
        this.#worker = undefined;
        reject(error);
      };
      this.#abort = () => end(CANCELLED);
      worker.onerror = () => end(new Error("the library could not be loaded; reload the page"));
      worker.onmessage = ({ data }) => {
        if (data.stage) {
          label.textContent = data.stage;
          bar.setAttribute("value", data.share);
        } else if (data.error) {
          (data.isBroken ? end : reject)(new Error(data.error));
        } else {
          resolve(data.result);
        }
      };
      worker.postMessage({ job, options, file, controls: this.controls() });
    }).finally(() => {
      clearTimeout(timer);
      busy.hidden = true;
      this.#abort = undefined;
    });
  }
}
