"""A client that knows no pack: it draws a seat's view as text, and follows the log.

Run it with `python typed_client.py [PACK...]`. It passes `mypy --strict`.
"""

import random
import sys

import barkrules
from barkrules import Game, Ruleset, VariableView, View, WalkerView, WalkView


def name_of(rules: Ruleset, card: str | None) -> str:
    return "a hidden card" if card is None else rules.cards[card].name


def describe_walk(rules: Ruleset, walk: WalkView) -> str:
    dog = rules.dogs[walk.dog]
    state = "late" if walk.late else "ready" if walk.ready else f"{walk.age} of {walk.length}"
    return f"{dog.name} ({state}, home is {rules.neighborhoods[dog.home].name})"


def describe_walker(rules: Ruleset, walker: WalkerView) -> str:
    walks = ", ".join(describe_walk(rules, walk) for walk in walker.walks) or "no dogs"
    goals = ", ".join(name_of(rules, goal) for goal in walker.goals)
    return f"{walker.name} on {walker.space}: {walker.tips} tips; {walks}; goals: {goals}"


def describe_variable(variable: VariableView) -> str:
    whose = "" if variable.owner is None else f" of {variable.owner}"
    return f"{variable.label}{whose}: {variable.value}"


def draw(rules: Ruleset, view: View) -> list[str]:
    return [
        f"Round {view.round} of {view.last_round}",
        "Market: " + ", ".join(name_of(rules, dog) for dog in view.market),
        *(describe_walker(rules, walker) for walker in view.walkers),
        *(describe_variable(each) for each in view.variables if each.value),
    ]


def take_turn(game: Game, view: View, pick: random.Random) -> None:
    if view.phase == "move" and view.asker is None:
        print("Distance:", game.explain("move.distance", seat=view.seat))
    if view.phase == "action" and view.market:
        dog = view.market[0]
        print(game.why_not(f"pick_up:{dog}", seat=view.seat) or "You can pick up a dog.")
    game.play(pick.choice(view.options), seat=view.seat, revision=view.revision)


def main(packs: list[str]) -> None:
    rules = barkrules.load(*packs)
    game, pick, me, seen = rules.new_game(players=2, seed=7), random.Random(7), 0, 0
    while not game.over:
        if game.seat == me:
            view = game.view(me)
            print(*draw(rules, view), sep="\n")
            take_turn(game, view, pick)
        else:
            game.play(pick.choice(game.options))
        for entry in game.log(me, since=seen):
            print(" ", entry.text)
            seen = entry.number + 1
    final = game.view(me)
    for score in final.scores:
        print(f"{final.walkers[score.seat].name} scores ${score.total}.")


if __name__ == "__main__":
    main(sys.argv[1:])
