import pickle

import pydantic
import pytest

import barkrules


def test_packs_come_after_their_needs(write_pack):
    packs = barkrules.load(write_pack("", id="aardvark", needs="double_dogs")).packs
    assert list(packs) == ["base", "double_dogs", "aardvark"]
    assert (packs["aardvark"].version, packs["aardvark"].needs[-1]) == ("1.0.0", "double_dogs")
    assert len({pack.digest for pack in packs.values()}) == 3


def test_a_card_has_its_printed_fields_and_rules(write_pack):
    cards = barkrules.load(
        write_pack("""
            kind charm { power: int, rules: [size] }
            deck charms: charm
            extend kind event { gloom: int = 2 }
            charm acorn "<b>Acorn</b>" {
              text: "Lucky.", power: 3, rules: [small], copies: 2
              score 1
              offer rub { do { walker.tips += 1 } }
            }
            extend event rainy_day { forbid move.short }
            remove event marathon
        """)
    ).cards
    acorn, copy = cards["mine:charm:acorn"], cards["mine:charm:acorn~2"]
    assert (acorn.kind, acorn.pack, acorn.deck) == ("mine:charm", "mine", "mine:charms")
    assert (acorn.name, acorn.text) == ("<b>Acorn</b>", "Lucky.")
    assert acorn.fields == {"power": 3, "rules": ("small",), "copies": 2, "min_players": 1}
    assert [rule.split()[:2] for rule in acorn.rules] == [["score", "1"], ["offer", "rub"]]
    assert (copy.design, copy.offers) == (acorn.id, ("mine:charm:acorn/rub",))
    rain = cards["base:event:rainy_day"]
    assert rain.rules == ("modify move.distance -= 1", "forbid move.short")
    assert rain.fields["mine:gloom"] == 2
    assert (rain.in_play, cards["base:event:marathon"].in_play) == (True, False)


def test_dogs_dice_and_actions_are_typed(write_pack):
    rules = barkrules.load(
        write_pack("""
            dog pair { home: yorkville, speed: 3, length: 4, pay: 24
              pet salt { size: small, likes: sniff, solo: true }
              pet pepper { size: large, likes: fetch, avoids: [small] }
            }
            die loaded { faces: [run, run, pee] }
        """)
    )
    pair = rules.dogs["mine:dog:pair"]
    assert (pair.home, pair.speed, pair.length, pair.pay) == (
        "base:neighborhood:yorkville", 3, 4, 24,
    )  # fmt: skip
    assert [(pet.id, pet.size, pet.solo, pet.avoids) for pet in pair.pets] == [
        ("mine:dog:pair/salt", "small", True, ()),
        ("mine:dog:pair/pepper", "large", False, ("small",)),
    ]
    assert rules.cards[pair.id] is pair
    assert pair.id in rules.decks["core:dog_deck"].cards
    assert rules.dice["mine:die:loaded"].faces == ("base:face:run",) * 2 + ("base:face:pee",)
    coffee = rules.actions["base:action:coffee_shop"]
    assert coffee.costs == {"actions": 1, "tips": 1, "treats": 0, "coffee": 0}


def test_the_board_is_as_its_map_shows(small_game):
    board = small_game().rules.board
    assert (board.columns, board.rows, board.walls) == (5, 3, (("c1", "d1"),))
    assert [id_ for id_, space in board.spaces.items() if space.train] == ["a1", "e2"]
    c1 = board.spaces["c1"]
    assert (c1.column, c1.row, c1.park, set(c1.neighbors)) == (2, 0, True, {"b1", "c2"})
    lawn = board.neighborhoods[c1.neighborhood]
    assert (lawn.spaces, lawn.actions) == (("c1", "c2", "c3"), ("base:action:sniff",))
    assert len(board.neighborhoods) == 3


def test_settings_and_variables_are_described(write_pack):
    rules = barkrules.load(
        write_pack("""
            setting luck: int = 2 { min: 1, max: 3 }
            var bones "Buried bones": int per space secret = 1 { text: "Dig!" }
        """)
    )
    luck, level = rules.settings["mine:luck"], rules.settings["base:difficulty"]
    assert (luck.name, luck.default, luck.min, luck.max, luck.values) == ("luck", 2, 1, 3, ())
    assert level.values == ("easy", "normal", "expert")
    assert rules.variables["mine:space.bones"].model_dump() == {
        "id": "mine:space.bones", "label": "Buried bones", "text": "Dig!", "type": "int",
        "shape": "one", "per": "space", "default": 1, "live": False, "secret": True,
        "quiet": False,
    }  # fmt: skip


@pytest.mark.parametrize("players", [1, 2, 5])
def test_option_ids_cover_all_but_chosen_numbers(every_module, play_on, players):
    offered = set()
    for seed in range(4):
        game = every_module.new_game(players, chance="manual", first=None)
        play_on(
            game, until=lambda game: offered.update(each.id for each in game.options), seed=seed
        )
    ids = every_module.option_ids
    assert len(set(ids)) == len(ids)
    assert all(id_.removeprefix("choose:").isdigit() for id_ in offered - set(ids))


def test_option_ids_do_not_depend_on_the_order_of_loading(every_module):
    again = barkrules.load("concrete_jungle", "five_boroughs", "double_dogs")
    assert again.option_ids == every_module.option_ids


def test_nothing_that_a_ruleset_shows_can_be_changed(base_rules):
    aku = base_rules.dogs["base:dog:aku"]
    names = ("packs", "cards", "dogs", "dice", "actions", "decks", "settings", "variables")
    for mapping in (*(getattr(base_rules, name) for name in names), aku.fields):
        with pytest.raises(TypeError):
            mapping["x"] = 1
        with pytest.raises(TypeError):
            mapping.clear()
    with pytest.raises(pydantic.ValidationError):
        aku.pay = 90
    for name in (*names, "board", "novelty"):
        with pytest.raises(AttributeError):
            setattr(base_rules, name, None)
    assert base_rules.board is base_rules.board
    assert pickle.loads(pickle.dumps(base_rules.cards)) == base_rules.cards
