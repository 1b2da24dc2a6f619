"""SPADE's two-part model: a beta-binomial chance of eating, times an independent amount."""

from dataclasses import replace

import numpy as np
from scipy import optimize
from scipy.special import betaincinv, expit, ndtri

from dlwreport.usual.distributions import of_pseudo_people, pseudo_people
from dlwreport.usual.intakes import Estimator, Fit, Intakes, distinct_rows, one_at_a_time
from dlwreport.usual.spade import IGNORED, SpadeAmounts, whole_years
from dlwreport.usual.splines import natural_spline
from dlwreport.usual.transforms import BackTransform

_SPLINE_TERMS = 5


def _age_spline(intakes: Intakes) -> np.ndarray:
    """Orthonormal columns, so that the search is well scaled."""
    size = len(intakes.weights)
    if (years := whole_years(intakes)) is None:
        return np.ones((size, 1))
    ages, position = np.unique(years, return_inverse=True)
    knots = np.quantile(ages, np.linspace(0, 1, min(_SPLINE_TERMS, max(len(ages) // 2, 2))))
    return np.linalg.qr(natural_spline(ages, knots))[0][position] * np.sqrt(len(ages))


def _beta_binomial(matrix: np.ndarray, eaten: np.ndarray, days: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The coefficients of the mean's logit, then the dispersion."""
    step = np.arange(days.max())
    hits, misses, trials = (
        (step < count[:, None]) * (weights / weights.sum())[:, None] for count in (eaten, days - eaten, days)
    )

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        mean, lift = expit(matrix @ parameters[:-1])[:, None].clip(1e-12, 1 - 1e-12), parameters[-1] * step
        value = (hits * np.log(mean + lift) + misses * np.log(1 - mean + lift) - trials * np.log1p(lift)).sum()
        by_hit, by_miss = hits / (mean + lift), misses / (1 - mean + lift)
        by_logit = ((by_hit - by_miss) * mean * (1 - mean)).sum(axis=1)
        return -value, -np.append(matrix.T @ by_logit, ((by_hit + by_miss - trials / (1 + lift)) @ step).sum())

    bounds = [(-30, 30)] * matrix.shape[1] + [(1e-5, 100)]
    start = np.append(np.zeros(matrix.shape[1]), 0.3)
    found = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-12, "gtol": 1e-7}
    )
    return found.x if found.success or np.abs(found.jac).max() < 1e-4 else np.full(len(start), np.nan)


def spade_two_part(intakes: Intakes) -> Estimator:
    amounts, spline = SpadeAmounts(intakes.on_days(intakes.amount > 0)), _age_spline(intakes)
    eaten, amount_terms = amounts.intakes.counts, 1 + amounts.intakes.covariates.shape[1]
    first, cell = distinct_rows(np.column_stack([spline, eaten, intakes.counts]))
    kinds = replace(intakes, covariates=np.column_stack([amounts.intakes.covariates, spline])).kinds
    for_chance, for_amount = pseudo_people(len(kinds.rows))

    def fit_one(weights: np.ndarray) -> Fit:
        frequency = _beta_binomial(spline[first], eaten[first], intakes.counts[first], np.bincount(cell, weights))
        mean, dispersion = expit(kinds.rows[:, amount_terms:] @ frequency[:-1])[:, None], frequency[-1]
        chance = betaincinv(mean / dispersion, (1 - mean) / dispersion, for_chance)
        found = amounts.solve(weights[None])
        levels = (kinds.rows[:, :amount_terms] @ found.coefficients[0])[:, None] + np.sqrt(found.var_between) * ndtri(
            for_amount
        )
        usual = chance * BackTransform(found.power, np.sqrt(found.var_within), found.unit).tabulated(levels)
        distribution = of_pseudo_people(usual, kinds.shares(weights[None])[0], kinds.reference_class)
        return Fit(distribution, found.parameters | {"dispersion": dispersion})

    return Estimator(one_at_a_time(fit_one), IGNORED, is_two_part=True)
