"""Confidence intervals, of which any number can be made to hold at once (Bonferroni)."""

from __future__ import annotations

from functools import lru_cache
from math import exp, lgamma, log, log1p, sqrt
from statistics import NormalDist

from barkrules.tools.balance.report import Estimate

CONFIDENCE = 0.95
_MOST_FREEDOM = 10_000
"""Beyond this, Student's t is the same to four digits."""
_PRECISION = 1e-10


def _risk(intervals: int) -> float:
    return (1 - CONFIDENCE) / intervals


def _normal_reach(intervals: int) -> float:
    return -NormalDist().inv_cdf(_risk(intervals) / 2)


@lru_cache(maxsize=4096)
def reach(intervals: int, freedom: int) -> float:
    """Standard errors to each side, by Student's t. Newton's method climbs to it from below."""
    t, step, half = _normal_reach(intervals), 1.0, min(freedom, _MOST_FREEDOM) / 2
    while step > sqrt(_PRECISION) * t:
        x = 2 * half / (2 * half + t * t)
        tails = _beta(half, 0.5, x) if x < 0.5 else 1 - _beta(0.5, half, 1 - x)
        step = (tails - _risk(intervals)) * t / (2 * _beta_factor(half, 0.5, x))
        t += step
    return t


def _beta_factor(a: float, b: float, x: float) -> float:
    return exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b))


def _beta(a: float, b: float, x: float) -> float:
    """The regularized incomplete beta function, by a series that is quick for x up to a half."""
    total, term, n = 1.0, 1.0, 0
    while term > _PRECISION**2 * total:
        term *= x * (a + b + n) / (a + 1 + n)
        total, n = total + term, n + 1
    return _beta_factor(a, b, x) * total / a


def around(value: float, error: float, digits: int = 2) -> Estimate:
    low, high = round(value - error, digits), round(value + error, digits)
    return Estimate(value=round(value, digits), low=low, high=high)


def share(hits: int, tries: int, intervals: int = 1) -> Estimate:
    """Wilson's interval."""
    z = _normal_reach(intervals)
    middle = (hits + z * z / 2) / (tries + z * z)
    error = z * sqrt(hits * (tries - hits) / tries + z * z / 4) / (tries + z * z)
    return around(middle, error, 4).model_copy(update={"value": round(hits / tries, 4)})


def mean(total: int, squares: int, count: int, intervals: int, divisor: int) -> Estimate | None:
    """Student's interval, from the sums of some whole numbers and of their squares."""
    if count < 2:
        return None
    error = sqrt((squares * count - total * total) / (count - 1)) / count
    return around(total / count / divisor, reach(intervals, count - 1) * error / divisor)
