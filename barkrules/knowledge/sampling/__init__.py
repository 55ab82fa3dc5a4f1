"""Copies of a game in which all that a seat does not know is dealt afresh."""
