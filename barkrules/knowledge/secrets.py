"""What a seat may not know, and the game as it would stand without that."""

from __future__ import annotations

from collections.abc import Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.effects import Dependencies, Source
from barkrules.checker.pauses import Pauses
from barkrules.checker.program import CardSpec, Routine
from barkrules.rulebook.piles import knowers
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.live_cards import recount
from barkrules.runtime.places import Variable
from barkrules.runtime.state import State
from barkrules.vocabulary import limits
from barkrules.vocabulary.primitives import Effects

_SPECTATOR = 1 << limits.PLAYERS


def eye_of(seat: int | None) -> int:
    """The bit that stands for a seat among those who know something."""
    return _SPECTATOR if seat is None else 1 << seat


def face_up(g: State, eye: int, cards: tuple[Card, ...]) -> tuple[Card | None, ...]:
    """Placed cards, with None for each that the seat may not see."""
    known = g.known
    return tuple([card if known.get(card, eye) & eye else None for card in cards])


def sees_owner(g: State, eye: int, variable: Variable, owner: Value) -> bool:
    """Tokens on an unseen card would tell which card it is."""
    card = owner.dog if variable.per == "pet" else owner if variable.on_cards else None
    return card is None or bool(knowers(g, card) & eye)


class Secrets:
    """Where one ruleset's secrets can lie."""

    def __init__(self, catalogue: Catalogue, box: Box) -> None:
        self.catalogue = catalogue
        self.box = box
        self.pauses = Pauses(catalogue)
        self._kinds = {each.type.name for each in box.variables if each.live and each.secret}
        self._variables = [
            each for each in box.variables if each.secret or each.on_cards or each.per == "pet"
        ]
        self.dependencies = Dependencies(catalogue)
        self.effects = self._secret_effects()
        """Those that a card held in secret can begin. Only their own walker knows them."""

    def reads_one(self, source: Source) -> bool:
        """Whether a routine itself reads a secret, or a hook can have a rule that is one."""
        if isinstance(source, str):
            rules = self.dependencies.rules_on.get(source, {})
            return any(not rule.own and self.can_be_live_unseen(rules[rule]) for rule in rules)
        return any(
            Effects.SECRET in term.effects
            or (term.op in ("variable", "pile") and self._may_lie_face_down(term.data.per))
            for term in source.terms()
        )

    def _may_lie_face_down(self, owner: str | None) -> bool:
        return owner == "pet" or self.catalogue.is_card(owner or "")

    def can_be_live_unseen(self, card: CardSpec) -> bool:
        is_held_secretly = card.kind in self._kinds or "card" in self._kinds
        return is_held_secretly or self.box.cards[card.id] in self.effects

    def _secret_effects(self) -> frozenset[Card]:
        cards = self.catalogue.cards.values()
        waiting: list[CardSpec | Routine] = [
            card for card in cards if not self._kinds.isdisjoint((card.kind, "card"))
        ]
        seen = set(waiting)
        while waiting:
            new = set(_parts_of(waiting.pop())) - seen
            seen |= new
            waiting += new
        effects = (card for card in cards if card.kind == "effect" and card in seen)
        return frozenset(self.box.cards[card.id] for card in effects)

    def without_secrets(self, g: State, eye: int) -> State:
        """A copy that lacks the cards that a seat cannot see, and has its secrets at default."""
        twin = g.copy()
        for variable in self._variables:
            held = g.variables[variable.index]
            if not variable.per:
                twin.variables[variable.index] = _known(g, eye, variable, None, held)
            elif held:
                twin.variables[variable.index] = {
                    owner: _known(g, eye, variable, owner, value)
                    for owner, value in held.items()
                    if sees_owner(g, eye, variable, owner)
                }
        for card, knowing in g.known.items():
            if not knowing & eye:
                del twin.where[card], twin.known[card]
        for w in twin.walkers:
            if w.effects and 1 << w.seat != eye:
                w.effects = tuple(each for each in w.effects if each.card not in self.effects)
        recount(twin)
        return twin


def _known(g: State, eye: int, variable: Variable, owner: Value, value: Value) -> Value:
    if not variable.secret:
        return value
    if variable.form != "var":
        return tuple(filter(None, face_up(g, eye, value)))
    return value if variable.knowers(owner) & eye else variable.default


def _parts_of(whole: CardSpec | Routine) -> Iterator[CardSpec | Routine]:
    """A card's rules and offers; or the defs that a rule calls and the effects that it begins."""
    if isinstance(whole, CardSpec):
        yield from whole.offers
        yield from (rule.routine for rule in whole.rules)
        if whole.offer and whole.offer.do:
            yield whole.offer.do
        return
    for term in whole.terms():
        if term.op == "call":
            yield term.data.routine
        elif isinstance(term.data, CardSpec) and term.data.kind == "effect":
            yield term.data
