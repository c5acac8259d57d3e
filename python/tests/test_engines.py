"""The engines' rules of sight, against tcod and rot.js themselves."""

import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tcod
import tcod.constants
import tcod.map

import hedgerow

ROOT = Path(__file__).parents[2]
ROT = ROOT / "web/node_modules/rot-js"
TCOD_VERSION = tuple(int(part) for part in tcod.__version__.split(".")[:3])
SHADOWCAST = "shadowcast" if TCOD_VERSION >= (21, 2, 3) else "old-shadowcast"
LOOK = """
const { FOV } = require(process.argv[1]);
const views = JSON.parse(require("fs").readFileSync(0, "utf8")).map(([clear, [x, y], radius]) => {
  const seen = clear.map((row) => row.map(() => false));
  new FOV.PreciseShadowcasting((x, y) => clear[y]?.[x] ?? false).compute(x, y, radius ?? 200, (x, y) => {
    if (seen[y]?.[x] === false) seen[y][x] = true;
  });
  return seen;
});
console.log(JSON.stringify(views));
"""


def in_tcod_by_default(looks):
    """What is seen with the array indexed either way."""
    look = tcod.map.compute_fov
    return [look(clear.T, at, radius or 0).T | look(clear, at[::-1], radius or 0) for clear, at, radius in looks]


def in_tcod(looks):
    algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    return [tcod.map.compute_fov(clear.T, at, radius or 0, algorithm=algorithm).T for clear, at, radius in looks]


def in_rot(looks):
    if not ROT.exists():
        pytest.skip("run `npm ci` in web")
    question = json.dumps([(clear.tolist(), at, radius) for clear, at, radius in looks])
    answer = subprocess.run(["node", "-e", LOOK, ROT], input=question, capture_output=True, text=True, check=True)
    return [np.array(view) for view in json.loads(answer.stdout)]


engines = pytest.mark.parametrize(
    ("sight", "engine"), [("restrictive", in_tcod_by_default), (SHADOWCAST, in_tcod), ("precise", in_rot)]
)


