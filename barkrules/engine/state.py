"""One game's position. Apart from walkers and walks in progress, all that it holds is immutable.

Engine steps return True when they stop for a decision. Each caller that has more to do then adds
a frame with `later`, so that a pending choice is plain data.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeAlias, TypeVar

from barkrules.vocabulary import limits

if TYPE_CHECKING:
    from barkrules.engine.board import Space
    from barkrules.engine.cards import Card, Dog, Face, Offer, Pet, Posting, Thing, Value
    from barkrules.engine.flags import Flags
    from barkrules.engine.options import Option, Text
    from barkrules.engine.paths import Reach
    from barkrules.engine.rules import Block, Rules
    from barkrules.engine.tables import Live
    from barkrules.engine.variables import Deck, Pile

EVERYONE = -1
"""Who knows something is a bit for each seat; this has them all, and the spectators' too."""

ACTIONS = 1
FREE_SPEED = 4
"""A walker's own pace, without dogs."""

Frame: TypeAlias = tuple["Callable[..., bool] | Block", tuple[Any, ...]]
_T = TypeVar("_T")
_Step = TypeVar("_Step", bound=Callable[..., bool])

FEW_WALKS = 4
"""Going through no more than these counts as no work."""

_NOTHING: frozenset[Card] = frozenset()

RESUMABLE: dict[str, Callable[..., bool]] = {}


def resumable(step: _Step) -> _Step:
    """Mark a step that frames can name. The names are part of the save format."""
    RESUMABLE[step.__name__] = step
    return step


class Overstep(Exception):
    """A card has passed a limit. The API turns this into a `RuleFault`."""


def exhausted() -> NoReturn:
    raise Overstep(f"more than {limits.WORK:,} steps of work in one call")


class Secret(NamedTuple):
    """A part of a log entry that only some seats may see."""

    knowers: int
    value: Any


def secret_of(thing: Thing, knowers: int) -> Secret:
    secret = thing.secrets.get(knowers)
    if secret is None:
        secret = thing.secrets[knowers] = Secret(knowers, thing)
    return secret


Cited: TypeAlias = "Card | Secret | None"
"""A card as the log may name it."""


class Question(NamedTuple):
    """A pending choice. Chance decides it if it has no seat."""

    seat: int | None
    prompt: Text
    source: Card | None
    candidates: tuple[Value, ...]
    """Detached values. None declines; a repeat adds to a chance outcome's weight."""
    deck: Deck | None = None
    """The deck that the candidates are the unplaced cards of."""


Asking: TypeAlias = "tuple[int | None, Text, Card | None, tuple[Value, ...], Deck | None]"
"""The fields of a `Question` as a plain tuple, which is much quicker to make."""


class Effect(NamedTuple):
    card: Card
    unit: str
    """`turn`, `round` or `game`."""
    left: int


class Walk:
    """It changes only until it has `ended`; from then on copies of a game share it."""

    __slots__ = ("age", "dog", "ended", "flipped", "length", "number", "pay", "seat", "started")

    def __init__(self, number: int, seat: int, dog: Dog, started: int) -> None:
        self.number = number
        self.seat = seat
        self.dog = dog
        self.started = started
        self.length = dog.length
        self.age = 0
        self.flipped = -1
        """The walker's own turn in which the token flipped, if it did in one."""
        self.ended: int | None = None
        self.pay = 0

    @property
    def ready(self) -> bool:
        return self.age >= self.length

    @property
    def late(self) -> bool:
        return self.age >= 2 * self.length

    def copy(self) -> Walk:
        twin = Walk(self.number, self.seat, self.dog, self.started)
        twin.length, twin.age, twin.flipped = self.length, self.age, self.flipped
        return twin


