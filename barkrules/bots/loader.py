"""Bots by name."""

from __future__ import annotations

from difflib import get_close_matches
from pkgutil import resolve_name

from barkrules import SetupError
from barkrules.bots.greedy import GreedyBot
from barkrules.bots.random import RandomBot
from barkrules.bots.search import SearchBot
from barkrules.bots.seat import BotMaker

_BUILT_IN: dict[str, BotMaker] = {"random": RandomBot, "greedy": GreedyBot, "search": SearchBot}


def load_bot(name: str) -> BotMaker:
    """What makes the bots of a name: `random`, `greedy`, `search`, or your own `module:name`.

    The last imports that module, so never pass a name that a stranger has chosen.

    Raises:
        SetupError: There is no such bot, or it does not keep to the protocol.
    """
    if not isinstance(name, str):
        raise SetupError(f"a bot's name is text, such as 'greedy', not {type(name).__name__}")
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    if ":" not in name:
        meant = get_close_matches(name.lower(), _BUILT_IN, 1)
        raise SetupError(
            f"there is no bot {name!r}; "
            + (f"did you mean {meant[0]!r}? Use " if meant else "use ")
            + f"{', '.join(_BUILT_IN)}, or module:name for your own"
        )
    try:
        maker: BotMaker = resolve_name(name)
    except Exception as error:
        raise SetupError(
            f"the bot {name!r} cannot be loaded ({type(error).__name__}: {error}); "
            "write module:name, as in my_bots:Careful, for a module that Python can import"
        ) from error
    try:
        is_bot = callable(getattr(maker(0), "choose", None))
    except Exception as error:
        raise SetupError(
            f"{name!r} must make a bot when it is called with a seed "
            f"({type(error).__name__}: {error})"
        ) from error
    if not is_bot:
        raise SetupError(f"what {name!r} makes is no bot: it has no method `choose(seat)`")
    return maker
