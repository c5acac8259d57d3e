"""Runs the examples in the releases' user docs against today's build: released_examples.py sh|python|js PROGRAM

PROGRAM is the hedgerow command, a Python that has the package, or Node. A page whose examples are all there today is
left to the tests. A failure is let through if its message has a name that the changelog says has gone.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from releases import ROOT, announced, examples, git, releases, user_docs


def runs(code: str, language: str, program: str) -> list[list[str]]:
    """Each line of the command runs by itself. In the other languages a page's examples are one program."""
    if language == "sh":
        lines = [line for line in code.splitlines() if line.startswith("hedgerow ")]
        return [["sh", "-c", f'hedgerow() {{ "$0" "$@"; }}; {line}', program] for line in lines]
    start = {"python": [program, "-c"], "js": [program, "--input-type=module", "-e"]}[language]
    return [[*start, code]]


def words(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text))


def failures(release: str, language: str, program: str) -> Iterator[str]:
    today, gone = user_docs(None), announced(release)
    changed_files = git("diff", "--name-only", "--diff-filter=DM", release, "--", "examples").decode().split()
    for name, page in user_docs(release).items():
        code = "".join(examples(page, language))
        is_still_shown = set(code.splitlines()) <= set(today.get(name, "").splitlines())
        if is_still_shown and not any(path in code for path in changed_files):
            continue
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["tar", "-x"], input=git("archive", release, "examples"), cwd=folder, check=True)
            Path(folder, "node_modules").symlink_to(ROOT / "web/node_modules")
            for command in runs(code, language, program):
                done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
                message = done.stderr.decode(errors="replace")
                if done.returncode != 0 and not any(words(lost) <= words(message) for lost in gone):
                    yield f"an example in {name} of {release} fails:\n{message}"


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("sh", "python", "js"):
        sys.exit(__doc__)
    if not (found := shutil.which(sys.argv[2])):
        sys.exit(f"{sys.argv[2]} is no program; build it first")
    path = str(Path(found).absolute())
    sys.exit("\n".join(fault for release in releases() for fault in failures(release, sys.argv[1], path)) or None)
