"""How often pictures come out right: real ones under changes, our own drawings and book pages, and some with no maze.

usage: pictures.py BINARY [--cases FOLDER] [--few]

FOLDER has real pictures and a `pictures.tsv` with their ends and routes. `--few` takes a sample of each set. Exits 1 if
any answer is wrong, or if too few are right.
"""

import argparse
import csv
import json
import math
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from hand_drawn import hand_drawn
from no_mazes import no_maze
from PIL import Image, ImageChops, ImageEnhance, ImageOps

Point = tuple[float, float]
Report = dict[str, Any]

GRIDS = ["square", "hex", "triangle", "square", "circle", "octagon", "fitted", "square", "contour", "organic"]
THEMES = ["classic", "print", "night", "blueprint", "hedge"]
ROUTE_COLOR = (255, 0, 255)
LONGEST_SIDE = 2_000
"""A real picture is first shrunk to this, so that its changes are quick to make."""


@dataclass(frozen=True)
class Case:
    file: Path
    flags: list[str]
    is_right: Callable[[Report], bool] | None
    """None for a picture that has to be refused."""


@dataclass(frozen=True)
class Truth:
    """A route joins the ends and passes each of `via` within so many pixels."""

    ends: list[Point]
    via: list[Point]
    within: float

    def moved(self, move: Callable[[Point], Point], scale: float) -> "Truth":
        return Truth([move(end) for end in self.ends], [move(point) for point in self.via], self.within * scale + 1)

    def __call__(self, report: Report) -> bool:
        line = report["picture_route"]
        has_ends = all(min(math.dist(end, line[0]), math.dist(end, line[-1])) <= 4 * self.within for end in self.ends)
        return has_ends and all(min(gap(point, *pair) for pair in pairwise(line)) <= self.within for point in self.via)


def gap(point: Point, first: Point, last: Point) -> float:
    """From a point to a line."""
    dx, dy = last[0] - first[0], last[1] - first[1]
    share = min(1, max(0, ((point[0] - first[0]) * dx + (point[1] - first[1]) * dy) / (dx * dx + dy * dy or 1)))
    return math.dist(point, (first[0] + share * dx, first[1] + share * dy))


def scaled(image: Image.Image, truth: Truth, scale: float) -> tuple[Image.Image, Truth]:
    size = (round(image.width * scale), round(image.height * scale))
    return image.resize(size), truth.moved(lambda point: (point[0] * scale, point[1] * scale), scale)


def turned(image: Image.Image, truth: Truth, quarters: int) -> tuple[Image.Image, Truth]:
    if quarters == 0:
        return image, truth
    moved = truth.moved(lambda point: (point[1], image.width - 1 - point[0]), 1)
    return turned(image.transpose(Image.Transpose.ROTATE_90), replace(moved, within=truth.within), quarters - 1)


CHANGES: dict[str, Callable[[Image.Image, Truth], tuple[Image.Image, Truth]]] = {
    "turned-1": lambda image, truth: turned(image, truth, 1),
    "turned-2": lambda image, truth: turned(image, truth, 2),
    "turned-3": lambda image, truth: turned(image, truth, 3),
    "mirrored": lambda image, truth: (ImageOps.mirror(image), truth.moved(lambda p: (image.width - 1 - p[0], p[1]), 1)),
    "scaled-0.6": lambda image, truth: scaled(image, truth, 0.6),
    "scaled-0.8": lambda image, truth: scaled(image, truth, 0.8),
    "scaled-1.5": lambda image, truth: scaled(image, truth, 1.5),
    "brightened": lambda image, truth: (ImageEnhance.Brightness(image).enhance(1.2), truth),
    "tinted": lambda image, truth: (ImageChops.multiply(image, Image.new("RGB", image.size, "#ffe6b3")), truth),
    "inverted": lambda image, truth: (ImageOps.invert(image), truth),
    "recompressed": lambda image, truth: (image, truth),
}


def end_flags(truth: Truth) -> list[str]:
    return [f"--{name}={x:.0f},{y:.0f}px" for name, (x, y) in zip(["start", "goal"], truth.ends, strict=True)]


