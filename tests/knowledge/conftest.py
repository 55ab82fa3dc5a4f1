"""A small, fixed table: known dogs on a known board, without dice."""

import pytest

import barkrules

# Walker 1 starts on a1 with Rex, and Walker 2 on e3 with Zed. Ada, Bo and Cy fill the market.
TABLE = '''
remove every dog
remove every event
remove every goal
remove rule one_side
remove rule setup
remove rule competition
remove rule dice

neighborhood west { key: "W", side: west, actions: [photo, pet_shop, dog_park] }
neighborhood lawn { key: "L", park: true, actions: [sniff] }
neighborhood east { key: "E", side: east, actions: [fetch] }

board small {
  map: """
    W* W  L | E  E
    W  W  L   E  E*
    W  W  L   E  E
  """
}

dog rex { home: west, size: large, likes: sniff, speed: 2, length: 2, pay: 10 }
dog zed { home: east, size: small, likes: fetch, speed: 1, length: 9, pay: 10 }
dog ada { home: west, size: small, likes: fetch, speed: 3, length: 3, avoids: [large] }
dog bo { home: west, size: small, likes: fetch, speed: 3, length: 3 }
dog cy { home: east, size: small, likes: fetch, speed: 3, length: 3 }

rule start {
  on game.setup {
    for walker in walkers {
      leash(walker, rex if walker.seat == 0 else zed)
      track(walker)
      place(walker, a1 if walker.seat == 0 else e3)
    }
    move([ada, bo, cy], market)
  }
}
'''


@pytest.fixture(scope="session")
def loaded():
    return {}


@pytest.fixture
def small_rules(write_pack, loaded):
    """`small_rules(cards)` loads the small table with more cards."""

    def load(cards):
        if cards not in loaded:
            packs = write_pack(TABLE, "small"), write_pack(cards, needs="small")
            loaded[cards] = barkrules.load(*packs)
        return loaded[cards]

    return load


@pytest.fixture
def small_game(small_rules):
    """`small_game(cards, *plays)` is Walker 1's first Move with more cards, and then some plays."""

    def start(cards="", *plays):
        game = small_rules(cards).new_game(2, seed=1)
        for option in plays:
            game.play(option)
        return game

    return start


@pytest.fixture(scope="session")
def every_module():
    return barkrules.load("double_dogs", "five_boroughs", "concrete_jungle")
