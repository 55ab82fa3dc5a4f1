import pytest

import barkrules

SLIPS = [
    ("given { walkng: [aku] }", "B208", "walking"),
    ("given { dog_dek: [aku] }", "B208", "dog_deck"),
    ("given { walking: [akuu] }", "B205", "aku"),
    ("given { at: lincon_square }", "B205", "lincoln_square"),
    ("given { event: rainy_dya }", "B205", "rainy_day"),
    ("given { walker 2 { tipps: 1 } }", "B208", "tips"),
    ("given { walking: aku, dog aku { surge_tipp: true } }", "B208", "surge_tip"),
    ("given { walking: aku, dgo aku { age: 2 } }", "B203", "dog"),
    ("given { walkr 2 { tips: 1 } }", "B203", "walker"),
    ("rol(pee)", "B207", "roll"),
    ("roll(pea)", "B205", "pee"),
    ("roll(pigeon, west_then_nort)", "B205", "west_then_north"),
    ("take(snif)", "B205", "sniff"),
    ("pick(cofee)", "B205", "coffee"),
    ("expect ofered(take(sniff))", "B207", "offered"),
    ("expect offered(tak(sniff))", "B207", "take"),
    ("expect walk(aku).agee == 1", "B206", "age"),
    ("expect walker.tips == walkr_2.tips", "B205", "walker_2"),
    ("given { players: 6, walker 5 { tips: 1 } }", "B308", None),
    ("given { players: 2, walker 3 { tips: 1 } }", "B308", None),
    ("given { stars: 6 }", "B308", None),
    ("given { tips: 1, walker 1 { tips: 2 } }", "B201", None),
    ("given { walker { tips: 1 } }", "B304", None),
    ("given { tips: aku }", "B301", None),
    ("given { score 1 }", "B403", None),
    ("stay(), given { tips: 1 }", "B403", None),
    ("choose dog from market", "B403", None),
    ("lasting { forbid track.slide }", "B403", None),
    ("move(3)", "B301", None),
    ("pick(market)", "B301", None),
    ("end_turn(1)", "B304", None),
    ("expect stay()", "B401", None),
    ("expect offered(aku)", "B304", None),
    ("expect offered(next_round())", "B207", None),
    ("expect walker.tips", "B301", None),
    ("reachable()", "B402", None),
]


@pytest.mark.parametrize(("body", "code", "suggestion"), SLIPS)
def test_a_slip_in_a_test_gives_one_error(write_pack, body, code, suggestion):
    found = barkrules.check(write_pack(f'test "t" {{\n{body}\n}}'))
    assert [(each.code, each.line, each.suggestion) for each in found] == [(code, 2, suggestion)]


def test_cards_cannot_use_the_words_of_tests(write_pack):
    found = barkrules.check(write_pack("rule r { on move.end { pass_turn() } }"))
    assert [each.code for each in found] == ["B207"]


def test_a_mistake_in_a_card_hides_none_in_a_test(write_pack):
    pack = write_pack('event e { modify move.distanse -= 1 }\ntest "t" { roll(pea) }')
    assert [each.line for each in barkrules.check(pack)] == [1, 2]
