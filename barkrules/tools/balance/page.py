"""A report as one HTML page, without scripts or other files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from barkrules.tools.balance import wording
from barkrules.tools.balance.plots import Strips, histogram
from barkrules.tools.balance.report import BalanceReport, Estimate
from barkrules.tools.excerpts import safe

_STYLE = """
:root { color-scheme: light dark; --faint: #8883; --grey: light-dark(#556, #aab);
  --blue: light-dark(#1d63b8, #7db4f5); --red: light-dark(#b93c0a, #ff9a6b) }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: break-word }
h2, h3 { margin: 1.8rem 0 .3rem; break-after: avoid }
dl { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: .3rem 1rem }
dt { font-weight: 600 }
dd { margin: 0 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums;
  table-layout: fixed }
th, td { padding: .1rem .4rem; text-align: right; box-sizing: border-box }
thead { border-bottom: 1px solid var(--grey) }
tr, dt, dd, svg { break-inside: avoid }
tbody tr { border-bottom: 1px solid var(--faint) }
tr > :first-child { text-align: left; padding-left: 0; width: 21% }
tr > :last-child { width: 22%; padding: 0 }
th:nth-child(2) { width: 12% }
th:is(:nth-child(5), :nth-child(6)):not(:last-child) { width: 14% }
th, td[data-label] { white-space: nowrap }
svg { display: block; fill: currentColor; width: 100% }
path { stroke: currentColor; stroke-width: 2 }
text { fill: var(--grey); font-size: 12px; font-weight: normal; text-anchor: middle }
.histogram { color: var(--blue); max-width: 30rem }
.margin { fill: var(--faint) }
.zero { stroke: var(--grey); stroke-width: 1 }
.strong, .faulty { color: var(--red) }
.weak, .ignored { color: var(--blue) }
tr:is(.strong, .weak, .ignored, .faulty) > :nth-child(-n + 2) { font-weight: 600 }
.unclear, .unseen { color: var(--grey) }
@media screen and (max-width: 46rem) {
  body { margin-top: 1rem; max-width: 26rem }
  dl { display: block }
  dd { margin-bottom: .6rem }
  table, thead, tbody { display: block }
  tr { display: flex; flex-wrap: wrap; justify-content: space-between; padding: .4rem 0 }
  th:not(:last-child), td:empty { display: none }
  td { padding: 0 }
  tr > :first-child { width: 74%; font-weight: 600 }
  tr:not(.seat) > :nth-child(2) { width: 26% }
  tr > :last-child { width: 100% }
  td[data-label] { text-align: left }
  td[data-label]::before { content: attr(data-label); display: block; color: var(--grey);
    font-size: 12px }
  .seat > :first-child { width: 100% }
}
@media print {
  :root { color-scheme: light }
  body { font-size: 9pt; margin: 0; max-width: none }
}
"""


class _Row(NamedTuple):
    style: str
    words: Sequence[str]
    figures: Sequence[str]
    plotted: Estimate | None


def page(report: BalanceReport) -> str:
    names = wording.names(report)
    parts = [_tag("h1", "Balance report"), _tag("p", wording.about_run(report))]
    if report.faults:
        parts.append(_tag("h2", "Faults"))
        parts += [_tag("p", wording.about_fault(fault)) for fault in report.faults]
    parts += _tag("h2", "Verdicts"), _tag("p", wording.about_verdicts(report))
    parts.append(_terms(wording.to_act_on(report)))
    if against := report.against:
        parts += _tag("h2", "What the changes did"), _tag("p", wording.about_comparison(against))
        parts.append(_terms((names[c.id], wording.about_change(c), "") for c in against.cards))
    parts += _decks(report, names, judged=True)
    parts += _key(report)
    parts += _tag("h2", "Scores"), _tag("p", wording.about_scores(report))
    if report.scores:
        parts += histogram(report.scores), _tag("h3", "Seats"), _seats(report)
    if others := wording.about_others(report):
        parts += _tag("h2", "Other cards"), _tag("p", others), *_decks(report, names, judged=False)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{_tag('title', 'Balance of ' + ', '.join(report.packs))}\n<style>{_STYLE}</style>\n"
        "</head>\n<body>\n" + "\n".join(parts) + "\n</body>\n</html>\n"
    )


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(safe(text))}</{name}>"


def _terms(terms: Iterable[tuple[str, str, str]]) -> str:
    """Each is a name, what is said of it, and its style."""
    items = [
        _tag("dt", name, f' class="{style}"') + _tag("dd", text) for name, text, style in terms
    ]
    return "<dl>" + "\n".join(items) + "</dl>"


def _key(report: BalanceReport) -> list[str]:
    plot = (
        "The larger of a card's two gains as a dot, and how far off it may be as a line. The "
        f"shaded band is the margin: a gain or loss under ${report.margin:g} does not matter."
    )
    columns = {**wording.COLUMNS, "The plot": plot}
    return [
        _tag("h2", "How to read the tables"),
        _terms((name, text, "") for name, text in columns.items()),
        _terms((verdict, text, verdict) for verdict, text in wording.VERDICTS.items()),
    ]


def _decks(report: BalanceReport, names: Mapping[str, str], *, judged: bool) -> list[str]:
    parts = []
    for deck in wording.decks(report, judged=judged):
        rows = [
            _Row(card.verdict, (names[card.id], card.verdict), deck.figures(card), card.effect)
            for card in deck.cards
        ]
        table = _table(("Card", "Verdict"), deck.columns, rows, report.margin)
        parts += [_tag("h3", deck.name), table]
    return parts


def _seats(report: BalanceReport) -> str:
    cells = [(wording.seat_cells(seat), seat.advantage) for seat in report.seats]
    rows = [_Row("seat", each[:1], each[1:], advantage) for each, advantage in cells]
    return _table(wording.SEAT_COLUMNS[:1], wording.SEAT_COLUMNS[1:], rows, margin=0)


def _table(words: Sequence[str], figures: Sequence[str], rows: list[_Row], margin: float) -> str:
    """On a phone there is no heading, and so each figure carries its label."""
    strips = Strips([row.plotted for row in rows], margin)
    head = "".join(_tag("th", column) for column in (*words, *figures))
    lines = []
    for row in rows:
        labelled = zip(row.figures, figures, strict=True)
        cells = [_tag("td", word) for word in row.words]
        cells += [_tag("td", figure, f' data-label="{label}"') for figure, label in labelled]
        cells.append(f"<td>{strips.strip(row.plotted)}</td>")
        lines.append(f'<tr class="{row.style}">{"".join(cells)}</tr>\n')
    head += f"<th>{strips.axis()}</th>"
    return f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{''.join(lines)}</tbody></table>"
