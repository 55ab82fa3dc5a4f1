"""Watching a recorded game, a decision at a time."""

from __future__ import annotations

from barkrules import Replay
from barkrules.cli.terminal import table
from barkrules.cli.terminal.menu import folded
from barkrules.cli.terminal.screen import Screen
from barkrules.cli.terminal.words import Words

_HELP = "Press Enter for the next decision, or type turn, round, back, end, a number, look or quit."
_COMMANDS = ("next", "turn", "round", "back", "end", "look", "quit")


class Stepper:
    def __init__(self, replay: Replay, seat: int | None, screen: Screen) -> None:
        self._replay, self._seat, self._screen = replay, seat, screen
        self._told = 0

    def run(self, at_once: bool) -> None:
        """Raises `Leaving` at the end of input."""
        replay = self._replay
        for change in replay.changes:
            if change.change in ("rules", "added"):
                self._screen.say(f"The game was played with other rules for {change.pack}.", "dim")
        if not at_once:
            self._screen.say(_HELP, "bold green")
        self._narrate()
        if at_once:
            self._go_on_until(None)
            return
        while self._obey(folded(self._screen.ask(f"{replay.decisions}/{replay.length}>"))):
            pass

    def _obey(self, typed: str) -> bool:
        """Whether to go on."""
        replay = self._replay
        command = next((each for each in _COMMANDS if each.startswith(typed)), None)
        if typed.isdecimal() and len(typed) < 10 and int(typed) <= replay.length:
            self._jump(int(typed))
        elif command == "back":
            self._jump(max(replay.decisions - 1, 0))
        elif command == "look":
            self._draw()
        elif command is None:
            self._screen.say(f"{_HELP} Numbers go from 0 to {replay.length}.", "yellow")
        elif command == "quit" or replay.decisions == replay.length:
            return False
        else:
            self._go_on_until(None if command == "end" else command)
        return True

    def _go_on_until(self, stop: str | None) -> None:
        """As far as the next decision, the next log entry of a key, or the end."""
        replay = self._replay
        while replay.decisions < replay.length:
            replay.step()
            if stop in self._narrate() or stop == "next":
                break
        if stop != "next" or replay.decisions == replay.length:
            self._draw()

    def _jump(self, decisions: int) -> None:
        self._told = self._replay.seek(decisions).view(None).log_length
        self._draw()

    def _narrate(self) -> set[str]:
        """Tell what is new, and give its keys."""
        entries = self._replay.game.log(self._seat, self._told)
        self._told += len(entries)
        self._screen.show(table.narration(entries))
        return {entry.key for entry in entries}

    def _draw(self) -> None:
        game = self._replay.game
        words = Words(game.rules, game.view(self._seat))
        self._screen.show(table.whole_table(words, [""] * game.players, self._screen.width))
        if game.over:
            self._screen.show(table.ending(words.view))
        elif self._replay.decisions == self._replay.length:
            self._screen.say("The record ends here.", "bold")
