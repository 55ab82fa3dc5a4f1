"""Twin games differ only in what Walker 2 has drawn, seen and chosen in secret."""

import random

import pytest

SPIES = """
remove rule events
event fog {}
event sun {}

kind toy {}
deck toys: toy secret
toy ball {}
toy rope {}
toy kite {}
dog ace { home: east, size: small, likes: fetch, speed: 3, length: 3 }
dog bee { home: east, size: small, likes: fetch, speed: 3, length: 3 }
remove rule restock

pile pocket: toy per walker secret
pile kennel: dog per walker secret
pile stash: goal per toy secret
var wear: int per toy
var groomed: bool per pet
var bid: int per walker secret

goal hurry {
  modify action.count += 1
  modify game.rounds += 1 when round < 3
  modify game.tie_break += 3
  allow move.short
  score 7
  on track.end when round == 1 { stretch() }
}
def stretch() { lasting { modify action.leashes += 1 } }
goal dawdle {
  modify action.slots += 1
  forbid move.step when step.train
  score 1
  on track.end when round == 1 { lasting 9 rounds { modify action.leashes += 2 } }
}
goal spare {}

rule spying {
  on round.start when round == 1 {
    for walker in walkers where walker.seat == 1 {
      draw(goal_deck, walker.goals)
      draw(toys, walker.pocket)
      draw(dog_deck, walker.kennel)
      peek(event_deck, 1, walker)
      choose amount from 0..3 "Your bid?"
      walker.bid = amount
      for toy in walker.pocket {
        toy.wear = amount + 1
        move(spare, toy.stash)
      }
      for dog in walker.kennel { for pet in dog.pets { pet.groomed = true } }
    }
  }
  modify action.count += walker.bid
  score walker.bid
}
"""
SECRETS = (
    ("mine:goal:hurry", "mine:toy:ball", "mine:dog:ace", "mine:event:fog", "0"),
    ("mine:goal:dawdle", "mine:toy:rope", "mine:dog:bee", "mine:event:sun", "3"),
)
HOOKS = (
    "action.count",
    "action.leashes",
    "game.rounds",
    "game.tie_break",
    "move.short",
    "game.wins",
)


@pytest.fixture
def twins(small_rules):
    rules = small_rules(SPIES)
    games = [rules.new_game(2, chance="manual") for _ in SECRETS]
    for game, secrets in zip(games, SECRETS, strict=True):
        for secret in secrets:
            game.play(f"choose:{secret}")
    return games


def all_told(game, seat):
    ids = [
        id_ for id_ in game.rules.option_ids if id_.startswith(("move", "take", "pick_up:small"))
    ]
    return {
        "view": game.view(seat).model_dump(),
        "log": game.log(seat),
        "values": [game.explain(hook, seat=seat, walker=w) for hook in HOOKS for w in (0, 1)],
        "refusals": [game.why_not(id_, seat=seat) for id_ in ids],
        "score": seat is None or game.score(seat),
    }


@pytest.mark.parametrize("seat", [0, None])
def test_others_cannot_tell_the_twins_apart(twins, seat):
    pick = random.Random(0).choice
    while twins[0].round < 5:
        assert all_told(twins[0], seat) == all_told(twins[1], seat)
        shared = [each.id for each in twins[0].options if each in twins[1].options]
        option = "end_turn" if "end_turn" in shared else pick(shared)
        for game in twins:
            game.play(option)


def test_the_holder_knows_its_own_secrets(twins):
    game = twins[1]
    view = game.view(1)
    assert view.walkers[1].goals == ("mine:goal:dawdle",)
    assert view.variable("mine:walker.bid", 1).value == 3
    assert view.variable("mine:walker.bid", 0).hidden
    assert view.variable("mine:toy.wear", "mine:toy:rope").value == 4
    assert view.variable("mine:walker.pocket", 1).value == ("mine:toy:rope",)
    assert game.view(0).variable("mine:walker.pocket", 1).value == (None,)
    assert game.explain("action.count", seat=1).value == 4
    assert game.score(1).total == 1 + 3
    assert "Walker 2 draws Dawdle." in [entry.text for entry in game.log(1)]
    assert "Walker 2 draws a hidden card." in [entry.text for entry in game.log(0)]


def test_a_secret_that_shuts_an_option_is_not_named(small_game):
    game = small_game("""
        var trap "Trap": bool per space secret
        rule traps {
          on round.start { for space in board.spaces where space == b2 { space.trap = true } }
          forbid move.step when step.to.trap
        }
    """)
    refusal = game.why_not("move:b2", seat=0)
    assert (refusal.key, refusal.causes) == ("hidden", ())
    assert game.view(0).variable("mine:space.trap", "b2") is None
    assert not any("b2" in entry.model_dump_json() for entry in game.log(0))


@pytest.mark.parametrize("players", [2, 5])
def test_nothing_names_a_goal_that_a_seat_never_held(every_module, play_on, players):
    goals = every_module.decks["core:goal_deck"].cards
    game, mine = every_module.new_game(players, seed=8), set()

    def look(game):
        mine.update(game.view(0).walkers[0].goals)
        return game.round == 17

    play_on(game, until=look)
    mine.update(e.args["card"] for e in game.log(0) if e.target == "core:goals" and e.seat == 0)
    told = game.view(0).model_dump_json() + "".join(e.model_dump_json() for e in game.log(0))
    assert {goal for goal in goals if f'"{goal}"' in told} <= mine


def test_a_sample_looks_like_the_game(every_module, play_on):
    def compare(game):
        for seat in (None, game.seat):
            assert game.sample(seat, 1).view(seat) == game.view(seat)

    compare(play_on(every_module.new_game(3, seed=6), until=compare))


def test_leashing_a_dog_does_not_name_the_hidden_card_that_it_lay_on(load_text, play_on):
    rules = load_text("""
        pile kennel: dog per goal
        rule kennels {
          on round.start when round == 1 {
            for goal in walker.goals {
              for dog in draw(dog_deck, goal.kennel) { leash(walker, dog) }
            }
          }
        }
    """)
    game = play_on(rules.new_game(3, seed=1), until=lambda game: game.round == 1)
    (own,) = game.view(0).walkers[0].goals
    for each in game, rules.restore(game.save()), game.sample(0, 5):
        leashed = [entry for entry in each.log(0) if entry.key == "leash"][-3:]
        assert [entry.args["origin_owner"] for entry in leashed] == [own, None, None]
