"""Moments come in the order in which the manual's tables list them."""

import re

import pytest

import barkrules
from tests.docs.pages import ROOT

PAGE = (ROOT / "docs/reference/order.md").read_text(encoding="utf-8")
# One dog is about to be ready, and the other to be late. A sip needs some credit.
GIVEN = """
  before_round: 2, players: 1, at: c4, walking: [young, old], event_deck: [calm], coffee: 1
  dog young { age: 2 }, dog old { age: 5 }
"""
CARDS = """
pack order { }
event calm { modify move.distance = 1, modify coffee.price += 1 }
dog young { home: yorkville, size: small, likes: fetch, speed: 3, length: 3, pay: 9 }
dog old { home: yorkville, size: small, likes: fetch, speed: 3, length: 3, pay: 9 }
"""


def moments_under(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    cells = re.findall(r"^\|[^|]*\|([^|]*)\|", section, re.MULTILINE)
    return re.findall(r"`(.*?)`", " ".join(cells).replace("tips.", "coffee."))


@pytest.mark.parametrize("heading", ["A round", "An event", "A turn", "An action"])
def test_a_table_is_in_the_order_of_play(heading):
    moments = moments_under(heading)
    assert len(moments) > 1
    triggers = "\n".join(f'on {each} {{ heard += "{each}" }}' for each in moments)
    listed = ", ".join(f'"{each}"' for each in moments)
    text = f"""{CARDS}
        var heard: [text]
        rule listening {{ modify coffee.credit += 1, {triggers} }}
        test "order" {{
          given {{ {GIVEN} }}
          roll(pee), move(c5), take(sip), end_turn(), skip_to(3)
          expect distinct(heard) == [{listed}]
        }}"""
    report = barkrules.run_tests(barkrules.Files({"pack.bark": text}))
    assert report.passed, [each.message for each in report.failures]
