"""Weighted quantiles."""

from collections.abc import Sequence

import numpy as np


def quantiles(
    values: np.ndarray, weights: np.ndarray, shares: Sequence[float] | np.ndarray, people: np.ndarray | None = None
) -> np.ndarray:
    """Interpolated between the mid-points of the cumulative weights. Rows of `weights` give rows of quantiles.

    With `people`, each entry stands for so many, and has their total weight.
    """
    order = slice(None) if (values[1:] >= values[:-1]).all() else np.argsort(values)
    ordered, counted = values[order], None if people is None else _running_totals(people[order])
    found = np.full((len(np.atleast_2d(weights)), len(shares)), np.nan)
    for row, own in zip(found, np.atleast_2d(weights), strict=True):
        up_to = _running_totals(own[order])
        if up_to[-1] > 0 and not np.isnan(ordered[-1]):
            wanted = np.asarray(shares) * up_to[-1]
            start, end = _ties_near(ordered, up_to, wanted)
            ties = end - start if counted is None else counted[end] - counted[start]
            row[:] = of_distinct(ordered[start], up_to[end], up_to[end] - up_to[start], ties, wanted)
    return found if weights.ndim == 2 else found[0]


def _running_totals(values: np.ndarray) -> np.ndarray:
    totals = np.zeros(len(values) + 1)
    np.cumsum(values, out=totals[1:])
    return totals


def _ties_near(ordered: np.ndarray, up_to: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the ties start and end of each value at a `wanted` weight, and of its neighbours that have any weight."""
    lowest, highest = up_to.searchsorted(0, "right"), up_to.searchsorted(up_to[-1])

    def of_value_before(position: np.ndarray) -> np.ndarray:
        value = ordered[position.clip(lowest, highest) - 1]
        return np.array([ordered.searchsorted(value), ordered.searchsorted(value, "right")])

    at = of_value_before(up_to.searchsorted(wanted))
    beside = np.append(up_to.searchsorted(up_to[at[0]]), up_to.searchsorted(up_to[at[1]], "right"))
    start, end = np.sort(np.hstack([at, of_value_before(beside)]))
    is_new = np.diff(start, prepend=-1) > 0
    return start[is_new], end[is_new]


def of_distinct(
    values: np.ndarray, upper: np.ndarray, mass: np.ndarray, ties: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """At the `wanted` cumulative weights. Each of the rising `values` has a `mass` that brings the total to `upper`."""
    # A value held by several people keeps a flat step, so ties give that value and not a blend.
    half_person = mass / ties / 2
    steps = np.column_stack([upper - mass + half_person, upper - half_person]).ravel()
    return np.interp(wanted, np.maximum.accumulate(steps), np.repeat(values, 2))
