"""Minimising many smooth functions at once, from a point near all their minima."""

from collections.abc import Callable

import numpy as np
from scipy import optimize

# From which functions, and a row of parameters for each, to their values and gradients.
Losses = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
_MOST_STEPS, _FAST_STEPS = 400, 2
# In units along which the loss has unit curvature.
_PRECISION = 1e-5
# In the parameters' own units.
_LONG_STEP = 0.005
# Keeps rounding from making a flat direction singular.
_LEAST_CURVATURE = 1e-11


def nearby_minima(
    losses: Losses, start: np.ndarray, value: np.ndarray, gradient: np.ndarray, hessian: np.ndarray, bounds: np.ndarray
) -> np.ndarray:
    """Quasi-Newton steps within `bounds`. NaN where they do not converge.

    `value` and `gradient` have a row for each function at `start`, and `hessian` is roughly right for them all.
    Taking the steps side by side lets one call of `losses` serve every function.
    """
    count = len(value)
    found, which = np.full((count, len(start)), np.nan), np.arange(count)
    at, hessian = np.tile(start, (count, 1)), np.tile(hessian, (count, 1, 1))
    length, last_size = np.ones(count), np.zeros(count)
    for taken in range(_MOST_STEPS):
        step = length[:, None] * _newton_steps(gradient, hessian, bounds[:, 0] - at, bounds[:, 1] - at)
        size = np.sqrt(np.vecdot(step, np.vecdot(hessian, step[:, None])))
        # In a large sample the first steps shrink fast, and two tell how little will be left after the second.
        is_last = (taken <= _FAST_STEPS) & (length == 1) & (size**2 < _PRECISION / 3 * last_size)
        # But a long step on flat ground, which gains nothing itself, may lead to a slope.
        settled = (size < _PRECISION) | (is_last & (np.abs(step).max(axis=1) < _LONG_STEP))
        trial = np.clip(at + step, *bounds.T)
        found[which[settled]] = trial[settled]
        if not (going := ~settled & np.isfinite(size)).any():
            break
        which, at, trial, step, size, length, value, gradient, hessian = (
            each[going] for each in (which, at, trial, step, size, length, value, gradient, hessian)
        )
        new_value, new_gradient = losses(which, trial)
        promised, change = np.vecdot(gradient, step), new_value - value
        good = change <= promised / 10
        hessian[good] = _updated(hessian[good], step[good], (new_gradient - gradient)[good])
        at[good], value[good], gradient[good] = trial[good], new_value[good], new_gradient[good]
        # A step that gained too little is cut back to the lowest point of a parabola.
        length[~good] *= np.fmax(promised[~good] / (promised - change)[~good] / 2, 0.1)
        length[good], last_size = 1, size
    return found


def _newton_steps(gradient: np.ndarray, hessian: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """The minimum of each quadratic between `low` and `high`."""
    steps = -np.linalg.solve(hessian, gradient[:, :, None])[:, :, 0]
    for row in np.flatnonzero(((steps < low) | (steps > high)).any(axis=1)):
        curvature, directions = np.linalg.eigh(hessian[row])
        root = np.sqrt(np.maximum(curvature, _LEAST_CURVATURE))
        matrix, target = (directions * root).T, -gradient[row] @ directions / root
        steps[row] = optimize.lsq_linear(matrix, target, (low[row], high[row]), "bvls", tol=1e-14, max_iter=100).x
    return steps


def _updated(hessian: np.ndarray, step: np.ndarray, change: np.ndarray) -> np.ndarray:
    """The BFGS update for a change in the gradient, with Powell's damping, which keeps the curvature positive."""
    expected = np.vecdot(hessian, step[:, None])
    curvature, seen = (np.vecdot(step, each)[:, None] for each in (expected, change))
    trust = 0.8 * curvature / np.maximum(curvature - seen, 0.8 * curvature)
    change = trust * change + (1 - trust) * expected
    gained, lost = change / np.sqrt(np.vecdot(step, change))[:, None], expected / np.sqrt(curvature)
    floor = _LEAST_CURVATURE * np.eye(step.shape[1])
    return hessian + gained[:, :, None] * gained[:, None] - lost[:, :, None] * lost[:, None] + floor
