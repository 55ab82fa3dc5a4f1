"""The index of live rules by hook. It is rebuilt only when a card with rules comes or goes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from barkrules.engine.cards import Card, Patch, Posting, Rule, Value
from barkrules.engine.state import State, Walker
from barkrules.vocabulary.hooks import NUMBERS
from barkrules.vocabulary.types import PHASES

STANDING, HELD, EVENT = range(3)
OFFERS = {phase: number for number, phase in enumerate(PHASES, len(NUMBERS))}
"""Offers are indexed like rules, after the built-in hooks."""

# Most hooks have no rule most of the time, so a phase first looks at a flag for several of them.
# The cheap flags are for offers that can be open without treats or coffee.
ROLL_RULES, PATH_RULES, ACTION_RULES, TRACK_RULES, CHEAP_MOVE, CHEAP_ACTION, FIRST_PACK_HOOK = (
    range(OFFERS["track"] + 1, OFFERS["track"] + 8)
)
_FLAGS = {
    OFFERS["roll"]: ROLL_RULES,
    OFFERS["move"]: CHEAP_MOVE,
    OFFERS["action"]: CHEAP_ACTION,
    OFFERS["track"]: TRACK_RULES,
    **{
        NUMBERS[name]: flag
        for flag, names in (
            (ROLL_RULES, "roll.happens roll.start"),
            (PATH_RULES, "move.short move.forced move.step move.step_cost"),
            (ACTION_RULES, "action.take action.price"),
            (TRACK_RULES, "track.steps track.end"),
        )
        for name in names.split()
    },
}

_MOST_TABLES, _MOST_HANDS = 8192, 32
by_order = itemgetter(2)


class Live:
    """The rules of one set of live cards. Games share these, and remember what follows each."""

    __slots__ = ("hooks", "next", "size")

    def __init__(self, hooks: list[tuple[Posting, ...]], size: int) -> None:
        self.hooks = hooks
        self.size = size
        self.next: dict[object, Live] = {}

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


def _patches(postings: Iterable[tuple[int, Posting]]) -> tuple[Patch, ...]:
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
    return _patches((patch[0], posting) for patch in patches for posting in patch[1])


def held_patches(card: Card) -> tuple[Patch, ...]:
    """What a card adds to the table of a walker for whom it is live."""
    return _patches(_personal(card, _tier(card, HELD)))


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


def _shared(g: State, card: Card, tier: int, holder: int | None) -> Iterator[tuple[int, Posting]]:
    players = len(g.walkers)
    if holder is None:
        yield from _personal(card, tier)
    for rule in card.shared_rules:
        everyone = range(players) if rule.uses_walker else (g.first,)
        for seat in everyone if holder is None else (holder,):
            yield rule.hook, post(rule, card, tier, (card, seat), (seat - g.first) % players)


def _standing(g: State) -> Live:
    tables = g.rules.tables
    key = (len(g.walkers), g.first, g.disabled)
    always = tables.get(key)
    if always is None:
        empty = Live([()] * len(g.rules.hooks), 0)
        local = (
            (OFFERS[phase], post(offer.rule, offer.card, STANDING, offer))
            for phase, offer in g.rules.rare_local_offers
        )
        always = tables[key] = _with_standing(g, empty.plus(g, _patches(local)), _live_in(g, None))
    today = always.next.get(g.round)
    if today is None:
        cards = _live_in(g, g.round)
        today = always.next.get(("rounds", cards)) or _with_standing(g, always, cards)
        always.next[g.round] = always.next["rounds", cards] = today
    return today


def suits_table(g: State, rule: Card) -> bool:
    return len(g.walkers) in (rule.traits["players"] or (len(g.walkers),))


def _live_in(g: State, round_: int | None) -> tuple[Card, ...]:
    return tuple(
        card
        for card in g.rules.standing
        if round_ in (card.traits["rounds"] or (None,))
        and suits_table(g, card)
        and not card.traits["stars"]
    )


def _with_standing(g: State, live: Live, cards: Sequence[Card]) -> Live:
    return live.plus(
        g, _patches(each for card in cards for each in _shared(g, card, STANDING, None))
    )


def relink(g: State, walkers: Sequence[Walker]) -> None:
    """Point walkers at the table for this round and the cards last counted."""
    table = _standing(g)
    if shared := g.shared:
        table = table.next.get(shared) or table.keep(
            g, shared, table.plus(g, _patches(_shared_postings(g)))
        )
    for w in walkers:
        w.live = live = table.holding(g, w.held) if w.held else table
        w.hooks = live.hooks
    if g.face is not None and g.walker is not None:
        g.walker.hooks = g.walker.live.facing(g, g.face).hooks


def _shared_postings(g: State) -> Iterator[tuple[int, Posting]]:
    for card, holder in g.shared:
        is_event = holder is None and card.kind == "event"
        yield from _shared(g, card, _tier(card, EVENT if is_event else HELD), holder)


def recount(g: State, holders: Sequence[Walker] | None = None) -> None:
    """Find the live cards afresh, after one with rules has come or gone.

    `holders` are the only walkers whose own cards may have changed, if that is known.
    """
    shared: tuple[tuple[Card, int | None], ...] = ()
    for card in table_cards(g):
        if card.has_live_rules:
            shared += ((card, None),)
    if g.walker is not None and g.face is not None and g.face.shared_rules:
        shared += ((g.face, g.walker.seat),)
    for w in g.walkers if holders is None else holders:
        w.held = tuple([card for card in held_cards(g, w) if card.has_live_rules])
    for w in g.walkers:
        for card in w.held:
            if card.shared_rules:
                shared += ((card, w.seat),)
    is_same = shared == g.shared
    g.shared = shared
    g.work -= len(shared) ** 2 >> 6
    relink(g, holders if holders is not None and is_same else g.walkers)


def table_cards(g: State) -> dict[Card, None]:
    """The cards that are live for every walker, standing rules aside."""
    cards: dict[Card, None] = {}
    for variable in g.rules.table_variables:
        value = g.variables[variable.index]
        for card in value if variable.is_many else (value,) if value else ():
            cards[card] = None
    return cards


def held_cards(g: State, w: Walker) -> list[Card]:
    """The cards that are live for one walker. Only lasting effects can count twice."""
    cards: dict[Card, None] = {}
    for walk in w.walks:
        cards[walk.dog] = None
    for variable in g.rules.held_variables:
        value = g.variables[variable.index].get(w.seat, variable.default)
        for card in value if variable.is_many else (value,) if value else ():
            cards[card] = None
    for card in g.rules.unlocked[w.stars]:
        if g.round in (card.traits["rounds"] or (g.round,)) and suits_table(g, card):
            cards[card] = None
    g.work -= 8 * (len(cards) + len(w.effects))
    return [*cards, *[effect.card for effect in w.effects]] if w.effects else [*cards]
