"""Each setting has its effect in every front that can hold it, and one request gives one result in all of them.

The npm package takes part when HEDGEROW_WITH_NODE is set, since it has to be built first.
"""

import dataclasses
import functools
import hashlib
import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hedgerow

pytestmark = pytest.mark.filterwarnings("ignore::hedgerow.Note")

ROOT = Path(__file__).parents[2]
FILES = {
    "cross.txt": "..###..\n..###..\n#######\n#######\n..###..\n",
    "field.txt": "A....\n.#.#.\n.....\n.#^#.\n....B\n",
    "room.txt": "T......S\n........\n..#.....\n......A.\nS..<...B\n",
    "lane.txt": "#T#\n#.#\n#.#\n#S#\n",
    "unlike.txt": "ooxoo\nooxoo\nooooo\n",
    "lone.txt": "#.#\n#S#\n",
    "gate.txt": "A.S.T#\n###.##\nB...##\n",
    "covered.txt": "T.O.S\n",
    "field-costs.txt": "1 9 9 9 9\n1 1 1 1 1\n1 1 1 1 1\n9 9 9 9 1\n9 9 9 9 1\n",
    "room-costs.txt": "1 9 9 9 9 2 9 1\n" * 5,
    "doors.json": json.dumps(
        {
            "format": 3,
            "kind": "map",
            "width": 3,
            "height": 2,
            "start": [0, 0],
            "goals": [[2, 0]],
            "tiles": [".D.", "..."],
        }
    ),
    "plan.toml": "title = 'Planned'\n",
    "tiles.tsj": json.dumps({"name": "t", "tilecount": 2, "tiles": [{"id": 1, "type": "wall"}]}),
}
LAYERS = [("walls", [0, 2, 0, 0, 0, 0]), ("trees", [0, 0, 0, 0, 1, 0])]


def tiled(**more):
    layers = [{"type": "tilelayer", "name": name, "width": 3, "height": 2, "data": data} for name, data in LAYERS]
    size = {"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal"}
    return json.dumps({**size, "type": "map", "layers": layers, "tilesets": [], **more})


def ldtk_level(name, values):
    walls = {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 3, "__gridSize": 8, "intGridCsv": values}
    return {"identifier": name, "pxWid": 24, "pxHei": 8, "layerInstances": [walls]}


FONT = Path("font.ttf")
MAZE = {
    "grid": "hex",
    "shape": "diamond",
    "mask": Path("cross.txt"),
    "text": ("A", {"size": None}),
    "reveal_text": ("I", {"size": None}),
    "font": (FONT, {"text": "A", "size": None}),
    "difficulty": 1,
    "seed": 2**64 - 1,
    "map": "cave",
    "density": (10, {"map": "scatter"}),
    "algorithm": "wilson",
    "stroke": 1,
    "newest": 10,
    "winding": 90,
    "reveal": ("diamond", {"size": 24}),
    "weave": 80,
    "floors": 2,
    "stairs": (20, {"floors": 2}),
    "floor": (2, {"map": "dungeon", "floors": 2, "size": 15}),
    "chunk": 8,
    "rooms": 1,
    "braid": 50,
    "ends": "sides",
    "start": [3, 0],
    "goal": [2, 2],
    "closed": True,
    "watchers": 2,
    "targets": 2,
    "patrols": (1, {"map": "dungeon", "size": 21}),
    "puzzle": "keys",
    "labels": "A..E",
    "sums": "x 7",
    "items": (1, {"puzzle": "collect"}),
}
VISION = {"sight": "diagonal", "range": 1.5, "cone": 300, "roam": 1}
COLORS = {
    "style": "ribbon",
    "theme": "night",
    "wall_width": "1mm",
    "wall_color": "navy",
    "route_color": "teal",
    "background": "ivory",
    "start_picture": "mouse",
    "goal_picture": "cheese",
    "marks": False,
    "topic": "space",
}

