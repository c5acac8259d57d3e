"""Files that other programs write are read, and those that Hedgerow writes for them are loaded by them."""

import json
import pickle
import shutil
from pathlib import Path

import networkx as nx
import openpyxl
import pytest
import pytiled_parser

import hedgerow

pytestmark = pytest.mark.filterwarnings("ignore::hedgerow.Note")


@pytest.mark.parametrize("name", ["level.tmx", "level.tmj"])
def test_the_parser_of_arcade_loads_a_covered_map(tmp_path, name):
    plan = hedgerow.shield(
        hedgerow.generate(31, 21, map="scatter", density=5, watchers=3, targets=3, seed=1), sight="any"
    )
    plan.save(tmp_path / name)
    level = pytiled_parser.parse_map(tmp_path / name)
    objects = [one for layer in level.layers for one in getattr(layer, "tiled_objects", [])]
    assert level.map_size == (31, 21) and sum(one.class_ == "obstacle" for one in objects) == plan.count > 0


def test_a_sheet_of_a_workbook_is_read_wherever_its_table_lies():
    maze, book = hedgerow.generate(5, 4, seed=1), openpyxl.Workbook()
    book.active["A1"] = "The maze is on the next sheet"
    sheet = book.create_sheet("Maze")
    for y, row in enumerate(maze.to_numpy().tolist()):
        for x, tile in enumerate(row):
            sheet.cell(y + 3, x + 2, tile)
    book.save("maze.xlsx")
    assert (hedgerow.load("maze.xlsx", level="Maze").to_numpy() == maze.to_numpy()).all()


def test_a_tree_on_a_grid_graph_keeps_its_distances():
    tree = nx.random_spanning_tree(nx.grid_2d_graph(5, 4), seed=1)
    maze = hedgerow.loads(json.dumps(nx.node_link_data(tree, edges="edges")))
    assert maze.solve(start=(0, 0), goal=(4, 3)).steps == nx.shortest_path_length(tree, (0, 0), (4, 3))


def test_a_route_is_written_with_its_own_ends_and_no_plan_is_no_level():
    route = hedgerow.generate(6, seed=1).solve(start=(1, 1), goal=(3, 3))
    document = json.loads(route.render("json"))
    assert (document["start"], document["goals"]) == ([1, 1], [[3, 3]])
    with pytest.raises(hedgerow.UsageError, match="there is no plan"):
        hedgerow.shield(hedgerow.loads("TS")).render("tmx")


def test_a_pickled_plan_is_not_saved_over_the_designers_map(root):
    shutil.copy(root / "examples/yard.tmx", "yard.tmx")
    plan = pickle.loads(pickle.dumps(hedgerow.shield(hedgerow.load("yard.tmx"))))
    for covered in (plan, plan.apply(), plan.apply().edit()):
        with pytest.raises(hedgerow.UsageError, match="write another file"):
            covered.save("./yard.tmx")
    plan.save("other.tmx")
    assert Path("yard.tmx").read_bytes() == (root / "examples/yard.tmx").read_bytes()


def test_a_direction_is_no_position_and_names_may_have_commas_between_them():
    with pytest.raises(hedgerow.UsageError):
        hedgerow.generate(6, seed=1).step((3, 3), (1, 0))
    assert len(hedgerow.book("class.pdf", names="Ada,Ben", seed=1)["mazes"]) == 2
