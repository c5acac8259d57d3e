"""Replays a timed route, and asks tcod at each tick: python replay_in_tcod.py LEVEL.json REPORT.json [RADIUS [CONE]]

REPORT is what `hedgerow solve --timed --json` prints. RADIUS and CONE are for the watchers who have none of their own.
The exit code is 1 if the player is seen.
"""

import json
import math
import sys
from pathlib import Path

import numpy as np
import tcod.constants
import tcod.map

level, report = (json.loads(Path(path).read_text()) for path in sys.argv[1:3])
usual_radius, usual_cone = [*map(int, sys.argv[3:]), *[0, 90][len(sys.argv) - 3 :]]
algorithm = "FOV_SYMMETRIC_SHADOWCAST" if "shadowcast" in report["sight"] else "FOV_RESTRICTIVE"

# Walls, grass and shut doors are opaque. The array is indexed [x, y], as the positions are.
transparent = np.array([[tile not in "#GD" for tile in row] for row in level["tiles"]]).T
for x, y in level["obstacles"]:
    transparent[x, y] = False

rounds = {tuple(patrol["at"]): patrol for patrol in report["patrols"]}
seen = 0
for tick, (x, y) in enumerate(report["route"]):
    for guard in level["watchers"]:
        still = {"route": [guard["at"]], "facing": [guard.get("facing")], "cone": [guard.get("cone", usual_cone)]}
        own = rounds.get(tuple(guard["at"]), still)
        at, facing, cone = (own[key][tick % len(own[key])] for key in ("route", "facing", "cone"))
        radius = math.ceil(guard.get("range", usual_radius))
        view = tcod.map.compute_fov(transparent, tuple(at), radius, algorithm=getattr(tcod.constants, algorithm))
        bearing = math.degrees(math.atan2(x - at[0], at[1] - y))
        seen += bool(view[x, y] and (facing is None or abs((bearing - facing + 180) % 360 - 180) <= cone / 2 + 1e-9))
print(f"tcod sees the player {seen} times in {report['ticks']} ticks with {algorithm}")
sys.exit(bool(seen))
