"""Finding what a board leaves out: dogs without a home, spaces without a way, and steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator

from barkrules.checker.board import drawing
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import CardSpec, Layout, SpaceSpec, Term
from barkrules.syntax import tree


def warn_of_board(catalogue: Catalogue, packs: Collection[str]) -> None:
    assert catalogue.layout is not None
    ways = _Ways(catalogue, catalogue.layout)
    _warn_of_homeless_dogs(catalogue, catalogue.layout, packs)
    _warn_of_islands(catalogue, catalogue.layout, ways, packs)
    _warn_of_missing_steps(catalogue, ways, packs)


class _Ways:
    def __init__(self, catalogue: Catalogue, layout: Layout) -> None:
        self._walls = layout.walls
        self._by_place = {(space.column, space.row): space for space in layout.spaces}
        self._stops = [space for space in layout.spaces if space.train]
        self._links: dict[SpaceSpec, list[SpaceSpec]] = defaultdict(list)
        for card in catalogue.cards.values():
            if card.kind == "link" and card.in_play:
                self._links[card.traits["from"]].append(card.traits["to"])
                self._links[card.traits["to"]].append(card.traits["from"])

    def _beside(self, space: SpaceSpec) -> Iterator[SpaceSpec]:
        for across, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            other = self._by_place.get((space.column + across, space.row + down))
            if other and frozenset((space.id, other.id)) not in self._walls:
                yield other

    def onward(self, space: SpaceSpec) -> list[SpaceSpec]:
        return [*self._beside(space), *self._links[space], *(self._stops if space.train else ())]

    def has_step(self, origin: SpaceSpec, target: SpaceSpec) -> bool:
        is_diagonal = abs(origin.column - target.column) == abs(origin.row - target.row) == 1
        is_open = any(target in self._beside(corner) for corner in self._beside(origin))
        return target in self.onward(origin) or (is_diagonal and is_open)


def _warn_of_homeless_dogs(catalogue: Catalogue, layout: Layout, packs: Collection[str]) -> None:
    """A dog's author hears of it at the dog, and the author of another board at its map."""
    board_pack, map_span = drawing(layout.board)
    homes = {space.neighborhood for space in layout.spaces}
    strangers: dict[CardSpec, list[CardSpec]] = defaultdict(list)
    for dog in catalogue.cards.values():
        if dog.kind != "dog" or not dog.in_play or dog.traits["home"] in homes:
            continue
        pack, span = [
            (layer.pack, member.value.span)
            for layer in dog.layers
            for member in layer.body
            if isinstance(member, tree.Field) and member.name.text == "home"
        ][-1]
        if pack in packs and (board_pack in catalogue.sees[pack] or board_pack not in packs):
            message = f"`{dog.traits['home'].slug}` is not on the board, so this dog is never dealt"
            catalogue.findings.add("W204", span, message)
        elif board_pack in packs:
            strangers[dog.traits["home"]].append(dog)
    for home, dogs in strangers.items():
        whose = ", ".join(f"`{pack}`" for pack in dict.fromkeys(dog.pack for dog in dogs))
        many = "1 dog" if len(dogs) == 1 else f"{len(dogs)} dogs"
        message = f"`{home.slug}` is not on this board, which leaves out {many} of {whose}"
        advice = f"write `extend neighborhood {home.pack}.{home.slug} {{ becomes: ... }}`"
        catalogue.findings.add("W204", map_span, f"{message}; {advice}")


def _warn_of_islands(
    catalogue: Catalogue, layout: Layout, ways: _Ways, packs: Collection[str]
) -> None:
    pack, span = drawing(layout.board)
    islands: list[list[SpaceSpec]] = []
    seen: set[SpaceSpec] = set()
    for start in layout.spaces if pack in packs else ():
        if start not in seen:
            seen.add(start)
            islands.append([start])
            for space in islands[-1]:
                new = [other for other in dict.fromkeys(ways.onward(space)) if other not in seen]
                seen.update(new)
                islands[-1] += new
    for island in sorted(islands, key=len, reverse=True)[1:]:
        more = f" and {len(island) - 1} more" if len(island) > 1 else ""
        message = f"no step leads to `{island[0].id}`{more} from the rest of the board"
        catalogue.findings.add("W208", span, message)


def _named_steps(test: Term | None) -> Iterator[tuple[SpaceSpec, SpaceSpec]]:
    """The steps that a condition names by both their ends."""
    for term in test.walk() if test else ():
        pairs = (
            [each.parts for each in term.parts if each.applies("equal")] if term.op == "and" else []
        )
        ends = {
            field.data.name: space.data
            for pair in pairs
            for field, space in (pair, pair[::-1])
            if field.op == "primitive" and isinstance(space.data, SpaceSpec)
        }
        if "step.from" in ends and "step.to" in ends:
            yield ends["step.from"], ends["step.to"]


def _warn_of_missing_steps(catalogue: Catalogue, ways: _Ways, packs: Collection[str]) -> None:
    rules = {rule: None for card in catalogue.cards.values() for rule in card.rules}
    for rule in rules:
        is_about_steps = rule.pack in packs and rule.hook and "step" in rule.hook.binds
        for origin, target in _named_steps(rule.routine.condition) if is_about_steps else ():
            if not ways.has_step(origin, target):
                link = f"link bridge {{ from: {origin.id}, to: {target.id}, open: false }}"
                message = f"the board has no step from `{origin.id}` to `{target.id}`"
                catalogue.findings.add("W207", rule.routine.span, f"{message}; declare `{link}`")
