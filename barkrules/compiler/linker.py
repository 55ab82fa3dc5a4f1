"""Building the engine's cards, board, variables and hooks from a checked catalogue."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.effects import Dependencies
from barkrules.checker.implied_hooks import PET_SIZE
from barkrules.checker.program import (
    CardSpec,
    ChoiceSpec,
    HookSpec,
    OfferSpec,
    Routine,
    RuleSpec,
    SpaceSpec,
    Term,
    VariableSpec,
)
from barkrules.checker.secrecy.passes import secrecy_of
from barkrules.checker.upkeep import MODELS, neighbor_of
from barkrules.compiler.covers import CoverLinker
from barkrules.compiler.inlining import only_action
from barkrules.compiler.module import Module
from barkrules.compiler.routines import write_waiting
from barkrules.compiler.shops import write_shop
from barkrules.compiler.step_inputs import step_inputs, step_mark
from barkrules.compiler.usage import minds_moves, performs_elsewhere, rows_in
from barkrules.rulebook.hooks import BUILT_IN
from barkrules.runtime.board import Board, Space
from barkrules.runtime.box import Box, Setting, has_shortcuts
from barkrules.runtime.cards import (
    Action,
    Card,
    Choice,
    Compiled,
    Die,
    Dog,
    Face,
    Link,
    Neighborhood,
    Offer,
    Pet,
    Rule,
)
from barkrules.runtime.dispatch import Hook
from barkrules.runtime.options import Option
from barkrules.runtime.places import Deck, Pile, Variable
from barkrules.runtime.rule_index import (
    FIRST_PACK_HOOK,
    HELD,
    held_patches,
    in_order,
    post,
    tier_of,
    usual_place,
)
from barkrules.vocabulary.hooks import HOOKS, NUMBERS
from barkrules.vocabulary.phrases import the, worded
from barkrules.vocabulary.types import PHASES, SINGLE_KINDS

# For each built-in kind: its class, and the printed fields that the engine reads as attributes.
_CLASSES: dict[str, tuple[type[Card], tuple[str, ...]]] = {
    "dog": (Dog, ("home", "speed", "length", "pay")),
    "face": (Face, ("arrow",)),
    "die": (Die, ("faces",)),
    "neighborhood": (Neighborhood, ("side", "park")),
    "action": (Action, ()),
    "link": (Link, ("open",)),
    "board": (Board, ()),
}
_DECK_HOOKS = {NUMBERS[name] for name, hook in HOOKS.items() if hook.group == "decks"}
_MANNER = [name for name, hook in HOOKS.items() if hook.group == "manner"]


class Linker:
    """`box` is the compiled ruleset. `compile` adds further routines, as card tests need."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        secrecy_of(catalogue)
        self.module = Module(self.link)
        own = [spec for spec in catalogue.hooks.values() if spec.span]
        self._hooks = {name: BUILT_IN[name] for name in HOOKS} | {
            spec.id: _declared(spec, number) for number, spec in enumerate(own, FIRST_PACK_HOOK)
        }
        self._specs = sorted(catalogue.cards.values(), key=lambda spec: spec.id)
        self._copies = {spec: list(_blank_cards(spec)) for spec in self._specs}
        self._every = cache(self._cards_of)
        self._choices: dict[str, Choice] = {}
        self._things: dict[VariableSpec, Variable | Deck] = {}
        self._variables: list[Variable] = []
        self._rules: dict[RuleSpec, Rule] = {}
        self._offers: dict[str, Offer] = {}
        self._needs = Dependencies(catalogue)
        for hook in catalogue.hooks.values() if has_shortcuts() else ():
            hook.is_ruled = hook.id in self._needs.rules_on
        terms = (term for routine in catalogue.routines() for term in routine.terms())
        self._used = {term.data.name for term in terms if term.op == "primitive"}
        self._board = self._lay_out()
        for spec in self._specs:
            if spec.kind != "neighborhood":
                self._print(spec)
        for link in self._every("link"):
            assert isinstance(link, Link)
            self._board.join(link.traits["from"], link.traits["to"], link)
        for variable in sorted(catalogue.variables.values(), key=lambda spec: spec.id):
            self._things[variable] = self._variable(variable)
        self.box = box = self._assemble()
        for deck in box.decks:
            assert deck.top.variable is not None
            kind = deck.top.variable.type.name
            kinds = (kind, "card", "pet") if kind == "dog" else (kind, "card")
            deck.min_players = max([1, *(card.min_players for card in self._every(kind))])
            deck.is_ruled = any(card.about.keys() & _DECK_HOOKS for card in self._every(kind))
            deck.marks = tuple(each for each in box.card_variables if each.per in kinds)
        box.compile = self.compile
        CoverLinker(catalogue, box, self.link).fill_box()

    def link(self, value: Any) -> Any:
        if isinstance(value, CardSpec):
            return self._copies[value][0]
        if isinstance(value, VariableSpec):
            return self._things[value]
        if isinstance(value, HookSpec):
            return self._hooks[value.id]
        if isinstance(value, SpaceSpec):
            return self._board.by_id[value.id]
        if isinstance(value, ChoiceSpec):
            return self._choices.setdefault(value.id, Choice(*value))
        if isinstance(value, Term):
            return self._every(value.data)
        return tuple([self.link(item) for item in value]) if type(value) is tuple else value

    def compile(self, routine: Routine) -> Compiled:
        name = self.module.function(routine)
        if self.module.waiting:
            write_waiting(self.module)
        return self.module.namespace[name]  # type: ignore[no-any-return]

    def _cards_of(self, kind: str) -> tuple[Card, ...]:
        return tuple(
            card
            for spec in self._specs
            if spec.kind == kind and spec.in_play
            for card in self._copies[spec]
        )

    def _print(self, spec: CardSpec) -> None:
        traits = {key: self.link(value) for key, value in spec.traits.items()}
        copies = tuple(self._copies[spec])
        for card in copies:
            card.traits = traits
            card.origin = self.link(spec.origin)
            card.copies = copies if len(copies) > 1 else ()
            card.min_players = traits.get("min_players", 1)
            for name in _CLASSES.get(spec.kind, (Card, ()))[1]:
                setattr(card, name, traits[name])
            if isinstance(card, Die):
                card.prompt = worded("prompt.die", {"die": card.id}, die=the(card.label))
            elif isinstance(card, Dog):
                card.pets = tuple(
                    Pet(
                        f"{card.id}/{pet.slug}" if pet.slug else card.id,
                        pet.name,
                        card,
                        {key: self.link(value) for key, value in pet.traits.items()},
                    )
                    for pet in spec.pets
                )
                card.pick_up_option = card.drop_off_option = None
                card.picky_pets = tuple(pet for pet in card.pets if pet.solo or pet.avoids)

    def _lay_out(self) -> Board:
        layout = self.catalogue.layout
        assert layout is not None
        for spec in self._specs:
            if spec.kind == "neighborhood":
                self._print(spec)
                self.link(spec).spaces = ()
            elif spec.kind == "board":
                self.link(spec).lay_out((), frozenset())
        board: Board = self.link(layout.board)
        spaces = (
            Space(space.id, space.column, space.row, self.link(space.neighborhood), space.train)
            for space in layout.spaces
        )
        board.lay_out(spaces, layout.walls)
        return board

    def _store(self, spec: VariableSpec, part: str | None = None) -> Variable:
        """A place in a game's variables: for a declared one, or for a part of a deck."""
        variable = Variable(
            len(self._variables),
            f"{spec.id}.{part}" if part else spec.id,
            f"{spec.name} {part}" if part else spec.name,
            part or spec.form,
            spec.type._replace(shape="pile") if part else spec.type,
            self.link(spec.default),
        )
        variable.per, variable.text, variable.live = spec.per, spec.text, spec.live
        variable.secret = spec.secret or part in ("top", "bottom")
        variable.quiet, variable.front = spec.quiet, spec.front
        variable.is_row = spec.front or part in ("top", "bottom")
        variable.on_cards = self.catalogue.is_card(spec.per or "")
        variable.is_market = spec.id == f"{CORE}:market"
        variable.is_built_in = spec.id.startswith(f"{CORE}:")
        variable.is_listed = spec.is_spare or not variable.is_built_in
        self._variables.append(variable)
        return variable

    def _variable(self, spec: VariableSpec) -> Variable | Deck:
        if spec.form != "deck":
            return self._store(spec)
        cards = self._every(spec.type.name)
        dealt = tuple(card for card in cards if not isinstance(card, Dog) or card.home.spaces)
        top, bottom, discards = (self._store(spec, part) for part in ("top", "bottom", "discards"))
        deck = Deck(spec.id, spec.name, dealt, Pile(top), Pile(bottom), Pile(discards))
        for each in self._specs:
            for card in self._copies[each] if each.kind == spec.type.name else ():
                card.deck = deck
        return deck

    def _assemble(self) -> Box:
        inputs = {
            rule.routine: step_inputs(rule.routine)
            for spec in self._specs
            for rule in spec.rules
            if rule.hook and rule.hook.id in _MANNER
        }
        for routine in (*self.catalogue.routines(), *inputs.values()):
            if isinstance(routine, Routine):
                self.module.function(routine)
        write_waiting(self.module)
        for spec in self._specs:
            if spec.offer:
                self._action(spec)
        for spec in self._specs:
            self._attach_rules(spec)
        nowhere = Neighborhood(f"{CORE}:neighborhood:nowhere", CORE, "neighborhood", "", "Nowhere")
        nowhere.side, nowhere.park, nowhere.spaces = None, False, ()
        nowhere.traits = {
            key: self.link(trait.default) if key != "key" else ""
            for key, trait in self.catalogue.kinds["neighborhood"].traits.items()
        }
        rare_local_offers = self._open_shops((*self._board.neighborhoods, nowhere))

        core = {spec.id.removeprefix(f"{CORE}:"): thing for spec, thing in self._things.items()}
        cards = {card.id: card for copies in self._copies.values() for card in copies}
        pick_up, drop_off = (cards[f"{CORE}:action:{slug}"] for slug in ("pick_up", "drop_off"))
        market, event_slot, goals = core["market"], core["event_slot"], core["goals"]
        assert isinstance(pick_up, Action)
        assert isinstance(drop_off, Action)
        assert isinstance(market, Variable)
        assert isinstance(event_slot, Variable)
        assert isinstance(goals, Variable)
        slots = FIRST_PACK_HOOK + len(self._hooks) - len(HOOKS)
        box = Box(self._every("rule"), tuple(self._variables), slots)
        box.cards, box.hooks, box.board = cards, self._hooks, self._board
        box.off_board = Space("nowhere", -1, -1, nowhere, False)
        box.settings = {
            spec.id: Setting(thing, spec.valid)
            for spec, thing in self._things.items()
            if spec.form == "setting" and isinstance(thing, Variable)
        }
        box.decks = tuple(thing for thing in self._things.values() if isinstance(thing, Deck))
        box.market, box.event_slot, box.goals = Pile(market), Pile(event_slot), goals
        box.pick_up, box.drop_off = pick_up, drop_off
        box.blocks, box.choices, box.offers = self.module.blocks, self._choices, self._offers
        box.rare_local_offers = rare_local_offers
        actions = (card for card in cards.values() if isinstance(card, Action) and card.local)
        box.local_offers = tuple(
            offer
            for action in actions
            for offer in action.offers[-1:]
            if action.actions and "action" in action.during
        )
        models = core.get(MODELS.removeprefix(f"{CORE}:"))
        box.models = models if isinstance(models, Variable) else None
        box.moves_are_heard = not box.shortcuts or any(map(minds_moves, self._rules))
        box.pet_size = self._hooks.get(PET_SIZE)
        box.steps_are_numbered = "step.number" in self._used
        box.spaces_are_shared = "space.share" in self._needs.rules_on or (
            "perform" in self._used and any(map(performs_elsewhere, self.catalogue.routines()))
        )
        box.has_copies = any(len(copies) > 1 for copies in self._copies.values())
        for row in rows_in(self.catalogue) if box.has_copies else ():
            self.link(row).is_row = True
        box.has_last_scores = any(rule.is_last for rule in self._rules.values())
        box.has_wide_scores = any(
            rule.hook < 0 and (rule.shared or rule.counts_on_leash) for rule in self._rules.values()
        )
        box.step_inputs = {
            self.compile(rule): self._optional(each) for rule, each in inputs.items()
        }
        box.namespace, box.origins = self.module.namespace, self.module.origins
        packs = self.catalogue.packs.values()
        box.outside_packs = frozenset(pack.id for pack in packs if not pack.bundled)
        for hook in self.catalogue.hooks.values():
            if hook.start:
                self.link(hook).default = self.compile(hook.start)
        return box

    def _optional(self, routine: Routine | None) -> Compiled | None:
        return self.compile(routine) if routine else None

    def _action(self, spec: CardSpec) -> None:
        action, offer = self.link(spec), spec.offer
        assert offer is not None
        action.key, action.span = spec.id, spec.span
        action.local = not spec.offered_by and spec.pack != CORE
        action.is_open_to_all = offer.is_open_to_all
        action.during, action.once = tuple(dict.fromkeys(offer.during)), offer.once
        for supply, amount in offer.costs.items():
            setattr(action, supply, amount)
        supplies = ("treats", action.treats), ("coffee", action.coffee)
        action.other_costs = (*(each for each in supplies if each[1]), *self.link(offer.own_costs))
        action.costs = (("tips", action.tips),) * bool(action.tips) + action.other_costs
        action.has_costs = bool(action.costs) or any(
            rule.own and rule.hook and rule.hook.id == "action.price" for rule in spec.rules
        )
        action.when, action.opening = self._optional(offer.when), self._optional(offer.opening)
        action.do = self.compile(offer.do) if offer.do else _do_nothing

    def _offer(self, action: Action, card: Card, position: int) -> Offer:
        label = worded("option.take", {"action": action.id}, action=action.label)
        is_first = action.id.startswith(f"{card.id}/") or card is action
        id_ = f"take:{action.id}" if is_first else f"take:{card.id}/{action.id}"
        rule = Rule(action.key, -1, action.do, action.span)
        rule.rank, rule.position = self.catalogue.rank[action.pack], position
        offer = self._offers[id_] = Offer(action, card, Option(id_, label, "take", action.id), rule)
        return offer

    def _rule(self, spec: RuleSpec) -> Rule:
        if spec not in self._rules:
            routine = spec.routine
            hook = self.link(spec.hook).number if spec.hook else -1
            rule = self._rules[spec] = Rule(routine.key, hook, self.compile(routine), routine.span)
            rule.stage, rule.position = spec.stage, spec.position
            rule.rank = self.catalogue.rank[spec.pack]
            rule.shared, rule.uses_walker = routine.shared, routine.uses("w")
            rule.uses_other, rule.is_last = routine.uses("other"), spec.is_last
            rule.counts_on_leash = spec.counts_on_leash
            rule.only = self.link(only_action(routine))
            rule.reads_route = any(
                name in self._used and self._reads(routine, name)
                for name in ("move.route", "move.steps")
            )
            if spec.hook and spec.hook.id in ("move.stepping", "move.stepped"):
                rule.minds_step = self.compile(step_mark(routine))
            if spec.beside and (neighbor := neighbor_of(spec)):
                other, card = self._rule(neighbor), self.link(spec.beside[0])
                place = other.place or usual_place(other, card, tier_of(card))
                rule.place = (*place[:-1], spec.beside[1], 0)
        return self._rules[spec]

    def _reads(self, routine: Routine, name: str) -> bool:
        routines = (each for each in self._needs.behind(routine) if isinstance(each, Routine))
        return any(term.applies(name) for each in routines for term in each.terms())

    def _attach_rules(self, spec: CardSpec) -> None:
        if not (spec.rules or spec.offers or spec.offer):
            return
        live = [self._rule(rule) for rule in spec.rules if rule.hook and not rule.own]
        for card in self._copies[spec]:
            card.rules = tuple(rule for rule in live if not rule.shared)
            card.shared_rules = tuple(rule for rule in live if rule.shared)
            card.is_shared = bool(card.shared_rules)
            card.scores = tuple(self._rule(rule) for rule in spec.rules if not rule.hook)
            about: dict[int, tuple[Any, ...]] = {}
            for rule in (self._rule(rule) for rule in spec.rules if rule.own):
                about[rule.hook] = (*about.get(rule.hook, ()), post(rule, card, HELD))
            card.about = {hook: in_order(postings) for hook, postings in about.items()}
            card.offers = tuple(
                self._offer(self.link(action), card, position)
                for position, action in enumerate(spec.offers)
                if action.in_play
            )
            if isinstance(card, Action) and card.local and card.in_play:
                card.offers += (self._offer(card, card, 0),)
            card.is_shared |= any(offer.action.is_open_to_all for offer in card.offers)
            card.has_live_rules = bool(live or card.offers)
            card.patches = held_patches(card)

    def _open_shops(self, neighborhoods: tuple[Neighborhood, ...]) -> tuple[tuple[str, Offer], ...]:
        """Give each neighborhood its offers. Those that no `shop` holds are returned."""
        local: dict[Offer, OfferSpec] = {}
        shops: dict[tuple[Offer, ...], str] = {}
        by_icon: dict[Card, list[Offer]] = {}
        for spec in self._specs:
            action = self.link(spec)
            if spec.offer and spec.in_play and action.local:
                local[action.offers[-1]] = spec.offer
                for icon in {action, action.traits["icon"] or action}:
                    by_icon.setdefault(icon, []).append(action.offers[-1])
        for place in neighborhoods:
            icons = place.traits["actions"]
            offers = dict.fromkeys(offer for icon in icons for offer in by_icon.get(icon, ()))
            place.local_offers = {
                phase: tuple(offer for offer in offers if phase in offer.action.during)
                for phase in PHASES
            }
            place.shop = tuple(each for each in place.local_offers["action"] if each.action.actions)
            if place.shop not in shops:
                shops[place.shop] = write_shop(
                    self.module, {each: local[each] for each in place.shop}
                )
        write_waiting(self.module)
        for place in neighborhoods:
            place.open_shop = self.module.namespace[shops[place.shop]]
        return tuple(
            (phase, offer)
            for offer in local
            for phase in offer.action.during
            if phase != "action" or not offer.action.actions
        )


def _do_nothing(*arguments: object) -> bool:
    return False


def _declared(spec: HookSpec, number: int) -> Hook[Any]:
    about = list(spec.binds).index(spec.about) if spec.about else -1
    return Hook(spec.id, number, None, spec.bounds, about)


def _blank_cards(spec: CardSpec) -> Iterator[Card]:
    make = _CLASSES.get(spec.kind, (Card, ()))[0]
    design = None
    is_single = spec.kind in SINGLE_KINDS and not spec.kept
    for number in range(1, 1 + (1 if is_single else spec.traits["copies"])):
        id_ = spec.id if number == 1 else f"{spec.id}~{number}"
        card = make(id_, spec.pack, spec.kind, spec.slug, spec.name)
        card.design = design = design or card
        card.in_play = spec.in_play
        yield card
