"""A verdict as a sentence that a designer can act on."""

from __future__ import annotations

from barkrules.knowledge.info import CardInfo
from barkrules.tools.balance.report import CardBalance

_HARDLY_TAKEN = 0.1


def advice_on(card: CardBalance, margin: float, usually_taken: float) -> str:
    advice = _about_verdict(card, margin)
    if card.taken and usually_taken < _HARDLY_TAKEN and card.verdict != "faulty":
        advice += (
            " This bot hardly takes any card of the deck, and may not see what they are worth."
        )
    return advice


def why_left_out(card: CardInfo, players: int) -> str | None:
    """What keeps a card from being dealt, if it is something that more games would not change."""
    if card.deck is None:
        return "Its home is not on this board."
    fewest = int(str(card.fields["min_players"]))
    return f"It needs {fewest} players." if fewest > players else None


def _about_verdict(card: CardBalance, margin: float) -> str:
    if card.verdict == "faulty":
        return "Ends games with a fault. Mend that first."
    if card.verdict == "unseen":
        return "Was never dealt."
    if card.verdict == "ignored" and card.taken:
        percent = round(100 * card.taken.value)
        taken = f"taken only {percent}% of the time" if percent else "hardly ever taken"
        return f"Is {taken}. Make it more tempting."
    if card.verdict == "fair":
        return "Is worth about as much as a usual card of its deck."
    if card.verdict == "unclear" or card.effect is None:
        return _about_doubt(card, margin)
    return _about_excess(card, card.effect.value)


def _about_doubt(card: CardBalance, margin: float) -> str:
    if card.more_games is None or card.effect is None:
        return "Was dealt too rarely, or too nearly always, to compare. Play more games."
    more = f"about {card.more_games:,} more games"
    is_narrow = card.effect.high - card.effect.low < 2 * margin
    if is_narrow and abs(abs(card.effect.value) - margin) < margin / 4:
        return f"Is close to the margin, at {card.effect.value:+z.1f} dollars. It needs {more}."
    return f"Needs {more}."


def _about_excess(card: CardBalance, dollars: float) -> str:
    amount = f"about ${abs(dollars):,.0f}"
    if card.measure == "everyone":
        verb = "Gives" if dollars > 0 else "Costs"
        return f"{verb} each walker {amount} more than a usual card of its deck."
    excess = f"{amount} too {'much' if dollars > 0 else 'little'} each time it is dealt"
    if not (card.taker and card.table and card.taken):
        return f"Pays the table {excess}."
    if card.taken.value > 0 and round(dollars / card.taken.value) != round(dollars):
        excess += f", or ${abs(dollars) / card.taken.value:,.0f} each time it is taken"
    if card.taker.value / dollars < 1 / 2:
        return f"Pays the table {excess}. Most of that is for walkers other than its taker."
    if card.table.value / dollars < 1 / 2:
        others = "lose" if dollars > 0 else "gain"
        return f"Pays its taker {excess}. The other walkers {others} most of that."
    return f"Pays {excess}."
