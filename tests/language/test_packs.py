import os
import pickle
import shutil
from itertools import permutations
from pathlib import Path

import pytest

from barkrules.diagnostics import Findings
from barkrules.packs.files import FileMemory
from barkrules.packs.reading import read_packs, reread
from barkrules.resources import data_folder
from barkrules.syntax import tree
from barkrules.vocabulary import limits

HEADER = 'pack p { version: "1.0.0" }\n'
DOGS = 'dog rex "Rex’s" {\n  pay: 3\n  text: """\n    a\n     b\n  """\n}\ndog max { pay: 4 }\n'
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture(autouse=True)
def cards(tmp_path, monkeypatch):
    """Works in an empty folder, with two tiny packs in place of the bundled ones."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("barkrules.packs.locate.data_folder", lambda name: tmp_path / name)
    write("cards/base/pack.bark", "pack base { }")
    write("cards/extra/pack.bark", "pack extra { }")
    write("cards/extra/tests/a.bark", 'test "a" { }')


def write(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def pack(id, needs=""):
    return write(f"{id}.bark", f"pack {id} {{ needs: [{needs}] }}")


def read(*requests, **options):
    findings = Findings()
    sources = read_packs(requests, findings, **options)
    assert findings.sorted() == []
    return sources


def mistake(*requests):
    findings = Findings()
    read_packs(requests, findings)
    (found,) = findings.sorted()
    return found


def ids(sources):
    return [each.id for each in sources.packs]


def digest(text):
    return read(write("p.bark", text)).packs[-1].digest


def test_the_data_folders_are_found():
    assert (data_folder("cards") / "base").is_dir()


def test_base_is_always_loaded_and_needed():
    assert (ids(read()), read().requested) == (["base"], [])
    assert [need.text for need in read(pack("a")).packs[1].needs] == ["base"]


def test_one_order_whatever_the_arguments():
    for requests in permutations([pack("a", "z"), pack("z"), pack("m", "extra"), pack("b")]):
        sources = read(*requests)
        assert ids(sources) == ["base", "b", "extra", "m", "z", "a"]
        assert sources.requested == ["b", "m", "z", "a"]


def test_a_requested_pack_comes_before_a_bundled_one():
    assert not read(pack("a", "extra"), pack("extra")).packs[1].bundled


def test_the_same_pack_twice_is_one_pack():
    shutil.copytree("cards/extra", "copy")
    assert ids(read("extra", "extra", Path("cards/extra"), "copy")) == ["base", "extra"]


def test_bundled_tests_are_read_only_when_asked_for():
    assert read("extra").packs[1].declarations == ()
    assert read(pack("a", "extra"), tests=True).packs[1].declarations == ()
    assert isinstance(read("extra", tests=True).packs[1].declarations[0], tree.Test)


def test_an_installed_pack_is_found_without_running_it(tmp_path, monkeypatch):
    write("site/snow-1.dist-info/METADATA", "Name: snow\nVersion: 1\n")
    write("site/snow-1.dist-info/entry_points.txt", "[barkrules.packs]\nsnow = snow_cards\n")
    write("site/snow_cards/__init__.py", "raise SystemExit")
    write("site/snow_cards/pack.bark", "pack snow { }")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert ids(read("snow")) == ["base", "snow"]
    assert ids(read(pack("a", "snow"))) == ["base", "snow", "a"]
    assert mistake("snwo").suggestion == "snow"


def test_a_memory_parses_only_what_changed_and_repeats_its_findings():
    write("p/pack.bark", HEADER)
    write("p/kept.bark", "event kept { }\nevent broken { text = 1 }")
    write("p/changed.bark", "event before { }")
    memory, findings = FileMemory(), Findings()
    first = read_packs(["p"], Findings(), memory=memory).packs[-1].declarations
    write("p/changed.bark", "event after { }")
    second = read_packs(["p"], findings, memory=memory).packs[-1].declarations
    assert [card.id.text for card in second] == ["after", "kept"]
    assert second[1] is first[1]
    assert [found.code for found in findings.sorted()] == ["B106"]


def test_rereading_needs_no_files():
    sources = read(write("p/all.bark", HEADER + DOGS), "extra")
    shutil.rmtree("p")
    shutil.rmtree("cards")
    assert reread(pickle.loads(pickle.dumps(sources.files)), Findings()) == sources


def test_unsaved_text_wins_and_may_be_a_new_file(tmp_path):
    write("p/pack.bark", "{{{")
    overlay = {str(tmp_path / "p/pack.bark"): HEADER, "p/new.bark": DOGS, "other.bark": "}"}
    assert read("p", overlay=overlay).packs[1].digest == digest(HEADER + DOGS)


@pytest.mark.parametrize(
    ("text", "code", "suggestion"),
    [
        ("dog a { }", "B010", None),
        ("", "B010", None),
        ("pakc p { }", "B010", "pack"),
        ("pack p { }\npack q { }", "B011", None),
        ('pack p { verison: "1" }', "B012", "version"),
        ("pack p { version: 1 }", "B012", None),
        ('pack p { version: "one two" }', "B012", None),
        ('pack p { text: "a", text: "b" }', "B012", None),
        ("pack p { needs: extra }", "B012", None),
        ('pack p { needs: ["../elsewhere"] }', "B012", None),
        ("pack p { score 1 }", "B012", None),
        ("pack p { needs: [extar] }", "B013", "extra"),
        ("pack p { needs: [cards] }", "B013", None),
        ("pack p { needs: [p] }", "B014", None),
        ('pack base { version: "2" }', "B015", None),
        ("pack p { version: 1.0.0 }", "B107", None),
        ('pack "P" { }', "B108", 'p "P"'),
    ],
)
def test_mistakes_in_the_header(text, code, suggestion):
    found = mistake(write("p.bark", text))
    assert (found.code, found.suggestion, found.path) == (code, suggestion, "p.bark")


def test_a_broken_header_keeps_its_needs():
    sources = read_packs([write("p.bark", "pack p { version: 1.0, needs: [extra] }")], Findings())
    assert ids(sources) == ["base", "extra", "p"]


def test_a_circle_and_a_clash_name_both_packs():
    assert "`a` needs `b`, which needs `a`" in mistake(pack("a", "b"), pack("b", "a")).message
    clash = mistake(write("one.bark", HEADER), write("two.bark", HEADER + DOGS))
    assert "one.bark and two.bark" in clash.message


def test_an_unreadable_pack_is_not_also_missing():
    assert mistake(pack("a", "b"), write("b.bark", b"\xff")).code == "B003"


def test_mistakes_in_all_files_come_in_one_run():
    write("p/a.bark", HEADER + "dog a { pay: $1 }\ndog b {")
    write("p/b.bark", b"dog c { }\r\n# caf\xe9")
    write("p/more/c.bark", "rule d { modfy a.b = 1 }")
    findings = Findings()
    read_packs(["p"], findings)
    assert [(Path(d.path).name, d.line, d.column) for d in findings.sorted()] == [
        ("a.bark", 2, 14),
        ("a.bark", 3, 7),
        ("b.bark", 2, 6),
        ("c.bark", 1, 10),
    ]


SAVED = {
    "byte order mark": "\ufeff" + DOGS,
    "CRLF": DOGS.replace("\n", "\r\n"),
    "mixed line ends": DOGS.replace("\n", "\r\n", 2).replace("}\n", "}\r"),
    "tabs": DOGS.replace("  ", "\t"),
    "no-break spaces": DOGS.replace(" ", "\xa0"),
    "zero-width spaces": DOGS.replace("pay", "\u200bpay"),
    "no final line end": DOGS.rstrip(),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_files_as_editors_save_them(text):
    write("p/pack.bark", HEADER)
    write("p/DOGS.BARK", text)
    for clutter in (
        "._dogs.bark",
        ".git/a.bark",
        "__MACOSX/a.bark",
        "env/a.bark",
        "env/pyvenv.cfg",
    ):
        write(f"p/{clutter}", b"\0\5\xff")
    saved = read("p").packs[1]
    assert saved.digest == digest(HEADER + DOGS)
    assert [card.id.span.line for card in saved.declarations] == [1, 8]
    assert saved.declarations[0].name == "Rex’s"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_named(encoding):
    assert "UTF-8" in mistake(write("p.bark", (HEADER + DOGS).encode(encoding))).message


def test_nothing_to_read_is_an_error():
    write("empty/notes.txt", "")
    assert mistake("empty").code == mistake("empty/notes.txt").code == "B006"
    assert {mistake(path).code for path in ("no/such", "", "a\0b", "x" * 5000)} == {"B001"}
    write("p/pack.bark", HEADER)
    assert mistake(Path(write("p/dogs.bark.txt", DOGS)).parent).path.endswith("dogs.bark.txt")


def test_limits_come_before_parsing(monkeypatch):
    assert mistake(write("big.bark", b"{" * (limits.FILE_BYTES + 1))).code == "B004"
    for number in range(5):
        write(f"p/{number}.bark", b"{" * limits.FILE_BYTES)
    assert "16 MB" in mistake("p").message
    monkeypatch.setattr(limits, "PACK_FILES", 4)
    assert "4 card files" in mistake("p").message


@posix_only
def test_links_within_the_pack_count_once():
    write("p/all.bark", HEADER + DOGS)
    Path("p/again.bark").symlink_to("all.bark")
    Path("p/loop").symlink_to(".")
    Path("link").symlink_to("p")
    assert len(read("link").packs[1].declarations) == 2


@posix_only
@pytest.mark.parametrize(
    ("target", "code"),
    [("../secret.bark", "B005"), ("..", "B005"), ("link.bark", "B002"), ("gone", "B002")],
)
def test_links_that_lead_out_or_nowhere(target, code):
    write("secret.bark", "not to be quoted")
    write("p/pack.bark", HEADER)
    Path("p/link.bark").symlink_to(target)
    assert mistake("p").code == code


@posix_only
def test_a_pipe_is_never_opened():
    write("p/pack.bark", HEADER)
    os.mkfifo("p/pipe.bark")
    assert mistake("p").code == mistake("p/pipe.bark").code == "B002"


CARDS = "dog big_al { pay: 1, speed: 2, score 1, score 2, pet b { } }\nvar v: int live secret\n"


@pytest.mark.parametrize(
    "text",
    [
        HEADER + CARDS.replace(", ", " # why\n\n"),
        "".join(reversed((HEADER + CARDS).splitlines(keepends=True))),
        HEADER + CARDS.replace("pay: 1, speed: 2, score 1", "speed: 2, score 1, pay: (1)"),
        HEADER + CARDS.replace("big_al", 'big_al "Big Al"').replace("pet b", 'pet b "B"'),
        HEADER + CARDS.replace("live secret", "secret live") + 'test "t" { }',
        'pack p "P" { needs: [base], version: "1.0.0" }\n' + CARDS,
    ],
)
def test_the_digest_is_blind_to_how_it_is_written(text):
    assert digest(text) == digest(HEADER + CARDS)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("score 1, score 2", "score 2, score 1"),
        ("pay: 1", "pay: true"),
        ("pay: 1", 'pay: "1"'),
        ("big_al", 'big_al "Al"'),
        ("1.0.0", "1.0.1"),
        ("version", "needs: [extra], version"),
        ("int", "[int]"),
    ],
)
def test_the_digest_sees_meaning(old, new):
    assert digest((HEADER + CARDS).replace(old, new)) != digest(HEADER + CARDS)


def test_a_needed_pack_that_lies_beside_is_named_but_not_loaded(tmp_path):
    for name, needs in (("mine", "theirs"), ("theirs", "base")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "pack.bark").write_text(f"pack {name} {{ needs: [{needs}] }}")
    findings = Findings()
    read_packs([tmp_path / "mine"], findings)
    [found] = findings.sorted()
    assert found.code == "B013"
    assert f"give `{tmp_path / 'theirs'}`" in found.message
