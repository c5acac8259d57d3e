import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import networkx
import numpy as np
import pytest

import hedgerow


def command(*arguments, given=None):
    script = Path(sys.executable).with_name("hedgerow")
    return subprocess.run([script, *arguments], input=given, capture_output=True, text=True)


@pytest.mark.parametrize("page", ["games", "research"])
def test_the_worked_examples_run(root, page):
    blocks = re.findall(r"```python\n(.*?)```", (root / f"docs/{page}.md").read_text(), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, {})


def test_the_examples_in_the_docs_run(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    exec("\n".join(blocks), {})
    assert Path("book.pdf").read_bytes().startswith(b"%PDF") and Path("mazes-test.npz").exists()


@pytest.mark.filterwarnings("ignore::hedgerow.Note")
def test_every_recipe_gives_the_maze_that_it_always_gave(root):
    def listed(positions):
        return "".join(f" {x},{y}" for x, y in positions)

    for row in (root / "crates/hedgerow/tests/recipes.tsv").read_text().splitlines():
        expected, recipe = row.split("\t")
        made = hedgerow.generate(recipe=recipe)
        if "puzzle=" in recipe or "patrols=" in recipe:
            text = "".join(made.render("json").split())
        elif isinstance(made, hedgerow.Map):
            text = made.render("tiles")
        else:
            text = "".join(f"{x},{y}:{listed(made.passages((x, y)))};" for x, y in made.cells)
            text += f"doors{listed(made.doors)};ends{listed([made.start, *made.goals])}"
        value = 0xCBF29CE484222325
        for byte in text.encode():
            value = (value ^ byte) * 0x100000001B3 % 2**64
        assert (f"{value:016x}", made.recipe) == (expected, recipe)


def test_the_command_has_the_same_defaults():
    assert command("generate", "--seed", "3").stdout == f"{hedgerow.generate(seed=3)}\n"
    maze = hedgerow.generate(9, grid="circle", braid=30, seed=1)
    report = json.loads(command("analyze", "--json", given=maze.render("json")).stdout)
    assert vars(maze.analyze()).items() <= {**report, "exposure": None}.items()
    assert [command("solve", given="A#B").returncode, command("generate", "0").returncode] == [1, 2]


def test_networkx_loads_the_graph():
    maze = hedgerow.generate(12, 9, grid="hex", seed=2)
    graph = networkx.node_link_graph(json.loads(maze.render("graph")), edges="edges")
    ids = {tuple(node["cell"]): number for number, node in graph.nodes.items()}
    assert networkx.is_tree(graph)
    assert networkx.shortest_path_length(graph, ids[maze.start], ids[maze.goals[0]]) == maze.solve().steps


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, ">i4", np.int64, np.uint64, float])
def test_arrays_of_any_type_and_layout(dtype):
    tiles = hedgerow.generate(5, 3, seed=1).to_numpy()
    typed = tiles.astype(dtype)
    for array in [
        typed,
        np.asfortranarray(typed),
        typed[::-1].copy()[::-1],
        typed.repeat(2, 1)[:, ::2],
        typed.tolist(),
    ]:
        assert np.array_equal(hedgerow.Map.from_numpy(array).to_numpy(), tiles)
    assert hedgerow.Map.from_numpy(np.full((2, 2), 256)).to_numpy().all()


def test_positions_are_x_then_y():
    level = hedgerow.Map.from_numpy([[0, 1, 0], [0, 0, 0]])
    route = level.solve(start=np.array([0, 0]), goal=[2, 0])
    assert route.positions == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)] and (level.width, level.height) == (3, 2)
    assert hedgerow.Map.from_numpy([[0, 1, 0]]).solve(start=(0, 0), goal=(2, 0)) is None


def test_everything_pickles_and_is_shown():
    maze = hedgerow.generate(7, grid="triangle", seed=1)
    level = hedgerow.generate(12, 9, rooms=3, braid=50, watchers=3, targets=5, seed=1)
    plan = hedgerow.shield(level, sight="any", costs=np.ones((19, 25), int), progress=lambda *_: None)
    for thing in [maze, level, maze.solve(), level.solve(unseen=True, sight="any"), plan, hedgerow.loads("A*B\n.T.")]:
        copy = pickle.loads(pickle.dumps(thing))
        assert copy == thing and repr(copy) == repr(thing) and str(copy) == str(thing)
        assert copy._repr_svg_() == thing._repr_svg_() and copy._repr_svg_().startswith("<svg")
    assert len({maze, hedgerow.loads(maze.render("graph")), level}) == 2 and maze != hedgerow.generate(7, seed=1)


