import pytest

import barkrules

RARE_FAULT = """
dog grumble {
  home: yorkville, size: small, likes: sniff, speed: 4, length: 3, pay: 9
  on action.drop_off when dog == this { walker.tips += 1 / (walker.seat - walker.seat) }
}
"""


def test_a_packs_cards_come_up(write_pack):
    pack = write_pack("event calm { modify move.distance += 1 }\ngoal idle { score 1 }")
    report = barkrules.play_pack(pack, games=2)
    assert (report.passed, report.games, report.unseen) == (True, 2, ())


def test_a_card_that_cannot_come_up_is_named(write_pack):
    report = barkrules.play_pack(write_pack("event never { forbid deck.holds }"), games=1)
    assert report.unseen == ("mine:event:never",)


def test_a_fault_is_reported_once_and_can_be_met_again(write_pack):
    pack = write_pack(RARE_FAULT)
    report = barkrules.play_pack(pack, games=6, seed=10)
    (fault,) = report.faults
    assert (report.passed, fault.card, fault.line) == (False, "mine:dog:grumble", 4)
    assert barkrules.play_pack(pack, games=1, seed=fault.seed).faults == (fault,)
    with pytest.raises(barkrules.RuleFault, match="a division by zero"):
        exec(fault.reproduction, {})


def test_games_vary_in_players_and_settings(write_pack):
    lines = [
        f"on game.setup when players == {n} {{ first_walker.tips = 1 / (players - {n}) }}"
        for n in range(1, 6)
    ]
    pack = write_pack(
        "setting wind: int = 0 { min: 0, max: 99 }\nrule r {\n" + "\n".join(lines) + "}"
    )
    faults = barkrules.play_pack(pack, games=5).faults
    assert {fault.players for fault in faults} == {1, 2, 3, 4, 5}
    assert len({fault.settings["mine:wind"] for fault in faults}) > 1


@pytest.mark.parametrize("arguments", [{"games": 0}, {"games": "3"}, {"seed": -1}, {"seed": None}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(barkrules.SetupError, match="whole number"):
        barkrules.play_pack("base", **arguments)
