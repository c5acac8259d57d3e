"""Prompts, marking, labels and drawn answers, against stand-ins that know only what a model would be shown."""

import collections
import csv
import io
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import hedgerow

WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def rows_of(name="set.jsonl", count=30, **options):
    hedgerow.dataset(name, count, seed=3, **options)
    return [row for _, row in hedgerow.load_dataset(name)]


def marks_for(rows, model, name="set.jsonl"):
    replies = [json.dumps({"index": row["index"], "response": model(row["prompt"])}) for row in reversed(rows)]
    Path("replies.jsonl").write_text("\n".join(replies))
    return hedgerow.mark(name, "replies.jsonl", shortest=True)


def floor_of(rows, wall="#"):
    graph = nx.grid_2d_graph(len(rows[0]), len(rows))
    graph.remove_nodes_from([(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == wall])
    return graph


def by_grid(prompt, stride=None):
    rows = prompt.split("\n\n")[1].split("\n")
    start, goal = (next((row.index(end), y) for y, row in enumerate(rows) if end in row) for end in "SG")
    if not nx.has_path(floor_of(rows), start, goal):
        return "I looked everywhere.\n<answer>no route</answer>"
    steps = np.diff(nx.shortest_path(floor_of(rows), start, goal), axis=0)[:: stride or 1 + ("two char" in prompt)]
    names = [next(name for name, way in WAYS.items() if way == tuple(step)) for step in steps]
    return "Final answer: " + ", then ".join(f"{name} {len(list(run))} times" for name, run in itertools.groupby(names))


def by_list(prompt):
    lines = [re.findall(r"\(\d+,\d+\)", line) for line in prompt.split("\n")]
    graph = nx.DiGraph({line[0]: line[1:] for line in lines[1:] if line})
    return "\\boxed{" + " ".join(nx.shortest_path(graph, *lines[0])) + "}"


@pytest.mark.parametrize(
    ("model", "options"),
    [
        (by_grid, {"prompts": "grid", "sizes": [3, 6], "ends": "random", "braid": 50, "unsolvable": 40}),
        (by_grid, {"prompts": "grid", "width": 9, "map": "scatter", "unsolvable": 40}),
        (by_list, {"prompts": "list", "width": 5, "weave": 100}),
        (by_list, {"prompts": "list", "width": 3, "grid": "circle"}),
    ],
)
def test_a_prompt_says_all_that_is_needed(model, options):
    rows = rows_of(**options)
    marks = marks_for(rows, model)
    assert (marks["accuracy"], marks["unreadable"]) == (1, 0)
    assert [verdict["index"] for verdict in marks["verdicts"]] == [row["index"] for row in reversed(rows)]
    assert len({row["prompt"] for row in rows}) == 30
    assert hedgerow.mark("set.jsonl", "set.jsonl")["accuracy"] == 1


def test_the_summary_counts_apart_what_is_unreadable_and_what_has_the_other_unit():
    replies = itertools.cycle([by_grid, by_grid, lambda prompt: by_grid(prompt, 1), lambda _: "I give up"])
    marks = marks_for(rows_of(count=40, sizes=[4, 5], prompts="grid"), lambda prompt: next(replies)(prompt))
    assert [marks[key] for key in ("passed", "wrong", "unreadable", "would_pass")] == [20, 10, 10, {"tiles": 10}]
    # Wilson's interval for 20 of 40, as R's prop.test gives it without a correction.
    assert marks["interval"] == pytest.approx([0.352, 0.648], abs=1e-3)
    assert [(group["group"], group["answers"]) for group in marks["by_size"]] == [("4x4", 20), ("5x5", 20)]


def test_a_near_miss_is_one_wall_from_a_route():
    assert (
        len({row["prompt"].count("(") for row in rows_of(width=6, algorithm="wilson", prompts="list", unsolvable=50)})
        == 1
    )
    rows_of(count=60, width=5, braid=60, unsolvable=50)
    misses = [(maze, row) for maze, row in hedgerow.load_dataset("set.jsonl") if not row["solvable"]]
    assert 15 < len(misses) < 45
    for maze, row in misses:
        tiles = maze.to_numpy()
        assert not maze.solve() and "recipe" not in row
        tiles[tuple(np.sum(row["near_miss"], axis=0)[::-1] + 1)] = 0
        assert nx.has_path(floor_of(tiles, 1), (1, 1), (9, 9))


@pytest.mark.parametrize("puzzle", ["sequence", "sums", "collect", "keys", "arrows", "no-left-turn", "ice", "jump"])
def test_a_puzzle_states_its_rule_and_its_moves_pass(puzzle):
    misses = {} if puzzle == "jump" else {"unsolvable": 40}
    rows = rows_of(count=4, width=7, puzzle=puzzle, prompts="grid", include=["moves"], **misses)
    moves = {row["prompt"]: ", ".join(row["directions"] or ["no route"]) for row in rows}
    assert all("There is a rule" in prompt for prompt in moves) and marks_for(rows, moves.get)["accuracy"] == 1


def test_pictures_lie_beside_the_file_and_templates_are_filled():
    for row in rows_of(count=2, width=4, prompts="picture", include=["pngs"]):
        assert hedgerow.load(row["picture"]).solve().steps == row["steps"]
        assert Path(row["picture"].replace(".png", "-solved.png")).exists()
    Path("own.txt").write_text('{width} wide:\n{grid}\nSay \\boxed{moves} or {"moves": []}\n')
    (row,) = rows_of(count=1, width=2, prompts="own.txt")
    assert re.fullmatch(r'2 wide:\n[#SG. \n]+Say \\boxed\{moves\} or \{"moves": \[\]\}', row["prompt"])
    with pytest.raises(hedgerow.Error, match="gird"):
        rows_of(prompts="{gird}")


@pytest.mark.parametrize("options", [{"width": 14, "map": "scatter", "density": 30}, {"width": 5, "braid": 100}])
def test_one_route_leaves_one_and_a_csv_is_its_own_answer(options):
    hedgerow.dataset("set.csv", 20, seed=1, one_route=True, **options)
    for row in csv.DictReader(Path("set.csv").read_text().splitlines()):
        question, side = row["question"], round(len(row["question"]) ** 0.5)
        ends = [divmod(question.index(end), side)[::-1] for end in "SG"]
        routes = nx.all_shortest_paths(floor_of([question[y * side :][:side] for y in range(side)]), *ends)
        assert [len(route) - 1 for route in itertools.islice(routes, 2)] == [int(row["rating"])]
    assert hedgerow.mark("set.csv", "set.csv", shortest=True)["accuracy"] == 1


def test_labels_agree_with_a_plain_search():
    options = {"width": 5, "height": 4, "braid": 70, "ends": "random"}
    arrays = hedgerow.batch(10, seed=3, include=["moves", "distances"], **options)
    for i, row in enumerate(rows_of(count=10, include=["moves", "distances", "trace"], **options)):
        far = nx.shortest_path_length(floor_of(arrays["tiles"][i], 1), tuple(arrays["goal_tile"][i]))
        assert arrays["distances"][i].tolist() == [[far.get((x, y), -1) for x in range(11)] for y in range(9)]
        assert row["distances"] == (arrays["distances"][i, 1::2, 1::2] // 2).tolist()
        assert [list(WAYS)[side] for side in arrays["moves"][i] if side >= 0] == row["directions"]
        assert np.diff(row["route"], axis=0).tolist() == [list(WAYS[name]) for name in row["directions"]]
        closed = [int(g) + int(h) for g, h in re.findall(r"close \d+ \d+ c(\d+) c(\d+)", row["trace"])]
        assert closed == sorted(closed) and closed[-1] == row["steps"] == row["trace"].count("plan") - 1


def test_no_mirror_image_is_in_two_parts_of_a_split():
    options = {"algorithm": "wilson", "unique": True, "up_to_symmetry": True, "seed": 1}
    files = hedgerow.dataset("set.npz", 200, 4, 3, split=(80, 20), **options)["files"]
    assert [path.name for path in files] == ["set-train.npz", "set-test.npz"]
    seen = collections.Counter()
    for tiles in np.concatenate([np.load(path)["tiles"] for path in files]):
        seen.update({np.rot90(image, turn).tobytes() for image in (tiles, tiles[::-1]) for turn in (0, 2)})
    assert max(seen.values()) == 1
    # The grid of 3x3 has 192 spanning trees, which are 28 up to symmetry.
    with pytest.raises(hedgerow.UsageError, match="only 28 different"):
        hedgerow.batch(29, 3, **options)


@pytest.mark.skipif(sys.platform != "linux", reason="the unit of memory differs")
@pytest.mark.parametrize("filling", ["RL", "Let me go right, then think again.\n"])
def test_a_long_reply_takes_little_more_memory_than_its_size(filling):
    rows_of(count=1, width=3)
    Path("long.jsonl").write_text(json.dumps({"response": filling * (20_000_000 // len(filling)) + "\nAnswer: up, up"}))
    script = "import hedgerow, re; assert hedgerow.mark('set.jsonl', 'long.jsonl')['wrong'] == 1\n"
    script += r"print(re.search(r'VmHWM:\s*(\d+)', open('/proc/self/status').read())[1])"
    assert int(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout) < 170_000


def drawn(maze, cells, color="blue", erased=None):
    """A picture of a closed square maze with a shaky line through `cells`, and where a cell lies in it."""
    picture = Image.open(io.BytesIO(maze.render("png", cell_size=40))).convert("RGB")
    ys, xs = np.nonzero(np.asarray(picture).max(axis=2) < 80)
    corner = np.array([xs.min() + xs.max() - 40 * maze.width, ys.min() + ys.max() - 40 * maze.height]) / 2
    pen, random = ImageDraw.Draw(picture), np.random.default_rng(1)
    if erased:
        middle = corner + 40 * (np.mean(erased, axis=0) + 0.5)
        pen.rectangle([*(middle - 16), *(middle + 16)], "white")
    points = corner + 40 * (np.array(cells) + 0.5) + random.uniform(-5, 5, (len(cells), 2))
    pen.line([tuple(point) for point in points], color, 3)
    return picture


def photographed(picture, turn):
    page = Image.new("RGB", (picture.width + 120, picture.height + 160), "white")
    page.paste(picture, (60, 80))
    table = (90, 70, 50)
    page = page.rotate(turn, Image.Resampling.BICUBIC, True, fillcolor=table)
    leaning = (0.8, 0.04, -30, 0.02, 0.85, -30, 0.00012, 0.0002)
    page = page.transform((1100, 1100), Image.Transform.PERSPECTIVE, leaning, Image.Resampling.BICUBIC, fillcolor=table)
    light = np.linspace(0.55, 0.95, 1100)[:, None, None] * [1, 0.96, 0.88]
    pixels = np.asarray(page.filter(ImageFilter.GaussianBlur(1))) * light + np.random.default_rng(2).normal(
        0, 4, (1100, 1100, 3)
    )
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def judged(maze, picture):
    picture.save("drawn.jpg", quality=85)
    return maze.check(drawing="drawn.jpg")


@pytest.mark.parametrize(("color", "turn"), [("red", None), ("black", None), ("#777", 12), ("blue", 200)])
def test_a_drawn_line_is_judged_where_it_goes(color, turn):
    maze = hedgerow.generate(9, 7, algorithm="backtracker", closed=True, seed=4)
    route = maze.solve().positions

    def verdict(cells, **options):
        picture = drawn(maze, cells, color, **options)
        return judged(maze, picture if turn is None else photographed(picture, turn))

    assert verdict(route).shortest
    short = verdict(route[:-3])
    assert (short.first_fault.kind, short.first_fault.at, short.drawing["joins_ends"]) == (
        "unfinished",
        route[-4],
        False,
    )
    pairs = itertools.combinations(range(len(route)), 2)
    i, j = next((i, j) for i, j in pairs if j > i + 3 and np.abs(np.subtract(route[i], route[j])).sum() == 1)
    cut = verdict(route[: i + 1] + route[j:])
    assert (cut.first_fault.kind, cut.first_fault.at, cut.drawing["joins_ends"]) == ("blocked", route[i], True)
    assert verdict(route + route[j:][::-1] + [route[i]]).first_fault.kind == "blocked"
    erased = verdict(route[: i + 1] + route[j:], erased=[route[i], route[j]])
    assert (erased.first_fault.kind, len(erased.drawing["altered"])) == ("altered", 1)


def test_a_branch_through_a_tile_of_wall_fails_a_sound_line():
    level = hedgerow.generate(6, algorithm="backtracker", closed=True, seed=4).to_map()
    route = level.solve().positions
    picture = Image.open(io.BytesIO(level.solve().render("png", cell_size=40))).convert("RGB")
    assert judged(level, picture).passes
    x, y = next((x, y) for x, y in route if [level.terrain((x, y + i)) for i in (1, 2)] == ["wall", "floor"])
    middle = np.array(picture.size) / 2 + 40 * (np.array([x, y]) - 6)
    ImageDraw.Draw(picture).line([*middle, *(middle + (0, 80))], "red", 5)
    assert judged(level, picture).first_fault.kind == "blocked"


@pytest.mark.parametrize("options", [{}, {"grid": "hex"}, {"grid": "triangle"}, {"grid": "circle"}, {"map": "scatter"}])
def test_our_own_solution_passes_a_blank_does_not_and_another_maze_is_refused(options):
    maze, other = (hedgerow.generate(8, seed=seed, **options) for seed in (1, 2))
    assert maze.check(drawing=maze.solve().render("png")).shortest
    assert maze.check(drawing=maze.render("png")).first_fault.kind == "unreadable"
    with pytest.raises(hedgerow.InputError, match="not found"):
        maze.check(drawing=other.solve().render("png"))
