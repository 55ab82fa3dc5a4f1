"""A game is saved at every question of a pack that pauses inside each means of the language."""

import json
import random

import barkrules
from tests.saves.twins import MEANS, load

PAUSED_STEPS = {
    "announce_choice", "apply_event", "fire_all", "hand_back_value", "pay", "reroll",
    "run_chosen_errand", "surface", "take_route", "take_steps", "travel",
}  # fmt: skip


def test_each_pause_is_restored_and_goes_on_alike():
    # A second ruleset has none of the first one's caches, as in another process.
    rules, elsewhere, seen = load(MEANS), barkrules.load(MEANS), {}
    for seed, chance in enumerate(["automatic", "manual"] * 2):
        game, pick = rules.new_game(3, seed, chance=chance), random.Random(seed).choice
        while game.round < 11:
            option, frames = pick(game.options), game._state.frames
            route = tuple(getattr(each.step, "key", None) or each.step.__name__ for each in frames)
            if route in seen:
                game.play(option)
                continue
            text = seen[route] = game.save()
            twin = elsewhere.restore(text)
            assert (twin.view(0), twin.save()) == (game.view(0), text), route
            game.play(option)
            twin.play(option.id)
            assert twin.save() == game.save(), route

    waited = {name for route in seen for name in route}
    assert waited >= PAUSED_STEPS
    assert waited >= {key for key in rules._box.blocks if key.startswith("means:")}


def test_a_borrowed_offer_stays_used_while_it_is_not_borrowed(load_text, play_on):
    text = """
    event lender { min_players: 5, offer gift { once: game, during: [roll], do { } } }
    event mimic { min_players: 5, on round.start { borrow(none if round == 2 else lender) } }
    var shown: event? live
    rule show { on game.setup { shown = mimic } }"""
    gift = "take:mine:event:mimic/mine:event:lender/gift"
    game = play_on(load_text(text).new_game(2, 1), until=lambda game: game.round == 1)
    game.play(gift)
    play_on(game, until=lambda game: game.round == 2)
    restored = load_text(text).restore(game.save())
    assert json.loads(restored.save())["position"]["used"]
    play_on(restored, until=lambda game: game.round == 3)
    assert restored.seat == 0
    assert gift not in [option.id for option in restored.options]
