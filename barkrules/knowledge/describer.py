"""Describes a ruleset's packs, each part when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.program import Layer
from barkrules.knowledge.info import (
    ActionInfo,
    BoardInfo,
    CardInfo,
    DeckInfo,
    DieInfo,
    DogInfo,
    FieldInfo,
    LinkInfo,
    NeighborhoodInfo,
    PackInfo,
    PetInfo,
    SettingInfo,
    SpaceInfo,
    VariableInfo,
)
from barkrules.knowledge.model import FrozenDict
from barkrules.knowledge.plain import plain
from barkrules.knowledge.texts.templates import (
    card_text,
    field_labels,
    help_text,
    pack_name,
    templates_of,
)
from barkrules.packs.art import Art, gives
from barkrules.runtime.box import Box, Setting
from barkrules.runtime.cards import Action, Card, Die, Dog, Neighborhood, Pet, Thing
from barkrules.runtime.naming import plainly
from barkrules.syntax import tree
from barkrules.syntax.printer import show
from barkrules.text import Text
from barkrules.vocabulary import limits
from barkrules.vocabulary.phrases import NOTHING, listed, quoted
from barkrules.vocabulary.types import COSTS, OFFER_FIELDS

if TYPE_CHECKING:
    from barkrules.knowledge.contents import Contents

_Info = TypeVar("_Info", bound=CardInfo)

_KINDS: dict[type[Card], type[CardInfo]] = {
    Dog: DogInfo,
    Die: DieInfo,
    Action: ActionInfo,
    Neighborhood: NeighborhoodInfo,
}


class Describer:
    def __init__(self, ruleset: Contents, catalogue: Catalogue, box: Box) -> None:
        self._ruleset = ruleset
        self._catalogue = catalogue
        self._box = box

    @cached_property
    def packs(self) -> Mapping[str, PackInfo]:
        return FrozenDict(
            (
                id_,
                PackInfo(
                    id=id_,
                    name=pack_name(id_, pack.name),
                    version=pack.version,
                    digest=pack.digest,
                    needs=tuple(need.text for need in pack.needs),
                ),
            )
            for id_, pack in self._catalogue.packs.items()
        )

    @cached_property
    def cards(self) -> Mapping[str, CardInfo]:
        dealt = {card: deck.id for deck in self._box.decks for card in deck.cards}
        # One `extend every` is a layer of many cards.
        written: dict[str, tuple[str, ...]] = {}
        labels = {kind: field_labels(self._catalogue, kind) for kind in self._catalogue.kinds}
        cards = {}
        for id_, card in self._box.cards.items():
            rules: tuple[str, ...] = ()
            for layer in self._catalogue.cards[card.design.id].layers:
                if layer.key not in written:
                    written[layer.key] = _rules_in(layer, card)
                rules += written[layer.key]
            own = self._printed(card, labels.get(card.kind, {}))
            cards[id_] = _card(card, rules, own, dealt.get(card), self.art(id_))._of(self._ruleset)
        return FrozenDict(cards)

    def _printed(self, card: Card, labels: dict[str, Text]) -> tuple[FieldInfo, ...]:
        traits = self._catalogue.kinds[card.kind].traits if labels else {}
        return tuple(
            FieldInfo(
                id=name,
                label=label,
                text=NOTHING
                if value is True
                else _in_words(value, traits[name].type.name == "text"),
            )
            for name, label in labels.items()
            if (value := card.traits.get(name)) is not False and value not in (None, (), "")
        )

    def art(self, id_: str) -> Art | None:
        """The last pack to give a card a picture has its way."""
        for layer in reversed(self._catalogue.cards[self._box.cards[id_].design.id].layers):
            if art := self._catalogue.packs[layer.pack].art:
                for member in layer.body:
                    if isinstance(member, tree.Field) and gives(art, member):
                        return art[member.name.span]
        return None

    def _cards_of(self, kind: type[_Info]) -> Mapping[str, _Info]:
        return FrozenDict((id_, card) for id_, card in self.cards.items() if isinstance(card, kind))

    @cached_property
    def dogs(self) -> Mapping[str, DogInfo]:
        return self._cards_of(DogInfo)

    @cached_property
    def dice(self) -> Mapping[str, DieInfo]:
        return self._cards_of(DieInfo)

    @cached_property
    def actions(self) -> Mapping[str, ActionInfo]:
        return self._cards_of(ActionInfo)

    @cached_property
    def neighborhoods(self) -> Mapping[str, NeighborhoodInfo]:
        return self._cards_of(NeighborhoodInfo)

    @cached_property
    def board(self) -> BoardInfo:
        board = self._box.board
        spaces = [
            SpaceInfo(
                id=space.id,
                column=space.column,
                row=space.row,
                neighborhood=space.neighborhood.id,
                park=space.park,
                train=space.train,
                neighbors=tuple(other.id for other in space.neighbors),
            )
            for space in board.spaces
        ]
        return BoardInfo(
            id=board.id,
            name=board.label,
            columns=1 + max(space.column for space in spaces),
            rows=1 + max(space.row for space in spaces),
            spaces={space.id: space for space in spaces},
            walls=tuple(
                (space.id, other.id)
                for space in spaces
                for place in ((space.column + 1, space.row), (space.column, space.row + 1))
                if (other := board.by_place.get(place)) and other.id not in space.neighbors
            ),
            links=tuple(
                LinkInfo(id=link.id, name=link.label, ends=(space.id, other.id), open=link.open)
                for space in board.spaces
                for other, link in space.links
                if space is link.traits["from"]
            ),
            neighborhoods={each.id: self.neighborhoods[each.id] for each in board.neighborhoods},
        )._of(self._ruleset)

    @cached_property
    def names(self) -> Mapping[str, Text]:
        box = self._box
        pets = [pet for card in box.cards.values() if isinstance(card, Dog) for pet in card.pets]
        return {each.id: each.label for each in (*pets, *box.choices.values(), *box.cards.values())}

    @cached_property
    def templates(self) -> Mapping[str, str]:
        return FrozenDict(templates_of(self._catalogue, self._box))

    @cached_property
    def settings(self) -> Mapping[str, SettingInfo]:
        return FrozenDict((id_, _setting(each)) for id_, each in self._box.settings.items())

    @cached_property
    def variables(self) -> Mapping[str, VariableInfo]:
        return FrozenDict(
            (
                each.id,
                VariableInfo(
                    id=each.id,
                    label=each.label,
                    text=help_text(each.id, each.text),
                    type=each.type.name,
                    shape=each.type.shape,
                    per=each.per,
                    default=plain(each.default),
                    live=each.live,
                    secret=each.secret,
                    quiet=each.quiet,
                ),
            )
            for each in self._box.variables
            if each.form in ("var", "pile") and each.type.shape != "deck"
        )

    @cached_property
    def decks(self) -> Mapping[str, DeckInfo]:
        decks = {}
        for deck in self._box.decks:
            spec = self._catalogue.variables[deck.id]
            decks[deck.id] = DeckInfo(
                id=deck.id,
                label=deck.label,
                text=help_text(deck.id, spec.text),
                kind=spec.type.name,
                cards=tuple(card.id for card in deck.cards),
                secret=spec.secret,
            )
        return FrozenDict(decks)

    @cached_property
    def option_ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._option_ids()))

    def _option_ids(self) -> Iterator[str]:
        box = self._box
        pets = [pet.id for dog in self.dogs.values() for pet in dog.pets]
        yield from ("roll", "track", "end_turn", "decline")
        yield from (space.move.id for space in box.board.spaces)
        yield from sorted(box.offers)
        yield from (f"{deed}:{dog}" for deed in ("pick_up", "drop_off") for dog in self.dogs)
        yield from (f"treat:{pet}" for pet in pets)
        chosen = (
            *sorted(box.choices),
            *sorted(word for enum in self._catalogue.enums.values() for word in enum.members),
            *("true", "false"),
            *(f"walker:{seat}" for seat in range(limits.PLAYERS)),
            *box.board.by_id,
            *box.cards,
            *pets,
        )
        yield from (f"choose:{id_}" for id_ in chosen)


def _rules_in(layer: Layer, card: Card) -> tuple[str, ...]:
    def is_printed(member: tree.Member) -> bool:
        if isinstance(member, tree.Field):
            name = member.name.text
            return name == "text" or not (isinstance(card, Action) and name in OFFER_FIELDS)
        return isinstance(member, tree.Group) and member.keyword.text == "pet"

    return tuple(show(member) for member in layer.body if not is_printed(member))


def _in_words(value: Any, is_text: bool) -> Text:
    if type(value) is tuple:
        return listed([_in_words(item, is_text) for item in value])
    if isinstance(value, Thing):
        return value.label
    return quoted(value) if is_text else plainly(value)


def _card(
    card: Card,
    rules: tuple[str, ...],
    printed: tuple[FieldInfo, ...],
    deck: str | None,
    art: Art | None,
) -> CardInfo:
    fields = {name: plain(value) for name, value in card.traits.items()}
    fields.pop("text", "")
    kind = _KINDS.get(type(card), CardInfo)
    typed: dict[str, Any] = {name: fields[name] for name in kind.model_fields.keys() & fields}
    if isinstance(card, Neighborhood):
        typed["spaces"] = plain(card.spaces)
    elif isinstance(card, Action):
        costs = {supply: getattr(card, supply) for supply in COSTS}
        typed |= {"during": card.during, "once": card.once, "costs": costs}
    # A pack's own field may be called `rules` or `deck`, so the card's own facts come last.
    typed |= {
        "id": card.id,
        "kind": card.kind,
        "pack": card.pack,
        "name": card.label,
        "text": card_text(card),
        "art": art and art.path,
        "fields": fields,
        "printed": printed,
        "pets": tuple(map(_pet, card.pets)) if isinstance(card, Dog) else (),
        "rules": rules,
        "offers": tuple(offer.action.id for offer in card.offers if offer.action is not card),
        "design": card.design.id,
        "deck": deck,
        "in_play": card.in_play,
    }
    return kind(**typed)


def _pet(pet: Pet) -> PetInfo:
    return PetInfo(
        id=pet.id,
        name=pet.label,
        size=pet.size,
        likes=pet.likes.id,
        avoids=pet.avoids,
        solo=pet.solo,
    )


def _setting(setting: Setting) -> SettingInfo:
    variable, valid = setting
    return SettingInfo(
        id=variable.id,
        name=variable.id.partition(":")[2],
        label=variable.label,
        text=help_text(variable.id, variable.text),
        default=variable.default,
        values=() if isinstance(valid, range) else valid,
        min=valid[0] if isinstance(valid, range) else None,
        max=valid[-1] if isinstance(valid, range) else None,
    )
