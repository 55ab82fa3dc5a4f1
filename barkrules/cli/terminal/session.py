"""One sitting at the table: who decides, what they are told, and what they may type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from barkrules import BarkError, Game, LogEntry, Option, RuleFault, bots
from barkrules.cli.output import count
from barkrules.cli.terminal import guide, table
from barkrules.cli.terminal.keeping import SaveFiles
from barkrules.cli.terminal.menu import Menu, folded
from barkrules.cli.terminal.reasons import reasons
from barkrules.cli.terminal.screen import Leaving, Screen
from barkrules.cli.terminal.words import Words, joined, pawn, plain
from barkrules.tools.atomic import describe

_COMMANDS = {
    "look": ("", "Draw the table again."),
    "map": ("", "Name the neighborhoods and their actions."),
    "rules": ("", "Say how to play."),
    "card": ("NAME", "Say what a card does, or what a word such as treats means."),
    "log": ("[ROUND]", "Tell the last two rounds again, or one round, or `all`."),
    "hint": ("", "Say what a bot would do in your place."),
    "why": ("[NAME]", "Explain your numbers, or why a space, dog or action is not on offer."),
    "score": ("", "Show your score so far."),
    "undo": ("", "Take back what you typed, unless it led to a roll or a reveal."),
    "save": ("[FILE]", "Save the game, for `barkrules play --resume FILE`."),
    "quit": ("", "Save and leave."),
    "help": ("", "Show this."),
}
_ALIASES = {"?": "help", "h": "help", "q": "quit", "exit": "quit"}


class Seat(NamedTuple):
    role: str
    bot: Callable[[Game], Option | str] | None
    """None for a person."""


def agrees_to_disable(screen: Screen, fault: RuleFault) -> bool:
    screen.say(f"A card misbehaved: {fault}", "red")
    while True:
        answer = folded(screen.ask("Switch that rule off and go on? (yes, no, quit)"))
        if answer in ("q", "quit"):
            raise Leaving
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")


class Session:
    def __init__(self, game: Game, seats: Sequence[Seat], screen: Screen, files: SaveFiles) -> None:
        self.game = game
        self._seats, self._screen, self._files = seats, screen, files
        self._people = [number for number, seat in enumerate(seats) if seat.bot is None]
        self._viewer = self._people[0] if len(self._people) == 1 else None
        """Whose secrets the screen may show."""
        self._told = dict.fromkeys((None, *self._people), self._start_of_round())
        """How much of the log each person has read; None stands for the room."""
        self._drawn: object = None

    def _start_of_round(self) -> int:
        entries = reversed(self.game.log(None))
        return next((entry.number for entry in entries if entry.key == "round"), 0)

    def run(self) -> None:
        """Play to the end. Raises `Leaving` if the people stop before it."""
        if self._people:
            self._screen.say("Bark Avenue. Type `rules` to learn it, or `help`.", "bold green")
        while True:
            try:
                if self.game.over:
                    return self._finish()
                self._decide()
            except RuleFault as fault:
                if fault.rule is None or not self._people:
                    raise
                if agrees_to_disable(self._screen, fault):
                    self.game.disable(fault.rule)

    def _decide(self) -> None:
        seat = self.game.seat
        if seat is None:
            return self._follow_the_table()
        if bot := self._seats[seat].bot:
            if not self._people and self.game.round != self._drawn:
                self._drawn = self.game.round
                self._narrate(whole_turns=True)
            return self.game.play(bot(self.game))
        if seat != self._viewer:
            self._hand_over(seat)
        self._narrate()
        return self._wait_for_answer(f"{self.game.names[seat]}>", self._present())

    def _follow_the_table(self) -> None:
        """Ask what a real die or deck gave. Whoever it is for types it, as it may be a secret."""
        seat = self.game.prompt.args.get("seat")
        if isinstance(seat, int) and seat in self._people and seat != self._viewer:
            self._hand_over(seat)
        self._narrate()
        asked, told = self.game.prompt, self._told[self._viewer]
        self._wait_for_answer("Table>", self._present_chance())
        new = self.game.log(self._viewer, told)
        if self.game.prompt == asked and new and str(new[0].target).endswith(".discards"):
            self._screen.say("That card is discarded, so draw another.", "yellow")

    def _present_chance(self) -> Menu:
        game, screen = self.game, self._screen
        menu = Menu(Words(game.rules, game.view(None).model_copy(update={"options": game.options})))
        screen.say("")
        screen.say(game.prompt, "bold")
        if "deck" in game.prompt.args:
            # A list of what is left would tell which cards the others hold.
            screen.say("Type a few letters of its name.", "dim")
        else:
            screen.show(menu.lines())
        return menu

    def _wait_for_answer(self, prompt: str, menu: Menu) -> None:
        game, revision = self.game, self.game.revision
        while self.game is game and game.revision == revision:
            self._obey(self._screen.ask(prompt), menu)

    def _finish(self) -> None:
        self._viewer = self._viewer if len(self._people) == 1 else None
        self._narrate()
        words = self._words()
        self._screen.show(table.whole_table(words, self._roles(), self._screen.width))
        self._screen.show(table.ending(words.view))

    def _words(self) -> Words:
        return Words(self.game.rules, self.game.view(self._viewer))

    def _roles(self) -> list[str]:
        return [seat.role for seat in self._seats]

    def _hand_over(self, seat: int) -> None:
        if self._screen.is_watched:
            if self._viewer is not None:
                self._screen.clear()
            self._viewer = None
            self._narrate()
            name = self.game.names[seat]
            typed = self._screen.ask(f"{name}, press Enter when the others look away.")
            if folded(typed) in ("q", "quit"):
                raise Leaving
            self._screen.clear()
        self._viewer, self._drawn = seat, None

    def _narrate(self, *, whole_turns: bool = False) -> None:
        entries = self.game.log(self._viewer, self._told[self._viewer])
        if whole_turns:
            entries = entries[
                : max((n for n, e in enumerate(entries) if e.key == "turn"), default=0)
            ]
        self._screen.show(table.narration(entries))
        self._told[self._viewer] += len(entries)
        self._told[None] = max(self._told.values())

    def _present(self, *, in_full: bool = False) -> Menu:
        """The whole table is drawn once a turn, and whenever a space is to be chosen."""
        words, screen = self._words(), self._screen
        view = words.view
        is_new_turn = view.round > 0 and self._drawn != (view.round, view.turn)
        if in_full or is_new_turn or any(option.space for option in view.options):
            self._drawn = view.round, view.turn
            screen.show(table.whole_table(words, self._roles(), screen.width))
        elif view.phase == "action" and view.turn is not None and view.turn == view.seat:
            screen.show(["", table.walker_panel(words, view.walkers[view.turn], "")])
        screen.say("")
        screen.show(_question(words))
        menu = Menu(words)
        screen.show(menu.lines())
        return menu

    def _obey(self, typed: str, menu: Menu) -> None:
        word, _, rest = typed.replace("\t", " ").partition(" ")
        command = _ALIASES.get(word.lower(), word.lower())
        meant = [] if command in _COMMANDS and not rest else menu.named(typed)
        if not meant and command in _COMMANDS:
            try:
                self._run_command(command, rest.strip(), menu)
            except (BarkError, ValueError) as error:
                self._screen.say(f"That did not work: {error}", "yellow")
            except OSError as error:
                self._screen.say(f"That did not work: {describe(error)}", "yellow")
            return
        meant = meant or menu.matching(typed)
        if option := menu.one_of(meant):
            self.game.play(option)
        elif meant:
            listed = ", ".join(f"{menu.keys[option.id]} {option.label}" for option in meant)
            self._screen.say(f"That could be: {listed}. Type its number.", "yellow")
        else:
            self._screen.say(self._correction(typed), "yellow")

    def _correction(self, typed: str) -> str:
        typed = folded(typed)[:100]
        if typed in self.game.rules.board.spaces:
            return f"{typed} is not on offer. `why {typed}` says why."
        labels = [folded(option.label) for option in self.game.options]
        if near := get_close_matches(typed, [*_COMMANDS, *labels], n=1, cutoff=0.7):
            return f"Did you mean `{near[0]}`?"
        if self.game.seat is None and "deck" in self.game.prompt.args:
            return "No card that is left in this deck has such a name. `undo` takes one back."
        return "Type a number or a name from the list, or `help`."

    def _run_command(self, command: str, argument: str, menu: Menu) -> None:
        screen, game = self._screen, self.game
        match command:
            case "look" if game.seat is None:
                screen.show(table.whole_table(self._words(), self._roles(), screen.width))
                self._present_chance()
            case "hint" | "why" if game.seat is None:
                screen.say("First type what the table shows.", "yellow")
            case "score" if self._viewer is None:
                screen.say("Scores count secret goals, so ask in your own turn.", "yellow")
            case "look":
                self._present(in_full=True)
            case "map":
                screen.show([table.neighborhoods(game.rules)])
            case "rules" if not argument:
                screen.show(guide.how_to_play(self._words()))
            case "card" | "rules":
                screen.show(guide.look_up(self._words(), folded(argument)))
            case "log":
                self._recount(folded(argument))
            case "hint":
                self._suggest(menu)
            case "why":
                screen.show(map(plain, reasons(game, self._words(), folded(argument))))
            case "score":
                assert self._viewer is not None
                own = [game.score(self._viewer)]
                screen.show([table.score_table(own, game.contenders(), self._words().view)])
            case "undo":
                self._undo()
            case "save":
                self._save(argument)
            case "quit":
                raise Leaving
            case _:
                screen.say("To decide, type a number from the list, a space such as c4, or a word")
                screen.say("from the option, such as a dog's name. You can also type:")
                rows = (
                    (Text(f"  {name} {argument}", "bold cyan"), text)
                    for name, (argument, text) in _COMMANDS.items()
                )
                screen.show([table.grid(rows)])

    def _recount(self, asked: str) -> None:
        """Tell again what the viewer may know of some rounds. Set-up is round 0."""
        rounds: list[list[LogEntry]] = [[]]
        for entry in self.game.log(self._viewer):
            if entry.key == "round":
                rounds.append([])
            rounds[-1].append(entry)
        choices = {"": rounds[-2:], "all": rounds} | {str(n): [r] for n, r in enumerate(rounds)}
        if asked not in choices:
            advice = f"Type `log`, `log all`, or `log` and a round from 0 to {len(rounds) - 1}."
            self._screen.say(advice, "yellow")
        elif entries := [entry for each in choices[asked] for entry in each]:
            self._screen.show(table.narration(entries))
        else:
            self._screen.say("Nothing has happened yet.")

    def _suggest(self, menu: Menu) -> None:
        """The bot knows no more than the person, and says the same each time that it is asked."""
        option = bots.GreedyBot().choose(bots.Seat.deciding(self.game))
        self._screen.say(f"A bot would type {menu.keys[option.id]}: {option.label}")

    def _undo(self) -> None:
        """Bots would only decide again, so it goes back to what a person typed."""
        earlier = self.game.copy()
        while earlier.can_undo:
            earlier.undo()
            if earlier.seat is None or earlier.seat in self._people:
                length = earlier.view(None).log_length
                self._told = {who: min(told, length) for who, told in self._told.items()}
                self.game = earlier
                self._screen.say("Taken back.")
                return
        self._screen.say("There is nothing to take back since the last roll or reveal.", "yellow")

    def _save(self, name: str) -> None:
        if name:
            path = Path(name.strip("\"'"))
            path = path.expanduser() if path.parts[:1] == ("~",) else path
            self._files.save(self.game, path)
        else:
            path = self._files.rescue(self.game)
        self._screen.say_unbroken(f"Saved to {path}")


def _question(words: Words) -> list[Text]:
    """The prompt, after the card or the roll that led to it."""
    view = words.view
    assert view.seat is not None
    lines, aside = [], ""
    if view.asker:
        if words.rules.cards[view.asker].text:
            lines.append(plain(f"{words.name(view.asker)}: {words.rules.cards[view.asker].text}"))
    elif view.phase == "move" and view.face:
        arrow = f"The arrow points {view.arrow.replace('_', ' ')}." if view.arrow else ""
        lines.append(joined(("You rolled", words.card(view.face), arrow), " "))
    elif view.phase == "action":
        aside = f"({count(view.actions_left, 'action')} left)"
    return [*lines, joined((pawn(view.seat), plain(view.prompt, "bold"), plain(aside, "dim")), " ")]
