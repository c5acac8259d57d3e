"""A Tiled map that was edited takes the changes along with its plan, and keeps all that it had."""

import json
import random
import xml.etree.ElementTree as ET

import pytest

import hedgerow

pytestmark = pytest.mark.filterwarnings("ignore::hedgerow.Note")


def contents(level):
    document = json.loads(level.render("json"))
    return {key: document.get(key) for key in ("tiles", "watchers", "targets", "obstacles", "start", "goals")}


def edited_at_random(level, chance):
    people = [*level.watchers, *level.targets, *level.obstacles]
    for _ in range(6):
        x, y = at = chance.choice([(chance.randrange(level.width), chance.randrange(level.height)), *people[:1]])
        chance.shuffle(people)
        changes = [
            {"tiles": {at: chance.choice(["wall", "floor", "fence", "grass", "reserved"])}},
            {"tiles": {at: "floor"}, "pieces": {at: chance.choice([None, "target", "obstacle"])}},
            {"watchers": [{"at": at, "patrol": [(x + 1, y)], "cone": 60, "range": 3, "pause": 1}]},
            {"start": at},
            {"goals": [at]},
        ]
        try:
            changed = level.edit(**chance.choice(changes))
            changed.seen()
            level = changed
        except (hedgerow.UsageError, hedgerow.InputError):
            pass
    return level


@pytest.mark.parametrize("kind", ["tmx", "tmj"])
@pytest.mark.parametrize("seed", range(12))
def test_it_reads_back_as_it_was_edited_and_planned(root, kind, seed):
    yard, chance = hedgerow.load(root / "examples/yard.tmx"), random.Random(seed)
    text = (root / "examples/yard.tmx").read_text() if kind == "tmx" else yard.render("tmj")
    for _ in range(2):
        level = edited_at_random(hedgerow.loads(text, purpose="shield"), chance)
        plan = hedgerow.shield(level, range=6, partial=True, time_limit=0)
        before, text = text, plan.render(kind)
        assert contents(hedgerow.loads(text, purpose="shield")) == contents(plan.apply())
        if kind == "tmx":
            old, new = ([ET.tostring(layer) for layer in ET.fromstring(own).iter("data")] for own in (before, text))
            assert old == new


def test_cover_may_stand_where_a_wall_was_erased():
    hall = hedgerow.loads(hedgerow.loads("T#S").render("tmx"))
    covered = hedgerow.shield(hall.edit(tiles={(1, 0): "floor"})).render("tmx")
    assert list(hedgerow.loads(covered).obstacles) == [(1, 0)]
    assert hedgerow.shield(hedgerow.loads(covered, replan=True)).count == 1
