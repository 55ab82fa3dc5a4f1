"""Draws the table as one seat sees it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from barkrules.knowledge.contents import Contents, check_ruleset
from barkrules.knowledge.notes import Note, check_view
from barkrules.knowledge.view import View, WalkerView, WalkView
from barkrules.pictures import emblems
from barkrules.pictures.board import board_picture, centre
from barkrules.pictures.canvas import INK, LINE, MUTED, PAPER, WHITE, Box, Canvas
from barkrules.pictures.card_frame import HEIGHT, WIDTH, cut_out
from barkrules.pictures.cards import CardPainter
from barkrules.pictures.lettering import DOT, initials
from barkrules.vocabulary.log import HIDDEN_CARD, SUPPLIES

_PAD, _HEAD, _BOARD, _PANEL = 20, 60, 848, 340
_CARDS_ACROSS, _MOST_CARDS, _MOST_LINES = 6, 18, 40
_MOST_NOTES = 5_000
"""Far more than a picture has room for."""
_TOKEN = "#ffd65c"


def draw_view(rules: Contents, view: View) -> str:
    """All that a view shows, as SVG: the board, the market, the walkers and the packs' variables.

    Raises:
        SetupError: The view is not of a game with these packs.
    """
    check_ruleset(rules)
    check_view(rules, view)
    notes = rules.notes(view)[:_MOST_NOTES]
    board = board_picture(rules)
    _pieces(board, rules, view, notes)
    scale = min(_BOARD / board.width, 1.5 * _BOARD / board.height)
    cards = _cards(rules, view, notes)
    panels = [_walker(rules, view, walker, notes) for walker in view.walkers]
    panels.append(_shared(rules, view, notes))
    left = _HEAD + board.height * scale + cards.height
    right = _HEAD + sum(panel.height + 10 for panel in panels) - 10
    canvas = Canvas(_BOARD + _PANEL + 3 * _PAD, round(max(left, right)) + _PAD)
    canvas.rect(Box(0.5, 0.5, canvas.width - 1, canvas.height - 1), WHITE, rx=14, stroke=LINE)
    title = DOT.join(_stage(rules, view))
    canvas.write(title, Box(_PAD, 14, _BOARD, 34), 21, face="bold")
    onlooker = "a spectator" if view.seat is None else view.walkers[view.seat].name
    x = _BOARD + 2 * _PAD
    canvas.write(f"As {onlooker} sees it", Box(x, 14, _PANEL, 34), 14, fill=MUTED, align="end")
    canvas.place(board, _PAD, _HEAD, scale)
    canvas.place(cards, _PAD, _HEAD + board.height * scale)
    y: float = _HEAD
    for panel in panels:
        canvas.place(panel, x, y)
        y += panel.height + 10
    return canvas.svg(title)


def _stage(rules: Contents, view: View) -> Iterator[str]:
    if view.over:
        winners = " and ".join(view.winner_names)
        yield "Game over"
        yield f"{winners or 'No walker'} won"
        return
    yield f"Round {view.round} of {view.last_round}" if view.round else "Set-up"
    if view.turn is not None:
        yield f"{view.walkers[view.turn].name}'s turn"
    if view.phase:
        yield view.phase.capitalize()
    if view.face:
        arrow = f", {view.arrow.replace('_', ' ')}" if view.arrow else ""
        yield f"Rolled: {rules.name(view.face)}{arrow}"


def _pieces(board: Canvas, rules: Contents, view: View, notes: Iterable[Note]) -> None:
    spaces = rules.board.spaces
    for option in view.options:
        if option.space:
            x, y = centre(spaces[option.space])
            board.circle(x, y, 15, "none", stroke=INK, stroke_width=2.5, stroke_dasharray="5 2.85")
    tokens = defaultdict(list)
    for note in notes:
        for space in note.spaces:
            tokens[space].append(initials(note.label))
    for space, marks in tokens.items():
        x, y = centre(spaces[space])
        shown = marks if len(marks) <= 2 else [marks[0], f"+{len(marks) - 1}"]
        for number, mark in enumerate(shown):
            at = y + 18 * number - 9 * (len(shown) - 1)
            board.circle(x + 27, at, 9, INK)
            board.badge(mark, x + 27, at, 8, _TOKEN, INK)
    for walker in view.walkers:
        if walker.space:
            x, y = centre(spaces[walker.space])
            seats = [each.seat for each in view.walkers if each.space == walker.space]
            radius = 30 / (1 + len(seats))
            shift = 1.5 * radius * (seats.index(walker.seat) - (len(seats) - 1) / 2)
            emblems.pawn(board, x + shift, y, radius, walker.seat)


def _cards(rules: Contents, view: View, notes: Iterable[Note]) -> Canvas:
    """The market, the event and the cards that are live for the seat, in rows."""
    own = () if view.seat is None else view.walkers[view.seat].goals
    for note in notes:
        if (note.per, note.owner) == ("walker", view.seat) and rules.variables[note.variable].live:
            own += note.cards
    groups = {"MARKET": view.market, "EVENT": (view.event,), "YOURS": own}
    slots = [
        (id_, "" if number else heading)
        for heading, ids in groups.items()
        for number, id_ in enumerate(ids[:_MOST_CARDS])
        if id_
    ]
    across = max(_CARDS_ACROSS, len(slots) if len(slots) <= 8 else 0)
    step = (_BOARD + 8) / across
    scale = (step - 8) / WIDTH
    row_height = HEIGHT * scale + 32
    canvas = Canvas(_BOARD, -(-len(slots) // across) * row_height)
    painter = CardPainter(rules)
    for number, (id_, heading) in enumerate(slots):
        x, y = number % across * step, number // across * row_height
        canvas.write(heading, Box(x + 2, y + 12, step - 8, 18), 11, face="bold", fill=MUTED)
        canvas.place(cut_out(painter.paint(rules.cards[id_])), x, y + 32, scale)
    return canvas


def _panel(title: str, lines: list[tuple[str, str]], seat: int | None = None) -> Canvas:
    """Each line has a heading, which may be empty, and a text."""
    if len(lines) > _MOST_LINES:
        lines = [*lines[:_MOST_LINES], ("", f"and {len(lines) - _MOST_LINES:,} more")]
    words = Canvas(_PANEL, 0)
    indent = 0 if seat is None else 32
    if seat is not None:
        emblems.pawn(words, 26, 24, 11, seat)
    words.write(title, Box(14 + indent, 12, _PANEL - 28 - indent, 24), 16, face="bold")
    y = 42.0
    for heading, text in lines:
        y += words.write(heading, Box(14, y, _PANEL - 28, 34), 13, face="bold", centred=False)
        y += words.write(text, Box(14, y, _PANEL - 28, 120), 12.5, centred=False, least=10) + 5
    panel = Canvas(_PANEL, y + 7)
    panel.rect(Box(0, 0, panel.width, panel.height), PAPER, rx=12)
    panel.place(words, 0, 0)
    return panel


def _held(rules: Contents, note: Note) -> str:
    """The cards of a pile, if all lie face up, come with their printed fields."""
    cards = [rules.cards[id_] for id_ in note.cards]
    is_pile = rules.variables[note.variable].shape == "pile"
    if not is_pile or note.text != ", ".join(card.name for card in cards):
        return note.text
    fields = (", ".join(map(str, card.printed)) for card in cards)
    return ", ".join(
        card.name + (own and f" ({own})") for card, own in zip(cards, fields, strict=True)
    )


def _noted(rules: Contents, note: Note) -> str:
    return f"{note.label}: {_held(rules, note)}" if note.text else note.label


def _walker(rules: Contents, view: View, walker: WalkerView, notes: tuple[Note, ...]) -> Canvas:
    amounts = ((getattr(walker, supply), nouns) for supply, nouns in SUPPLIES.items())
    lines = [("", DOT.join(f"{amount} {nouns[amount != 1]}" for amount, nouns in amounts))]
    lines += [_walk(rules, walk, notes) for walk in walker.walks]
    held = {
        "Brought home": [walk.dog for walk in walker.finished],
        "Goals": walker.goals,
        "Under": [effect.card for effect in walker.effects],
        "Used": walker.used,
    }
    granted = view.granted if view.turn == walker.seat else ()
    for label, ids in *held.items(), *(("Extra action", sorts) for sorts in granted):
        if ids:
            names = (rules.name(id_) if id_ else HIDDEN_CARD for id_ in ids)
            lines.append(("", f"{label}: {', '.join(names)}"))
    own = (note for note in notes if (note.per, note.owner) == ("walker", walker.seat))
    lines += [("", _noted(rules, note)) for note in own]
    if view.scores:
        dollars = f"scores ${view.scores[walker.seat].total}"
    else:
        dollars = f"${sum(walk.pay for walk in walker.finished)} paid"
    return _panel(walker.name + DOT + dollars, lines, walker.seat)


def _walk(rules: Contents, walk: WalkView, notes: Iterable[Note]) -> tuple[str, str]:
    dog = rules.dogs[walk.dog]
    state = ", late" if walk.late else ", ready" if walk.ready else ""
    if walk.turns_left:
        state += f", {walk.turns_left} turn{'s' * (walk.turns_left > 1)} left"
    facts = [f"To {rules.name(dog.home)}", f"speed {dog.speed}", f"${dog.pay}"]
    for pet in walk.pets:
        tokens = ", ".join(token for token, value in pet if value is True)
        if tokens:
            facts.append(f"{rules.name(pet.id)}: {tokens}" if len(walk.pets) > 1 else tokens)
    facts += [
        _noted(rules, note) for note in notes if (note.per, note.owner) == ("walk", walk.number)
    ]
    return f"{dog.name}{DOT}{walk.age} of {walk.length}{state}", DOT.join(facts)


def _shared(rules: Contents, view: View, notes: Iterable[Note]) -> Canvas:
    """What belongs to no walker. A token's initials stand before its name."""
    by_label = defaultdict(list)
    for note in notes:
        if note.per not in ("walker", "walk"):
            label = f"{note.label} ({initials(note.label)})" if note.spaces else note.label
            by_label[label].append(": ".join(filter(None, (note.owner_name, _held(rules, note)))))
    lines = [(label, DOT.join(held)) for label, held in by_label.items()]
    for walk in view.loose:
        heading, facts = _walk(rules, walk, notes)
        lines.append((f"Set aside: {heading}", facts))
    decks = [(rules.decks[id_].label, deck) for id_, deck in view.decks.items()]
    for label, deck in decks:
        if any(deck.top):
            names = (rules.name(id_) if id_ else HIDDEN_CARD for id_ in deck.top)
            lines.append((f"{label}, from the top", ", ".join(names)))
    lines.append(("Cards left", "\n".join(f"{label}: {deck.size}" for label, deck in decks)))
    return _panel("On the table", lines)
