"""A client that knows no pack and reads no English. It passes `mypy --strict`.

It plays a game with named seats in a made-up language, across a restart and a pack update, and
then replays it. Run it with `python typed_client.py [PACK...]`.
"""

import random
import re
import sys

import barkrules
from barkrules import Files, Game, IllegalOption, LogEntry, Ruleset, Text, View, WalkView

ME = 0
NAMES = ["Ann", "Bo"]
UPDATE_IN_ROUND = 9
ACCENTS = dict(zip("aeiouAEIOU", "áéíóúÁÉÍÓÚ", strict=True))


def house_pack(version: str, name: str) -> Files:
    header = f'pack house {{ version: "{version}", needs: [base] }}'
    rule = f'rule gift "{name}" {{ rounds: [2, 12], on turn.start {{ walker.tips += 1 }} }}'
    return Files({"pack.bark": f"{header}\n{rule}\n"})


def accented(template: str) -> str:
    """Stands in for a translator, who must leave each `{name}` as it is."""
    pieces: list[str] = re.split(r"(\{[\w.]+\})", template)
    pieces[::2] = ["".join(ACCENTS.get(each, each) for each in piece) for piece in pieces[::2]]
    return "".join(pieces)


class Host:
    """One run of the server, with the packs as they are at its start."""

    def __init__(self, *packs: str | Files) -> None:
        self.rules = barkrules.load(*packs)
        self.language = {key: accented(text) for key, text in self.rules.templates().items()}

    def say(self, *words: Text | int) -> None:
        print(*self.rules.translate(words, self.language))


def describe_walk(rules: Ruleset, walk: WalkView) -> tuple[Text | int, ...]:
    dog = rules.dogs[walk.dog]
    return dog.name, rules.name(dog.home), walk.age, walk.length, walk.turns_left or 0


def draw(host: Host, view: View) -> None:
    host.say(*map(host.rules.name, view.market))
    for walker in view.walkers:
        host.say(walker.name, walker.tips, *map(host.rules.name, filter(None, walker.goals)))
        for walk in walker.walks:
            host.say(*describe_walk(host.rules, walk))
    for note in host.rules.notes(view):
        host.say(note.owner_name, note.label, note.text)


def take_turn(host: Host, game: Game, pick: random.Random) -> None:
    view = game.view(ME)
    draw(host, view)
    if view.phase == "move" and view.asker is None:
        host.say(game.explain("move.distance", seat=ME).text)
    if view.market and (refusal := game.why_not(f"pick_up:{view.market[0]}", seat=ME)):
        host.say(refusal.text)
    option = pick.choice(view.options)
    host.say(game.prompt, option.label)
    for _ in range(2):  # A double click.
        try:
            game.play(option, seat=ME, revision=view.revision)
        except IllegalOption as error:
            host.say(error.text)


class Follower:
    """A player's copy of the log, which outlasts the server."""

    def __init__(self) -> None:
        self.log: list[LogEntry] = []
        self._cursor: str | None = None

    def catch_up(self, host: Host, game: Game) -> None:
        news = game.news(ME, self._cursor)
        self.log[news.start :], self._cursor = news.entries, news.cursor
        for entry in news.entries:
            host.say(entry.text)


def play(host: Host, game: Game, follower: Follower, until_round: int | None = None) -> None:
    pick = random.Random(7)
    while not game.over and game.round != until_round:
        if game.seat == ME:
            take_turn(host, game, pick)
        else:
            game.play(pick.choice(game.options))
        follower.catch_up(host, game)


def main(packs: list[str]) -> None:
    host, follower = Host(*packs, house_pack("1.0", "Gift")), Follower()
    game = host.rules.new_game(len(NAMES), names=NAMES)
    play(host, game, follower, UPDATE_IN_ROUND)
    save = game.save()

    host = Host(*packs, house_pack("1.1", "Small Gift"))
    game = host.rules.restore(save)
    play(host, game, follower)

    replay = barkrules.Replay(host.rules, game.record())
    while replay.decisions < replay.length:
        replay.step()
    assert list(replay.game.log(ME)) == follower.log
    final = replay.game.view(ME)
    for score in final.scores:
        for line, dollars in score.lines.items():
            host.say(line, dollars)
        host.say(final.walkers[score.seat].name, score.total)
    host.say(*final.winner_names)


if __name__ == "__main__":
    main(sys.argv[1:])
