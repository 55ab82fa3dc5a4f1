import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import barkrules
from barkrules.pictures.canvas import Box, Canvas
from barkrules.pictures.card_words import LABELS
from barkrules.vocabulary.types import KINDS

BONES = "docs/examples/buried_bones"

# Asks the browser for each line that leaves its picture or lies on another line.
MISPLACED = """
const found = [];
for (const picture of document.querySelectorAll("svg")) {
  const frame = picture.getBoundingClientRect();
  const lines = [...picture.querySelectorAll("text")].map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const size = text.parentNode.getAttribute("font-size") * text.getScreenCTM().a;
    const y = (top + bottom) / 2;
    return { text: text.textContent, left, right, top: y - size / 3, bottom: y + size / 3 };
  });
  lines.forEach((a, index) => {
    const meets = (b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const leaves = a.left < frame.left || a.right > frame.right || a.bottom > frame.bottom;
    if (leaves || lines.slice(0, index).some(meets)) found.push(a.text);
  });
}
return found;
"""


def lines(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def words(svg):
    return " ".join(lines(svg))


@pytest.fixture(scope="module")
def all_rules(request):
    bones = request.config.rootpath / BONES
    return barkrules.load("double_dogs", "five_boroughs", "concrete_jungle", bones)


def test_a_name_shows_as_typed(awkward_rules):
    assert "<b>Zoë</b> & Co" in lines(barkrules.draw_card(awkward_rules, "awkward:dog:markup"))


def test_wrapping_loses_nothing(awkward_rules, awkward_names):
    for id_ in awkward_names.keys() - {"stacked"}:
        drawn = words(barkrules.draw_card(awkward_rules, f"awkward:event:{id_}"))
        assert (awkward_names[id_] * 6).replace(" ", "") in drawn.replace(" ", "")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.characters(exclude_categories=()), max_size=80))
def test_any_text_gives_well_formed_svg(text):
    canvas = Canvas(100, 30)
    height = canvas.write(text, Box(0, 0, 100, 30), 14)
    root = ElementTree.fromstring(canvas.svg(text).encode())
    assert {each.tag.partition("}")[2] for each in root.iter()} <= {"svg", "title", "g", "text"}
    assert height <= 30


def test_control_characters_are_spelt_out():
    canvas = Canvas(300, 30)
    canvas.write("a\x1b[2Jb\u202ec", Box(0, 0, 300, 30), 14)
    assert lines(canvas.svg("")) == [r"a\x1b[2Jb\u202ec"]


def test_a_dog_card_has_all_its_traits_and_pets(all_rules):
    drawn = words(barkrules.draw_card(all_rules, "double_dogs:dog:hustle_and_bustle"))
    assert "WEST SIDE Riverside Drive 4 SPEED 5 LENGTH $21 PAY" in drawn
    assert "Hustle Medium · Likes Sniff · Solo Bustle Medium · Likes Fetch" in drawn
    assert "FOSTER DOG" in words(barkrules.draw_card(all_rules, "base:dog:winston"))


def test_other_cards_show_their_fields_and_else_their_rules(awkward_rules):
    duck = words(barkrules.draw_card(awkward_rules, "awkward:toy:duck~2"))
    assert duck.startswith("TOY Duck Squeaks Motto Sir Reginald")
    wordless = lines(barkrules.draw_card(awkward_rules, "awkward:event:wordless"))
    assert "modify move.distance += 1" in wordless


def test_fields_are_in_a_players_words(load_text):
    rules = load_text(
        'enum mood { very_happy }\nkind toy "Chew Toy" { mood: mood, motto: text, tags: [int] }\n'
        'toy duck { mood: very_happy, motto: "very_happy", tags: [-2, -1, 0, 5, 6] }\n'
        'toy ball { mood: very_happy, motto: "", tags: [1, 1, 2, 3] }\n'
        'rule r { text: "Hi", rounds: [1, 2, 3, 4, 7, 9, 10, 11], players: [1, 2], stars: 3 }\n'
        'event e { text: "Hi", instant: true, min_players: 3 }'
    )
    duck, ball, rule, event = (
        words(barkrules.draw_card(rules, f"mine:{id_}"))
        for id_ in ("toy:duck", "toy:ball", "rule:r", "event:e")
    )
    assert duck.startswith("CHEW TOY Duck Mood Very happy Motto very_happy Tags -2 to 0, 5, 6")
    assert "Tags 1\xa0×2, 2, 3" in ball
    assert "In rounds 1–4, 7, 9–11 For players 1, 2 From star 3" in rule
    assert event == "EVENT E Happens at once, then is discarded Hi Mine 3+ players"


