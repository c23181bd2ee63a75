"""Agreement between two columns of numbers, with bootstrap intervals over papers."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from core.records import Record

Array = NDArray[np.float64]
# Of weights (a row for each resample, a column for each distinct paper) and some columns; NaN where undefined.
Statistic = Callable[..., Array]
RESAMPLES = 2000
TINY = 1e-12


class Measured(Record):
    """With its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def is_above_zero(self) -> bool:
        return self.low > 0


def spearman(weights: Array, first: Array, second: Array) -> Array:
    a, b = _centred_ranks(weights, first), _centred_ranks(weights, second)
    return _ratio((weights * a * b).sum(1), np.sqrt((weights * a * a).sum(1) * (weights * b * b).sum(1)))


def kappa(weights: Array, first: Array, second: Array) -> Array:
    """Cohen's, with quadratic weights. In this form a level may lie between two terms."""
    by_chance = weights @ (first**2 + second**2) - 2 * (weights @ first) * (weights @ second)
    return 1 - _ratio(weights @ (first - second) ** 2, by_chance)


def kappa_lead(weights: Array, first: Array, rival: Array, truth: Array) -> Array:
    return kappa(weights, first, truth) - kappa(weights, rival, truth)


def measure(statistic: Statistic, *columns: Sequence[float]) -> Measured | None:
    """None where it is undefined, as a correlation is with a column that never changes."""
    rows, counts = np.unique(np.array(columns, dtype=float).T, axis=0, return_counts=True)
    papers = int(counts.sum())
    value = statistic(counts[None] / papers, *rows.T)[0]
    if np.isnan(value):
        return None
    draws = np.random.default_rng(0).multinomial(papers, counts / papers, RESAMPLES)
    # A resample in which a column is constant shows no agreement.
    low, high = np.quantile(np.nan_to_num(statistic(draws / papers, *rows.T)), (0.025, 0.975))
    return Measured(value=round(value, 3) + 0.0, low=round(low, 3) + 0.0, high=round(high, 3) + 0.0)


def _centred_ranks(weights: Array, column: Array) -> Array:
    order = np.argsort(column)
    _, starts, places = np.unique(column[order], return_index=True, return_inverse=True)
    shares = np.add.reduceat(weights[:, order], starts, axis=1)
    middles: Array = shares.cumsum(1) - shares / 2 - 0.5
    return middles[:, places[np.argsort(order)]]


def _ratio(above: Array, below: Array) -> Array:
    return above / np.where(below > TINY, below, np.nan)