class Walker:
    __slots__ = (
        "coffee", "dogs", "effects", "finished", "has", "held", "homes", "hooks", "leashed",
        "likes", "live", "pace", "pets", "seat", "space", "stars", "tips", "treats", "walks",
    )  # fmt: skip

    def __init__(self, seat: int, space: Space) -> None:
        self.seat = seat
        self.space = space
        self.tips = self.treats = self.coffee = self.stars = 0
        self.walks: tuple[Walk, ...] = ()
        self.finished: tuple[Walk, ...] = ()
        self.dogs: tuple[Dog, ...] = ()
        self.pets: tuple[Pet, ...] = ()
        self.likes: frozenset[Card] = _NOTHING
        self.homes: frozenset[Card] = _NOTHING
        self.leashed = 0
        """How many walks are in progress."""
        self.pace = FREE_SPEED
        """The lowest printed speed among the dogs."""
        self.effects: tuple[Effect, ...] = ()
        self.held: tuple[Card, ...] = ()
        """The cards with rules that are live for this walker, and not for the whole table."""
        self.live: Live
        self.hooks: list[tuple[Posting, ...]]
        """The rules of `live`, by hook, and in the walker's turn those of the rolled face."""
        self.has: Flags

    def lead(self, walk: Walk) -> None:
        """Add a walk to those in progress."""
        dog = walk.dog
        if self.leashed == 0:
            self.pace, self.likes, self.homes = dog.speed, dog.likes, dog.homes
        else:
            self.pace = dog.speed if dog.speed < self.pace else self.pace
            self.likes |= dog.likes
            self.homes |= dog.homes
        self.walks += (walk,)
        self.dogs += (dog,)
        self.pets += dog.pets
        self.leashed += 1

    def hold(self, walks: Sequence[Walk]) -> None:
        """Replace the walks in progress. Leading them one by one would take quadratic time."""
        dogs, homes = [], set()
        likes: set[Card] = set()
        pets: list[Pet] = []
        self.pace = walks[0].dog.speed if walks else FREE_SPEED
        for walk in walks:
            dog = walk.dog
            dogs.append(dog)
            pets += dog.pets
            homes.add(dog.home)
            likes |= dog.likes
            self.pace = dog.speed if dog.speed < self.pace else self.pace
        self.walks, self.dogs, self.pets = tuple(walks), tuple(dogs), tuple(pets)
        self.likes, self.homes, self.leashed = frozenset(likes), frozenset(homes), len(walks)

    def copy(self, walks: list[Walk]) -> Walker:
        """A twin, whose walks in progress take their places in `walks`."""
        twin = _new(Walker)
        twin.seat = self.seat
        twin.space = self.space
        twin.tips = self.tips
        twin.treats = self.treats
        twin.coffee = self.coffee
        twin.stars = self.stars
        twin.finished = self.finished
        twin.dogs = self.dogs
        twin.pets = self.pets
        twin.likes = self.likes
        twin.homes = self.homes
        twin.leashed = self.leashed
        twin.pace = self.pace
        twin.effects = self.effects
        twin.held = self.held
        twin.live = self.live
        twin.hooks = self.hooks
        twin.has = self.has
        own: tuple[Walk, ...] = ()
        for walk in self.walks:
            if walk.ended is None:
                walks[walk.number] = walk.copy()
            own += (walks[walk.number],)
        twin.walks = own
        return twin


_new = object.__new__


