"""Which cards a test plays with."""

from __future__ import annotations

from dataclasses import replace

from barkrules.checker.catalogue import Catalogue
from barkrules.checker.passes import check_packs
from barkrules.packs.pack import Pack
from barkrules.syntax import tree


def alone(catalogue: Catalogue, pack: str) -> Catalogue:
    """A pack with only those that it needs, so that no other can change what its tests mean."""
    needed = _needed(catalogue, pack)
    is_whole = len(needed) == len(catalogue.packs)
    return catalogue if is_whole else check_packs(needed, catalogue.findings)


def with_made_up(catalogue: Catalogue, pack: str, test: tree.Test) -> tuple[Catalogue, str]:
    """The same, and last a pack of what a test makes up. Gives that pack's id too."""
    id_ = f"{pack}_test"
    while id_ in catalogue.packs:
        id_ += "_"
    made_up = replace(
        catalogue.packs[pack],
        id=id_,
        needs=(tree.Word(pack, test.span),),
        declarations=test.declarations,
    )
    return check_packs([*_needed(catalogue, pack), made_up], catalogue.findings), id_


def _needed(catalogue: Catalogue, pack: str) -> list[Pack]:
    return [each for each in catalogue.packs.values() if each.id in catalogue.sees[pack]]
