"""Standard errors and intervals of usual intake, from refits under replicate weights."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from dlwreport.estimation.means import t_quantile

_MOST_FAILED_REPLICATES = 0.05
_CORRELATIONS = ("correlation", "day_correlation")


def standard_errors(estimate: np.ndarray, refits: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """For each column of `refits`; NaN where too many of its replicates failed."""
    with np.errstate(over="ignore", invalid="ignore"):
        squares = (refits - estimate) ** 2
    fitted, squares = np.isfinite(squares).mean(axis=0), np.where(np.isfinite(squares), squares, 0)
    return np.where(1 - fitted > _MOST_FAILED_REPLICATES, np.nan, np.sqrt(scales @ squares / np.maximum(fitted, 1e-9)))


def intervals(
    table: pd.DataFrame, shares: Collection[str], refits: np.ndarray, scales: np.ndarray, freedom: int
) -> dict[str, np.ndarray] | None:
    """`se`, `ci_low` and `ci_high` for each `statistic` and `estimate` of `table`; None if too many refits failed.

    `shares` are the statistics that are percentages of people.
    """
    estimate = table["estimate"].to_numpy()
    if np.isnan((se := standard_errors(estimate, refits, scales))[0]):
        return None
    low, high = _bounds(table["statistic"], shares, estimate, se, freedom)
    return {"se": se, "ci_low": low, "ci_high": high}


def _bounds(
    statistic: pd.Series, shares: Collection[str], estimate: np.ndarray, se: np.ndarray, freedom: int
) -> np.ndarray:
    """A t interval, on the logit scale for a share, and kept within what the statistic can be."""
    margin = t_quantile(freedom) * se * np.array([[-1], [1]])
    is_variance = (statistic == "var_between").to_numpy()
    doubt = np.minimum(margin[1, is_variance] / np.maximum(estimate[is_variance], 1e-300), 1).sum()
    is_correlation = statistic.isin(_CORRELATIONS).to_numpy()
    plain = np.clip(estimate + margin, np.where(is_correlation, -1, 0), np.where(is_correlation, 1, np.inf))
    return np.where(statistic.isin(shares).to_numpy(), share_bounds(estimate, se, margin, doubt), plain)


def share_bounds(percent: np.ndarray, se: np.ndarray, margin: np.ndarray, doubt: np.ndarray | float) -> np.ndarray:
    """`margin` has a row for each side. `doubt` is the between-person variance's own margin over it, at most 1.

    A tail thins ever faster as that variance nears zero. So the greater the doubt, the further a share's interval
    reaches beyond the logit's, up to the plain one's.
    """
    share = np.clip(percent / 100, 1e-12, 1 - 1e-12)
    on_logit, plain = (
        100 * expit(logit(share) + margin / 100 / (share * (1 - share))),
        np.clip(percent + margin, 0, 100),
    )
    widest = np.array([np.minimum(on_logit[0], plain[0]), np.maximum(on_logit[1], plain[1])])
    # Where the error exceeds the share itself, the logit would stretch the interval to nearly 100%.
    return np.where(se < 100 * np.minimum(share, 1 - share), on_logit + doubt * (widest - on_logit), plain)