# For each operation: a request, and for each setting a value that changes its result. A pair is that value and what
# else the request needs for it. "file" is what is read, and "size" stands for a width and a height too.
CASES = {
    "generate": (
        {"size": 12, "seed": 1},
        {
            **MAZE,
            "size": 5,
            "window": [-3, 5],
            "recipe": ("hex:4x4:prim:seed=3", {"size": None, "seed": None}),
            "paper": ("a5", {"size": None}),
            "landscape": (True, {"size": None, "paper": "a5"}),
            "title": ("Go", {"size": None, "paper": "a5"}),
            "look": ({"topic": "ocean"}, {"size": None}),
            "reseed": (4, {"size": None, "seed": None, "recipe": "square:2x2:prim:seed=1"}),
            "most_cells": (3, {"size": None, "seed": None, "recipe": "square:2x2:prim:seed=1"}),
        },
    ),
    "read": (
        {"file": Path("field.txt"), "purpose": "convert"},
        {
            "format": "json",
            "purpose": ("shield", {"file": Path("lone.txt")}),
            "level": ("Two", {"file": Path("two.ldtk")}),
            "start": [2, 0],
            "goal": [2, 2],
            "start_pixel": ([60, 60], {"file": Path("maze.png")}),
            "goal_pixel": ([60, 60], {"file": Path("maze.png")}),
            "page": (2, {"file": Path("book.pdf")}),
            "moves": 8,
            "wall": ("o", {"file": Path("unlike.txt")}),
            "wall_layer": (["trees"], {"file": Path("level.tmj")}),
            "wall_tiles": ([1], {"file": Path("level.tmj")}),
            "watcher_kinds": (["ogre"], {"file": Path("peopled.tmj")}),
            "target_kinds": (["ogre"], {"file": Path("peopled.tmj")}),
            "replan": (True, {"file": Path("covered.txt"), "purpose": "shield"}),
            "linked_files": ({"other.tsj": FILES["tiles.tsj"]}, {"file": Path("linked.tmj")}),
        },
    ),
    "solve": (
        {"file": Path("field.txt")},
        {
            **{name: (value, {"unseen": True, "file": Path("watched.txt")}) for name, value in VISION.items()},
            "start": [2, 0],
            "goal": [2, 2],
            "start_pixel": ([60, 60], {"file": Path("maze.png")}),
            "goal_pixel": ([60, 60], {"file": Path("maze.png")}),
            "sight": ("any", {"unseen": True, "file": Path("aslant.txt")}),
            "forget_rules": (True, {"unseen": True, "file": Path("short-sighted.json")}),
            "solver": ("wall-follower", {"file": Path("room.txt"), "start": [0, 1]}),
            "unseen": True,
            "timed": (True, {"file": Path("patrolled.json")}),
            "costs": Path("field-costs.txt"),
            "moves": (8, {"file": Path("room.txt"), "start": [0, 1]}),
            "cut_corners": ("one", {"moves": 8}),
            "footprint": (2, {"file": Path("room.txt"), "start": [3, 1], "goal": [7, 0]}),
            "opens_doors": (True, {"file": Path("doors.json")}),
            "blocked": ([2, 1], {"start": [2, 0], "goal": [2, 2]}),
            "limit": (1.5, {"nearest": True}),
            "nearest": (True, {"goal": [2, 2], "blocked": [2, 1], "limit": 2}),
        },
    ),
    "check": (
        {"file": Path("field.txt"), "answer": "RLRRRRDDDD"},
        {
            "answer": "DDDD",
            "drawing": (Path("maze.png"), {"file": Path("maze.json"), "answer": None}),
            "answer_key": ("mine", {"answer": '{"mine": "RRRRDDDD"}'}),
            "rows_first": (True, {"answer": "(0,0) (0,1) (0,2) (1,2)"}),
            "shortest": True,
            "timed": (True, {"file": Path("patrolled.json"), "answer": "R.RRR"}),
            "sight": ("any", {"timed": True, "file": Path("aslant.txt"), "answer": "RR"}),
            "cone": (300, {"timed": True, "file": Path("watched.txt"), "answer": "DRRRR"}),
            "range": (1.5, {"timed": True, "file": Path("watched.txt"), "answer": "DDDRRRRRRRR"}),
            "roam": (3, {"timed": True, "file": Path("watched.txt"), "answer": "DRRR"}),
            "forget_rules": (True, {"timed": True, "file": Path("short-sighted.json"), "answer": "R"}),
        },
    ),
    "analyze": (
        {"file": Path("field.txt")},
        {
            "file": Path("maze.png"),
            "exposure": True,
            **{name: (value, {"exposure": True}) for name, value in {**VISION, "sight": "straight"}.items()},
            "forget_rules": (True, {"exposure": True, "file": Path("short-sighted.json")}),
        },
    ),
    "guard": (
        {"file": Path("room.txt"), "sight": "straight"},
        {
            "sight": "any",
            "range": 1.5,
            "cone": (90, {"watch": "floor"}),
            "forget_rules": (True, {"file": Path("short-sighted.json")}),
            "watch": "floor",
            "twice": True,
            "best": (1, {"watch": "floor"}),
            "partial": True,
            "places": ("corners", {"watch": "floor"}),
            "costs": (Path("room-costs.txt"), {"watch": "floor"}),
            "time_limit": -1,
        },
    ),
    "shield": (
        {"file": Path("room.txt")},
        {
            **VISION,
            "cone": (300, {"sight": "diagonal", "file": Path("behind.txt")}),
            "forget_rules": (True, {"file": Path("short-sighted.json")}),
            "budget": 1,
            "costs": Path("room-costs.txt"),
            "clearance": 1,
            "keep_open": (True, {"file": Path("lane.txt")}),
            "keep_way": (False, {"file": Path("gate.txt")}),
            "route": (True, {"file": Path("walk.txt")}),
            "partial": (True, {"clearance": 2}),
            "best": 1,
            "time_limit": -1,
        },
    ),
    "draw": (
        {"file": Path("maze.json"), "format": "svg"},
        {
            **COLORS,
            "format": "json",
            "heat": True,
            "count_watchers": (True, {"file": Path("patrolled.json")}),
            "color": (True, {"start_picture": "mouse", "theme": "print"}),
            "shade": Path("maze.png"),
            "face": (False, {"file": Path("fox.json")}),
            "language": ("de", {"paper": "a5", "topic": "farm"}),
            "cover_tile": (1, {"file": Path("yard.tmx"), "format": "tmx"}),
            "paper": "a5",
            "landscape": (True, {"paper": "a5"}),
            "title": ("Go", {"paper": "a5"}),
            "font": (FONT, {"paper": "a5", "title": "Go"}),
            "cell_size": 40,
            "transparent": True,
            "wall_height": ("9mm", {"format": "stl"}),
            "base": ("1mm", {"format": "stl"}),
            "open_rim": (True, {"format": "stl"}),
        },
    ),
    "book": (
        {"count": 1, "difficulty": 1, "grid": ["square"], "shape": ["none"], "seed": 1},
        {
            **COLORS,
            "color": True,
            "face": (False, {"shape": ["fox"], "grid": None, "difficulty": 3}),
            "puzzle": ["collect"],
            "labels": ["A..C"],
            "sums": ["x 7"],
            "redraw": [1],
            "certificate": True,
            "front_pages": [Path("maze.png")],
            "back_pages": [Path("maze.png")],
            "cover_layout": ("trail", {"cover": True}),
            "cover_art": (Path("maze.png"), {"cover": True}),
            "plan": Path("plan.toml"),
            "cover": True,
            "images": True,
            "image_format": ("svg", {"images": True}),
            "seed": 2**64 - 1,
            "count": 2,
            "difficulty": "2..2",
            "ages": "3-5",
            "corridor": "90mm",
            "names": ["I"],
            "text": ["I"],
            "reveal_text": ["I"],
            "grid": ["hex"],
            "shape": (["diamond"], {"difficulty": 3}),
            "mask": ([Path("cross.txt")], {"shape": None, "difficulty": 3}),
            "algorithm": ["wilson"],
            "braid": 100,
            "weave": (90, {"difficulty": 3}),
            "floors": (2, {"difficulty": 4}),
            "winding": (100, {"difficulty": 3}),
            "ends": "longest",
            "reveal": ["diamond"],
            "stories": [["bee", "flower", "Fly"]],
            "per_page": 4,
            "sections": [{"title": "One"}, {"title": "Two"}],
            "title": "Ada",
            "subtitle": "Ada",
            "author": "Ada",
            "pages": (6, {"count": None}),
            "single_sided": True,
            "language": "de",
            "copyright": "Ada",
            "how_to_play": True,
            "belongs_to": True,
            "blurb": ("Fun", {"cover": True}),
            "cover_color": ("teal", {"cover": True}),
            "stock": ("cream", {"cover": True}),
            "paper": "a5",
            "kdp": True,
            "answers": "none",
            "name_line": True,
            "title_page": False,
            "font": [FONT],
            "words": {"answers": "Keys"},
        },
    ),
    "dataset": (
        {"count": 3, "size": 12, "seed": 1, "format": "jsonl"},
        {
            **MAZE,
            **{
                f"{part}_color": ("teal", {"format": "npz", "pictures": True})
                for part in ("wall", "floor", "start", "goal", "route")
            },
            "format": "npz",
            "split": [34, 33, 33],
            "prompts": "grid",
            "unsolvable": 100,
            "include": ["moves", "trace"],
            "one_route": (True, {"map": "scatter"}),
            "up_to_symmetry": (True, {"size": 3, "algorithm": "wilson", "count": 20, "unique": True}),
            "count": 2,
            "size": 5,
            "sizes": ([3, 4], {"size": None}),
            "steps": "50..",
            "first": 5,
            "unique": (True, {"size": 2, "algorithm": "wilson", "count": 4}),
            "algorithm": ["prim", "wilson"],
            "pictures": (True, {"format": "npz"}),
        },
    ),
}
FILES["watched.txt"] = "A....>...\n.........\n.........\n........B\n"
FILES["two.ldtk"] = json.dumps({"defs": {}, "levels": [ldtk_level("One", [1, 0, 0]), ldtk_level("Two", [0, 0, 1])]})
FILES["short-sighted.json"] = json.dumps(
    {"format": 1, "kind": "map", "width": 4, "height": 2, "tiles": ["....", "...."], "start": [2, 1], "goals": [[3, 1]]}
    | {"watchers": [{"at": [0, 0]}], "targets": [[3, 0]], "rules": {"sight": "any", "range": 1}}
)
FILES["patrolled.json"] = json.dumps(
    {"format": 2, "kind": "map", "width": 5, "height": 3, "tiles": [".....", "##.##", "##.##"], "start": [0, 0]}
    | {"goals": [[4, 0]], "watchers": [{"at": [2, 2], "patrol": [[2, 0]], "range": 0}]}
)
FILES["aslant.txt"] = "T...\n.A.B\n"
OGRES = {"type": "objectgroup", "name": "things", "objects": [{"type": "Ogre", "x": 4, "y": 4, "point": True}]}
FILES["peopled.tmj"] = tiled(layers=[*json.loads(tiled())["layers"], OGRES])
FILES["behind.txt"] = "S....\n.....\n..>.S\n"
FILES["walk.txt"] = "A...B\n.....\n..T..\n"
# These say where a result goes and how fast it is made, so they change none.
WITHOUT_EFFECT = {"output", "threads"}
NOT_IN_THE_COMMAND = {"reseed", "most_cells", "linked_files", "stories", "sections"}
NOT_IN_A_PLAN = {"plan", "cover", "images", "image_format"}


