"""The Iowa State University method (Nusser et al. 1996)."""

from dataclasses import dataclass, replace

import numpy as np

from dlwreport.estimation.quantiles import of_distinct
from dlwreport.usual.alike_days import AlikeDays
from dlwreport.usual.anova import Anova, anova
from dlwreport.usual.distributions import LatentNormal
from dlwreport.usual.intakes import WEEKEND_SHARE, Estimator, Fit, Intakes, one_at_a_time
from dlwreport.usual.normality import anderson_darling, normal_scores, plotted, straightest
from dlwreport.usual.splines import fitted_splines
from dlwreport.usual.transforms import EXACT, box_cox, inverse_box_cox, nine_points

_POWERS = np.append(1 / np.arange(1, 10.5, 0.5), 0)
_KNOTS, _NORMAL_ENOUGH = [np.linspace(0, 1, count) for count in range(3, 13)], 0.58
_OUTER_STRETCH = 1.0448
_GRID = np.concatenate([[-1e3], np.linspace(-6, 6, 601), [1e3]])


@dataclass(frozen=True)
class _Days:
    """Sets of alike days: how many each has, and the sums of their weights and of their squared weights."""

    amounts: np.ndarray
    count: np.ndarray
    weights: np.ndarray
    squared_weights: np.ndarray
    weekend: np.ndarray | None
    later: np.ndarray | None

    def mean_and_sd(self, values: np.ndarray, among: np.ndarray) -> tuple[float, float]:
        weights = self.weights * among
        total = weights.sum()
        mean = weights @ values / total
        return mean, np.sqrt(weights @ (values - mean) ** 2 / (total - self.squared_weights @ among / total))


def _best_power(amounts: np.ndarray, weights: np.ndarray, count: np.ndarray) -> float:
    return float(_POWERS[straightest(box_cox(np.log(plotted(amounts, weights, count)), _POWERS[:, None]))])


def _without_nuisance(days: _Days) -> np.ndarray:
    """Ratio-adjusts to an average day of the week, then gives later days the first day's mean and SD."""
    if days.weekend is None and days.later is None:
        return days.amounts
    # The powered values themselves are adjusted, and must stay positive, so the log gives way to the lowest power.
    power = max(_best_power(days.amounts, days.weights, days.count), 0.1)
    powered = days.amounts**power
    if days.weekend is not None:
        terms = np.array([np.ones(len(powered)), days.weekend])
        weighted = terms * days.weights
        coefficients = np.linalg.lstsq(weighted @ terms.T, weighted @ powered, rcond=1e-12)[0]
        powered *= coefficients @ [1, WEEKEND_SHARE] / (coefficients @ terms)
    if days.later is not None and min(days.count @ (later := days.later == 1), days.count @ ~later) > 2:
        (first_mean, first_sd), (mean, sd) = days.mean_and_sd(powered, ~later), days.mean_and_sd(powered, later)
        moved = np.maximum(first_mean + (powered - mean) * first_sd / max(sd, 1e-12), powered.min() / 2)
        powered = np.where(later, moved, powered)
    return powered ** (1 / power)


def _equal_weight_values(amounts: np.ndarray, days: _Days) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each day takes the weighted quantile at its own rank; tied days share their mean rank.

    Returns the values in order, how many days have each, and which of them each set of days has.
    """
    distinct, position = np.unique(amounts, return_inverse=True)
    mass, ties = np.bincount(position, days.weights), np.bincount(position, days.count)
    upper, ranks = np.cumsum(mass), np.cumsum(ties) - ties / 2
    return of_distinct(distinct, upper, mass, ties, ranks / ties.sum() * upper[-1]), ties, position


def _normalising_curve(powered: np.ndarray, ties: np.ndarray) -> np.ndarray:
    """On the grid of normal scores: the first rising spline that makes the data normal enough, or else the best."""
    ordered, tried = np.repeat(powered, ties.astype(int)), []
    scores = normal_scores(len(ordered)).copy()
    scores[[0, 1, -2, -1]] *= _OUTER_STRETCH
    low, high = scores[1:3].mean(), scores[-3:-1].mean()
    for curve in fitted_splines(scores, ordered, [low + (high - low) * each for each in _KNOTS], _GRID):
        if (np.diff(curve) > 0).all():
            tried.append((anderson_darling(np.interp(powered, curve, _GRID), ties), curve))
            if tried[-1][0] < _NORMAL_ENOUGH:
                break
    return min(tried, key=lambda each: each[0])[1] if tried else ordered.mean() + ordered.std() * _GRID


def _kurtosis(counts: np.ndarray, parts: Anova) -> float:
    """The fourth moment of day-to-day errors, which exceeds 3 where people differ in how much they vary."""
    freedom = counts[counts > 1] - 1
    if not freedom.size or not parts.var_within > 0:
        return 3.0
    variances = parts.person_squares[counts > 1] / freedom / (1 - parts.mean_correlation)
    return float(np.clip(3 * np.mean(variances**2 / (1 + 2 / freedom)) / parts.var_within**2, 3, 7.5))


def isu(intakes: Intakes) -> Estimator:
    unit = float(np.average(intakes.amount, weights=intakes.weights[intakes.person]))
    shift = 1e-4
    kinds = replace(intakes, covariates=intakes.covariates[:, :0]).kinds
    nuisance = intakes.weekend, intakes.later
    alike = AlikeDays(intakes, intakes.day_terms)
    weekend, later = (None if each is None else each[alike.first] for each in nuisance)

    def fit_one(weights: np.ndarray) -> Fit:
        weights = np.ascontiguousarray(weights)
        drawn = (weights > 0)[intakes.person]
        days, of_day = intakes.on_days(drawn), alike.of_day[drawn]
        if (lag_one := intakes.correlations(weights[None])[0]) is not None:
            # Found here, because the analysis of variance below sees no weights.
            days = replace(days, day_correlation=lag_one[0])
        totals = alike.totals(np.column_stack([weights > 0, weights, weights**2]))
        held = np.flatnonzero(totals[:, 0])
        count, total, squared = totals.take(held, axis=0).T.copy()
        traits = (None if each is None else each[held] for each in (weekend, later))
        sets = _Days(alike.amount[held] / unit + shift, count, total, squared, *traits)
        amounts, ties, position = _equal_weight_values(_without_nuisance(sets), sets)
        power = _best_power(amounts, ties, ties)
        powered = box_cox(np.log(amounts), power)
        curve, scores = _normalising_curve(powered, ties), np.empty(len(totals))
        scores[held] = np.interp(powered, curve, _GRID)[position]
        parts = anova(days, scores[of_day], np.ones(len(weights)))
        points, point_weights = nine_points(_kurtosis(days.counts, parts))
        # Kept apart from `parts`, so that `back` does not hold every person's arrays for each replicate.
        day_errors = parts.var_within**0.5 * points

        def back(levels: np.ndarray, spread: np.ndarray | None = None) -> np.ndarray:
            if spread is not None:
                return back(levels[..., None] + spread * EXACT[0]) @ EXACT[1]
            on_days = np.interp(levels[..., None] + day_errors, _GRID, curve)
            return unit * np.maximum(inverse_box_cox(on_days, power) @ point_weights - shift, 0)

        centres, spread = np.full((1, len(kinds.rows)), parts.mean), np.sqrt([parts.var_between])
        distribution = LatentNormal(centres, kinds.shares(weights[None]), spread, back, kinds.reference_class)
        return Fit(distribution, {"power": power} | parts.parameters)

    return Estimator(one_at_a_time(fit_one), ignores=("age", "sex", "covariates"))
