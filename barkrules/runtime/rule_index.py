"""Live rules by hook, in order. Games share an index, which remembers those that follow from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Final

from barkrules.diagnostics import Span
from barkrules.runtime.cards import NOBODY, Card, Compiled, Offer, Patch, Posting, Rule
from barkrules.vocabulary.hooks import HOOKS, NUMBERS
from barkrules.vocabulary.types import PHASES

if TYPE_CHECKING:
    from barkrules.runtime.state import State

STANDING: Final = 0
HELD: Final = 1
EVENT: Final = 2
OFFERS: Final = {phase: number for number, phase in enumerate(PHASES, len(NUMBERS))}
"""Offers are indexed like rules, after the built-in hooks."""
CHEAP_OFFERS: Final = {phase: number + len(PHASES) for phase, number in OFFERS.items()}
"""Those of them that cost no treats or coffee. Without any, most walkers need not look."""
GROUPS: Final = {
    group: number
    for number, group in enumerate(
        sorted({hook.group for hook in HOOKS.values() if hook.group}), 1 + CHEAP_OFFERS["track"]
    )
}
"""A rule on any hook of a group is indexed under the group as well."""
FIRST_PACK_HOOK: Final = 1 + max(GROUPS.values())
_GROUP_OF: Final = {NUMBERS[name]: GROUPS[hook.group] for name, hook in HOOKS.items() if hook.group}
_MOST_HANDS: Final = 64
_FEW_CARDS: Final = 7


class RuleIndex:
    """The rules of one set of live cards."""

    __slots__ = (
        "following", "hands", "hooks", "offer_in_action", "offer_in_move", "on_arrival", "on_count",
        "on_decks", "on_deeds", "on_manner", "on_move_start", "on_pace", "on_places", "on_prices",
        "on_roll", "on_roll_end", "on_room", "on_route", "on_slide", "on_supplies", "on_terms",
        "on_tokens", "on_track", "standing",
    )  # fmt: skip

    def __init__(self, hooks: list[tuple[Posting, ...]]) -> None:
        self.hooks = hooks
        self.following: dict[object, RuleIndex] = {}
        self.hands: dict[tuple[Card, ...], RuleIndex] = {}
        """In an index for all walkers: those that add the rules of some walker's own cards."""
        self.standing: RuleIndex | None = None
        """The index of the standing rules alone, if this one adds cards for all walkers to it."""
        # Whether each group has a rule. They only save calls, and are all set without short cuts.
        self.on_roll = len(hooks[GROUPS["roll"]]) > 0
        self.on_roll_end = len(hooks[GROUPS["roll_end"]]) > 0
        self.on_move_start = len(hooks[GROUPS["move_start"]]) > 0
        self.on_pace = len(hooks[GROUPS["pace"]]) > 0
        self.on_manner = len(hooks[GROUPS["manner"]]) > 0
        self.on_route = len(hooks[GROUPS["route"]]) > 0
        self.on_arrival = len(hooks[GROUPS["arrival"]]) > 0
        self.on_count = len(hooks[GROUPS["count"]]) > 0
        self.on_room = len(hooks[GROUPS["room"]]) > 0
        self.on_terms = len(hooks[GROUPS["terms"]]) > 0
        self.on_places = len(hooks[GROUPS["places"]]) > 0
        self.on_prices = len(hooks[GROUPS["prices"]]) > 0
        self.on_supplies = len(hooks[GROUPS["supplies"]]) > 0
        self.on_deeds = len(hooks[GROUPS["deeds"]]) > 0
        self.on_tokens = len(hooks[GROUPS["tokens"]]) > 0
        self.on_track = len(hooks[GROUPS["track"]]) > 0
        self.on_slide = len(hooks[GROUPS["slide"]]) > 0
        self.on_decks = len(hooks[GROUPS["decks"]]) > 0
        self.offer_in_move = len(hooks[CHEAP_OFFERS["move"]]) > 0
        self.offer_in_action = len(hooks[CHEAP_OFFERS["action"]]) > 0

    def plus(self, g: State, patches: tuple[Patch, ...]) -> RuleIndex:
        hooks = self.hooks.copy()
        for patch in patches:
            some, more = hooks[patch.hook], patch.postings
            if g.disabled:
                more = enabled(g, more)
            hooks[patch.hook] = in_order(some + more) if some else more
        return RuleIndex(hooks)

    def holding(self, g: State, cards: tuple[Card, ...]) -> RuleIndex:
        """This index with the rules of a walker's own cards."""
        if len(cards) > _FEW_CARDS:
            g.spend(len(cards))
        index = self.hands.get(cards)
        if index is None:
            patches = _patches_of(cards)
            index = self.plus(g, patches)
            # With thousands of cards most hands never come again, and keeping them only burdens
            # the garbage collector. But a game returns to the standing rules after each event.
            if self.standing is None and len(self.hands) >= _MOST_HANDS:
                self.hands.clear()
            if len(self.hands) < _MOST_HANDS and g.box.has_room_for_index(len(patches)):
                self.hands[cards] = index
        return index

    def facing(self, g: State, face: Card) -> RuleIndex:
        """This index with the rules of a rolled face."""
        index = self.following.get(face)
        if index is None:
            index = self.plus(g, face.patches)
            if g.box.shortcuts:
                self.following[face] = index
        return index

    def with_first(self, g: State, posting: Posting) -> RuleIndex:
        """This index with a rule of no card, for a tool to watch a hook with."""
        return self.plus(g, patches_from(_indexed(posting)))


