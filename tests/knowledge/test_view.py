import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import barkrules
from barkrules import View


def test_the_view_shows_the_table(small_game):
    view = small_game("", "move:b2", "take:base:action:photo").view(None)
    assert (view.round, view.last_round, view.turn, view.phase) == (1, 17, 1, "move")
    assert view.market == ("small:dog:ada", "small:dog:bo", "small:dog:cy")
    first = view.walkers[0]
    (walk,) = first.walks
    assert (first.name, first.space) == ("Walker 1", "b2")
    assert (walk.dog, walk.age, walk.ready, walk.late) == ("small:dog:rex", 2, True, False)
    assert [(pet.photographed, pet.pooped) for pet in walk.pets] == [(True, False)]


def test_a_finished_walk_keeps_its_pay_and_tokens(small_game):
    plays = ("move:b2", "take:base:action:photo", "move:e2", "end_turn", "move:a1")
    game = small_game("", *plays, "drop_off:small:dog:rex")
    view = game.view(0)
    (walk,) = view.walkers[0].finished
    assert (walk.pay, walk.started, walk.ended, walk.pets[0].photographed) == (10, 0, 2, True)
    assert view.asker == "base:rule:reviews"
    assert (game.score(0).total, game.score(0).lines["Tips"]) == (12, 2)


def test_only_the_deciding_seat_has_a_prompt_and_options(small_game):
    game = small_game()
    mine = game.view(0)
    assert (mine.prompt, mine.options, mine.actions_left) == (game.prompt, game.options, 1)
    for seat in (1, None):
        view = game.view(seat)
        assert (view.decider, view.prompt, view.options) == (0, None, ())


def test_chance_shows_no_options(base_rules):
    game = base_rules.new_game(3, chance="manual")
    assert game.options
    assert [game.view(seat).options for seat in (None, 0, 1, 2)] == [()] * 4


def test_pack_state_of_every_owner_is_shown(small_game):
    view = small_game("""
        var weather "The weather": text = "fine"
        var pal: walker? per walker
        var bones: int per space
        var mud: bool per walk
        var bow: bool per pet
        var fans: [size] per dog
        pile kennel: dog per neighborhood
        rule more { on round.start {
          first_walker.pal = last(walkers)
          for space in lawn.spaces where space.row == 2 { space.bones = 2 }
          for walk in first_walker.walks { walk.mud = true }
          for pet in zed.pets { pet.bow = true }
          ada.fans = [small, large]
          move(cy, lawn.kennel)
        } }
    """).view(None)
    assert {(v.id, v.owner): v.value for v in view.variables if v.id.startswith("mine")} == {
        ("mine:weather", None): "fine",
        ("mine:walker.pal", 0): 1,
        ("mine:walker.pal", 1): None,
        ("mine:space.bones", "c2"): 2,
        ("mine:walk.mud", 0): True,
        ("mine:pet.bow", "small:dog:zed"): True,
        ("mine:dog.fans", "small:dog:ada"): ("small", "large"),
        ("mine:neighborhood.kennel", "small:neighborhood:lawn"): ("small:dog:cy",),
    }
    assert view.variable("mine:weather").label == "The weather"
    assert view.variable("mine:space.bones", "a1") is None


def test_effects_and_used_offers_are_shown(small_game):
    cards = """rule wings { offer fly {
        during: [move], once: game, do { lasting 2 rounds { modify action.count += 2 } }
    } }"""
    view = small_game(cards, "take:mine:rule:wings/fly").view(1)
    (effect,) = view.walkers[0].effects
    assert (effect.unit, effect.left, view.actions_left) == ("round", 2, 3)
    assert [walker.used for walker in view.walkers] == [("mine:rule:wings",), ()]


def test_a_peek_is_for_the_peeker(small_game):
    game = small_game("""
        event fog {}
        rule spy { on round.start { peek(event_deck, 1, first_walker) } }
    """)
    decks = [game.view(seat).decks["core:event_deck"] for seat in (0, 1, None)]
    assert [(deck.size, deck.top) for deck in decks] == [
        (1, ("mine:event:fog",)), (1, (None,)), (1, (None,)),
    ]  # fmt: skip


