"""Laying out the position that a test's `given` describes. Nothing here fires a moment."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.rulebook.pieces import piles, walks
from barkrules.rulebook.pieces.tokens import BITS
from barkrules.runtime import variables
from barkrules.runtime.board import Space
from barkrules.runtime.cards import Card, Dog, Pet, Value
from barkrules.runtime.live_cards import recount
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.tools.testing.naming import Failure, meanings, spell
from barkrules.vocabulary.testing import GIVEN_PET


def free_space(g: State, place: Value, mover: Walker) -> Space:
    """A space, or the first of a neighborhood, that no other walker stands on."""
    taken = {w.space for w in g.walkers if w is not mover}
    place = meanings(place)[0]
    spaces: tuple[Space, ...] = (place,) if isinstance(place, Space) else place.spaces
    for space in spaces:
        if space not in taken or (space is place and g.box.spaces_are_shared):
            return space
    raise Failure(f"{spell(place)} has no free space on this board")


class Position:
    def __init__(self, g: State) -> None:
        self._g = g
        self._set_round(1)
        self._is_early = False

    def _set_round(self, number: int) -> None:
        g = self._g
        g.round, g.played, g.turn = number, 0, (number - 1) * len(g.walkers)
        recount(g)

    def put(self, field: str, owner: Value, value: Value) -> None:
        """Apply a built-in field."""
        g = self._g
        if field in ("round", "before_round"):
            self._is_early = field == "before_round"
            self._set_round(value)
        elif field == "without":
            self._switch_off(value)
        elif field == "event":
            self._fill(g.box.event_slot, value)
        elif field == "at":
            owner.space = free_space(g, value, owner)
        elif field in ("walking", "delivered"):
            for dog in self._unplaced(value):
                self._walk(owner, dog, is_over=field == "delivered")
        elif field in GIVEN_PET:
            self._token(field, owner.pets if isinstance(owner, Dog) else (owner,), value)
        elif isinstance(owner, Walk):
            self._date(owner, field, value)
        else:
            setattr(owner, field, value)
            recount(g)

    def store(self, variable: Variable | Deck, owner: Value, value: Value) -> None:
        """Apply a field that names a variable, a setting, a pile or a deck."""
        if isinstance(variable, Deck):
            self._fill(variable.top, value)
            return
        key = owner.seat if isinstance(owner, Walker) else owner
        key = owner.number if isinstance(owner, Walk) else key
        if variable.form == "pile":
            self._fill(Pile(variable, key), value)
        else:
            variables.assign(self._g, None, variable, key, value)

    def seat_everyone(self) -> None:
        """Put the first walker first on the board, and keep the others out of the way."""
        g = self._g
        for w in g.walkers:
            if w.space is g.box.off_board:
                taken = [other.space for other in g.walkers]
                free = [space for space in g.box.board.spaces if space not in taken]
                if not free:
                    raise Failure(f"the board has no room for {len(g.walkers)} walkers")
                w.space = free[-1 if w.seat else 0]

    def step_back(self) -> bool:
        """After `before_round`, go back to the end of the round before, and say so."""
        g = self._g
        if self._is_early:
            g.round, g.played = g.round - 1, g.players
            recount(g)
        return self._is_early

    def held(self, w: Walker, card: Card) -> Card:
        g = self._g
        walked = [walk.dog for walk in (*w.walks, *w.finished)]
        for each in (*walked, *(each for each, pile in g.where.items() if pile.seat == w.seat)):
            if each.design is card:
                return each
        raise Failure(f"{spell(w)} does not have {spell(card)}")

    def _switch_off(self, cards: tuple[Card, ...]) -> None:
        for card in cards:
            offers = (offer.rule for offer in card.offers)
            rules = (*card.rules, *card.shared_rules, *card.scores, *offers)
            self._g.disabled |= {rule.key for rule in rules}
        recount(self._g)

    def _unplaced(self, cards: tuple[Card, ...]) -> Iterator[Value]:
        """Each card, or a copy of it, that lies nowhere yet. The caller places each in turn."""
        g = self._g
        for card in cards:
            ids = (card.id, *(f"{card.id}~{n}" for n in range(2, card.traits["copies"] + 1)))
            copies = (g.box.cards[id_] for id_ in ids if id_ in g.box.cards)
            spare = next((copy for copy in copies if copy not in g.where), None)
            if spare is None:
                raise Failure(f"{spell(card)} is given in more places than it has copies")
            yield spare

    def _fill(self, pile: Pile, cards: tuple[Card, ...]) -> None:
        g = self._g
        for card in self._unplaced(cards):
            piles.put(g, None, (card,), pile)

    def _walk(self, w: Walker, dog: Dog, *, is_over: bool) -> None:
        g = self._g
        walks.start_walk(g, None, w, dog)
        walk = w.walks[-1]
        if is_over:
            walk.ended, walk.pay = g.round - 1, dog.pay
            w.finished += (walk,)
            walks.clear_slot(g, w, walk)
        self._date(walk, "age", walk.length if is_over else 1)

    def _date(self, walk: Walk, field: str, value: int) -> None:
        if field == "ended" and walk.ended is None:
            raise Failure(f"{spell(walk.dog)} is still on a leash, so its walk has not ended")
        if field in ("started", "ended"):
            setattr(walk, field, value)
        elif field == "age" or value:
            age = {"ready": walk.length, "late": 2 * walk.length}.get(field, value)
            if age > 2 * walk.length:
                raise Failure(
                    f"{spell(walk.dog)} is late at age {2 * walk.length}, and stops there"
                )
            now = self._g.round if walk.ended is None else walk.ended
            walk.age, walk.started = age, max(0, now - age)

    def _token(self, token: str, pets: tuple[Pet, ...], present: bool) -> None:
        g = self._g
        if not any(walk.dog is pets[0].dog for walk in g.walks):
            raise Failure(f"{spell(pets[0].dog)} is neither `walking` nor `delivered`")
        for pet in pets:
            g.tokens[pet] = g.tokens.get(pet, 0) & ~BITS[token] | BITS[token] * present
