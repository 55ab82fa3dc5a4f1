"""Tools for the authors of cards."""
