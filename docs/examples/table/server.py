"""A table in the browser, for one person and some bots.

Run it with `python server.py [PACK...]`. It needs starlette and uvicorn.
"""

import logging
import random
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

import click
import uvicorn
from pydantic import BaseModel, StrictInt, ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import barkrules
from barkrules import BarkError, IllegalOption, RuleFault, Ruleset
from barkrules.bots import BotMaker, Seat, load_bot

SEAT = 0  # The person's. With more people, this is what you look up from each one's login.
LOG_LINES = 150
NUMBERS = {"Distance": "move.distance", "Actions": "action.count", "Leashes": "action.leashes"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
T = TypeVar("T")
logger = logging.getLogger("table")


class Click(BaseModel):
    """What the person chose, and what they were looking at."""

    game: StrictInt
    revision: StrictInt
    option: str = ""


class Table:
    """Holds the game. Nothing leaves it but what the person's seat may know."""

    def __init__(self, rules: Ruleset, players: int, make_bot: BotMaker, seed: int | None) -> None:
        self.rules, self.players, self.make_bot, self.seed = rules, players, make_bot, seed
        self.number = 0
        self.start()

    def start(self) -> None:
        seed = None if self.seed is None else self.seed + self.number
        self.disabled: list[str] = []
        while True:
            try:
                self.game = self.rules.new_game(self.players, seed, disabled=self.disabled)
                break
            except RuleFault as fault:
                self.blame(fault)
        seeds = random.Random(seed)
        self.bots = [self.make_bot(seeds.getrandbits(64)) for _ in range(self.players)]
        self.number += 1

    def blame(self, fault: RuleFault) -> str:
        """The rule to switch off. A fault may tell a secret, so its words stay on the server."""
        logger.warning("%r", str(fault))
        if fault.rule is None or fault.rule in self.disabled:
            raise fault
        self.disabled.append(fault.rule)
        return fault.rule

    def despite_faults(self, work: Callable[[], T]) -> T:
        while True:
            try:
                return work()
            except RuleFault as fault:
                self.game.disable(self.blame(fault))

    def play(self, click: Click) -> None:
        try:
            self.game.play(click.option, seat=SEAT, revision=click.revision)
        except RuleFault as fault:
            # The options may differ without that rule, so the person decides again.
            self.game.disable(self.blame(fault))

    def undo(self, click: Click) -> None:
        self.game.undo(seat=SEAT, revision=click.revision)

    def state(self) -> dict[str, object]:
        """Lets the bots play, and gives all that the page shows."""
        game = self.game
        while game.seat not in (SEAT, None):
            seat = Seat.deciding(game)
            game.play(self.bots[seat.number].choose(seat))
        view = game.view(SEAT)
        return {
            "game": self.number,
            "view": view,
            "notes": self.rules.notes(view),
            "log": game.log(SEAT, since=max(0, view.log_length - LOG_LINES)),
            "routes": {
                each.space: game.route(each) for each in view.options if each.kind == "move"
            },
            "numbers": {name: str(game.explain(hook, seat=SEAT)) for name, hook in NUMBERS.items()},
            "score": game.score(SEAT),
            "can_undo": game.undo_seat == SEAT,
            "faults": len(self.disabled),
        }


def reply(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")


def refusal(status: int, message: str) -> Callable[[Request, Exception], Awaitable[Response]]:
    async def refuse(request: Request, error: Exception) -> Response:
        return reply({"error": message}, status)

    return refuse


async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    """Any site can make a browser post here, but it cannot forge the origin."""
    own_origin = f"http://{request.headers['host']}"
    if request.method == "POST" and request.headers.get("origin") != own_origin:
        return reply({"error": "Only the table's own page may play."}, 403)
    response = await answer(request)
    response.headers.update(HEADERS)
    return response


def make_app(table: Table) -> Starlette:
    """Handlers are `async` and never wait while they use the game, so they take turns at it."""
    rules = table.rules

    async def contents(request: Request) -> Response:
        return reply({"cards": rules.cards, "board": rules.board, "decks": rules.decks})

    async def picture(request: Request) -> Response:
        card = rules.cards.get(request.query_params.get("card", ""))
        if card is None:
            return reply({"error": "There is no such card."}, 404)
        return Response(barkrules.draw_card(rules, card), media_type="image/svg+xml")

    async def state(request: Request) -> Response:
        return reply(table.despite_faults(table.state))

    async def why(request: Request) -> Response:
        option = request.query_params.get("option", "")
        return reply(table.despite_faults(lambda: table.game.why_not(option, seat=SEAT)))

    def clicked(path: str, act: Callable[[Click], None]) -> Route:
        async def endpoint(request: Request) -> Response:
            click = Click.model_validate_json(await request.body())
            if click.game != table.number:
                raise IllegalOption("another game has begun")
            act(click)
            return await state(request)

        return Route(path, endpoint, methods=["POST"])

    async def new_game(request: Request) -> Response:
        table.start()
        return await state(request)

    return Starlette(
        routes=[
            Route("/api/contents", contents),
            Route("/api/picture", picture),
            Route("/api/state", state),
            Route("/api/why", why),
            clicked("/api/play", table.play),
            clicked("/api/undo", table.undo),
            Route("/api/new", new_game, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True)),
        ],
        middleware=[
            # Another site could point its own name at this address, and then count as our origin.
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
            Middleware(BaseHTTPMiddleware, dispatch=guard),
        ],
        exception_handlers={
            ValidationError: refusal(400, "Send JSON with a game, a revision and an option."),
            IllegalOption: refusal(409, "That is not on offer now."),
            RuleFault: refusal(500, "A card has broken this game. Please start a new one."),
            Exception: refusal(500, "The server has failed. Its terminal says why."),
        },
    )


@click.command()
@click.argument("packs", nargs=-1)
@click.option("--players", default=3, show_default=True, help="You and the bots.")
@click.option("--bot", default="greedy", show_default=True, help="Or random, search, module:name.")
@click.option("--seed", type=int, help="Of the first game. Each new game takes the next.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
def main(packs: tuple[str, ...], players: int, bot: str, seed: int | None, port: int) -> None:
    """Play against bots in a browser, with the base game and any PACKS."""
    try:
        table = Table(barkrules.load(*packs), players, load_bot(bot), seed)
        listener = socket.create_server(("127.0.0.1", port))
    except (BarkError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Open http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl+C ends the game)")
    uvicorn.Server(uvicorn.Config(make_app(table), log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
