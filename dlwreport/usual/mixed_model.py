"""A Box-Cox model with a random intercept for each person, fitted to many replicates from shared sums.

The likelihood depends on the data only through weighted sums of squares and products, within and between
people. They are smooth in the Box-Cox power, so they are computed at a few powers and interpolated to
near machine precision. One matrix product then gives the sums of every replicate.

Correlated days make people look more unlike than they are. So the likelihood of a between-person share is taken at
the larger share that would then appear, which leaves the total variance as it is.
"""

from copy import copy
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from dlwreport.usual.intakes import Intakes
from dlwreport.usual.sums import weighted_sums

HIGHEST_SHARE = 0.9999
_MOST_CLASSES = 16
# Lets a replicate that gives some category no weight be solved all the same.
_RIDGE = 1e-10


@dataclass(frozen=True)
class Solution:
    """One entry a replicate, on the Box-Cox scale of intake / `unit`."""

    power: np.ndarray
    coefficients: np.ndarray
    var_between: np.ndarray
    var_within: np.ndarray
    unit: float
    day_correlation: np.ndarray | None = None

    @property
    def parameters(self) -> dict[str, np.ndarray]:
        """On the Box-Cox scale of intake itself, as other programs report them."""
        scale = self.unit ** (2 * self.power)
        found = {"power": self.power, "var_between": self.var_between * scale, "var_within": self.var_within * scale}
        return found if self.day_correlation is None else found | {"day_correlation": self.day_correlation}


