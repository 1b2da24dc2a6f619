"""Our default: the averaged model for most people and days, with those that would distort it fitted apart."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy import special

from dlwreport.errors import CannotEstimateError
from dlwreport.messages import Message
from dlwreport.usual.averaged import AveragedModel
from dlwreport.usual.distributions import Values, with_people
from dlwreport.usual.habits import beyond_normal, habitual_extremes, never_eaters, without
from dlwreport.usual.intakes import Estimator, Fit, Intakes
from dlwreport.usual.mixed_model import Solution
from dlwreport.usual.nci import usual_distribution
from dlwreport.usual.own_days import Apart, from_own_days
from dlwreport.usual.transforms import BackTransform

_OUTLYING_Z, _MISFIT_CHANCE = 3.5, 1e-4
_MATERIAL_MEAN, _MATERIAL_SPREAD = 0.05, 0.2
_FEW_DAYS, _DOMINANT_SHARE = 10, 0.1
_TAILS = np.array([0.1, 0.9])


def _fit(intakes: Intakes, modelled: np.ndarray, weights: np.ndarray, found: Solution) -> Fit:
    """Days outside the model are taken to befall everyone alike: low ones scale usual intake, high ones add to it."""
    scale, offset = np.ones(len(weights)), np.zeros(len(weights))
    if not modelled.all():
        days = intakes.on_days(modelled)
        typical = days.day_mean(days.amount, weights)
        is_high = ~modelled & (intakes.amount > np.median(days.amount))
        scale = intakes.day_mean(np.where(is_high, 0, intakes.amount), weights) / typical + intakes.day_mean(
            is_high, weights
        )
        offset = np.maximum(intakes.day_mean(intakes.amount, weights) - scale * typical, 0)
    types = intakes.day_types(found.coefficients)
    back = BackTransform(found.power, np.sqrt(found.var_within), found.unit * scale, types, offset=offset)
    return usual_distribution(intakes, weights, found, back)


def _outlying(model: AveragedModel, chance: float) -> np.ndarray:
    """Days far from the fit, provided that there are more, or further, than a normal sample has but by `chance`."""
    residuals = model.residuals(model.days)
    distance = np.abs(residuals - np.median(residuals))
    z = distance / max(np.quantile(distance, 0.8) / special.ndtri(0.9), 1e-12)
    return (z > _OUTLYING_Z) & beyond_normal(np.append(z, -z), _OUTLYING_Z, chance, model.days.copies)


def _refuse_a_few_dominant_days(intakes: Intakes, high: np.ndarray) -> None:
    """So few days cannot show whether they are typing errors or a rare source, and the answer decides the result."""
    eaten = intakes.amount * intakes.weights[intakes.person]
    if high.sum() < _FEW_DAYS * intakes.copies and eaten[high].sum() > _DOMINANT_SHARE * eaten.sum():
        raise CannotEstimateError(Message("few_days_dominate", share=_DOMINANT_SHARE))


def _distorting_days(intakes: Intakes, model: AveragedModel, chance: float) -> tuple[np.ndarray, bool]:
    """Extreme days, where leaving them out changes the result; and whether they may be shared among everyone."""
    positive, weights = intakes.amount > 0, intakes.weights[None]
    far = np.zeros(len(positive), bool)
    far[positive] = _outlying(model, chance)
    if not far.any():
        return far, False
    before = _fit(intakes, positive, weights, model.found).distribution
    after = _fit(intakes, positive & ~far, weights, AveragedModel(intakes.on_days(positive & ~far)).found).distribution
    moves_mean = abs(before.mean()[0] / after.mean()[0] - 1) > _MATERIAL_MEAN
    widening = np.ptp(before.quantiles(_TAILS)) / np.ptp(after.quantiles(_TAILS)) - 1
    if not moves_mean and abs(widening) <= _MATERIAL_SPREAD:
        return np.zeros_like(far), False
    # A few days cannot show that they befall everyone, so that is no ground for a narrower distribution.
    return far, bool(moves_mean or widening < 0 or far.sum() >= _FEW_DAYS * intakes.copies)


def _sort_out(intakes: Intakes, eaters: Intakes) -> tuple[list[Apart], Intakes, np.ndarray, AveragedModel]:
    """The classes of people apart; everyone else; which of their days are modelled; and the model of those."""
    classes, model = habitual_extremes(intakes, AveragedModel(eaters.on_days(eaters.amount > 0)))
    rest = intakes.on_days(model.days.weights[intakes.person] > 0)
    if model.days.weights is not rest.weights:
        rest = replace(rest, weights=model.days.weights)
    typical = np.median(model.days.amount)
    has_takers = any(np.average(each.usual, weights=each.chance) > typical for each in classes)
    far, may_share = _distorting_days(rest, model, 1 if has_takers else _MISFIT_CHANCE)
    high = far & (rest.amount > typical)
    if has_takers and high.any():
        # Where high days are known to be a habit, a lone one is likelier a dose taken now and then than anyone's luck.
        had_one = np.bincount(rest.person, high, len(rest.weights)) > 0
        classes.append(from_own_days(intakes, had_one * rest.weights / intakes.weights))
        rest = without(rest, had_one)
        return classes, rest, rest.amount > 0, AveragedModel(rest.on_days(rest.amount > 0))
    _refuse_a_few_dominant_days(rest, high)
    modelled = (rest.amount > 0) & ~(far & may_share)
    return classes, rest, modelled, AveragedModel(rest.on_days(modelled)) if may_share else model


def auto(intakes: Intakes) -> Estimator:
    never = never_eaters(intakes)
    classes, rest, modelled, model = _sort_out(intakes, without(intakes, never))
    zero = rest.amount == 0
    applies = {
        Message("never_eaters_found"): never.any(),
        Message("habitual_extremes_found"): bool(classes),
        Message("zero_days_shared"): zero.any(),
        Message("rare_days_shared"): not (modelled | zero).all(),
    }
    if never.any():
        classes.append(Apart(np.flatnonzero(never), never[never > 0], 0 * never[never > 0]))
    left = rest.weights / intakes.weights

    def fit(weights: np.ndarray, solve: Callable[[np.ndarray], Solution]) -> Fit:
        own = weights * left if classes else weights
        found = _fit(rest, modelled, own, solve(own))
        usual, total = found.distribution, own.sum(axis=1)
        for each in classes:
            members = weights[:, each.people] * each.chance
            total = total + members.sum(axis=1)
            usual = with_people(
                usual, Values(each.usual, members / total[:, None], intakes.reference_class[each.people])
            )
        return replace(found, distribution=usual)

    return Estimator(
        lambda weights: fit(weights, model.solve),
        notes=tuple(note for note, holds in applies.items() if holds),
        refit=lambda weights: fit(weights, model.solve_replicates),
    )
