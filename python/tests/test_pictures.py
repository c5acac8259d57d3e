"""Mazes that are read from pictures."""

import pytest

import hedgerow


@pytest.mark.parametrize("name", ["maze.png", "maze.svg", "maze.pdf"])
def test_a_picture_is_solved_again_between_pixels(tmp_path, name):
    maze = hedgerow.generate(9, 7, seed=1)
    maze.save(tmp_path / name)
    read = hedgerow.load(tmp_path / name)
    route = read.solve(start=(2, 3), goal=(7, 1))
    assert route.positions == maze.solve(start=(2, 3), goal=(7, 1)).positions
    assert maze.solve().picture_route is None

    start, goal = ((int(x), int(y)) for x, y in (route.picture_route[0], route.picture_route[-1]))
    assert read.solve(start_pixel=start, goal_pixel=goal).positions == route.positions
    assert hedgerow.load(tmp_path / name, start_pixel=start, goal_pixel=goal).solve().positions == route.positions


def test_ends_that_a_picture_does_not_show_are_asked_for(tmp_path):
    hedgerow.generate(21, 10, grid="triangle", start=(5, 4), goal=(15, 6), seed=1).save(tmp_path / "a.png", marks=False)
    with pytest.raises(hedgerow.UsageError, match="start_pixel="):
        hedgerow.load(tmp_path / "a.png").solve()
