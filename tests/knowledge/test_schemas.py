import json

import pytest
from jsonschema import Draft202012Validator

import barkrules
from barkrules.resources import data_folder


def shipped(name):
    return json.loads((data_folder("schemas") / f"{name}.schema.json").read_bytes())


def errors(name, instances):
    validator = Draft202012Validator(shipped(name))
    assert instances
    return [error.message for each in instances for error in validator.iter_errors(each)]


def as_json(models):
    return [json.loads(model.model_dump_json()) for model in models]


def test_the_shipped_schemas_are_those_of_the_models():
    files = {path.name.partition(".")[0] for path in data_folder("schemas").glob("*.json")}
    advice = "run `python -m barkrules.tools.schemas`"
    assert {name: shipped(name) for name in files} == barkrules.json_schemas(), advice


@pytest.mark.parametrize("name", barkrules.json_schemas())
def test_each_is_a_schema_that_refuses_something(name):
    Draft202012Validator.check_schema(shipped(name))
    assert errors(name, [{"unheard_of": 1}])


def test_a_game_fits_the_schemas(every_module, play_on):
    game, views, saves, values, refusals = every_module.new_game(2, seed=1), [], [], [], []

    def look(game):
        if game.revision % 9 == 0:
            views.append(game.view(game.seat))
            saves.append(json.loads(game.save()))
            values.append(game.explain("move.distance", seat=game.seat))
            refusals.append(game.why_not("take:base:action:advertise/x", seat=game.seat))

    views.append(play_on(game, until=look).view(None))
    assert errors("view", as_json(views)) == []
    assert errors("option", [each for view in as_json(views) for each in view["options"]]) == []
    assert errors("log_entry", as_json(game.log(0))) == []
    assert errors("explanation", as_json(values)) == []
    assert errors("refusal", as_json(refusals)) == []
    assert errors("save", saves[:3]) == []


def test_what_a_client_needs_beside_views_fits_too(every_module, play_on):
    rules, game = every_module, play_on(every_module.new_game(1, seed=1))
    for name, models in {
        "card": rules.cards.values(),
        "board": [rules.board],
        "deck": rules.decks.values(),
        "variable": rules.variables.values(),
        "setting": rules.settings.values(),
        "note": rules.notes(game.view(0)),
        "score": game.scores(),
        "contender": game.contenders(),
    }.items():
        assert errors(name, as_json(models)) == []
    assert errors("record", [json.loads(game.record())]) == []


def test_diagnostics_fit_their_schema(write_pack):
    found = barkrules.check(write_pack("event fog { modify move.distanse -= 1 }"))
    assert errors("diagnostic", as_json(found)) == []


def test_an_exported_pack_fits_its_schema(tmp_path):
    barkrules.export_pack("five_boroughs", tmp_path / "pack.json")
    assert errors("pack", [json.loads((tmp_path / "pack.json").read_bytes())]) == []
