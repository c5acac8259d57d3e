"""Checks that each name that a release's user docs show is still there, and that its records are as they were.

A name may go if the changelog says so. A record never may. The release's side comes from git, so renewing a
snapshot does not hide a loss.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from releases import ROOT, announced, examples, files, git, releases, user_docs

TABLES = ["crates/hedgerow/tests/recipes.tsv", "crates/hedgerow/tests/splits.tsv"]
SAVED_FOLDERS = ["crates/hedgerow/tests/saved", "python/tests/saved", "web/tests/saved"]


class Loss(NamedTuple):
    what: str
    # How the changelog spells it.
    name: str


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def inline_code(page: str) -> list[str]:
    return re.findall(r"`([^`\n]+)`", re.sub(r"(?ms)^```.*?^```", "", page))


def commands(release: str | None) -> dict[str, dict[str, str]]:
    """For each command, what --help says of each of its flags, by the flag's long form and by its short one."""
    [snapshot] = files(release, "crates/cli/tests/help.txt", ".txt").values()
    found: dict[str, dict[str, str]] = {}
    for page in snapshot.split("\n======== ")[1:]:
        flags = found[page.split()[0]] = {}
        for entry in re.split(r"\n(?= {2,6}-|\S)", page):
            if names := re.match(r" +(?:(-\w), )?(--[\w-]+)", entry):
                flags |= dict.fromkeys(filter(None, names.groups()), " ".join(entry.split()))
    return found


def command_losses(release: str) -> Iterator[Loss]:
    today = commands(None)
    for command, flags in commands(release).items():
        if command not in today:
            yield Loss("the command", f"hedgerow {command}")
            continue
        for flag, entry in flags.items():
            if flag not in today[command]:
                yield Loss(f"a flag of {command}", flag)
            elif flag.startswith("--"):
                listed = re.findall(r"[\w-]+", " ".join(re.findall(r"\[possible values: (.*?)\]", entry)))
                lost = set(listed) - set(re.findall(r"[\w-]+", today[command][flag]))
                yield from (Loss(f"a value of {command}", f"{flag} {value}") for value in lost)


def rust_api(release: str | None) -> dict[str, dict[str, str]]:
    """For each public item, the declaration of each of its methods, constants and variants."""
    [snapshot] = files(release, ".ci/public-api.txt", ".txt").values()
    api: dict[str, dict[str, str]] = {}
    members: dict[str, str] = {}
    for line in snapshot.splitlines():
        declared = re.search(r"\bpub (?:const fn|\w+) (\w+)", line)
        if declared and line.startswith(" "):
            members[declared[1]] = line
        elif declared:
            members = api.setdefault(declared[1], {})
            if "pub enum " in line:
                members |= dict.fromkeys(re.findall(r"[{,] (\w+)", line), "")
    return api


def rust_examples(release: str) -> Iterator[str]:
    """The examples of the manual and of the API docs, and the paths that the manual names."""
    for page in user_docs(release).values():
        yield from examples(page, "rust")
        yield from (code for code in inline_code(page) if "::" in code)
        # In a table's column for Rust, a bare name is a method of a type that the column names.
        for rows in re.findall(r"(?m)^\|[^|\n]*\| Rust \|.*\n((?:\|.*\n)+)", page):
            column = " ".join(row.split("|")[2] for row in rows.splitlines())
            yield re.sub(r"`(\w+)`", r".\1()", column)
    for source in files(release, "crates/hedgerow/src", ".rs").values():
        comments = "\n".join(re.findall(r"(?m)^\s*//[/!] ?(.*)", source))
        yield from (code for tag in ("", "rust", "no_run") for code in examples(comments, tag))


def shown_in(example: str, api: dict[str, dict[str, str]]) -> set[tuple[str, str]]:
    """Each item that an example names, with "", and each member that it uses.

    A method counts for each type that has it and that the example names, or gets from another call.
    """
    shown = {(owner, name) for owner, name in re.findall(r"(?=\b(\w+)::(\w+))", example) if name in api.get(owner, {})}
    shown |= {(owner, "") for owner in words(example) & api.keys()}
    called = set(re.findall(r"\.(\w+)[(:]", example))
    while True:
        returned = {word for owner, name in shown if name for word in words(api[owner][name].partition("->")[2])}
        owners = {owner for owner, _ in shown} | (returned & api.keys())
        methods = {(owner, name) for owner in owners for name in called & api[owner].keys()}
        if methods <= shown:
            return shown
        shown |= methods


