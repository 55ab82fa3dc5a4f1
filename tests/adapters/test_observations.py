"""Tensors and text: what they hold, and what they must not."""

import random

import pytest

from barkrules.adapters.actions import Actions, Position
from barkrules.adapters.text import Recall, describe

np = pytest.importorskip("numpy")

from barkrules.adapters.tensors import Tensors  # noqa: E402

EVERY_TYPE = """
enum mood { calm, wild }
kind toy {}
kind ghost {}
toy ball {}
toy rope {}
setting level: int = 2 { min: 0, max: 9 }
setting wet: bool = true

var score_to_beat: int = 7
var lit: bool per space = true
var temper: mood per walker = wild
var rivalry: walker? per walker
var leader: walker?
var guess: int?
var rolls: [int]
var motto: text = "a"
var mottos: [text]
var toys: [toy] per walker
var steps: int per walk
var best: walk?
var brushed: bool per pet
var friend: card? per card
var haunt: ghost? per ghost

rule marking {
  on round.start when round == 1 {
    score_to_beat = 0
    guess = 0
    rolls = 1..10
    motto = "b"
    mottos = ["a", "b"]
    ball.friend = rope
    c2.lit = false
    for each in walkers where each.seat == 1 {
      leader = each
      each.temper = calm
      each.toys = [rope, rope]
      each.rivalry = each
      for walk in each.walks {
        walk.steps = 4
        best = walk
        for pet in walk.dog.pets { pet.brushed = true }
      }
    }
  }
}
"""


def positions(rules, players, seed, chance="automatic"):
    position = Position(Actions(rules), rules.new_game(players, seed, chance=chance))
    pick = random.Random(seed).choice
    while not position.game.over:
        yield position
        position.play(pick(list(position.menu)))
    yield position


def pieces(game, seat):
    tensors = Tensors(game.rules, game.players)
    return tensors.split(tensors.observe(Position(Actions(game.rules), game), seat))


def named(row, ids):
    return [id_ for id_, cell in zip(ids, row, strict=False) if cell]


@pytest.mark.parametrize("players", [1, 3])
def test_the_tensor_holds_the_view_from_the_observers_seat(all_rules, players):
    tensors = Tensors(all_rules, players)
    goals = [card.id for card in all_rules.cards.values() if card.kind == "goal"]
    for step, position in enumerate(positions(all_rules, players, 4, "manual")):
        seat = step % players
        view, tensor = position.game.view(seat), tensors.observe(position, seat)
        piece = tensors.split(tensor)
        assert tensor.shape == (tensors.size,)
        assert list(piece["clock"]) == [view.round, view.last_round, view.actions_left, view.over]
        assert set(named(piece["market"], all_rules.dogs)) == set(view.market)
        for row, walker in enumerate(view.walkers[seat:] + view.walkers[:seat]):
            supplies = [walker.tips, walker.treats, walker.coffee, walker.stars]
            supplies.append(sum(walk.pay for walk in walker.finished))
            roles = [walker.seat == holder for holder in (view.first, view.turn, view.decider)]
            assert list(piece["supplies"][row]) == supplies
            assert list(piece["roles"][row]) == [*roles, walker.seat in view.winners]
            assert named(piece["space"][row], all_rules.board.spaces) == (
                [walker.space] if walker.space else []
            )
            leashed = named(piece["leashes"][row], all_rules.dogs)
            assert set(leashed) == {walk.dog for walk in walker.walks}
            assert set(named(piece["goals"][row], goals)) == set(walker.goals) - {None}
            assert piece["goals"][row][-1] == walker.goals.count(None)


