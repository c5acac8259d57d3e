"""A game's turn: each choice of a walker against scipy, endless mazes, and the example of a roguelike."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import hedgerow

BESIDE = {"never": 2, "one": 1, "always": 0}


def by_scipy(free, costs, source, moves=8, cut_corners="never", footprint=1):
    def under_body(array, beyond):
        return sliding_window_view(np.pad(array, (0, footprint - 1), constant_values=beyond), (footprint, footprint))

    free, costs = under_body(free, False).all((2, 3)), under_body(costs, 1).max((2, 3))
    (height, width), padded = free.shape, np.pad(free, 1).astype(int)
    graph = np.zeros((free.size, free.size))
    for y, x in np.argwhere(free):
        for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if 0 < abs(dx) + abs(dy) <= moves // 4]:
            beside = padded[y + 1, x + 1 + dx] + padded[y + 1 + dy, x + 1]
            if padded[y + 1 + dy, x + 1 + dx] and beside >= BESIDE[cut_corners]:
                graph[y * width + x, (y + dy) * width + x + dx] = costs[y + dy, x + dx] * np.hypot(dx, dy)
    return dijkstra(csr_array(graph), indices=source[1] * width + source[0]).reshape(height, width)


@pytest.mark.parametrize(
    "walker",
    [
        {"moves": 4},
        {},
        {"cut_corners": "one"},
        {"cut_corners": "always"},
        {"footprint": 2},
        {"moves": 4, "footprint": 3},
    ],
)
@pytest.mark.parametrize("has_costs", [False, True])
def test_routes_agree_with_scipy(walker, has_costs):
    random = np.random.default_rng(1)
    for round in range(8):
        walls, doors, blocked = random.random((3, 17, 23)) < 0.1 / walker.get("footprint", 1) ** 2
        walls[:3, :3] = doors[:3, :3] = blocked[:3, :3] = False
        costs = random.uniform(0.2, 4, walls.shape) if has_costs else np.ones(walls.shape)
        level = hedgerow.Map.from_numpy(walls, moves=8, costs=costs if has_costs else None)
        level = level.edit(close=np.argwhere(doors & ~walls)[:, ::-1])
        options = {**walker, "blocked": np.argwhere(blocked)[:, ::-1], "opens_doors": round % 2 == 0}
        free = ~walls & ~blocked & (options["opens_doors"] | ~doors)
        far = by_scipy(free, costs, (0, 0), **walker)
        if "footprint" not in walker:
            np.testing.assert_allclose(
                level.distances((0, 0), limit=9.01, **options), np.where(far <= 9.01, far, np.inf)
            )
        reached = np.argwhere(np.isfinite(far))
        side = walker.get("footprint", 1)
        for y, x in random.choice(np.argwhere(sliding_window_view(free, (side, side)).all((2, 3))), 12):
            route = level.solve(start=(0, 0), goal=(x, y), **options)
            assert (np.inf if route is None else route.cost if has_costs else route.length) == pytest.approx(far[y, x])
            nearest = level.solve(start=(0, 0), goal=(x, y), nearest=True, **options)
            assert np.hypot(*np.subtract(nearest.goal, (x, y))) == np.hypot(*(reached - (y, x)).T).min()
        assert "<svg" in nearest.render("svg")


def test_sources_begin_at_their_values():
    level = hedgerow.generate(30, 20, map="cave", seed=1)
    sources = {level.random_floor(seed): value for seed, value in enumerate([-7.5, 0, 3])}
    each = [by_scipy(level.walkable(), np.ones((20, 30)), pos, moves=4) + value for pos, value in sources.items()]
    field = level.distances(sources)
    assert (field == np.min(each, axis=0)).all() and (level.distances(values=field) == field).all()
    assert (level.distances(list(sources), values=list(sources.values())) == field).all()
    with pytest.raises(hedgerow.UsageError, match="do not fit"):
        level.distances(values=field.T)


def test_chasing_and_fleeing():
    level = hedgerow.Map.from_arrays([[1, 1, 1, 1], [0, 1, 1, 0]])
    field = level.distances((0, 0))
    assert (level.downhill(field, (2, 0)), level.uphill(field, (2, 0))) == ((1, 0), (3, 0))
    assert level.downhill(field, (2, 1), blocked={(2, 0)}) == (1, 1) and level.downhill(field, (0, 0)) is None
    assert level.step((0, 0), "south-east", moves=8, cut_corners=True) == (1, 1)
    assert (level.distances(field == 0, blocked=field == 3) == np.where(field < 3, field, np.inf)).all()
    assert level.can_see((0, 0), (3, 0), facing=(1, 0)) and not level.can_see((0, 0), (3, 0), facing=(0, -1))
    with pytest.raises(hedgerow.UsageError, match="1,3"):
        level.downhill(field, (1, 3))


def test_doors_arrays_and_costs_survive_a_pickle():
    level = hedgerow.Map.from_arrays([[1, 1, 1, 0]], [[1, 1, 0, 1]], costs=[[1, 0.1, np.inf, 0]]).edit(close=(1, 0))
    assert [level.terrain((x, 0)) for x in range(4)] == ["floor", "door", "grass", "fence"]
    assert (level.walkable().tolist(), level.transparent().tolist()) == ([[1, 0, 1, 0]], [[1, 0, 0, 1]])
    assert pickle.loads(pickle.dumps(level)) == level and level.costs().tolist() == [[1, 0.1, np.inf, 0]]
    assert not level.can_see((0, 0), (2, 0)) and level.edit(open=level.doors).can_see((0, 0), (2, 0), facing="east")
    assert level.edit(costs=False).costs() is None and level.line_between((2, 0), (0, 0)) == [(2, 0), (1, 0), (0, 0)]
    with pytest.raises(hedgerow.UsageError, match="whole number"):
        hedgerow.shield(hedgerow.loads("T.S"), costs=[[1, 0.5, 1]])


def test_an_endless_maze_is_the_same_by_window_and_by_step():
    maze, (x, y) = hedgerow.Endless(), (-(2**63), 2**62)
    window, copy = maze.window((x, y), 5, 4), pickle.loads(pickle.dumps(maze))
    assert window.walls().tolist() == [[copy.walls((x + i, y + j)) for i in range(5)] for j in range(4)]
    assert window == hedgerow.generate(5, 4, window=(x, y), seed=maze.seed)
    steps = [maze.step((x + 1, y + 1), side) for side in "NESW"]
    assert all(maze.step((x + 1, y + 1), step) == step for step in steps if step)
    assert maze.neighbors((x + 1, y + 1)) == [step for step in steps if step]
    assert sorted((a - x, b - y) for a, b in filter(None, steps)) == sorted(window.passages((1, 1)))


@pytest.mark.parametrize("seed", ["1", "2"])
def test_the_roguelike_can_be_won(seed):
    game = [sys.executable, "-W", "error", Path(__file__).parents[2] / "examples/roguelike.py", seed]
    done = subprocess.run(game, input="hjklyubnc.\n" + "fx" * 400, capture_output=True, text=True, check=True)
    assert done.stdout.endswith("You found the stairs!\n") and "'" in done.stdout.split("Health")[-2]
