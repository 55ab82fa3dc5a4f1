"""Two games that differ only in what a seat may not know must look the same to it.

The twins are played side by side with manual chance. Wherever a secret is drawn, rolled or chosen,
they go different ways if the seat's log does not show it. They are compared until a card does
something in the open with a secret; then neither may be undone.

For a long run: `BARKRULES_TWIN_PACKS=5000 pytest tests/knowledge/test_twin_games.py`.
"""

import os
import random

import pytest

from barkrules import RuleFault
from tests.knowledge.secret_maker import SecretMaker
from tests.language.pack_maker import NoWay

PACKS = int(os.environ.get("BARKRULES_TWIN_PACKS", "8"))
FIRST = int(os.environ.get("BARKRULES_FIRST_TWIN_PACK", "0"))
SECRET_DECKS = ("mine:tricks", "core:goal_deck")
PASSES = ("decline", "end_turn", "roll", "track")
HOOKS = ("move.distance", "action.count", "nerve", "jackpot", "game.wins")


def is_secret(game):
    """Whether the decision at hand is one in which the twins may differ."""
    first = game.options[0]
    is_secret_roll = first.kind == "chance" and (first.value == 101 or ":role:" in first.id)
    return (
        is_secret_roll
        or game.prompt in ("Secretly", "Which goal do you keep?")
        or game.prompt.args.get("deck") in SECRET_DECKS
    )


def deeds(game, seat, since):
    """What the seat has seen happen, apart from answers and rolls: no secret one may be told."""
    entries = [entry for entry in game.log(seat, since) if entry.key not in ("choice", "random")]
    is_named = seat is not None and game.seat == seat and game.prompt.startswith("Is it")
    # Showing a card also shows where in its pile it lies.
    shown = [entry.args["card"] for entry in entries if entry.key == "show" and not entry.hidden]
    piles = [each.value for each in game.view(seat).variables] if shown else []
    places = [
        pile.index(card) for pile in piles if type(pile) is tuple for card in shown if card in pile
    ]
    return is_named and game.prompt, places, [e.model_dump(exclude={"number"}) for e in entries]


def told(game, seat, since, ids):
    def explained(hook, walker):
        try:
            return game.explain(hook, seat=seat, walker=walker)
        except RuleFault as fault:
            return fault.rule

    return {
        "decider": game.seat,
        "can_undo": game.can_undo,
        "log": game.log(seat, since),
        "view": game.view(seat).model_dump(),
        "score": seat is None or game.score(seat),
        "values": [explained(hook, walker) for hook in HOOKS for walker in (0, 1)],
        "refusals": [game.why_not(id_, seat=seat) for id_ in ids],
        "sample": game.sample(seat, since).save(),
    }


class Twins:
    def __init__(self, rules, seed):
        self.random = random.Random(seed)
        self.seat = self.random.choice([None, 0, 0, 1])
        self.games = [rules.new_game(3, seed, chance="manual", first=0) for _ in range(2)]
        self.offers = [id_ for id_ in rules.option_ids if id_.startswith("take:mine")]
        self.differ = False

    def picks(self):
        """The pairs of options to try, the last of which the seat cannot tell apart if any."""
        one, other = self.games
        pick = self.random.choice
        shared = [option for option in one.options if option in other.options]
        passes = [option for option in shared if option.id in PASSES]
        if is_secret(one) or (not shared and one.seat != self.seat):
            yield pick(one.options), pick(other.options)
        if shared:
            option = pick(passes if passes and self.random.random() < 0.8 else shared)
            yield option, option

    def step(self):
        """False once the seat has been shown a difference."""
        seat, since = self.seat, self.games[0].view(None).log_length
        for pair in self.picks():
            trials = [game.copy() for game in self.games]
            for trial, option in zip(trials, pair, strict=True):
                trial.play(option)
            is_own = seat is not None and self.games[0].seat == seat and pair[0] != pair[1]
            if not is_own and deeds(trials[0], seat, since) == deeds(trials[1], seat, since):
                self.games, self.differ = trials, self.differ or pair[0] != pair[1]
                self.compare(since)
                return True
            if pair[0] == pair[1] and seat is not None and self.games[0].seat == seat:
                assert not any(trial.can_undo for trial in trials)
        return False

    def compare(self, since):
        one, other = self.games
        ids = [*self.offers, *(option.id for option in one.options[:3])]
        assert told(one, self.seat, since, ids) == told(other, self.seat, since, ids)
        sample = one.sample(self.seat, 0)
        assert sample.view(self.seat) == one.view(self.seat)
        assert one.rules.restore(one.save()).options == one.options


def pack_of(seed):
    pick = random.Random(seed).choice
    while True:
        try:
            return SecretMaker(pick).pack()
        except NoWay:
            continue


@pytest.mark.parametrize("seed", range(FIRST, FIRST + PACKS))
def test_a_seat_cannot_tell_twin_games_apart(load_text, seed):
    twins = Twins(load_text(pack_of(seed)), seed)
    try:
        for _ in range(90):
            if twins.games[0].over or twins.games[0].round > 3 or not twins.step():
                break
    except RuleFault:
        # Generated cards often pass a limit; tests/language holds them to that.
        return
    # Some packs never get through the set-up.
    assert twins.differ or not twins.games[0].round