def parameters(declaration: str) -> int:
    return len(re.findall(r"[(,] ?[a-z_]\w*: ", declaration))


def rust_losses(release: str) -> Iterator[Loss]:
    then, today = rust_api(release), rust_api(None)
    for owner, name in {item for example in rust_examples(release) for item in shown_in(example, then)}:
        if owner not in today:
            yield Loss("an item of the library", owner)
        elif name and name not in today[owner]:
            yield Loss("an item of the library", f"{owner}::{name}")
        elif name and parameters(today[owner][name]) != parameters(then[owner][name]):
            yield Loss("the parameters of a method", f"{owner}::{name}")


def python_names(release: str | None) -> set[str]:
    """The classes, functions, keywords and fields that the package declares, in whichever of its files."""
    names = set()
    for source in files(release, "python/hedgerow", ".py", ".pyi").values():
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.ClassDef(name=name) | ast.FunctionDef(name=name) | ast.arg(arg=name):
                    names.add(name)
                case ast.AnnAssign(target=ast.Name(id=name)):
                    names.add(name)
    return names


def npm_names(release: str | None) -> set[str]:
    """The classes, functions, methods, options and fields that the package declares, in whichever of its files."""
    code = "\n".join(files(release, "web/package/src", ".ts").values())
    code = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", code)
    exported = re.findall(r"\bexport (?:async )?(?:class|function|const) (\w+)|\bas (\w+) ?[,}]", code)
    members = re.findall(r"""(?m)(?:^ +|[{;] )(?:(?:readonly|static|async|get) )*"?(\w+)"?\??[:(<]""", code)
    return {name or alias for name, alias in exported} | set(members)


def package_losses(release: str, language: str, names: Callable[[str | None], set[str]]) -> Iterator[Loss]:
    """The names of a package that are used in its examples, or named as code on a page that has some."""
    shown: set[str] = set()
    for page in user_docs(release).values():
        if code := "".join(examples(page, language)):
            # Members, keywords, options and imports. The other words are the example's own variables.
            used = re.findall(r"\.\w+|[(,] ?\w+=|[{,] \w+:|import .*", code)
            shown |= words(" ".join(used + [span for span in inline_code(page) if not span.startswith("-")]))
    yield from (Loss(f"a name in {language}", name) for name in shown & names(release) - names(None))


def faults(release: str) -> Iterator[str]:
    losses = {
        *command_losses(release),
        *rust_losses(release),
        *package_losses(release, "python", python_names),
        *package_losses(release, "js", npm_names),
    }
    allowed = announced(release)
    for what, name in sorted(losses):
        if name not in allowed:
            yield f"{release} showed `{name}`, {what}; keep it, or name it under Upgrading in CHANGELOG.md"
    for table in TABLES:
        for path, text in files(release, table, ".tsv").items():
            lost = set(text.splitlines()) - set((ROOT / path).read_text().splitlines())
            yield from (f"{path} has lost a line of {release}: {line}" for line in sorted(lost))


def changed_files(first_release: str) -> Iterator[str]:
    """A release's files may be added after it, so each commit that added any is compared with today."""
    additions = git("log", "--diff-filter=A", "--no-renames", "--format=%h", f"{first_release}..", "--", *SAVED_FOLDERS)
    for commit in [first_release, *additions.decode().split()]:
        changed = git("diff", "--name-only", "--no-renames", "--diff-filter=DM", commit, "--", *SAVED_FOLDERS)
        yield from (f"{path} is not as it was saved; restore it" for path in changed.decode().splitlines())


if __name__ == "__main__":
    found = [fault for release in releases() for fault in faults(release)]
    sys.exit("\n".join([*found, *sorted(set(changed_files(releases()[0])))]) or None)
