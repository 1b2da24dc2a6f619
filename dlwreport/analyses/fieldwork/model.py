"""A linear mixed model of one indicator, in which each level is tested for a shift of its own.

Everything is in units of one recall's residual standard deviation, unless it is said to be on the indicator's scale.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import linalg, sparse
from scipy.special import ndtr, softmax

FIXED = 100.0
# The spread allowed to levels that are only adjusted for.
LOOSE = 0.4
_CLIPPED_AT, _SET_ASIDE_AT = 2.5, 3.0
# The ordinary spread between levels is log-normal beforehand. These are its multiples of the median, and their prior.
_MULTIPLES = np.exp(np.linspace(-1.0, 2.8, 20))
_LOG_PRIOR = -0.5 * (np.log(_MULTIPLES) / 0.5) ** 2
_LEAST_INFORMATION, _FEWEST_FOR_A_SCALE = 0.05, 8


class Terms:
    """The columns of the model: covariates, then one for each level of each grouping."""

    def __init__(self, covariates: pd.DataFrame, groupings: Mapping[str, pd.Categorical], person: np.ndarray) -> None:
        blocks = {name: _dummies(each.codes, len(each.categories)) for name, each in groupings.items()}
        self.matrix = sparse.hstack([sparse.csr_array(covariates.to_numpy()), *blocks.values()], format="csr")
        self.names = np.array([*covariates, *(name for name, each in blocks.items() for _ in range(each.shape[1]))])
        self.is_covariate, self.person = np.arange(len(self.names)) < covariates.shape[1], person

    def spreads(self, without: str) -> np.ndarray:
        """Each column's standard deviation beforehand. One of 0 takes it out of the model."""
        return np.select([self.names == without, self.is_covariate, self.names == "mode"], [0, FIXED, 1], LOOSE)


def _dummies(codes: np.ndarray, levels: int) -> sparse.csr_array:
    # Wider positions here would widen those of every matrix made with this one.
    rows = np.flatnonzero(codes >= 0).astype(np.int32)
    return sparse.csr_array((np.ones(len(rows)), (rows, codes[rows].astype(np.int32))), (len(codes), levels))


@dataclass(frozen=True)
class Fit:
    """Cross-products that allow for repeated people. `sd` is on the indicator's scale, with `df` degrees of freedom."""

    information: np.ndarray
    score: np.ndarray
    sd: float
    df: float

    @classmethod
    def of(cls, terms: Terms, values: np.ndarray, spreads: np.ndarray, clip: bool) -> "Fit":
        """With `clip`, a wild value counts as no more than a fairly large one."""
        rows, used = np.flatnonzero(~np.isnan(values)), spreads > 0
        matrix, given = terms.matrix[rows], values[rows] - values[rows].mean()
        squares, coefficients = (matrix.T @ matrix).toarray(), np.zeros(len(used))
        own = squares[np.ix_(used, used)]
        inverse = linalg.inv(own + np.diag(spreads[used] ** -2.0))
        df, y = len(rows) - (inverse * own).sum(), given
        for is_last in (False, False, True) if clip else (True,):
            coefficients[used] = inverse @ (matrix.T @ y)[used]
            fitted = matrix @ coefficients
            sd = float(np.sqrt(((y - fitted) ** 2).sum() / max(df, 1)))
            if not is_last:
                y = fitted + np.clip(given - fitted, -_CLIPPED_AT * sd, _CLIPPED_AT * sd)
        if sd < 1e-9:
            return cls(squares, np.zeros(len(spreads)), 0.0, df)
        person = np.unique(terms.person[rows], return_inverse=True)[1]
        by_person, count = _dummies(person, person.max() + 1).T, np.bincount(person)
        alike = _correlation(y - fitted, person)
        shrink, totals = alike / (1 + (count - 1) * alike), by_person @ matrix
        information = squares - (totals.T @ sparse.diags_array(shrink) @ totals).toarray()
        score = matrix.T @ y - totals.T @ (shrink * (by_person @ y))
        return cls(information / (1 - alike), score / (1 - alike) / sd, sd, df)

    def about(self, columns: np.ndarray, spreads: np.ndarray) -> "Fit":
        """What remains known of these columns, once all others are allowed for."""
        others = (spreads > 0) & ~columns
        cross = self.information[np.ix_(others, columns)]
        through = np.linalg.solve(self.information[np.ix_(others, others)] + np.diag(spreads[others] ** -2.0), cross)
        information = self.information[np.ix_(columns, columns)] - cross.T @ through
        return Fit(information, self.score[columns] - through.T @ self.score[others], self.sd, self.df)

    def without(self, levels: np.ndarray) -> "Fit":
        return self.about(~levels, np.where(levels, FIXED, 0)) if levels.any() else self


