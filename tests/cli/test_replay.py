from pathlib import Path

import pytest

import barkrules


@pytest.fixture
def recorded(run, base_rules, play_on):
    game = play_on(base_rules.new_game(2, 1))
    Path("game.json").write_text(game.record())
    return game


def squeezed(text):
    return " ".join(text.split())


def test_the_whole_game_is_told_with_its_ending(run, recorded):
    result = run("replay", "game.json", "--all")
    assert result.exit_code == 0
    told = squeezed(result.output)
    assert all(entry.text in told for entry in recorded.log(None) if entry.key == "move")
    assert f"${recorded.scores()[0].total}" in told
    assert "()" not in told


def test_it_steps_forward_and_back(run, recorded):
    output = run("replay", "game.json", input="\n\nback\n40\nwhat\nend\n\n").output
    length = recorded.revision
    places = [line.partition(">")[0] for line in output.splitlines() if f"/{length}>" in line]
    assert places == [f"{number}/{length}" for number in (0, 1, 2, 1, 40, 40, length)]
    assert f"from 0 to {length}" in squeezed(output)


def test_only_the_chosen_seat_s_goal_is_shown(run, recorded):
    goals = [recorded.rules.name(recorded.view(seat).walkers[seat].goals[0]) for seat in (0, 1)]
    output = run("replay", "game.json", "--seat", "2", input="round\nround\nquit\n").output
    assert [goal in squeezed(output) for goal in goals] == [False, True]
    assert run("replay", "game.json", "--seat", "3").exit_code == 2


def test_a_save_is_replayed_with_its_pack(run, pack, play_on):
    rules = barkrules.load(pack("rule gift { on turn.start { walker.tips += 1 } }", "folder"))
    game = play_on(rules.new_game(2, 1), until=lambda game: game.round == 2)
    Path("save.json").write_text(game.save())
    assert "The record ends here." in run("replay", "save.json", "./folder", "--all").output


def test_a_damaged_record_is_named(run, recorded):
    Path("game.json").write_text(recorded.record()[:-9])
    result = run("replay", "game.json")
    assert result.exit_code == 1
    assert "game.json: the record is cut off" in result.output
