"""The Gymnasium environments."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import hedgerow
from hedgerow.gym import Tile

MAZE, STEALTH, PATROLLED = "hedgerow/Maze-v0", "hedgerow/Stealth-v0", "hedgerow/Stealth-v1"
KEYS = "hedgerow/Keys-v0"
CASES = [
    (KEYS, {"view": 5}),
    (MAZE, {"sizes": [2, 4], "split": "train", "levels": 9}),
    (MAZE, {}),
    (MAZE, {"width": 2, "window": 3, "algorithm": "wilson", "max_steps": 20}),
    (MAZE, {"width": 9, "height": 4, "map": "scatter", "steps": (3, 6), "ends": "random"}),
    (STEALTH, {"window": 7}),
    (STEALTH, {"map": None, "width": 6, "braid": 100, "watchers": 1}),
    (PATROLLED, {"window": 9, "max_steps": 300}),
]


def walk(env, positions):
    sides = {(0, -1): 0, (1, 0): 1, (0, 1): 2, (-1, 0): 3, (0, 0): 4}
    return [env.step(sides[tuple(step)])[1:4] for step in np.diff(positions, axis=0)]


# Gymnasium says so of any name that has a higher version.
@pytest.mark.filterwarnings("error", "ignore:.*Stealth-v0 is out of date")
@pytest.mark.parametrize(("name", "options"), CASES)
def test_gymnasium_finds_no_fault(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


@pytest.mark.parametrize(("name", "options"), CASES)
def test_the_vector_form_is_many_single_ones(name, options):
    own, plain = (gymnasium.make_vec(name, 6, mode, **options) for mode in (None, "sync"))
    assert isinstance(own, hedgerow.gym.MazeVectorEnv) and own.observation_space == plain.observation_space
    assert np.array_equal(own.reset(seed=5)[0], plain.reset(seed=5)[0])
    endings = 0
    for actions in np.random.default_rng(1).integers(own.single_action_space.n, size=(1200, 6)):
        ours, theirs = own.step(actions), plain.step(actions)
        assert all(np.array_equal(a, b) for a, b in zip(ours[:4], theirs[:4], strict=True))
        endings += (ours[2] | ours[3]).sum()
    assert endings > 0 and np.array_equal(own.reset()[0], plain.reset()[0])


def test_the_levels_are_those_of_a_batch_and_a_shortest_route_wins():
    env, data = gymnasium.make(MAZE, width=5, braid=40, seed=9), hedgerow.batch(4, 5, braid=40, seed=9)
    for tiles in data["tiles"]:
        observation, info = env.reset()
        assert np.array_equal(observation == Tile.WALL, tiles)
        assert hedgerow.generate(recipe=info["recipe"]).to_map() == env.unwrapped.map
        *on_the_way, last = walk(env, env.unwrapped.map.solve().positions)
        assert set(on_the_way) == {(0, False, False)} and last == (1, True, False)


def test_moving_guards_catch_the_agent_just_when_a_check_says_so():
    env, dice = gymnasium.make(PATROLLED, seed=3), np.random.default_rng(1)
    for _ in range(8):
        env.reset()
        level = env.unwrapped.map
        best = level.solve(timed=True).positions
        *on_the_way, last = walk(copy.deepcopy(env), best)
        assert set(on_the_way) == {(0, False, False)} and last == (1, True, False)
        for route in level.solve().positions, *([best[0]] * int(late) + best for late in dice.integers(1, 48, 4)):
            fault, outcomes = level.check(route, timed=True).first_fault, walk(copy.deepcopy(env), route)
            tick, reward = next((tick, own[0]) for tick, own in enumerate(outcomes, 1) if own[1])
            assert (tick, reward) == ((fault.step, -1) if fault else (len(route) - 1, 1))
    with pytest.raises(hedgerow.UsageError, match="4 to wait"):
        env.step(5)


def test_a_window_is_the_level_round_the_agent():
    whole, near = (gymnasium.make(MAZE, map="scatter", window=window) for window in (None, 5))
    whole.reset(seed=1), near.reset(seed=1)
    for action in np.random.default_rng(1).integers(4, size=40):
        padded = np.pad(whole.step(action)[0], 2, constant_values=Tile.WALL)
        ((y, x),) = np.argwhere(padded == Tile.AGENT)
        assert np.array_equal(near.step(action)[0], padded[y - 2 : y + 3, x - 2 : x + 3])


def test_stealth_can_always_be_won_and_ends_in_sight():
    env, rules = gymnasium.make(STEALTH), {"sight": "shadowcast", "range": 4}
    for seed in range(20):
        observation, _ = env.reset(seed=seed)
        level = env.unwrapped.map
        assert walk(env, level.solve(unseen=True, **rules).positions)[-1] == (1, True, False)
        seen = level.seen(**rules)
        assert np.array_equal(observation == Tile.SEEN, seen & (observation != Tile.WATCHER))
        y, x = np.unravel_index(np.where(seen, level.distances(), np.inf).argmin(), seen.shape)
        env.reset(seed=seed)
        assert walk(env, level.solve(goal=(x, y)).positions)[-1] == (-1, True, False)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_environment_does(twin_of):
    env = gymnasium.make(MAZE, width=4).unwrapped
    env.reset(seed=3)
    env.reset()
    actions = np.random.default_rng(1).integers(4, size=30)
    for action in actions[:10]:
        env.step(action)
    twin = twin_of(env)
    for action in actions[10:]:
        assert np.array_equal(twin.step(action)[0], env.step(action)[0])
    assert twin.reset()[1] == env.reset()[1]


def test_the_options_of_a_reset_hold_for_that_episode():
    env = gymnasium.make(MAZE, width=4, algorithm="wilson")
    assert ":prim:" in env.reset(seed=1, options={"algorithm": "prim"})[1]["recipe"]
    assert ":wilson:" in env.reset()[1]["recipe"]
    for options in ({"width": 5}, {"colour": 1}):
        with pytest.raises((hedgerow.UsageError, TypeError)):
            env.reset(options=options)


def test_rendering_shows_the_whole_level():
    frames = {}
    for mode in ("ansi", "rgb_array"):
        env = gymnasium.make(MAZE, render_mode=mode, window=3, recipe="square:3x2:wilson:seed=1")
        env.reset()
        frames[mode] = env.render()
    assert frames["ansi"] == env.unwrapped.map.render("tiles")
    assert np.array_equal(frames["rgb_array"][::16, ::16].max(axis=2) < 50, env.unwrapped.map.to_numpy())


def test_what_cannot_work_is_refused():
    for name, options in [
        (MAZE, {"grid": "hex"}),
        (MAZE, {"window": 4}),
        (STEALTH, {"map": "scatter", "density": 0, "range": 99}),
    ]:
        with pytest.raises(hedgerow.UsageError):
            gymnasium.make(name, **options)
    env = gymnasium.make(MAZE).unwrapped
    env.reset()
    for action in (4, -1, 256, 1.5):
        with pytest.raises(hedgerow.UsageError):
            env.step(action)


def recipes_of(count, seed=1, **options):
    env = gymnasium.make(MAZE, **options)
    return [env.reset(seed=None if i else seed)[1]["recipe"] for i in range(count)]


def test_held_out_levels_are_those_of_a_split_data_set():
    hedgerow.dataset("set.jsonl", 100, 4, seed=1, split=(80, 10, 10))
    for part in ("train", "test"):
        rows = [row["recipe"] for _, row in hedgerow.load_dataset(f"set-{part}.jsonl")]
        assert recipes_of(len(rows), width=4, split=part) == rows


def test_a_fixed_number_of_levels_is_the_same_for_every_seed_and_has_each_size():
    pools = [set(recipes_of(60, seed, levels=5, sizes=[3, 5])) for seed in (1, 2)]
    assert pools[0] == pools[1] and len(pools[0]) == 5
    assert {recipe.split(":")[1] for recipe in pools[0]} == {"3x3", "5x5"}


def test_a_gate_is_shut_until_its_key_is_fetched():
    env = gymnasium.make(KEYS)
    observation, _ = env.reset(seed=1)
    assert Tile.KEY in observation and Tile.GATE in observation
    direct = hedgerow.Map.from_arrays(observation != Tile.WALL)
    level = env.unwrapped.map
    assert not any(ended for _, ended, _ in walk(env, direct.solve(start=level.start, goal=level.goals[0]).positions))
    env.reset(seed=1)
    assert walk(env, level.solve().positions)[-1] == (1, True, False)


def test_a_view_turns_with_the_agent_and_stops_at_walls():
    env, whole = gymnasium.make(MAZE, view=5), gymnasium.make(MAZE)
    env.reset(seed=1)
    level, facing = whole.reset(seed=1)[0], 1
    for action in np.random.default_rng(1).choice([0, 1, 2, 2], 200):
        view, facing = env.step(action)[0], (facing + [-1, 1, 0][action]) % 4
        level = whole.step(facing)[0] if action == 2 else level
        turned = np.rot90(np.pad(level, 5, constant_values=Tile.WALL), facing)
        ((y, x),) = np.argwhere(turned == Tile.AGENT)
        truth, is_seen = turned[y - 4 : y + 1, x - 2 : x + 3], view != Tile.HIDDEN
        assert (view == truth)[is_seen].all() and is_seen[3:, 1:4].all()
        assert truth[3, 2] != Tile.WALL or not is_seen[:3, 2].any()


@pytest.mark.parametrize("options", [{"max_episode_steps": 5}, {"max_episode_steps": 9, "max_steps": 4}])
def test_the_vector_form_has_the_info_and_the_limit_of_single_ones(options):
    own, singles = (gymnasium.make_vec(MAZE, 8, mode, width=2, **options) for mode in ("vector_entry_point", "sync"))
    assert list(own.reset(seed=1)[1]["recipe"]) == list(singles.reset(seed=1)[1]["recipe"])
    for actions in np.random.default_rng(1).integers(1, 3, (40, 8)):
        (*ours, info), (*theirs, wanted) = own.step(actions), singles.step(actions)
        assert all(map(np.array_equal, ours, theirs))
        assert {key: list(value) for key, value in info.items()} == {key: list(value) for key, value in wanted.items()}