def requests(operation, setting):
    """A request without the setting, and the same with it."""
    base, values = CASES[operation]
    value, needs = values[setting] if isinstance(values[setting], tuple) else (values[setting], {})
    without = {key: own for key, own in {**base, **needs}.items() if own is not None}
    return without, {**without, setting: value}


ALL = [(operation, setting) for operation, (_, values) in CASES.items() for setting in values]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fronts")
    linked = tiled(tilesets=[{"firstgid": 1, "source": "other.tsj"}]).replace('"walls"', '"ground"')
    for name, text in {**FILES, "level.tmj": tiled(), "linked.tmj": linked}.items():
        (folder / name).write_text(text)
    for file in (ROOT / "examples").glob("yard*"):
        shutil.copy(file, folder)
    fonts = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")).glob(
        "registry/src/*/dejavu-*/**/DejaVuSerif.ttf"
    )
    shutil.copy(next(fonts), folder / FONT)
    for name in ("maze.png", "maze.json"):
        hedgerow.generate(6, seed=1).save(folder / name)
    hedgerow.generate(shape="fox", seed=1).save(folder / "fox.json")
    hedgerow.book(folder / "book.pdf", **CASES["book"][0])
    return folder


@pytest.fixture(autouse=True)
def in_the_folder(folder, in_an_empty_folder, monkeypatch):
    monkeypatch.chdir(folder)


