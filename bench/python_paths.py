"""Routes beside pyastar2d and tcod, all called from Python in one run.

It needs pyastar2d and tcod. MOVINGAI names a folder with maps and scenarios of the Moving AI benchmarks.
"""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pyastar2d
import tcod
from numpy.typing import NDArray

import hedgerow

Pos = tuple[int, int]
Pairs = Sequence[tuple[Pos, Pos]]
Finder = Callable[[Pos, Pos], object]
ROUTES = 100
SHORT = 10


def microseconds(finders: Sequence[Finder], pairs: Pairs) -> list[float]:
    """For a route with each, in CPU time. They take turns, and the best of three runs counts."""
    best = [np.inf] * len(finders)
    for _ in range(3):
        for index, find in enumerate(finders):
            began = time.process_time()
            for start, goal in pairs:
                find(start, goal)
            best[index] = min(best[index], (time.process_time() - began) / len(pairs) * 1e6)
    return best


def compare(name: str, level: hedgerow.Map, pairs: Pairs, moves: int, costs: NDArray[np.int64] | None = None) -> None:
    """The peers' arrays are made before the clock starts, as the map is. The faster of tcod's finders counts."""
    level = level.edit(moves=moves, costs=costs)
    weights = np.where(level.walkable(), 1 if costs is None else costs, 0).astype(np.int8)
    floats = np.where(weights > 0, weights, np.inf).astype(np.float32)
    older = tcod.path.AStar(weights.T.copy(), diagonal=0 if moves == 4 else 2**0.5)
    graph = tcod.path.SimpleGraph(cost=weights, cardinal=2, diagonal=0 if moves == 4 else 3)

    def by_pathfinder(start: Pos, goal: Pos) -> object:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start[::-1])
        return finder.path_to(goal[::-1])

    finders: list[Finder] = [
        lambda start, goal: level.solve(start=start, goal=goal),
        lambda start, goal: pyastar2d.astar_path(floats, start[::-1], goal[::-1], allow_diagonal=moves == 8),
        lambda start, goal: older.get_path(*start, *goal),
        by_pathfinder,
    ]
    own, by_pyastar, *by_tcod = microseconds(finders, pairs)
    ratio = min(by_pyastar, *by_tcod) / own
    print(f"| {name} | {own:.1f} | {by_pyastar:.0f} | {min(by_tcod):.1f} | {ratio:.1f}× |", flush=True)


def drawn_pairs(level: hedgerow.Map, is_wanted: Callable[[NDArray[np.float64]], NDArray[np.bool_]]) -> Pairs:
    """Random starts, each with a random goal at a distance that is wanted."""
    random, pairs = np.random.default_rng(1), list[tuple[Pos, Pos]]()
    while len(pairs) < ROUTES:
        start = level.random_floor(int(random.integers(2**32)))
        assert start is not None
        if len(goals := np.argwhere(is_wanted(level.distances(start)))):
            y, x = random.choice(goals).tolist()
            pairs.append((start, (x, y)))
    return pairs


def costs_for(level: hedgerow.Map) -> NDArray[np.int64]:
    return np.random.default_rng(2).integers(1, 10, (level.height, level.width))


def main() -> None:
    print("| Routes | µs | pyastar2d | tcod | Faster than either by |\n|---|---|---|---|---|")
    for path in sorted(Path(os.environ["MOVINGAI"]).glob("*.map.scen")) if "MOVINGAI" in os.environ else []:
        rows = [list(map(int, line.split()[4:8])) for line in path.read_text().splitlines()[1:] if line]
        level = hedgerow.load(path.with_suffix(""), purpose="convert")
        assert isinstance(level, hedgerow.Map)
        compare(
            f"{path.name.split('.')[0]}, 4 moves",
            level,
            [((a, b), (c, d)) for a, b, c, d in rows[:: len(rows) // ROUTES]],
            4,
        )
    make = partial(hedgerow.generate, seed=1)
    for kind in ("dungeon", "cave"):
        level = make(200, map=kind)
        assert isinstance(level, hedgerow.Map)
        pairs = drawn_pairs(level, lambda far: (far > 150) & (far < np.inf))
        for moves in (4, 8):
            compare(f"long, {kind} of 200x200, {moves} moves, costs", level, pairs, moves, costs_for(level))
    for side in (20, 1000):
        level = make(side, map="cave")
        assert isinstance(level, hedgerow.Map)
        pairs = drawn_pairs(level, lambda far: (far > 0) & (far < SHORT))
        for moves in (4, 8):
            name = f"short, cave of {side}x{side}, {moves} moves"
            compare(name, level, pairs, moves)
            compare(f"{name}, costs", level, pairs, moves, costs_for(level))


if __name__ == "__main__":
    main()
