"""Declaring cards, and checking their printed fields."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from barkrules.checker.bodies.expressions import constant
from barkrules.checker.catalogue import CORE, Catalogue, a
from barkrules.checker.declarations import fields_of, printed_scope
from barkrules.checker.program import BAD, UNKNOWN, CardSpec, Layer, PetSpec, TraitSpec
from barkrules.checker.scope import Scope
from barkrules.diagnostics import Span, nearest
from barkrules.packs.art import gives
from barkrules.packs.digest import default_name
from barkrules.syntax import tree
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import ART, INT, OFFER_FIELDS, PET_TRAITS, REQUIRED


def groups(body: tree.Body, keyword: str) -> list[tree.Group]:
    return [
        member
        for member in body
        if isinstance(member, tree.Group) and member.keyword.text == keyword
    ]


def blocks_of(card: CardSpec) -> tuple[str, ...]:
    """The named blocks that a card may hold."""
    return {"dog": ("offer", "pet"), "action": ("costs",)}.get(card.kind, ("offer",))


def declare_card(catalogue: Catalogue, pack: str, node: tree.Card) -> CardSpec | None:
    """A card of no known kind is handed back, so that its rules can still be checked."""
    kind = catalogue.kind_named(node.kind, pack, ("kind", "enum", "pack"))
    if kind is None:
        catalogue.lost[pack].add(node.id.text)
        key = f"{pack}:{node.kind.text}?:{node.id.text}"
        return stray(catalogue, Layer(pack, key, node.body), node.id.span)
    slug = node.id.text
    # A pack's own kind may share its name with one that it needs, so that one is spelt in full.
    label = kind.id.removeprefix(f"{pack}:").replace(":", ".")
    card = CardSpec(
        f"{pack}:{label}:{slug}", pack, kind.id, slug, node.name or default_name(slug), node.id.span
    )
    if catalogue.declare(f"value:{kind.id}", node.id, pack, card):
        catalogue.cards[card.id] = card
        card.layers.append(Layer(pack, card.id, node.body))
        declare_offers(catalogue, card.layers[0], kind.id)
    return None


def stray(catalogue: Catalogue, layer: Layer, span: Span) -> CardSpec:
    """A stand-in for the card that some text was meant for."""
    card = CardSpec(layer.key, layer.pack, UNKNOWN.name, "", "", span, [layer])
    catalogue.flawed.add(card)
    declare_offers(catalogue, layer, card.kind)
    return card


def declare_offers(catalogue: Catalogue, layer: Layer, kind: str) -> None:
    """Each `offer` block is an action of its own, which rules can name."""
    for group in layer.body:
        if not isinstance(group, tree.Group):
            continue
        if group.keyword.text != "offer":
            if group.id and nearest(group.keyword.text, ("offer", "pet")) == "offer":
                catalogue.lost[layer.pack].add(group.id.text)
            continue
        if group.id is None:
            message = "an offer needs an id, as in `offer sled { ... }`"
            catalogue.findings.add("B209", group.keyword.span, message)
            continue
        slug, span = group.id.text, group.id.span
        action = CardSpec(
            f"{layer.key}/{slug}",
            layer.pack,
            "action",
            slug,
            group.label or default_name(slug),
            span,
        )
        if action.id in catalogue.cards:
            catalogue.findings.add("B201", span, f"this card has two offers `{slug}`")
            continue
        action.offered_by = kind
        action.layers.append(Layer(layer.pack, action.id, group.body))
        catalogue.cards[action.id] = action
        catalogue.add("value:action", slug, layer.pack, action, span)


def conflict(catalogue: Catalogue, span: Span, first: str, second: str, what: str) -> None:
    message = f"the packs `{first}` and `{second}` both {what}; load one, or let one need the other"
    catalogue.findings.add("B601", span, message)


def _printed(scope: Scope, node: tree.Expr, trait: TraitSpec) -> Any:
    value = constant(scope, node, trait.type)
    if value is not BAD and trait.bounds and not trait.bounds[0] <= value <= trait.bounds[1]:
        low, high = trait.bounds
        return scope.fail("B308", node.span, f"`{trait.key}` is a number from {low} to {high}")
    if (
        trait is scope.context.catalogue.kinds["dog"].traits["pay"]
        and value is not BAD
        and value < 0
    ):
        scope.doubt(node.span, "a dog pays at least $0; to cost money, give it a `score` below 0")
    return value


def _adjusted(scope: Scope, layer: Layer, field: tree.Field, trait: TraitSpec, value: Any) -> Any:
    """A field after `+=` or `-=`. Each item that is taken from a list removes one of its like."""
    name, is_every = field.name, layer.key.endswith(":every+")
    if value is REQUIRED or not (trait.type == INT or trait.type.is_many):
        return scope.fail(
            "B403", name.span, f"`{field.operator}` changes a number or a list that the card has"
        )
    change = constant(scope, field.value, trait.type)
    if change is BAD or value is BAD:
        return BAD
    if trait.type == INT:
        value += change if field.operator == "+=" else -change
        low, high = trait.bounds or (-limits.NUMBER, limits.NUMBER)
        if not (low <= value <= high or is_every):
            return scope.fail("B308", name.span, f"`{name.text}` is a number from {low} to {high}")
        return max(low, min(value, high))
    if field.operator == "+=":
        if len(value) + len(change) > limits.LIST_ITEMS:
            return scope.fail(
                "B501", name.span, f"a list holds at most {limits.LIST_ITEMS:,} items"
            )
        return value + change
    left = list(value)
    for item in change:
        if item in left:
            left.remove(item)
        elif not is_every:
            scope.doubt(field.value.span, f"`{name.text}` has no such item left to take out")
    return tuple(left)


def check_fields(catalogue: Catalogue, card: CardSpec) -> None:
    kind = catalogue.kinds[card.kind]
    given: dict[str, Any] = {}
    set_by: dict[str, str] = {}
    pets: list[tree.Group] = []
    pets_pack = card.pack
    for layer in card.layers:
        scope = printed_scope(catalogue, layer.pack)
        seen: set[str] = set()
        for member in layer.body:
            if isinstance(member, tree.Group) and member.keyword.text not in blocks_of(card):
                catalogue.flawed.add(card)
                given = dict.fromkeys(PET_TRAITS, BAD) | given
            if not isinstance(member, tree.Field) or gives(catalogue.packs[layer.pack].art, member):
                continue
            if not (trait := _trait_for(scope, card, member, given)):
                continue
            if member.operator != ":":
                given[trait.key] = _adjusted(
                    scope, layer, member, trait, given.get(trait.key, trait.default)
                )
                continue
            earlier = set_by.get(trait.key, CORE)
            if trait.key in seen:
                scope.fail("B201", member.name.span, f"`{member.name.text}` is given twice")
            elif layer is not card.layers[0] and earlier not in catalogue.sees[layer.pack]:
                what = f"set `{member.name.text}` of `{card.id}`"
                conflict(catalogue, member.name.span, earlier, layer.pack, what)
            seen.add(trait.key)
            set_by[trait.key] = layer.pack if layer is not card.layers[0] else CORE
            given[trait.key] = _printed(scope, member.value, trait)
        if card.kind == "dog" and (layer_pets := groups(layer.body, "pet")):
            pets, pets_pack = layer_pets, layer.pack
    if pets:
        card.pets = _check_pets(printed_scope(catalogue, pets_pack), pets, given)
        given |= {
            **card.pets[0].traits,
            "solo": any(pet.traits["solo"] for pet in card.pets),
            "avoids": tuple({size: 0 for pet in card.pets for size in pet.traits["avoids"]}),
        }
    card.traits = _complete(
        catalogue, kind.traits, given, card.span, f"the {kind.name.lower()} `{card.slug}`"
    )
    if card.kind == "dog" and not pets:
        card.pets = (PetSpec(None, card.name, card.traits),)
    if card.kind == "die" and given.get("faces") == ():
        catalogue.findings.add("B308", card.span, "a die needs at least one face")


def check_copies(catalogue: Catalogue) -> None:
    """A few words can ask for a great many cards, each with its own pets, rules and offers."""
    room = limits.STORED_ITEMS
    for card in catalogue.cards.values():
        parts = 1 + len(card.pets) + len(card.rules) + len(card.offers)
        room -= (card.traits.get("copies", 1) - 1) * parts
        if room < 0:
            most = f"{limits.STORED_ITEMS:,} cards, pets and rules"
            catalogue.findings.add("B504", card.span, f"`copies` can add at most {most} in all")
            return


def _trait_for(
    scope: Scope, card: CardSpec, field: tree.Field, given: dict[str, Any]
) -> TraitSpec | None:
    catalogue, pack, word = scope.context.catalogue, scope.context.pack, field.name
    tables = f"field:{card.kind}", "field:card"
    for table in tables:
        if (entry := catalogue.find(word, pack, table)) and isinstance(entry.thing, TraitSpec):
            return entry.thing
    extra = OFFER_FIELDS if card.kind == "action" else {}
    if word.text not in extra:
        known = [key.rpartition(":")[2] for key in catalogue.kinds[card.kind].traits]
        known += [] if card.offered_by else [ART]
        meant = catalogue.likeliest(word.text, known)
        message = f"{'an offer' if card.offered_by else a(card.kind)} has no field `{word.text}`"
        if word.text in blocks_of(card) or (extra and word.text == "do"):
            scope.fail("B208", word.span, f"this is a block, written `{word.text} {{ ... }}`")
        elif word.text == "name":
            advice = 'the name follows the id, as in `dog rex "Rex" { ... }`'
            scope.fail("B208", word.span, f"{message}; {advice}")
        else:
            catalogue.unknown("B208", word, pack, message, (*known, *extra, *blocks_of(card)))
        catalogue.flawed.add(card)
        # The field that was meant is not missing as well.
        given.setdefault(meant or "", BAD)
    return None


def _complete(
    catalogue: Catalogue,
    traits: Mapping[str, TraitSpec],
    given: Mapping[str, Any],
    span: Span,
    owner: str,
) -> dict[str, Any]:
    missing = [
        key for key, trait in traits.items() if trait.default is REQUIRED and key not in given
    ]
    if missing:
        listed = ", ".join(f"`{key}`" for key in missing)
        catalogue.findings.add("B209", span, f"{owner} needs {listed}")
    return {
        key: given[key]
        if given.get(key, BAD) is not BAD
        else None
        if trait.default is REQUIRED
        else trait.default
        for key, trait in traits.items()
    }


def _check_pets(
    scope: Scope, pets: list[tree.Group], on_card: Mapping[str, Any]
) -> tuple[PetSpec, ...]:
    """A trait on the card itself holds for each pet that does not give its own."""
    catalogue = scope.context.catalogue
    traits = {key: catalogue.kinds["dog"].traits[key] for key in PET_TRAITS}
    if len(pets) > limits.PETS_ON_A_CARD:
        message = f"a dog card has at most {limits.PETS_ON_A_CARD} pets"
        scope.fail("B504", pets[limits.PETS_ON_A_CARD].keyword.span, message)
    checked: dict[str, PetSpec] = {}
    for group in pets:
        word = group.id or group.keyword
        if group.id is None or word.text in checked:
            scope.fail(
                "B209", word.span, "each pet needs an id of its own, as in `pet salt { ... }`"
            )
        given = dict(on_card)
        for member in group.body:
            if isinstance(member, tree.Field) and member.name.text not in traits:
                given.setdefault(nearest(member.name.text, traits) or "", BAD)
        for key, node in fields_of(scope, group.body, traits, "a pet").items():
            given[key] = _printed(scope, node, traits[key])
        complete = _complete(catalogue, traits, given, word.span, f"the pet `{word.text}`")
        checked[word.text] = PetSpec(word.text, group.label or default_name(word.text), complete)
    return tuple(checked.values())
