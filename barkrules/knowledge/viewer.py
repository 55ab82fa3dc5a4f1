"""Builds views. Most of a table stays as it was, so its parts are kept and used again."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, TypeVar

from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.program import Term
from barkrules.knowledge.plain import plain
from barkrules.knowledge.secrets import Secrets, eye_of, face_up, sees_owner
from barkrules.knowledge.view import (
    DeckView,
    EffectView,
    PetView,
    Score,
    VariableView,
    View,
    WalkerView,
    WalkView,
)
from barkrules.rulebook import scoring
from barkrules.rulebook.day import ROUNDS
from barkrules.rulebook.decks import HOLDS, holds
from barkrules.rulebook.events import current_event
from barkrules.rulebook.offers import actions_left
from barkrules.rulebook.piles import cards_in
from barkrules.rulebook.tokens import BITS, has_token
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Card, Secret, Value
from barkrules.runtime.places import Variable
from barkrules.runtime.questions import walker_name
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.vocabulary.primitives import Effects

_V = TypeVar("_V")
_HIDDEN = object()
_MOST_KEPT_ITEMS = 50_000


class _Kept(dict[Hashable, _V]):
    """A cache that is bounded by the items in it. Racing threads only store equal entries."""

    def __init__(self, box: Box) -> None:
        self.most = _MOST_KEPT_ITEMS if box.shortcuts else 0
        self.load = 0

    def keep(self, key: Hashable, value: _V, items: int) -> _V:
        self.load += 16 + items
        self[key] = value
        if self.load > self.most:
            self.load = 0
            self.clear()
        return value


def _is_part_of_deck_key(term: Term) -> bool:
    if term.op == "variable":
        return not term.data.per
    return term.applies("round") or term.applies("players")


def score_of(g: State, w: Walker) -> Score:
    lines: dict[str, int] = {}
    for card, amount in scoring.score_lines(g, w):
        lines[card.name] = lines.get(card.name, 0) + amount
    return Score(seat=w.seat, total=sum(lines.values()), lines=lines)


def scores_of(g: State) -> tuple[Score, ...]:
    return tuple([score_of(g, w) for w in g.walkers])


class Viewer:
    """One for a ruleset, shared by its games."""

    def __init__(self, catalogue: Catalogue, box: Box) -> None:
        self.secrets = secrets = Secrets(catalogue, box)
        behind = secrets.dependencies.behind
        shown = behind("action.count") | behind("game.rounds") | behind("deck.holds")
        self._reads_secrets = any(map(secrets.reads_one, shown)) or not box.shortcuts
        terms = [
            term
            for source in behind("deck.holds")
            if not isinstance(source, str)
            for term in source.terms()
            if Effects.READS in term.effects and term.op != "formula"
        ]
        self._decks_follow_rounds = any(term.applies("round") for term in terms)
        read = {term.data.id for term in terms if term.op == "variable" and not term.data.per}
        self._deck_inputs = (
            [each.index for each in box.variables if each.id in read]
            if all(map(_is_part_of_deck_key, terms))
            else None
        )
        self._variables = [
            each
            for each in box.variables
            if each.form in ("var", "pile") and not each.id.startswith(f"{CORE}:")
        ]
        self._settings = [(id_, each.variable.index) for id_, each in box.settings.items()]
        self._walkers: _Kept[WalkerView] = _Kept(box)
        self._walks: _Kept[WalkView] = _Kept(box)
        self._decks: _Kept[DeckView] = _Kept(box)
        self._held: _Kept[list[frozenset[Card]]] = _Kept(box)
        self._values: _Kept[tuple[VariableView, ...]] = _Kept(box)
        self._last_shown: dict[Variable, tuple[Value, int, tuple[VariableView, ...]]] = {}
        """Stored values never change, so the very same one looks the same again, to any seat."""

    def view(self, g: State, seat: int | None, revision: int) -> View:
        eye = eye_of(seat)
        # Card text runs on a game without the secrets, so that no number can give one away.
        known = self.secrets.without_secrets(g, eye) if self._reads_secrets else g
        decides = seat is not None and seat == g.seat
        event = current_event(g)
        phase: Any = g.phase if g.walker else None
        return View(
            seat=seat,
            revision=revision,
            log_length=len(g.log),
            round=g.round,
            last_round=ROUNDS.read(known, known.walkers[0], ()),
            over=g.over,
            first=g.first,
            turn=g.walker.seat if g.walker else None,
            phase=phase or None,
            decider=g.seat,
            prompt=g.prompt if decides else None,
            options=g.options if decides else (),
            asker=self._asker(g, eye),
            face=g.face.id if g.face else None,
            arrow=g.arrow,
            actions_left=actions_left(known, known.walker) if known.walker else 0,
            market=tuple([card.id for card in cards_in(g, g.box.market)]),
            event=event.id if event else None,
            decks=self._deck_views(g, known, eye),
            walkers=tuple([self._walker(g, eye, w) for w in g.walkers]),
            variables=self._variable_views(g, eye),
            settings={id_: g.variables[index] for id_, index in self._settings},
            scores=scores_of(g) if g.over else (),
            winners=scoring.winners(g) if g.over else (),
        )

    def score(self, g: State, seat: int) -> Score:
        known = self.secrets.without_secrets(g, eye_of(seat))
        return score_of(known, known.walkers[seat])

    def _asker(self, g: State, eye: int) -> str | None:
        card = g.cite(g.question.source) if g.question else None
        if isinstance(card, Secret):
            return str(card.value.id) if card.knowers & eye else None
        if not isinstance(card, Card) or (card in self.secrets.effects and eye_of(g.seat) != eye):
            return None
        return card.id

    def _deck_views(self, g: State, known: State, eye: int) -> Mapping[str, DeckView]:
        views = {}
        for deck, held in zip(g.box.decks, self._held_cards(known), strict=True):
            top, bottom = cards_in(g, deck.top), cards_in(g, deck.bottom)
            discards: tuple[Card | None, ...] = cards_in(g, deck.discards)
            size = len(held) - len(held.intersection(g.where)) + len(top) + len(bottom)
            if deck.discards.variable and deck.discards.variable.secret:
                discards = face_up(g, eye, cards_in(g, deck.discards))
            key = size, top and face_up(g, eye, top), bottom and face_up(g, eye, bottom), discards
            view = self._decks.get(key)
            if view is None:
                view = DeckView(
                    size=size, top=_ids(key[1]), bottom=_ids(key[2]), discards=_ids(discards)
                )
                self._decks.keep(key, view, len(top) + len(bottom) + len(discards))
            views[deck.id] = view
        return views

    def _held_cards(self, g: State) -> list[frozenset[Card]]:
        """For each deck, the cards that the rules leave in this game."""
        key = None
        if self._deck_inputs is not None:
            values = [g.variables[index] for index in self._deck_inputs]
            round_ = self._decks_follow_rounds and g.round
            key = (
                g.walkers[0].hooks[HOLDS.number],
                g.disabled,
                len(g.walkers),
                g.first,
                round_,
                *values,
            )
        held = self._held.get(key)
        if held is None:
            held = [
                frozenset([card for card in deck.cards if holds(g, card)]) for deck in g.box.decks
            ]
            if key:
                self._held.keep(key, held, sum(map(len, held)) // 8)
        return held

    def _walker(self, g: State, eye: int, w: Walker) -> WalkerView:
        walks = tuple([_facts(g, walk) for walk in w.walks])
        goals = face_up(g, eye, g.variables[g.box.goals.index].get(w.seat, ()))
        effects = tuple(
            [
                None if 1 << w.seat != eye and each.card in self.secrets.effects else each
                for each in w.effects
            ]
        )
        used = _used(g, eye, w) if g.used else ()
        supplies = w.tips, w.treats, w.coffee, w.stars
        # A finished walk never changes, so the walk itself can stand for its facts.
        key = w.seat, w.space, supplies, walks, w.finished, goals, effects, used
        view = self._walkers.get(key)
        if view is None:
            view = WalkerView(
                seat=w.seat,
                name=walker_name(w.seat),
                space=None if w.space is g.box.off_board else w.space.id,
                tips=w.tips,
                treats=w.treats,
                coffee=w.coffee,
                stars=w.stars,
                walks=tuple([self._walk(g, *pair) for pair in zip(w.walks, walks, strict=True)]),
                finished=tuple([self._walk(g, walk, walk) for walk in w.finished]),
                goals=_ids(goals),
                effects=tuple(
                    EffectView(card=each.card.id, unit=each.unit, left=each.left)
                    if each
                    else EffectView(card=None, unit=None, left=None)
                    for each in effects
                ),
                used=used,
            )
            self._walkers.keep(key, view, len(walks) + len(w.finished) + len(goals) + len(effects))
        return view

    def _walk(self, g: State, walk: Walk, key: Hashable) -> WalkView:
        view = self._walks.get(key)
        if view is None:
            view = WalkView(
                number=walk.number,
                dog=walk.dog.id,
                age=walk.age,
                length=walk.length,
                ready=walk.ready,
                late=walk.late,
                started=walk.started,
                ended=walk.ended,
                pay=walk.pay,
                pets=tuple(
                    PetView(
                        id=pet.id,
                        **{token: has_token(g, pet, bit) for token, bit in BITS.items()},
                    )
                    for pet in walk.dog.pets
                ),
            )
            self._walks.keep(key, view, 16 * len(view.pets))
        return view

    def _variable_views(self, g: State, eye: int) -> tuple[VariableView, ...]:
        views: list[VariableView] = []
        players = len(g.walkers)
        for variable in self._variables:
            held = g.variables[variable.index]
            last = self._last_shown.get(variable)
            if last and last[0] is held and last[1] == players:
                views += last[2]
                continue
            items = tuple(held.items()) if variable.per else ((None, held),)
            is_open = not (variable.secret or variable.on_cards or variable.per == "pet")
            if not is_open:
                items = _known_items(g, eye, variable, items)
            key = variable, players, items
            part = self._values.get(key)
            if part is None:
                part = _variable(variable, players, dict(items))
                lengths = (len(each.value) for each in part if isinstance(each.value, tuple))
                self._values.keep(key, part, 8 * len(part) + sum(lengths))
            if g.box.shortcuts and (is_open or (variable.per and not held and not items)):
                self._last_shown[variable] = held, players, part
            views += part
        return tuple(views)


def _ids(cards: tuple[Card | None, ...]) -> tuple[str | None, ...]:
    return tuple([card.id if card else None for card in cards])


def _facts(g: State, walk: Walk) -> tuple[object, ...]:
    facts: tuple[object, ...] = (
        walk.number, walk.dog, walk.age, walk.length, walk.started, walk.ended, walk.pay,
    )  # fmt: skip
    for pet in walk.dog.pets:
        facts += (g.tokens.get(pet, 0),)
    return facts


def _used(g: State, eye: int, w: Walker) -> tuple[str, ...]:
    cards = [
        offer.card.id
        for offer, seat in g.used
        if seat == w.seat and offer.action.once == "game" and g.known.get(offer.card, eye) & eye
    ]
    return tuple(sorted(set(cards))) if cards else ()


def _known_items(
    g: State, eye: int, variable: Variable, items: tuple[tuple[Value, Value], ...]
) -> tuple[tuple[Value, Value], ...]:
    if variable.secret and variable.form == "var":
        # That a secret has left its default is a secret too, so all owners look alike.
        if variable.per != "walker":
            return () if variable.per else ((None, _HIDDEN),)
        held = dict(items)
        return tuple(
            (w.seat, held.get(w.seat, variable.default) if 1 << w.seat == eye else _HIDDEN)
            for w in g.walkers
        )
    return tuple(
        [
            (owner, face_up(g, eye, value) if variable.secret else value)
            for owner, value in items
            if sees_owner(g, eye, variable, owner)
        ]
    )


def _variable(
    variable: Variable, players: int, values: dict[Value, Value]
) -> tuple[VariableView, ...]:
    if variable.per == "walker":
        values = dict.fromkeys(range(players), variable.default) | values
    by_owner: dict[Any, Value] = {plain(owner): value for owner, value in values.items()}
    return tuple(
        VariableView(
            id=variable.id,
            label=variable.name,
            owner=owner,
            value=None if by_owner[owner] is _HIDDEN else plain(by_owner[owner]),
            hidden=by_owner[owner] is _HIDDEN,
        )
        for owner in sorted(by_owner)
    )
