from xml.etree import ElementTree

import pytest

from barkrules import simulate

NAME = "<b>Zoë</b> & Co"


@pytest.mark.parametrize(("games", "players"), [(1, 1), (30, 2)])
def test_the_page_stands_alone_and_keeps_names_as_typed(load_text, games, players):
    report = simulate(
        load_text(f'goal zoe "{NAME}" {{ score 60 }}'), games=games, players=players, bot="random"
    )
    page = report.html()
    body = ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")])
    assert NAME in [cell.text for cell in body.iter("td")]
    assert not any(word in page for word in ("<script", "<link", "src=", "href=", "url(", "<b>"))
    first = next(body.iter("table"))
    assert [row[0].text for row in first.find("tbody")] == [NAME]
    explained = {term.text for term in body.iter("dt")}
    assert {cell.text for cell in first.iter("th")} - explained == {"Card", "Verdict", None}
    estimates = [card.effect for card in report.cards] + [seat.advantage for seat in report.seats]
    assert len(list(body.iter("circle"))) == sum(each is not None for each in estimates)
    bars = [title.text.rpartition(" ")[2] for title in body.iter("title")]
    assert sum(map(int, bars)) == games * players


def test_namesakes_are_told_apart(load_text):
    rules = load_text("""
        goal tip_jar { score 1 }
        goal one "Twin" { score 1 }
        goal other "twin" { score 1 }
    """)
    page = simulate(rules, games=1, bot="random").html()
    for name in "Tip Jar (mine)", "Tip Jar (base)", "Twin (mine:goal:one)", "Rainy Day":
        assert f"<td>{name}</td>" in page
