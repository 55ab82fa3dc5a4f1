"""Runs a game for its host: each call all or nothing, with undo."""
