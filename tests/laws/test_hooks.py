"""A rule on any hook changes play as `explain` says, whichever way play reaches the hook.

The rules are written from the vocabulary. A hook that no way claims is looked for in all of them.
"""

from itertools import cycle

import pytest

from barkrules import Files
from barkrules.knowledge.explainer import Explainer
from barkrules.knowledge.plain import plain
from barkrules.runtime.state import detach, new_state
from barkrules.tools.testing import runner
from barkrules.vocabulary.hooks import HOOKS, NUMBERS
from tests.laws.ways import CARDS, WAYS

CHANGES = {
    "int": ["+= 1", "-= 1"],
    "bool": ["= true"],
    "die?": ["= loaded"],
    "face?": ["= run"],
    "[action]": ["-= fetch"],
    "[space]": ["+= j6"],
    "[dog]": ["-= bo"],
    "[walker]": ["-= first_walker", "+= first_walker"],
}
"""What a rule does to a value of each type."""
HOLDERS = {"own": 0, "shared": None, "anyone": 1}
"""Who holds the rule's card, by seat. In each case the rule is about the first walker."""
NOUNS = """
kind trial { }
var own: trial? per walker live
var shared: trial? live
var anyone: trial? per walker live
var heard: int
def is_tried(it: trial) = it == shared or any(w in walkers where it == w.own or it == w.anyone)
"""


def rules_on(name, holder):
    hook = HOOKS[name]
    whose = "other" if holder == "anyone" else "walker"
    head = f"anyone {name}" if holder == "anyone" and hook.personal else name
    test = f" when {whose}.seat == 0" * hook.personal
    if hook.form == "moment":
        credit = f"modify {head.replace('covered', 'credit')} += 1{test}\n" * ("covered" in name)
        return [f"{credit}on {head}{test} {{ heard += 1 }}"]
    if hook.form == "permission":
        return [f"allow {head}{test}", f"forbid {head}{test}"]
    return [f"modify {head} {change}{test}" for change in CHANGES[hook.type]]


def trials_of(name, holder):
    prefix = f"{name.replace('.', '_')}_{holder}"
    return {f"{prefix}_{at}": rule for at, rule in enumerate(rules_on(name, holder))}


def card(name, slug, rule):
    hook = HOOKS[name]
    if hook.about == "card" and not hook.if_named:
        # On any other card such a rule would speak of that card alone.
        return f"trial {slug} {{ }}\nrule {slug}_rule {{ {rule} when is_tried({slug}) }}"
    return f"trial {slug} {{ {rule} }}"


def card_test(name, way, *steps):
    lines = "\n".join((f"given {{ {way.given} }}".replace("{ ,", "{"), way.lead, *steps))
    return f'test "{name}" {{\n{lines}\nexpect true\n}}'


def pack_text():
    parts = ["pack mine { needs: [base] }", CARDS, NOUNS]
    for name, hook in HOOKS.items():
        parts.append(f"var seen_{NUMBERS[name]}: {hook.type}")
        for holder in HOLDERS:
            parts += [card(name, *trial) for trial in trials_of(name, holder).items()]
    for at, way in enumerate(WAYS):
        parts.append(card_test(f"{at} before", way))
        parts.append(card_test(f"{at} after", way, way.steps))
        for name, shown in way.shows.items():
            if shown:
                keep = f"seen_{NUMBERS[name]} = {shown[0]}"
                parts.append(card_test(f"{at} {name}", way, way.steps, keep))
    return "\n".join(parts)


class Bench:
    """Runs the card tests with one trial card live, and gives the position that they leave."""

    def __init__(self):
        self.suite = runner.Suite([Files({"pack.bark": pack_text()})])
        self.tests = {test.name: test for test in self.suite.tests}
        catalogue = self.suite.tests[0].catalogue
        linker, secrets = self.suite._compiled(catalogue)
        self.box, self.explainer = linker.box, Explainer(catalogue, secrets)
        self.places = {each.id.rpartition(":")[2]: each.index for each in self.box.variables}

    def run(self, name, holder=None, trial=None, must_pass=True):
        states = []

        def with_trial(*arguments, **more):
            states.append(g := new_state(*arguments, **more))
            if trial:
                held, seat = self.box.cards[f"mine:trial:{trial}"], HOLDERS[holder]
                place = self.places[holder if seat is None else f"walker.{holder}"]
                g.variables[place] = held if seat is None else {seat: held}
            return g

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(runner, "new_state", with_trial)
            result = self.suite.run(self.tests[name])
        assert result.passed or not must_pass, result.message
        return states[0]

    def read(self, g, variable):
        return plain(detach(g.variables[self.places[variable]]))


@pytest.fixture(scope="module")
def bench():
    return Bench()


def judge_moment(bench, name, at, holder):
    [trial] = trials_of(name, holder)
    before, after = (bench.run(f"{at} {when}", holder, trial) for when in ("before", "after"))
    count = bench.read(after, "heard") - bench.read(before, "heard")
    return [] if count == 1 else [f"it came {count} times"]


def judge_value(bench, name, at, holder):
    _, *about = WAYS[at].shows[name]
    faults, values = [], set()
    for trial, rule in {None: "no rule", **trials_of(name, holder)}.items():
        before = bench.run(f"{at} before", holder, trial)
        told = bench.explainer.explain(before, name, tuple(about), 0, 0)
        played = bench.read(bench.run(f"{at} {name}", holder, trial), f"seen_{NUMBERS[name]}")
        values.add(played)
        if played != told.value:
            faults.append(f"with {rule}, play shows {played}, but it is explained as {told}")
    return faults if len(values) > 1 else [*faults, "no rule changed anything"]


def is_ever_felt(bench, name):
    """Whether some rule on a hook changes what happens in any way at all."""

    def outcome(at, *trial):
        g = bench.run(f"{at} after", *trial, must_pass=False)
        return g.options, [entry[:2] for entry in g.log]

    trials = trials_of(name, "own")
    return any(
        outcome(at, "own", each) != outcome(at) for at in range(len(WAYS)) for each in trials
    )


@pytest.mark.parametrize("name", HOOKS)
def test_a_rule_changes_play_as_explain_says(bench, name):
    ways = [at for at, way in enumerate(WAYS) if name in way.shows]
    judge = judge_moment if HOOKS[name].form == "moment" else judge_value
    # Each way is tried, and each holder.
    holders = cycle(HOLDERS)
    cases = [(at, next(holders)) for at in ways * (len(HOLDERS) if len(ways) < len(HOLDERS) else 1)]
    faults = [
        f"{WAYS[at].name} ({holder}): {fault}"
        for at, holder in cases
        for fault in judge(bench, name, at, holder)
    ]
    assert not faults, "\n".join(faults)
    assert ways or is_ever_felt(bench, name), "play never asks this hook; if it does, add the way"


def test_a_hook_is_found_in_play_without_being_told_where(bench):
    assert is_ever_felt(bench, "dog.here")
    assert is_ever_felt(bench, "track.late")
