"""Checks that nothing a release promised has gone, by comparing today's records with that commit's.

The releases are the commits in the first column of the table in docs/compatibility.md. Their records
come from git, so renewing a snapshot does not hide a loss.
"""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
SAVED_FOLDERS = ["crates/hedgerow/tests/saved", "python/tests/saved"]


def git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{done.stderr}The records of the releases are in the history; run git fetch --unshallow.")
    return done.stdout


def api_items(snapshot: str) -> Iterator[str]:
    """Each item with its owner, and each variant of an enum with its place, which a cast can show."""
    owner = ""
    for line in snapshot.splitlines():
        if line.startswith(" "):
            yield f"{owner}: {line.strip()}"
            continue
        owner, _, body = line.partition(" {")
        yield owner
        if " enum " in owner:
            variants = re.findall(r"\w+(?:\(.*?\))?", body)
            yield from (f"{owner}: variant {place} is {name}" for place, name in enumerate(variants))


def flags(snapshot: str) -> Iterator[str]:
    """Each command, and each of its flags with its short form and the values that it lists."""
    for page in snapshot.split("\n======== ")[1:]:
        command = page.split()[0]
        yield command
        for entry in re.split(r"\n(?= {2,6}-)", page)[1:]:
            text = " ".join(entry.split())
            names = re.match(r"(?:(-\w), )?(--[\w-]+)", text)
            if names is None:
                continue
            short, flag = names.groups()
            yield f"{command} {flag}"
            if short:
                yield f"{command} {short} for {flag}"
            for values in re.findall(r"\[possible values: (.*?)\]", text):
                yield from (f"{command} {flag} {value}" for value in values.split(", "))


def lines(table: str) -> Iterator[str]:
    yield from table.splitlines()


def python_names(package: str) -> Iterator[str]:
    yield from re.findall(r'"(\w+)"', package.partition("__all__")[2].partition("]")[0])


RECORDS: dict[str, Callable[[str], Iterator[str]]] = {
    ".ci/public-api.txt": api_items,
    "crates/cli/tests/help.txt": flags,
    "crates/hedgerow/tests/recipes.tsv": lines,
    "crates/hedgerow/tests/splits.tsv": lines,
    "python/hedgerow/__init__.py": python_names,
}


def losses(release: str) -> Iterator[str]:
    for path in git("ls-tree", "--name-only", release, *RECORDS).split():
        promises = RECORDS[path]
        lost = set(promises(git("show", f"{release}:{path}"))) - set(promises((ROOT / path).read_text()))
        yield from (f"{path} has lost what {release} promised: {promise}" for promise in sorted(lost))
    for path in git("diff", "--name-only", "--no-renames", "--diff-filter=DM", release, "--", *SAVED_FOLDERS).split():
        yield f"{path} is not as {release} saved it"


if __name__ == "__main__":
    releases = re.findall(r"^\| `([0-9a-f]{7,40})` \|", (ROOT / "docs/compatibility.md").read_text(), re.MULTILINE)
    if not releases:
        sys.exit("docs/compatibility.md lists no release")
    sys.exit("\n".join(loss for release in releases for loss in losses(release)) or None)
