"""What checking produces: every name resolved and every expression typed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary.hook_record import Form
from barkrules.vocabulary.primitives import SEATED, Effects, Primitive
from barkrules.vocabulary.types import BOOL, INT, WALKER, Type

UNKNOWN = Type("unknown")
"""The type of a mistake. It fits everywhere, so that one slip gives one error."""


class Local:
    """A name inside a rule. `walker`, `this`, `other` and `value` have fixed slots."""

    __slots__ = ("assignable", "is_one_copy", "name", "names_copies", "slot", "span", "type")

    def __init__(
        self, name: str, type_: Type, slot: str, span: Span | None = None, assignable: bool = False
    ) -> None:
        self.name = name
        self.type = type_
        self.slot = slot
        self.span = span
        self.assignable = assignable
        self.names_copies = False
        """Whether it holds ids that stand for any of their copies."""
        self.is_one_copy = False
        """Whether it was given such an id, and so holds one of the copies."""


Op: TypeAlias = Literal[
    "const", "local", "primitive", "variable", "pile", "assign", "read", "fire", "formula", "call",
    "each", "every", "kind", "narrowed", "and", "or", "not", "none", "list",
]  # fmt: skip


class Term(NamedTuple):
    """A typed expression.

    | `op` | `data` | `parts` |
    |---|---|---|
    | const, local, primitive | The value, `Local` or `Primitive` | A primitive's arguments |
    | variable, pile, assign | A `VariableSpec` | The new value of `assign`; any owner |
    | read, fire | A `HookSpec` | A walker, what the hook gives, and any one card that hears it |
    | formula, call | A `DefSpec` | A walker, then the arguments |
    | each | A mode and a `Local` | The source, the condition and the result |
    | every, kind, narrowed | A kind | The card that is tested |
    | and, or, not, none, list | | The operands |
    """

    op: Op
    type: Type
    parts: tuple[Term, ...] = ()
    data: Any = None

    def applies(self, name: str) -> bool:
        return self.op == "primitive" and self.data.name == name

    @property
    def effects(self) -> Effects:
        """Its own, apart from those of its parts and of the card text that it runs."""
        if self.op == "primitive":
            effects: Effects = self.data.effects
            return effects
        if self.op in ("variable", "pile") and self.data.secret:
            return Effects.READS | Effects.SECRET
        return _EFFECTS.get(self.op, Effects.NONE)

    def walk(self) -> Iterator[Term]:
        waiting = [self]
        while waiting:
            term = waiting.pop()
            yield term
            waiting += term.parts


_EFFECTS: dict[Op, Effects] = {
    "variable": Effects.READS,
    "pile": Effects.READS,
    "read": Effects.READS,
    "formula": Effects.READS,
    "assign": Effects.CHANGES,
    "fire": Effects.CHANGES | Effects.PAUSES,
    "call": Effects.CHANGES | Effects.PAUSES,
}
BAD = Term("const", UNKNOWN)


def const(value: object, type_: Type) -> Term:
    return Term("const", type_, (), value)


def applied(primitive: Primitive, type_: Type, *parts: Term) -> Term:
    return Term("primitive", type_, parts, primitive)


TRUE = Term("const", BOOL, (), True)
NO_WALKER = Term("const", WALKER)


def seated(seat: int) -> Term:
    return applied(SEATED, WALKER, const(seat, INT))


def use(local: Local) -> Term:
    return Term("local", local.type, (), local)


def all_of(*tests: Term | None) -> Term | None:
    parts = [
        part for test in tests if test for part in (test.parts if test.op == "and" else (test,))
    ]
    return Term("and", BOOL, tuple(parts)) if len(parts) > 1 else parts[0] if parts else None


class Set(NamedTuple):
    span: Span
    local: Local
    term: Term


class Run(NamedTuple):
    """A verb, a def or an assignment to the game: anything that may pause for a choice."""

    span: Span
    term: Term
    into: Local | None = None


class If(NamedTuple):
    span: Span
    term: Term
    then: Steps
    otherwise: Steps = ()


class For(NamedTuple):
    span: Span
    local: Local
    term: Term
    body: Steps


class Choose(NamedTuple):
    """With no pick, the rest of its block is skipped."""

    span: Span
    local: Local
    term: Term
    by: Term
    prompt: str | None
    may: bool
    named: tuple[tuple[str, Term], ...] = ()
    """What the prompt names in braces."""
    sealed: bool = False
    """Whether the others are not to learn the answer until they have given their own."""
    cover: tuple[VariableSpec, ...] | None = None
    """If set, it is put even with one answer: always, or with a hidden card in these piles."""
    is_bluff: bool = False
    """Whether it has no answers, and is put only because another question might have been."""

    def terms(self) -> tuple[Term, ...]:
        """Beside its candidates."""
        return self.by, *(term for _, term in self.named)


Step: TypeAlias = Set | Run | If | For | Choose
Steps: TypeAlias = tuple[Step, ...]


def can_pause(step: Step) -> bool:
    return isinstance(step, Choose) or (
        isinstance(step, Run) and Effects.PAUSES in step.term.effects
    )


def is_bluff(step: Step) -> bool:
    return isinstance(step, Choose) and step.is_bluff


def pauses_in(steps: Steps) -> list[Step]:
    """In the order in which saves number them: that of the text, and then the bluffs."""
    return sorted(filter(can_pause, steps_in(steps)), key=is_bluff)


def bluff_of(step: Step) -> Step | None:
    """For a test of a secret: what is asked when it fails."""
    if not (isinstance(step, If) and step.otherwise and isinstance(step.otherwise[0], If)):
        return None
    return next(filter(is_bluff, step.otherwise[0].then), None)


def ends_block(step: Step) -> bool:
    return isinstance(step, Run) and Effects.ENDS in step.term.effects


def steps_in(steps: Steps) -> Iterator[Step]:
    for step in steps:
        yield step
        if isinstance(step, If):
            yield from steps_in(step.then + step.otherwise)
        elif isinstance(step, For):
            yield from steps_in(step.body)


@dataclass(slots=True, eq=False, repr=False)
class Routine:
    """One function to generate: a `fold`, `block`, `formula`, `score`, `start` or `mark`."""

    form: str
    key: str
    rule: str | None
    span: Span
    parameters: tuple[Local, ...] = ()
    condition: Term | None = None
    value: Term | None = None
    body: Steps = ()
    shared: bool = False
    tells_cause: bool = False
    """Whether some rule asks who causes gains and losses, and here its walker does."""
    open_picks: frozenset[str] = frozenset()
    """The slots of the answers and rolls that the log tells everyone."""
    veiled_picks: frozenset[str] = frozenset()
    """Those of the questions that the table may be unable to tell from a bluff."""

    def terms(self) -> Iterator[Term]:
        for term in (self.condition, self.value):
            if term:
                yield from term.walk()
        for step in steps_in(self.body):
            yield from step.term.walk()
            if isinstance(step, Choose):
                yield from (node for term in step.terms() for node in term.walk())

    def uses(self, slot: str) -> bool:
        return any(term.op == "local" and term.data.slot == slot for term in self.terms())


@dataclass(slots=True, eq=False, repr=False)
class TraitSpec:
    key: str
    type: Type
    default: Any
    bounds: tuple[int, int] | None = None
    label: str | None = None


@dataclass(slots=True, eq=False, repr=False)
class KindSpec:
    id: str
    name: str
    traits: dict[str, TraitSpec] = field(default_factory=dict)
    deck: str | None = None


@dataclass(slots=True, eq=False, repr=False)
class EnumSpec:
    id: str
    members: tuple[str, ...]


@dataclass(slots=True, eq=False, repr=False)
class VariableSpec:
    id: str
    name: str
    form: str
    type: Type
    span: Span | None = None
    per: str | None = None
    live: bool = False
    secret: bool = False
    default: Any = None
    text: str = ""
    valid: tuple[Any, ...] | range = ()
    competing: bool = False
    quiet: bool = False
    front: bool = False
    is_spare: bool = False


@dataclass(slots=True, eq=False, repr=False)
class HookSpec:
    id: str
    form: Form
    type: Type
    binds: dict[str, Type]
    personal: bool = True
    about: str | None = None
    bounds: tuple[int, int] | None = None
    reads: tuple[str, ...] = ()
    span: Span | None = None
    """None for a built-in hook."""
    text: str = ""
    start: Routine | None = None
    optional: tuple[str, ...] = ()
    is_ruled: bool = True
    """The linker clears this if no card has a rule on it."""
    subject: str | None = None
    """For `KIND.field` and `KIND.works`, which nobody declares: the kind."""

    @property
    def required(self) -> dict[str, Type]:
        return {name: type_ for name, type_ in self.binds.items() if name not in self.optional}


@dataclass(slots=True, eq=False, repr=False)
class DefSpec:
    id: str
    pack: str
    source: tree.Def
    parameters: dict[str, Type]
    type: Type = UNKNOWN
    routine: Routine | None = None
    uses_walker: bool = False
    seeks_copies: bool = False
    """Whether it takes the caller's walker, if there is one, to tell whose copy an id means."""
    names_copies: bool = False
    replaced: DefSpec | None = None
    """The def that a `replace def` has taken the place of, and can still call."""


