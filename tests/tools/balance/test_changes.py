import pytest

from barkrules import simulate

CHARMS = """
kind charm {{ worth: int }}
charm clover {{ worth: {} }}
charm pebble {{ worth: 0, copies: 3 }}
deck charm_deck: charm
pile charms: charm per walker
rule luck {{
  modify game.rounds = 1
  on game.setup {{ draw(charm_deck, first_walker.charms) }}
  score sum(each.worth for each in walker.charms)
}}
"""
RUN = {"players": 2, "bot": "random"}


def changes(report):
    return {card.id: card for card in report.against.cards}


def test_the_same_seeds_show_a_change_exactly(load_text):
    new, old = load_text(CHARMS.format(34)), load_text(CHARMS.format(40))
    report = simulate(new, against=old, **RUN)
    (clover,) = report.against.cards
    assert (clover.id, clover.change) == ("mine:charm:clover", "changed")
    assert (clover.taker.low, clover.taker.high) == pytest.approx((-6, -6), abs=0.02)
    assert (clover.before.verdict, clover.after.verdict) == ("strong", "strong")
    assert report.against.score.value == pytest.approx(-6 * clover.after.seen / 250 / 2, abs=0.01)
    assert report.cards == simulate(new, **RUN).cards
    assert "its taker gets -6.0 ±0.0" in report.html()


def test_what_counts_as_a_change(load_text, base_rules):
    new = load_text("""
        extend kind dog { fame: int = 0 }
        extend goal tip_jar { score 1 }
        remove goal versatile
        goal fresh { score 1 }
        rule dusk { modify game.rounds = 1 }
    """)
    report = simulate(new, against=base_rules, games=2, **RUN)
    assert {id_: card.change for id_, card in changes(report).items()} == {
        "base:goal:tip_jar": "changed",
        "base:goal:versatile": "removed",
        "mine:goal:fresh": "added",
        "mine:rule:dusk": "added",
    }
    assert {card.id for card in report.cards if card.judged} == {
        "base:goal:tip_jar",
        "mine:goal:fresh",
    }


def test_a_fault_of_the_old_version_is_not_the_new_ones(load_text):
    event = "event sinkhole {{ instant: true, on event.apply {{ walker.tips = 1 / ({}) }} }}"
    new, old = load_text(event.format("round")), load_text(event.format("round - round"))
    report = simulate(new, against=old, games=12, **RUN)
    assert (report.games, report.faults) == (12, ())
    assert 0 < report.against.faulted == 12 - report.against.games
    assert changes(report)["mine:event:sinkhole"].before.verdict == "faulty"