def test_a_tensor_stays_in_bounds_and_keeps_nothing_of_earlier_ones(all_rules, marked, long_rules):
    for rules in all_rules, marked.rules, long_rules:
        tensors = Tensors(rules, 3)
        played = [each.copy() for seed in (1, 2) for each in positions(rules, 3, seed)]
        for position in played + random.Random(0).sample(played, 40):
            tensor = tensors.observe(position, position.game.seat or 0)
            assert (tensors.low <= tensor).all()
            assert (tensor <= tensors.high).all()
        for position in played[:: len(played) // 8]:
            for seat in range(3):
                fresh = Tensors(rules, 3).observe(position, seat)
                assert np.array_equal(tensors.observe(position, seat), fresh)


def test_bounds_are_as_tight_as_the_rules(marked):
    tensors = Tensors(marked.rules, 3)
    low, high = tensors.split(tensors.low), tensors.split(tensors.high)
    assert (low["space"].min(), high["space"].max(), high["supplies"][0, 3]) == (0, 1, 5)
    assert (low["mine:level"][0], high["mine:level"][0]) == (0, 9)
    assert low["mine:guess"].tolist() == [0, -(10**9)]
    assert high["market_dogs"][0, 1] == max(dog.pay for dog in marked.rules.dogs.values())


def test_dogs_show_their_printed_numbers(load_text, play_on):
    rules = load_text("""
        remove every dog
        dog rex {
          home: manhattan_valley, size: large, likes: sniff, speed: 3, length: 5, pay: 21,
          avoids: [small], copies: 20
        }
    """)
    game = play_on(rules.new_game(3, seed=1), until=lambda game: game.round == 1)
    piece = pieces(game, 0)
    # The activities go fetch, sniff, splash. Manhattan Valley is c1 to d2.
    rex = [1, 21, 3, 5, 0, 0, *(0, 0, 1), *(1, 0, 0), *(0, 1, 0), 2.5, 0.5]
    assert piece["market_dogs"].tolist() == [rex] * 5 + [[0] * len(rex)] * 3
    assert piece["leashed_dogs"][2, 0].tolist() == [*rex, 1]
    assert not piece["leashed_dogs"][:, 1:].any()


@pytest.fixture(scope="module")
def marked(load_text, play_on):
    game = load_text(EVERY_TYPE).new_game(3, seed=2)
    return play_on(game, until=lambda game: game.round == 1)


def test_variables_of_every_type_are_in_the_tensor(marked):
    piece, rules = pieces(marked, 0), marked.rules
    (walk,) = marked.view(0).walkers[1].walks
    assert list(piece["mine:score_to_beat"]) == [0]
    assert list(piece["mine:guess"]) == [1, 0]
    assert list(piece["mine:rolls"]) == [10, 1, 2, 3, 4, 5, 6, 7, 8]
    assert list(piece["mine:best"]) == [1, walk.number]
    assert (piece["mine:motto"].sum(), piece["mine:mottos"][0]) == (1, 2)
    assert named(1 - piece["mine:space.lit"][:, 0], rules.board.spaces) == ["c2"]
    assert named(piece["mine:walk.steps"][:, 0] == 4, rules.dogs) == [walk.dog]
    assert piece["mine:pet.brushed"].sum() == 1
    assert (list(piece["mine:level"]), piece["mine:wet"].sum()) == ([2], 1)


def test_walkers_are_counted_from_the_observer(marked):
    for seat, row in ((0, 1), (1, 0), (2, 2)):
        piece = pieces(marked, seat)
        assert named(piece["seat"], range(3)) == [seat]
        assert named(piece["mine:leader"], range(3)) == [row]
        assert np.argwhere(piece["mine:walker.rivalry"]).tolist() == [[row, row]]
        assert piece["mine:walker.temper"].tolist() == [
            [1, 0] if each == row else [0, 1] for each in range(3)
        ]
        assert piece["mine:walker.toys"][row].tolist() == [0, 2, 0]


def test_a_card_for_every_card_does_not_square_the_tensor(marked):
    cards, friends = list(marked.rules.cards), pieces(marked, 0)["mine:card.friend"]
    assert friends.shape == (len(cards), 2)
    assert friends[cards.index("mine:toy:ball")].tolist() == [1, 1 + cards.index("mine:toy:rope")]


@pytest.mark.parametrize("players", [2, 5])
def test_a_game_with_other_secrets_looks_the_same(all_rules, players):
    tensors, differed = Tensors(all_rules, players), 0
    for step, position in enumerate(positions(all_rules, players, 9)):
        seat, other = step % players, (step + 1) % players
        twin = position.sample(seat, step)
        assert np.array_equal(tensors.observe(position, seat), tensors.observe(twin, seat))
        assert describe(position, seat) == describe(twin, seat)
        differed += describe(position, other) != describe(twin, other)
    assert differed > step / 2


def test_only_the_decider_sees_what_the_slots_hold(long_rules):
    tensors = Tensors(long_rules, 2)
    position = next(each for each in positions(long_rules, 2, 1) if each.game.prompt == "How many?")
    seat, twin = position.game.seat, position.copy()
    position.play(position.actions.first_slot + 1)
    twin.play(position.actions.first_slot + 2)
    # 5,000 numbers make groups of 79, and those make groups of 2.
    assert tensors.split(tensors.observe(position, seat))["slots"][0].tolist() == [2, 80, 81]
    assert "'choose:80 .. choose:81'" in describe(position, seat)
    assert np.array_equal(tensors.observe(position, 1 - seat), tensors.observe(twin, 1 - seat))
    assert describe(position, 1 - seat) == describe(twin, 1 - seat)


def test_recall_grows_to_what_the_whole_log_gives(all_rules):
    recall = Recall()
    for position in positions(all_rules, 3, 5, "manual"):
        recall = recall.caught_up(position.game, 1)
    assert recall == Recall().caught_up(position.game, 1)
    assert recall.entries == recall.text.count("\n") == position.game.view(1).log_length


def test_a_packs_text_cannot_reach_the_terminal_as_codes(load_text, play_on):
    rules = load_text('var motto: text = "one\\ntwo\u202e"')
    text = describe(Position(Actions(rules), rules.new_game(2, seed=1)), None)
    assert "mine:motto: 'one\\ntwo\\u202e'" in text
