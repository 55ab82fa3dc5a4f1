"""What holds at every decision, whatever the cards say. BARKRULES_SEEDS asks for more packs."""

import os
import random

import pytest

from barkrules import RuleFault
from barkrules.knowledge.refuser import _Refuser
from barkrules.rulebook.offers import deed_of
from barkrules.vocabulary.hooks import SPENDABLE
from tests.language.pack_maker import PackMaker
from tests.language.test_generated import STATED_LIMIT

FIRST = int(os.environ.get("BARKRULES_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("BARKRULES_SEEDS", "4")))
DECISIONS = 80
# Supplies to pay with, and a mark in the log where a payment ends.
TILL = """
rule a_till {
  on round.start { walker.tips += 2, walker.treats += 1, walker.coffee += 1 }
  on action.chosen { say("Paid.") }
}
"""
every_seed = pytest.mark.parametrize("seed", SEEDS)


def pack_of(seed):
    return PackMaker(random.Random(seed).choice).pack() + TILL * (seed % 4 > 0)


def started(rules, seed):
    return rules.new_game(1 + seed % 5, seed, chance="manual" if seed % 3 == 2 else "automatic")


def pick(luck, options):
    """Each kind of option is as likely as any other, so that Moves do not drown the rest."""
    kind = luck.choice(sorted({option.kind for option in options}))
    return luck.choice([option for option in options if option.kind == kind])


def attempt(call, *arguments):
    """The result, or the fault of a limit that the manual states."""
    try:
        return call(*arguments)
    except RuleFault as fault:
        if not STATED_LIMIT.search(fault.message):
            raise
        return fault


def decisions(rules, seed):
    luck, game = random.Random(seed), attempt(started, rules, seed)
    for _ in range(DECISIONS):
        if isinstance(game, RuleFault) or game.over:
            return
        yield game
        game = attempt(game.play, pick(luck, game.options)) or game


def story(rules, seed):
    told, game = [], None
    for game in decisions(rules, seed):
        told.append((game.seat, game.prompt, game.options))
    return told, game and game.log(0), game and game.save()


@every_seed
def test_short_cuts_change_nothing(load_text, monkeypatch, seed):
    quick = story(load_text(pack_of(seed)), seed)
    monkeypatch.setenv("BARKRULES_NO_SHORTCUTS", "1")
    assert story(load_text(pack_of(seed)), seed) == quick


@every_seed
def test_a_game_that_is_restored_at_every_pause_plays_alike(load_text, seed):
    rules, luck = load_text(pack_of(seed)), random.Random(seed)
    twin = saved = None
    for game in decisions(rules, seed):
        saved = game.save()
        assert twin is None or twin.save() == saved
        twin = rules.restore(saved)
        assert (twin.seat, twin.prompt, twin.options) == (game.seat, game.prompt, game.options)
        attempt(twin.play, pick(luck, twin.options))


def deeds(game, luck):
    """Ids of options, offered or not."""
    g = game._state
    dogs = (*g.variables[g.box.market.index], *g.walker.dogs)
    return {
        *g.box.offers,
        *(f"move:{space.id}" for space in luck.sample(g.box.board.spaces, 3)),
        *(f"{errand}:{dog.id}" for dog in dogs for errand in ("pick_up", "drop_off")),
        *(f"treat:{pet.id}" for pet in g.walker.pets),
    }


def judge_deeds(game, luck):
    offered = {option.id for option in game.options}
    for id_ in sorted(deeds(game, luck) | set(luck.choices(sorted(offered), k=2))):
        refusal = game.why_not(id_, seat=game.seat)
        assert (refusal is None) == (id_ in offered), id_
        if id_ in offered or refusal.key == "hidden":
            # With nothing hidden from it, the search for a reason must agree with the offer.
            g, (kind, _, subject) = game._state.copy(), id_.partition(":")
            refuser = _Refuser(game.rules._explainer, g, g.walker)
            reason = game._look(lambda _: refuser.option(kind, subject))  # noqa: B023
            is_open = reason is None or (reason.key == "copy" and id_ in offered)
            assert not subject or is_open == (id_ in offered), (id_, reason)


@every_seed
def test_why_not_has_a_reason_for_exactly_what_is_not_offered(load_text, seed):
    luck = random.Random(seed)
    for game in decisions(load_text(pack_of(seed)), seed):
        if game._state.question is None:
            attempt(judge_deeds, game, luck)


def explained_prices(game, action, card):
    def value(hook, *about):
        return game._look(lambda g: game.rules._explainer.account(g, g.walker, hook, about)).value

    asked = value("action.price", *deed_of(game._state, action, card)), action.treats, action.coffee
    return {
        supply: value(f"{supply}.price", amount, action)
        for supply, amount in zip(SPENDABLE, asked, strict=True)
    }


def judge_price(game, option):
    g = game._state
    action = g.box.cards[option.card] if option.kind == "take" else getattr(g.box, option.kind)
    # Whatever is beyond the walker's means comes from credit, of which the least is taken.
    card = g.box.offers[option.id].card if option.kind == "take" else g.box.cards[option.card]
    prices = explained_prices(game, action, card)
    due = {supply: min(price, getattr(g.walker, supply)) for supply, price in prices.items()}
    twin = game.copy()
    twin.play(option)
    while not twin.over and twin.prompt.key == "prompt.credit":
        twin.play(twin.options[0])
    paid = dict.fromkeys(SPENDABLE, 0)
    for key, _, source, *rest in twin._state.log[len(g.log) :]:
        if key == "supply" and source is action:
            paid[rest[0]] += rest[1] - rest[2]
        elif any(paid.values()) or key not in ("show", "take", "choice"):
            break
    assert paid == due, option.id


@every_seed
def test_each_offer_charges_the_price_that_explain_gives(load_text, seed):
    for game in decisions(load_text(pack_of(seed).removesuffix(TILL) + TILL), seed):
        for option in game.options:
            if option.kind in ("take", "pick_up", "drop_off") and not option.pets:
                attempt(judge_price, game, option)
