"""The picture that a notebook shows of a card, a board or a view."""

from __future__ import annotations

from barkrules.knowledge.contents import Contents
from barkrules.knowledge.info import CardInfo
from barkrules.knowledge.model import Pictured
from barkrules.knowledge.view import View
from barkrules.pictures.board import draw_board
from barkrules.pictures.cards import draw_card
from barkrules.pictures.view import draw_view


def draw(rules: Contents, subject: Pictured) -> str:
    if isinstance(subject, CardInfo):
        return draw_card(rules, subject)
    return draw_view(rules, subject) if isinstance(subject, View) else draw_board(rules)
