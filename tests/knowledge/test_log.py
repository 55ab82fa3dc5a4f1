from collections import defaultdict
from itertools import pairwise

import pytest

from barkrules.vocabulary.log import ENTRIES, SUPPLIES, TOKENS, LogKey


def test_the_log_reads_as_a_story(small_game):
    cards = """rule busker "Busker" { on move.end { walker.tips += 2 } }"""
    game = small_game(cards)
    start = game.view(0).log_length
    for option in ("move:a3", "take:base:action:pet_shop", "choose:1"):
        game.play(option)
    assert [entry.text for entry in game.log(0, start)] == [
        "Walker 1 moves from a1 (West) to a3 (West).",
        "Walker 1 gains 2 tips (Busker).",
        'Walker 1 takes the action "Pet Shop".',
        "Walker 1 chooses: 1.",
        "Walker 1 spends 1 tip (Pet Shop).",
        "Walker 1 gains 1 treat (Pet Shop).",
        *(entry.text for entry in game.log(1, start + 6)),
    ]
    move, tips, _, choice = game.log(1, start)[:4]
    assert (move.number, move.key, move.seat, move.route) == (start, "move", 0, ("a1", "a2", "a3"))
    assert (tips.source, tips.args) == (
        "mine:rule:busker", {"supply": "tips", "before": 0, "after": 2, "reason": "reward"},
    )  # fmt: skip
    assert (choice.text, choice.args, choice.hidden) == (
        "Walker 1 chooses: 1.", {"value": 1, "type": "int"}, (),
    )  # fmt: skip


def test_names_stay_as_typed(small_game):
    game = small_game("""
        var note "{x} 100%": text
        extend dog rex "e.e. {0} <b>" {}
        rule write { on round.start { note = "a_b {y}" } }
    """)
    texts = [entry.text for entry in game.log(None)]
    assert {"e.e. {0} <b>'s token goes on the tracker.", "{x} 100%: a_b {y}."} <= set(texts)


def test_since_gives_the_rest(base_rules, play_on):
    game = play_on(base_rules.new_game(2, seed=1))
    whole = game.log(0)
    assert [entry.number for entry in whole] == list(range(game.view(0).log_length))
    assert game.log(0, since=100) == whole[100:]
    assert game.log(0, since=len(whole)) == game.log(0, since=10**30) == ()


def test_every_key_has_its_english():
    assert set(LogKey.__args__) == set(ENTRIES)


class Replay:
    """A table kept from the log alone."""

    def __init__(self):
        self.seen = 0
        self.spaces, self.ages, self.walkers = {}, {}, {}
        self.supplies = defaultdict(int)
        self.tokens, self.market = set(), set()

    def follow(self, entry):
        args = entry.args
        self.seen = entry.number + 1
        if entry.key in ("move", "place"):
            assert entry.origin == self.spaces.get(entry.seat)
            self.spaces[entry.seat] = entry.target
        elif entry.key == "supply":
            self.supplies[entry.seat, args["supply"]] = args["after"]
        elif entry.key == "slide":
            self.ages[args["card"]] = args["after"]
        elif entry.key == "token":
            self.tokens ^= {(args["pet"], args["token"])}
        elif entry.key == "leash":
            self.walkers[args["card"]], self.ages[args["card"]] = entry.seat, 0
        if entry.origin == "core:market":
            self.market.remove(args["card"])
        if entry.target == "core:market":
            self.market.add(args["card"])

    def compare(self, game):
        for entry in game.log(None, self.seen):
            self.follow(entry)
        view = game.view(None)
        assert self.market == set(view.market)
        for walker in view.walkers:
            assert self.spaces.get(walker.seat) == walker.space
            for supply in ("tips", "treats", "coffee", "stars"):
                assert self.supplies[walker.seat, supply] == getattr(walker, supply)
            for walk in walker.walks + walker.finished:
                assert (self.walkers[walk.dog], self.ages[walk.dog]) == (walker.seat, walk.age)
                for pet in walk.pets:
                    for token in ("pooped", "photographed", "happy", "treated"):
                        assert ((pet.id, token) in self.tokens) == getattr(pet, token)


