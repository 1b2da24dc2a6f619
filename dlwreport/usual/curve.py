"""Reading many shares at once from a fitted distribution, through a table of its quantiles."""

import numpy as np
from scipy.special import ndtr

from dlwreport.usual.distributions import Distribution, LatentNormal
from dlwreport.usual.restored import Moved

# A bell curve's log intake is nearly straight in the normal score. Anything else may have steps.
_SMOOTH, _FINE = np.linspace(-4.5, 4.5, 25), np.linspace(-4.5, 4.5, 301)
_BEYOND = 9


def shares_below(distribution: Distribution, limits: np.ndarray) -> np.ndarray:
    """A row a replicate, and a column a limit. Nobody is below a limit of zero or less."""
    is_smooth = isinstance(distribution.base if isinstance(distribution, Moved) else distribution, LatentNormal)
    scores = _SMOOTH if is_smooth else _FINE
    logs = np.log(np.maximum(distribution.quantiles(ndtr(scores)), 1e-100))
    wanted = np.log(np.maximum(limits, 1e-200))
    found = np.full((len(logs), len(limits)), np.nan)
    for at in np.flatnonzero(np.isfinite(logs).all(axis=1)):
        found[at] = np.interp(wanted, logs[at], scores, -_BEYOND, _BEYOND)
    return ndtr(found)
