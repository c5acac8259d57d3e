"""Prints the library's public API from the pages that `cargo doc` made, an item to a line."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

PAGES = Path(__file__).parents[1] / "target/doc/hedgerow"


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>|ⓘ", "", markup).replace("<div", " <div")
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def items(page: str) -> Iterator[str]:
    own, _, rest = page.partition('id="trait-implementations"')
    yield from map(plain, re.findall(r'<pre class="rust item-decl">(.*?)</pre>', own, re.DOTALL))
    if "Aliased Type" in own:
        return
    own = own.partition('id="synthetic-implementations"')[0]
    yield from ("    " + plain(item) for item in re.findall(r'<h4 class="code-header">(.*?)</h4>', own, re.DOTALL))
    # Other automatic traits, and the blanket ones, come and go with the compiler.
    written, _, automatic = (rest or page).partition('id="synthetic-implementations"')
    impls = r'<h3 class="code-header">(.*?)</h3>'
    traits = [plain(item) for item in re.findall(impls, written if rest else "", re.DOTALL)]
    traits += [item for item in map(plain, re.findall(impls, automatic)) if re.search(r" (Send|Sync) for", item)]
    yield from sorted("    " + item for item in traits if "Structural" not in item)


if __name__ == "__main__":
    for link in re.findall(r'<li><a href="([\w/]+\.\w+\.html)"', (PAGES / "all.html").read_text()):
        print(*items((PAGES / link).read_text()), sep="\n")
