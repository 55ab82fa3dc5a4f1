"""Rules that never apply, names that nothing uses, and the call of every other warning."""

from __future__ import annotations

from collections.abc import Collection, Hashable

from barkrules.checker.bodies.names import nodes_in
from barkrules.checker.catalogue import Catalogue, a
from barkrules.checker.effects import Dependencies, Source
from barkrules.checker.implied_hooks import PET_SIZE
from barkrules.checker.program import (
    CardSpec,
    HookSpec,
    Local,
    Routine,
    RuleSpec,
    Set,
    Term,
    steps_in,
)
from barkrules.checker.warnings.board import warn_of_board
from barkrules.checker.warnings.idle_cards import warn_of_idle_cards
from barkrules.checker.warnings.lost_writes import warn_of_lost_writes
from barkrules.checker.warnings.telling_questions import warn_of_telling_questions
from barkrules.syntax import tree
from barkrules.vocabulary.hooks import HOOKS

_LIVE_KINDS = ("rule", "dog", "effect")
_BETWEEN_ROLLS = (
    "turn.happens", "turn.order", "turn.start", "roll.happens", "round.start", "round.end",
    "game.setup", "game.end", "score",
)  # fmt: skip
_OUTLASTS_AN_INSTANT = (
    "turn.", "roll.", "move.", "round.", "game.", "score", "offer", "action.count",
    "action.happens", "action.start", "action.take", "action.price", "action.leashes",
    "action.slots", "action.icons", "action.here", "action.useful", "action.chosen",
    "pick_up.sources", "track.happens", "track.start", "track.steps", "track.end", "dog.available",
    "dog.picky", "dog.speed", "dog.here", "dog.due",
)  # fmt: skip
_INSTANT = "an `instant` event is gone once it is applied; use `lasting` in `on event.apply`"
_LEASHED = (
    "a dog hears `game.end` only if it is still on a leash; for one that is home, write "
    "`on action.drop_off when dog == this { lasting { on game.end { ... } } }`"
)
_SORTS_OF_STEP = ("step.diagonal", "step.train", "step.link", "step.corners", "step.shortcut")
_NO_NEW_STEPS = (
    "`allow move.step` opens only diagonal steps, train rides and links, so test for one; "
    "to join other spaces, write `modify move.shortcuts += SPACES`"
)


def warn(catalogue: Catalogue, packs: Collection[str]) -> None:
    """Add the warnings for some packs of a catalogue that has no errors."""
    usage = _Usage(catalogue)
    _warn_of_dead_rules(catalogue, packs, usage)
    _warn_of_unused(catalogue, packs, usage)
    _warn_of_ties(catalogue, packs)
    _warn_of_narrow_rules(catalogue, packs)
    warn_of_board(catalogue, packs)
    warn_of_lost_writes(catalogue, packs)
    warn_of_idle_cards(catalogue, packs)
    warn_of_telling_questions(catalogue, packs)
    _warn_of_hiding_hooks(catalogue, packs, usage)
    for pack, code, span, message in catalogue.doubts:
        if pack in packs:
            catalogue.findings.add(code, span, message)
    _warn_of_unpaid_dogs(catalogue, packs)


class _Usage:
    """What the loaded text makes use of, text that another pack has replaced included."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._needs = Dependencies(catalogue)
        self._asked: dict[CardSpec, set[Source]] = {}
        self.hooks: set[str] = set()
        self.scores = False
        """Whether `scored` is used, which reads the `score` of a card that need not be live."""
        for _, routine in catalogue.routines_by_pack():
            for term in routine.terms():
                if term.op in ("read", "fire"):
                    self.hooks.add(term.data.id)
                elif term.applies("listeners"):
                    self.hooks.add(term.parts[0].data.id)
                elif term.applies("scored"):
                    self.scores = True
        self.things = {id(entry.thing) for _, entry in catalogue.uses}
        bodies = {layer.key: layer.body for layer in catalogue.dropped}
        self.dropped_words = {
            node.text for node in nodes_in(tuple(bodies.values())) if isinstance(node, tree.Word)
        }
        live = [variable for variable in catalogue.variables.values() if variable.live]
        self.live_kinds = {variable.type.name for variable in live}
        self.kept_kinds = {
            variable.type.name for variable in live if variable.span or variable.is_spare
        }
        """The kinds that packs themselves keep live, for as long as they please."""
        self.live_at_first = {
            card
            for variable in live
            for card in (variable.default if variable.type.is_many else (variable.default,))
        }

    def is_asked_by(self, card: CardSpec, hook: str) -> bool:
        """Whether a card's own triggers read a hook, or take an action that may."""
        if card not in self._asked:
            triggers = (rule.routine for rule in card.rules if rule.routine.body)
            self._asked[card] = {each for one in triggers for each in self._needs.behind(one)}
        is_of_deeds = hook.startswith(("action.icons", "action.chosen", "action.taken", "offer"))
        return ("action.take" if is_of_deeds else hook) in self._asked[card]

    def is_dropped(self, id_: str) -> bool:
        return id_.rpartition(":")[2].rpartition(".")[2] in self.dropped_words


