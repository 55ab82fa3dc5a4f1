"""Every built-in hook. Importing the day brings in each chapter, which enters its own."""

from barkrules.rulebook import day
from barkrules.rulebook.pieces import decks, events
from barkrules.runtime.dispatch import BUILT_IN
from barkrules.vocabulary.hooks import HOOKS

__all__ = ["BUILT_IN", "day", "decks", "events"]

assert BUILT_IN.keys() == HOOKS.keys(), f"no chapter asks {HOOKS.keys() - BUILT_IN.keys()}"
