"""Smooth outlines, words, pictures, sheets, solids and books for children."""

import pickle

import pytest

import hedgerow


def test_a_word_and_an_emoji_make_mazes_that_pickle():
    for maze in hedgerow.generate(text="Zoë", seed=1), hedgerow.generate(shape="🐘", grid="organic", seed=1):
        assert maze.analyze().perfect
        assert pickle.loads(pickle.dumps(maze)) == maze == hedgerow.generate(recipe=maze.recipe)
    assert ":reveal=" in hedgerow.generate(reveal_text="Hi").recipe


def test_pictures_take_the_place_of_marks():
    svg = hedgerow.generate(6, seed=1).render("svg", start_picture="mouse", goal_picture="🧀", marks=False)
    assert "start-picture" in svg and 'class="start"' not in svg
    with pytest.raises(hedgerow.UsageError, match="mouse"):
        hedgerow.generate(6).render("svg", start_picture="mose")


def test_a_sheet_and_a_solid():
    maze = hedgerow.generate(paper="a5", landscape=True, seed=1)
    assert maze.width > maze.height
    assert 'width="595.276pt"' in maze.render("svg", paper="a5", landscape=True, title="Go")
    stl = maze.render("stl", wall_height="5mm", base="1mm")
    assert len(stl) == 84 + 50 * int.from_bytes(stl[80:84], "little")


def test_a_book_for_children_with_its_cover_and_images(tmp_path):
    files = {"cover": tmp_path / "cover.pdf", "images": tmp_path / "images", "image_format": "svg"}
    stories = [("bee", "flower", "Flieg!")]
    contents = hedgerow.book(tmp_path / "b.pdf", ages="3-5", pages=5, language="de", stories=stories, **files)
    assert contents["pages"] == 5 and files["cover"].read_bytes().startswith(b"%PDF")
    assert len(list(files["images"].glob("*.svg"))) == 2 * len(contents["mazes"])
