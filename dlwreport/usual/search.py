"""Maximising many functions of one or two parameters at once."""

from collections.abc import Callable

import numpy as np

_FIRST_POINTS, _POINTS, _ROUNDS = 9, 5, 60
# A parabola's top is out by about the square of the spacing, so the two give much the same precision.
_FINE_FOR_A_GRID, _FINE_FOR_A_PARABOLA = 2e-6, 5e-4
_NARROWING = 25
_NEIGHBOURS = np.arange(-1, 2)
# From three values at equal steps: the middle one, the slope there and the curvature.
_DIFFERENCES = np.array([[0, 1, 0], [-0.5, 0, 0.5], [1, -2, 1]])


def maximise(objective: Callable[..., np.ndarray], count: int, *bounds: tuple[float, float]) -> list[np.ndarray]:
    """Narrows a grid about each of `count` maxima. It needs no start, and finds a maximum on a bound exactly.

    `objective` takes a (count, points) array for each parameter, and returns values on their product. Where a
    parabola describes the top of the grid, the next grid is a much finer one about the parabola's.
    """
    lowest, highest = np.array([*bounds, (0, 0)][:2], float).T[:, :, None]
    low, high, points = lowest + np.zeros(count), highest + np.zeros(count), _FIRST_POINTS
    found, is_open = low, np.ones(count, bool)
    for _ in range(_ROUNDS):
        spacing = (high - low) / (points - 1)
        grids = low[:, :, None] + spacing[:, :, None] * np.arange(points)
        grids[:, :, -1] = high
        values = objective(*grids[: len(bounds)]).reshape(count, points, -1)
        values = np.broadcast_to(values, (count, points, points))
        at = np.array(np.divmod(values.reshape(count, -1).argmax(axis=1), points))
        top, is_parabola = _top(values, at, spacing > 0)
        # A maximum on the window's edge may lie beyond it, so the window then widens.
        is_beyond = ((top <= 0) & (low > lowest)) | ((top >= points - 1) & (high < highest))
        is_beyond = is_beyond.any(axis=0)
        best = np.where(top >= points - 1, high, low + spacing * top)
        found = np.where(is_open, best, found)
        is_open &= is_beyond | (spacing.max(axis=0) > np.where(is_parabola, _FINE_FOR_A_PARABOLA, _FINE_FOR_A_GRID))
        if not is_open.any():
            break
        points = _POINTS
        reach = spacing * np.where(is_beyond, 2 * points, np.where(is_parabola, (points // 2) / _NARROWING, 1))
        low, high = np.maximum(best - reach, lowest), np.minimum(best + reach, highest)
    return list(found[: len(bounds)])


def _top(values: np.ndarray, at: np.ndarray, is_free: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """In steps of the grid: the highest point of the parabola through the values about `at`, or else `at` itself."""
    last = values.shape[1] - 1
    middle = np.minimum(np.maximum(at, 1), last - 1)
    first, second = middle[:, :, None] + _NEIGHBOURS
    about = values[np.arange(len(values))[:, None, None], first[:, :, None], second[:, None]]
    with np.errstate(all="ignore"):
        terms = _DIFFERENCES @ about @ _DIFFERENCES.T
        slope, twist = terms[:, (1, 0), (0, 1)].T * is_free, terms[:, 1, 1]
        fall = np.where(is_free, -terms[:, (2, 0), (0, 2)].T, 1)
        determinant = fall[0] * fall[1] - twist**2
        step = (slope * fall[::-1] + twist * slope[::-1]) / determinant
        # Where one parameter is held at the grid's end, the other takes its best value there.
        for _ in range(2):
            held = np.minimum(np.maximum(step, -middle), last - middle)
            step = np.where(held == step, (slope + twist * held[::-1]) / fall, held)
        top = np.minimum(np.maximum(middle + step, 0), last)
        is_parabola = (determinant > 0) & (fall[0] > 0) & (np.abs(top - at) * is_free < 1.5).all(axis=0)
    return np.where(is_parabola, top, at), is_parabola
