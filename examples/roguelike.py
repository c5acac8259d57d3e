"""A small roguelike. Find the stairs, and mind what lives in the dungeon.

    python examples/roguelike.py [SEED]

Type keys and press Enter. h j k l y u b n walk, and walking into a door or a monster opens or hits it.
c shuts the doors beside you, f throws a stone, x takes a step towards the stairs, . waits, and q quits.
"""

import sys
from dataclasses import dataclass

import numpy as np

import hedgerow

Pos = tuple[int, int]
SIDES = dict(zip("kuljnbhy", ["N", "NE", "E", "S", "SE", "SW", "W", "NW"], strict=True))
SYMBOLS = {"wall": "#", "floor": ".", "door": "+", "open-door": "'"}
SIGHT = 8
"""How far anybody sees."""
SMELL = 15
"""How far a monster follows the player's scent."""


@dataclass
class Monster:
    letter: str
    pos: Pos
    health: int
    opens_doors: bool


class Game:
    def __init__(self, seed: int) -> None:
        level = hedgerow.generate(61, 21, map="dungeon", seed=seed)
        assert isinstance(level, hedgerow.Map) and level.start is not None
        # Rubble slows everybody down.
        rubble = np.where(np.random.default_rng(seed).random((level.height, level.width)) < 0.05, 2.5, 1.0)
        self.level = level.edit(close=level.doorways, costs=rubble, moves=8)
        self.player, self.stairs, self.health = level.start, level.goals[0], 30
        self.known = np.zeros_like(rubble, bool)
        self.monsters: list[Monster] = []
        for number, letter in enumerate("ooorrr"):
            pos = self.level.random_floor(seed * 10 + number, blocked=self.taken())
            assert pos is not None
            self.monsters.append(Monster(letter, pos, health=2, opens_doors=letter == "o"))

    def taken(self) -> list[Pos]:
        return [self.player, *(monster.pos for monster in self.monsters)]

    def screen(self) -> str:
        lit = self.level.seen_from(self.player, range=SIGHT)
        self.known |= lit
        signs = {monster.pos: monster.letter for monster in self.monsters if lit[monster.pos[::-1]]}
        signs = {self.stairs: ">", **signs, self.player: "@"}
        rows = [[" "] * self.level.width for _ in range(self.level.height)]
        for y, x in np.argwhere(self.known).tolist():
            rows[y][x] = signs.get((x, y), SYMBOLS[self.level.terrain((x, y))])
        return "\n".join([*map("".join, rows), f"Health {self.health}"])

    def go(self, to: Pos | None) -> None:
        if to in self.taken()[1:]:
            self.hit(to)
        elif to and self.level.terrain(to) == "door":
            self.level = self.level.edit(open=to)
        elif to:
            self.player = to

    def hit(self, pos: Pos | None) -> None:
        for monster in self.monsters:
            monster.health -= monster.pos == pos
        self.monsters = [monster for monster in self.monsters if monster.health > 0]

    def act(self, key: str) -> None:
        level, others = self.level, self.taken()[1:]
        if key in SIDES:
            self.go(level.step(self.player, SIDES[key], opens_doors=True))
        elif key == "x" and (route := level.solve(start=self.player, goal=self.stairs, opens_doors=True)):
            self.go(route.positions[1])
        elif key == "c":
            beside = level.neighbors(self.player, blocked=others)
            self.level = level.edit(close=[pos for pos in beside if level.terrain(pos) == "open-door"])
        elif key == "f":
            lines = [
                level.line_between(self.player, pos) for pos in others if level.can_see(self.player, pos, range=SIGHT)
            ]
            self.hit(next((pos for pos in min(lines, key=len, default=[]) if pos in others), None))

    def let_monsters_act(self) -> None:
        for monster in self.monsters:
            level, opens, others = self.level, monster.opens_doors, self.taken()[1:]
            scent = level.distances(self.player, limit=SMELL, opens_doors=opens)
            if monster.health == 1:
                # Fleeing is going downhill on the scent turned over, which knows the way out of a corner.
                safety = level.distances(values=scent * -1.2, opens_doors=opens)
                is_alarmed = scent[monster.pos[::-1]] < SIGHT
                to = (
                    level.downhill(safety, monster.pos, blocked=self.taken(), opens_doors=opens) if is_alarmed else None
                )
            else:
                to = level.downhill(scent, monster.pos, blocked=others, opens_doors=opens)
            if to == self.player:
                self.health -= 1
            elif to and level.terrain(to) == "door":
                self.level = level.edit(open=to)
            elif to:
                monster.pos = to


def main() -> None:
    game = Game(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    print(__doc__, game.screen(), sep="\n")
    for line in sys.stdin:
        for key in line.strip():
            if key == "q":
                return
            game.act(key)
            if game.player == game.stairs:
                return print(game.screen(), "You found the stairs!", sep="\n")
            game.let_monsters_act()
            if game.health <= 0:
                return print(game.screen(), "You died.", sep="\n")
            game.screen()
        print(game.screen())


if __name__ == "__main__":
    main()
