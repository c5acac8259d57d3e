"""Prints NOTICES: the licences of all that the command, the wheel, the npm package and the page have built in.

The texts come from the packages themselves. Run `npm ci` in web first, for those of the page.
"""

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
HEAD = """\
Hedgerow is under the MIT licence or the Apache License 2.0, at your choice. Its builds also hold the work below.
Where a package offers a choice of licences, one is shown. The text of the Apache License 2.0 is in LICENSE-APACHE.
"""
# The fonts, drawings and tables inside crates: the credit, the crate, and its file with their licence.
ASSETS = [
    ("The DejaVu fonts", "dejavu", "assets/*/LICENSE"),
    ("The Foxit fonts, Copyright 2014 Foxit Software Inc.", "hayro-interpret", "assets/LICENSE_FOXIT"),
    ("Adobe's character maps", "hayro-cmap", "assets/LICENSE.txt"),
]
# The build packs these from crates that are not linked.
EMOJI = "Twemoji, Copyright 2020 Twitter, Inc. and other contributors; recoloured, outlined and traced by Hedgerow"
CC_BY = "The Creative Commons Attribution 4.0 International licence: https://creativecommons.org/licenses/by/4.0/"
PACKED = {"emojis"}
APACHE = "The Apache License 2.0."
PAGE_PACKAGES = ["preact", "@preact/signals", "@preact/signals-core", "idb-keyval", "lzma1"]
# What marks the file of each licence that a package may require, beside or in place of MIT and Apache.
FURTHER = re.compile(r"Redistribution and use|UNICODE LICENSE|UNICODE, INC|provided 'as-is'")
MIT_START = "Permission is hereby granted"
COPYRIGHT = re.compile(r"^\W*(Copyright (?:\([cC]\)|©|\d|[A-Z]).*)$", re.MULTILINE)


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def packages() -> Iterator[tuple[str, str, Path]]:
    """The name, the licence and the folder of each package that is linked or bundled, on any system."""
    everywhere = ["--locked", "--all-features"]
    tree = cargo("tree", *everywhere, "--workspace", "--target=all", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for crate in json.loads(cargo("metadata", *everywhere, "--format-version=1"))["packages"]:
        if crate["name"] in PACKED or crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            yield crate["name"], crate["license"], Path(crate["manifest_path"]).parent
    for name in PAGE_PACKAGES:
        folder = ROOT / "web/node_modules" / name
        yield name, json.loads((folder / "package.json").read_text())["license"], folder


def read(path: Path) -> str:
    return "\n".join(line.rstrip() for line in path.read_text(encoding="utf-8").strip().splitlines())


def notices(name: str, licence: str, folder: Path) -> Iterator[tuple[str, str]]:
    """Each text that a package's licence asks to be passed on, and the package's credit over it."""
    files = sorted(path for path in folder.iterdir() if path.name.upper().startswith(("LICEN", "NOTICE")))
    texts = {path.name.upper(): read(path) for path in files if path.is_file()}
    yield from ((text, name) for file, text in texts.items() if file.startswith("NOTICE"))
    if "Apache" in licence:
        yield APACHE, name
    elif "MIT" in licence:
        holders = [line for text in texts.values() if MIT_START in text for line in COPYRIGHT.findall(text)]
        mit = read(ROOT / "LICENSE-MIT")
        yield mit[mit.index(MIT_START) :], ": ".join([name, *holders[:1]]) + "".join(f"; {one}" for one in holders[1:])
    if " AND " in licence or not re.search("Apache|MIT", licence):
        further = [text for text in texts.values() if FURTHER.search(text)]
        if not further and all(name != asset[1] for asset in ASSETS):
            raise SystemExit(f"{name} has no text of its licence, {licence}")
        yield from ((text, name) for text in further)


def main() -> None:
    credits: dict[str, set[str]] = defaultdict(set)
    found = sorted(packages())
    folders = {name: folder for name, _, folder in found}
    for credit, crate, pattern in ASSETS:
        credits[read(next(folders[crate].glob(pattern)))].add(credit)
    credits[CC_BY].add(EMOJI)
    for package in found:
        for text, credit in notices(*package):
            credits[text].add(credit)
    print(HEAD, end="")
    for text, names in credits.items():
        print("", "=" * 80, *sorted(names), "-" * 80, text, sep="\n")


if __name__ == "__main__":
    main()
