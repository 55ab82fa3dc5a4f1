"""One game's position. Apart from walkers and walks in progress, all that it holds is immutable.

A step of the engine returns True when it stops for a decision. Each caller that has more to do then
adds a frame with `later`, so that a pending choice is plain data.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from barkrules.runtime.budget import WORK, Overstep, exhausted
from barkrules.runtime.cards import Card, Face, Offer, Pet, Value
from barkrules.runtime.options import Option, Text
from barkrules.runtime.walkers import Reference, Walk, Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.phrases import worded
from barkrules.vocabulary.types import PHASES

if TYPE_CHECKING:
    from barkrules.runtime.box import Block, Box
    from barkrules.runtime.paths import Reach
    from barkrules.runtime.places import Deck, Pile

EVERYONE: Final = -1
"""Who knows something is a bit for each seat; this has them all, and the spectators' too."""
_STORED_ITEMS: Final = limits.STORED_ITEMS
_PROMPTS: Final = {phase: worded(f"prompt.{phase}") for phase in PHASES}


class Frame:
    """Something that goes on after a decision: a step of the engine, or a `Block` of card text."""

    __slots__ = ("arguments", "step")

    def __init__(self, step: Any, arguments: tuple[Value, ...]) -> None:
        self.step = step
        self.arguments = arguments


class Question:
    """A pending choice. Chance decides it if it has no seat."""

    __slots__ = ("candidates", "deck", "prompt", "seat", "source")

    def __init__(
        self,
        seat: int | None,
        prompt: Text,
        source: Card | None,
        candidates: tuple[Value, ...],
        deck: Deck | None = None,
    ) -> None:
        self.seat = seat
        self.prompt = prompt
        self.source = source
        self.candidates = candidates
        """Detached values. None declines; a repeat adds to a chance outcome's weight."""
        self.deck = deck
        """The deck that the candidates are the unplaced cards of."""

    def among(self, candidates: tuple[Value, ...]) -> Question:
        return Question(self.seat, self.prompt, self.source, candidates, self.deck)


