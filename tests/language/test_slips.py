"""Each name that the example packs use is misspelt in turn."""

from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import pytest

import barkrules
from barkrules.checker.bodies.names import nodes_in
from barkrules.diagnostics import Findings, nearest
from barkrules.loading import diagnose
from barkrules.packs.reading import read_packs
from barkrules.syntax import tree
from barkrules.syntax.parser import parse
from tests.example_packs import EXAMPLES, with_needs

# A large pack leans on its needs and is slow to check, so only a few of its slips are tried.
MOST_SLIPS, FEW_SLIPS = 300, 6
BINDERS = (tree.Let, tree.For, tree.Each, tree.Choose, tree.MenuOption, tree.Parameter)
NAMED = (tree.Card, tree.Variable, tree.Hook, tree.Def, tree.Enum, tree.Group)
ALWAYS_KEPT = ("neighborhood", "board", "activity", "action", "face", "die")
NEEDLESS_FIELDS = ("text", "when", "actions", "side")


def used_words(declaration):
    nodes = list(nodes_in(declaration))
    new = [node.name for node in nodes if isinstance(node, BINDERS)]
    new += [node.id for node in nodes if isinstance(node, NAMED)]
    new += [node.id for node in nodes if isinstance(node, tree.Kind) and not node.extends]
    new += [word for node in nodes if isinstance(node, tree.Enum) for word in node.members]
    return [
        node for node in nodes if isinstance(node, tree.Word) and not any(node is n for n in new)
    ]


def misspelt(word, turn):
    """A capital, a doubled letter, two swapped or one dropped, by turns."""
    middle = len(word) // 2
    before, pair, after = word[: middle - 1], word[middle - 1 : middle + 1], word[middle + 1 :]
    slips = [word.capitalize()]
    if len(word) > 2 and word[-1].isalpha():
        slips += [before + pair + pair[1] + after, before + pair[::-1] + after]
    if len(word) > 5 and word[-1].isalpha():
        slips.append(before + pair[0] + after)
    slips = [slip for slip in slips if slip != word]
    return slips[turn % len(slips)]


def lightened(pack, text):
    """A pack with its names but none of its doings, nor the cards that the text cannot mean."""
    kept = []
    for node in pack.declarations:
        if isinstance(node, tree.Def):
            kept.append(replace(node, body=()))
        elif isinstance(node, tree.Change):
            continue
        elif not isinstance(node, tree.Card):
            kept.append(node)
        elif node.kind.text in ALWAYS_KEPT or node.id.text in f"{text} aku time_flies tip_jar":
            kept.append(replace(node, body=hollow(node.body)))
    return replace(pack, declarations=tuple(kept))


def hollow(body):
    return tuple(
        replace(member, body=hollow(member.body) if isinstance(member, tree.Group) else ())
        if isinstance(member, (tree.Group, tree.Do))
        else member
        for member in body
        if isinstance(member, (tree.Group, tree.Do))
        or (isinstance(member, tree.Field) and member.name.text not in NEEDLESS_FIELDS)
    )


def errors_with(sources, declaration, text):
    """The errors when one declaration, and no test but it, is read afresh from some text."""
    findings = Findings()
    *needed, pack = sources.packs
    others = (n for n in pack.declarations if n is not declaration and type(n) is not tree.Test)
    parsed = parse(text, place_of(declaration).path, findings).declarations
    packs = [*needed, replace(pack, declarations=(*others, *parsed))]
    diagnose(replace(sources, packs=packs), findings)
    return [each for each in findings.sorted() if each.severity == "error"]


def place_of(declaration):
    return getattr(declaration, "span", None) or declaration.id.span


def own_lines(declaration, text):
    """A file's lines, all blank but for those of one declaration."""
    lines, first = text.split("\n"), place_of(declaration).line
    rest = takewhile(lambda line: not line[:1].isalpha(), lines[first:])
    return [""] * (first - 1) + [lines[first - 1], *rest]


def slips_in(pack, texts):
    """For each use of a name: its declaration, that one's lines, and its own line misspelt."""
    written = (node for node in pack.declarations if place_of(node).path in texts)
    uses = ((node, word) for node in written for word in used_words(node))
    for turn, (declaration, word) in enumerate(uses):
        path, number, column, end = word.span
        lines = own_lines(declaration, texts[path])
        *roots, last = word.text.split(".")
        slip, line = ".".join([*roots, misspelt(last, turn)]), lines[number - 1]
        yield declaration, lines, number, line[: column - 1] + slip + line[end - 1 :]


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_each_slip_gives_one_error_whose_suggestion_mends_it(folder):
    sources = read_packs(with_needs(folder), Findings())
    *needed, pack = sources.packs
    texts = sources.files[-1].texts
    whole = " ".join(texts.values())
    wrong = []
    slips = list(slips_in(pack, texts))
    if len(slips) <= MOST_SLIPS and len(needed) == 1:
        sources = replace(sources, packs=[*(lightened(each, whole) for each in needed), pack])
    else:
        slips = slips[:: len(slips) // FEW_SLIPS]
    for declaration, lines, number, line in slips:
        meant, lines[number - 1] = lines[number - 1], line
        errors = errors_with(sources, declaration, "\n".join(lines))
        mended = [
            (e.line, f"{line[: e.column - 1]}{e.suggestion}{line[e.end_column - 1 :]}")
            for e in errors
        ]
        if mended != [(number, meant)]:
            wrong.append(f"{line.strip()} -> {[error.message for error in errors]}")
    assert slips
    assert not wrong, "\n".join(wrong)


def test_eight_slips_over_three_files_come_in_one_run(write_pack):
    pack = write_pack(
        "event fog {\n  modify move.distanse -= 1\n  on move.edn { trak(walker) }\n}",
        dogs="dog rex {\n  home: lincoln_sqare, size: small\n  likes: Splash\n"
        "  sped: 4, length: 3\n}",
        goals="gaol rich {\n  score walker.tpis\n}",
    )
    found = [(Path(e.path).stem, e.line, e.suggestion) for e in barkrules.check(pack)]
    assert found == [
        ("cards", 2, "move.distance"),
        ("cards", 3, "move.end"),
        ("cards", 3, "track"),
        ("dogs", 2, "lincoln_square"),
        ("dogs", 3, "splash"),
        ("dogs", 4, "speed"),
        ("goals", 1, "goal"),
        ("goals", 2, "tips"),
    ]


def test_a_message_reads_as_the_manual_shows(check_text):
    [error] = check_text("event fog {\n\n  modify move.distanse -= 2\n}")
    assert str(error) == (
        "cards.bark:3:10: error B204: there is no value `move.distanse`; "
        "did you mean `move.distance`?"
    )
    assert error.end_column == 23


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("ot", "to"), ("dgo", "dog"), ("DOG", "dog"), ("dogg", "dog"), ("x", None), ("zebra", None)],
)
def test_the_nearest_word(typed, meant):
    assert nearest(typed, ["to", "do", "dog", "w"]) == meant


def test_a_field_like_no_other_lists_those_that_there_are(write_pack):
    [found] = barkrules.check(write_pack("goal g { score count(walker.carried) }"))
    assert "it has `seat`" in found.message
    assert "`dogs`" in found.message