def _required(test: Term | None) -> tuple[Term, ...]:
    return () if test is None else test.parts if test.op == "and" else (test,)


def _is_false(test: Term | None) -> bool:
    return any(part.op == "const" and part.data is False for part in _required(test))


def _tests_other_kind(routine: Routine, card: CardSpec) -> bool:
    return len(routine.parameters) == 1 and any(
        part.op == "kind" and part.data != card.kind and part.parts[0].data is routine.parameters[0]
        for part in _required(routine.condition)
    )


def _why_not_live(card: CardSpec, hook: str, usage: _Usage) -> str | None:
    """Why a card is never live at a hook, at `score`, or when an `offer` could be taken."""
    if card.kind == "rule":
        is_late = hook == "game.setup" and 0 not in (card.traits["rounds"] or (0,))
        return "set-up is round 0, which `rounds` leaves out" if is_late else None
    if hook == "game.setup" and card not in usage.live_at_first:
        return f"{a(card.kind)} is not live when set-up begins; put this in a `rule`"
    if card.kind in _LIVE_KINDS or not usage.kept_kinds.isdisjoint((card.kind, "card")):
        return None
    if card.kind == "face":
        return "a face is live only for the rest of its turn" if hook in _BETWEEN_ROLLS else None
    if card.kind == "event" and card.traits["instant"]:
        is_dead = hook.startswith(_OUTLASTS_AN_INSTANT) and not usage.is_asked_by(card, hook)
        return _INSTANT if is_dead else None
    if card.kind in usage.live_kinds:
        return None
    advice = "put this in a `rule` with a `when`, or keep the card in a `live` variable"
    return f"{a(card.kind)} is never live; {advice}"


def _starts_open(hook: HookSpec) -> bool:
    if hook.span is None:
        return HOOKS[hook.id].start is True
    start = hook.start.value if hook.start else None
    return start is not None and start.op == "const" and start.data is True


def _why_dead(card: CardSpec, rule: RuleSpec, usage: _Usage) -> str | None:
    hook = rule.hook
    if _is_false(rule.routine.condition):
        return "its condition is `false`"
    if hook is None:
        return None if usage.scores else _why_not_live(card, "score", usage)
    is_asked = hook.id in usage.hooks or hook.id == PET_SIZE or usage.is_dropped(hook.id)
    if hook.span and not is_asked:
        name = hook.id.partition(":")[2]
        return f"nothing {'fires' if hook.form == 'moment' else 'reads'} `{name}`"
    if isinstance(rule.source, tree.Permit) and rule.source.allow and _starts_open(hook):
        if hook.id == "space.enter":
            return "`space.enter` is open already, and no rule lets two walkers share a space"
        return f"`{rule.source.hook.text}` is open already, and `forbid` beats `allow`"
    if rule.own and _tests_other_kind(rule.routine, card):
        return f"on a card, `{hook.id}` is asked only about that card; put this in a `rule`"
    return None if rule.own else _why_not_live(card, hook.id if not hook.span else "", usage)


def _warn_of_dead_rules(catalogue: Catalogue, packs: Collection[str], usage: _Usage) -> None:
    # `extend every` puts a rule on many cards, and it is dead only if it is dead on each.
    reasons: dict[RuleSpec | CardSpec, str | None] = {}
    for card in catalogue.cards.values():
        writers = {layer.pack for layer in card.layers}
        # Another pack's change to the card is no fault of this one.
        known = {pack for pack in writers if pack in packs and writers <= catalogue.sees[pack]}
        for rule in card.rules:
            if reasons.get(rule, "") is not None:
                reasons[rule] = _why_dead(card, rule, usage) if rule.pack in known else None
        for action in card.offers:
            if reasons.get(action, "") is not None:
                why = _why_not_live(card, "offer", usage)
                reasons[action] = why if action.pack in known else None
        when = card.offer.when if card.offer and writers == known else None
        if when and _is_false(when.value):
            message = "this offer is never open: its condition is `false`"
            catalogue.findings.add("W201", when.span, message)
    for thing, why in reasons.items():
        if why and isinstance(thing, RuleSpec):
            catalogue.findings.add("W201", thing.routine.span, f"this rule never applies: {why}")
        elif why and isinstance(thing, CardSpec):
            catalogue.findings.add("W201", thing.span, f"this offer is never open: {why}")