@pytest.mark.parametrize("condition", ["round == 1", "first_walker.space == a1", "shut"])
def test_a_deck_size_follows_its_rules(small_game, condition):
    game = small_game(f"""
        remove rule events
        var shut: bool = true
        event fog {{ forbid deck.holds when {condition} }}
        event sun {{}}
        rule opening {{ on round.end {{ shut = false }} }}
    """)
    assert game.view(0).decks["core:event_deck"].size == 1
    for option in ("move:b2", "end_turn", "move:e2", "end_turn"):
        game.play(option)
    assert game.view(0).decks["core:event_deck"].size == 2


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_deck_size_is_what_a_draw_can_give(every_module, play_on, players):
    sizes = []

    def compare(game):
        if game.prompt.key == "prompt.draw":
            deck = game.view(None).decks[game.prompt.args["deck"]]
            sizes.append((deck.size - len(deck.top) - len(deck.bottom), len(game.options)))

    play_on(every_module.new_game(players, chance="manual"), until=compare)
    assert len(sizes) > 10
    assert all(shown == drawable for shown, drawable in sizes)


def test_scores_and_goals_show_only_at_the_end(base_rules, play_on):
    game = play_on(base_rules.new_game(3, seed=4), until=lambda game: game.round == 1)
    view = game.view(0)
    assert (view.scores, view.winners) == ((), ())
    assert [walker.goals == (None,) for walker in view.walkers] == [False, True, True]
    view = play_on(game).view(None)
    assert (view.over, view.scores, view.winners) == (True, game.scores(), game.winners)
    assert all(goal for walker in view.walkers for goal in walker.goals)


def test_views_are_values(every_module, play_on):
    game = play_on(every_module.new_game(4, seed=2), until=lambda game: game.round == 9)
    view = game.view(game.seat)
    read = View.model_validate_json(view.model_dump_json())
    assert read == view == View.model_validate(view.model_dump())
    assert (read.prompt.key, hash(read)) == (view.prompt.key, hash(view))
    assert pickle.loads(pickle.dumps(view)) == view
    before = view.model_dump_json()
    game.play(read.options[0])
    assert play_on(game).view(view.seat) != view
    assert view.model_dump_json() == before


def test_kept_parts_never_show_another_game(every_module, play_on):
    def views(rules, seed):
        seen = []
        game = rules.new_game(1 + seed % 5, seed)
        play_on(game, until=lambda game: seen.append(game.view(game.seat)), seed=seed)
        return seen

    with ThreadPoolExecutor(4) as threads:
        shared = list(threads.map(views, [every_module] * 40, range(40)))
    for seed in (37, 39):
        fresh = barkrules.load("double_dogs", "five_boroughs", "concrete_jungle")
        assert views(fresh, seed) == shared[seed]


def test_kept_parts_change_no_view_and_no_score(every_module, play_on, monkeypatch):
    def seen(rules):
        found = []

        def look(game):
            for each in game, game.sample(0, 1):
                found.extend([each.view(0), each.view(game.seat), each.view(None), each.score(1)])

        play_on(rules.new_game(3, 5), until=look)
        return found

    monkeypatch.setenv("BARKRULES_NO_SHORTCUTS", "1")
    plain = seen(barkrules.load("double_dogs", "five_boroughs", "concrete_jungle"))
    assert seen(every_module) == plain
    for model in plain[::7]:
        validated = type(model)(**dict(model))
        assert (repr(validated), hash(validated)) == (repr(model), hash(model))
        assert validated.model_copy(update={"seat": 2}) == model.model_copy(update={"seat": 2})


def test_a_fault_in_a_view_names_the_card(small_game):
    cards = "rule odd { modify game.rounds += 1 / (first_walker.space.row - 2) * 0 }"
    game = small_game(cards, "move:b2")
    with pytest.raises(barkrules.RuleFault) as fault:
        game.view(0)
    game.disable(fault.value.rule)
    assert (fault.value.card, game.view(0).last_round) == ("mine:rule:odd", 17)


def test_a_ready_dog_has_as_many_turns_as_its_length(small_game):
    game, seen = small_game(""), []
    while game.round < 16:
        if game.seat == 0 and game.prompt.key == "prompt.move":
            seen.append(game.view(0).walkers[0].walks[0])
        game.play(next((each for each in game.options if each.id == "end_turn"), game.options[0]))
    length = seen[0].length
    assert [walk.turns_left for walk in seen if walk.ready][: length + 1] == [
        *range(length, 0, -1), None,
    ]  # fmt: skip
    assert all(walk.turns_left is None for walk in seen if walk.late or not walk.ready)
