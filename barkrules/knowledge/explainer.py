"""Explains a value or permission by running its rules one at a time."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property

from barkrules.arguments import seat_among, shown
from barkrules.checker.catalogue import Catalogue, a
from barkrules.checker.program import HookSpec
from barkrules.diagnostics import nearest
from barkrules.errors import SetupError
from barkrules.knowledge.explanation import Cause, Change, Explanation
from barkrules.knowledge.plain import plain
from barkrules.knowledge.secrets import Secrets
from barkrules.rulebook.offers import deed_of, offer_of
from barkrules.rulebook.reaches import is_dogless
from barkrules.rulebook.routes import step_between
from barkrules.runtime.cards import Action, Card, Dog, Pet, Posting, Value
from barkrules.runtime.naming import said
from barkrules.runtime.state import State, detach
from barkrules.runtime.walkers import Walker
from barkrules.syntax import tree
from barkrules.syntax.printer import show
from barkrules.text import Text
from barkrules.vocabulary.phrases import listed, worded
from barkrules.vocabulary.types import Type

_STARTS_AS = {
    "move.distance": "speed",
    "roll.face": "rolled",
    "dog.tips": "tokens",
    "game.tie_break": "stars",
    **dict.fromkeys(("action.price", "dog.speed", "dog.length", "dog.pay"), "printed"),
}
_WORK_FOR_A_CHANGE = 20
_PLAIN_TYPES = {"int": int, "bool": bool, "text": str}


def pet_named(g: State, id_: str) -> Pet | None:
    dog = g.box.cards.get(id_.partition("/")[0])
    return next((pet for pet in dog.pets if pet.id == id_), None) if isinstance(dog, Dog) else None


class Explainer:
    """One for a ruleset, shared by its games."""

    def __init__(self, catalogue: Catalogue, secrets: Secrets) -> None:
        self.catalogue = catalogue
        self.secrets = secrets
        self._printed = cache(lambda key: show(self._sources[key]))

    @cached_property
    def _sources(self) -> dict[str, tree.Member]:
        cards = self.catalogue.cards.values()
        return {rule.routine.key: rule.source for card in cards for rule in card.rules}

    def explain(
        self, g: State, name: str, subjects: tuple[object, ...], seat: int | None, walker: object
    ) -> Explanation:
        known = self.secrets.sights[seat].position(g)
        if walker is None:
            walker = seat if seat is not None else g.walker.seat if g.walker else g.first
        w, hook = known.walkers[seat_among(len(g.walkers), walker)], self._hook_named(name)
        return self.account(known, w, hook.id, self._arguments(known, w, hook, subjects))

    def account(self, g: State, w: Walker, name: str, arguments: tuple[Value, ...]) -> Explanation:
        hook = g.box.hooks[name]
        is_permission = self.catalogue.hooks[name].form == "permission"
        settled: Value = hook.read(g, w, arguments)
        start, is_asked = hook.start(g, w, arguments)
        value, changes, words = start, [], []
        for posting in hook.rules(g, w, arguments) if is_asked else ():
            # An `allow` or `forbid` that holds counts even where another has said the same.
            probe = bool(posting.rule.stage) if is_permission else value
            after = posting.run(g, w, posting.card, probe, arguments)
            g.spend(_items_in(value) + _items_in(after))
            if after != probe:
                g.spend(_WORK_FOR_A_CHANGE)
                cause = self.cause(posting)
                changes.append(Change(**dict(cause), before=_plain(value), after=_plain(after)))
                words.append(_did(g, cause.name, is_permission, posting.rule.stage, value, after))
                value = after
        if settled != value:
            words.append(
                worded("explain.least" if settled > value else "explain.most", value=settled)
            )
        inputs = dict(self._speeds(g, w)) if name == "move.distance" else {}
        outcome, usual = (_verdict(x) if is_permission else _said(g, x) for x in (settled, start))
        is_usual = not (words or name in _STARTS_AS)
        summary = "settled" if not is_asked else "usual" if is_usual else "sum"
        if start is not None or not words:
            first = worded(f"explain.{_STARTS_AS.get(name, 'usually')}", value=usual)
            for dog, each in inputs.items():
                first = worded("explain.input", start=first, card=dog.label, account=each.text)
            words.insert(0, first)
        return Explanation(
            hook=name,
            walker=w.seat,
            value=_plain(settled),
            start=_plain(start),
            changes=tuple(changes),
            inputs=tuple(inputs.values()),
            text=worded(f"explain.{summary}", value=outcome, steps=listed(words)),
        )

    def cause(self, posting: Posting) -> Cause:
        card = posting.card
        return Cause(card=card.id, name=card.label, rule=self._printed(posting.rule.key))

    def _speeds(self, g: State, w: Walker) -> Iterator[tuple[Dog, Explanation]]:
        for walk in () if is_dogless(g, w) else w.walks:
            speed = self.account(g, w, "dog.speed", (walk, walk.dog))
            if speed.changes:
                yield walk.dog, speed

    def _hook_named(self, name: object) -> HookSpec:
        hooks = {id_: each for id_, each in self.catalogue.hooks.items() if each.form != "moment"}
        if not isinstance(name, str):
            raise SetupError(f"a value is named by text, not by {shown(name)}")
        meant = [name] if name in hooks else [id_ for id_ in hooks if id_.endswith(f":{name}")]
        if len(meant) == 1:
            return hooks[meant[0]]
        like = " or ".join(meant) or nearest(name[:200], hooks)
        advice = f"did you mean {like}?" if like else "the manual lists them under Hooks"
        raise SetupError(f"there is no value or permission {shown(name)}; {advice}")

    def _arguments(
        self, g: State, w: Walker, hook: HookSpec, subjects: tuple[object, ...]
    ) -> tuple[Value, ...]:
        """A built-in hook's `dog` follows from its walk or pet, and a step takes two spaces."""
        types = list(hook.required.values())
        is_deed = bool(hook.optional) and "action" in hook.binds
        if is_deed and len(subjects) == 2:
            types.append(Type("card"))
        elif not is_deed:
            types = list(hook.binds.values())[: max(len(types), len(subjects))]
        implies_dog = hook.span is None and list(hook.required)[1:2] == ["dog"]
        if implies_dog:
            del types[1]
        is_step = types == [Type("step")]
        if is_step:
            types = [Type("space")] * 2
        wanted = " and ".join(
            "the id of a walked dog" if each.name == "walk" else a(each) for each in types
        )
        if len(subjects) != len(types):
            raise SetupError(f"`{hook.id}` is about {wanted or 'nothing but a walker'}")
        try:
            found = [self._subject(g, w, *pair) for pair in zip(types, subjects, strict=True)]
        except LookupError:
            raise SetupError(f"`{hook.id}` is about {wanted}, which this is not") from None
        if hook.optional:
            left_out = [None] * (len(hook.binds) - len(found))
            return _deed(g, w, *found) if is_deed else (*found, *left_out)
        if implies_dog:
            found.insert(1, found[0].dog)
        if not is_step:
            return tuple(found)
        if step := step_between(g, w, found[0], found[1], 0):
            return (step,)
        raise SetupError(f"no step leads from {found[0].id} to {found[1].id}")

    def _subject(self, g: State, w: Walker, type_: Type, given: object) -> Value:
        name = type_.name
        found: Value = None
        if type_.is_many and isinstance(given, (list, tuple)):
            return tuple([self._subject(g, w, type_.item, item) for item in given])
        if given is None and type_.shape == "optional":
            return None
        if type_.shape not in ("one", "optional"):
            raise LookupError
        if name == "walker":
            found = g.walkers[seat_among(len(g.walkers), given)]
        elif type(given) is _PLAIN_TYPES.get(name):
            found = None if isinstance(given, int) and given.bit_length() > 32 else given
        elif isinstance(given, str):
            found = self._named(g, w, name, given)
        if found is None:
            raise LookupError
        return found

    def _named(self, g: State, w: Walker, type_: str, id_: str) -> Value:
        if type_ == "space":
            return g.box.board.by_id[id_]
        if type_ == "pet":
            return pet_named(g, id_)
        if type_ == "walk":
            walks = (*w.walks, *w.finished, *(g.walks[number] for number in g.loose))
            return next((walk for walk in walks if walk.dog.id == id_), None)
        if enum := self.catalogue.enums.get(type_):
            return id_ if id_ in enum.members else None
        card = g.box.cards[id_]
        return card if type_ in ("card", card.kind) else None


def _deed(g: State, w: Walker, action: Action, card: Card | None = None) -> tuple[Value, ...]:
    """An offer's card need not be named if the walker has it."""
    offer = offer_of(g, w, action)
    card = card or (offer.card if offer else None)
    deed = (action, None, None) if card is None else deed_of(g, action, card)
    if deed[1] is not None and not isinstance(deed[1], Dog):
        raise SetupError(f"`{action.id}` is about a dog, which this is not")
    return deed


def _items_in(value: Value) -> int:
    return len(value) if type(value) is tuple else 0


def _plain(value: Value) -> Value:
    return plain(detach(value))


def _said(g: State, value: Value) -> Text:
    return said(g, detach(value))


def _verdict(is_open: Value) -> Text:
    return worded("explain.allowed" if is_open else "explain.forbidden")


def _did(
    g: State, card: Text, is_permission: bool, stage: int, before: Value, after: Value
) -> Text:
    if is_permission:
        return worded("explain.allows" if after else "explain.forbids", card=card)
    if stage and type(after) is int:
        key = "explain.adds" if after > before else "explain.takes"
        return worded(key, card=card, amount=abs(after - before))
    return worded("explain.sets", card=card, value=_said(g, after))
