"""Places watchers who see all the floor at any angle with HiGHS, from a model that is built here afresh.

Arguments: the level in tiles, and the seconds allowed. A tile that nobody could see is left out. Prints the best count,
the lower bound and the CPU seconds that scipy's `milp` alone took.
"""

import sys
import time
from pathlib import Path

import numpy as np
from highs import crossed
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array


def main() -> None:
    rows = Path(sys.argv[1]).read_text().split()
    floor = [(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter != "#"]
    sees = np.eye(len(floor), dtype=bool)
    for i, tile in enumerate(floor):
        sees[i, :i] = [crossed(rows, tile, other) is not None for other in floor[:i]]
    # No watcher stands on the start or the goal.
    sees = (sees | sees.T)[:, [rows[y][x] == "." for x, y in floor]]
    matrix = csr_array(sees[sees.any(axis=1)].astype(float))
    ones, began = np.ones(sees.shape[1], int), time.process_time()
    result = milp(
        ones,
        constraints=LinearConstraint(matrix, lb=1),
        integrality=ones,
        bounds=Bounds(0, 1),
        options={"time_limit": float(sys.argv[2]), "mip_rel_gap": 0},
    )
    bound = np.ceil((result.mip_dual_bound or 0) - 1e-6)
    print(round(result.fun) if result.fun else "inf", int(bound), time.process_time() - began)


if __name__ == "__main__":
    main()
