"""All that a released save may name of the bundled packs is still there, or has a correction."""

import json
import re
from functools import cache

import pytest

from barkrules import Files, SaveError
from barkrules.checker.program import can_pause, steps_in
from barkrules.saves import corrections
from barkrules.saves.corrections import Correction, Moved
from barkrules.saves.ids import with_ids
from barkrules.vocabulary.hooks import HOOKS
from barkrules.vocabulary.verbs import HEARD_ON_DEMAND
from tests.fixtures.write_saves import pauses
from tests.saves.test_format_1 import FOLDERS
from tests.saves.twins import MODULES, load, signed

ADVICE = "Old saves that name these need an entry in cards/corrections.json."
today = cache(pauses)


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def then(request):
    return json.loads((request.param / "pauses.json").read_bytes())


def renamed(then, names):
    """Today's name for each, unless it has been removed."""
    now = dict(zip(names, names, strict=True))
    for each in corrections.CORRECTIONS[then["edition"] :]:
        now = {old: with_ids(new, each.rename) for old, new in now.items() if not each.removes(new)}
    return now


def names_in(kept):
    return [each.partition(":")[0] for each in kept.split(", ")]


def test_the_engine_s_steps_still_take_their_arguments(then):
    def takes(now, types):
        widened = (re.sub(r"\w+", r"\g<0>(?: \\| \\w+)*", re.escape(each)) for each in types)
        return len(now) >= len(types) and all(map(re.fullmatch, widened, now))

    steps = today()["steps"]
    changed = [
        name
        for name, types in then["steps"].items()
        if name not in steps or not takes(steps[name], types)
    ]
    assert not changed, "A step may take more types, and more arguments at its end. That is all."


def test_every_card_variable_and_option_is_still_there(then):
    assert not set(renamed(then, then["things"]).values()) - set(today()["things"]), ADVICE


def test_every_rule_is_still_on_its_hook(then):
    moved = {
        old: new
        for old, new in renamed(then, then["rules"]).items()
        if old == new and today()["rules"].get(new) != then["rules"][old]
        if not any(old in each.renamed for each in corrections.CORRECTIONS[then["edition"] :])
    }
    assert not moved, ADVICE


def test_every_pause_still_has_its_place_and_its_locals(then):
    lost, later = [], corrections.CORRECTIONS[then["edition"] :]
    for block, (shape, *statements) in then["blocks"].items():
        for number, kept in enumerate(statements, 1):
            frame = {"block": block, "statement": number, "values": dict.fromkeys(names_in(kept))}
            frames = [frame]
            for correction in later:
                frames = corrections.frames_after(correction, frames)
            is_listed = any(f"{block} {number}" in each.pauses for each in later)
            for new in frames:
                now = today()["blocks"].get(new["block"], [None])
                needed = names_in(now[new["statement"]]) if new["statement"] < len(now) else [None]
                if not (is_listed or now[0] == shape) or not set(needed) <= set(new["values"]):
                    lost.append((block, number))
    assert not lost, ADVICE


def test_a_save_follows_the_corrections_that_came_after_it(monkeypatch, play_on):
    rules = load()
    game = play_on(rules.new_game(3, 1), until=lambda game: game.round > 2 and game._state.frames)
    true = game.save()
    block = next(each for each in json.loads(true)["position"]["frames"] if "block" in each)
    # As an earlier release might have saved it, before two names and a pause changed.
    document = json.loads(true.replace("base:difficulty", "base:level"))
    frame = next(each for each in document["position"]["frames"] if "block" in each)
    frame |= {"block": "base:def:gone", "statement": 7, "shape": "0" * 16}
    frame["values"]["self"] = frame["values"].pop("this")
    old = signed(document)
    with pytest.raises(SaveError, match="base:def:gone"):
        rules.restore(old)

    moved = Moved(block["block"], block["statement"], renamed={"self": "this"})
    later = [
        Correction(renamed={"base:level": "base:grade", "base:def:gone": "base:def:going"}),
        Correction(pauses={"base:def:going 7": moved}, renamed={"base:grade": "base:difficulty"}),
    ]
    monkeypatch.setattr(corrections, "CORRECTIONS", corrections.CORRECTIONS + later)
    assert rules.restore(old).save() == true


def test_a_save_forgets_what_has_been_removed(monkeypatch, load_text, play_on):
    ask = "rule ask { on turn.start when round == 2 { choose n from 1..2\n walker.tips += n } }\n"
    gone = """var count: int
    rule gone {
      on turn.start { count += 1, walker.treats += 1 }
      on turn.start { lasting { score 1 } }
    }"""
    game = play_on(load_text(ask + gone).new_game(2, 1), until=lambda game: game.round == 2)
    text, rules = game.save(), load_text(ask)
    with pytest.raises(SaveError, match="does not fit"):
        rules.restore(text, accept_changes=True)

    later = Correction(removed={"mine:count", "mine:rule:gone"})
    monkeypatch.setattr(corrections, "CORRECTIONS", [*corrections.CORRECTIONS, later])
    restored = rules.restore(text, accept_changes=True)
    told = [each.key for each in game.log(0) if not each.text.startswith("Count")]
    assert [each.key for each in restored.log(0)] == [key for key in told if key != "effect"]
    assert restored.view(0).walkers[0].effects == ()
    treats = restored.view(0).walkers[0].treats
    restored.play("choose:2")
    assert restored.view(0).walkers[0].treats == treats


def test_no_bundled_pause_is_renumbered_by_a_pack_that_makes_more_verbs_pause():
    def lines(*packs):
        routines = load(*MODULES, *packs)._save_index._pauses.routines
        return {
            key: [step.span for step in steps_in(routine.body) if can_pause(step)]
            for key, routine in routines.items()
        }

    moments = [name for name in sorted(HEARD_ON_DEMAND) if HOOKS[name].form == "moment"]
    triggers = "".join(f"on {moment} {{ }}\n" for moment in moments)
    heard = lines(Files({"pack.bark": f"pack p {{ needs: [base] }}\nrule r {{ {triggers} }}"}))
    moved = [key for key, spans in lines().items() if heard[key][: len(spans)] != spans]
    assert not moved, "A corrected save would resume at the wrong statement of these."
