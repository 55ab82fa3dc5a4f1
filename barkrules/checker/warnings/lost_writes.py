"""Finding changes to a turn that come outside it, or after the phase that they are about."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.effects import Dependencies, Source
from barkrules.checker.program import CardSpec, Routine, Term, can_pause, steps_in
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.types import PHASES

_TIMES = (
    "turn.start", "roll", "roll.start", "roll.seen", "roll.end", "move.start", "move",
    "move.stepping", "move.stepped", "move.end", "action.start", "action", "track.start", "track",
    "track.end", "turn.end", "between",
)  # fmt: skip
"""The fixed moments of a turn in order, and each phase where its offers are taken."""
_BETWEEN = ("round.", "game.", "event.")
_NEXT_TURN = "use `lasting next turn { modify action.count += 1 }`"
_DEADLINES = {
    "roll.face =": (
        "roll.seen",
        "set it `on roll.start` or `on roll.seen`, before it takes effect",
    ),
    "reroll": ("roll.seen", "use it `on roll.seen`, before the face takes effect"),
    "roll.arrow =": ("move", "set it before the Move"),
    "action.extra =": ("action", _NEXT_TURN),
}
_PHASE_ENDS = dict(zip(PHASES, ("roll.end", "move.stepped", "action", "turn.end"), strict=True))
_ASKED_AT_ANY_TIME = ("space.enter", "dog.speed")
_OPEN_THE_TURN = ("turn.happens", "turn.start")


def warn_of_lost_writes(catalogue: Catalogue, packs: Collection[str]) -> None:
    needs = Dependencies(catalogue)
    found: dict[Source, set[str]] = {}
    for hook, time, routine in _blocks(catalogue, needs, packs):
        # A rule that asks whose turn it is knows that there may be none.
        if time == "between" and any(term.applies("turn.walker") for term in routine.terms()):
            continue
        when = f"at `{hook}`" if hook else f"in the {time.title()} phase"
        when = "between turns" if time == "between" else when
        steps = list(steps_in(routine.body))
        last_deed = max((at for at, step in enumerate(steps) if can_pause(step)), default=0)
        for at, step in enumerate(steps):
            writes = _writes(needs, step.term, found)
            late = [
                (name.removesuffix(" ="), advice)
                for name, (deadline, advice) in _DEADLINES.items()
                if name in writes and _is_after(time, deadline)
            ]
            # What the block itself does next may still make use of an effect.
            late += _lapsing(step.term, hook, time, routine) if at >= last_deed else []
            for name, advice in late:
                catalogue.findings.add(
                    "W207", step.span, f"`{name}` {when} comes too late; {advice}"
                )


def _blocks(
    catalogue: Catalogue, needs: Dependencies, packs: Collection[str]
) -> Iterator[tuple[str, str, Routine]]:
    """Those that run at a known time, each with its moment, if it has one, and that time."""
    for hook, rules in needs.rules_on.items():
        time = "between" if hook in HOOKS and hook.startswith(_BETWEEN) else hook
        if time in _TIMES:
            yield from ((hook, time, rule.routine) for rule in rules if rule.pack in packs)
    for card in catalogue.cards.values():
        offer = card.offer
        if offer and offer.do and offer.during and {each.pack for each in card.layers} <= {*packs}:
            yield "", min(offer.during, key=PHASES.index), offer.do


def _is_after(time: str, other: str) -> bool:
    return _TIMES.index(time) > _TIMES.index(other)


def _writes(needs: Dependencies, term: Term, found: dict[Source, set[str]]) -> Collection[str]:
    """What a statement changes of the turn: itself, in a def, or through a moment that it fires."""
    if term.op not in ("call", "fire"):
        is_none = bool(term.parts) and term.parts[0].op == "const" and term.parts[0].data is None
        return [name for name in _DEADLINES if term.applies(name) and not is_none]
    source = term.data.routine if term.op == "call" else term.data.id
    if source not in found:
        found[source] = set()
        seen, waiting = {source}, [source]
        while waiting:
            each = waiting.pop()
            terms = [] if isinstance(each, str) else list(each.terms())
            if not any(inner.applies("turn.walker") for inner in terms):
                found[source] |= {
                    name for inner in terms for name in _DEADLINES if inner.applies(name)
                }
                waiting += (new := set(needs.led_to(each)) - seen)
                seen |= new
    return found[source]


def _lapsing(term: Term, hook: str, time: str, routine: Routine) -> list[tuple[str, str]]:
    """What is given for the rest of a turn or round that has no use for it any more."""
    if term.applies("extra_turn") and hook == "game.end":
        return [("extra_turn", "give it before the last round is over")]
    if term.applies("grant") and _is_own_turn(term.parts[-1], time, routine):
        return [("grant", _NEXT_TURN)] if _is_after(time, "action") else []
    if not term.applies("begin_effect"):
        return []
    walker, effect, unit, amount = term.parts[:4]
    if amount.op != "const" or amount.data != 1:
        return []
    is_over = hook == "round.end" and unit.data == "round"
    if unit.data == "turn" and _is_own_turn(walker, time, routine):
        is_over = time == "turn.end" or _has_passed(effect.data, time)
    advice = f"write `lasting next {unit.data}`"
    if any(rule.hook and rule.hook.id == "turn.happens" for rule in effect.data.rules):
        advice += ", or `end_turn()` to give up this turn"
    return [(f"lasting 1 {unit.data}", advice)] if is_over else []


def _is_own_turn(walker: Term, time: str, routine: Routine) -> bool:
    is_rules_own = walker.op == "local" and walker.data.slot == "w"
    return is_rules_own and time != "between" and not routine.shared


def _has_passed(effect: CardSpec, time: str) -> bool:
    """Whether each of an effect's rules and offers bears only on phases that are over."""
    phases = [
        HOOKS[rule.hook.id].phase
        if rule.hook and rule.hook.id in HOOKS and rule.hook.id not in _ASKED_AT_ANY_TIME
        else None
        for rule in effect.rules
        if not (rule.hook and rule.hook.id in _OPEN_THE_TURN)
    ]
    phases += [phase for each in effect.offers if each.offer for phase in each.offer.during]
    are_over = all(phase and _is_after(time, _PHASE_ENDS[phase]) for phase in phases)
    return are_over and bool(phases or effect.rules)
