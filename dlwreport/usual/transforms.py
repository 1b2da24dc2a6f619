"""Box-Cox transformations, and the rules for averaging over day-to-day variation on the way back."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import exprel

Rule = tuple[np.ndarray, np.ndarray]


def box_cox(log_amount: np.ndarray, power: np.ndarray | float) -> np.ndarray:
    return log_amount * exprel(power * log_amount)


def inverse_box_cox(level: np.ndarray, power: np.ndarray | float) -> np.ndarray:
    power = np.maximum(power, 1e-12)
    with np.errstate(divide="ignore", over="ignore"):
        return np.exp(np.log1p(np.maximum(power * level, -1)) / power)


def gauss_hermite(nodes: int) -> Rule:
    points, weights = np.polynomial.hermite_e.hermegauss(nodes)
    return points, weights / weights.sum()


EXACT, COARSE = gauss_hermite(40), gauss_hermite(16)


def nine_points(kurtosis: float = 3.0) -> Rule:
    """ISU's rule, which has this fourth moment. At 3 it is NCI's, and matches the normal through the fifth."""
    a = (3.215197658 - np.sqrt(1.537142184 * kurtosis - 1.795556375)) / 1.537142184
    points = np.array([0.5, 0.8, 1.3, np.sqrt(7.893253129 - 3.483253128 * a)])
    weights = np.array([0.159698 * a, 0.070458 * a, 0.080255 * a, 0.063345])
    return np.concatenate([[0], points, -points]), np.concatenate([[1 - 2 * weights.sum()], weights, weights])


@dataclass(frozen=True)
class BackTransform:
    """Usual intake at a level on the Box-Cox scale of intake / `unit`: the mean over days of every type.

    Arrays have one entry a replicate. Without a `rule` the normal average is exact.
    """

    power: np.ndarray
    within_sd: np.ndarray
    unit: np.ndarray | float
    day_types: Sequence[tuple[float, np.ndarray | float]] = ((1.0, 0.0),)
    rule: Rule | None = None
    floor: float = 0
    offset: np.ndarray | float = 0

    def __call__(self, levels: np.ndarray, spread: np.ndarray | None = None) -> np.ndarray:
        """`levels` has a row a replicate. With `spread`, the mean over a normal with that SD about each level."""
        if spread is not None and self.rule:
            about = levels[:, :, None] + spread[:, None, None] * COARSE[0]
            return self(about.reshape(len(levels), -1)).reshape(about.shape) @ COARSE[1]
        points, weights = self.rule or EXACT
        sd = self.within_sd if spread is None else np.hypot(self.within_sd, spread)
        days, power = levels[:, :, None] + sd[:, None, None] * points, self.power[:, None, None]
        unit, offset = (np.reshape(each, (-1, 1)) for each in (self.unit, self.offset))
        usual = sum(
            share
            * np.maximum(unit * (inverse_box_cox(days + np.reshape(shift, (-1, 1, 1)), power) @ weights), self.floor)
            for share, shift in self.day_types
        )
        return usual + offset

    def tabulated(self, levels: np.ndarray) -> np.ndarray:
        """For one replicate and very many levels."""
        grid, spacing = np.linspace(levels.min(), levels.max() + 1e-9, 400, retstep=True)
        # On an even grid a level's place needs no search.
        table, place = self(grid[None])[0], (levels - grid[0]) / spacing
        with np.errstate(invalid="ignore"):
            below = place.astype(int)
        return table.take(below, mode="clip") + (place - below) * np.diff(table).take(below, mode="clip")
