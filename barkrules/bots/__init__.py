"""Players that are programs. They use only the public API, and know no card by name."""

from barkrules.bots.greedy import GreedyBot
from barkrules.bots.loader import load_bot
from barkrules.bots.random import RandomBot
from barkrules.bots.search import SearchBot
from barkrules.bots.seat import Bot, BotMaker, Seat, play_out, seed_for

__all__ = [
    "Bot",
    "BotMaker",
    "GreedyBot",
    "RandomBot",
    "SearchBot",
    "Seat",
    "load_bot",
    "play_out",
    "seed_for",
]
