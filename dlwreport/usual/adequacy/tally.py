"""What one class of people adds to the totals of adequacy, under a fitted distribution of intake from food."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dlwreport.reference import Criterion
from dlwreport.usual.curve import shares_below
from dlwreport.usual.distributions import Distribution

SOURCES = ("food", "total")
_OVERALL, _FOR_A_CRITERION = 4, 1 + len(SOURCES)


@dataclass(frozen=True)
class Sums:
    """Weighted totals, with a row for the full sample and then each replicate. Those of several classes add up."""

    matrix: np.ndarray
    criteria: int

    def mean(self, source: str) -> np.ndarray:
        weight, food, dose = self.matrix.T[:3]
        return (food + dose * (source == "total")) / weight

    @property
    def relative_variance(self) -> np.ndarray:
        """The between-person variance, over the full sample's."""
        return self.matrix[:, 3] / self.matrix[:, 0]

    def share(self, criterion: int, source: str) -> np.ndarray:
        first = _OVERALL + _FOR_A_CRITERION * criterion
        return self.matrix[:, first + 1 + SOURCES.index(source)] / self.matrix[:, first]

    @property
    def below_grid(self) -> np.ndarray:
        return self.matrix[:, _OVERALL + _FOR_A_CRITERION * self.criteria :] / self.matrix[:, :1]


class Tally:
    """People at `rows` of the survey, who share a distribution but have limits and doses of their own."""

    def __init__(self, criteria: Sequence[Criterion], rows: np.ndarray, doses: np.ndarray, grid: np.ndarray) -> None:
        self._doses, self._grid, self._criteria = doses, grid, criteria
        self._applies = [~np.isnan(each.limits[rows, 0]) for each in criteria]
        added = (0 * doses, doses) if doses.any() else (doses,)
        self._crossings = [[_Crossings(each, rows, dose) for dose in added] for each in criteria]
        self._intakes = np.concatenate([grid, *(each.intakes for sources in self._crossings for each in sources)])

    def sums(self, usual: Distribution, weights: np.ndarray, variance: np.ndarray) -> np.ndarray:
        """The columns that `Sums` reads, with a row for each row of these people's weights."""
        below, at = shares_below(usual, self._intakes), len(self._grid)
        weight = weights.sum(axis=1)
        columns = [weight, weight * usual.mean(), weights @ self._doses, weight * variance]
        for criterion, applies, sources in zip(self._criteria, self._applies, self._crossings, strict=True):
            judged, found = weights @ applies, []
            for each in sources:
                # A limit on supplements alone is passed whatever the food.
                shares = below[:, at : at + len(each.intakes)] if criterion.column else each.intakes >= 0
                total, at = each.total(weights, shares), at + len(each.intakes)
                found.append(total if criterion.side == "below" else judged - total)
            columns += [judged, found[0], found[-1]]
        matrix = np.hstack([np.array(columns).T, weight[:, None] * below[:, : len(self._grid)]])
        return np.where(weight[:, None] > 0, matrix, 0)


class _Crossings:
    """The distinct `intakes` from food at which a criterion's bands are crossed, and each person's part in them."""

    def __init__(self, criterion: Criterion, rows: np.ndarray, doses: np.ndarray) -> None:
        limits = criterion.limits[rows]
        known = ~np.isnan(limits)
        needed = np.where(known, limits - doses[:, None], 0).ravel()
        order = needed.argsort(kind="stable")
        needed = needed[order]
        self._starts = np.flatnonzero(np.append(True, needed[1:] != needed[:-1]))
        self._person, self._steps = order // limits.shape[1], np.where(known, criterion.steps[rows], 0).ravel()[order]
        self.intakes = needed[self._starts]

    def total(self, weights: np.ndarray, shares: np.ndarray) -> np.ndarray:
        by_intake = np.add.reduceat(weights.take(self._person, axis=1) * self._steps, self._starts, axis=1)
        return np.vecdot(by_intake, shares)
