"""A report as one HTML page, without scripts or other files."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from barkrules.tools.balance import wording
from barkrules.tools.balance.plots import Strips, histogram
from barkrules.tools.balance.report import BalanceReport, Estimate
from barkrules.tools.excerpts import safe

_STYLE = """
:root { color-scheme: light dark; --faint: #8882; --grey: light-dark(#667, #aab);
  --blue: light-dark(#1d63b8, #7db4f5) }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2rem 0 .3rem }
div { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: 0 .6rem; text-align: right; white-space: nowrap }
th { border-bottom: 1px solid var(--grey) }
tr > :first-child { text-align: left; white-space: normal; overflow-wrap: anywhere; width: 30% }
tr > :last-child { width: 0; padding: 0 }
tbody tr:hover { background: var(--faint) }
svg { display: block; fill: currentColor }
path { stroke: currentColor; stroke-width: 2 }
text { fill: var(--grey); font-size: 12px; font-weight: normal; text-anchor: middle }
.histogram { color: var(--blue) }
.margin { fill: var(--faint) }
.zero { stroke: var(--grey); stroke-width: 1 }
.strong { color: light-dark(#b93c0a, #ff9a6b); font-weight: 600 }
.weak { color: var(--blue); font-weight: 600 }
.unclear, .unseen { color: var(--grey) }
"""


def page(report: BalanceReport) -> str:
    parts = [_tag("h1", "Balance report"), _tag("p", wording.about_run(report))]
    parts.append(_tag("p", wording.about_verdicts(report)))
    if report.faults:
        parts.append(_tag("h2", "Faults"))
        parts += [_tag("p", wording.about_fault(fault)) for fault in report.faults]
    parts += _tag("h2", "Scores"), _tag("p", wording.about_scores(report))
    if report.scores:
        seats = [("seat", wording.seat_cells(seat), seat.advantage) for seat in report.seats]
        parts += histogram(report.scores), _tag("h2", "Seats")
        parts.append(_table(wording.SEAT_COLUMNS, seats, margin=0))
    for deck, meaning, cards in wording.decks(report):
        rows = [(card.verdict, wording.card_cells(card), card.effect) for card in cards]
        parts += _tag("h2", deck), _tag("p", f"{meaning} The margin is shaded.")
        parts.append(_table(wording.CARD_COLUMNS, rows, report.margin))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{_tag('title', 'Balance of ' + ', '.join(report.packs))}\n<style>{_STYLE}</style>\n"
        "</head>\n<body>\n" + "\n".join(parts) + "\n</body>\n</html>\n"
    )


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(safe(text))}</{name}>"


def _table(
    columns: Sequence[str],
    rows: Sequence[tuple[str, Sequence[str], Estimate | None]],
    margin: float,
) -> str:
    strips = Strips([estimate for _, _, estimate in rows], margin)
    head = "".join(_tag("th", column) for column in columns) + f"<th>{strips.axis()}</th>"
    body = "\n".join(
        f'<tr class="{style}">{"".join(_tag("td", cell) for cell in cells)}'
        f"<td>{strips.strip(estimate)}</td></tr>"
        for style, cells, estimate in rows
    )
    return f"<div><table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table></div>"