@dataclass(slots=True, eq=False, repr=False)
class RuleSpec:
    hook: HookSpec | None
    """None for a `score` line."""
    routine: Routine
    source: tree.Member
    pack: str
    position: int
    stage: int = 0
    own: bool = False
    """Whether its hook is about its own card."""
    beside: tuple[CardSpec, int] | None = None
    """The card that it comes before, with -1, or after, with 1."""
    is_last: bool = False
    counts_on_leash: bool = False


class Layer(NamedTuple):
    """One pack's say on a card: the declaration, or a change to it."""

    pack: str
    key: str
    body: tree.Body


@dataclass(slots=True, eq=False, repr=False)
class OfferSpec:
    during: tuple[str, ...]
    costs: dict[str, int]
    once: str | None
    when: Routine | None
    opening: Routine | None
    do: Routine | None
    own_costs: tuple[tuple[VariableSpec, int], ...] = ()
    renewal: HookSpec | None = None
    """The moment that makes a limited offer fresh."""
    is_open_to_all: bool = False


class PetSpec(NamedTuple):
    slug: str | None
    name: str
    traits: dict[str, Any]


@dataclass(slots=True, eq=False, repr=False)
class CardSpec:
    id: str
    pack: str
    kind: str
    slug: str
    name: str
    span: Span
    layers: list[Layer] = field(default_factory=list)
    in_play: bool = True
    offered_by: str | None = None
    """For an `offer` block, the kind of card that it is on."""
    traits: dict[str, Any] = field(default_factory=dict)
    pets: tuple[PetSpec, ...] = ()
    rules: list[RuleSpec] = field(default_factory=list)
    offers: list[CardSpec] = field(default_factory=list)
    offer: OfferSpec | None = None
    origin: CardSpec | None = None
    """For a lasting effect: the card whose text begins it."""
    kept: dict[str, tuple[Term, Span]] = field(default_factory=dict)
    """For a lasting effect: by name, the assignment that keeps a local, and its first use."""


class SpaceSpec(NamedTuple):
    id: str
    column: int
    row: int
    neighborhood: CardSpec
    train: bool


class Layout(NamedTuple):
    board: CardSpec
    spaces: tuple[SpaceSpec, ...]
    walls: frozenset[frozenset[str]]


class ChoiceSpec(NamedTuple):
    id: str
    word: str
    label: str
