"""The invented board, dice and dogs agree with every fact that the rulebook prints."""

from collections import Counter

import pytest


@pytest.mark.parametrize(
    ("kind", "count"), [("dog", 81), ("event", 17), ("goal", 17), ("base:review", 9), ("die", 2)]
)
def test_the_box_holds_its_cards(base_rules, kind, count):
    assert sum(card.kind == kind for card in base_rules.cards.values()) == count


def test_every_dog_is_dealt(base_rules):
    (deck,) = (deck for deck in base_rules.decks.values() if deck.kind == "dog")
    assert set(deck.cards) == set(base_rules.dogs)


def test_four_events_are_instant(base_rules):
    instant = {card.name for card in base_rules.cards.values() if card.fields.get("instant")}
    assert instant == {"Great Review", "Competition", "Time Flies!", "Job Opportunity"}


def test_the_nine_reviews_have_ten_spaces(base_rules):
    reviews = [card for card in base_rules.cards.values() if card.kind == "base:review"]
    assert sum(review.fields["spaces"] for review in reviews) == 10


def test_dogs_keep_to_the_printed_ranges(base_rules):
    dogs = base_rules.dogs.values()
    pets = [pet for dog in dogs for pet in dog.pets]
    assert len(pets) == len(dogs)
    assert {dog.speed for dog in dogs} == {dog.length for dog in dogs} == {3, 4, 5}
    assert {pet.avoids for pet in pets} == {(), ("small",), ("large",)}
    assert not any(pet.solo and pet.avoids for pet in pets)
    assert all((dog.pay == 0) == dog.foster for dog in dogs)


def test_the_dogs_of_the_examples(base_rules):
    darrow, aku, killian, nico, nova = (
        base_rules.dogs[f"base:dog:{name}"] for name in ("darrow", "aku", "killian", "nico", "nova")
    )
    assert darrow.home == aku.home == "base:neighborhood:lincoln_square"
    assert (darrow.speed, darrow.pets[0].size) == (5, "small")
    assert aku.speed < 5
    assert aku.pets[0].avoids == ("small",)
    assert base_rules.neighborhoods[killian.home].name == "72 & West End"
    assert killian.speed < 5
    assert killian.pets[0].solo
    assert nico.pay == 16
    assert (nova.speed, nova.pets[0].likes) == (3, "base:activity:splash")


def test_the_neighborhoods_of_the_examples(base_rules):
    by_name = {place.name: place for place in base_rules.board.neighborhoods.values()}
    assert by_name["Lincoln Square"].side == by_name["72 & West End"].side == "west"
    assert set(by_name["72 & West End"].actions) == {"base:action:sniff", "base:action:coffee_shop"}


def test_a_neighborhood_is_four_spaces_with_icons(base_rules):
    for place in base_rules.board.neighborhoods.values():
        assert len(place.spaces) == 4
        assert place.actions


def test_dogs_live_in_every_neighborhood_but_the_park(base_rules):
    city = {place.id for place in base_rules.board.neighborhoods.values() if not place.park}
    assert {dog.home for dog in base_rules.dogs.values()} == city


def test_the_park_lies_between_two_sides_with_trains(base_rules):
    board = base_rules.board
    columns, stops = {}, Counter()
    for space in board.spaces.values():
        side = board.neighborhoods[space.neighborhood].side
        columns.setdefault(side, []).append(space.column)
        stops[side] += space.train
    assert max(columns["west"]) < min(columns[None])
    assert max(columns[None]) < min(columns["east"])
    assert min(stops["west"], stops["east"]) >= 2


def test_the_dice_have_six_faces_of_the_printed_sorts(base_rules):
    assert [len(die.faces) for die in base_rules.dice.values()] == [6, 6]
    faces = {face.rpartition(":")[2] for die in base_rules.dice.values() for face in die.faces}
    assert faces == {"run", "pee", "poop", "golden_nugget", "pigeon", "squirrel"}


def test_the_rival_of_the_scoring_example_is_not_dealt(base_rules):
    def hired(seed):
        game = base_rules.new_game(1, seed, settings={"difficulty": "expert"})
        while not game.round:
            game.play(game.options[0])
        return game.view(0).variable("base:rivals").value

    experts = {rival for seed in range(20) for rival in hired(seed)}
    assert len(experts) == 4
    assert "base:rival:living_legend" not in experts
