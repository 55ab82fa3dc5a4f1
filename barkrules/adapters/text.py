"""A seat's view and its memory as text. Things are named by id, so no two look alike."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from barkrules import Game, LogEntry, View, WalkerView, WalkView
from barkrules.adapters.actions import Position, name_of

_TOKENS = ("pooped", "photographed", "happy", "treated")


class Recall(NamedTuple):
    """What one seat has been told. It never changes, so copies of a game share it."""

    entries: int = 0
    text: str = ""

    def caught_up(self, game: Game, seat: int | None) -> Recall:
        news = game.log(seat, since=self.entries)
        if not news:
            return self
        return Recall(self.entries + len(news), self.text + "".join(map(_entry, news)))


def _entry(entry: LogEntry) -> str:
    facts = {"seat": entry.seat, "source": entry.source, **entry.args}
    told = [
        f"{name}=?" if name in entry.hidden else f"{name}={value!r}"
        for name, value in facts.items()
        if value is not None or name in entry.hidden
    ]
    return " ".join((entry.key, *told)) + "\n"


def describe(position: Position, seat: int | None) -> str:
    """All that a seat may know now. None is a spectator."""
    return "\n".join(_lines(position, seat))


def describe_all(position: Position) -> str:
    """The table, and then what each seat alone knows."""
    lines = list(_lines(position, None))
    public = set(lines)
    for seat in range(position.game.players):
        lines += (line for line in _lines(position, seat) if line not in public)
    return "\n".join(lines)


def _lines(position: Position, seat: int | None) -> Iterator[str]:
    view = position.game.view(seat)
    if seat is not None:
        yield f"as seen by seat {seat}"
    yield from _table(view)
    for walker in view.walkers:
        yield from _walker(walker)
    for each in view.variables:
        if each.hidden or each.value != ():
            owner = "" if each.owner is None else f" of {each.owner}"
            yield f"{each.id}{owner}: {'?' if each.hidden else repr(each.value)}"
    for score in view.scores:
        yield f"seat {score.seat} scores ${score.total}" + " and wins" * (
            score.seat in view.winners
        )
    if view.prompt is not None:
        yield f"prompt {view.prompt.key}"
        yield f"options {[name_of(group) for group in position.menu.values()]}"


def _table(view: View) -> Iterator[str]:
    yield f"round {view.round} of {view.last_round}, seat {view.first} first" + ", over" * view.over
    if view.turn is not None:
        yield f"turn of seat {view.turn}, phase {view.phase}, actions left {view.actions_left}"
    if view.decider is not None:
        yield f"seat {view.decider} decides"
    for name in ("asker", "face", "arrow", "event"):
        if value := getattr(view, name):
            yield f"{name} {value}"
    for sorts in view.granted:
        yield f"an extra action for {_cards(sorts)}"
    for walk in view.loose:
        yield f"seat {walk.seat} has set {walk.dog} aside: {_walk(walk)}"
    yield f"market {_cards(view.market)}"
    for id_, deck in view.decks.items():
        piles = ("top", deck.top), ("bottom", deck.bottom), ("discards", deck.discards)
        yield f"{id_}: {deck.size} left" + "".join(
            [f", {name} {_cards(cards)}" for name, cards in piles if cards]
        )
    for id_, setting in view.settings.items():
        yield f"{id_}: {setting}"


def _walker(walker: WalkerView) -> Iterator[str]:
    who = f"seat {walker.seat}"
    yield (
        f"{who} on {walker.space or 'no space'}: tips {walker.tips}, treats {walker.treats}, "
        f"coffee {walker.coffee}, stars {walker.stars}"
    )
    if walker.goals:
        yield f"{who} has goals {_cards(walker.goals)}"
    for walk in walker.walks:
        yield f"{who} walks {walk.dog}: {_walk(walk)}"
    for walk in walker.finished:
        yield f"{who} dropped off {walk.dog} in round {walk.ended} for ${walk.pay}: {_walk(walk)}"
    for effect in walker.effects:
        yield f"{who} is under " + (
            f"{effect.card}: {effect.unit} {effect.left}" if effect.card else "?"
        )
    if walker.used:
        yield f"{who} has used {_cards(walker.used)}"


def _walk(walk: WalkView) -> str:
    tokens = " / ".join(
        [" ".join([name for name in _TOKENS if getattr(pet, name)]) or "-" for pet in walk.pets]
    )
    return f"walk {walk.number} from round {walk.started}, {walk.age} of {walk.length}, {tokens}"


def _cards(cards: Iterable[str | None]) -> str:
    return " ".join([card or "?" for card in cards])
