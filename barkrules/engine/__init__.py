"""Plays the game. It knows the phases of a turn, and no card."""
