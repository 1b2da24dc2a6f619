"""Maximising many functions of one or two parameters at once."""

from collections.abc import Callable

import numpy as np

_STEPS, _ROUNDS, _PRECISION = np.linspace(0, 1, 9), 40, 2e-6
# The point after a step of Newton's is out by about the step's square.
_NEWTON_STEPS, _SMALL_STEP = 6, 3e-4
# Near its top, a share's likelihood bends too sharply for differences.
_NEAR_THE_TOP = 0.02
_NEIGHBOURS = np.arange(-1, 2)
# From three values at equal steps: the middle one, the slope there and the curvature.
_DIFFERENCES = np.array([[0, 1, 0], [-0.5, 0, 0.5], [1, -2, 1]])


def maximise(objective: Callable[..., np.ndarray], count: int, *bounds: tuple[float, float]) -> list[np.ndarray]:
    """Each of `count` maxima. It needs no start, and finds a maximum on a bound exactly.

    `objective` takes a (count, points) array for each parameter, and returns values on their product. Newton's method
    goes on from the best of a coarse grid. Where it does not settle, the grid is narrowed instead. Neither follows a
    very narrow, curved ridge, so the two parameters must not nearly stand in for each other.
    """
    search = _Search(objective, count, bounds)
    found, is_settled = search.by_newton()
    return list((found if is_settled.all() else np.where(is_settled, found, search.by_narrowing()))[: len(bounds)])


class _Search:
    """Points have a row a parameter, and a column a function. A lone parameter gets a partner that is held at zero."""

    def __init__(self, objective: Callable[..., np.ndarray], count: int, bounds: tuple[tuple[float, float], ...]):
        self._objective, self._parameters, self._rows = objective, len(bounds), np.arange(count)
        self._lowest, self._highest = np.array([*bounds, (0, 0)][:2], float).T[:, :, None] + np.zeros(count)
        self._is_free = self._highest > self._lowest

    def _values(self, grids: np.ndarray) -> np.ndarray:
        if self._parameters == 2:
            return self._objective(*grids)
        return np.repeat(self._objective(grids[0])[:, :, None], grids.shape[2], axis=2)

    def _on_grid(self, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The values, and the place of the best."""
        values = self._values(low[:, :, None] + (high - low)[:, :, None] * _STEPS)
        return values, np.array(np.divmod(values.reshape(len(values), -1).argmax(axis=1), len(_STEPS)))

    def _within(self, point: np.ndarray, margin: np.ndarray | float = 0) -> np.ndarray:
        return np.minimum(np.maximum(point, self._lowest + margin), self._highest - margin)

    def _top(self, middle: np.ndarray, spacing: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The best point within bounds of the parabola through 3 × 3 values, and whether it has such a top."""
        with np.errstate(all="ignore"):
            terms = _DIFFERENCES @ values @ _DIFFERENCES.T
            unit = np.where(self._is_free, spacing, np.inf)
            slope, twist = terms[:, (1, 0), (0, 1)].T / unit, terms[:, 1, 1] / (unit[0] * unit[1])
            fall = np.where(self._is_free, -terms[:, (2, 0), (0, 2)].T / unit**2, 1)
            determinant = fall[0] * fall[1] - twist**2
            top = middle + (slope * fall[::-1] + twist * slope[::-1]) / determinant
            # Where one parameter is held at a bound, the other takes its best value there.
            for _ in range(2):
                if (is_inside := (held := self._within(top)) == top).all():
                    break
                best = middle + (slope + twist * (held - middle)[::-1]) / fall
                top = np.where(is_inside | ~is_inside[::-1], best, held)
        has_top = (determinant > 0) & (fall[0] > 0)
        return np.where(has_top, self._within(top), middle), has_top

    def by_newton(self) -> tuple[np.ndarray, np.ndarray]:
        values, at = self._on_grid(self._lowest, self._highest)
        spacing, at = (self._highest - self._lowest) * _STEPS[1], np.minimum(np.maximum(at, 1), len(_STEPS) - 2)
        first, second = at[:, :, None] + _NEIGHBOURS
        about = values[self._rows[:, None, None], first[:, :, None], second[:, None]]
        point, small = self._top(self._lowest + spacing * at, spacing, about)[0], _SMALL_STEP * self._is_free
        for _ in range(_NEWTON_STEPS):
            before, middle = point, self._within(point, small)
            about = self._values(middle[:, :, None] + small[:, :, None] * _NEIGHBOURS)
            point, has_top = self._top(middle, small, about)
            if (has_stopped := (np.abs(point - before) <= _SMALL_STEP).all(axis=0)).all():
                break
        is_clear = ((point < self._highest - _NEAR_THE_TOP) | (point == self._highest)).all(axis=0)
        # A point just beside the grid's best may be a little lower, but another peak would be far lower.
        is_highest = about.max(axis=(1, 2)) + np.ptp(about, axis=(1, 2)) >= values.max(axis=(1, 2))
        return point, has_top & has_stopped & is_clear & is_highest

    def by_narrowing(self) -> np.ndarray:
        low, high, last = self._lowest, self._highest, len(_STEPS) - 1
        for _ in range(_ROUNDS):
            at = self._on_grid(low, high)[1]
            best, spacing = low + (high - low) * _STEPS[at], (high - low) / last
            if spacing.max() < _PRECISION:
                break
            # A maximum on the window's edge may lie beyond it, so the window then moves without narrowing.
            on_edge = (at % last == 0) & (best > self._lowest) & (best < self._highest) & (spacing > _PRECISION / 100)
            reach = np.where(on_edge, 4 * spacing, spacing)
            low, high = self._within(best - reach), self._within(best + reach)
        return best