def digest(content):
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def as_read(document):
    """A native document without the rules, which the command adds when it reads in order to shield."""
    return {key: value for key, value in json.loads(document).items() if key != "rules"}


def written():
    """The digests of the files that a front has written, which are then removed."""
    digests = sorted(digest(path.read_bytes()) for path in Path("out").rglob("*") if path.is_file())
    shutil.rmtree("out")
    return digests


def with_outputs(request):
    shutil.rmtree("out", ignore_errors=True)
    Path("out").mkdir()
    return {**request, **{key: f"out/{key}" for key in ("cover", "images") if key in request}}


def purpose_of(options):
    return "shield" if "exposure" in options else "unseen" if options.keys() & {"unseen", "timed"} else "solve"


def by_python(operation, request):
    options = with_outputs(request)
    sides = {"width": options.pop("size")} if "size" in options else {}
    file = options.pop("file", None)
    match operation:
        case "generate":
            return hedgerow.generate(**sides, **options).recipe
        case "read":
            return as_read(hedgerow.load(file, **options).render("json"))
        case "solve":
            route = hedgerow.load(file, purpose=purpose_of(options)).solve(**options)
            return route and [route.positions, route.steps, route.length, route.seen, route.cost, route.picture_route]
        case "check":
            return dataclasses.asdict(hedgerow.load(file, purpose=purpose_of(options)).check(**options))
        case "analyze":
            measures = dict(vars(hedgerow.load(file, purpose=purpose_of(options)).analyze(**options)))
            if exposure := measures.pop("exposure"):
                shares = [[None if math.isnan(share) else share for share in row] for row in exposure.shares.tolist()]
                measures |= {"exposure": shares, "watchers": exposure.watchers.tolist()}
                measures |= {"safe_spots": exposure.safe_spots, "sight": exposure.sight}
            return measures
        case "shield" | "guard":
            plan = getattr(hedgerow, operation)(hedgerow.load(file), **options)
            return {key: value for key, value in vars(plan).items() if not key.startswith("_")}
        case "draw" if file.stem == "patrolled":
            return digest(hedgerow.load(file).analyze(exposure=True).exposure.render(**options))
        case "draw":
            level = hedgerow.load(file)
            return digest((hedgerow.shield(level) if file.suffix == ".tmx" else level.solve()).render(**options))
        case "book":
            report = hedgerow.book("out/book.pdf", **options)
            return [{**report, "seed": str(report["seed"])}, written()]
        case "dataset":
            return [str(hedgerow.dataset("out/set", **sides, **options)["seed"]), written()]


