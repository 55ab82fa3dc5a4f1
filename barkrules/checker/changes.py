"""One pack's `extend`, `replace` and `remove` on the cards of another."""

from __future__ import annotations

from collections.abc import Iterable

from barkrules.checker.cards import conflict, declare_offers, stray
from barkrules.checker.catalogue import CORE, Catalogue
from barkrules.checker.program import CardSpec, Layer
from barkrules.diagnostics import Span
from barkrules.syntax import tree
from barkrules.vocabulary import limits


class Changes:
    """Applies `extend`, `replace` and `remove`, pack by pack."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.replaced_by: dict[CardSpec, str] = {}
        self.removed_by: dict[CardSpec, set[str]] = {}
        self.seen: set[tuple[str, str]] = set()
        self.strays: list[CardSpec] = []
        """Stand-ins for cards that could not be found, so that their new text is still checked."""
        self.added = 0
        self.by_kind: dict[str, list[CardSpec]] = {}
        for card in catalogue.cards.values():
            if not card.offered_by:
                self.by_kind.setdefault(card.kind, []).append(card)

    def apply(self, pack: str, changes: Iterable[tree.Change]) -> None:
        # Sweeping changes come first, and replacements before extensions, whatever the file order.
        for node in sorted(changes, key=lambda node: (node.id is not None, node.verb == "extend")):
            self._apply(pack, node)

    def _apply(self, pack: str, node: tree.Change) -> None:
        catalogue, fail = self.catalogue, self.catalogue.findings.add
        kind = catalogue.kind_named(node.kind, pack)
        cards = self._targets(pack, kind.id, node) if kind else []
        if not (kind and cards):
            key = f"{pack}:stray:{len(self.strays)}"
            self.strays.append(stray(catalogue, Layer(pack, key, node.body), node.span))
            return
        key = f"{cards[0].id}@{pack}" if node.id else f"{pack}:{kind.id}:every"
        key += "+" * (node.verb == "extend")
        if (node.verb, key) in self.seen:
            fail("B201", node.span, f"this pack already has such a `{node.verb}`; join the two")
            return
        self.seen.add((node.verb, key))
        self.added += len(cards) * len(node.body) if node.id is None else 0
        if node.id is None and node.body and self.added > limits.STORED_ITEMS:
            most = f"{limits.STORED_ITEMS:,} fields and rules"
            fail("B504", node.span, f"`extend every` can add at most {most} to all cards together")
            return
        if node.verb == "remove" and (node.body or node.name):
            fail("B403", node.span, "`remove` takes no name or braces")
        if node.verb == "replace" and node.id is None:
            fail("B403", node.span, "`replace` takes one card; use `remove every` and new cards")
        layer = Layer(pack, key, node.body)
        declare_offers(catalogue, layer, kind.id)
        for card in cards:
            card.name = node.name or card.name
            if node.verb == "remove":
                card.in_play = False
                self.removed_by.setdefault(card, set()).add(pack)
            elif node.verb == "extend":
                card.layers.append(layer)
            else:
                self._replace(card, layer, node.span)

    def _targets(self, pack: str, kind: str, node: tree.Change) -> list[CardSpec]:
        catalogue = self.catalogue
        if node.id is None:
            others = catalogue.sees[pack] - {CORE, pack}
            cards = [card for card in self.by_kind.get(kind, ()) if card.pack in others]
            if not cards:
                message = f"the packs in `needs` have no {node.kind.text} to {node.verb}"
                catalogue.findings.add("B205", node.span, f"{message}; `every` skips your own")
            return cards
        entry = catalogue.find(node.id, pack, f"value:{kind}")
        if entry is None:
            message = f"there is no {node.kind.text} `{node.id.text}` to {node.verb}"
            catalogue.unknown(
                "B205", node.id, pack, message, catalogue.words(pack, f"value:{kind}")
            )
        elif entry.pack == CORE:
            message = "this action is built in; change it with `action.take` or `action.price`"
            catalogue.findings.add("B403", node.id.span, message)
        return [entry.thing] if entry and entry.pack != CORE else []

    def _replace(self, card: CardSpec, layer: Layer, span: Span) -> None:
        sees = self.catalogue.sees[layer.pack]
        earlier = self.replaced_by.get(card)
        if earlier and earlier not in sees:
            conflict(self.catalogue, span, earlier, layer.pack, f"replace `{card.id}`")
        self.replaced_by[card] = layer.pack
        self.catalogue.dropped += card.layers
        card.layers = [layer, *(other for other in card.layers[1:] if other.pack not in sees)]
        card.in_play = self.removed_by.get(card, set()) <= sees
