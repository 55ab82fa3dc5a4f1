"""What the playground asks of barkrules. Each answer is JSON text."""

import json
import random
import re
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic_core import to_json
from table import Table

import barkrules
from barkrules.bots import GreedyBot
from barkrules.packs.files import FileMemory
from barkrules.tools.lsp.analysis import analyse
from barkrules.tools.lsp.completion import candidates
from barkrules.tools.lsp.cursor import cursor_at

FILE = "cards.bark"
HEADER = 'pack my_cards "My Cards" { version: "1.0.0", needs: [base] }\n'
MOST_PICTURES, MOST_PROBLEMS, MOST_COMPLETIONS = 24, 100, 2000
# Long texts are matched too, so that a line inside one is not taken for the header.
_HEADER_OR_TEXT = re.compile(r'""".*?"""|^[ \t]*pack[ \t]+(\w+)', re.MULTILINE | re.DOTALL)


def pack_id(text):
    return next(filter(None, _HEADER_OR_TEXT.findall(text)), None)


def files_of(text):
    """A header that the designer left out has a file of its own, so that no line moves."""
    return {FILE: text, "pack.bark": "" if pack_id(text) else HEADER}


def as_pack(text):
    return barkrules.Files(files_of(text))


@lru_cache(maxsize=1)
def load(text):
    return barkrules.load(as_pack(text))


@cache
def cards_of(*packs):
    return barkrules.load(*packs).cards


def own_cards(rules):
    """The cards that the designer's pack adds or changes. It needs all others, so it is last."""
    before = cards_of(*list(rules.packs)[:-1])
    return [
        card
        for card in rules.cards.values()
        if card.in_play and (card.id not in before or _printed(card) != _printed(before[card.id]))
    ]


def _printed(card):
    return card.name, card.text, card.fields, card.rules, card.pets


class StackedTable(Table):
    """Chance is manual here, and gives each of the designer's cards as soon as it can."""

    def __init__(self, rules, players, seed):
        self.stacked = {card.id for card in own_cards(rules)}
        super().__init__(rules, players, GreedyBot, seed)

    def new_game(self, seed, disabled):
        self.random, self.waiting = random.Random(seed), set(self.stacked)
        return self.rules.new_game(
            self.players, seed, names=self.names, chance="manual", disabled=disabled
        )

    def state(self, cursor):
        game = self.game
        while game.seat is None and not game.over:
            options = [each for each in game.options if each.card in self.waiting] or game.options
            [outcome] = self.random.choices(options, [each.weight for each in options])
            game.play(outcome)
            self.waiting.discard(outcome.card)
        # The only player wrote the cards, so a fault has no secret to keep.
        return super().state(cursor) | {"fault_texts": list(map(str, self.faults.values()))}


class Workbench:
    def __init__(self):
        # The language server's analysis wants a folder, though all its text comes from memory.
        self._scratch = TemporaryDirectory()
        self._folder = Path(self._scratch.name, "the pack").resolve()
        self._folder.mkdir()
        for name in files_of(""):
            (self._folder / name).touch()
        self._memory = FileMemory()
        self._analysis = None
        self._table = None

    def answer(self, request, arguments):
        """Calls a method. A request that fails gives an object with an `error`."""
        try:
            return to_json(getattr(self, request)(*json.loads(arguments))).decode()
        except barkrules.BarkError as error:
            return json.dumps({"error": str(error)})

    def check(self, text):
        """What `barkrules.check` finds, without reading the base game for each key."""
        texts = {str(self._folder / name): each for name, each in files_of(text).items()}
        self._analysis = analyse(self._folder, texts, self._memory)
        found = sorted(self._analysis.diagnostics, key=lambda each: each.severity != "error")
        return [
            each.model_dump() | {"is_in_text": Path(each.path).name == FILE}
            for each in found[:MOST_PROBLEMS]
        ]

    def complete(self, text, line, column):
        """What the language server would offer there, with the names of the last check."""
        analysis, cursor = self._analysis, cursor_at(text.split("\n"), line, column)
        if not (analysis and analysis.catalogue and cursor):
            return []
        found = candidates(analysis.catalogue, analysis.pack, cursor)
        return [
            {"name": it.name, "sort": it.sort, "signature": it.signature, "doc": it.doc or it.text}
            for it in islice(found, MOST_COMPLETIONS)
        ]

    def pictures(self, text):
        rules = load(text)
        offers = {offer for card in rules.cards.values() for offer in card.offers}
        cards = [card for card in own_cards(rules) if card.design == card.id not in offers]
        cards.sort(key=lambda card: text.find(f" {card.id.rpartition(':')[2]} "))

        def draw(card):
            is_board = card.id == rules.board.id
            svg = barkrules.draw_board(rules) if is_board else barkrules.draw_card(rules, card)
            return {"name": card.name, "svg": svg, "is_board": is_board}

        return {"pictures": list(map(draw, cards[:MOST_PICTURES])), "cards": len(cards)}

    def test(self, text):
        return barkrules.run_tests(as_pack(text)).results

    def download(self, text):
        whole = text if pack_id(text) else f"{HEADER}\n{text}"
        return {"name": f"{pack_id(whole)}.bark", "text": whole}

    def deal(self, text, players, seed=None):
        self._table = StackedTable(load(text), players, seed)

    def table(self, request, body):
        return json.loads(self._table.answer(request, json.dumps(body)).json)