def test_a_field_is_printed_by_its_label(load_text):
    rules = load_text(
        'kind toy { cost "Dollars to buy it": int }\ntoy duck { cost: 3 }\n'
        'extend kind dog { fluffy "Sheds everywhere": bool }\nextend dog aku { fluffy: true }'
    )
    assert "Dollars to buy it 3" in words(barkrules.draw_card(rules, "mine:toy:duck"))
    assert "Sheds everywhere" in lines(barkrules.draw_card(rules, "base:dog:aku"))


def test_each_built_in_field_that_is_printed_has_words():
    placed = {"key", "map", *KINDS["dog"].traits}
    assert {name for kind in KINDS.values() for name in kind.traits} - placed == set(LABELS)


def test_a_view_shows_its_own_secrets_and_no_others(all_rules, play_on):
    game = play_on(all_rules.new_game(3, 2), lambda game: game.round == 1)
    goals = [all_rules.name(game.view(seat).walkers[seat].goals[0]) for seat in range(3)]
    for seat in 0, 1, None:
        drawn = words(barkrules.draw_view(all_rules, game.view(seat)))
        assert [f"Goals: {goal}" in drawn for goal in goals] == [seat == each for each in range(3)]
        assert "Helper: Upper Manhattan" in drawn
        assert drawn.split().count("BB") == 7  # The base board has seven Sniff icons.


def test_a_view_from_json_gives_the_same_picture(all_rules, play_on):
    view = play_on(all_rules.new_game(1, 2)).view(0)
    sent = barkrules.View.model_validate_json(view.model_dump_json())
    assert barkrules.draw_view(all_rules, sent) == barkrules.draw_view(all_rules, view)


def test_a_notebook_shows_pictures(base_rules):
    game, dog = base_rules.new_game(2, 1), base_rules.dogs["base:dog:aku"]
    view = game.view(0)
    assert game._repr_svg_() == barkrules.draw_view(base_rules, game.view(None))
    assert view._repr_svg_() == barkrules.draw_view(base_rules, view)
    assert dog._repr_svg_() == barkrules.draw_card(base_rules, dog)
    assert base_rules.board._repr_svg_() == barkrules.draw_board(base_rules)
    copy = pickle.loads(pickle.dumps(view))
    assert (copy, copy._repr_svg_()) == (view, None)


def test_wrong_arguments_are_named(base_rules, all_rules):
    game = all_rules.new_game(2, 1)
    with pytest.raises(barkrules.SetupError, match="no card 'aku'"):
        barkrules.draw_card(base_rules, "aku")
    with pytest.raises(barkrules.SetupError, match="other packs"):
        barkrules.draw_view(base_rules, game.view(0))
    with pytest.raises(barkrules.SetupError, match=r"game\.view"):
        barkrules.draw_view(all_rules, game)


@pytest.mark.parametrize(("columns", "rows"), [(40, 25), (1000, 1), (1, 1000)])
def test_the_largest_boards(load_text, columns, rows):
    text = "\n".join(["YV " * columns] * rows)
    rules = load_text(f'board wide {{ map: """\n{text}\n""" }}')
    assert set(rules.board.spaces) < set(lines(barkrules.draw_board(rules)))


def test_each_patch_of_a_neighborhood_is_named(load_text):
    rules = load_text('board split { map: "YV YV LK YV" }')
    assert lines(barkrules.draw_board(rules)).count("Yorkville") == 2


def test_in_a_browser_no_text_overflows_or_overlaps(
    browser, tmp_path, all_rules, awkward_rules, play_on
):
    pictures = [barkrules.draw_board(all_rules)]
    for rules in all_rules, awkward_rules:
        pictures += [barkrules.draw_card(rules, card) for card in rules.cards]
        pictures += [barkrules.draw_back(rules, card) for card in rules.cards]
        game = play_on(rules.new_game(5, 1), lambda game: game.round == 9)
        pictures.append(barkrules.draw_view(rules, game.view(game.seat)))
    page = tmp_path / "pictures.html"
    page.write_text(f"<meta charset=utf-8>{''.join(dict.fromkeys(pictures))}", encoding="utf-8")
    browser.get(page.as_uri())
    # A pawn covers the name of its space.
    assert [text for text in browser.execute_script(MISPLACED) if text not in "12345"] == []
