"""Entering what is built in into a catalogue, from the vocabulary table."""

from __future__ import annotations

from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.program import (
    CardSpec,
    EnumSpec,
    HookSpec,
    KindSpec,
    TraitSpec,
    VariableSpec,
)
from barkrules.diagnostics import Span
from barkrules.packs.digest import default_name
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.types import CARD_TRAITS, CORE_ACTIONS, ENUMS, KINDS, Trait, Type
from barkrules.vocabulary.words import PILES


def declare_core(catalogue: Catalogue) -> None:
    _declare_types(catalogue)
    _declare_piles(catalogue)
    _declare_hooks(catalogue)
    _declare_actions(catalogue)


def _declare_types(catalogue: Catalogue) -> None:
    for name, members in ENUMS.items():
        add_enum(catalogue, CORE, EnumSpec(name, members))
        catalogue.add("type", name, CORE, catalogue.enums[name])
    for name, trait in CARD_TRAITS.items():
        catalogue.add("field:card", name, CORE, _trait(name, trait))
    for name, kind in KINDS.items():
        spec = catalogue.kinds[name] = new_kind(name, default_name(name))
        catalogue.add("type", name, CORE, spec)
        for key, trait in kind.traits.items():
            spec.traits[key] = _trait(key, trait)
            catalogue.add(f"field:{name}", key, CORE, spec.traits[key])


def _declare_piles(catalogue: Catalogue) -> None:
    for name, pile in PILES.items():
        type_ = Type.parse(pile.type)
        variable = VariableSpec(
            f"{CORE}:{name}",
            pile.label,
            type_.shape,
            type_,
            None,
            pile.per,
            pile.live,
            pile.secret,
            (),
        )
        variable.text, variable.front = pile.doc, name == "market"
        variable.is_spare = pile.is_spare
        if type_.shape == "deck":
            catalogue.kinds[type_.name].deck = variable.id
        catalogue.variables[variable.id] = variable
        catalogue.add(f"field:{pile.per}" if pile.per else "variable", name, CORE, variable)


def _declare_hooks(catalogue: Catalogue) -> None:
    for name, hook in HOOKS.items():
        binds = {bound: Type.parse(type_) for bound, type_ in hook.binds.items()}
        catalogue.hooks[name] = HookSpec(
            name,
            hook.form,
            Type.parse(hook.type),
            binds,
            hook.personal,
            hook.about,
            hook.bounds,
            hook.reads,
        )
        catalogue.hooks[name].text, catalogue.hooks[name].optional = hook.doc, hook.optional
        catalogue.add("hook", name, CORE, catalogue.hooks[name])


def _declare_actions(catalogue: Catalogue) -> None:
    for slug, name in CORE_ACTIONS.items():
        card = CardSpec(f"{CORE}:action:{slug}", CORE, "action", slug, name, Span("", 1, 1, 1))
        catalogue.cards[card.id] = card
        catalogue.add("value:action", slug, CORE, card)


def _trait(key: str, trait: Trait) -> TraitSpec:
    return TraitSpec(key, Type.parse(trait.type), trait.default, trait.bounds)


def new_kind(id_: str, name: str) -> KindSpec:
    return KindSpec(id_, name, {key: _trait(key, trait) for key, trait in CARD_TRAITS.items()})


def add_enum(catalogue: Catalogue, pack: str, enum: EnumSpec) -> None:
    catalogue.enums[enum.id] = enum
    for member in enum.members:
        catalogue.add(f"value:{enum.id}", member, pack, member)
