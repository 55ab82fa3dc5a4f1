"""Draws the table: the event, the market, the walkers, and whatever the packs keep."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from barkrules import Contender, LogEntry, Note, Ruleset, Score, View, WalkerView, WalkView
from barkrules.cli.output import count
from barkrules.cli.terminal.board import BoardPicture, tints
from barkrules.cli.terminal.words import Words, joined, pawn, plain

_Rows = Iterable[Sequence[RenderableType]]


def grid(rows: _Rows, gap: int = 2) -> Table:
    """Aligned columns without lines. The last column wraps."""
    listed = list(rows)
    table = Table.grid(padding=(0, gap))
    for _ in range(len(listed[0]) - 1 if listed else 0):
        table.add_column(overflow="fold", max_width=30)
    table.add_column(overflow="fold")
    for row in listed:
        table.add_row(*row)
    return table


def whole_table(words: Words, roles: Sequence[str], width: int) -> Iterator[RenderableType]:
    """`roles` says who sits in each seat."""
    view = words.view
    stage = f"Round {view.round} of {view.last_round}" if view.round else "Set-up"
    yield Rule(Text(stage, "bold"), style="green")
    if view.market and not view.over:
        yield _market(words)
    shared = list(_shared(words))
    panels = [walker_panel(words, walker, roles[walker.seat]) for walker in view.walkers]
    shared += [(plain(label, "cyan"), joined(held)) for label, held in words.leftovers().items()]
    if shared:
        yield grid(shared)
    yield ""
    yield from panels
    if not view.over:
        yield ""
        yield from BoardPicture(words.rules, view).lines(width)


def _market(words: Words) -> Table:
    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style="cyan")
    for heading in "Market", "Home", "Size", "Likes":
        table.add_column(heading, overflow="fold", max_width=20)
    for heading in "Spd", "Len", "Pay":
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for dog in map(words.rules.dogs.__getitem__, words.view.market):
        table.add_row(
            plain(dog.name, "bold"),
            plain(words.home(dog)),
            joined((pet.size for pet in dog.pets), "\n"),
            joined((words.name(pet.likes) for pet in dog.pets), "\n"),
            str(dog.speed),
            str(dog.length),
            Text(f"${dog.pay}", "green"),
            words.quirks(dog),
        )
    return table


def _shared(words: Words) -> Iterator[tuple[Text, Text]]:
    if words.view.event:
        yield Text("Event", "cyan"), words.card(words.view.event)
    for walk in words.view.loose:
        yield Text("Set aside", "cyan"), _walk(words, walk, True)
    for id_, deck in words.view.decks.items():
        if any(deck.top):
            top = f"on top: {words.value(deck.top)}"
            yield plain(words.rules.decks[id_].label, "cyan"), plain(top)
    for note in words.variables(None):
        yield plain(note.label, "cyan"), _contents(words, note)


def _cards_in(words: Words, note: Note) -> tuple[str, ...]:
    """The cards whose text matters while they lie there. For dogs, names will do."""
    is_short = words.rules.variables[note.variable].type in ("dog", "neighborhood")
    all_face_up = note.text == words.value(note.cards)
    return note.cards if all_face_up and not is_short else ()


def _contents(words: Words, note: Note) -> Text:
    if cards := _cards_in(words, note):
        return joined(map(words.card, cards), "\n")
    return plain(note.text or "yes")


def walker_panel(words: Words, walker: WalkerView, role: str) -> Table:
    """The viewer's own cards come with their text, and the others' by name."""
    is_own = walker.seat == words.view.seat
    role = "you" if is_own else role
    supplies = (
        plain(f"${sum(walk.pay for walk in walker.finished)} paid", "green"),
        count(walker.tips, "tip"),
        count(walker.treats, "treat"),
        count(walker.coffee, "sip"),
        count(walker.stars, "star"),
    )
    heading = (
        plain(f"{walker.name} ({role})" if role else walker.name, "bold"),
        f"on {walker.space}" if walker.space else "",
        joined(supplies),
    )
    lines = [joined(heading, "  ")]
    for walk in walker.walks:
        lines.append(_walk(words, walk, is_own))
    lines += [Text.assemble(("Goal: ", "dim"), words.card(goal)) for goal in walker.goals if goal]
    brief = []
    for note in words.variables(("walker", walker.seat)):
        cards = _cards_in(words, note) if words.rules.variables[note.variable].live else []
        if is_own and cards:
            label = plain(f"{note.label}: ", "dim")
            lines += [Text.assemble(label, words.card(card)) for card in cards]
        else:
            brief.append(words.variable(note))
    effects = tuple(effect.card for effect in walker.effects)
    granted = words.view.granted if words.view.turn == walker.seat else ()
    extras = (("Extra action", sorts) for sorts in granted)
    for title, ids in ("Under", effects), ("Used", walker.used), *extras:
        if ids:
            brief.append(Text.assemble((f"{title}: ", "dim"), plain(words.value(ids))))
    return grid([(pawn(walker.seat), joined((*lines, joined(brief, "; ")), "\n"))], gap=1)


def _walk(words: Words, walk: WalkView, is_own: bool) -> Text:
    dog = words.rules.dogs[walk.dog]
    state, colour = ("late", "red") if walk.late else ("ready", "green") if walk.ready else ("", "")
    if walk.turns_left:
        state += f", {count(walk.turns_left, 'turn')} left"
    tokens = [
        joined(
            plain(token, "yellow")
            for token in ("pooped", "photographed", "happy", "treated")
            if getattr(pet, token)
        )
        for pet in walk.pets
    ]
    if len(tokens) > 1:
        tokens = [
            joined((pet.name, held), ": ")
            for pet, held in zip(dog.pets, tokens, strict=True)
            if held
        ]
    summary = joined(
        (
            plain(dog.name, "bold"),
            plain(f"{walk.age}/{walk.length} {state}".rstrip(), colour),
            f"to {words.home(dog)}",
            joined(tokens, "; "),
            words.notes(("walk", walk.number)),
        ),
        "  ",
    )
    traits = joined((words.pets(dog), f"speed {dog.speed}", f"${dog.pay}", words.quirks(dog)))
    traits.stylize("dim")
    return Text.assemble(summary, "\n  ", traits) if is_own else summary


def neighborhoods(rules: Ruleset) -> Table:
    """The key to the board."""
    styles = tints(rules.board)
    return grid(
        (
            plain(f" {each.fields['key']} ", styles[id_]),
            plain(each.name, "bold"),
            plain("Park" if each.park else each.side or "", "dim"),
            joined(rules.actions[action].name for action in each.actions),
        )
        for id_, each in rules.board.neighborhoods.items()
    )


def narration(entries: Iterable[LogEntry]) -> Iterator[RenderableType]:
    """A paragraph for each turn and for what happens between turns."""
    paragraphs: list[tuple[int | None, list[Text]]] = []
    for entry in entries:
        if entry.key in ("turn", "round", "end") or not paragraphs:
            paragraphs.append((entry.seat if entry.key == "turn" else None, []))
        says_nothing = entry.hidden and (entry.key == "choice" or entry.seat is None)
        if entry.key != "turn" and not says_nothing:
            style = "bold" if entry.key in ("round", "event", "drop_off", "end") else ""
            paragraphs[-1][1].append(plain(entry.text, style))
    for seat, sentences in paragraphs:
        if sentences:
            yield grid([("  " if seat is None else pawn(seat), joined(sentences, " "))], gap=1)


def score_table(scores: Sequence[Score], contenders: Sequence[Contender], view: View) -> Table:
    table = Table(box=box.SIMPLE, show_footer=True, padding=(0, 1), collapse_padding=True)
    table.add_column("", "Total", overflow="fold")
    for score in scores:
        heading = plain(view.walkers[score.seat].name)
        table.add_column(heading, _dollars(score.total), justify="right", no_wrap=True)
    for contender in contenders:
        table.add_column(
            plain(contender.name), _dollars(contender.total), justify="right", overflow="fold"
        )
    everyone: list[Score | Contender] = [*scores, *contenders]
    for line in dict.fromkeys(line for score in everyone for line in score.lines):
        amounts = (_dollars(each.lines[line]) if line in each.lines else "" for each in everyone)
        table.add_row(plain(line), *amounts)
    return table


def _dollars(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount)}"


def ending(view: View) -> Iterator[RenderableType]:
    yield Rule(Text("Final score", "bold"), style="green")
    yield score_table(view.scores, view.contenders, view)
    winners = view.winner_names
    verdict = "share the win" if len(winners) > 1 else "wins"
    yield plain(f"{' and '.join(winners) or 'No walker'} {verdict}.", "bold green")
