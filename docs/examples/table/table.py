"""One person's game against bots, as requests and JSON replies. It knows nothing of HTTP."""

import logging
import secrets
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, StrictInt, ValidationError
from pydantic_core import to_json

import barkrules
from barkrules import IllegalOption, Option, RuleFault, Ruleset, View
from barkrules.bots import BotMaker, Seat, seed_for

SEAT = 0  # The person's. With more people, this is what you look up from each one's login.
NAMES = "Red", "Blue", "Purple", "Amber", "Teal"  # The colours of the pawns.
NUMBERS = {"Distance": "move.distance", "Actions": "action.count", "Leashes": "action.leashes"}
SUPPLIES = "tips", "treats", "coffee"
# Refusals that surprise nobody, as the thing is elsewhere or for another time.
OBVIOUS = {"not_here", "not_held", "not_at_home", "phase", "unknown"}
T = TypeVar("T")
logger = logging.getLogger("table")


class Question(BaseModel):
    card: str = ""
    option: str = ""
    cursor: str = ""
    """How much of the log the page has."""


class Click(Question):
    """What the person chose, and what they were looking at."""

    game: str
    revision: StrictInt


class Reply(NamedTuple):
    status: int
    json: str


def reply(data: object, status: int = 200) -> Reply:
    return Reply(status, to_json(data).decode())


def refusal(status: int, message: str) -> Reply:
    return reply({"error": message}, status)


class Table:
    """Holds the game. Nothing leaves it but what the person's seat may know."""

    QUESTIONS = ("contents", "picture", "state", "why")
    COMMANDS = ("play", "undo", "bot", "new")

    def __init__(self, rules: Ruleset, players: int, make_bot: BotMaker, seed: int | None) -> None:
        self.rules, self.players, self.make_bot, self.seed = rules, players, make_bot, seed
        self.names = NAMES[:players]
        self.id = secrets.token_hex(8)  # A page from before a restart sees that it has changed.
        self.games = 0
        self.start()

    def answer(self, request: str, body: str | bytes) -> Reply:
        """The reply to one of `QUESTIONS` or `COMMANDS`. A command's is the new state."""
        try:
            if request in self.QUESTIONS:
                return self.ask(request, Question.model_validate_json(body))
            click = Click.model_validate_json(body)
            self.obey(request, click)
            return self.ask("state", click)
        except ValidationError:
            return refusal(400, "Send JSON with a game, a revision and an option.")
        except IllegalOption:
            return refusal(409, "The table has changed since this page last showed it.")
        except RuleFault:
            return refusal(500, "A card has broken this game. Please start a new one.")

    def ask(self, request: str, about: Question) -> Reply:
        rules = self.rules
        match request:
            case "contents":
                contents = {"cards": rules.cards, "board": rules.board, "decks": rules.decks}
                return reply({"table": self.id, **contents})
            case "picture" if about.card in rules.cards:
                return reply(barkrules.draw_card(rules, about.card))
            case "picture":
                return refusal(404, "There is no such card.")
            case "why":
                why = self.despite_faults(lambda: self.game.why_not(about.option, seat=SEAT))
                return reply(why)
        return reply(self.despite_faults(lambda: self.state(about.cursor)))

    def obey(self, command: str, click: Click) -> None:
        if (click.game, click.revision) != (self.game_id, self.game.revision):
            raise IllegalOption("the click is stale")
        try:
            match command:
                case "play":
                    self.game.play(click.option, seat=SEAT)
                case "undo":
                    self.game.undo(seat=SEAT)
                case "bot":
                    self.play_a_bots_turn()
                case "new":
                    self.start()
        except RuleFault as fault:
            # The options may differ without that rule, so the seat decides again.
            self.game.disable(self.blame(fault))

    def start(self) -> None:
        seed = None if self.seed is None else self.seed + self.games
        self.faults: dict[str, RuleFault] = {}
        while True:
            try:
                self.game = self.new_game(seed, list(self.faults))
                break
            except RuleFault as fault:
                self.blame(fault)
        self.bots = [self.make_bot(seed_for(seed, seat)) for seat in range(self.players)]
        self.games += 1
        self.game_id = f"{self.id}-{self.games}"

    def new_game(self, seed: int | None, disabled: Collection[str]) -> barkrules.Game:
        return self.rules.new_game(self.players, seed, names=self.names, disabled=disabled)

    def play_a_bots_turn(self) -> None:
        """One turn at a time, so that the page can show each."""
        game, bot = self.game, self.game.seat
        while bot not in (SEAT, None) and game.seat == bot:
            game.play(self.bots[bot].choose(Seat.deciding(game)))

    def blame(self, fault: RuleFault) -> str:
        """The rule to switch off. A fault may tell a secret, so its words stay with the host."""
        logger.warning("%r", str(fault))
        if fault.rule is None or fault.rule in self.faults:
            raise fault
        self.faults[fault.rule] = fault
        return fault.rule

    def despite_faults(self, work: Callable[[], T]) -> T:
        while True:
            try:
                return work()
            except RuleFault as fault:
                self.game.disable(self.blame(fault))

    def state(self, cursor: str) -> dict[str, object]:
        """All that the page shows."""
        game = self.game
        view = game.view(SEAT)
        is_route = view.prompt is not None and view.prompt.key == "prompt.route"
        moves = [each for each in view.options if is_route or each.kind == "move"]
        return {
            "table": self.id,
            "game": self.game_id,
            "view": view,
            "notes": self.rules.notes(view),
            "news": game.news(SEAT, cursor or None),
            "routes": {each.id: game.route(each) for each in moves},
            "costs": {each.id: self.costs(each) for each in view.options if each.kind == "take"},
            "icons": {
                id_: game.explain("action.icons", id_, seat=SEAT).value
                for id_ in self.rules.board.neighborhoods
            },
            "missing": list(self.missing(view)),
            "numbers": {name: game.explain(hook, seat=SEAT) for name, hook in NUMBERS.items()},
            "score": game.score(SEAT),
            "can_undo": game.undo_seat == SEAT,
            "faults": len(self.faults),
        }

    def costs(self, option: Option) -> dict[str, object]:
        """What an action costs now, which a card may have changed from what is printed."""
        action, explain = self.rules.actions[str(option.card)], self.game.explain
        costs = {**action.costs, "tips": explain("action.price", action.id, seat=SEAT).value}
        for supply in filter(costs.get, SUPPLIES):
            costs[supply] = explain(f"{supply}.price", costs[supply], action.id, seat=SEAT).value
        return costs

    def missing(self, view: View) -> Iterator[dict[str, object]]:
        """What the person might expect to be on offer here, and why it is not."""
        if view.decider != SEAT or any(each.kind == "choose" for each in view.options):
            return
        cards = {
            "take": [action.id for action in self.rules.actions.values() if action.in_play],
            "pick_up": view.market,
            "drop_off": [walk.dog for walk in view.walkers[SEAT].walks],
        }
        for kind, ids in cards.items():
            for card in ids:
                why = self.game.why_not(f"{kind}:{card}", seat=SEAT)
                if why and why.key not in OBVIOUS:
                    yield {"kind": kind, "card": card, "why": why}
