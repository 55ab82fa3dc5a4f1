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
    estimates = [card.effect for card in report.cards] + [seat.advantage for seat in report.seats]
    assert len(list(body.iter("circle"))) == sum(each is not None for each in estimates)
    bars = [title.text.rpartition(" ")[2] for title in body.iter("title")]
    assert sum(map(int, bars)) == games * players