def flags(operation, options):
    for key, value in options.items():
        items = value if isinstance(value, list) else [value]
        flag = {"sizes": "size", "words": "word"}.get(key, key.replace("_", "-"))
        if key in ("file", "plan") or (operation, key) == ("generate", "size"):
            yield str(value)
        elif isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        elif key == "look":
            yield from flags(operation, value)
        elif isinstance(value, dict):
            yield from (f"--{flag}={name}={text}" for name, text in value.items())
        elif key.endswith("_pixel"):
            yield f"--{key.removesuffix('_pixel')}={value[0]},{value[1]}px"
        else:
            yield f"--{'from' if (operation, key) == ('read', 'format') else flag}={','.join(map(str, items))}"


def by_command(operation, request):
    options = with_outputs(request)
    is_for_shielding = options.pop("purpose", None) == "shield" or str(options.get("file")).endswith(".tmx")
    words = {
        "generate": ["generate", "-o", "out/maze.svg"],
        "read": ["convert", "-f", "json"],
        "draw": ["shield" if is_for_shielding else "solve"],
        "book": ["book", "--json", "-o", "out/book.pdf"],
        "dataset": ["dataset", "-o", "out/set"],
    }.get(operation, [operation, "--json"])
    if operation == "read" and is_for_shielding:
        # The command reads for shielding only to shield, and with no range that adds nothing.
        words = ["shield", "--range=0", "-f", "json"]
    if operation == "draw" and options["file"].stem == "patrolled":
        words = ["analyze", "--exposure"]
    script = Path(sys.executable).with_name("hedgerow")
    done = subprocess.run([script, *words, *flags(operation, options)], capture_output=True)
    if done.returncode == 2:
        raise ValueError(done.stderr.decode())
    last_word = done.stderr.decode().split()[-1:]
    report = json.loads(done.stdout) if "--json" in words else None
    match operation:
        case "generate":
            return last_word[0]
        case "read":
            return as_read(done.stdout)
        case "draw":
            return digest(done.stdout)
        case "solve":
            return [report.get(key) for key in ("route", "steps", "length", "seen", "cost", "picture_route")]
        case "check" | "guard":
            return report
        case "analyze":
            return {key: value for key, value in report.items() if key not in ("unit", "width", "height")}
        case "shield":
            lines = {key: [[line["watcher"], line["target"]] for line in report[key]] for key in ("proof", "exposed")}
            return {**dict.fromkeys(("within_budget", "hidden", "upper_bound", "still_seen")), **report, **lines}
        case "book":
            return [{**report, "seed": str(report["seed"])}, written()]
        case "dataset":
            return [last_word[0], written()]


