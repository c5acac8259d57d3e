"""Solved 16x16 backtracker mazes a second in Python, on one thread, beside the two usual packages.

It needs hedgerow, mazelib, maze-dataset and "muutils<0.9".
"""

import time
from collections.abc import Callable

from maze_dataset import MazeDataset, MazeDatasetConfig
from maze_dataset.generation import LatticeMazeGenerators
from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.solve.ShortestPath import ShortestPath

import hedgerow


def with_hedgerow(count: int) -> None:
    hedgerow.batch(count, 16, 16, algorithm="backtracker", ends="random", seed=7, threads=1)


def with_mazelib(count: int) -> None:
    maze = Maze(7)
    maze.generator, maze.solver = BacktrackingGenerator(16, 16), ShortestPath()
    for _ in range(count):
        maze.generate()
        maze.generate_entrances()
        maze.solve()


def with_maze_dataset(count: int) -> None:
    config = MazeDatasetConfig(name="bench", grid_n=16, n_mazes=count, maze_ctor=LatticeMazeGenerators.gen_dfs)
    MazeDataset.generate(config, gen_parallel=False, verbose=False)


def rate(make: Callable[[int], None], count: int) -> float:
    """The best of three runs, in CPU time."""
    times = []
    for _ in range(3):
        began = time.process_time()
        make(count)
        times.append(time.process_time() - began)
    return count / min(times)


if __name__ == "__main__":
    own = rate(with_hedgerow, 100_000)
    print(f"| Package | Mazes a second | Hedgerow is faster by |\n|---|---|---|\n| hedgerow | {own:.0f} | |")
    for name, make in [("mazelib", with_mazelib), ("maze-dataset", with_maze_dataset)]:
        theirs = rate(make, 200)
        print(f"| {name} | {theirs:.0f} | {own / theirs:.0f}× |")
