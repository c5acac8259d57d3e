"""Asks tcod whether any guard sees a target: python check_in_tcod.py LEVEL.json [RADIUS]

Each guard looks from its tile, within its cone and its sweep if it has a facing, and all round from every tile of
its patrol.
It looks with FOV_SYMMETRIC_SHADOWCAST if the cover was planned for that, and else with tcod's default, FOV_RESTRICTIVE.
The exit code is 1 if a target is seen.
"""

import json
import math
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import tcod.constants
import tcod.los
import tcod.map

Pos = tuple[int, int]


def stands(guard: dict[str, Any]) -> set[Pos]:
    legs = pairwise(guard.get("patrol") or [guard["at"]] * 2)
    return {(x, y) for leg in legs for x, y in tcod.los.bresenham(*leg).tolist()}


def faces(guard: dict[str, Any], target: Pos) -> bool:
    if "facing" not in guard or "patrol" in guard:
        return True
    bearing = math.degrees(math.atan2(target[0] - guard["at"][0], guard["at"][1] - target[1]))
    width = guard.get("cone", 90) + guard.get("sweep", 0)
    return bool(abs((bearing - guard["facing"] + 180) % 360 - 180) <= width / 2 + 1e-9)


level = json.loads(Path(sys.argv[1]).read_text())
rules = level.get("rules", {})
radius = int(sys.argv[2]) if len(sys.argv) > 2 else rules.get("range", 0)
algorithm = "FOV_SYMMETRIC_SHADOWCAST" if "shadowcast" in rules.get("sight", "") else "FOV_RESTRICTIVE"
targets = [(x, y) for x, y in level["targets"]]

# Walls and grass are opaque. The array is indexed [x, y], as the positions are.
transparent = np.array([[tile not in "#G" for tile in row] for row in level["tiles"]]).T
for x, y in level["obstacles"]:
    transparent[x, y] = False

seen: set[Pos] = set()
for guard in level["watchers"]:
    for stand in stands(guard):
        reach = math.ceil(guard.get("range", radius))
        view = tcod.map.compute_fov(transparent, stand, reach, algorithm=getattr(tcod.constants, algorithm))
        seen |= {target for target in targets if view[target] and faces(guard, target)}
print(f"tcod sees {len(seen)} of {len(targets)} targets with {algorithm}")
sys.exit(bool(seen))
