"""Checks that the library's modules import only from the rows above theirs in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "crates/hedgerow/src"


def imports(code: str) -> Iterator[str]:
    """The first name of each path from the root of the crate."""
    code = re.sub(r"//.*", "", code)
    yield from re.findall(r"crate::(\w+)", code)
    for group in re.findall(r"use crate::\{(.*?)\};", code, re.DOTALL):
        while "{" in group:
            group = re.sub(r"\{[^{}]*\}", "", group)
        yield from re.findall(r"(?:^|,)\s*(\w+)", group)


def faults() -> Iterator[str]:
    table = (ROOT / "docs/architecture.md").read_text().split("## Layers")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    rows = {module: row for row, cell in enumerate(cells) for module in re.findall(r"`(\w+)`", cell)}
    for path in sorted(set(SOURCE.rglob("*.rs")) - {SOURCE / "lib.rs"}):
        own = path.relative_to(SOURCE).parts[0].removesuffix(".rs")
        if own not in rows:
            yield f"{own} is not among the layers"
        for other in sorted(set(imports(path.read_text())) - {own}):
            if rows.get(other, len(cells)) >= rows.get(own, len(cells)):
                yield f"{path.relative_to(ROOT)} imports {other}, which is not a module above {own}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