@pytest.mark.parametrize("players", [1, 2, 3, 5])
def test_the_log_is_enough_to_replay_the_table(every_module, play_on, players):
    replay = Replay()
    game = play_on(every_module.new_game(players, seed=players), until=replay.compare)
    replay.compare(game)
    assert replay.seen > 100


def test_routes_are_walks_on_the_board(base_rules, play_on):
    spaces = base_rules.board.spaces
    moves = [e for e in play_on(base_rules.new_game(4, seed=3)).log(None) if e.key == "move"]
    assert len(moves) == 4 * 17
    for move in moves:
        assert (move.route[0], move.route[-1]) == (move.origin, move.target)
        for a, b in pairwise(spaces[id_] for id_ in move.route):
            is_near = max(abs(a.column - b.column), abs(a.row - b.row)) == 1
            assert is_near or (a.train and b.train)


def test_a_restored_game_has_the_same_log(every_module, play_on):
    game = play_on(every_module.new_game(3, seed=5), until=lambda game: game.round == 12)
    restored = every_module.restore(game.save())
    for seat in (None, 0, 2):
        assert (restored.log(seat), restored.view(seat)) == (game.log(seat), game.view(seat))


def test_a_choice_can_be_named_from_its_arguments(load_text, play_on):
    rules = load_text("""rule ask { on turn.start {
        choose n from 0..1
        choose friend from walkers
        choose flag from [true, false]
        choose "Which?" { option a "This" {}, option b "That" {} }
        may choose one from walker.walks
    } }""")
    game = play_on(rules.new_game(2, 1, names=["Ann", "Bo"]), until=lambda game: game.round == 9)
    walkers = game.view(0).walkers
    dogs = {walk.number: walk.dog for each in walkers for walk in each.walks + each.finished}
    namers = {
        "int": str,
        "text": str,
        "bool": {True: "yes", False: "no"}.get,
        "walker": lambda seat: walkers[seat].name,
        "walk": lambda number: rules.name(dogs[number]),
    }
    choices = [e for e in game.log(0) if e.key == "choice" and "type" in e.args]
    assert {e.args["type"] for e in choices} >= {*namers, "card", "option", "space"}
    for entry in choices:
        name = namers.get(entry.args["type"], rules.name)(entry.args["value"])
        assert entry.text.startswith(f"{walkers[entry.seat].name} chooses: {name}")


def test_arguments_have_the_types_that_the_reference_gives(every_module, play_on):
    rules = every_module
    places = {*rules.variables, *rules.decks, "leash"}
    is_a = {
        "int": lambda value: type(value) is int,
        "bool": lambda value: type(value) is bool,
        "any": lambda value: True,
        "card": rules.cards.__contains__,
        "space": rules.board.spaces.__contains__,
        "pet": {pet.id for dog in rules.dogs.values() for pet in dog.pets}.__contains__,
        "place": lambda value: value in places or value.rpartition(".")[0] in rules.decks,
        "variable": rules.variables.__contains__,
        "arrow": rules.enums["arrow"].__contains__,
        "reason": rules.enums["reason"].__contains__,
        "token": TOKENS.__contains__,
        "supply": SUPPLIES.__contains__,
    }
    for entry in play_on(rules.new_game(3, 2)).log(0):
        for name, type_ in ENTRIES[entry.key][0].items() if entry.key != "say" else ():
            value, kind = entry.args.get(name), type_.removesuffix("?")
            if value is None:
                assert type_ != kind or name in ("route", *entry.hidden) or kind == "any", entry
            else:
                assert is_a[kind](value) if kind in is_a else rules.cards[value].kind == kind
