"""A game as JSON text, and back."""

FORMAT = 1
GAME = "barkrules"
