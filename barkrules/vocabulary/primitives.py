"""What card text is built from, each with the effects that it declares.

Caching, undo, saves and samples all go by these. Only the compiler knows what code one stands for.
"""

from __future__ import annotations

from enum import Flag, auto
from typing import NamedTuple


class Effects(Flag):
    NONE = 0
    READS = auto()
    """Its result depends on something that changes in play."""
    SECRET = auto()
    """It can depend on something that a seat may not know."""
    CHANCE = auto()
    PAUSES = auto()
    """It may stop for a decision. Saves count such statements, so old packs must keep theirs."""
    CHANGES = auto()
    ENDS = auto()
    """Its block ends with it."""


class Primitive(NamedTuple):
    name: str
    effects: Effects = Effects.NONE
    hooks: tuple[str, ...] = ()
    """The values and permissions that it reads, or `score`."""
    setter: Primitive | None = None
    """What an assignment to it is. That takes the owner, if there is one, and the new value."""
    is_willing: bool = False
    """For a gift: whether its giver has agreed to it."""


def pausing_if(is_heard: bool, effects: Effects) -> Effects:
    """Those of an old verb with a new moment. Old saves know it as one that cannot pause."""
    return effects | Effects.PAUSES if is_heard else effects


ARITHMETIC = {sign: Primitive(f"number {sign}") for sign in "+-*/%"}
COMPARISONS = {sign: Primitive(f"number {sign}") for sign in ("<", "<=", ">", ">=")}
LIST_ARITHMETIC = {sign: Primitive(f"list {sign}") for sign in "+-"}
EXTREMES = {name: Primitive(f"{name} of") for name in ("min", "max")}
NEGATED = Primitive("negated")
RANGE = Primitive("range")
IN_RANGE = Primitive("in range")
EQUAL = Primitive("equal")
AMONG = Primitive("among")
DESIGN = Primitive("design")
DESIGNS = Primitive("designs")
EITHER = Primitive("either")
OR_DEFAULT = Primitive("or_default")
LENGTH = Primitive("length")
AS_LIST = Primitive("as list")
WITHOUT_NONE = Primitive("without none")
TRAIT = Primitive("trait")
SEATED = Primitive("seated")
CARDS_IN = Primitive("cards in", Effects.READS)
BEGIN_EFFECT = Primitive("begin_effect", Effects.CHANGES)
END_EFFECT = Primitive("end_effect", Effects.CHANGES)
SPARE_EFFECT = Primitive("spare_effect", Effects.READS)
HOLDER_OR = Primitive("holder_or", Effects.READS)
HOST_OR = Primitive("host_or", Effects.READS)
RESET_HELD = Primitive("reset_held", Effects.CHANGES)
RESET = Primitive("reset", Effects.CHANGES)
RENEW = Primitive("renew", Effects.CHANGES)
IS_UNUSED = Primitive("is_unused", Effects.READS)
WITH_USE = Primitive("with_use", Effects.READS)
RENEW_USES = Primitive("renew_uses", Effects.CHANGES)
RETURN = Primitive("return", Effects.CHANGES | Effects.ENDS)
ENDLESS = Primitive("endless", Effects.CHANGES)
CANCEL = Primitive("cancel", Effects.CHANGES | Effects.ENDS)
SAY = Primitive("say", Effects.CHANGES)
HOLDS = Primitive("holds_all", Effects.READS)
PRICE_IN_WORDS = Primitive("price_in_words", Effects.READS)
GIFT_IN_WORDS = Primitive("gift_in_words", Effects.READS)
WITHOUT_DESIGNS = Primitive("without_designs")
COPIES_FOR = Primitive("copies_for", Effects.READS)
ONE_COPY = Primitive("one_copy", Effects.READS)
SPARE_COPY = Primitive("spare_copy", Effects.READS)
LISTENERS = Primitive("listeners", Effects.READS)
OR_ELSE = Primitive("or else")
SEAL = Primitive("seal", Effects.READS)
"""Ends undo, and is true."""
SEAL_FOR = Primitive("seal_for", Effects.READS)
"""The same, unless the given walker decided last."""
GLIMPSE = Primitive("glimpse", Effects.READS)
"""Gives the cards that it is given, which the given walker then knows."""
HAS_PASSED = Primitive("has_passed", Effects.READS)
WATCHED = Primitive("watched")
"""Passes its second part through its first, a function with which a tool watches card text run."""


def of_test(method: str) -> Primitive:
    """A step or function of card tests. Its first part is the running test."""
    return Primitive(f"test {method}", Effects.READS | Effects.CHANGES)
