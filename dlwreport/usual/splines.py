"""Natural cubic splines."""

from collections.abc import Iterator, Sequence

import numpy as np

_NODES = np.linspace(0, 1, 4)
_CUBIC_THROUGH_NODES = np.linalg.inv(np.vander(_NODES, increasing=True))


def natural_spline(x: np.ndarray, knots: np.ndarray) -> np.ndarray:
    """A basis of the cubic splines that are straight beyond the outer knots."""
    beyond = np.maximum(x - knots[:, None], 0)
    cubes = beyond * beyond * beyond
    steps = (cubes[:-1] - cubes[-1]) / (knots[-1] - knots[:-1, None])
    return np.vstack([np.ones(len(x)), x, steps[:-1] - steps[-1]]).T


def fitted_splines(
    x: np.ndarray, y: np.ndarray, knot_sets: Sequence[np.ndarray], at: np.ndarray
) -> Iterator[np.ndarray]:
    """The least-squares spline on each set of knots, at the points `at`. `x` is in order.

    Between any two knots every spline is a cubic, so the data are needed only once, for sums of powers in each piece.
    """
    starts = np.unique(np.append(0, x.searchsorted(np.concatenate(knot_sets)).clip(max=len(x) - 1)))
    sizes = np.diff(starts, append=len(x))
    low, width = x[starts], np.maximum(x[starts + sizes - 1] - x[starts], 1e-300)
    along, power = (x - np.repeat(low, sizes)) / np.repeat(width, sizes), np.ones(len(x))
    of_x, with_y = np.empty((len(starts), 7)), np.empty((len(starts), 4))
    for degree in range(7):
        of_x[:, degree] = np.add.reduceat(power, starts)
        if degree < 4:
            with_y[:, degree] = np.add.reduceat(power * y, starts)
        power *= along
    products, nodes = of_x[:, np.add.outer(range(4), range(4))], low[:, None] + width[:, None] * _NODES
    for knots in knot_sets:
        cubics = _CUBIC_THROUGH_NODES @ natural_spline(nodes.ravel(), knots).reshape(len(starts), 4, -1)
        basis = cubics.reshape(-1, len(knots)).T
        gram = basis @ (products @ cubics).reshape(-1, len(knots))
        yield natural_spline(at, knots) @ np.linalg.solve(gram, basis @ with_y.ravel())
