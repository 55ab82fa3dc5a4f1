"""Declaring cards, applying other packs' changes to them, and checking their printed fields."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from barkrules.diagnostics import Span, nearest
from barkrules.language import syntax
from barkrules.language.catalogue import CORE, Catalogue, a, title
from barkrules.language.checked import BAD, CardSpec, Layer, PetSpec, TraitSpec
from barkrules.language.declarations import fields_of, printed_scope
from barkrules.language.expressions import constant
from barkrules.language.scope import Scope
from barkrules.vocabulary.types import CORE_ACTIONS, OFFER_FIELDS, PET_TRAITS, REQUIRED


def groups(body: syntax.Body, keyword: str) -> list[syntax.Group]:
    return [
        member
        for member in body
        if isinstance(member, syntax.Group) and member.keyword.text == keyword
    ]


def declare_core_actions(catalogue: Catalogue) -> None:
    for slug, name in CORE_ACTIONS.items():
        card = CardSpec(f"{CORE}:action:{slug}", CORE, "action", slug, name, Span("", 1, 1, 1))
        catalogue.cards[card.id] = card
        catalogue.add("value:action", slug, CORE, card)


def declare_card(catalogue: Catalogue, pack: str, node: syntax.Card) -> None:
    kind = catalogue.kind_named(node.kind, pack)
    if kind is None:
        catalogue.packs[pack].damaged |= {node.id.text}
        return
    slug = node.id.text
    # A pack's own kind may share its name with one that it needs, so that one is spelt in full.
    label = kind.id.removeprefix(f"{pack}:").replace(":", ".")
    card = CardSpec(
        f"{pack}:{label}:{slug}", pack, kind.id, slug, node.name or title(slug), node.id.span
    )
    if catalogue.declare(f"value:{kind.id}", node.id, pack, card):
        catalogue.cards[card.id] = card
        card.layers.append(Layer(pack, card.id, node.body))
        declare_offers(catalogue, card.layers[0], kind.id)


def declare_offers(catalogue: Catalogue, layer: Layer, kind: str) -> None:
    """Each `offer` block is an action of its own, which rules can name."""
    for group in groups(layer.body, "offer"):
        if group.id is None:
            message = "an offer needs an id, as in `offer sled { ... }`"
            catalogue.findings.add("B209", group.keyword.span, message)
            continue
        slug, span = group.id.text, group.id.span
        action = CardSpec(
            f"{layer.key}/{slug}", layer.pack, "action", slug, group.label or title(slug), span
        )
        if action.id in catalogue.cards:
            catalogue.findings.add("B201", span, f"this card has two offers `{slug}`")
            continue
        action.offered_by = kind
        action.layers.append(Layer(layer.pack, action.id, group.body))
        catalogue.cards[action.id] = action
        catalogue.add("value:action", slug, layer.pack, action, span)


class Changes:
    """Applies `extend`, `replace` and `remove`, pack by pack."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.replaced_by: dict[CardSpec, str] = {}
        self.removed_by: dict[CardSpec, set[str]] = {}
        self.seen: set[tuple[str, str]] = set()

    def apply(self, pack: str, changes: Iterable[syntax.Change]) -> None:
        # Sweeping changes come first, and replacements before extensions, whatever the file order.
        for node in sorted(changes, key=lambda node: (node.id is not None, node.verb == "extend")):
            self._apply(pack, node)

    def _apply(self, pack: str, node: syntax.Change) -> None:
        catalogue, fail = self.catalogue, self.catalogue.findings.add
        kind = catalogue.kind_named(node.kind, pack)
        if kind is None:
            return
        cards = self._targets(pack, kind.id, node)
        key = f"{cards[0].id}@{pack}" if node.id and cards else f"{pack}:{kind.id}:every"
        key += "+" * (node.verb == "extend")
        if (node.verb, key) in self.seen and cards:
            fail("B201", node.span, f"this pack already has such a `{node.verb}`; join the two")
            return
        self.seen.add((node.verb, key))
        if node.verb == "remove" and (node.body or node.name):
            fail("B403", node.span, "`remove` takes no name or braces")
        if node.verb == "replace" and node.id is None:
            fail("B403", node.span, "`replace` takes one card; use `remove every` and new cards")
        layer = Layer(pack, key, node.body)
        if cards:
            declare_offers(catalogue, layer, kind.id)
        for card in cards:
            card.name = node.name or card.name
            if node.verb == "remove":
                card.in_play = False
                self.removed_by.setdefault(card, set()).add(pack)
            elif node.verb == "extend":
                card.layers.append(layer)
            else:
                self._replace(card, layer, node.span)

    def _targets(self, pack: str, kind: str, node: syntax.Change) -> list[CardSpec]:
        catalogue = self.catalogue
        if node.id is None:
            others = catalogue.sees[pack] - {CORE, pack}
            return [
                card
                for card in catalogue.cards.values()
                if card.kind == kind and card.pack in others and not card.offered_by
            ]
        entry = catalogue.find(node.id, pack, f"value:{kind}")
        if entry is None:
            message = f"there is no {node.kind.text} `{node.id.text}` to {node.verb}"
            catalogue.unknown(
                "B205", node.id, pack, message, catalogue.words(pack, f"value:{kind}")
            )
        elif entry.pack == CORE:
            message = "this action is built in; change it with `action.take` or `action.price`"
            catalogue.findings.add("B403", node.id.span, message)
        return [entry.thing] if entry and entry.pack != CORE else []

    def _replace(self, card: CardSpec, layer: Layer, span: Span) -> None:
        sees = self.catalogue.sees[layer.pack]
        earlier = self.replaced_by.get(card)
        if earlier and earlier not in sees:
            conflict(self.catalogue, span, earlier, layer.pack, f"replace `{card.id}`")
        self.replaced_by[card] = layer.pack
        card.layers = [layer, *(other for other in card.layers[1:] if other.pack not in sees)]
        card.in_play = self.removed_by.get(card, set()) <= sees


