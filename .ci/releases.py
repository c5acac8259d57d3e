"""What the two checks of earlier releases share: the releases, their docs, and what the changelog says has gone."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# It describes the inside, which is not promised.
NOT_FOR_USERS = {"docs/architecture.md"}


def git(*arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{done.stderr.decode()}The records of the releases are in the history; run git fetch --unshallow.")
    return done.stdout


def releases() -> list[str]:
    """The commits in the first column of the table in docs/compatibility.md."""
    found = re.findall(r"(?m)^\| `([0-9a-f]{7,40})` \|", (ROOT / "docs/compatibility.md").read_text())
    if not found:
        sys.exit("docs/compatibility.md lists no release")
    return found


def files(release: str | None, place: str, *suffixes: str) -> dict[str, str]:
    """The text of a file, or of those in a folder, as a release had them. With None, as they are today."""
    if release is None:
        paths = [path for path in [ROOT / place, *(ROOT / place).rglob("*")] if path.is_file()]
        return {path.relative_to(ROOT).as_posix(): path.read_text() for path in paths if path.suffix in suffixes}
    names = git("ls-tree", "-r", "--name-only", release, "--", place).decode().splitlines()
    return {name: git("show", f"{release}:{name}").decode() for name in names if name.endswith(suffixes)}


def user_docs(release: str | None) -> dict[str, str]:
    places = ["README.md", "docs", "web/package/README.md"]
    pages = {name: page for place in places for name, page in files(release, place, ".md").items()}
    return {name: page for name, page in pages.items() if name not in NOT_FOR_USERS}


def examples(page: str, language: str) -> list[str]:
    blocks = re.findall(r"(?ms)^```(\w*)[^\n]*\n(.*?)^```", page)
    return [code for tag, code in blocks if tag == language]


def announced(release: str) -> set[str]:
    """The names in the first column of the tables under "Upgrading", in the changelog's entries since a release."""
    since, heading, _ = (ROOT / "CHANGELOG.md").read_text().partition(f"\n## {release}\n")
    if not heading:
        sys.exit(f"CHANGELOG.md has no heading for the release {release}; add '## {release}'")
    sections = re.findall(r"(?ms)^### Upgrading$(.*?)(?=^#|\Z)", since)
    cells = re.findall(r"(?m)^\|([^|]*)\|", "".join(sections))
    return set(re.findall(r"`([^`]+)`", " ".join(cells)))
