"""A slot added to the engine's state must be copied, and saved or worked out again."""

import random

from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from tests.saves.twins import HUSH, MEANS, inside, load, slots_of

UNVARIED = {
    (State, "box"),
    (State, "resuming"),
    (State, "stepwise"),
    (State, "result"),
    (State, "cancelling"),
    (State, "weighing"),
    (State, "key"),
    (State, "names"),
    (State, "script"),
}


def parts_of(g):
    return [g, *g.walkers, *g.walks]


def test_copies_and_saves_cover_every_slot():
    rules, seen = load(HUSH, MEANS, "five_boroughs"), {}
    for players, chance in ((4, "automatic"), (2, "manual")):
        game = rules.new_game(players, 3, chance=chance, first=players - 1)
        pick = random.Random(3).choice
        while not game.over:
            game.play(pick(game.options))
            if game.round == 9 and not game._state.disabled:
                game.disable("hush:rule:duel/duel")
            g = game._state
            copy = g.copy()
            assert (inside(copy), copy.bulk) == (inside(g), g.bulk)
            assert inside(copy.frames) == inside(g.frames)
            assert all(
                hasattr(part, slot) for part in parts_of(copy) for slot in slots_of(type(part))
            )
            if game.revision % 7 == 0:
                restored = rules.restore(game.save())._state
                assert (inside(restored), restored.bulk) == (inside(g), g.bulk)
            for part in parts_of(g):
                for slot in slots_of(type(part)):
                    value = getattr(part, slot)
                    is_plain = isinstance(value, (int, str, bytes))
                    seen.setdefault((type(part), slot), set()).add(value if is_plain else id(value))

    # A slot that never changed in these games would have been compared in vain.
    every_slot = {(sort, slot) for sort in (State, Walker, Walk) for slot in slots_of(sort)}
    unvaried = {slot for slot in every_slot if len(seen[slot]) == 1}
    assert unvaried <= UNVARIED


def test_a_copy_shares_nothing_that_changes(play_on):
    g = play_on(load(HUSH).new_game(3, 1), until=lambda game: game.round == 9)._state
    twin = g.copy()
    mutable = [slot for slot in slots_of(State) if type(getattr(g, slot)) in (list, dict, set)]
    # A walk never changes once it has ended.
    assert [slot for slot in mutable if getattr(twin, slot) is getattr(g, slot)] == []
    assert all(walk.ended is not None for walk in twin.walks if walk in g.walks)
    assert not set(twin.walkers) & set(g.walkers)
