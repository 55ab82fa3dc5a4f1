"""Gaining, paying and giving a walker's supplies, and the numbers that packs keep beside them."""

from __future__ import annotations

from functools import partial
from typing import Any, Final, TypeAlias

from barkrules.runtime.budget import Overstep
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.dispatch import Hook, News, built_in, fire_all, hand_back_value
from barkrules.runtime.lists import numbers
from barkrules.runtime.live_cards import recount_hand
from barkrules.runtime.options import Text
from barkrules.runtime.questions import ask
from barkrules.runtime.state import State
from barkrules.runtime.variables import assign, load, store
from barkrules.runtime.walkers import Walker
from barkrules.vocabulary import limits
from barkrules.vocabulary.hooks import SPENDABLE
from barkrules.vocabulary.log import SUPPLIES
from barkrules.vocabulary.phrases import amount_of, listed, worded
from barkrules.vocabulary.types import STARS

Amounts: TypeAlias = tuple[tuple[Any, int], ...]
"""Each currency is the name of a supply, or a `Variable` that is kept for each walker."""


def _starts_as_amount(name: str, g: State, w: Walker, amount: int, *why: Value) -> int:
    hook = _AMOUNTS[name]
    if amount <= 0:
        return 0
    return hook.settle(g, w, amount, (amount, *why)) if w.rules.hooks[hook.number] else amount


_AMOUNTS: Final[dict[str, Hook[int]]] = {
    name: built_in(name, partial(_starts_as_amount, name))
    for name in [f"{each}.{what}" for each in SUPPLIES for what in ("gain", "loss")]
    + [f"{each}.price" for each in SPENDABLE]
}
CREDIT: Final[dict[str, Hook[int]]] = {each: built_in(f"{each}.credit") for each in SPENDABLE}
_MOMENTS: Final[dict[str, Hook[None]]] = {
    name: built_in(name)
    for name in [
        f"{each}.{what}" for each in SUPPLIES for what in ("gaining", "gained", "losing", "spent")
    ]
    + [f"{each}.{what}" for each in SPENDABLE for what in ("covered", "paid", "received")]
}


class _Hooks:
    def __init__(self, supply: str) -> None:
        self.gain = _AMOUNTS[f"{supply}.gain"]
        self.loss = _AMOUNTS[f"{supply}.loss"]
        self.received = _MOMENTS.get(f"{supply}.received")
        self.gaining = _MOMENTS[f"{supply}.gaining"]
        self.losing = _MOMENTS[f"{supply}.losing"]
        self.gained = _MOMENTS[f"{supply}.gained"]
        self.spent = _MOMENTS[f"{supply}.spent"]


_BY_SUPPLY: Final = {supply: _Hooks(supply) for supply in SUPPLIES}
_TIPS_PRICE: Final = _AMOUNTS["tips.price"].number
_TIPS_CREDIT: Final = CREDIT["tips"].number
_PAID: Final = {each: f"{each}.paid" for each in SPENDABLE}
_HIGHEST: Final = limits.NUMBER
_MOST_DISCOUNT: Final = 100


def held(g: State, w: Walker, currency: Any) -> int:
    if not isinstance(currency, str):
        amount: int = load(g, currency, w.seat)
        return amount
    if currency == "tips":
        return w.tips
    return w.treats if currency == "treats" else w.coffee if currency == "coffee" else w.stars


def keep(g: State, w: Walker, currency: Any, amount: int) -> None:
    """Change what a walker holds, and tell nobody."""
    if isinstance(currency, str):
        setattr(w, currency, amount)
    else:
        store(g, currency, w.seat, amount)


def _change(
    g: State,
    this: Card | None,
    w: Walker,
    currency: Any,
    by: int,
    reason: str,
    partner: Walker | None,
    cause: Walker | None,
) -> News:
    """Log a change, and give its moment, which the caller fires once all changes are made."""
    before = held(g, w, currency)
    if not isinstance(currency, str):
        assign(g, this, currency, w.seat, min(before + by, _HIGHEST))
        return ()
    hooks = _BY_SUPPLY[currency]
    news: News = ()
    if w.rules.on_supplies and by > 0:
        given = by, reason, this, partner, cause
        by = hooks.gain.read(g, w, given)
        if hooks.received is not None and w.rules.hooks[hooks.received.number]:
            news = ((hooks.received.name, w, given, None),)
    after = max(0, min(before + by, STARS if currency == "stars" else _HIGHEST))
    if after == before:
        return news
    keep(g, w, currency, after)
    g.note(("supply", w.seat, this, currency, before, after, reason))
    if currency == "stars":
        recount_hand(g, w)
    moment = hooks.spent if after < before else hooks.gained
    # An earlier moment of the same deed may bring a card into play that hears this one.
    if not (w.rules.hooks[moment.number] or news or partner or reason == "payment"):
        return ()
    return (*news, (moment.name, w, (abs(after - before), reason, this, partner, cause), None))


