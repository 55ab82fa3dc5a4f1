"""Tables of live rules by hook. Games share them, and each remembers those that follow from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import itemgetter

from barkrules.engine.cards import Card, Patch, Posting, Rule, Value
from barkrules.engine.state import State
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import PHASES

STANDING, HELD, EVENT = range(3)
OFFERS = {phase: number for number, phase in enumerate(PHASES, len(NUMBERS))}
"""Offers are indexed like rules, after the built-in hooks."""

# Most hooks have no rule most of the time, so a phase first looks at a flag for several of them.
# The cheap flags are for offers that can be open without treats or coffee.
(
    ROLL_RULES, MOVE_RULES, ACTION_RULES, TRACK_RULES, CHEAP_MOVE, CHEAP_ACTION, FIRST_PACK_HOOK,
) = range(OFFERS["track"] + 1, OFFERS["track"] + 8)  # fmt: skip
_FLAGS = {
    OFFERS["roll"]: ROLL_RULES,
    OFFERS["move"]: CHEAP_MOVE,
    OFFERS["action"]: CHEAP_ACTION,
    OFFERS["track"]: TRACK_RULES,
    **{
        NUMBERS[name]: flag
        for flag, names in (
            (ROLL_RULES, "turn.start roll.happens roll.start"),
            (MOVE_RULES, "move.distance move.short move.forced move.step move.step_cost dog.speed"),
            (ACTION_RULES, "action.count action.take action.price"),
            (TRACK_RULES, "track.steps track.end"),
        )
        for name in names.split()
    },
}

_MOST_TABLES, _MOST_HANDS = 8192, 32
by_order = itemgetter(2)


class Live:
    """The rules of one set of live cards."""

    __slots__ = ("hooks", "next", "size", "standing")

    def __init__(self, hooks: list[tuple[Posting, ...]], size: int) -> None:
        self.hooks = hooks
        self.size = size
        self.next: dict[object, Live] = {}
        self.standing: Live
        """In a table for all walkers: the one that it builds on, of the standing rules alone."""

    def plus(self, g: State, patches: Iterable[Patch]) -> Live:
        hooks, size = self.hooks.copy(), self.size
        for hook, postings, flag, work in patches:
            if g.disabled:
                postings = tuple(each for each in postings if each[2][-1].key not in g.disabled)
            hooks[hook] = _merged(hook, hooks[hook] + postings) if hooks[hook] else postings
            if flag:
                hooks[flag] = postings or hooks[flag]
            size += work
        return Live(hooks, size)

    def holding(self, g: State, cards: tuple[Card, ...]) -> Live:
        """This table with the rules of a walker's own cards."""
        live = self.next.get(cards)
        if live is None:
            patches = cards[0].patches if len(cards) == 1 else _patches_of(cards)
            live = self.plus(g, patches)
            # With thousands of cards most hands never come again, and keeping them only burdens
            # the garbage collector.
            if len(self.next) < _MOST_HANDS:
                self.keep(g, cards, live)
        return live

    def keep(self, g: State, key: object, live: Live) -> Live:
        rules = g.rules
        rules.tables_built += 1 + (live.size - self.size >> 5)
        if rules.tables_built > _MOST_TABLES:
            rules.tables_built = 0
            # Games hold on to their standing tables, and so would to all that follow from them.
            for standing in list(rules.tables.values()):
                standing.next.clear()
            rules.tables.clear()
        self.next[key] = live
        return live

    def facing(self, g: State, face: Card) -> Live:
        """This table with the rules of a rolled face."""
        live = self.next.get(face)
        if live is None:
            live = self.next[face] = self.plus(g, face.patches)
        return live


def _merged(hook: int, postings: Iterable[Posting]) -> tuple[Posting, ...]:
    if OFFERS["roll"] <= hook <= OFFERS["track"]:
        postings = {posting[1]: posting for posting in postings}.values()
    return tuple(sorted(postings, key=by_order))


def patches_from(postings: Iterable[tuple[int, Posting]]) -> tuple[Patch, ...]:
    by_hook: dict[int, list[Posting]] = {}
    for hook, posting in postings:
        by_hook.setdefault(hook, []).append(posting)
    patches = []
    for hook, own in by_hook.items():
        flag = _FLAGS.get(hook, 0)
        if flag >= CHEAP_MOVE and all(
            each.action.treats or each.action.coffee for _, each, _ in own
        ):
            flag = 0
        patches.append((hook, _merged(hook, own), flag, sum(order[-1].size for _, _, order in own)))
    return tuple(patches)


def _patches_of(cards: tuple[Card, ...]) -> Iterable[Patch]:
    patches = [patch for card in cards for patch in card.patches]
    if len(patches) < 8:
        return patches
    # Merged one by one, many patches of a hook would sort it many times.
    return patches_from((patch[0], posting) for patch in patches for posting in patch[1])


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
