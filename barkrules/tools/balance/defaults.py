"""Apart from the rest, so that the command's help can name them without loading it."""

GAMES = 1_000
PLAYERS = 4
BOT = "greedy"
MARGIN = 8.0
"""About half of what a dog pays."""
