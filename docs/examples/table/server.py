"""Serves a table in the browser, for one person and some bots.

Run it with `python server.py [PACK...]`. It needs barkrules, starlette and uvicorn.
"""

import json
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path

import click
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from table import Reply, Table, refusal

import barkrules
from barkrules.bots import load_bot

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def respond(reply: Reply) -> Response:
    return Response(reply.json, reply.status, media_type="application/json")


async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    """Any site can make a browser post here, but it cannot forge the origin."""
    own_origin = f"http://{request.headers['host']}"
    if request.method == "POST" and request.headers.get("origin") != own_origin:
        return respond(refusal(403, "Only the table's own page may play."))
    response = await answer(request)
    response.headers.update(HEADERS)
    return response


async def fail(request: Request, error: Exception) -> Response:
    return respond(refusal(500, "The server has failed. Its terminal says why."))


def make_app(table: Table) -> Starlette:
    """Handlers are `async` and never wait while they use the game, so they take turns at it."""

    def route(name: str, method: str) -> Route:
        async def endpoint(request: Request) -> Response:
            body = (
                await request.body() if method == "POST" else json.dumps({**request.query_params})
            )
            return respond(table.answer(name, body))

        return Route(f"/api/{name}", endpoint, methods=[method])

    return Starlette(
        routes=[
            *(route(name, "GET") for name in table.QUESTIONS),
            *(route(name, "POST") for name in table.COMMANDS),
            Mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True)),
        ],
        middleware=[
            # Another site could point its own name at this address, and then count as our origin.
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
            Middleware(BaseHTTPMiddleware, dispatch=guard),
        ],
        exception_handlers={Exception: fail},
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
    except (barkrules.BarkError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Open http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl+C ends the game)")
    uvicorn.Server(uvicorn.Config(make_app(table), log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
