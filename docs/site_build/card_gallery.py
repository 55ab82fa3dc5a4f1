"""Pictures of the bundled cards, beside their card text."""

from html import escape

from markup import box, fence
from pack_tables import bundled, source_of

import barkrules

# Each kind that is shown, and its heading. Dogs follow, with the text of one for each pack.
KINDS = {
    "event": "Events",
    "goal": "Goals",
    "base:review": "Reviews",
    "action": "Actions",
    "face": "Faces of the dice",
    "base:rival": "Rivals",
    "five_boroughs:borough": "Boroughs",
    "five_boroughs:item": "Items",
}


def _cards(kind):
    """One of each design that a pack declares as a card of its own."""
    _, rules = bundled()
    return [
        card
        for card in rules.cards.values()
        if card.kind == kind and card.design == card.id
        if card.pack in rules.packs and "/" not in card.id
    ]


def _path(id_):
    return f"gallery/{id_.replace(':', '-')}.svg"


def _image(card):
    return f'<img src="../{_path(card.id)}" alt="{escape(card.name)}" loading="lazy">'


def _text(card):
    catalogue, _ = bundled()
    span = catalogue.cards[card.id].span
    return fence("bark", source_of(span), "Invented stand-in" if "stand_in_" in span.path else None)


def pictures():
    _, rules = bundled()
    yield _path(rules.board.id), barkrules.draw_board(rules)
    for kind in (*KINDS, "dog"):
        for card in _cards(kind):
            yield _path(card.id), barkrules.draw_card(rules, card)


def cards():
    _, rules = bundled()
    yield "## The board"
    yield _image(rules.board)
    for kind, heading in KINDS.items():
        yield f"## {heading}"
        for card in _cards(kind):
            yield box("shown-card", _image(card), _text(card))
    yield "## Standing rules"
    yield "These have no card on the table. A pack can `extend`, `replace` or `remove` each."
    for pack in rules.packs.values():
        if standing := [rule for rule in _cards("rule") if rule.pack == pack.id]:
            yield f"### Rules of {pack.name}"
            yield from map(_text, standing)
    yield "## Dogs"
    for pack in rules.packs.values():
        if dogs := [dog for dog in _cards("dog") if dog.pack == pack.id]:
            yield f"### {pack.name}"
            yield _text(dogs[0])
            yield f'<div class="gallery">{"".join(map(_image, dogs))}</div>'


FILLERS = {"the cards": cards}
