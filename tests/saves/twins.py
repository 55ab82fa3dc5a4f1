"""What the tests of saves share: rulesets, edits to a save, and a deep look at a position."""

import hashlib
import json
from functools import cache
from pathlib import Path

import barkrules
from barkrules.runtime.state import Frame, Question, State
from barkrules.runtime.walkers import Walk, Walker
from tests.example_packs import EXAMPLES, with_needs

ROOT = Path(__file__).parents[2]
HUSH = Path(__file__).parent / "hush"
MEANS = Path(__file__).parent / "means"
MODULES = ("five_boroughs", "double_dogs", "concrete_jungle")
MIXES = [
    (),
    MODULES,
    (HUSH,),
    (HUSH, "five_boroughs"),
    (MEANS,),
    *map(with_needs, EXAMPLES),
]

TRANSIENT = {"work", "result", "reach", "answers", "resuming", "pace"}
"""Slots of a State that mean nothing between two calls, or that `options` speaks for."""
SEEN_THROUGH_OTHERS = {"log", "bulk", "luck", "frames", "index", "rules"}

load = cache(barkrules.load)


def signed(document):
    """The text of an edited save, with the checksum that the manual describes."""
    body = {key: value for key, value in document.items() if key != "checksum"}
    text = json.dumps(body, sort_keys=True, separators=(",", ":"))
    return json.dumps({**body, "checksum": hashlib.sha256(text.encode()).hexdigest()})


def slots_of(sort):
    """A compiled class lists its attributes under another name."""
    return getattr(sort, "__mypyc_attrs__", None) or sort.__slots__


def inside(value):
    """Every slot of a position, its walkers and its walks, as data that compares by content."""
    if isinstance(value, (State, Walker, Walk, Frame, Question)):
        slots = set(slots_of(type(value))) - TRANSIENT - SEEN_THROUGH_OTHERS
        return {slot: inside(getattr(value, slot)) for slot in slots}
    if type(value) in (list, tuple):
        return [inside(item) for item in value]
    return value


def is_nested(game):
    """Whether at least two blocks of card text wait for this decision."""
    frames = json.loads(game.save())["position"]["frames"]
    return sum("block" in frame for frame in frames) >= 2
