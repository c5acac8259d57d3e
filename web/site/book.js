// A book: a few of its pages as the fields change, and the whole of it as a PDF.

import { Part, counted, download, freshSeed } from "./part.js";
import { SVG, imageOf } from "./picture.js";

export function book() {
  const part = new Part("book");
  let seed = freshSeed();

  /** @param {boolean} isPreview */
  async function make(isPreview) {
    const count = part.number("count") ?? 0;
    const result = await part.run("book", {
      title: part.field("title").value,
      count,
      levels: [part.number("first"), part.number("last")],
      paper: part.field("paper").value,
      per_page: part.number("per_page"),
      name_line: part.field("name_line").checked,
      kdp: part.field("kdp").checked,
      theme: part.field("theme").value,
      seed,
      is_preview: isPreview,
    });
    part.say([`${counted(count, "maze")} on ${counted(result.facts.pages, "page")}`, ...result.facts.notes].join(" · "));
    return result;
  }

  async function preview() {
    /** @type {string[]} */
    const pictures = (await make(true)).facts.pictures;
    const images = await Promise.all(pictures.map((text) => imageOf(text, SVG)));
    images.forEach((image, i) => (image.alt = `Sample page ${i + 1}`));
    part.find(".pages").replaceChildren(...images);
  }

  part.root.addEventListener("input", ({ target }) => {
    const [first, last] = [part.field("first"), part.field("last")];
    if (Number(first.value) > Number(last.value)) part.set(target === first ? "last" : "first", (target === first ? first : last).value);
    part.start("preview", preview);
  });
  part.onClick("another", () => {
    seed = freshSeed();
    part.start("preview", preview);
  });
  part.onClick("pdf", () => part.start("pdf", async () => download((await make(false)).file, "maze-book.pdf")));
  part.start("", async () => {
    await part.fillChoices();
    part.set("theme", "print");
  });
  part.start("preview", preview);
}
