"""The Multiple Source Method for nutrients eaten daily (Haubrock et al. 2011)."""

import numpy as np

from dlwreport.messages import Message
from dlwreport.usual.alike_days import AlikeDays
from dlwreport.usual.anova import anova
from dlwreport.usual.distributions import Values
from dlwreport.usual.intakes import Estimator, Fit, Intakes, one_at_a_time
from dlwreport.usual.normality import plotted, straightest

# The reciprocals of the powers tried; 0 stands for the log.
_ROOTS = (*range(1, 11), 0)
# How far the offset lifts the lowest residual above zero, in standard deviations.
_LIFTS = np.geomspace(0.01, 4, 12)


def _transformed(shifted: np.ndarray, root: int) -> np.ndarray:
    return root * np.expm1(np.log(shifted) / root) if root else np.log(shifted)


def _expected(levels: np.ndarray, var_within: float, root: int) -> np.ndarray:
    """The mean of the back-transformed value over normal days, in closed form."""
    if not root:
        return np.exp(levels + var_within / 2)
    base, variance = 1 + levels / root, var_within / root**2
    # A normal variable's moments follow from the two before.
    before, moment = np.ones(len(base)), base
    for order in range(1, root):
        before, moment = moment, base * moment + order * variance * before
    return moment


def msm(intakes: Intakes) -> Estimator:
    days, kinds = intakes.on_days(intakes.amount > 0), intakes.kinds
    alike = AlikeDays(days, [kinds.of_person[days.person]])
    kind = kinds.of_person[days.person[alike.first]]

    def fit_one(weights: np.ndarray) -> Fit:
        weights = np.ascontiguousarray(weights)
        mass = alike.totals(weights)
        weight, amount = (np.bincount(kind, each, len(kinds.rows)) for each in (mass, mass * alike.amount))
        fitted = kinds.centres(np.linalg.lstsq((kinds.rows.T * weight) @ kinds.rows, amount @ kinds.rows)[0])
        residuals = alike.amount - fitted[kind]
        deviations = residuals - np.average(residuals, weights=alike.count)
        offsets = _LIFTS * np.sqrt(np.average(deviations**2, weights=alike.count)) - residuals.min()
        shifted = plotted(residuals, mass, alike.count) + offsets[:, None]
        root_at, offset_at = divmod(
            straightest(np.vstack([_transformed(shifted, root) for root in _ROOTS])), len(offsets)
        )
        root, offset = _ROOTS[root_at], offsets[offset_at]
        parts = anova(days, _transformed(residuals + offset, root)[alike.of_day], weights)
        # The square root keeps the between-person variance, where a best prediction would shrink it.
        noise = parts.var_within * (1 + (days.counts - 1).clip(0) * parts.mean_correlation).clip(0)
        shrinkage = np.sqrt(parts.var_between * days.counts / (parts.var_between * days.counts + noise + 1e-300))
        levels = parts.mean + shrinkage * (parts.person_means - parts.mean)
        usual = np.maximum(fitted[kinds.of_person] - offset + _expected(levels, parts.var_within, root), 0)
        usual *= weights @ days.counts / (weights @ intakes.counts)
        parameters = {"power": 1 / root if root else 0.0} | parts.parameters
        return Fit(Values(usual, weights[None], intakes.reference_class), parameters)

    notes = (Message("zero_days_shared"),)
    return Estimator(one_at_a_time(fit_one), ("weekend", "order"), notes * bool((intakes.amount == 0).any()))
