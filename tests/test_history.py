"""Copies, undo and rollback, as players of other engines have seen them go wrong."""

import random

import pytest

import barkrules
from barkrules import IllegalOption, RuleFault
from barkrules.driver.history import MOST_CHECKPOINTS

CHAT = """
rule chat {
  on round.end when round == 1 and walker == first_walker {
    for turn in 1..600 {
      choose amount from 1..2
      walker.tips += amount
      let busy = sum(1 for each in 1..EFFORT)
    }
  }
}
"""


def offering(part):
    return lambda game: any(part in option.id for option in game.options)


def option_with(game, part):
    return next(option for option in game.options if part in option.id)


def only(kind, card):
    return f"rule only {{ forbid deck.holds when card is {kind} and card != {card} }}"


def chatting(write_pack, play_on, effort):
    rules = barkrules.load(write_pack(CHAT.replace("EFFORT", str(effort))))
    return play_on(rules.new_game(2, 1), until=lambda game: game.view(0).asker == "mine:rule:chat")


def test_a_one_time_item_used_in_a_copy_stays_unused_elsewhere(write_pack, play_on):
    gift = "rule gift { on round.start when round == 1 { move(taxi, first_walker.items) } }"
    rules = barkrules.load(write_pack(gift, needs="five_boroughs"))
    game, other = (play_on(rules.new_game(2, 1), until=offering("taxi")) for _ in range(2))
    before = game.save()
    copy = game.copy()
    copy.play(option_with(copy, "taxi"))
    copy.play(copy.options[0])
    assert not offering("taxi")(copy)
    assert game.save() == other.save() == before


def test_copies_that_answer_an_event_differently_keep_their_own_goals(write_pack, play_on):
    rules = barkrules.load(write_pack(only("event", "job_opportunity")))
    game = play_on(rules.new_game(3, 1), until=lambda game: game.round == 2)
    copy, (first, second) = game.copy(), game.options
    game.play(first)
    copy.play(second)
    assert game.view(0).walkers[0].goals[1:] == (first.card,)
    assert copy.view(0).walkers[0].goals[1:] == (second.card,)


def test_a_restored_game_remembers_a_sip_of_coffee(write_pack, play_on):
    rules = barkrules.load(write_pack("rule cup { on game.setup { walker.coffee += 2 } }"))
    game = play_on(rules.new_game(2, 1), until=offering("sip"))
    left = game.view(0).actions_left
    game.play(option_with(game, "sip"))
    restored = rules.restore(game.save())
    assert restored.view(0).actions_left == game.view(0).actions_left
    assert not offering("sip")(restored)
    restored.undo()
    assert restored.view(0).actions_left == left
    assert offering("sip")(restored)


def test_undo_never_previews_the_refill_of_the_market(write_pack, play_on):
    rules = barkrules.load(write_pack("rule time { modify action.count += 5 }"))
    game = play_on(rules.new_game(4, 1), until=offering("pick_up"))
    game.play(option_with(game, "pick_up"))
    for twin in (game, rules.restore(game.save())):
        with pytest.raises(IllegalOption):
            twin.undo()


def test_a_long_run_of_decisions_is_undone_one_by_one(write_pack, play_on):
    game = chatting(write_pack, play_on, effort=1)
    tips = game.view(0).walkers[0].tips
    for _ in range(300):
        game.play("choose:2")
    game = game.rules.restore(game.save())
    for left in reversed(range(300)):
        revision = game.revision
        game.undo()
        assert game.revision > revision
        assert game.view(0).walkers[0].tips == tips + 2 * left


def test_heavy_decisions_without_chance_keep_few_checkpoints(write_pack, play_on):
    game = chatting(write_pack, play_on, effort=6000)
    for _ in range(3 * MOST_CHECKPOINTS):
        game.play("choose:1")
        assert len(game._history.checkpoints) <= MOST_CHECKPOINTS + 1
    assert game.can_undo
    while game.can_undo:
        game.undo()
        assert [option.id for option in game.options] == ["choose:1", "choose:2"]


