"""Holds the known answers of other people's pictures: none may be wrong, and only these few refused.

usage: known_pictures.py BINARY CHECK
"""

import subprocess
import sys

# A pencil line and a speck in its tubes are all that show the ends of the first. The blue mark of the second has run
# into a wall. Both are solved when their ends are given.
MAY_BE_REFUSED = {"photos/spirals.png alone", "photos/marker-slant.jpg alone"}
# So that refusing all that may be refused does not pass.
LEAST_RIGHT = 61

binary, check = sys.argv[1:]
runs = [subprocess.Popen([check, binary, name], stdout=subprocess.PIPE, text=True) for name in ("pictures/", "photos/")]
lines = [line for run in runs for line in run.communicate()[0].splitlines()]
print(*lines, sep="\n")
refused = {line.removeprefix("REFUSED ").partition(":")[0] for line in lines if line.startswith("REFUSED ")}
right = sum(int(line.split()[1]) for line in lines if line.startswith("cases:"))
if any(line.startswith("WRONG ") for line in lines) or not refused <= MAY_BE_REFUSED or right < LEAST_RIGHT:
    sys.exit("a picture is answered wrongly, or too many are refused")
