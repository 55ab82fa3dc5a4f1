import pytest

from barkrules.tools.lsp.lookup import meaning_at

# The text, the signature, words of the description, and how the declaring line starts.
CASES = [
    ("rule r { modify mo|ve.distance += 1 }", "value move.distance: int", "How many spaces", None),
    ("rule r { on toy.fo|und { } }", "moment toy.found(toy: toy)", "turns up", "moment toy"),
    ("rule r { score walker.ti|ps }", "tips: int", "The tips that", None),
    ("rule r { score walker.ti|ps + }", "tips: int", "The tips that", None),
    ("rule r { score 1 when tu|rn.dogless }", "turn.dogless: bool", "without dogs", None),
    ("rule r { score bon|us(1) }", "def bonus(amount: int): int", "", "def bonus"),
    ("rule r { score |ball.squeak }", "toy ball", "Red Ball\nIt bounces.", "toy ball"),
    ("rule r { score ball.squeak| }", "squeak: int", "", "kind toy"),
    ("rule r { score 1 when walker.tem|per == calm }", "var temper: mood per walker", "day", "var"),
    ("rule r { score 1 when walker.temper == ca|lm }", "calm: mood", "", "enum mood"),
    ("rule r { on move.end { tr|ack(walker) } }", "track(walker: walker)", "Slide", None),
    ("def f() {\nlet n = 1\nwalker.tips += |n\n}", "n: int", "", "let n"),
    ("value toy.wo|rth: int", "value toy.worth: int", "", "value toy.worth"),
    (
        "rule r { on move.end { may p|ay(tips: 1) } }",
        "pay(amounts: amounts): bool\npay(amounts: amounts, to: walker): bool",
        "Pay all",
        None,
    ),
    ('rule r { on move.end { s|ay("Hi") } }', 'say("TEXT")', "line in the log", None),
    ("rule r { forbid anyone space.en|ter }", "permission space.enter(space: space)", "step", None),
    ("dog d { sp|eed: 3 }", "speed: int", "Spaces moved", None),
    ("ev|ent e { }", "kind event", "live for every walker", None),
    ('event f|og { text: "Grey." }', "event fog", "Grey.", "event fog"),
    ('test "t" { given { wal|king: [] } }', "walking: [dog]", "on the leashes", None),
]


@pytest.mark.parametrize(("marked", "signature", "words", "declaration"), CASES)
def test_a_name_has_its_description_and_its_place(
    with_cursor, marked, signature, words, declaration
):
    place = with_cursor(marked)
    _, meaning = meaning_at(*place)
    assert meaning.signature == signature
    assert words in meaning.doc + meaning.text
    if declaration:
        assert meaning.span.path == place[2]
        assert place[3][meaning.span.line - 1].startswith(declaration)
    else:
        assert meaning.span is None


@pytest.mark.parametrize("marked", ["# ba|ll", 'toy t { text: "ba|ll" }', "toy t { | }", "|"])
def test_comments_text_and_blanks_mean_nothing(with_cursor, marked):
    assert meaning_at(*with_cursor(marked)) is None
