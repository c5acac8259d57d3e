"""Square mazes as a hurried hand draws them: walls that wobble, and stop short of each other."""

import random
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFilter

Point = tuple[float, float]
Cell = tuple[int, int]

WIDEST_GAP = 0.25
"""In cells. Nobody takes that for a passage."""


def carved(side: int, chance: random.Random) -> dict[Cell, Cell]:
    """The cell before each other, on the way from the top left."""
    before, stack = {(0, 0): (0, -1)}, [(0, 0)]
    while stack:
        x, y = stack[-1]
        beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if free := [cell for cell in beside if cell not in before and min(cell) >= 0 and max(cell) < side]:
            stack.append(chance.choice(free))
            before[stack[-1]] = (x, y)
        else:
            stack.pop()
    return before


def hand_drawn(seed: int) -> tuple[Image.Image, list[Point], float]:
    """The picture, the middles of the cells of its route, and the size of a cell."""
    chance = random.Random(seed)
    side, cell, gaps = chance.randint(6, 13), chance.uniform(45, 80), chance.choice([0.05, 0.15, 0.4])
    before, wobble, pen = carved(side, chance), chance.uniform(0.02, 0.1), chance.randint(3, 5)
    passages = {frozenset(pair) for pair in before.items()} | {frozenset([(side - 1, side - 1), (side - 1, side)])}
    posts = {
        (x, y): tuple((at + 1.5 + chance.uniform(-wobble, wobble)) * cell for at in (x, y))
        for x in range(side + 1)
        for y in range(side + 1)
    }
    image = Image.new("RGB", (round((side + 3) * cell),) * 2, "#ece8df")
    draw = ImageDraw.Draw(image)
    for (x, y), first in posts.items():
        for end, beyond in [((x + 1, y), (x, y - 1)), ((x, y + 1), (x - 1, y))]:
            if end in posts and frozenset([(x, y), beyond]) not in passages:
                shares = [chance.uniform(0.1, WIDEST_GAP) * (chance.random() < gaps), 0.5, 1]
                points = [
                    tuple(a + (b - a) * share + chance.uniform(-1, 1) for a, b in zip(first, posts[end], strict=True))
                    for share in shares
                ]
                for line in pairwise(points):
                    draw.line(line, "#23263a", pen)
    route = [(side - 1, side - 1)]
    while route[-1] != (0, 0):
        route.append(before[route[-1]])
    return image.filter(ImageFilter.GaussianBlur(0.8)), [((x + 2) * cell, (y + 2) * cell) for x, y in route], cell
