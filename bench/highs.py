"""Solves a shielding level at any angle with HiGHS, from a model that is built here afresh.

Arguments: the level in tiles, its costs, and the seconds allowed. Prints the best cost, the lower
bound and the CPU seconds that scipy's `milp` alone took.
"""

import sys
import time
from pathlib import Path

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

Tile = tuple[int, int]


def crossed(rows: list[str], start: Tile, end: Tile) -> list[Tile] | None:
    """The tiles between two centres, or None if walls block the line."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    # The moments at which the line leaves a column or a row, on a common scale.
    columns = {(2 * i + 1) * max(abs(dy), 1) for i in range(abs(dx))}
    lines = {(2 * i + 1) * max(abs(dx), 1) for i in range(abs(dy))}
    tiles = []
    for moment in sorted(columns | lines):
        if moment in columns and moment in lines and rows[y][x + step_x] == rows[y + step_y][x] == "#":
            return None
        x, y = x + step_x * (moment in columns), y + step_y * (moment in lines)
        if rows[y][x] == "#":
            return None
        tiles.append((x, y))
    return tiles


def main() -> None:
    rows, costs = Path(sys.argv[1]).read_text().split(), np.loadtxt(sys.argv[2])
    watchers, targets = ([(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == k] for k in "TS")
    lines = [line for w in watchers for t in targets if (line := crossed(rows, w, t))]
    entries = [(i, y * len(rows[0]) + x) for i, line in enumerate(lines) for x, y in line if rows[y][x] == "."]
    used, columns = np.unique([tile for _, tile in entries], return_inverse=True)
    matrix = csr_array((np.ones(len(entries)), ([i for i, _ in entries], columns)), shape=(len(lines), len(used)))
    began = time.process_time()
    result = milp(
        costs.ravel()[used],
        constraints=LinearConstraint(matrix, lb=1),
        integrality=np.ones(len(used), int),
        bounds=Bounds(0, 1),
        options={"time_limit": float(sys.argv[3]), "mip_rel_gap": 0},
    )
    bound = np.ceil((result.mip_dual_bound or 0) - 1e-6)
    print(round(result.fun) if result.fun else "inf", int(bound), time.process_time() - began)


if __name__ == "__main__":
    main()