def idle_index(slots: int) -> RuleIndex:
    """An index with a rule that does nothing on every hook, so that no call is skipped."""
    hooks: list[tuple[Posting, ...]] = [()] * slots
    for name, number in NUMBERS.items():
        run: Compiled = _no_pause if HOOKS[name].form == "moment" else _unchanged
        hooks[number] = (idle_posting(number, run),)
    for number in (*CHEAP_OFFERS.values(), *GROUPS.values()):
        hooks[number] = hooks[0]
    return RuleIndex(hooks)


def idle_posting(hook: int, run: Compiled) -> Posting:
    """A rule of no card, which comes before all others."""
    rule = Rule("", hook, run, Span("", 1, 1, 1))
    rule.stage = -1
    return post(rule, Card("", "", "rule", "", ""), STANDING)


def _no_pause(*arguments: object) -> bool:
    return False


def _unchanged(g: object, w: object, this: object, value: object, *rest: object) -> object:
    return value


def enabled(g: State, postings: tuple[Posting, ...]) -> tuple[Posting, ...]:
    return _but_for(g.disabled, postings) if g.disabled else postings


def _but_for(keys: frozenset[str], postings: tuple[Posting, ...]) -> tuple[Posting, ...]:
    return tuple([each for each in postings if each.rule.key not in keys])


def _order(posting: Posting) -> tuple[object, ...]:
    return posting.order


def in_order(postings: tuple[Posting, ...]) -> tuple[Posting, ...]:
    if len(postings) < 2:
        return postings
    return tuple(sorted(postings, key=_order))


def patches_from(postings: Iterable[tuple[int, Posting]]) -> tuple[Patch, ...]:
    by_hook: dict[int, list[Posting]] = {}
    for hook, posting in postings:
        by_hook.setdefault(hook, []).append(posting)
    return tuple([Patch(hook, in_order(tuple(own))) for hook, own in by_hook.items()])


def _patches_of(cards: tuple[Card, ...]) -> tuple[Patch, ...]:
    patches = [patch for card in cards for patch in card.patches]
    if len(cards) <= _FEW_CARDS:
        return tuple(patches)
    # Merged one by one, many patches of a hook would sort it many times.
    return patches_from([(patch.hook, each) for patch in patches for each in patch.postings])


def post(
    rule: Rule, card: Card, tier: int, seat: int = NOBODY, turn: int = 0, offer: Offer | None = None
) -> Posting:
    place = rule.place or usual_place(rule, card, tier)
    return Posting(rule, card.actor, (rule.stage, place, turn, rule.key), seat, offer)


def usual_place(rule: Rule, card: Card, tier: int) -> tuple[object, ...]:
    """It ends in 0, so that a rule placed before or after it can have -1 or 1 there."""
    return tier, rule.rank, card.slug, card.kind, rule.position, 0


def tier_of(card: Card) -> int:
    return STANDING if card.kind == "rule" else EVENT if card.kind == "event" else HELD


def held_patches(card: Card) -> tuple[Patch, ...]:
    return patches_from(_personal(card, STANDING if card.kind == "rule" else HELD))


def _personal(card: Card, tier: int) -> Iterator[tuple[int, Posting]]:
    for rule in card.rules:
        yield from _indexed(post(rule, card, tier))
    for offer in card.offers:
        if offer.action.local:
            # It is open wherever the walker stands, which `action.here` works out.
            posting = post(offer.rule, card, tier)
            yield from [(GROUPS["places"], posting), (GROUPS["terms"], posting)]
            continue
        for phase in () if offer.action.is_open_to_all else offer.action.during:
            yield from offer_postings(offer, phase, tier)


def _indexed(posting: Posting) -> Iterator[tuple[int, Posting]]:
    hook = posting.rule.hook
    yield hook, posting
    group = _GROUP_OF.get(hook)
    if group is not None:
        yield group, posting
    if posting.rule.reads_route:
        yield GROUPS["route"], posting
    if group in (GROUPS["prices"], GROUPS["places"]):
        yield GROUPS["terms"], posting
    if group in (GROUPS["terms"], GROUPS["prices"]):
        # A rule on prices may bring any offer within reach.
        yield from [(number, posting) for number in CHEAP_OFFERS.values()]


def offer_postings(offer: Offer, phase: str, tier: int) -> Iterator[tuple[int, Posting]]:
    posting = post(offer.rule, offer.card, tier, offer=offer)
    yield OFFERS[phase], posting
    if not (offer.action.treats or offer.action.coffee):
        yield CHEAP_OFFERS[phase], posting
    if phase in GROUPS:
        yield GROUPS[phase], posting


def shared_postings(g: State, card: Card, holder: int) -> Iterator[tuple[int, Posting]]:
    """What a card adds to every walker's index. Held by `NOBODY`, that is all its rules."""
    tier = HELD if holder != NOBODY and card.kind == "event" else tier_of(card)
    if holder == NOBODY:
        yield from _personal(card, tier)
    for offer in card.offers:
        if offer.action.is_open_to_all and _is_first_holder(g, card, holder):
            for phase in offer.action.during:
                yield from offer_postings(offer, phase, tier)
    for rule in card.shared_rules:
        everyone = list(range(g.players)) if rule.uses_walker else [g.first]
        for seat in everyone if holder == NOBODY else [holder]:
            yield from _indexed(post(rule, card, tier, seat, (seat - g.first) % g.players))


def _is_first_holder(g: State, card: Card, holder: int) -> bool:
    """A live variable can name one card for several walkers."""
    return not any(each is card and seat < holder for each, seat in g.held_shared)


def cover_postings(g: State) -> Iterator[tuple[int, Posting]]:
    """Each stands where the trigger that it covers would, if the walker held its card."""
    for rule, card in g.box.cover_rules:
        for seat in list(range(g.players)) if rule.shared else [NOBODY]:
            turn = (seat - g.first) % g.players if rule.shared else 0
            yield from _indexed(post(rule, card, HELD, seat, turn))