def _warn_of_narrow_rules(catalogue: Catalogue, packs: Collection[str]) -> None:
    """Rules that apply, but to far less than they seem to say."""
    needs = Dependencies(catalogue)
    rules = {rule: card for card in catalogue.cards.values() for rule in card.rules}
    for rule, card in rules.items():
        hook, routine = rule.hook.id if rule.hook and rule.pack in packs else "", rule.routine
        if hook == "game.end" and card.kind == "dog" and not routine.condition:
            catalogue.findings.add("W207", routine.span, _LEASHED)
        elif hook == "move.step" and not rule.stage and routine.condition:
            behind = (each for each in needs.behind(routine) if isinstance(each, Routine))
            terms = [term for each in behind for term in each.terms()]
            read = {term.data.name for term in terms if term.op == "primitive"}
            # A step between spaces that are named is looked for on the board.
            if any(term.op == "const" and term.type.name == "space" for term in terms):
                continue
            if read.isdisjoint(_SORTS_OF_STEP) and not read.isdisjoint(("step.from", "step.to")):
                catalogue.findings.add("W207", routine.span, _NO_NEW_STEPS)


def _warn_of_unused(catalogue: Catalogue, packs: Collection[str], usage: _Usage) -> None:
    for variable in catalogue.variables.values():
        pack, _, name = variable.id.partition(":")
        is_used = id(variable) in usage.things or (variable.live and variable.default)
        if variable.span and pack in packs and not (is_used or usage.is_dropped(variable.id)):
            message = f"nothing uses the {variable.form} `{name.rpartition('.')[2]}`"
            if variable.form == "pile":
                message += ": no rule puts a card in it, and tests do not count"
            catalogue.findings.add("W202", variable.span, message)
    for pack, routine in catalogue.routines_by_pack():
        if pack in packs and routine.body:
            read = {term.data for term in routine.terms() if term.op == "local"}
            for step in steps_in(routine.body):
                local = step.local if isinstance(step, Set) else None
                if local and local.span and local not in read:
                    catalogue.findings.add("W202", local.span, f"nothing reads `{local.name}`")


def _spelling(term: Term | None) -> Hashable:
    """Equal for terms of two rules that say the same."""

    def detail(data: object) -> Hashable:
        if isinstance(data, Local):
            return data.slot
        return tuple(map(detail, data)) if type(data) is tuple else data

    return term and tuple((each.op, detail(each.data), len(each.parts)) for each in term.walk())


def _warn_of_ties(catalogue: Catalogue, packs: Collection[str]) -> None:
    earlier: dict[Hashable, RuleSpec] = {}
    for card in sorted(catalogue.cards.values(), key=lambda card: card.slug):
        for rule in card.rules if card.in_play else ():
            node, routine = rule.source, rule.routine
            if not (rule.pack in packs and isinstance(node, tree.Modify)) or rule.stage:
                continue
            # Standing rules are live together, unless their fields or `this` set them apart.
            is_standing = card.kind == "rule" and not routine.uses("this")
            holder: Hashable = card, routine.key.partition("#")[0]
            if is_standing:
                holder = tuple(value for key, value in card.traits.items() if key != "text")
            key = (rule.pack, rule.hook, holder, _spelling(routine.condition))
            other, earlier[key] = earlier.get(key), rule
            if other and _spelling(other.routine.value) != _spelling(routine.value):
                span = other.routine.span
                message = (
                    f"`{node.hook.text}` is also set at {span.path}:{span.line}, whenever it is "
                    "set here; this one wins only because it comes later"
                )
                catalogue.findings.add("W203", routine.span, message)


def _warn_of_hiding_hooks(catalogue: Catalogue, packs: Collection[str], usage: _Usage) -> None:
    for hook in catalogue.hooks.values():
        pack, _, name = hook.id.partition(":")
        if not hook.span or hook.subject or pack not in packs or hook.id in usage.hooks:
            continue
        for entry in catalogue.meanings(name, pack, "hook"):
            if entry.pack != pack and entry.thing.span:
                message = (
                    f"this hides the {entry.thing.form} of `{entry.pack}`, and does not change it"
                )
                advice = "to change that, write a rule on it"
                catalogue.findings.add("W206", hook.span, f"{message}; {advice}")


def _warn_of_unpaid_dogs(catalogue: Catalogue, packs: Collection[str]) -> None:
    for dog in catalogue.cards.values():
        if dog.kind != "dog" or dog.pack not in packs or dog.traits["pay"] or dog.traits["foster"]:
            continue
        members = (member for layer in dog.layers for member in layer.body)
        if not any(isinstance(each, tree.Field) and each.name.text == "pay" for each in members):
            message = (
                f"`{dog.slug}` has no `pay`, and is no foster dog; write `pay: 0` if you mean it"
            )
            catalogue.findings.add("W205", dog.span, message)