def _taken(
    g: State,
    this: Card | None,
    w: Walker,
    currency: Any,
    wanted: int,
    reason: str,
    partner: Walker | None,
    cause: Walker | None,
) -> int:
    """What a loss or a gift takes from a walker."""
    if wanted > 0 and isinstance(currency, str) and w.rules.hooks[_BY_SUPPLY[currency].loss.number]:
        wanted = _BY_SUPPLY[currency].loss.read(g, w, (wanted, reason, this, partner, cause))
    return max(0, min(wanted, held(g, w, currency)))


def _warn(
    g: State,
    this: Card | None,
    w: Walker,
    currency: Any,
    by: int,
    reason: str,
    partner: Walker | None,
    cause: Walker | None,
) -> bool:
    """Announce a gain or a loss, and leave in `g.result` whether it may go ahead."""
    if isinstance(currency, str) and (by > 0 or (by < 0 and held(g, w, currency))):
        hooks = _BY_SUPPLY[currency]
        moment = hooks.gaining if by > 0 else hooks.losing
        return moment.fire(g, w, (abs(by), reason, this, partner, cause))
    return hand_back_value(g, True)


def set_supply(
    g: State,
    this: Card | None,
    w: Walker,
    supply: str,
    amount: int,
    reason: str = "reward",
    cause: Walker | None = None,
) -> bool:
    by = amount - held(g, w, supply)
    if by > 0 and not w.rules.on_supplies:
        news = _change(g, this, w, supply, by, reason, None, cause)
        return fire_all(g, news) if news else False
    if not by:
        return False
    reason = "loss" if by < 0 else reason
    if _warn(g, this, w, supply, by, reason, None, cause):
        return g.later(change_supply, this, w, supply, by, reason, cause)
    return change_supply(g, this, w, supply, by, reason, cause)


def change_supply(
    g: State,
    this: Card | None,
    w: Walker,
    supply: str,
    by: int,
    reason: str,
    cause: Walker | None = None,
) -> bool:
    """`g.result` says whether it may go ahead."""
    if not g.result:
        return False
    if by < 0:
        by = -_taken(g, this, w, supply, -by, reason, None, cause)
    return fire_all(g, _change(g, this, w, supply, by, reason, None, cause))