def by_plan(operation, request):
    def toml(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
        return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value, default=str)

    keys = {"stories": "story", "sections": "section"}
    own = {key: value for key, value in request.items() if key not in NOT_IN_A_PLAN}
    Path("own.toml").write_text("".join(f"{keys.get(key, key)} = {toml(value)}\n" for key, value in own.items()))
    return by_python(operation, {"plan": "own.toml", **{key: request[key] for key in request.keys() - own.keys()}})


def result(front, operation, request):
    try:
        return json.loads(json.dumps(front(operation, request)))
    except ValueError:
        return "refused"


@pytest.fixture(scope="module")
def by_node(folder):
    @functools.cache
    def results():
        def plain(value):
            return {"path": str(value)}

        given = [[operation, requests(operation, setting)[1]] for operation, setting in ALL]
        text = json.dumps(given, default=plain).replace(str(2**64 - 1), f'"{2**64 - 1}"')
        done = subprocess.run(["node", ROOT / "web/tests/fronts.js"], input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return dict(zip(ALL, json.loads(done.stdout), strict=True))

    return results


@pytest.mark.parametrize("operation", CASES)
def test_every_setting_has_a_case(operation):
    settings = {"size" if name in ("width", "height") else name for name, _ in hedgerow._core.settings(operation)}
    # A sheet's language changes its drawing, and not its maze.
    settings -= {"language"} if operation == "generate" else set()
    assert settings - WITHOUT_EFFECT == CASES[operation][1].keys() - {"file"}


@pytest.mark.parametrize(("operation", "setting"), ALL)
def test_a_setting_has_one_effect_in_every_front(operation, setting, by_node):
    without, request = requests(operation, setting)
    expected = result(by_python, operation, request)
    assert expected != result(by_python, operation, without)
    assert (expected == "refused") == (
        setting in ("most_cells", "time_limit", "corridor") or request.get("format") == "json" and operation == "read"
    )
    if setting not in NOT_IN_THE_COMMAND:
        assert result(by_command, operation, request) == expected
    if operation == "book" and setting != "plan":
        assert result(by_plan, operation, request) == expected
    if os.environ.get("HEDGEROW_WITH_NODE"):
        assert by_node()[operation, setting] == expected


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hedgerow.book("b.pdf", cover="./b.pdf"), "are one file"),
        (lambda: hedgerow.batch(2, 3, first=1), "first needs seed"),
        (lambda: hedgerow.generate(3).render("svg", transparent=True, background="red"), "does not go with background"),
        (lambda: hedgerow.loads("A.B").solve(sight="any"), "sight needs unseen"),
    ],
)
def test_the_guards_of_the_command_hold_in_python(call, words):
    with pytest.raises(hedgerow.UsageError, match=words):
        call()
