"""Tables of live rules by hook. Games share them, and each remembers those that follow from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import itemgetter

from barkrules.engine.cards import Card, Patch, Posting, Rule, Value
from barkrules.engine.flags import BITS, Flags, flags_of
from barkrules.engine.state import State
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import PHASES

STANDING, HELD, EVENT = range(3)
OFFERS = {phase: number for number, phase in enumerate(PHASES, len(NUMBERS))}
"""Offers are indexed like rules, after the built-in hooks."""

FIRST_PACK_HOOK = len(NUMBERS) + len(OFFERS)

_BITS = {(NUMBERS | OFFERS)[name]: bit for name, bit in BITS.items()}
_MOST_TABLES, _MOST_HANDS = 4096, 32
_FEW_CARDS = 7
by_order = itemgetter(2)


class Live:
    """The rules of one set of live cards."""

    __slots__ = ("bits", "hands", "has", "hooks", "next", "size", "standing")

    # It has no `__init__`, which would double the time that `plus` takes.
    hooks: list[tuple[Posting, ...]]
    bits: int
    has: Flags
    size: int
    next: dict[object, Live]
    hands: dict[tuple[Card, ...], Live]
    """In a table for all walkers: those that add the rules of some walker's own cards."""
    standing: Live
    """In a table for all walkers: the one that it builds on, of the standing rules alone."""

    @staticmethod
    def empty(g: State) -> Live:
        blank = Live()
        blank.hooks, blank.size = [()] * len(g.rules.hooks), 0
        blank.bits = BITS["action.take"] if g.disabled else 0
        blank.has = flags_of(blank.bits)
        return blank

    def plus(self, g: State, patches: Iterable[Patch]) -> Live:
        live = Live()
        live.hooks = hooks = self.hooks.copy()
        bits = self.bits
        size = self.size
        for hook, postings, bit, work in _enabled(g, patches) if g.disabled else patches:
            hooks[hook] = _merged(hook, hooks[hook], postings) if hooks[hook] else postings
            bits |= bit
            size += work
        live.bits = bits
        live.has = self.has if bits == self.bits else flags_of(bits)
        live.size = size
        live.next = {}
        return live

    def holding(self, g: State, cards: tuple[Card, ...]) -> Live:
        """This table with the rules of a walker's own cards."""
        if len(cards) > _FEW_CARDS:
            g.spend(len(cards))
        live = self.hands.get(cards)
        if live is None:
            live = self.plus(g, cards[0].patches if len(cards) == 1 else _patches_of(cards))
            # With thousands of cards most hands never come again, and keeping them only burdens
            # the garbage collector. But a game returns to its standing table after each event.
            if self is self.standing:
                if len(self.hands) >= _MOST_HANDS:
                    self.hands.clear()
                self.hands[cards] = live
            elif len(self.hands) < _MOST_HANDS:
                self._make_room(g, live)
                self.hands[cards] = live
        return live

    def keep(self, g: State, key: object, live: Live) -> Live:
        self._make_room(g, live)
        self.next[key] = live
        return live

    def _make_room(self, g: State, live: Live) -> None:
        rules = g.rules
        rules.tables_built += 1 + (live.size - self.size >> 5)
        if rules.tables_built > _MOST_TABLES:
            rules.tables_built = 0
            # Games hold on to their standing tables, and so would to all that follow from them.
            for standing in list(rules.tables.values()):
                standing.next.clear()
                standing.hands.clear()
            rules.tables.clear()

    def facing(self, g: State, face: Card) -> Live:
        """This table with the rules of a rolled face."""
        live = self.next.get(face)
        if live is None:
            live = self.next[face] = self.plus(g, face.patches)
        return live


def _enabled(g: State, patches: Iterable[Patch]) -> Iterator[Patch]:
    for hook, postings, bit, work in patches:
        left = tuple(each for each in postings if each[2][-1].key not in g.disabled)
        yield hook, left, bit if left else 0, work


def _merged(hook: int, some: tuple[Posting, ...], more: tuple[Posting, ...]) -> tuple[Posting, ...]:
    if more and some[-1][2] < more[0][2]:
        return some + more
    return _in_order(hook, some + more)


def _in_order(hook: int, postings: Iterable[Posting]) -> tuple[Posting, ...]:
    if OFFERS["roll"] <= hook <= OFFERS["track"]:
        postings = {posting[1]: posting for posting in postings}.values()
    return tuple(sorted(postings, key=by_order))


def patches_from(postings: Iterable[tuple[int, Posting]]) -> tuple[Patch, ...]:
    by_hook: dict[int, list[Posting]] = {}
    for hook, posting in postings:
        by_hook.setdefault(hook, []).append(posting)
    patches = []
    for hook, own in by_hook.items():
        bit = _BITS.get(hook, 0)
        if hook in (OFFERS["move"], OFFERS["action"]) and all(
            each.action.treats or each.action.coffee for _, each, _ in own
        ):
            bit = 0
        patches.append(
            (hook, _in_order(hook, own), bit, sum(order[-1].size for _, _, order in own))
        )
    return tuple(patches)


def _patches_of(cards: tuple[Card, ...]) -> tuple[Patch, ...]:
    if len(cards) <= _FEW_CARDS:
        few: tuple[Patch, ...] = ()
        for card in cards:
            few += card.patches
        return few
    # Merged one by one, many patches of a hook would sort it many times.
    patches = (patch for card in cards for patch in card.patches)
    return patches_from((patch[0], posting) for patch in patches for posting in patch[1])


def has_only_costly_offers(card: Card) -> bool:
    return not card.is_shared and all(
        OFFERS["roll"] <= hook < FIRST_PACK_HOOK and not bit for hook, _, bit, _ in card.patches
    )


def held_patches(card: Card) -> tuple[Patch, ...]:
    """What a card adds to the table of a walker for whom it is live."""
    return patches_from(_personal(card, _tier(card, HELD)))


def post(rule: Rule, card: Card, tier: int, this: Value, turn: int = 0) -> Posting:
    order = (rule.stage, tier, rule.rank, card.slug, card.kind, rule.position, turn, rule)
    return rule.run, this, order


def _tier(card: Card, otherwise: int) -> int:
    return STANDING if card.kind == "rule" else otherwise


def _personal(card: Card, tier: int) -> Iterator[tuple[int, Posting]]:
    for rule in card.rules:
        yield rule.hook, post(rule, card, tier, card)
    for offer in card.offers:
        for phase in offer.action.during:
            yield OFFERS[phase], post(offer.rule, card, tier, offer)


def shared_postings(g: State, card: Card, holder: int | None) -> Iterator[tuple[int, Posting]]:
    """What a card adds to every walker's table. Without a holder, that is all its rules."""
    tier = _tier(card, EVENT if holder is None and card.kind == "event" else HELD)
    if holder is None:
        yield from _personal(card, tier)
    for rule in card.shared_rules:
        everyone = range(g.players) if rule.uses_walker else (g.first,)
        for seat in everyone if holder is None else (holder,):
            yield rule.hook, post(rule, card, tier, (card, seat), (seat - g.first) % g.players)
