"""What the seats of a tested game know, and what its log tells them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from barkrules.knowledge.log import LogEntry, log_of
from barkrules.knowledge.secrets import Secrets
from barkrules.knowledge.sight import Sight, is_veiled
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Card, Secret, Value
from barkrules.runtime.places import Variable
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.syntax.printer import quote
from barkrules.tools.testing.naming import Exactly, Failure, listed, spell

_WORK_OF_AN_ENTRY = 10
_MOST_QUOTED = 12


class Witness:
    def __init__(self, g: State, secrets: Secrets, found: list[str]) -> None:
        self._g = g
        self._secrets = secrets
        self._found = found
        """What has been seen, for the message if an `expect` fails."""
        self.start = 0
        """Where the log begins, after the entries that laid the position out."""

    def _sight(self, w: Walker | None) -> Sight:
        return self._secrets.sights[None if w is None else w.seat]

    def _entries(self, w: Walker | None) -> tuple[LogEntry, ...]:
        self._g.spend(_WORK_OF_AN_ENTRY * (len(self._g.log) - self.start))
        return log_of(self._g, self._sight(w), self.start)

    def log(self, w: Walker | None = None) -> tuple[str, ...]:
        return tuple(entry.text for entry in self._entries(w))

    def logged(self, words: str, w: Walker | None = None) -> bool:
        lines = self.log(w)
        fitting = [line for line in lines if words.casefold() in line.casefold()]
        shown = listed(map(quote, (fitting or lines)[-_MOST_QUOTED:]))
        self._found.append(
            f"the log {'has' if fitting else 'ends with'} {shown}" if lines else "the log is empty"
        )
        return bool(fitting)

    def turns(self, round_: int | None = None) -> tuple[Walker, ...]:
        g = self._g
        g.spend(len(g.log))
        rounds = [entry[3] for entry in g.log if entry[0] == "round"]
        now, seats = rounds[0] - 1 if rounds else g.round, []
        for key, seat, *parts in g.log:
            if key == "round":
                now = parts[1]
            elif key == "turn" and round_ in (None, now):
                seats.append(seat)
            elif key == "skip" and round_ in (None, now):
                seats.pop()
        return tuple(g.walkers[seat] for seat in seats)

    def route(self) -> tuple[Space, ...]:
        if not any(entry[0] == "move" for entry in self._g.log):
            raise Failure("nobody has moved; `stay` and `go_to` take no route")
        return last_route(self._g)

    def knows(self, w: Walker | None, cards: Value) -> bool:
        g, sight = self._g, self._sight(w)
        return all(
            self._note(w, "knows", "does not know", card, any(sight.knows(g, c) for c in copies))
            for card, copies in self._meant(cards)
        )

    def knows_variable(self, w: Walker | None, variable: Variable, owner: Value = None) -> bool:
        is_known = not is_veiled(variable) or (
            self._sight(w).knows_owner(self._g, variable, owner)
            and (not variable.secret or (variable.per == "walker" and owner is w))
        )
        self._found.append(f"it is {'no' if is_known else 'a'} secret from {_who(w)}")
        return is_known

    def has_seen(self, w: Walker | None, cards: Value) -> bool:
        g, sight = self._g, self._sight(w)
        g.spend(_WORK_OF_AN_ENTRY * len(g.log))
        seen = {card for entry in g.log for card in _cards_in(sight.entry(entry))}
        seen.update(card for card in g.where if sight.knows(g, card))
        return all(
            self._note(w, "has seen", "has not seen", card, not seen.isdisjoint(copies))
            for card, copies in self._meant(cards)
        )

    def _meant(self, cards: Value) -> Iterator[tuple[Card, tuple[Card, ...]]]:
        """Each card, with the copies that would do for it. Only a bare id stands for several."""
        if isinstance(cards, Exactly):
            yield from ((card, (card,)) for card in cards.cards)
        else:
            every = self._g.box.cards.values()
            yield cards[0], tuple(each for each in every if each.design in cards)

    def _note(self, w: Walker | None, yes: str, no: str, card: Card, is_so: bool) -> bool:
        self._found.append(f"{_who(w)} {yes if is_so else no} {spell(card)}")
        return is_so


def last_route(g: State) -> tuple[Space, ...]:
    """The spaces that the latest Move entered."""
    g.spend(len(g.log))
    for key, _, _, *parts in reversed(g.log):
        if key == "move":
            origin, target, way = parts
            return tuple(way if type(way) is tuple else way.route(origin, target))[1:]
    return ()


def _who(w: Walker | None) -> str:
    return "a spectator" if w is None else spell(w)


def _cards_in(parts: tuple[Any, ...]) -> Iterator[Card]:
    for part in parts:
        value = part.value if isinstance(part, Secret) else part
        if isinstance(value, Card):
            yield value
        elif type(value) is tuple:
            yield from _cards_in(value)
