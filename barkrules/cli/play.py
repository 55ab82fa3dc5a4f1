"""`barkrules play`."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

import barkrules
from barkrules.cli.parameters import bot_named, pack_name, setting_option
from barkrules.vocabulary import limits

if TYPE_CHECKING:
    from barkrules import Game
    from barkrules.cli.terminal.screen import Screen
    from barkrules.cli.terminal.session import Seat

_PERSON = "person"
_USUAL_PLAYERS = 3


@click.command("play")
@click.argument("packs", metavar="[PACK...]", nargs=-1, type=pack_name)
@click.option(
    "--players",
    metavar="N",
    type=click.IntRange(1, limits.PLAYERS),
    show_default=str(_USUAL_PLAYERS),
    help="How many walkers there are.",
)
@click.option(
    "--seed",
    metavar="N",
    type=int,
    show_default="a new one each time",
    help="The same seed deals and rolls the same.",
)
@click.option(
    "--people",
    metavar="N",
    type=click.IntRange(0, limits.PLAYERS),
    show_default="1, or all with manual chance",
    help="How many of them are people. With 0, watch the bots.",
)
@click.option(
    "--bot",
    metavar="NAME",
    default="greedy",
    help="Who plays the others: random, greedy, search or module:name.",
)
@click.option("--seats", metavar="LIST", help="Each seat in turn, as in random,person,greedy.")
@click.option("--names", metavar="LIST", help="What each seat is called, as in Ann,Bo,Cy.")
@click.option(
    "--first",
    metavar="WHO",
    show_default="the first seat",
    help="Who goes first: a name, a seat's number from 1, or random.",
)
@click.option(
    "--chance",
    type=click.Choice(["automatic", "manual"]),
    default="automatic",
    help="With manual, you type what real dice and cards show.",
)
@setting_option
@click.option(
    "--resume",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on with a saved game. A pack that was given by path is needed again.",
)
@click.option("--accept-changes", is_flag=True, help="Resume even if a pack has been edited.")
def command(
    packs: tuple[str, ...],
    players: int | None,
    seed: int | None,
    people: int | None,
    bot: str,
    seats: str | None,
    names: str | None,
    first: str | None,
    chance: Literal["automatic", "manual"],
    settings: dict[str, str | int | bool],
    resume: Path | None,
    accept_changes: bool,
) -> None:
    """Play a game at the terminal.

    To decide, type an option's number, a space, or a word of the option. You can also type
    `rules`, `look`, `map`, `card NAME`, `why`, `log`, `hint`, `score`, `undo`, `save FILE`, `quit`
    and `help`.

    With `--chance manual` it follows a real table, and asks for each roll and draw. A few letters
    name a card, and `undo` takes back a mistyped one.

    Leaving early, also by Ctrl-C or by closing the terminal, saves the game in the current folder
    as barkrules-save.json, with a number added if that name is taken. With several people, the
    screen is cleared between them to hide their goals; one that cannot be cleared is scrolled.
    """
    from barkrules.cli.terminal.keeping import SaveFiles
    from barkrules.cli.terminal.screen import Leaving, Screen
    from barkrules.cli.terminal.session import Session
    from barkrules.cli.terminal.signals import at_any_exit

    if seats is not None and people is not None:
        raise click.UsageError("--seats already says who is a person; leave out --people.")
    kept = {"setting": settings, "names": names, "first": first, "chance": chance == "manual"}
    for name, given in kept.items():
        if resume and given:
            raise click.UsageError(f"A saved game keeps its settings; leave out --{name}.")
    screen, files = Screen(), SaveFiles()
    game = files.resume(resume, packs, accept_changes) if resume else None
    if game:
        if players not in (None, game.players):
            raise click.UsageError(f"The saved game has {game.players} players, not {players}.")
        players = game.players
    called = None if names is None else [name.strip() for name in names.split(",")]
    if called and seats is None:
        players = players or len(called)
    if people is None:
        people = (players or _USUAL_PLAYERS) if chance == "manual" else 1
    roles = _roles(players, people, bot, seats)
    if called and len(called) != len(roles):
        raise click.UsageError(f"--names has {len(called)} names, but {len(roles)} are playing.")
    seated = [_seat(role, number, seed) for number, role in enumerate(roles)]
    try:
        if game is None:
            start = partial(
                barkrules.load(*packs).new_game,
                len(roles),
                seed,
                names=called,
                settings=settings,
                chance=chance,
                first=_first(first, called or (), len(roles)),
            )
            game = _new_game(start, _PERSON in roles, screen)
    except Leaving:
        raise SystemExit(1) from None
    session = Session(game, seated, screen, files)

    def keep_game() -> None:
        if not session.game.over and _PERSON in roles:
            path = files.rescue(session.game)
            again = ["barkrules", "play", *packs, "--resume", str(path), "--seats", ",".join(roles)]
            with suppress(OSError):  # The terminal may be gone.
                screen.say("The game is saved. To go on with it:")
                screen.say_unbroken(f"  {shlex.join(again)}")

    with at_any_exit(keep_game), suppress(Leaving):
        session.run()


def _roles(players: int | None, people: int, bot: str, seats: str | None) -> list[str]:
    if seats is not None:
        roles = [role.strip() for role in seats.split(",")]
        if players not in (None, len(roles)):
            raise click.UsageError(f"--seats names {len(roles)} seats, but {players} are playing.")
        return roles
    players = players or max(people, _USUAL_PLAYERS)
    if people > players:
        raise click.UsageError(f"{people} people do not fit in {players} seats.")
    return [_PERSON] * people + [bot] * (players - people)


def _seat(role: str, number: int, seed: int | None) -> Seat:
    from barkrules import bots
    from barkrules.cli.terminal.session import Seat

    if role == _PERSON:
        return Seat(role, None)
    bot = bot_named(role)(bots.seed_for(seed, number))
    return Seat(role, lambda game: bot.choose(bots.Seat(game, number)))


def _first(typed: str | None, names: Sequence[str], players: int) -> int | None:
    if typed is None:
        return 0
    seats: dict[str, int | None] = {"random": None}
    seats |= {str(seat + 1): seat for seat in range(players)}
    seats |= {name.casefold(): seat for seat, name in reversed(list(enumerate(names)))}
    if typed.casefold() not in seats:
        raise click.UsageError(f"--first is one of --names, a seat from 1 to {players}, or random.")
    return seats[typed.casefold()]


def _new_game(start: Callable[..., Game], can_ask: bool, screen: Screen) -> Game:
    from barkrules.cli.terminal.session import agrees_to_disable

    disabled: list[str] = []
    while True:
        try:
            return start(disabled=disabled)
        except barkrules.RuleFault as fault:
            if not (fault.rule and can_ask and agrees_to_disable(screen, fault)):
                raise
            disabled.append(fault.rule)
