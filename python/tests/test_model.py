"""The exported model, solved by HiGHS, must agree with the plan."""

import re

import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp

import hedgerow


def optimum(model):
    body, binaries = model.split("Minimize")[1].split("Binary")
    rows = [re.split(r"(<=|>=|=)", row) for row in re.split(r"\w+:", body.replace("Subject To", ""))[1:]]
    names = sorted(set(re.findall(r"[a-z]\w+", " ".join(row[0] for row in rows))))
    matrix = np.zeros((len(rows), len(names)))
    for i, row in enumerate(rows):
        for factor, name in re.findall(r"([+-] \d+)? ?([a-z]\w+)", row[0]):
            matrix[i, names.index(name)] += int(factor.replace(" ", "") or 1)
    low = [-np.inf if row[1] == "<=" else float(row[2]) for row in rows[1:]]
    high = [np.inf if row[1] == ">=" else float(row[2]) for row in rows[1:]]
    whole = np.isin(names, binaries.split())
    limits = Bounds(0, np.where(whole, 1, np.inf))
    result = milp(matrix[0], constraints=LinearConstraint(matrix[1:], low, high), integrality=whole, bounds=limits)
    return round(result.fun) if result.success else None


@pytest.mark.parametrize("keep_open", [False, True])
def test_highs_finds_the_same_cost(keep_open):
    random, costs = np.random.default_rng(1), []
    for _ in range(25):
        tiles = random.random((7, 9)) < 0.15
        people = random.permutation([(x, y) for y in range(0, 7, 2) for x in range(0, 9, 2) if not tiles[y, x]])
        level = hedgerow.Map.from_numpy(tiles, watchers=people[:2], targets=people[2:5])
        plan = hedgerow.shield(level, sight="any", keep_open=keep_open, costs=random.integers(1, 9, tiles.shape))
        assert plan.status in ("optimal", "impossible") and optimum(plan.render("lp")) == plan.cost
        costs.append(plan.cost)
    assert sum(map(bool, costs)) > 15
