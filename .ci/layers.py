"""Checks the shape of the library against docs/architecture.md.

A folder imports only from the rows above its own, no files import each other in a circle, and no two
types share a name.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "crates/hedgerow/src"

Module = tuple[str, ...]


def module_of(path: Path) -> Module:
    parts = path.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(path: Path) -> str:
    """A file without its comments and its tests."""
    return re.sub(r"(?m)^\s*//.*", "", path.read_text().partition("#[cfg(test)]\nmod tests")[0])


CODE = {module_of(path): code_of(path) for path in sorted(SOURCE.rglob("*.rs"))}


def paths(code: str) -> list[str]:
    """Every path in the code, with the groups of each `use` written out."""
    found = re.findall(r"\w+(?:::\w+)+", re.sub(r"\buse [^;]*;|pub\(in [^)]*\)", "", code))
    for tree in re.findall(r"\buse ([^;]*);", code):
        while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
            leaves = ",".join(group[1] + leaf.strip() for leaf in group[2].split(",") if leaf.strip())
            tree = tree[: group.start()] + leaves + tree[group.end() :]
        found += tree.split(",")
    return found


def imports(own: Module) -> set[Module]:
    """The files that a file names. An item that is passed on by `pub use` counts as the passer's."""
    named = set()
    for path in paths(CODE[own]):
        first, *rest = path.split("::")
        starts = {"crate": (), "self": own, "super": own[:-1]}
        module = starts.get(first, (*own, first))
        if module not in CODE:
            continue
        for part in rest:
            onward = module[:-1] if part == "super" else (*module, part)
            if onward not in CODE:
                break
            module = onward
        named.add(module)
    return named - {own}


def layer_faults() -> Iterator[str]:
    table = (ROOT / "docs/architecture.md").read_text().split("## Layers")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    rows = {folder: row for row, cell in enumerate(cells) for folder in re.findall(r"`(\w+)`", cell)}
    for own in filter(None, CODE):
        if own[0] not in rows:
            yield f"{own[0]} is not among the layers"
            continue
        for other in sorted(imports(own)):
            if other[:1] != own[:1] and (not other or rows.get(other[0], len(cells)) >= rows[own[0]]):
                yield f"{'/'.join(own)} imports {'/'.join(other) or 'the root'}, which is not in a layer above it"


def circle_faults() -> Iterator[str]:
    try:
        TopologicalSorter({own: imports(own) for own in CODE}).prepare()
    except CycleError as error:
        yield "these files import each other in a circle: " + " -> ".join("/".join(m) for m in error.args[1][::-1])


def name_faults() -> Iterator[str]:
    homes = defaultdict(list)
    for own, code in CODE.items():
        for name in re.findall(r"(?m)^\s*(?:pub(?:\([^)]*\))? )?(?:struct|enum|trait) (\w+)", code):
            homes[name].append("/".join(own))
    yield from (f"{name} means one thing in each of {', '.join(all)}" for name, all in homes.items() if len(all) > 1)


if __name__ == "__main__":
    sys.exit("\n".join([*layer_faults(), *circle_faults(), *name_faults()]) or None)
