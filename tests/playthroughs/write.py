"""Writes seeded games as text, so that any change of play shows as a diff.

After a change that is meant, run `python -m tests.playthroughs.write` and read `git diff`.

A line with `?` is a decision: the seat, what is asked, and the options, with `*` before the one
that was played. An indented line is a log entry: its key, seat, arguments and `<source`. What only
some seats know is followed by those seats, as in `rex@0`. Ids are without their pack and kind.
"""

import re
from functools import cache
from pathlib import Path

import barkrules
from tests.example_packs import EXPANSIONS
from tests.playthroughs.walker import Walker

FOLDER = Path(__file__).parent / "games"
ROOT = Path(__file__).parents[2]
MODULES = ("five_boroughs", "double_dogs", "concrete_jungle")
EXAMPLES = ("buried_bones", "house_rules", "my_own_box", "snow_day")
MIXES = {
    "base": (),
    **{module: (module,) for module in MODULES},
    "all_modules": MODULES,
    **{example: (ROOT / "docs" / "examples" / example,) for example in EXAMPLES},
    "expansions": EXPANSIONS,
}
GAMES = [(mix, players) for mix in MIXES for players in range(1, 6)]

PACKS = "|".join(Path(pack).name for pack in (*EXAMPLES, *EXPANSIONS))
PREFIX = re.compile(rf"\b(?:core|base|{PACKS}):(?:\w+:)?|^prompt\.")


def path_of(mix, players):
    return FOLDER / f"{mix}_{players}.txt"


@cache
def rules_of(mix):
    return barkrules.load(*MIXES[mix])


def short(value):
    if isinstance(value, (list, tuple)):
        return f"[{','.join(map(short, value))}]"
    return "-" if value is None else PREFIX.sub("", str(value))


def decision_line(game, played):
    words, last_verb = [], None
    for option in game.options:
        verb, colon, rest = short(option.id).partition(":")
        mark = "*" if option == played else ""
        words.append(f"{mark}{rest}" if verb == last_verb else f"{verb}{colon}{mark}{rest}")
        if mark and not colon:
            words[-1] = f"*{verb}"
        last_verb = verb
    return f"{short(game.seat)}? {short(game.prompt.key)} {' '.join(words)}"


def as_known(values):
    """One value as the spectator and then each seat has it."""
    public, *private = map(short, values)
    if all(value == public for value in private):
        return public
    return "/".join(
        f"{value}@{''.join(str(seat) for seat, own in enumerate(private) if own == value)}"
        for value in dict.fromkeys(private)
        if value != public
    )


def log_lines(game, since):
    logs = [game.log(seat, since) for seat in (None, *range(game.players))]
    for entries in zip(*logs, strict=True):
        first = entries[0]
        names = dict.fromkeys(name for entry in entries for name in entry.args)
        # It only picks the line's wording, and changes no play.
        names.pop("reason", None)
        words = [first.key, as_known(entry.seat for entry in entries)]
        words += [as_known(entry.args.get(name) for entry in entries) for name in names]
        words += [short(first.route[1:-1])] if first.route[1:-1] else []
        source = as_known(entry.source for entry in entries)
        yield " " + " ".join(words if source == "-" else [*words, f"<{source}"])


def playthrough(mix, players):
    rules, seed = rules_of(mix), f"{mix} {players}"
    game = rules.new_game(players, seed=sum(seed.encode()))
    walker = Walker(rules, seed)
    lines, logged = [], 0
    while True:
        news = list(log_lines(game, logged))
        lines += news
        logged += len(news)
        if game.over:
            break
        option = walker.pick(game)
        lines.append(decision_line(game, option))
        game.play(option)
    for score in game.scores():
        parts = ", ".join(f"{name} {dollars}" for name, dollars in sorted(score.lines.items()))
        lines.append(f"score {score.seat}: {score.total} = {parts}")
    lines.append(f"winners: {short(game.winners)}")
    return "\n".join(lines) + "\n"


def main():
    FOLDER.mkdir(exist_ok=True)
    for game in GAMES:
        path_of(*game).write_text(playthrough(*game), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
