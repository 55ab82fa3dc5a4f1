"""One game of a run, watched for what chance deals and what is used."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from barkrules.bots import BotMaker, Seat, seed_for

if TYPE_CHECKING:
    from barkrules import CardInfo, Game, LogEntry, Ruleset, View

_LONGEST_WALK = 5
_PLACED = (".top", ".bottom")


@dataclass(frozen=True)
class Setup:
    """All that a worker needs. A ruleset pickles as the text of its packs."""

    rules: Ruleset
    players: int
    bot: BotMaker
    seed: int
    settings: Mapping[str, str | int | bool]

    def seed_of(self, number: int) -> int:
        """Of 48 bits, which every reader of JSON keeps whole."""
        return int.from_bytes(blake2b(f"{self.seed:x} {number}".encode(), digest_size=6).digest())


class Deal(NamedTuple):
    deck: str
    design: str
    seat: int | None
    """None for the table."""
    is_for_all: bool
    """Whether it went where its rules hold for every walker."""
    is_in_time: bool
    """False for a dog that came too late to be walked."""


class Outcome(NamedTuple):
    view: View
    deals: list[Deal]
    used: set[str]


def play(setup: Setup, number: int) -> Outcome:
    seed = setup.seed_of(number)
    game = setup.rules.new_game(setup.players, seed, settings=setup.settings)
    seats = [Seat(game, seat) for seat in range(setup.players)]
    bots = [setup.bot(seed_for(seed, seat)) for seat in range(setup.players)]
    watcher, round_ = _Watcher(game), 0
    while (seat := game.seat) is not None:
        if game.round != round_:
            round_ = game.round
            watcher.catch_up()
        game.play(bots[seat].choose(seats[seat]))
    return watcher.outcome()


class _Watcher:
    """It reads the log round by round, so that little is read again for a seat's secret cards."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._rules = game.rules
        self._read = 0
        self._round = 0
        self._dealt: list[tuple[CardInfo, LogEntry, int]] = []
        self._used: set[object] = set()

    def catch_up(self) -> None:
        news = self._game.log(None, self._read)
        as_seen_by: dict[int, tuple[LogEntry, ...]] = {}
        for place, entry in enumerate(news):
            self._used.add(entry.source)
            if entry.key == "round":
                self._round += 1
            if entry.key in ("leash", "event"):
                self._used.add(entry.args["card"])
            if entry.key in ("card", "leash") and self._is_deck(entry.origin):
                if entry.hidden and entry.seat is not None:
                    if entry.seat not in as_seen_by:
                        as_seen_by[entry.seat] = self._game.log(entry.seat, self._read)
                    entry = as_seen_by[entry.seat][place]
                card = self._rules.cards.get(str(entry.args["card"]))
                if card and self._is_deal(card, entry.target):
                    self._dealt.append((card, entry, self._round))
        self._read += len(news)

    def _is_deck(self, place: str | None) -> bool:
        if place and place.endswith(_PLACED):
            place = place.rpartition(".")[0]
        return place in self._rules.decks

    def _is_deal(self, card: CardInfo, target: str | None) -> bool:
        """A card that may not be drawn goes straight to the discards. A pack may draw to them."""
        if target == f"{card.deck}.discards":
            is_own = not str(card.deck).startswith("core:")
            return is_own and int(str(card.fields["min_players"])) <= self._game.players
        return card.deck is not None and not self._is_deck(target)

    def outcome(self) -> Outcome:
        self.catch_up()
        rules, view = self._rules, self._game.view(None)
        in_time = max(0, view.last_round - _LONGEST_WALK)
        deals = []
        for card, entry, round_ in self._dealt:
            pile = rules.variables.get(entry.target or "")
            is_for_all = card.kind == "event" or bool(pile and pile.live and not pile.per)
            is_in_time = card.kind != "dog" or round_ <= in_time
            deals.append(Deal(str(card.deck), card.design, entry.seat, is_for_all, is_in_time))
        for walker in view.walkers:
            self._used.update(walker.goals)
        for held in view.variables:
            if rules.variables[held.id].live and isinstance(held.value, tuple):
                self._used.update(held.value)
        cards = [rules.cards.get(str(id_)) for id_ in self._used]
        return Outcome(view, deals, {card.design for card in cards if card and card.deck})
