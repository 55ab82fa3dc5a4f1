import pytest

import barkrules
from barkrules import BarkError, IllegalOption, SetupError


class Awkward:
    """Like an array, it has no plain answer to `==`."""

    __hash__ = None

    def __eq__(self, other):
        raise ValueError("ambiguous")


class Two:
    """An array library's integer."""

    def __index__(self):
        return 2


JUNK = [-1, 10**5000, -(10**5000), 1.0, True, "0", b"0", [0], {}, Awkward(), "x" * 100_000]


@pytest.fixture
def moving(base_rules, play_on):
    """A three-player game at a Move."""

    def is_moving(game):
        return game.round == 3 and game.options[0].kind == "move"

    return play_on(base_rules.new_game(3, seed=1), until=is_moving)


@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_junk_is_refused_briefly_and_changes_nothing(moving, junk):
    game, option = moving, moving.options[0]
    before = game.save()
    for call in (
        lambda: game.play(junk),
        lambda: game.play(option, seat=junk),
        lambda: game.play(option, revision=junk),
        lambda: game.route(junk),
        lambda: game.view(junk),
        lambda: game.score(junk),
        lambda: game.log(junk),
        lambda: game.sample(junk),
        lambda: game.explain(junk, seat=0),
        lambda: game.explain("action.price", junk, seat=0),
        lambda: game.explain("action.count", seat=junk),
        lambda: game.explain("action.count", seat=0, walker=junk),
        lambda: game.why_not(option, seat=junk),
        lambda: game.disable(junk),
    ):
        with pytest.raises((IllegalOption, SetupError)) as refusal:
            call()
        assert len(str(refusal.value)) < 1000
    assert game.save() == before


@pytest.mark.parametrize("since", [-1, 1.0, True, "0", None])
def test_since_is_a_whole_number_from_zero(moving, since):
    with pytest.raises(BarkError, match="since"):
        moving.log(0, since)


def test_a_seat_is_one_of_the_game(moving):
    with pytest.raises(SetupError, match="from 0 to 2, or None"):
        moving.view(3)
    assert moving.view(Two()) == moving.view(2)


def test_what_is_not_on_offer_is_refused(moving, play_on):
    with pytest.raises(IllegalOption, match="'end_turn' is not on offer"):
        moving.play("end_turn")
    with pytest.raises(IllegalOption, match="over"):
        play_on(moving).play("end_turn")
    assert (moving.options, moving.seat) == ((), None)


def test_an_option_and_its_id_play_alike(moving):
    twin = moving.copy()
    moving.play(moving.options[-1])
    twin.play(twin.options[-1].id)
    assert twin.save() == moving.save()


def test_only_the_deciding_seat_may_play(moving):
    seat, option = moving.seat, moving.options[0]
    for other in ((seat + 1) % 3, None):
        with pytest.raises(IllegalOption, match=f"seat {seat} decides"):
            moving.play(option, seat=other)
    moving.play(option, seat=seat)


def test_a_double_click_plays_once(moving):
    revision = moving.view(moving.seat).revision
    moving.play(moving.options[0], revision=revision)
    with pytest.raises(IllegalOption, match="stale"):
        moving.play(moving.options[0], revision=revision)
    assert moving.revision == revision + 1


def test_a_route_is_the_one_that_the_log_records(moving):
    option, since = moving.options[0], moving.view(None).log_length
    route = moving.route(option)
    assert route[0] == moving.view(None).walkers[moving.seat].space
    moving.play(option)
    assert moving.log(None, since)[0].route == route
    assert route[-1] == option.space


def test_only_a_move_has_a_route(base_rules):
    game = base_rules.new_game(3, seed=1)
    with pytest.raises(IllegalOption, match="not a Move"):
        game.route(game.options[0])


def test_a_copy_is_independent(moving, play_on):
    before = moving.save()
    assert play_on(moving.copy()).over
    assert moving.save() == before


def test_undo_restores_every_view_but_for_its_revision(base_rules):
    game, undone, revisions = base_rules.new_game(3, seed=2), 0, set()

    def views():
        return [game.view(seat).model_dump(exclude={"revision"}) for seat in (None, 0, 1, 2)]

    while game.round < 6:
        before, log, option = views(), game.log(0), game.options[0]
        assert game.revision not in revisions
        revisions.add(game.revision)
        game.play(option)
        if game.can_undo:
            revisions.add(game.revision)
            game.undo()
            assert (views(), game.log(0)) == (before, log)
            assert game.revision > max(revisions)
            game.play(option)
            undone += 1
    assert undone > 5


def test_undo_never_crosses_a_roll_or_a_reveal(base_rules, play_on):
    game = base_rules.new_game(3, seed=2)
    assert not game.can_undo
    seen, crossings = game.view(None).log_length, set()

    def check(game):
        nonlocal seen
        news = game.log(None, seen)
        seen += len(news)
        chance = {e.key for e in news if e.key == "roll" or e.origin == "core:dog_deck"}
        crossings.update(chance)
        if chance:
            revision = game.revision
            with pytest.raises(IllegalOption, match="roll or reveal"):
                game.undo()
            assert (game.can_undo, game.revision) == (False, revision)

    assert not play_on(game, until=check).can_undo
    assert crossings == {"roll", "card"}


def test_manual_chance_is_a_weighted_decision(write_pack, play_on):
    cards = "die loaded { faces: [run, pee, pee] }\nrule loaded { modify roll.die = loaded }"
    game = barkrules.load(write_pack(cards)).new_game(3, chance="manual")
    assert (game.seat, {(each.kind, each.weight) for each in game.options}) == (
        None, {("chance", 1)},
    )  # fmt: skip
    play_on(game, until=lambda game: game.prompt.key == "prompt.die")
    weights = {each.card: each.weight for each in game.options}
    assert weights == {"base:face:run": 1, "base:face:pee": 2}
    with pytest.raises(IllegalOption, match="chance decides"):
        game.play("choose:base:face:run", seat=0)
    game.play("choose:base:face:run", seat=None)
    assert (game.view(None).face, game.can_undo) == ("base:face:run", True)


def test_a_fault_leaves_the_game_as_it_was_until_the_rule_is_off(write_pack, play_on):
    cards = "rule broken { on move.end { walker.tips += 1 / walker.coffee } }"
    game = barkrules.load(write_pack(cards)).new_game(2, seed=1)
    play_on(game, until=lambda game: game.options[0].kind == "move")
    before = game.view(game.seat)
    with pytest.raises(barkrules.RuleFault) as fault:
        game.play(game.options[0])
    assert (fault.value.card, fault.value.line) == ("mine:rule:broken", 1)
    assert game.view(game.seat) == before
    game.disable(fault.value.rule)
    assert game.revision > before.revision
    assert play_on(game).over


def test_undo_can_be_held_to_a_seat_and_a_revision(base_rules, play_on):
    game = play_on(base_rules.new_game(2, 1), lambda game: game.round == 1 and game.seat == 1)
    assert game.undo_seat is None
    before = game.view(1).walkers
    game.play(game.options[0])
    assert game.undo_seat == 1
    with pytest.raises(IllegalOption, match="not that of seat 0"):
        game.undo(seat=0)
    with pytest.raises(IllegalOption, match="stale"):
        game.undo(seat=1, revision=game.revision - 1)
    game.undo(seat=1, revision=game.revision)
    assert game.view(1).walkers == before
