"""The walkers in a view. Between two views most stay as they were, so the last ones are kept."""

from __future__ import annotations

from typing import Final

from barkrules.knowledge.assembly import Assembler, Kept
from barkrules.knowledge.sight import Sight
from barkrules.knowledge.view import EffectView, PetView, WalkerView, WalkView
from barkrules.rulebook.pieces.tokens import BITS
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Action, Pet
from barkrules.runtime.naming import walker_name
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walk, Walker
from barkrules.vocabulary import limits

_WALKER: Final = Assembler(WalkerView)
_WALK: Final = Assembler(WalkView)
_HIDDEN_EFFECT: Final = EffectView(card=None, unit=None, left=None)


class _ShownWalk:
    def __init__(self, walk: Walk, tokens: list[int], view: WalkView) -> None:
        self.number = walk.number
        self.dog = walk.dog
        self.slot = walk.slot
        self.age = walk.age
        self.length = walk.length
        self.late_at = walk.late_at
        self.started = walk.started
        self.ended = walk.ended
        self.pay = walk.pay
        self.tokens = tokens
        self.view = view

    def fits(self, g: State, walk: Walk) -> bool:
        if not (
            self.age == walk.age
            and self.dog is walk.dog
            and self.number == walk.number
            and self.slot == walk.slot
            and self.length == walk.length
            and self.late_at == walk.late_at
            and self.started == walk.started
            and self.ended == walk.ended
            and self.pay == walk.pay
        ):
            return False
        for place, pet in enumerate(walk.dog.pets):
            if g.tokens.get(pet, 0) != self.tokens[place]:
                return False
        return True


class _ShownWalks:
    def __init__(self, walks: list[_ShownWalk]) -> None:
        self.walks = walks
        self.views = tuple([walk.view for walk in walks])

    def fits(self, g: State, w: Walker) -> bool:
        if len(self.walks) != len(w.walks):
            return False
        for place, walk in enumerate(w.walks):  # noqa: SIM110 - a generator is far slower
            if not self.walks[place].fits(g, walk):
                return False
        return True


class _Shown:
    """All that a walker's view was made from. It never changes, so threads can share it."""

    def __init__(
        self,
        w: Walker,
        walks: _ShownWalks,
        goals: tuple[str | None, ...],
        used: tuple[str, ...],
        view: WalkerView,
    ) -> None:
        self.space = w.space
        self.tips = w.tips
        self.treats = w.treats
        self.coffee = w.coffee
        self.stars = w.stars
        self.finished = w.finished
        """A finished walk never changes, so the walk itself can stand for its facts."""
        self.effects = w.effects
        self.walks = walks
        self.goals = goals
        self.used = used
        self.view = view

    def fits(self, w: Walker, walks: _ShownWalks) -> bool:
        return (
            self.walks is walks
            and self.space is w.space
            and self.tips == w.tips
            and self.treats == w.treats
            and self.coffee == w.coffee
            and self.stars == w.stars
            and self.finished is w.finished
            and self.effects is w.effects
        )


class WalkerViews:
    def __init__(self, box: Box) -> None:
        self._keeps = box.shortcuts
        self._has_once_a_game = any(
            isinstance(card, Action) and card.once == "game" for card in box.cards.values()
        )
        self._last: list[_Shown | None] = [None] * (2 * limits.PLAYERS)
        """For each seat, as another last saw it and as it last saw itself."""
        self._last_walks = [_ShownWalks([])] * limits.PLAYERS
        self._finished: Kept[WalkView] = Kept(box.shortcuts)
        self._pets: dict[Pet, dict[int, PetView]] = {}
        """By the bits of their tokens."""

    def of(self, g: State, sight: Sight, w: Walker, goals: tuple[str | None, ...]) -> WalkerView:
        is_own = w.seat == sight.seat
        slot = 2 * w.seat + int(is_own)
        last, name = self._last[slot], walker_name(g, w.seat)
        if last is not None and last.view.name is not name:
            last = None
        used = _used(g, sight, w) if self._has_once_a_game else ()
        walks = self._walks(g, w)
        if last is not None and last.fits(w, walks) and last.goals == goals and last.used == used:
            return last.view
        if last is not None and last.finished is w.finished:
            finished = last.view.finished
        else:
            finished = tuple([self._finished_walk(g, walk) for walk in w.finished])
        view = _WALKER.make(
            {
                "seat": w.seat,
                "name": name,
                "space": None if w.space is g.box.off_board else w.space.id,
                "tips": w.tips,
                "treats": w.treats,
                "coffee": w.coffee,
                "stars": w.stars,
                "walks": walks.views,
                "finished": finished,
                "goals": goals,
                "effects": self._effects(sight, w) if w.effects else (),
                "used": used,
            }
        )
        if self._keeps:
            self._last[slot] = _Shown(w, walks, goals, used, view)
        return view

    def loose(self, g: State) -> tuple[WalkView, ...]:
        return tuple([self._walk(g, g.walks[number]).view for number in g.loose])

    def _walks(self, g: State, w: Walker) -> _ShownWalks:
        walks = self._last_walks[w.seat]
        if not walks.fits(g, w):
            walks = _ShownWalks([self._walk(g, walk) for walk in w.walks])
            if self._keeps:
                self._last_walks[w.seat] = walks
        return walks

    def _effects(self, sight: Sight, w: Walker) -> tuple[EffectView, ...]:
        return tuple(
            [
                EffectView(card=each.card.id, unit=each.unit, left=each.left)
                if sight.knows_effect(each.card, w.seat)
                else _HIDDEN_EFFECT
                for each in w.effects
            ]
        )

    def _finished_walk(self, g: State, walk: Walk) -> WalkView:
        view = self._finished.entries.get(walk)
        if view is None:
            view = self._finished.keep(walk, self._walk(g, walk).view, 16)
        return view

    def _walk(self, g: State, walk: Walk) -> _ShownWalk:
        tokens, pets = [], []
        for pet in walk.dog.pets:
            bits = g.tokens.get(pet, 0)
            tokens.append(bits)
            pets.append(self._pet(pet, bits))
        is_due = walk.ready and not walk.late and walk.ended is None
        view = _WALK.make(
            {
                "number": walk.number,
                "dog": walk.dog.id,
                "seat": walk.seat,
                "slot": walk.slot,
                "age": walk.age,
                "length": walk.length,
                "late_at": walk.late_at,
                "ready": walk.ready,
                "late": walk.late,
                "turns_left": walk.late_at - walk.age if is_due else None,
                "started": walk.started,
                "ended": walk.ended,
                "pay": walk.pay,
                "pets": tuple(pets),
            }
        )
        return _ShownWalk(walk, tokens, view)

    def _pet(self, pet: Pet, bits: int) -> PetView:
        views = self._pets.setdefault(pet, {})
        if bits not in views:
            tokens = {token: bits & bit != 0 for token, bit in BITS.items()}
            views[bits] = PetView(id=pet.id, **tokens)
        return views[bits]


def _used(g: State, sight: Sight, w: Walker) -> tuple[str, ...]:
    cards = [
        offer.card.id
        for offer, seat, _ in g.used
        if seat == w.seat and offer.action.once == "game" and sight.cards(g, (offer.card,))[0]
    ]
    return tuple(sorted(set(cards))) if cards else ()