class MixedModel:
    """`frequency` has a row of person weights for each replicate, which multiply whole people's likelihoods.

    `precision` divides a person's within variance instead, as weights do in lme4.
    A `share` is the between-person part of the variance. Grids have a row a replicate.
    """

    def __init__(
        self, intakes: Intakes, matrix: np.ndarray, frequency: np.ndarray, precision: np.ndarray | None = None
    ):
        logs, counts = np.log(intakes.amount), intakes.counts
        centre = logs.mean()
        logs -= centre
        self.unit, highest = float(np.exp(centre)), logs.max()
        # Beyond this, one huge day's power would swamp the interpolation; such data need a low power anyway.
        self.highest_power = min(2.0, 10 / max(highest, 1e-9))
        nodes, to_coefficients = _interpolation(int(14 + 2 * self.highest_power * max(highest, min(-logs.min(), 10))))
        self._lag_one, self._correlation = intakes.correlations(
            frequency if precision is None else frequency * precision
        )
        precision = np.ones(len(counts)) if precision is None else precision
        self._sizes, membership = _classes(counts * precision)
        self.replicates, self.terms = len(frequency), matrix.shape[1]
        self._people = frequency @ membership
        self.days, self._log_sum = frequency @ counts, frequency @ np.bincount(intakes.person, logs, len(counts))
        xx, xy = weighted_sums(intakes, matrix, logs, nodes * self.highest_power, frequency, precision, membership)
        self._xx = xx + _RIDGE * (1e-9 + xx[:, :, :1, :1]) * np.eye(*xx.shape[2:])
        self._xy = xy.reshape(self.replicates, -1, len(nodes)) @ to_coefficients.T

    def as_independent_days(self) -> "MixedModel":
        """In which a share of zero gives ordinary least squares."""
        model = copy(self)
        model._lag_one = None
        return model

    def _apparent(self, shares: np.ndarray) -> np.ndarray:
        if self._lag_one is None:
            return shares
        # A negative correlation can make it negative, but no person's mean can have a negative variance.
        return np.maximum(shares + (1 - shares) * self._correlation[:, None], -0.99 / max(self._sizes.max() - 1, 1))

    def _normal_equations(self, powers: np.ndarray, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Laid out as the sums are, with replicate and apparent share as further axes; and the log inflation."""
        inflation = 1 + (shares / (1 - shares))[:, None] * self._sizes[:, None]
        factors = np.ones((self.replicates, 1 + len(self._sizes), shares.shape[1]))
        factors[:, 1:] = self._sizes[:, None] / inflation
        # Chebyshev's polynomials are the real parts of the powers of a point on the unit circle.
        position = np.minimum(2 * powers / self.highest_power - 1, 1)
        circle = np.ones((self.replicates, self._xy.shape[-1], powers.shape[1]), complex)
        circle[:, 1:] = (position + 1j * np.sqrt(1 - position**2))[:, None]
        xy = self._xy @ circle.cumprod(axis=1).real.copy()
        sums = np.concatenate([self._xx, xy.reshape(*self._xx.shape[:3], -1)], axis=3)
        found = np.empty((sums[0, 0].size, *shares.shape))
        np.matmul(sums.reshape(*factors.shape[:2], -1).mT, factors, out=found.swapaxes(0, 1))
        return found.reshape(*sums.shape[2:], *shares.shape), (self._people[:, None] @ np.log(inflation))[:, 0]

    def _freedom(self, restricted: bool) -> np.ndarray:
        return np.maximum(self.days - self.terms * restricted, 1e-9)[:, None]

    def profile(self, powers: np.ndarray, shares: np.ndarray, restricted: bool) -> tuple[np.ndarray, np.ndarray]:
        """The log-likelihood at the best coefficients and scale, and the total variance there.

        Axes are replicate, power, share.
        """
        shares, freedom = self._apparent(shares), self._freedom(restricted)
        equations, deviance = self._normal_equations(powers, shares)
        squares, pivots = _eliminate(equations)
        if restricted:
            deviance += np.log(np.abs(pivots)).sum(axis=0)
        likelihood = (powers.T * self._log_sum)[:, :, None] - (deviance + freedom * np.log(squares)) / 2
        return likelihood.swapaxes(0, 1), (squares / (freedom * (1 - shares))).swapaxes(0, 1)

    def log_likelihood(self, powers: np.ndarray, shares: np.ndarray, restricted: bool = False) -> np.ndarray:
        return self.profile(powers, shares, restricted)[0]

    def solve(self, power: np.ndarray, share: np.ndarray, restricted: bool = False) -> Solution:
        apparent = self._apparent(share[:, None])
        equations = self._normal_equations(power[:, None], apparent)[0][..., 0].transpose(2, 0, 1)
        xy = equations[:, :-1, -1]
        coefficients = np.linalg.solve(equations[:, :-1, :-1], xy[:, :, None])[:, :, 0]
        squares = np.maximum(equations[:, -1, -1] - np.vecdot(coefficients, xy), 1e-300)
        total = squares / (self._freedom(restricted) * (1 - apparent))[:, 0]
        return Solution(power, coefficients, total * share, total * (1 - share), self.unit, self._lag_one)


def _eliminate(equations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each power's residual sum of squares, and the pivots, whose product is the determinant.

    The systems are tiny and many. Eliminating a term from all at once is several times quicker than solving each.
    """
    terms = len(equations) - 1
    squares = equations[-1, terms:]
    for at in range(terms):
        row = equations[at, at + 1 :]
        ratios, left = row / equations[at, at], terms - at - 1
        squares -= row[left:] * ratios[left:]
        if left:
            equations[at + 1 : -1, at + 1 :] -= row[:left, None] * ratios
    return np.maximum(squares, 1e-300), equations[range(terms), range(terms)]


@cache
def _interpolation(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Chebyshev's nodes between 0 and 1, and the matrix from values there to the coefficients of his polynomials."""
    nodes = chebyshev.chebpts1(count)
    return (nodes + 1) / 2, np.linalg.inv(chebyshev.chebvander(nodes, count - 1))


def _classes(size: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct sizes and who has each. Very many are interpolated between a few, as the powers are."""
    distinct = np.unique(size[size > 0])
    if len(distinct) <= _MOST_CLASSES:
        return distinct, (size[:, None] == distinct) * 1.0
    low, high = np.log(distinct[[0, -1]])
    nodes, to_coefficients = _interpolation(max(_MOST_CLASSES, int(2 * (high - low))))
    position = 2 * (np.log(np.maximum(size, distinct[0])) - low) / (high - low) - 1
    membership = chebyshev.chebvander(position, len(nodes) - 1) @ to_coefficients
    return np.exp(low + nodes * (high - low)), membership * (size > 0)[:, None]
