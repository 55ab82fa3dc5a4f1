import pytest

import barkrules

GHOSTS = """
kind ghost { haul: int }
ghost pale "The Pale One" { haul: 400 }
ghost grey { haul: 300 }
ghost absent { haul: 900 }
pile haunt: ghost
var loot: int per ghost competing
var bonus: int per ghost competing = 5
rule spook {
  on game.setup when walker.seat == 0 {
    for each in [grey, pale] {
      move(each, haunt)
      each.loot = each.haul
    }
  }
  forbid game.wins when HAUNTED
}
"""


@pytest.mark.parametrize("haunted", ["true", "false"])
def test_any_pack_can_have_contenders(load_text, play_on, haunted):
    game = load_text(GHOSTS.replace("HAUNTED", haunted)).new_game(2, 1)
    play_on(game, until=lambda game: game.round == 1)
    assert [(each.name, each.total, each.lines, each.won) for each in game.contenders()] == [
        ("Grey", 305, {"Loot": 300, "Bonus": 5}, False),
        ("The Pale One", 405, {"Loot": 400, "Bonus": 5}, False),
    ]
    view = play_on(game).view(None)
    assert view.contenders == game.contenders()
    assert [each.won for each in view.contenders] == [False, haunted == "true"]
    assert (view.winner_names == ("The Pale One",)) == (haunted == "true")


def test_a_solo_game_says_who_won(base_rules, play_on):
    game = play_on(base_rules.new_game(1, 3))
    view = game.view(0)
    totals = {
        rival: view.variable("base:rival.dollars", rival).value
        for rival in view.variable("base:rivals").value
    }
    assert {each.card: each.total for each in view.contenders} == totals
    assert max(totals.values()) > view.scores[0].total
    assert view.winner_names == (base_rules.name(max(totals, key=totals.get)),)


def test_a_game_of_two_has_none(base_rules, play_on):
    assert play_on(base_rules.new_game(2, 3)).view(0).contenders == ()


@pytest.mark.parametrize("rest", ["int", "int per walker", "bool per dog", "int per dog secret"])
def test_only_a_cards_open_number_competes(write_pack, rest):
    (found,) = [
        each
        for each in barkrules.check(write_pack(f"var loot: {rest} competing"))
        if each.code.startswith("B")
    ]
    assert "competing" in found.message