class State:
    __slots__ = (
        "actions_used", "answers", "arrow", "asked", "box", "bulk", "cancelling", "decisions",
        "depth", "disabled", "dogless", "entropy", "extra_actions", "face", "first", "frames",
        "hashes", "held_shared", "index", "key", "known", "log", "loose", "luck", "manual", "names",
        "options", "order", "origin", "over", "phase", "played", "players", "question", "reach",
        "result", "resuming", "room", "round", "script", "sealed", "seat", "stepwise", "tokens",
        "turn", "used", "variables", "walker", "walkers", "walks", "weighing", "where", "work",
    )  # fmt: skip

    def __init__(self, box: Box, walkers: list[Walker], variables: list[Value], key: bytes) -> None:
        self.box = box
        self.stepwise = False
        """Stop at forced steps and between turns too, as card tests need."""

        self.manual = False
        self.key = key
        self.hashes = 0
        self.entropy: Any = 0
        """What is left of the last hash: a number too large for a machine word."""
        self.luck: Any = None
        """What chance has given unasked: the last decision's number, an outcome, and the rest."""
        self.script: Any = None
        """While a recorded decision is played again, the `Script` of its chance."""

        self.walkers = walkers
        self.players = len(walkers)
        self.names: tuple[str, ...] = ()
        """Of the seats, if the host has given any."""
        self.first = 0
        self.walks: list[Walk] = []
        self.loose: tuple[int, ...] = ()
        """The numbers of the walks in progress that are on nobody's leash."""
        self.tokens: dict[Pet, int] = {}
        """The bits of each pet's tokens."""
        self.variables = variables
        self.where: dict[Card, Pile] = {}
        """Each placed card. The others of a deck lie in it, in no order yet."""
        self.known: dict[Card, int] = {}
        """Who knows each placed card that not everyone does."""
        self.used: dict[tuple[Offer, int, int], int] = {}
        """When a limited offer was last taken: by seat, and by which of its grants to the seat."""
        self.disabled: frozenset[str] = _NONE
        self.log: list[tuple[Any, ...]] = []
        """Each entry is a key, a seat, a source card and the arguments that the key lists."""

        # live_cards.py keeps these two.
        self.index = box.no_rules
        """The standing rules, and those of the cards that concern every walker."""
        self.held_shared: tuple[tuple[Card, int], ...] = ()
        """Those of such cards that a walker holds, each with the seat."""

        self.round = 0
        self.order: tuple[int, ...] = box.orders[self.players][0]
        """The seats of this round's turns."""
        self.played = self.players
        """How many turns have begun this round."""
        self.turn = 0
        self.over = False
        self.walker: Walker | None = None
        self.phase = ""
        self.origin = box.off_board
        self.dogless = False
        self.face: Face | None = None
        self.arrow: str | None = None
        self.extra_actions = 0
        self.actions_used = 0

        self.seat: int | None = None
        self.options: tuple[Option, ...] = ()
        self.question: Question | None = None
        self.answers: tuple[Value, ...] = ()
        """What the options of a question stand for."""
        self.reach: Reach | None = None
        """The search behind the options of a Move."""
        self.frames: list[Frame] = []
        """What goes on once the decision is made, innermost first."""
        self.resuming: list[Frame] | None = None
        """After an error in a frame: those that were still waiting for it."""
        self.result: Value = None
        self.cancelling = False
        """Set by a trigger as it ends, for the moment that ran it."""
        self.weighing: tuple[object, ...] = ()
        """The deeds that card text is asking about, so that none can depend on itself."""
        self.decisions = 0
        self.sealed = 0
        """The last decision that led to a roll or a reveal."""

        self.work = WORK
        self.room = _STORED_ITEMS
        """How long the log may grow, beside the lists that variables hold."""
        self.bulk = 0
        """What the lists and long texts in the log count as, beside its entries."""
        self.asked = 0
        self.depth = 0

    @property
    def prompt(self) -> Text | None:
        if self.question is not None:
            return self.question.prompt
        return None if self.seat is None else _PROMPTS[self.phase]

    def later(self, step: Any, *arguments: Value) -> bool:
        self.frames.append(Frame(step, arguments))
        return True

    def wait(self, block: Block, place_and_locals: tuple[Value, ...]) -> bool:
        """The same for card text."""
        self.frames.append(Frame(block, place_and_locals))
        return True

    def spend(self, steps: int) -> None:
        self.work -= steps
        if self.work < 0:
            exhausted()

    def note(self, entry: tuple[Any, ...]) -> None:
        """Log what card text can make happen, with the card that did as its source."""
        if entry[2] in self.known:
            entry = (entry[0], entry[1], self.cite(entry[2]), *entry[3:])
        self.log.append(entry)
        if len(self.log) + self.bulk > self.room:
            self.check_storage()

    def check_storage(self, more: int = 0) -> None:
        # A full log would stop every rule, so switching one off makes room to go on.
        room = self.room + len(self.disabled) * _STORED_ITEMS // 10
        if len(self.log) + self.bulk + more > room:
            raise Overstep(f"the game and its log hold more than {_STORED_ITEMS:,} items")

    def knowers(self, card: Card) -> int:
        if card in self.where:
            return self.known.get(card, EVERYONE)
        return 0 if card.deck or card.kind in self.box.dealt_kinds else EVERYONE

    def cite(self, card: Card | None) -> object:
        """A card as the log may name it: as a `Secret`, unless everyone knows it."""
        return card.known_to(self.known[card]) if card in self.known else card

    def copy(self) -> State:
        # Spelled out because a loop over the slots is several times slower; a test compares them.
        walks = self.walks.copy()
        walkers = [walker.copy(walks) for walker in self.walkers]
        twin = State(self.box, walkers, self.variables.copy(), self.key)
        twin.stepwise = self.stepwise
        twin.manual = self.manual
        twin.hashes = self.hashes
        twin.entropy = self.entropy
        twin.luck = self.luck
        twin.names = self.names
        twin.first = self.first
        twin.walks = walks
        twin.loose = self.loose
        for number in self.loose:
            walks[number] = walks[number].copy()
        twin.tokens = self.tokens.copy()
        twin.where = self.where.copy()
        twin.known = self.known.copy()
        twin.used = self.used.copy()
        twin.disabled = self.disabled
        twin.log = self.log.copy()
        twin.index = self.index
        twin.held_shared = self.held_shared
        twin.round = self.round
        twin.order = self.order
        twin.played = self.played
        twin.turn = self.turn
        twin.over = self.over
        twin.walker = None if self.walker is None else walkers[self.walker.seat]
        twin.phase = self.phase
        twin.origin = self.origin
        twin.dogless = self.dogless
        twin.face = self.face
        twin.arrow = self.arrow
        twin.extra_actions = self.extra_actions
        twin.actions_used = self.actions_used
        twin.seat = self.seat
        twin.options = self.options
        twin.question = self.question
        twin.answers = self.answers
        twin.reach = self.reach
        for frame in self.frames:
            twin.frames.append(Frame(frame.step, _carried(twin, frame.arguments)))
        twin.decisions = self.decisions
        twin.sealed = self.sealed
        twin.work = self.work
        twin.room = self.room
        twin.bulk = self.bulk
        twin.asked = self.asked
        twin.depth = self.depth
        return twin


_NONE: Final[frozenset[str]] = frozenset()


def new_state(box: Box, players: int, key: bytes, manual: bool = False) -> State:
    walkers = [Walker(seat, box.off_board, box.no_rules) for seat in range(players)]
    g = State(box, walkers, box.initial_values.copy(), key)
    g.manual = manual
    return g


def _carried(twin: State, values: tuple[Value, ...]) -> tuple[Value, ...]:
    """The same values in a copy of the game."""
    carried = []
    for value in values:
        if isinstance(value, Walker):
            value = twin.walkers[value.seat]
        elif isinstance(value, Walk):
            value = twin.walks[value.number]
        elif type(value) is tuple and value:
            value = _carried(twin, value)
        carried.append(value)
    return tuple(carried)


def detach(value: Value) -> Value:
    if isinstance(value, Walker):
        return Reference("walker", value.seat)
    if isinstance(value, Walk):
        return Reference("walk", value.number)
    return tuple([detach(item) for item in value]) if type(value) is tuple else value


def attach(g: State, value: Value) -> Value:
    if type(value) is Reference:
        return g.walkers[value.number] if value.kind == "walker" else g.walks[value.number]
    return tuple([attach(g, item) for item in value]) if type(value) is tuple else value


def seat_order(g: State) -> tuple[Walker, ...]:
    """The walkers, from the first one on."""
    return tuple(g.walkers[g.first :] + g.walkers[: g.first] if g.first else g.walkers)
