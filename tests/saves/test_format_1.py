"""Every release opens the saves of the formats before it."""

import json

import pytest

from barkrules.checker.pauses import Pauses, frame_locals
from tests.fixtures.write_saves import SAVES, facts_of
from tests.saves.twins import MIXES, ROOT, load

FOLDERS = sorted((ROOT / "tests" / "fixtures").glob("format_*"))


def opened(name, folder=FOLDERS[0]):
    return load(*SAVES[name][0]).restore((folder / f"{name}.save.json").read_bytes())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("name", SAVES)
def test_it_opens_as_it_was_and_plays_on(name, folder, play_on):
    game = opened(name, folder)
    assert facts_of(game) == json.loads((folder / "facts.json").read_bytes())[name]
    assert play_on(game).round == 17


def test_each_stands_where_its_name_says():
    assert opened("set_up").round == 0
    assert opened("mid_move").options[0].kind == "move"
    assert opened("nested_choice").options[0].card.startswith("five_boroughs:item:")
    assert {option.kind for option in opened("manual_chance").options} == {"chance"}
    assert opened("solo").view(0).settings["base:difficulty"] == "expert"
    assert opened("finished").winners


@pytest.mark.parametrize("packs", MIXES[1:4], ids=["modules", "hush", "both"])
def test_saves_know_the_locals_of_a_frame_in_the_compilers_order(packs):
    index = load(*packs)._save_index
    for key, block in index.box.blocks.items():
        assert (
            tuple(local.name for local in frame_locals(Pauses(index.catalogue).routines[key]))
            == block.names
        )
