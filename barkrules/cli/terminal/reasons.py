"""Answers to `why`."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules import Game
from barkrules.cli.terminal.menu import folded, has_words
from barkrules.cli.terminal.words import Words

_NUMBERS = {"move.distance": "Distance", "action.count": "Actions", "action.leashes": "Leashes"}
_MOST_ANSWERS = 8


def reasons(game: Game, words: Words, typed: str) -> list[str]:
    """About what was typed; with nothing, the walker's numbers and what is refused here."""
    seat = words.view.seat
    if "." in typed:
        return [f"{typed}: {game.explain(typed, seat=seat)}"]
    if typed:
        things = _things(words)
        named = [id_ for id_, (name, _) in things.items() if folded(name) == typed] or [
            id_ for id_, (name, _) in things.items() if has_words(name, typed)
        ]
        return [
            f"{things[id_][1]}: {game.why_not(id_, seat=seat) or 'That is on offer.'}"
            for id_ in named[:_MOST_ANSWERS]
        ] or ["Type `why` alone, or with a space, a dog in sight or an action."]
    answers = [f"{title}: {game.explain(hook, seat=seat)}" for hook, title in _NUMBERS.items()]
    if words.view.phase == "action" and not words.view.asker:
        things = _things(words)
        refusals = ((id_, game.why_not(id_, seat=seat)) for id_ in _expected_here(words))
        answers += [f"{things[id_][1]}: {refusal}" for id_, refusal in refusals if refusal]
    return answers


def _things(words: Words) -> dict[str, tuple[str, str]]:
    """By option id, the name to ask by and the deed."""
    rules, view = words.rules, words.view
    things = {f"move:{space}": (space, f"Move to {space}") for space in rules.board.spaces}
    walked = [walk.dog for each in view.walkers if each.seat == view.seat for walk in each.walks]
    for kind, deed, dogs in ("pick_up", "Pick up", view.market), ("drop_off", "Drop off", walked):
        things |= {f"{kind}:{dog}": (words.name(dog), f"{deed} {words.name(dog)}") for dog in dogs}
    for id_, action in rules.actions.items():
        if action.design == id_ and action.in_play:
            things[f"take:{id_}"] = action.name, action.name
    return things


def _expected_here(words: Words) -> Iterator[str]:
    """The options that the walker's neighborhood seems to promise."""
    rules, view = words.rules, words.view
    for walker in view.walkers:
        if walker.seat == view.seat and walker.space:
            here = rules.neighborhoods[rules.board.spaces[walker.space].neighborhood]
            walked = [walk.dog for walk in walker.walks]
            for kind, dogs in ("pick_up", view.market), ("drop_off", walked):
                yield from (f"{kind}:{dog}" for dog in dogs if rules.dogs[dog].home == here.id)
            yield from (f"take:{id_}" for id_ in here.actions if rules.actions[id_].in_play)