def _correlation(residual: np.ndarray, person: np.ndarray) -> float:
    """Between two recalls of one person. Ten imagined pairs at a usual value steady it while there are few."""
    count, squares = np.bincount(person), residual**2
    products = ((np.bincount(person, residual) ** 2).sum() - squares.sum()) / 2 / squares.mean()
    return float(np.clip((products + 10 * 0.35) / ((count * (count - 1)).sum() / 2 + 10), 0, 0.9))


def shifts(fit: Fit, sets: np.ndarray, ordinary: float, chance: float) -> pd.DataFrame:
    """For each set of levels (a column of `sets`), its `shift` from the rest, on the indicator's scale.

    `tail` is the chance of so large a shift on that side, and `limit` the shift whose tail is `chance`. Both average
    over the `spread` between levels, which is learnt from the rest by restricted likelihood, starting from `ordinary`.
    """
    scales, directions = np.linalg.eigh(fit.information)
    scales, spread = scales.clip(min=0), ordinary * _MULTIPLES[:, None]
    score, loadings, damping = directions.T @ fit.score, directions.T @ sets, 1 / (1 + spread**2 * scales)
    precision = np.maximum((damping * scales) @ loadings**2, 1e-12)
    shift = (damping * score) @ loadings / precision
    likelihood = (np.log(damping) + spread**2 * damping * score**2).sum(axis=1, keepdims=True)
    belief = softmax(_LOG_PRIOR[:, None] + (likelihood + shift**2 * precision - np.log(precision)) / 2, axis=0)
    estimate, root = (belief * shift).sum(axis=0), np.sqrt(precision)

    def tail(size: np.ndarray) -> np.ndarray:
        # Wallace's approximation to Student's t, which is far quicker.
        return (belief * ndtr(-np.sqrt((fit.df - 0.5) * np.log1p((size * root) ** 2 / fit.df)))).sum(axis=0)

    # The tail is nearly a power of the size, so a few points give the limit closely.
    sizes = np.geomspace(1.5, 40, 14)[:, None] / (belief * root).sum(axis=0)
    surprise = np.log(-np.log(np.maximum([tail(size) for size in sizes], 1e-300)))
    wanted = np.log(-np.log(chance))
    limit = np.exp([np.interp(wanted, *each) for each in zip(surprise.T, np.log(sizes).T, strict=True)])
    found = {"shift": estimate * fit.sd, "limit": limit * fit.sd, "tail": tail(np.abs(estimate))}
    found["spread"] = np.sqrt((belief * spread**2).sum(axis=0))
    return pd.DataFrame(np.where(precision[0] > _LEAST_INFORMATION, list(found.values()), np.nan).T, columns=[*found])


def shifts_of_levels(fit: Fit, ordinary: float, chance: float) -> pd.DataFrame:
    """Levels far from the rest are no part of anyone's yardstick, so that they neither hide nor frame another."""
    if not (aside := _far_out(fit, ordinary)).any():
        return shifts(fit, np.eye(len(aside)), ordinary, chance)
    tables = [shifts(fit.without(aside), np.eye((~aside).sum()), ordinary, chance).set_axis(np.flatnonzero(~aside))]
    for level in np.flatnonzero(aside):
        is_own = np.arange(len(aside)) == level
        others = aside & ~is_own
        tables.append(shifts(fit.without(others), is_own[~others, None] * 1.0, ordinary, chance).set_axis([level]))
    return pd.concat(tables).sort_index()


def _far_out(fit: Fit, ordinary: float) -> np.ndarray:
    damping = np.linalg.inv(np.eye(len(fit.score)) + ordinary**2 * fit.information)
    precision = (damping @ fit.information).diagonal()
    aside, known = np.zeros(len(precision), bool), np.flatnonzero(precision > _LEAST_INFORMATION)
    if len(known) > 2:
        shift = (damping @ fit.score)[known] / precision[known]
        distance = np.abs(shift - np.median(shift)) * np.sqrt(precision[known])
        scale = max(1, np.median(distance) / 0.6745) if len(known) >= _FEWEST_FOR_A_SCALE else 1
        farthest = np.argsort(-distance)[: (len(known) - 1) // 2]
        aside[known[farthest[distance[farthest] > _SET_ASIDE_AT * scale]]] = True
    return aside