def random_level(dice, side, watchers, targets):
    """The map, the tiles that sight passes, and the walls."""
    width, height, share = dice.randint(side // 2, side), dice.randint(side // 2, side), dice.choice([0.01, 0.05, 0.2])
    tiles = [(x, y) for x in range(width) for y in range(height)]
    people = dice.sample([(x, y) for x, y in tiles if x % 3 == y % 3 == 0], watchers + targets)
    walls = np.array([[dice.random() < share and (x, y) not in people for x in range(width)] for y in range(height)])
    fences = [(x, y) for x, y in tiles if walls[y, x] and dice.random() < 0.2]
    grass = [(x, y) for x, y in tiles if not walls[y, x] and dice.random() < (0.2 if (x, y) in people else share / 4)]
    clear = ~walls
    for x, y in fences:
        clear[y, x], walls[y, x] = True, False
    for x, y in grass:
        clear[y, x] = False
    pieces = {"watchers": people[:watchers], "targets": people[watchers:]}
    return hedgerow.Map.from_numpy(walls, fences=fences, grass=grass, **pieces), clear, walls


@engines
def test_the_same_tiles_are_seen(sight, engine):
    dice = random.Random(1)
    levels = [random_level(dice, 90 if i % 5 == 0 else 30, 1, 0) for i in range(400)]
    looks = [(clear, level.watchers[0], dice.choice([None, None, 1, 5, 13])) for level, clear, _ in levels]
    for (level, _, walls), (_, (x, y), radius), view in zip(levels, looks, engine(looks), strict=True):
        view[y, x] = False
        assert (level.seen(sight=sight, range=radius) == (view & ~walls)).all()


def test_the_view_from_a_point_is_what_tcod_gives_by_default():
    dice = random.Random(4)
    for level, clear, _ in (random_level(dice, 40, 1, 0) for _ in range(300)):
        at = level.watchers[0]
        assert (level.seen_from(at, sight="restrictive") == tcod.map.compute_fov(clear, at[::-1])).all()


@engines
def test_no_target_is_seen_after_a_plan(sight, engine):
    dice, looks, hidden, built = random.Random(2), [], [], 0
    for i in range(120):
        level, clear, _ = random_level(dice, 24, 2, 5)
        radius = dice.choice([None, 9])
        rules = {"clearance": i % 2, "keep_open": i % 3 == 0, "time_limit": 0 if i % 4 == 0 else 0.2}
        plan = hedgerow.shield(level, sight=sight, range=radius, **rules)
        if plan.count is not None:
            for x, y in plan.obstacles:
                clear[y, x] = False
            looks += [(clear, at, radius) for at in level.watchers]
            hidden += [level.targets] * len(level.watchers)
            built += plan.count
    assert built > 200
    for view, targets in zip(engine(looks), hidden, strict=True):
        assert not any(view[y, x] for x, y in targets)


@engines
def test_no_smaller_plan_would_do(sight, engine):
    dice, looks, targets = random.Random(3), [], []
    for _ in range(40):
        level, clear, _ = random_level(dice, 12, 1, 2)
        plan = hedgerow.shield(level, sight=sight)
        assert plan.status == "optimal"
        free = {(x, y) for y, x in np.argwhere(clear).tolist()} - {*level.watchers, *level.targets}
        spots = sorted(spot for spot in free if level.terrain(spot) == "floor")
        for fewer in itertools.combinations(spots, plan.count - 1) if 0 < plan.count <= 2 else []:
            built = clear.copy()
            for x, y in fewer:
                built[y, x] = False
            looks.append((built, level.watchers[0], None))
            targets.append(level.targets)
    assert len(looks) > 500
    for view, own in zip(engine(looks), targets, strict=True):
        assert any(view[y, x] for x, y in own)


@pytest.mark.filterwarnings("ignore::hedgerow.Note")
@pytest.mark.parametrize("sight", ["restrictive", SHADOWCAST])
def test_the_level_guide_ends_in_a_check_that_passes(tmp_path, sight):
    def check(level):
        level.save(tmp_path / "level.json")
        command = [sys.executable, ROOT / "examples/check_in_tcod.py", tmp_path / "level.json", "14"]
        return subprocess.run(command, capture_output=True, text=True).stdout

    yard = hedgerow.load(ROOT / "examples/yard.tmx")
    plan = hedgerow.shield(yard, sight=sight, range=14, clearance=1, keep_open=True)
    plan.save(tmp_path / "covered.tmx", cover_tile=9)
    assert check(hedgerow.load(tmp_path / "covered.tmx")).startswith("tcod sees 0 of 10 targets")
    assert check(yard).startswith("tcod sees 10 of 10 targets")
    assert hedgerow.load(tmp_path / "covered.tmx", replan=True) == yard


def test_a_patrol_and_roaming_widen_what_is_seen():
    level = hedgerow.Map.from_numpy(np.zeros((4, 5)), watchers=[{"at": (0, 0), "patrol": [(2, 0)]}])
    assert level.seen(sight="straight")[3].tolist() == [True, True, True, False, False]
    assert level.seen(sight="straight", roam=1)[3].tolist() == [True, True, True, True, False]


@pytest.mark.parametrize("sight", ["restrictive", SHADOWCAST])
def test_a_replay_in_tcod_never_sees_the_player(sight):
    def replayed(*rules):
        command = [sys.executable, "-m", "hedgerow", "solve", "level.json", "--timed", "--json", "--sight", sight]
        done = subprocess.run([*command, *rules], capture_output=True, text=True)
        Path("report.json").write_text(done.stdout)
        return json.loads(done.stdout)

    def is_seen(*usual):
        script = [sys.executable, ROOT / "examples/replay_in_tcod.py", "level.json", "report.json", *usual]
        return " 0 times" not in subprocess.run(script, capture_output=True, text=True).stdout

    waits = 0
    for seed in range(8):
        hedgerow.generate(30, 20, map="cave", patrols=1 + seed % 3, seed=seed).save("level.json")
        waits += replayed()["waits"] or 0
        assert not is_seen()
    hedgerow.load(ROOT / "examples/yard.tmx").save("level.json")
    report = replayed("--range", "7", "--cone", "60")
    assert waits > 0 and report["ticks"] and not is_seen("7", "60")
    straight = hedgerow.load("level.json").solve().positions
    Path("report.json").write_text(json.dumps({**report, "route": straight}))
    assert is_seen("7", "60")


@engines
def test_placed_watchers_see_all_in_the_engine(sight, engine):
    level = hedgerow.generate(24, 16, map="cave", seed=2)
    plan = hedgerow.guard(level, sight=sight, range=6, time_limit=1)
    seen = np.any(engine([(level.transparent(), at, 6) for at in plan.watchers]), axis=0)
    assert plan.count >= 2 and seen[level.walkable()].all()
    assert plan.apply().watchers == plan.watchers and "<svg" in plan.render("svg")
