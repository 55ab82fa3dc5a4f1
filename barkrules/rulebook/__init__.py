"""The rules of the game, a file for each chapter. It knows the phases of a turn, and no card."""
