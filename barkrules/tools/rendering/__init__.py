"""A pack's pictures as files, to print or to play with."""
