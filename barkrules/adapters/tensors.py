"""A seat's view as a flat tensor, whose shape follows from the ruleset and the player count."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from barkrules import DeckView, Option, Ruleset, View, WalkerView
from barkrules.adapters.actions import SLOTS, Position
from barkrules.adapters.layout import TEXT_BUCKETS, Cells, Layout, bucket, places
from barkrules.adapters.variables import Variables

Tensor: TypeAlias = NDArray[np.float32]

BOUND = 2**50
"""No cell is further from zero. A game's numbers are far smaller, but some cells are sums."""


class Tensors:
    """Rows for walkers begin with the observer's own and go on round the table."""

    def __init__(self, rules: Ruleset, players: int) -> None:
        self._rules, self._players = rules, players
        cards, dogs = rules.cards.values(), rules.dogs.values()
        self._cards, self._dogs = places(rules.cards), places(rules.dogs)
        self._pets = places(pet.id for dog in dogs for pet in dog.pets)
        self._spaces = places(rules.board.spaces)
        self._goals, self._events, self._faces, self._effects = (
            places(card.id for card in cards if card.kind == kind)
            for kind in ("goal", "event", "face", "effect")
        )
        self._once = places(
            card.id
            for card in cards
            if any(
                each in rules.actions and rules.actions[each].once == "game"
                for each in (card.id, *card.offers)
            )
        )
        self._phases, self._arrows = places(rules.enums["phase"]), places(rules.enums["arrow"])
        hoods = rules.board.neighborhoods
        self._hoods = places(hoods)
        self._homes = {dog.id: self._hoods[dog.home] for dog in dogs if dog.home in hoods}
        self._layout = layout = Layout()
        self._lay_out_table(rules)
        self._lay_out_walkers()
        self._variables = Variables(rules, players, layout)
        self.pieces, self.size = layout.pieces, layout.size
        self._zeros = _cells(np.zeros(self.size, np.float32))
        self._blanks = [np.zeros(self.size, np.float32) for _ in range(players)]
        for seat, blank in enumerate(self._blanks):
            blank[self.pieces["seat"].start + seat] = 1
            self._variables.write_defaults(_cells(blank), seat)

    def __reduce__(self) -> tuple[object, ...]:
        return Tensors, (self._rules, self._players)

    def _lay_out_table(self, rules: Ruleset) -> None:
        add = self._layout.add
        add("seat", self._players)
        self._clock = add("clock", 4)
        self._roles = add("roles", self._players, 4)
        self._one_hots = [
            (add(name, len(values)), values)
            for name, values in (
                ("phase", self._phases),
                ("face", self._faces),
                ("arrow", self._arrows),
                ("event", self._events),
                ("asker", self._cards),
            )
        ]
        self._prompt = add("prompt", TEXT_BUCKETS)
        self._slots = add("slots", SLOTS, 3)
        self._market = add("market", len(self._dogs))
        self._market_homes = add("market_homes", len(self._hoods))
        self._decks = {
            id_: (add(id_, 3, len(deck.cards) + 1), places(deck.cards))
            for id_, deck in rules.decks.items()
        }
        self._deck_sizes = add("deck_sizes", len(rules.decks))
        self._settings = {
            id_: (add(id_, len(setting.values) or 1), places(setting.values))
            for id_, setting in rules.settings.items()
        }

    def _lay_out_walkers(self) -> None:
        add, players = self._layout.add, self._players
        widths = {
            "supplies": 5,
            "space": len(self._spaces),
            "leashes": len(self._dogs),
            "homes": len(self._hoods),
            "finished": len(self._dogs),
            "goals": len(self._goals) + 1,
            "effects": len(self._effects) + 1,
            "used": len(self._once),
        }
        starts = [(add(name, players, width), width) for name, width in widths.items()]
        self._walker_rows = [
            [start + row * width for start, width in starts] for row in range(players)
        ]
        self._walks = add("walks", len(self._dogs), 5)
        self._tokens = add("tokens", len(self._pets), 4)

    def split(self, tensor: Tensor) -> dict[str, Tensor]:
        """The pieces of a tensor by name, in their shapes. They share its memory."""
        return {
            name: tensor[piece.start : piece.end].reshape(piece.shape)
            for name, piece in self.pieces.items()
        }

    def observe(self, position: Position, seat: int) -> Tensor:
        """A new tensor of what a seat may know."""
        view, tensor = position.game.view(seat), self._blanks[seat].copy()
        cells = _cells(tensor)
        self._write_table(cells, view, seat)
        for number, (id_, deck) in enumerate(view.decks.items()):
            cells[self._deck_sizes + number] = deck.size
            if deck.discards or deck.top or deck.bottom:
                self._write_deck(cells, id_, deck)
        for walker in view.walkers:
            self._write_walker(cells, walker, (walker.seat - seat) % self._players)
        self._variables.write(cells, view, seat, self._zeros)
        for slot, group in enumerate(position.slots(seat)):
            at = self._slots + 3 * slot
            cells[at] = len(group)
            cells[at + 1], cells[at + 2] = _number_of(group[0]), _number_of(group[-1])
        return tensor

    def _write_table(self, cells: Cells, view: View, seat: int) -> None:
        at, players = self._clock, self._players
        cells[at], cells[at + 1] = view.round, view.last_round
        cells[at + 2], cells[at + 3] = view.actions_left, view.over
        for role, holder in enumerate((view.first, view.turn, view.decider), self._roles):
            if holder is not None:
                cells[role + (holder - seat) % players * 4] = 1
        for winner in view.winners:
            cells[self._roles + (winner - seat) % players * 4 + 3] = 1
        values = view.phase, view.face, view.arrow, view.event, view.asker
        for (start, domain), value in zip(self._one_hots, values, strict=True):
            if value is not None:
                cells[start + domain[value]] = 1
        if view.prompt is not None:
            cells[self._prompt + bucket(view.prompt.key)] = 1
        for place, dog in enumerate(view.market, 1):
            cells[self._market + self._dogs[dog]] = 1 / place
            if dog in self._homes:
                cells[self._market_homes + self._homes[dog]] += 1
        for id_, setting in view.settings.items():
            start, domain = self._settings[id_]
            if domain:
                cells[start + domain[setting]] = 1
            else:
                cells[start] = int(setting)

    def _write_deck(self, cells: Cells, id_: str, deck: DeckView) -> None:
        start, cards = self._decks[id_]
        unseen = len(cards)
        for card in deck.discards:
            cells[start + cards.get(card, unseen)] += 1
        for placed in (deck.top, deck.bottom):
            start += unseen + 1
            for place, card in enumerate(placed, 1):
                cells[start + cards.get(card, unseen)] += 1 / place if card in cards else 1

    def _write_walker(self, cells: Cells, walker: WalkerView, row: int) -> None:
        supplies, space, leashes, homes, finished, goals, effects, used = self._walker_rows[row]
        cells[supplies], cells[supplies + 1] = walker.tips, walker.treats
        cells[supplies + 2], cells[supplies + 3] = walker.coffee, walker.stars
        if walker.space is not None:
            cells[space + self._spaces[walker.space]] = 1
        dogs = self._dogs
        for walk in walker.walks:
            dog = dogs[walk.dog]
            cells[leashes + dog] = 1
            if walk.dog in self._homes:
                cells[homes + self._homes[walk.dog]] += 1
            at = self._walks + 5 * dog
            cells[at], cells[at + 1], cells[at + 2] = walk.number, walk.age, walk.length
            cells[at + 3], cells[at + 4] = walk.ready, walk.late
            for pet in walk.pets:
                at = self._tokens + 4 * self._pets[pet.id]
                cells[at], cells[at + 1] = pet.pooped, pet.photographed
                cells[at + 2], cells[at + 3] = pet.happy, pet.treated
        for walk in walker.finished:
            cells[finished + dogs[walk.dog]] += 1
            cells[supplies + 4] += walk.pay
        for goal in walker.goals:
            cells[goals + self._goals.get(goal, len(self._goals))] += 1
        for effect in walker.effects:
            cells[effects + self._effects.get(effect.card, len(self._effects))] += effect.left or 1
        for card in walker.used:
            cells[used + self._once[card]] = 1


def _cells(tensor: Tensor) -> Cells:
    """Single cells are written several times faster through a memoryview than through NumPy."""
    return tensor.data.cast("B").cast("f")


def _number_of(option: Option) -> int:
    """A chosen number, a text's bucket, or a walk's number."""
    if option.value is None:
        return int(option.id.rpartition(":")[2])
    return bucket(option.value) if isinstance(option.value, str) else option.value
