"""Who may know the value of a term."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from barkrules.checker.effects import Source
from barkrules.checker.program import CardSpec, Term, VariableSpec
from barkrules.vocabulary.primitives import Effects
from barkrules.vocabulary.types import NOTHING

Who: TypeAlias = Hashable
"""A walker, as the text names it: the slot of a local, or a whole term. None is nobody."""

_MOST_TRACED = 16
_REARRANGE = frozenset((
    "first", "last", "at", "distinct", "reversed", "as list", "without none", "cards in", "list +",
    "design", "designs", "or else",
))  # fmt: skip
"""These give some of the cards that they are given, without looking at them."""

ANY_OFFER = "any offer"


class Pick(NamedTuple):
    """A choice, or with no `by` a roll. Nobody else knows it until it is acted on in the open."""

    slot: str
    by: Who
    time: int
    """How many questions the block had put by then."""


class Label(NamedTuple):
    owners: frozenset[Who] = frozenset()
    """Whose secrets it is made of."""
    is_read: bool = False
    """False while it is only cards that may be face down, of which all know how many there are."""
    lies: bool = False
    """Whether it is a pile, or cards that were taken from one."""
    piles: frozenset[VariableSpec] | None = frozenset()
    """The piles that its secrets lie in; None if some lie elsewhere."""
    picks: frozenset[Pick] = frozenset()

    @property
    def read(self) -> Label:
        """The label of something that is worked out from it."""
        return self._replace(is_read=bool(self.owners), lies=False) if self != OPEN else self

    def is_own(self, walker: Who) -> bool:
        return self.owners <= {walker}

    def among(self, kind: str) -> Label:
        """For cards that are known to be of a kind, or that matter only if they are."""
        if self.is_read or not self.piles or kind in ("card", NOTHING):
            return self
        piles = frozenset(pile for pile in self.piles if pile.type.name in (kind, "card"))
        return self._replace(piles=piles, owners=self.owners if piles else frozenset())

    def without_name(self, slot: str) -> Label:
        """Once a local has come to stand for something else."""
        named = self.owners.union(pick.by for pick in self.picks)
        return self.renamed({each: each for each in named if not _mentions(each, slot)})

    def renamed(self, names: Mapping[Who, Who]) -> Label:
        """As another routine knows it, whose names for walkers these are."""
        return self._replace(
            owners=frozenset(map(names.get, self.owners)),
            picks=frozenset(pick._replace(by=names.get(pick.by)) for pick in self.picks),
        )


OPEN = Label()
NOBODYS = Label(frozenset({None}), is_read=True, piles=None)


def own_secret(walker: Who) -> Label:
    return NOBODYS._replace(owners=frozenset({walker}))


def joined(labels: Iterable[Label]) -> Label:
    """What is made of all these. Past a few sources it is simply nobody's to know."""
    all_ = set(labels)
    some = all_ - {OPEN}
    if len(some) < 2:
        return (
            some.pop()._replace(lies=False) if len(all_) > len(some) > 0 else next(iter(some), OPEN)
        )
    owners = frozenset().union(*(each.owners for each in some))
    picks = frozenset().union(*(each.picks for each in some))
    piles = frozenset().union(*(each.piles or () for each in some))
    if max(len(owners), len(picks), len(piles)) > _MOST_TRACED:
        return NOBODYS
    return Label(
        owners,
        any(each.is_read for each in some),
        all(each.lies for each in all_),
        None if any(each.piles is None for each in some) else piles,
        picks,
    )


def who(walker: Term) -> Who:
    if walker.op == "narrowed":
        return who(walker.parts[0])
    if walker.op == "local":
        return str(walker.data.slot)
    return (walker.op, walker.data, *map(who, walker.parts))


def _mentions(walker: Who, slot: str) -> bool:
    if type(walker) is tuple:
        return any(_mentions(part, slot) for part in walker[2:])
    return walker == slot


def offer_asked_about(term: Term) -> Source | None:
    """For `can` and `perform`: what stands for the conditions of the offer."""
    if not (term.applies("can") or term.applies("perform")):
        return None
    action = term.parts[0].data
    return f"offer {action.id}" if isinstance(action, CardSpec) else ANY_OFFER


def secret_price(currencies: Iterable[object], walker: Who) -> Label:
    is_secret = any(isinstance(each, VariableSpec) and each.secret for each in currencies)
    return own_secret(walker) if is_secret else OPEN


