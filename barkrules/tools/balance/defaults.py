"""Apart from the rest, so that the command's help can name them without loading it."""

MOST_GAMES = 4_000
PLAYERS = 4
BOT = "greedy"
MARGIN = 5.0
"""About a third of what a dog pays."""
