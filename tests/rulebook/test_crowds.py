"""Whatever a pack can pile up counts as work each time the engine goes through it."""

import pytest

from barkrules import RuleFault

DOG = "home: yorkville, size: small, likes: sniff, speed: 4, length: 2"
HERD = "\n".join(f"dog herd{n} {{ {DOG}, pay: 1, copies: 100 }}" for n in range(5))
LEASH_ALL = "for dog in every(dog) where dog.pay == 1 { leash(walker, dog) }"
DROP_ALL = f"{LEASH_ALL}, for walk in walker.walks {{ drop_off(walk) }}"
NO_REVIEWS = "\nremove rule reviews"


def crowd(line):
    return "\n".join(line.replace("#", str(n)) for n in range(500))


def rules_that(line):
    return crowd(f"rule r# {{ {line} }}")


# Declarations, what prepares the table, and a statement that goes through 500 of something.
CROWDS = {
    "pets to please": (HERD, LEASH_ALL, "let x = would_please(walker, sniff)"),
    "speeds": (HERD + "\nrule pace { modify dog.speed += 0 }", LEASH_ALL, "let x = move.distance"),
    "delivered dogs": (HERD + NO_REVIEWS, DROP_ALL, "let x = count(walker.delivered)"),
    "delivered pets": (HERD + NO_REVIEWS, DROP_ALL, "let x = count(walker.delivered_pets)"),
    "held rules": (
        HERD.replace("pay: 1,", "pay: 1, modify track.steps += 0,"),
        LEASH_ALL,
        "roll.face = run",
    ),
    "slide rules": (
        rules_that("forbid track.slide when round > 99"),
        "",
        "let x = any(walk in walker.walks where would_slide(walk))",
    ),
    "count rules": (rules_that("modify action.count += 0"), "", "let x = action.left"),
    "length rules": (rules_that("modify dog.length += 0"), "", "leash(walker, aku)"),
    "variables on cards": (crowd("var v#: int per dog"), "", "discard(aku)"),
    "live variables": (crowd("var v#: dog? live"), "", "roll.face = run"),
    "held variables": (crowd("var v#: dog? per walker live"), "", "walker.stars = n % 2"),
}


@pytest.mark.parametrize("case", CROWDS)
def test_going_through_a_crowd_again_and_again_is_a_fault(load_text, play_on, case):
    declarations, prepare, statement = CROWDS[case]

    def first_round(times):
        body = f"{prepare}\nfor n in 1..{times} {{ {statement} }}"
        rule = f"rule busy {{ on move.end when walker.seat == 0 {{\n{body} }} }}"
        game = load_text(f"{declarations}\n{rule}").new_game(2, 1)
        return play_on(game, until=lambda game: game.round == 2)

    assert first_round(10).round == 2
    # The loop alone is far within the 2,000,000 steps; with 500 things each time it is past them.
    with pytest.raises(RuleFault, match="steps of work"):
        first_round(20_000)


def test_a_crowd_of_dogs_can_go_home_at_once(load_text, play_on):
    rule = f"rule busy {{ on round.start when round == 1 and walker.seat == 0 {{ {DROP_ALL} }} }}"
    game = load_text(f"{HERD}{NO_REVIEWS}\n{rule}").new_game(2, 1)
    play_on(game, until=lambda game: game.round == 1)
    assert sum(entry.key == "drop_off" for entry in game.log(None)) >= 500


@pytest.mark.parametrize(("pets", "codes"), [(16, []), (17, ["B504"])])
def test_a_dog_card_has_at_most_sixteen_pets(check_text, pets, codes):
    lines = "".join(f"pet p{n} {{ }}\n" for n in range(pets))
    found = check_text(f"dog litter {{ {DOG}, pay: 1\n{lines}}}")
    assert [each.code for each in found if each.severity == "error"] == codes
