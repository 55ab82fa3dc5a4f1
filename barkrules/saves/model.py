"""The structure of a save and of a record, for checking one and for its JSON Schema."""

from __future__ import annotations

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from barkrules.knowledge.model import TextJson
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import STARS

_T = TypeVar("_T")
_MOST_FRAMES = 100 * limits.TRIGGER_DEPTH

Many: TypeAlias = Annotated[list[_T], Field(fail_fast=True)]
Count: TypeAlias = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Seat: TypeAlias = Annotated[int, Field(ge=0, lt=limits.PLAYERS)]
Key: TypeAlias = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Table: TypeAlias = Annotated[
    Many[str], Field(description='What the values "@0", "@1"... stand for.')
]
SeatNames: TypeAlias = Annotated[
    Many[Annotated[str, Field(max_length=limits.NAME_LENGTH)]], Field(max_length=limits.PLAYERS)
]
Value: TypeAlias = Annotated[
    Any,
    WithJsonSchema(
        {
            "type": ["null", "boolean", "integer", "string", "array", "object"],
            "description": 'A thing is its sort and id, like "space c4" or "text west". A pile is '
            '{"pile", "owner"}, and a part of the log that only some know is {"secret", "seats"}.',
        }
    ),
]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class SavedPack(_Part):
    id: str
    version: str
    digest: str
    rules: str | None = Field(None, description="An outside pack's digest without its wording.")


class SavedChance(_Part):
    """Every later roll and draw follows from these."""

    manual: bool
    key: Key
    hashes: Count
    entropy: Annotated[str, Field(pattern="^[0-9a-f]{1,128}$")]


class SavedWalk(_Part):
    seat: Seat
    dog: str
    started: Count
    length: Annotated[int, Field(ge=1, le=limits.ROUNDS)]
    age: Annotated[int, Field(ge=0, le=4 * limits.ROUNDS)]
    flipped: Annotated[int, Field(ge=-1, le=limits.NUMBER)]
    ended: Count | None
    pay: Count
    late_at: Annotated[int, Field(ge=0, le=4 * limits.ROUNDS)] = Field(
        0, description="0 for twice the length."
    )
    slot: Count = Field(0, description="0 for its place among its walker's walks.")


class SavedEffect(_Part):
    card: str
    unit: Literal["turn", "round", "game", "next turn", "next round"]
    left: Count


class SavedWalker(_Part):
    space: str
    tips: Count
    treats: Count
    coffee: Count
    stars: Annotated[int, Field(ge=0, le=STARS)]
    walks: Many[Count]
    finished: Many[Count]
    effects: Many[SavedEffect]
    grants: Annotated[Many[Many[str]], Field(max_length=limits.GRANTS)] = []


class SavedTokens(_Part):
    """The pets that have each token."""

    pooped: Many[str]
    photographed: Many[str]
    happy: Many[str]
    treated: Many[str]


class SavedUse(_Part):
    """The turn or round in which a seat last took a limited offer."""

    option: str
    seat: Seat
    time: Count
    grant: Count = 0


class SavedTurn(_Part):
    number: Count
    seat: Seat | None
    phase: Literal["", "roll", "move", "action", "track"]
    origin: str
    dogless: bool
    face: str | None
    arrow: str | None
    actions_used: Count
    extra_actions: Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
    asked: Count


class SavedStep(_Part):
    """Something that the engine has yet to do."""

    step: str
    values: Many[Value]


class SavedBlock(_Part):
    """Card text that waits after one of its statements."""

    block: str
    shape: str | None
    past: str | None = None
    statement: Count
    values: dict[str, Value]


class SavedQuestion(_Part):
    seat: Seat | None
    prompt: str
    key: str
    args: dict[str, str | int]
    parts: dict[str, TextJson | int] = Field(default_factory=dict)
    source: str | None
    candidates: Many[Value]
    deck: str | None


class SavedPosition(_Part):
    decisions: Count
    round: Annotated[int, Field(ge=0, le=limits.ROUNDS)]
    first: Seat
    played: Count
    over: bool
    chance: SavedChance
    disabled: Many[str]
    walkers: Annotated[Many[SavedWalker], Field(min_length=1, max_length=limits.PLAYERS)]
    walks: Many[SavedWalk]
    tokens: SavedTokens
    variables: dict[str, Value]
    known: dict[str, Many[Seat]]
    used: Many[SavedUse]
    turn: SavedTurn
    depth: Annotated[int, Field(ge=0, le=limits.TRIGGER_DEPTH)]
    frames: Annotated[Many[SavedStep | SavedBlock], Field(max_length=_MOST_FRAMES)]
    question: SavedQuestion | None
    order: (
        Annotated[Many[Seat], Field(max_length=limits.TURNS_IN_A_ROUND + limits.PLAYERS)] | None
    ) = Field(None, description="The seats of this round's turns, if they are not as usual.")
    loose: Many[Count] = []
    names: SeatNames = []
    table: Table = []


class SavedUndo(_Part):
    """The position at the last roll or reveal, its share of the log, and the options since."""

    position: SavedPosition
    entries: Count
    played: Many[str]


Outcome: TypeAlias = Count | Many[Count]
Entries: TypeAlias = Many[Annotated[list[Value], Field(min_length=3)]]


class SavedSetUp(_Part):
    """The arguments of a new game, and what chance gave before its first decision."""

    players: Annotated[int, Field(ge=1, le=limits.PLAYERS)]
    names: SeatNames
    key: Key
    manual: bool
    first: Seat | None
    settings: dict[str, str | int | bool]
    disabled: Many[str]
    chance: Many[Outcome]


class SavedStart(_Part):
    """Where a game that was not recorded from its set-up stood, with its share of the log."""

    position: SavedPosition
    entries: Count


class SavedStory(_Part):
    """A game's decisions. Their numbers are places in `words`.

    A decision is an option's id, or "disable" and a rule; or a list of that and each outcome that
    chance gave before the next decision. An outcome is a value, or the list of a draw's cards.
    """

    start: SavedSetUp | SavedStart
    words: Many[str | int | bool | None]
    decisions: Many[Count | Annotated[Many[Outcome], Field(min_length=1)]]


class Document(_Part):
    packs: Many[SavedPack]
    edition: Count = Field(0, description="How many rounds of corrections the bundled cards had.")
    marks: dict[str, dict[str, Annotated[Many[str], Field(min_length=3, max_length=3)]]] = Field(
        {}, description="For each outside card that is named by place, fingerprints of its rules."
    )
    log: Entries
    table: Table = []
    checksum: str


class Save(Document):
    """A game, as `Game.save` writes it. It holds every secret."""

    format: Literal[1, 2]
    game: Literal["barkrules"]
    revision: Count
    position: SavedPosition
    undo: SavedUndo | None
    story: SavedStory | None = Field(None, description="Null if the record starts here.")


class Record(Document):
    """A whole game, as `Game.record` writes it. It holds every secret."""

    format: Literal[1]
    game: Literal["barkrules record"]
    story: SavedStory