class Sets:
    """Makes the cases of each set in a folder: all, or one in every `stride`."""

    def __init__(self, binary: str, folder: Path, cases: Path | None, stride: int) -> None:
        self.binary, self.folder, self.cases, self.stride = binary, folder, cases, stride

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.binary, *map(str, arguments)], capture_output=True, text=True, check=False)

    def real(self) -> Iterator[tuple[Path, Truth, bool]]:
        """Each picture, its route, and whether its ends show."""
        if self.cases is None:
            return
        with (self.cases / "pictures.tsv").open(newline="") as lines:
            for row in csv.DictReader(lines, delimiter="\t"):
                texts = [row["start"], row["goal"], *row["via"].split()]
                points = [(float(x), float(y)) for x, y in (text.split(",") for text in texts)]
                truth = Truth(points[:2], points[2:], float(row["within"]))
                yield self.cases / row["file"], truth, row["shows_ends"] == "yes"

    def real_with_ends(self) -> Iterator[Case]:
        return (Case(file, end_flags(truth), truth) for file, truth, _ in list(self.real())[:: self.stride])

    def real_alone(self) -> Iterator[Case]:
        return (Case(file, [], truth) for file, truth, shows_ends in list(self.real())[:: self.stride] if shows_ends)

    def real_changed(self) -> Iterator[Case]:
        rasters = [(file, truth) for file, truth, _ in self.real() if file.suffix != ".svg"]
        for file, truth, name in [(*raster, name) for raster in rasters for name in CHANGES][:: self.stride]:
            with Image.open(file) as opened:
                shown = (ImageOps.exif_transpose(opened) or opened).convert("RGBA")
            image = Image.alpha_composite(Image.new("RGBA", shown.size, "white"), shown).convert("RGB")
            image, truth = CHANGES[name](*scaled(image, truth, min(1, LONGEST_SIDE / max(image.size))))
            changed = self.folder / f"{file.stem}-{name}.{'jpg' if name == 'recompressed' else 'png'}"
            image.save(changed, quality=50, compress_level=1)
            yield Case(changed, end_flags(truth), truth)

    def route_of(self, flags: list[str]) -> list[Point]:
        """Some of the pixels that the route covers in our drawing."""
        drawn = self.folder / "route.png"
        self.run(
            "generate", *flags, "--solve", "--route-color", "#{:02x}{:02x}{:02x}".format(*ROUTE_COLOR), "-o", drawn
        )
        with Image.open(drawn) as opened:
            image = opened.convert("RGB")
        pixels = [
            (x, y) for y in range(image.height) for x in range(image.width) if image.getpixel((x, y)) == ROUTE_COLOR
        ]
        return list(pixels[:: len(pixels) // 100 + 1])

    def own_drawings(self) -> Iterator[Case]:
        for seed in range(0, 300, self.stride):
            chance, grid = random.Random(seed), GRIDS[seed % len(GRIDS)]
            side = chance.randint(6, 20)
            size = {"circle": f"{side // 2 + 1}", "triangle": f"{2 * side}x{side}"}.get(grid, f"{side + 3}x{side}")
            flags = [size, f"--grid={grid}", f"--seed={seed}", f"--theme={THEMES[seed // len(GRIDS) % len(THEMES)]}"]
            is_woven = grid == "square" and chance.random() < 0.3
            flags += ["-a", "kruskal", "--weave=60"] if is_woven else ["-a", chance.choice(["wilson", "backtracker"])]
            flags += ["--style=ribbon"] * (chance.random() < 0.35)
            flags += ["--shape=heart"] * (grid in ("fitted", "contour"))
            flags += ["--start-picture=mouse", "--goal-picture=cheese"] * (chance.random() < 0.4)
            file = self.folder / f"{grid}-{seed}.png"
            self.run("generate", *flags, "-o", file)
            # The route is drawn out through the doors, by about a cell.
            yield Case(file, [], Truth([], self.route_of(flags), 30))

    def pages_of(self, name: str, flags: list[str]) -> Iterator[Case]:
        book = self.folder / f"{name}.pdf"
        made = self.run(
            "book", *flags, "--puzzle=none", "-n", max(2, 12 // self.stride), "--seed=7", "--json", "-o", book
        )
        for entry in json.loads(made.stdout)["mazes"]:
            yield Case(book, [f"--page={entry['page']}"], same_shape(self.route_of(["--recipe", entry["recipe"]])))

    def book_pages(self) -> Iterator[Case]:
        pictures = ["--start-picture=mouse", "--goal-picture=cheese", "--grid=square,hex,fitted"]
        books = {"plain": ["--style=walls"], "pictures": pictures, "adult": ["--ages=adult", "-d", "6..7"]}
        for name, flags in list(books.items())[:: self.stride]:
            yield from self.pages_of(name, flags)

    def illustrated_pages(self) -> Iterator[Case]:
        for ages in ["3-5", "6-8", "9-12"][:: self.stride]:
            yield from self.pages_of(f"ages-{ages}", ["--ages", ages])

    def hand_drawings(self) -> Iterator[Case]:
        for seed in range(0, 100, self.stride):
            image, route, cell = hand_drawn(seed)
            image.save(file := self.folder / f"hand-{seed}.jpg")
            truth = Truth([route[-1], route[0]], route, 0.7 * cell)
            yield Case(file, end_flags(truth) * (seed % 4 != 3), truth)

    def no_mazes(self) -> Iterator[Case]:
        for seed in range(0, 300, self.stride):
            file = self.folder / f"no-maze-{seed}.{'png' if seed % 3 else 'jpg'}"
            no_maze(seed).save(file)
            yield Case(file, [], None)

    def grade(self, case: Case) -> str:
        done = self.run("solve", case.file, "--json", *case.flags)
        if done.returncode == 2:
            grade = "refused" if case.is_right else "right"
        else:
            grade = (
                "right"
                if done.returncode == 0 and case.is_right and case.is_right(json.loads(done.stdout))
                else "wrong"
            )
        if grade != "right":
            print(
                grade, case.file.name, *case.flags, done.stderr.strip().rpartition(f"{case.file}: ")[2], file=sys.stderr
            )
        return grade


def same_shape(route: list[Point]) -> Callable[[Report], bool]:
    """Whether a reported route is like this one, wherever it lies and whatever its size."""

    def fitted(points: list[Point]) -> list[Point]:
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        side = max(right - left, bottom - top)
        return [((x - (left + right) / 2) / side, (y - (top + bottom) / 2) / side) for x, y in points]

    return lambda report: Truth([], fitted(route), 0.12)({"picture_route": fitted(report["picture_route"])})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("--cases", type=Path)
    parser.add_argument("--few", action="store_true")
    arguments, has_passed = parser.parse_args(), True
    print("| Pictures | Right | Refused | Wrong |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        # The stride shares no factor with the numbers of grids, themes and changes.
        sets = Sets(arguments.binary, Path(folder), arguments.cases, 23 if arguments.few else 1)
        for name, cases, least_right in [
            ("Real, with their ends given", sets.real_with_ends, 0.9),
            ("Real, alone, where the ends show", sets.real_alone, 0.75),
            ("Real, with their ends, changed in 11 ways", sets.real_changed, 0.9),
            ("Our own drawings", sets.own_drawings, 0.9),
            ("Our own book pages", sets.book_pages, 0.9),
            # A trail has no doors or arrows, so its ends are asked for.
            ("Our own illustrated pages", sets.illustrated_pages, 0.0),
            ("Simulated hand drawings with gaps in their walls", sets.hand_drawings, 0.6),
            ("With no maze, where a refusal is right", sets.no_mazes, 1.0),
        ]:
            tally = Counter(pool.map(sets.grade, list(cases())))
            print(f"| {name} | {tally['right']} | {tally['refused']} | {tally['wrong']} |", flush=True)
            has_passed &= tally["wrong"] == 0 and tally["right"] >= math.floor(least_right * tally.total())
    return 0 if has_passed else 1


if __name__ == "__main__":
    sys.exit(main())