class State:
    __slots__ = (
        "answer", "arrow", "asked", "asking", "decisions", "depth", "disabled", "dogless",
        "entropy", "extra_actions", "face", "first", "frames", "happy", "hashes", "held_shared",
        "key", "known", "live", "log", "manual", "options", "order", "origin", "over", "phase",
        "photographed", "played", "players", "pooped", "prompt", "reach", "result", "room", "round",
        "rules", "sealed", "seat", "shared", "spare_actions", "stepwise", "taken", "treated",
        "turn", "used", "values", "variables", "walker", "walkers", "walks", "where", "work",
    )  # fmt: skip

    def __init__(self, rules: Rules, players: int, key: bytes, manual: bool = False) -> None:
        self.rules = rules
        self.manual = manual
        self.stepwise = False
        """Stop at forced steps and between turns too, as card tests need."""
        self.key = key
        self.hashes = 0
        self.entropy = 0

        self.players = players
        self.walkers = [Walker(seat, rules.off_board) for seat in range(players)]
        self.taken = 0
        """The bits of the spaces that walkers stand on."""
        self.first = 0
        self.order = seats_from(0, players)
        self.walks: list[Walk] = []
        self.variables: list[Value] = rules.initial_values.copy()
        self.room = limits.STORED_ITEMS
        """How long the log may grow, beside the lists that variables hold."""
        self.where: dict[Card, Pile] = {}
        """Each placed card. The others of a deck lie in it, in no order yet."""
        self.known: dict[Card, int] = {}
        """Who knows each placed card that not everyone does."""
        self.pooped: set[Pet] = set()
        self.photographed: set[Pet] = set()
        self.happy: set[Pet] = set()
        self.treated: set[Pet] = set()
        self.used: dict[tuple[Offer, int], int] = {}
        """When each seat last took a limited offer. Replaced, never changed."""
        self.disabled: frozenset[str] = frozenset()
        self.shared: tuple[tuple[Card, int | None], ...] = ()
        """Live cards that concern every walker, with their holders."""
        self.held_shared: tuple[tuple[Card, int], ...] = ()
        """Those of them that a walker holds."""
        self.live: Live
        """The rules of the shared cards and the standing ones."""
        self.log: list[tuple[Any, ...]] = []
        """Each entry is a key, a seat, a source card and the arguments that the key lists."""

        self.round = 0
        self.played = players
        """How many walkers have begun their turn this round."""
        self.turn = 0
        self.over = False
        self.walker: Walker | None = None
        self.phase = ""
        self.origin = rules.off_board
        self.dogless = False
        self.face: Face | None = None
        self.arrow: str | None = None
        self.extra_actions = 0
        self.spare_actions = ACTIONS
        """Those left this turn, were there no rule on `action.count`."""

        self.frames: list[Frame] = []
        """What goes on once the decision is made, innermost first."""
        self.result: Value = None
        self.asking: Asking | None = None
        self.seat: int | None = None
        self.options: tuple[Option, ...] = ()
        self.values: tuple[Value, ...] = ()
        """What the last options stand for, in a phase's own decision."""
        self.reach: Reach | None = None
        self.prompt: Text | None = None
        self.answer: Callable[[State, int], bool] = _unasked

        self.decisions = 0
        self.sealed = 0
        """The last decision that led to a roll or a reveal."""
        self.work = limits.WORK
        self.asked = self.depth = 0

    @property
    def actions_used(self) -> int:
        return ACTIONS + self.extra_actions - self.spare_actions

    @property
    def question(self) -> Question | None:
        return self.asking and Question(*self.asking)

    def begin_with(self, seat: int) -> None:
        self.first, self.order = seat, seats_from(seat, self.players)

    def stand(self, w: Walker, space: Space) -> None:
        self.taken = self.taken & ~w.space.bit | space.bit
        w.space = space

    def later(self, step: Callable[..., bool] | Block, *arguments: Value) -> bool:
        self.frames.append((step, arguments))
        return True

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            exhausted()

    def pick(self, outcomes: Sequence[_T]) -> _T:
        """The one source of chance: a keyed hash of a counter, the same on every Python."""
        if self.entropy < 0x1_0000_0000_0000_0000:
            self.hashes += 1
            self.entropy = int.from_bytes(blake2b(self.hashes.to_bytes(8), key=self.key).digest())
        self.entropy, place = divmod(self.entropy, len(outcomes))
        self.sealed = self.decisions
        return outcomes[place]

    def cite(self, card: Card | None) -> Cited:
        return secret_of(card, self.known[card]) if card in self.known else card

    def copy(self) -> State:
        # Spelled out because a loop over the slots is several times slower; a test compares them.
        twin = _new(State)
        twin.rules = self.rules
        twin.manual = self.manual
        twin.stepwise = self.stepwise
        twin.key = self.key
        twin.hashes = self.hashes
        twin.entropy = self.entropy
        twin.walks = walks = self.walks.copy()
        twin.walkers = walkers = []
        for walker in self.walkers:
            walkers.append(walker.copy(walks))
        twin.players = self.players
        twin.taken = self.taken
        twin.first = self.first
        twin.order = self.order
        twin.variables = self.variables.copy()
        twin.room = self.room
        twin.where = self.where.copy()
        twin.known = self.known.copy()
        twin.pooped = self.pooped.copy()
        twin.photographed = self.photographed.copy()
        twin.happy = self.happy.copy()
        twin.treated = self.treated.copy()
        twin.used = self.used
        twin.disabled = self.disabled
        twin.shared = self.shared
        twin.held_shared = self.held_shared
        twin.live = self.live
        twin.log = self.log.copy()
        twin.round = self.round
        twin.played = self.played
        twin.turn = self.turn
        twin.over = self.over
        twin.walker = self.walker and walkers[self.walker.seat]
        twin.phase = self.phase
        twin.origin = self.origin
        twin.dogless = self.dogless
        twin.face = self.face
        twin.arrow = self.arrow
        twin.spare_actions = self.spare_actions
        twin.extra_actions = self.extra_actions
        twin.frames = frames = []
        for step, arguments in self.frames:
            frames.append((step, _carried(twin, arguments)))
        twin.result = None
        twin.asking = self.asking
        twin.seat = self.seat
        twin.options = self.options
        twin.values = self.values
        twin.reach = self.reach
        twin.prompt = self.prompt
        twin.answer = self.answer
        twin.decisions = self.decisions
        twin.sealed = self.sealed
        twin.work = self.work
        twin.asked = self.asked
        twin.depth = self.depth
        return twin


def _carried(twin: State, values: tuple[Value, ...]) -> tuple[Value, ...]:
    """The same values in a copy of the game."""
    carried = []
    for value in values:
        sort = type(value)
        if sort is Walker:
            value = twin.walkers[value.seat]
        elif sort is Walk:
            value = twin.walks[value.number]
        elif sort is tuple and value:
            value = _carried(twin, value)
        carried.append(value)
    return tuple(carried)


def _unasked(g: State, index: int) -> bool:
    raise AssertionError("nothing is being decided")


class Reference(NamedTuple):
    """Stands for a walker or a walk wherever copies of a game share data."""

    kind: str
    number: int


def detach(value: Value) -> Value:
    if type(value) is Walker:
        return Reference("walker", value.seat)
    if type(value) is Walk:
        return Reference("walk", value.number)
    return tuple(map(detach, value)) if type(value) is tuple else value


def attach(g: State, value: Value) -> Value:
    if type(value) is Reference:
        return (g.walkers if value.kind == "walker" else g.walks)[value.number]
    return tuple([attach(g, item) for item in value]) if type(value) is tuple else value


@cache
def seats_from(first: int, players: int) -> tuple[int | None, ...]:
    """The seats in turn order, and None for the end of the round."""
    return (*range(first, players), *range(first), None)


def turn_order(g: State) -> tuple[Walker, ...]:
    return tuple(g.walkers[g.first :] + g.walkers[: g.first] if g.first else g.walkers)