@pytest.mark.parametrize("board", ["T..S\n....", "2\nX T\nS X", "#####\n#T.S#\n#####", ">..S"])
def test_a_file_with_a_watcher_is_a_board(board):
    Path("room.txt").write_text(board)
    report = json.loads(command("shield", "room.txt", "--json").stdout)
    room = hedgerow.load(Path("room.txt"))
    assert room.start is None and hedgerow.shield(room).obstacles == [tuple(pos) for pos in report["obstacles"]]


def test_a_guess_is_a_warning_at_the_callers_line():
    with pytest.warns(hedgerow.Note, match="'1' is wall") as caught:
        hedgerow.loads("1,1,1\n0,0,0\n1,1,1")
    assert caught[0].filename == __file__
    with pytest.warns(hedgerow.Note, match="the start is 0,0"):
        assert hedgerow.Map.from_numpy(np.zeros((3, 3), int)).solve().steps == 4


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: hedgerow.generate(0), hedgerow.UsageError, "least size"),
        (lambda: hedgerow.generate(-1), ValueError, "width=-1"),
        (lambda: hedgerow.generate(10**6), hedgerow.LimitError, "limit"),
        (lambda: hedgerow.generate(algorithm="wilsen"), ValueError, "did you mean 'wilson'"),
        (lambda: hedgerow.generate(algoritm="wilson"), TypeError, "did you mean 'algorithm'"),
        (lambda: hedgerow.generate(recipe="square:3x3:prim:seed=1", seed=2), TypeError, "seed"),
        (lambda: hedgerow.generate(3).solve(goal=(3, 0)), ValueError, "off the grid"),
        (lambda: hedgerow.generate(3, grid="hex").to_numpy(), ValueError, "square"),
        (lambda: hedgerow.generate(3).save("no/such/maze.svg"), FileNotFoundError, "maze.svg"),
        (lambda: hedgerow.load("missing.txt"), FileNotFoundError, "missing.txt"),
        (lambda: hedgerow.loads("###\n#?#\n###"), hedgerow.InputError, r"line 2, column 2.*\(wall=\)"),
        (lambda: hedgerow.Map.from_numpy([[0, 1], [0]]), ValueError, "length"),
        (lambda: hedgerow.Map.from_numpy([[0.5]]), ValueError, "whole"),
        (lambda: hedgerow.Map.from_numpy(np.zeros((0, 3))), ValueError, "no tiles"),
        (lambda: hedgerow.book("plan.toml"), ValueError, "are PDFs"),
        (lambda: hedgerow.Map.from_numpy([[0]], watchers=[(0, 0)], targets=[(0, 0)]), ValueError, "two pieces"),
        (lambda: hedgerow.batch(10**14, 16), MemoryError, "out of memory"),
        (lambda: hedgerow.book("b.pdf", sections=[{"cuont": 3}]), TypeError, "cuont"),
    ],
)
def test_bad_input_is_an_ordinary_exception(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_saved_pickles_and_data_sets_still_open(root):
    maze, route, level, plan = pickle.loads((root / "python/tests/saved/all.pickle").read_bytes())
    assert maze == hedgerow.generate(recipe="hex:3x3:prim:seed=1") and route == maze.solve() and str(route)
    assert level == hedgerow.loads("T.S") and str(plan) == "TOS"
    saved, fresh = np.load(root / "python/tests/saved/three.npz"), hedgerow.batch(3, 4, seed=7)
    assert all(np.array_equal(saved[key], fresh[key]) for key in saved) and len(saved) == 6


def test_a_pickled_plan_with_an_array_of_costs_still_opens():
    plan = hedgerow.shield(hedgerow.loads("T...S"), costs=[[1, 5, np.inf, 3, 1]])
    state = {**vars(plan), "_rules": {"costs": (5, 1, np.array([1, 5, 2**32 - 1, 3, 1], "<u4").tobytes())}}
    old = hedgerow.Plan.__new__(hedgerow.Plan)
    old.__setstate__(state)
    assert old.render("lp") == plan.render("lp") and "3 x_3_0" in old.render("lp")


def test_the_types_and_the_help_list_every_option_of_the_library():
    names = {name for name, _ in hedgerow._core.settings("generate")}
    assert names == set(hedgerow._settings.GenerateOptions.__annotations__) - {"progress"} | {"width", "height"}
    assert all(f"\n{name}: " in hedgerow.generate.__doc__ for name in names) and len(names) > 25