def test_a_fault_leaves_the_game_and_its_undo_as_they_were(write_pack, play_on):
    text = CHAT.replace("1..EFFORT", "1..2 / (2 - amount)")
    rules = barkrules.load(write_pack(text))
    game = play_on(rules.new_game(2, 1), until=lambda game: game.view(0).asker == "mine:rule:chat")
    start = game.view(0)
    game.play("choose:1")
    before = game.save()
    with pytest.raises(RuleFault):
        game.play("choose:2")
    assert game.save() == before
    game.undo()
    assert game.view(0).walkers == start.walkers


@pytest.mark.parametrize(
    "text",
    [
        "rule few { forbid deck.holds when card is dog and card != aku\n}",
        "rule few { forbid deck.holds when card is goal and card != tip_jar }",
        only("event", "flooded"),
        "rule few { forbid deck.holds }",
        "rule few { forbid deck.draw }",
        "rule stuck { forbid move.step }",
        "rule pooped { on roll.start { poop(walker.pets)\n roll.face = poop } }",
    ],
    ids=["one dog", "one goal", "one event", "no cards", "no draws", "no steps", "all pooped"],
)
def test_empty_decks_and_choices_without_an_answer_jam_nothing(write_pack, play_on, text):
    rules = barkrules.load(write_pack(text))
    for players, chance in ((1, "manual"), (5, "automatic")):
        game = play_on(rules.new_game(players, 1, chance=chance))
        assert rules.restore(game.save()).round == 17


def test_a_spectator_cannot_undo(base_rules, play_on):
    game = play_on(base_rules.new_game(3, 1), until=lambda game: game.can_undo)
    with pytest.raises(IllegalOption, match="not that of seat None"):
        game.undo(seat=None, revision=game.revision)
    game.undo(seat=game.undo_seat)


def test_every_roll_and_draw_that_is_typed_in_can_be_taken_back(base_rules):
    game, pick = base_rules.new_game(2, chance="manual"), random.Random(1).choice
    while game.round < 6:
        if game.seat is None:
            options, log = game.options, game.log(0)
            game.play(pick(options))
            game = base_rules.restore(game.save())
            assert (game.can_undo, game.undo_seat) == (True, None)
            with pytest.raises(IllegalOption):
                game.undo(seat=0)
            game.undo(seat=None)
            assert (game.options, game.log(0)) == (options, log)
        game.play(pick(game.options))


def test_a_run_of_draws_is_taken_back_as_far_as_the_last_player_s_decision(base_rules, play_on):
    game = play_on(base_rules.new_game(2, chance="manual"), until=lambda game: game.seat is None)
    log, draws = game.log(None), 0
    while game.seat is None:
        game.play(game.options[0])
        draws += 1
    assert draws > 1
    for _ in range(draws):
        game.undo(seat=None)
    assert (game.log(None), game.can_undo) == (log, False)


def test_a_client_drops_a_move_that_was_undone_between_two_polls(base_rules, play_on):
    game = base_rules.new_game(3, 1)
    play_on(game, until=lambda g: g.round > 5 and g.can_undo and g.view(0).phase == "action")
    before = game.copy()
    before.undo()
    old_save = before.save()
    first, game_space = game.news(1), game.view(0).walkers[game.seat].space
    assert game.news(1, first.cursor).entries == ()
    game.undo()
    for twin in (game, base_rules.restore(old_save)):
        twin.play(next(each for each in twin.options if each.space != game_space))
        news = twin.news(1, first.cursor)
        assert first.entries[: news.start] + news.entries == twin.log(1) != first.entries
        assert news.start > 0
    assert game.news(0, first.cursor).start == game.news(1, "nonsense").start == 0


def test_nothing_of_a_game_or_of_a_shared_label_can_be_set(base_rules):
    game = base_rules.new_game(3, 1)
    for thing, names in ((game, [*dir(game), "other"]), (game.options[0].label, ["key", "args"])):
        for name in (name for name in names if not name.startswith("_")):
            with pytest.raises(AttributeError):
                setattr(thing, name, None)
