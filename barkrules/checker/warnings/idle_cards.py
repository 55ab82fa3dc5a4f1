"""Finding cards that can never come into play, and printed fields that play does not read."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from barkrules.checker.catalogue import CORE, Catalogue, a
from barkrules.checker.program import CardSpec, steps_in
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import SINGLE_KINDS

_USED_BY_NAME = {"die": "nothing rolls it", "face": "it is on no die"}
_RANGES = {"players": (1, limits.PLAYERS), "rounds": (0, limits.ROUNDS)}


def warn_of_idle_cards(catalogue: Catalogue, packs: Collection[str]) -> None:
    named = {id(entry.thing) for _, entry in catalogue.uses}
    terms = [term for routine in catalogue.routines() for term in routine.terms()]
    listed = {term.data for term in terms if term.op == "every"}
    listed |= {id_ for id_, kind in catalogue.kinds.items() if kind.deck}
    icons = _icons(catalogue)
    deeds = (term.parts[0] for term in terms if term.applies("perform"))
    performed = {deed.data if deed.op == "const" else None for deed in deeds}
    for span, why in _idle_mentions(catalogue, packs):
        catalogue.findings.add("W207", span, why)
    for card in catalogue.cards.values():
        if card.pack not in packs or not card.in_play or catalogue.packs[card.pack].bundled:
            continue
        for field, why in _idle_fields(catalogue, card):
            catalogue.findings.add("W207", field.value.span, why)
        if card.kind in _USED_BY_NAME and id(card) not in named and card.kind not in listed:
            why = _USED_BY_NAME[card.kind]
        elif _has_no_icon(card, icons) and performed.isdisjoint((card, None)):
            why = "no neighborhood on the board has it among its `actions`"
        else:
            continue
        entries = catalogue.meanings(card.slug, card.pack, f"value:{card.kind}")
        if others := [each.pack for each in entries if each.pack != card.pack]:
            why += f"; to change the one of `{others[0]}`, write `replace` before it"
        catalogue.findings.add("W202", card.span, f"`{card.slug}` never comes into play: {why}")


def _idle_mentions(catalogue: Catalogue, packs: Collection[str]) -> Iterator[tuple[Span, str]]:
    """An offer where only an `action` card opens anything, and a rule that is discarded."""
    for card in catalogue.cards.values():
        if card.kind == "neighborhood" and (why := _opens_nothing(card.traits["actions"])):
            yield from [
                (member.value.span, why)
                for layer in card.layers
                for member in layer.body
                if layer.pack in packs
                and isinstance(member, tree.Field)
                and member.name.text == "actions"
            ][-1:]
    for variable in catalogue.variables.values():
        is_asked = variable.live and variable.id.partition(":")[0] in packs
        if is_asked and variable.span and (why := _opens_nothing(variable.default)):
            yield variable.span, why
    for pack, routine in catalogue.routines_by_pack():
        for step in steps_in(routine.body) if pack in packs else ():
            term = step.term
            if (
                term.op == "assign"
                and term.data.live
                and (why := _opens_nothing(term.parts[0].data))
            ):
                yield step.span, why
            elif term.applies("discard") and term.parts[0].type.name == "rule":
                yield step.span, "a `rule` cannot be discarded; give it a `when`, or use `lasting`"


def _opens_nothing(value: object) -> str | None:
    for card in value if type(value) is tuple else (value,):
        if isinstance(card, CardSpec) and card.offer and (card.offered_by or card.pack == CORE):
            return f"`{card.slug}` is no `action` card, so this opens nothing"
    return None


def _icons(catalogue: Catalogue) -> set[CardSpec] | None:
    """The actions that the board shows; None if cards may open others."""
    hooks = {rule.hook.id for card in catalogue.cards.values() for rule in card.rules if rule.hook}
    live = {each.type.name for each in catalogue.variables.values() if each.live}
    if (
        catalogue.layout is None
        or hooks & {"action.icons", "action.here"}
        or live & {"action", "card"}
    ):
        return None
    return {
        icon for space in catalogue.layout.spaces for icon in space.neighborhood.traits["actions"]
    }


def _has_no_icon(card: CardSpec, icons: set[CardSpec] | None) -> bool:
    is_local = card.kind == "action" and not card.offered_by
    return is_local and icons is not None and icons.isdisjoint((card, card.traits["icon"]))


def _idle_fields(catalogue: Catalogue, card: CardSpec) -> Iterator[tuple[tree.Field, str]]:
    if card.kind == "effect":
        return
    for field in card.layers[0].body if card.layers[0].pack == card.pack else ():
        if not isinstance(field, tree.Field):
            continue
        name = field.name.text
        value = card.traits.get(name, 1)
        if name == "copies" and card.kind in SINGLE_KINDS and value > 1:
            yield field, f"there is only ever one of {a(card.kind)}"
        elif name == "min_players" and value > 1 and not _minds_players(catalogue, card):
            yield field, f"{a(card.kind)} is never drawn from a deck; test `players` in a `when`"
        elif card.kind == "rule" and name in _RANGES:
            low, high = _RANGES[name]
            if value and not any(low <= each <= high for each in value):
                yield field, f"this rule is never live: `{name}` go from {low} to {high}"


def _minds_players(catalogue: Catalogue, card: CardSpec) -> bool:
    return card.kind == "rule" or catalogue.kinds[card.kind].deck is not None