class Labeller:
    """Labels the terms of one routine."""

    def __init__(self, summary: Callable[[Source], Label], is_hidden: bool) -> None:
        self._summary = summary
        self._is_hidden = is_hidden
        """Whether `this` may lie face down in its walker's hand."""
        self.locals: dict[str, Label] = {}

    def of(self, term: Term) -> Label:
        op, data = term.op, term.data
        if op == "local":
            return self.locals.get(data.slot, OPEN).among(term.type.name)
        if op in ("const", "every"):
            return OPEN
        if op == "each":
            return self._each(term)
        parts = [self.of(part) for part in term.parts]
        if op in ("variable", "pile"):
            return self._stored(term, parts)
        if op in ("read", "formula"):
            return self._worked_out(term, parts)
        if op == "primitive":
            return self._applied(term, parts)
        if op in ("list", "narrowed"):
            return joined(parts)
        # Whether there is a card at all shows on its back, and so does its kind.
        is_mixed = op == "kind" and any(pile.type.name == "card" for pile in parts[0].piles or ())
        return _outside(parts[0]) if op in ("none", "kind") and not is_mixed else joined(parts).read

    def _each(self, term: Term) -> Label:
        source, test, result = term.parts
        mode, local = term.data
        self.locals[local.slot] = items = self.of(source)
        tested, made = self.of(test), self.of(result)
        if mode == "list" and result.op == "local" and result.data is local:
            return joined((items, tested.read))._replace(lies=items.lies)
        return joined((_outside(items), tested, made)).read

    def _stored(self, term: Term, owner: list[Label]) -> Label:
        variable: VariableSpec = term.data
        label = joined(owner).read
        holder = who(term.parts[0]) if term.parts else None
        if self._is_hidden and holder == "this":
            label = own_secret("w")
        if not variable.secret:
            return label._replace(lies=variable.form == "pile")
        holder = holder if variable.per == "walker" else None
        if variable.form != "pile":
            return joined((label, own_secret(holder)))
        cards = Label(frozenset({holder}), piles=frozenset({variable}))
        return joined((label, cards))._replace(lies=True)

    def _worked_out(self, term: Term, parts: list[Label]) -> Label:
        is_def = term.op == "formula"
        label = self._summary(term.data.routine if is_def else term.data.id)
        if label.owners:
            slots = [each.slot for each in term.data.routine.parameters] if is_def else []
            label = label.renamed(dict(zip(("w", *slots), map(who, term.parts), strict=False)))
        given = joined(parts)
        return label if given == OPEN else joined((label, given)).read

    def _applied(self, term: Term, parts: list[Label]) -> Label:
        name = term.data.name
        if name == "length":
            return _outside(parts[0])
        if name in ("equal", "among"):
            kinds = (part.type.name for part in reversed(term.parts))
            return joined(map(Label.among, parts, kinds)).read
        if name == "either":
            cards = joined(parts[1:])
            return joined((parts[0].read, cards))._replace(lies=cards.lies)
        if name in _REARRANGE or (name == "list -" and parts[1].lies):
            lies = all(each.lies for each in (parts if name == "list +" else parts[:1]))
            return joined(parts)._replace(lies=lies)
        if name == "list -":
            return joined(parts).read._replace(lies=parts[0].lies)
        if Effects.SECRET in term.effects:
            if term.type.shape != "pile":
                return NOBODYS
            deck = term.parts[0].data
            is_face_up = isinstance(deck, VariableSpec) and not deck.secret
            return Label(lies=True) if is_face_up else NOBODYS._replace(is_read=False, lies=True)
        walkers = [who(part) for part in term.parts if part.type.name == "walker"]
        names: dict[Who, Who] = {"w": walkers[0]} if len(walkers) == 1 else {}
        if name == "pay_to":
            names = {"w": walkers[-1]}
        sources = [*term.data.hooks, offer_asked_about(term)]
        if name == "listeners":
            sources.append(f"listeners {term.parts[0].data.id}")
        parts += (self._summary(each).renamed(names) for each in sources if each)
        if name in ("can_pay", "pay", "pay_to", "give", "holds_all"):
            named = (node.data for node in term.walk() if node.op == "const")
            parts.append(secret_price(named, walkers[-1]))
        return joined(parts).read


def _outside(cards: Label) -> Label:
    """The label of how many there are."""
    return cards.read if cards.is_read else Label(picks=frozenset() if cards.lies else cards.picks)