def conflict(catalogue: Catalogue, span: Span, first: str, second: str, what: str) -> None:
    message = f"the packs `{first}` and `{second}` both {what}; load one, or let one need the other"
    catalogue.findings.add("B601", span, message)


def _printed(scope: Scope, node: syntax.Expr, trait: TraitSpec) -> Any:
    value = constant(scope, node, trait.type)
    if value is not BAD and trait.bounds and not trait.bounds[0] <= value <= trait.bounds[1]:
        low, high = trait.bounds
        return scope.fail("B308", node.span, f"`{trait.key}` is a number from {low} to {high}")
    return value


def check_fields(catalogue: Catalogue, card: CardSpec) -> None:
    kind = catalogue.kinds[card.kind]
    given: dict[str, Any] = {}
    set_by: dict[str, str] = {}
    pets: list[syntax.Group] = []
    pets_pack = card.pack
    for layer in card.layers:
        scope = printed_scope(catalogue, layer.pack)
        seen: set[str] = set()
        for member in layer.body:
            if not isinstance(member, syntax.Field) or not (
                trait := _trait_for(scope, card, member, given)
            ):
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


def _trait_for(
    scope: Scope, card: CardSpec, field: syntax.Field, given: dict[str, Any]
) -> TraitSpec | None:
    catalogue, pack, word = scope.context.catalogue, scope.context.pack, field.name
    tables = f"field:{card.kind}", "field:card"
    for table in tables:
        if (entry := catalogue.find(word, pack, table)) and isinstance(entry.thing, TraitSpec):
            return entry.thing
    extra = OFFER_FIELDS if card.kind == "action" else {}
    if word.text not in extra:
        known = [key.rpartition(":")[2] for key in catalogue.kinds[card.kind].traits]
        owner = "an offer" if card.offered_by else a(card.kind)
        catalogue.unknown(
            "B208", word, pack, f"{owner} has no field `{word.text}`", (*known, *extra)
        )
        # The field that was meant is not missing as well.
        given.setdefault(nearest(word.text, known) or "", BAD)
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
        catalogue.findings.add(
            "B209", span, f"{owner} needs " + ", ".join(f"`{key}`" for key in missing)
        )
    return {
        key: given[key]
        if given.get(key, BAD) is not BAD
        else None
        if trait.default is REQUIRED
        else trait.default
        for key, trait in traits.items()
    }


def _check_pets(
    scope: Scope, pets: list[syntax.Group], on_card: Mapping[str, Any]
) -> tuple[PetSpec, ...]:
    """A trait on the card itself holds for each pet that does not give its own."""
    catalogue = scope.context.catalogue
    traits = {key: catalogue.kinds["dog"].traits[key] for key in PET_TRAITS}
    checked: dict[str, PetSpec] = {}
    for group in pets:
        word = group.id or group.keyword
        if group.id is None or word.text in checked:
            scope.fail(
                "B209", word.span, "each pet needs an id of its own, as in `pet salt { ... }`"
            )
        given = dict(on_card)
        for member in group.body:
            if isinstance(member, syntax.Field) and member.name.text not in traits:
                given.setdefault(nearest(member.name.text, traits) or "", BAD)
        for key, node in fields_of(scope, group.body, traits, "a pet").items():
            given[key] = _printed(scope, node, traits[key])
        complete = _complete(catalogue, traits, given, word.span, f"the pet `{word.text}`")
        checked[word.text] = PetSpec(word.text, group.label or title(word.text), complete)
    return tuple(checked.values())
