"""Every release opens the saves of format 1."""

import json

import pytest

from barkrules.checker.pauses import Pauses, frame_locals
from tests.fixtures.write_saves import SAVES, facts_of, pauses
from tests.saves.twins import MIXES, ROOT, load

FOLDER = ROOT / "tests" / "fixtures" / "format_1"


def read(name):
    return json.loads((FOLDER / name).read_bytes())


def opened(name):
    return load(*SAVES[name][0]).restore((FOLDER / f"{name}.save.json").read_bytes())


@pytest.mark.parametrize("name", SAVES)
def test_it_opens_as_it_was_and_plays_on(name, play_on):
    game = opened(name)
    assert facts_of(game) == read("facts.json")[name]
    assert play_on(game).round == 17


def test_each_stands_where_its_name_says():
    assert opened("set_up").round == 0
    assert opened("mid_move").options[0].kind == "move"
    assert opened("nested_choice").options[0].card.startswith("five_boroughs:item:")
    assert {option.kind for option in opened("manual_chance").options} == {"chance"}
    assert opened("solo").view(0).settings["base:difficulty"] == "expert"
    assert opened("finished").winners


@pytest.mark.parametrize("part", ["steps", "blocks"])
def test_all_that_a_pending_choice_may_name_is_as_it_was(part):
    then, now = read("pauses.json")[part], pauses()[part]
    changed = sorted(name for name in then.keys() | now.keys() if then.get(name) != now.get(name))
    assert not changed, (
        "Saves made in the middle of these may no longer open. One that was changed or removed "
        "needs a migration in barkrules/saves/frames.py; then record it in pauses.json."
    )


@pytest.mark.parametrize("packs", MIXES[1:4], ids=["modules", "hush", "both"])
def test_saves_know_the_locals_of_a_frame_in_the_compilers_order(packs):
    index = load(*packs)._save_index
    for key, block in index.box.blocks.items():
        assert (
            tuple(local.name for local in frame_locals(Pauses(index.catalogue).routines[key]))
            == block.names
        )