def give(
    g: State,
    this: Card | None,
    taker: Walker,
    amounts: Amounts,
    w: Walker,
    verdicts: tuple[bool, ...] = (),
    answered: bool = False,
    cause: Walker | None = None,
) -> bool:
    """`verdicts` say whether each part may leave, and may arrive, so far as that is decided."""
    if taker is w:
        return False
    if answered:
        verdicts += (g.result,)
    while len(verdicts) < 2 * len(amounts):
        currency, wanted = amounts[len(verdicts) // 2]
        if len(verdicts) % 2 == 0:
            paused = _warn(g, this, w, currency, -max(0, wanted), "gift", taker, cause)
        else:
            amount = (
                _taken(g, this, w, currency, wanted, "gift", taker, cause) if verdicts[-1] else 0
            )
            paused = _warn(g, this, taker, currency, amount, "gift", w, cause)
        if paused:
            return g.later(give, this, taker, amounts, w, verdicts, True, cause)
        verdicts += (g.result,)
    news: News = ()
    for part, (currency, wanted) in enumerate(amounts):
        amount = (
            _taken(g, this, w, currency, wanted, "gift", taker, cause) if verdicts[2 * part] else 0
        )
        news += _change(g, this, w, currency, -amount, "gift", taker, cause)
        if verdicts[2 * part + 1]:
            news += _change(g, this, taker, currency, amount, "gift", w, cause)
    return fire_all(g, news)


def price(g: State, source: Card | None, w: Walker, currency: Any, amount: int) -> int:
    if amount <= 0:
        return 0
    if w.rules.on_prices and currency in SPENDABLE:
        return _starts_as_amount(f"{currency}.price", g, w, amount, source)
    return amount


def credit(
    g: State, source: Card | None, w: Walker, currency: Any, due: int, costs: Amounts
) -> int:
    """What the other parts of `costs` take is set aside meanwhile, so nothing is spent twice."""
    if currency not in CREDIT:
        return 0
    others = [
        (other, held(g, w, other), price(g, source, w, other, amount))
        for other, amount in costs
        if other != currency
    ]
    try:
        for other, _, owed in others:
            keep(g, w, other, max(0, held(g, w, other) - owed))
        return CREDIT[currency].read(g, w, (due, source))
    finally:
        for other, before, _ in others:
            keep(g, w, other, before)


def least_to_hold(
    g: State, source: Card | None, w: Walker, currency: Any, amount: int, costs: Amounts
) -> int:
    """The price of a part of some costs, less what can be paid with something else."""
    due = price(g, source, w, currency, amount)
    return due - credit(g, source, w, currency, due, costs) if w.rules.on_prices else due


def can_pay(g: State, source: Card | None, costs: Amounts, w: Walker) -> bool:
    for currency, amount in costs:
        if w.rules.on_prices:
            amount = least_to_hold(g, source, w, currency, amount, costs)
        if amount > 0 and amount > held(g, w, currency):
            return False
    return True


def holds_all(g: State, amounts: Amounts, w: Walker) -> bool:
    return all(held(g, w, currency) >= amount for currency, amount in amounts)


def budget(g: State, source: Card | None, w: Walker) -> int:
    """The most tips that the walker could be asked for, and pay."""
    if not (w.rules.on_prices and w.rules.hooks[_TIPS_PRICE] + w.rules.hooks[_TIPS_CREDIT]):
        return w.tips
    funds = w.tips + credit(g, source, w, "tips", w.tips, ())
    low, high = 0, min(_HIGHEST, 2 * funds + _MOST_DISCOUNT)
    while low < high:
        middle = (low + high + 1) // 2
        is_affordable = least_to_hold(g, source, w, "tips", middle, ()) <= w.tips
        low, high = (middle, high) if is_affordable else (low, middle - 1)
    return low


def pay_to(g: State, this: Card | None, payee: Walker, costs: Amounts, w: Walker) -> bool:
    return try_to_pay(g, this, costs, w, payee)


def try_to_pay(
    g: State, this: Card | None, costs: Amounts, w: Walker, payee: Walker | None = None
) -> bool:
    """Leaves in `g.result` whether the walker could."""
    is_paid = can_pay(g, this, costs, w)
    if is_paid and pay(g, this, w, costs, (), False, payee):
        return g.later(hand_back_value, True)
    return hand_back_value(g, is_paid)


def pay(
    g: State,
    this: Card | None,
    w: Walker,
    costs: Amounts,
    covers: tuple[int, ...] = (),
    answered: bool = False,
    payee: Walker | None = None,
) -> bool:
    """All parts leave the walker before any trigger hears of one.

    `covers` is how much of each part is paid with credit, so far as that has been decided.
    """
    if answered:
        covers += (g.result,)
    dues = []
    for currency, amount in costs:
        dues.append(price(g, this, w, currency, amount))
    while w.rules.on_prices and len(covers) < len(costs):
        currency, due = costs[len(covers)][0], dues[len(covers)]
        most = min(due, credit(g, this, w, currency, due, costs))
        least = min(most, max(0, due - held(g, w, currency)))
        g.result = most
        if least < most and _ask_for_cover(g, this, w, currency, least, most):
            return g.later(pay, this, w, costs, covers, True, payee)
        covers += (g.result,)
    lent: News = ()
    news: News = ()
    for part, (currency, amount) in enumerate(costs):
        due, covered = dues[part], covers[part] if part < len(covers) else 0
        if covered:
            lent += _lenders(g, this, w, currency, due, covered)
        if amount > 0:
            news += _change(g, this, w, currency, covered - due, "payment", payee, w)
            if currency in _PAID:
                news += ((_PAID[currency], w, (due, this), None),)
    if payee is None:
        return fire_all(g, lent + news)
    covers += (0,) * len(costs)
    paid = tuple([(costs[part][0], due - covers[part]) for part, due in enumerate(dues)])
    if fire_all(g, lent + news):
        return g.later(receive, this, payee, paid, w)
    return receive(g, this, payee, paid, w)


def receive(
    g: State, this: Card | None, w: Walker, paid: Amounts, payer: Walker, answered: bool = False
) -> bool:
    """The parts of a payment arrive one by one."""
    for done, (currency, amount) in enumerate(paid):
        if not answered and _warn(g, this, w, currency, amount, "payment", payer, payer):
            return g.later(receive, this, w, paid[done:], payer, True)
        answered = False
        if g.result and fire_all(g, _change(g, this, w, currency, amount, "payment", payer, payer)):
            return g.later(receive, this, w, paid[done + 1 :], payer)
    return False


def price_in_words(g: State, source: Card | None, costs: Amounts, w: Walker) -> Text:
    dues = [(currency, price(g, source, w, currency, amount)) for currency, amount in costs]
    return gift_in_words(g, tuple(dues))


def gift_in_words(g: State, amounts: Amounts) -> Text:
    """Its `args` give each amount by its currency."""
    words, by_id = [], {}
    for currency, wanted in amounts:
        count, is_supply = max(0, wanted), isinstance(currency, str)
        by_id[currency if is_supply else currency.id] = count
        if is_supply:
            words.append(amount_of(currency, count))
        else:
            words.append(worded("amount", count=count, currency=currency.label))
    return worded("amounts", by_id, each=listed(words, "list.and"))


def _ask_for_cover(
    g: State, this: Card | None, w: Walker, supply: str, least: int, most: int
) -> bool:
    prompt = worded("prompt.credit", {"supply": supply}, supply=worded(f"supply.{supply}"))
    try:
        return ask(g, this, w, prompt, numbers(g, least, most), False)
    except Overstep as error:
        error.suspects = CREDIT[supply].rules(g, w, ())
        raise


def _lenders(g: State, source: Card | None, w: Walker, supply: str, due: int, amount: int) -> News:
    """Each card that adds to the credit bears its share, in the order of the rules."""
    news: News = ()
    before = 0
    for posting in CREDIT[supply].rules(g, w, ()):
        after: int = posting.run(g, w, posting.card, before, (due, source))
        share, before = min(amount, after - before), after
        if share > 0:
            amount -= share
            news += ((f"{supply}.covered", w, (share,), posting.card.origin or posting.card),)
    return news
