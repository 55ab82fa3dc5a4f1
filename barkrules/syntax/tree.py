"""The syntax tree: what a file says, before any name has a meaning.

Digests, and so saves, depend on the names of these classes and on the order of their fields. A new
field goes last and has a default, which digests leave out.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from barkrules.diagnostics import Span


@dataclass(slots=True)
class Word:
    """A name or a dotted path, such as `move.distance`."""

    text: str
    span: Span


@dataclass(slots=True)
class Literal:
    value: int | bool | str | None
    span: Span


@dataclass(slots=True)
class Attribute:
    owner: Expr
    name: Word
    span: Span


@dataclass(slots=True)
class Call:
    function: Expr
    arguments: tuple[Expr, ...]
    span: Span


@dataclass(slots=True)
class Operation:
    """An operator and its operands.

    `and`, `or` and `list` take any number; `not` and `negate` one; `if` takes the condition and
    both results; `+ - * / % .. == != < <= > >= in`, `not in` and `is` (then a Word) take two.
    """

    operator: str
    operands: tuple[Expr, ...]
    span: Span


@dataclass(slots=True)
class Each:
    """`[result for] name in source [where condition]`, in brackets or as a sole argument."""

    result: Expr | None
    name: Word
    source: Expr
    condition: Expr | None
    span: Span


@dataclass(slots=True)
class Named:
    """`name: value`, which stands only among the arguments of a call."""

    name: Word
    value: Expr
    span: Span


Expr: TypeAlias = Word | Literal | Attribute | Call | Operation | Each | Named


@dataclass(slots=True)
class TypeName:
    name: Word
    is_list: bool
    optional: bool


@dataclass(slots=True)
class Parameter:
    """A parameter of a def or hook, or a printed field of a kind, which may have a default."""

    name: Word
    type: TypeName
    default: Expr | None
    label: str | None = None


@dataclass(slots=True)
class Let:
    name: Word
    type: TypeName | None
    value: Expr
    span: Span


@dataclass(slots=True)
class Assign:
    target: Expr
    operator: str
    value: Expr
    span: Span


@dataclass(slots=True)
class If:
    condition: Expr
    then: Block
    otherwise: Block
    span: Span


@dataclass(slots=True)
class For:
    name: Word
    source: Expr
    condition: Expr | None
    body: Block
    span: Span


@dataclass(slots=True)
class Asking:
    """What `may` and both forms of `choose` share."""

    may: bool
    prompt: str | None
    by: Expr | None


@dataclass(slots=True)
class Choose:
    name: Word
    source: Expr
    condition: Expr | None
    asking: Asking
    span: Span
    amount: Expr | None = None
    """How many are chosen, as a number or a range."""
    then: Block | None = None
    """Without braces of its own, the rest of its block depends on it."""
    otherwise: Block = ()


@dataclass(slots=True)
class MenuOption:
    name: Word
    label: str | None
    condition: Expr | None
    body: Block


@dataclass(slots=True)
class Menu:
    options: tuple[MenuOption, ...]
    asking: Asking
    span: Span
    amount: Expr | None = None
    otherwise: Block = ()


@dataclass(slots=True)
class May:
    """A yes-or-no question. It has a deed, a prompt or both."""

    deed: Call | None
    asking: Asking
    then: Block
    otherwise: Block
    span: Span


@dataclass(slots=True)
class Lasting:
    amount: Expr | None
    unit: Word | None
    body: Body
    span: Span
    until: Word | None = None
    condition: Expr | None = None
    """What must hold at the moment `until`, for that to end it."""
    walker: Expr | None = None
    subject: Expr | None = None
    is_next: bool = False
    """As in `lasting next 3 rounds`. In `lasting next round`, the word stands as the amount."""


@dataclass(slots=True)
class While:
    condition: Expr
    body: Block
    span: Span


@dataclass(slots=True)
class Break:
    span: Span


@dataclass(slots=True)
class Return:
    value: Expr | None
    span: Span


@dataclass(slots=True)
class Once:
    period: Expr
    span: Span


@dataclass(slots=True)
class Given:
    body: Body
    span: Span


@dataclass(slots=True)
class Expect:
    condition: Expr
    span: Span


Statement: TypeAlias = (
    Let | Assign | Call | If | For | Break | Choose | Menu | May | Lasting | Return | Once
    | While | Given | Expect
)  # fmt: skip
Block: TypeAlias = tuple[Statement, ...]


@dataclass(slots=True)
class Field:
    name: Word
    value: Expr
    operator: str = ":"
    """Or `+=` or `-=`."""


@dataclass(slots=True)
class Group:
    """A named body inside a body: `pet salt "Salt" { }`, `offer sled { }`, `costs { }`."""

    keyword: Word
    id: Word | None
    label: str | None
    body: Body


@dataclass(slots=True)
class Do:
    body: Block
    span: Span


@dataclass(slots=True)
class Modify:
    hook: Word
    operator: str
    value: Expr
    condition: Expr | None
    span: Span
    anyone: bool = False
    subject: Expr | None = None


@dataclass(slots=True)
class Permit:
    hook: Word
    allow: bool
    condition: Expr | None
    span: Span
    anyone: bool = False
    subject: Expr | None = None


@dataclass(slots=True)
class Trigger:
    hook: Word
    anyone: bool
    condition: Expr | None
    body: Block
    span: Span
    before: Word | None = None
    after: Word | None = None
    subject: Expr | None = None
    """What stands in brackets after the hook: the rule is only for that."""


@dataclass(slots=True)
class Score:
    value: Expr
    condition: Expr | None
    span: Span
    last: bool = False
    always: bool = False
    anyone: bool = False


Member: TypeAlias = Field | Group | Do | Modify | Permit | Trigger | Score
Body: TypeAlias = tuple[Member, ...]


@dataclass(slots=True)
class Card:
    """`KIND id "Name" { }`, which includes `pack` and `rule`."""

    kind: Word
    id: Word
    name: str | None
    body: Body


@dataclass(slots=True)
class Change:
    """`extend`, `replace` or `remove`. The id is None in `remove every dog`."""

    verb: str
    kind: Word
    id: Word | None
    name: str | None
    body: Body
    span: Span


@dataclass(slots=True)
class Kind:
    id: Word
    name: str | None
    extends: bool
    traits: tuple[Parameter, ...]


@dataclass(slots=True)
class Enum:
    id: Word
    members: tuple[Word, ...]


@dataclass(slots=True)
class Variable:
    """A `var`, `pile`, `deck` or `setting`."""

    form: str
    id: Word
    name: str | None
    type: TypeName
    per: Word | None
    flags: tuple[Word, ...]
    default: Expr | None
    body: Body
    per_too: Word | None = None
    until: Word | None = None


@dataclass(slots=True)
class Hook:
    """A pack's own `value`, `permission` or `moment`."""

    form: str
    id: Word
    parameters: tuple[Parameter, ...]
    type: TypeName | None
    body: Body


@dataclass(slots=True)
class Def:
    """`def name(...) { block }`, or `def name(...) = formula`."""

    id: Word
    parameters: tuple[Parameter, ...]
    body: Block
    formula: Expr | None
    replaces: bool = False


@dataclass(slots=True)
class Test:
    name: str
    body: Block
    span: Span
    declarations: tuple[Declaration, ...] = ()
    """What is made up for this test alone."""


Declaration: TypeAlias = Card | Change | Kind | Enum | Variable | Hook | Def | Test
