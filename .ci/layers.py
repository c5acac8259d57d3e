"""Checks the shape of the code against docs/architecture.md.

A folder of the library imports only from the rows above its own, and no two of its types share a name. Neither
there nor in any front do files import each other in a circle, even for their types alone.
"""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARY = "crates/hedgerow/src"

Module = tuple[str, ...]
Imports = dict[Module, set[Module]]


def modules(folder: str, suffixes: set[str], heads: set[str]) -> dict[Module, Path]:
    """The files under a folder. One whose name is in `heads` stands for the folder that it is in."""
    found = {}
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix in suffixes:
            parts = path.relative_to(ROOT / folder).with_suffix("").parts
            found[parts[:-1] if parts[-1] in heads else parts] = path
    if not found:
        sys.exit(f"{folder} has no code; name its new place in .ci/layers.py")
    return found


def rust_code(folder: str) -> dict[Module, str]:
    """Each file without its comments and its tests."""
    return {
        module: re.sub(r"(?m)^\s*//.*", "", path.read_text().partition("#[cfg(test)]\nmod tests")[0])
        for module, path in modules(folder, {".rs"}, {"mod", "lib"}).items()
    }


def rust_paths(code: str) -> list[str]:
    """Every path in the code, with the groups of each `use` written out."""
    found = re.findall(r"\w+(?:::\w+)+", re.sub(r"\buse [^;]*;|pub\(in [^)]*\)", "", code))
    for tree in re.findall(r"\buse ([^;]*);", code):
        while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
            leaves = ",".join(group[1] + leaf.strip() for leaf in group[2].split(",") if leaf.strip())
            tree = tree[: group.start()] + leaves + tree[group.end() :]
        found += tree.split(",")
    return found


def rust_imports(folder: str) -> Imports:
    """The files that each file names. An item that is passed on by `pub use` counts as the passer's."""
    code = rust_code(folder)
    imports: Imports = {own: set() for own in code}
    for own, text in code.items():
        starts = {"crate": (), "self": own, "super": own[:-1]}
        for path in rust_paths(text):
            first, *rest = path.split("::")
            module = starts.get(first, (*own, first))
            if module not in code:
                continue
            for part in rest:
                onward = module[:-1] if part == "super" else (*module, part)
                if onward not in code:
                    break
                module = onward
            if module != own:
                imports[own].add(module)
    return imports


def python_imports(folder: str) -> Imports:
    """The files of the package that each file imports, in a function or a stub too."""
    files = modules(folder, {".py", ".pyi"}, {"__init__"})
    imports: Imports = {own: set() for own in files}
    for own, path in files.items():
        package = path.parent.relative_to((ROOT / folder).parent).parts
        names: list[Module] = []
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                names += [tuple(alias.name.split(".")) for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                start = package[: len(package) + 1 - node.level] if node.level else ()
                middle = node.module.split(".") if node.module else []
                names += [(*start, *middle, alias.name) for alias in node.names]
        for name in names:
            if name[0] == package[0]:
                # The last part is a file, or else an item of the file before it.
                imports[own].add(name[1:] if name[1:] in files else name[1:-1])
    return imports


def typescript_imports(folder: str) -> Imports:
    """The files of the folder that each file imports or exports from."""
    files = modules(folder, {".ts", ".tsx"}, {"index"})
    named = {path.with_suffix(""): module for module, path in files.items()}
    named |= {path.parent: module for module, path in files.items() if path.stem == "index"}
    imports: Imports = {}
    for own, path in files.items():
        targets = re.findall(r"""\b(?:from|import)[ (]["'](\.[^"']*?)(?:\.[jt]sx?)?["']""", path.read_text())
        places = ((path.parent / target).resolve() for target in targets)
        imports[own] = {named[place] for place in places if place in named}
    return imports


IMPORTS = {
    LIBRARY: rust_imports,
    "crates/cli/src": rust_imports,
    "crates/python/src": rust_imports,
    "crates/web/src": rust_imports,
    "python/hedgerow": python_imports,
    "web/package/src": typescript_imports,
    "web/page/src": typescript_imports,
}


def spelt(module: Module) -> str:
    return "/".join(module) or "the root"


def layer_faults() -> Iterator[str]:
    table = (ROOT / "docs/architecture.md").read_text().split("## Layers")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    rows = {folder: row for row, cell in enumerate(cells) for folder in re.findall(r"`(\w+)`", cell)}
    for own, others in rust_imports(LIBRARY).items():
        if not own:
            continue
        if own[0] not in rows:
            yield f"{own[0]} is not among the layers"
            continue
        for other in sorted(others):
            if other[:1] != own[:1] and (not other or rows.get(other[0], len(cells)) >= rows[own[0]]):
                yield f"{spelt(own)} imports {spelt(other)}, which is not in a layer above it"


def circles(imports: Imports) -> Iterator[list[Module]]:
    """Takes the last import of each circle out of `imports`, until none is left."""
    while True:
        try:
            TopologicalSorter({own: sorted(others) for own, others in imports.items()}).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
        imports[circle[-2]].remove(circle[-1])
        yield circle


def circle_faults() -> Iterator[str]:
    for folder, imports_in in IMPORTS.items():
        for circle in circles(imports_in(folder)):
            yield f"these files of {folder} import each other in a circle: " + " -> ".join(map(spelt, circle))


def name_faults() -> Iterator[str]:
    homes = defaultdict(list)
    for own, code in rust_code(LIBRARY).items():
        for name in re.findall(r"(?m)^\s*(?:pub(?:\([^)]*\))? )?(?:struct|enum|trait) (\w+)", code):
            homes[name].append("/".join(own))
    yield from (f"{name} means one thing in each of {', '.join(all)}" for name, all in homes.items() if len(all) > 1)


if __name__ == "__main__":
    sys.exit("\n".join([*layer_faults(), *circle_faults(), *name_faults()]) or None)
