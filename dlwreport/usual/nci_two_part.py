"""NCI's two-part model for episodic foods, in which a person's chance of eating and their amount are correlated."""

import numpy as np
from scipy.special import chdtri, expit, ndtri

from dlwreport.messages import Message
from dlwreport.usual.auto import auto
from dlwreport.usual.checks import EPISODIC_FROM_ZERO_SHARE
from dlwreport.usual.distributions import Distribution, Stacked, of_pseudo_people, pseudo_people
from dlwreport.usual.eating_days import never_share
from dlwreport.usual.habits import never_eaters, without
from dlwreport.usual.intakes import Estimator, Fit, Intakes
from dlwreport.usual.transforms import BackTransform, nine_points
from dlwreport.usual.two_part_fit import TwoPart
from dlwreport.usual.two_part_likelihood import Parameters

# A share cannot be negative, so chance alone passes this test about half as often.
_NEVER_LEVEL = 0.02
_MATERIAL_SHARE = 0.1


def _estimator(model: TwoPart, *notes: Message) -> Estimator:
    intakes, kinds = model.intakes, model.intakes.kinds
    first, second = map(ndtri, pseudo_people(len(kinds.rows)))
    rule, floor = (None, 0) if model.guarded else (nine_points(), intakes.floor)

    def distribution(parameters: np.ndarray, shares: np.ndarray) -> Distribution:
        never, odds, slopes, odds_sd, between, within, correlation, power = Parameters.of(parameters, model.terms)
        against = np.exp(-kinds.centres(odds)[:, None] - odds_sd * first)
        levels = kinds.centres(slopes)[:, None] + between * (correlation * first + np.sqrt(1 - correlation**2) * second)
        back = BackTransform(np.array([power]), np.array([within]), model.unit, rule=rule, floor=floor)
        usual, classes = np.zeros_like(levels), kinds.reference_class
        for (share, odds_shift), (_, shift) in zip(intakes.day_types(odds), intakes.day_types(slopes), strict=True):
            usual += share / (1 + against * np.exp(-odds_shift)) * back.tabulated(levels + shift)
        if model.never_terms:
            # As many pseudo-persons as the eaters have, because percentiles interpolate between them.
            zeros = shares * expit(kinds.centres(never))
            usual, shares = np.vstack([usual, 0 * usual]), np.append(shares - zeros, zeros)
            classes = np.tile(classes, 2)
        return of_pseudo_people(usual, shares, classes)

    def fit(weights: np.ndarray) -> Fit:
        maxima = model.maxima(weights)
        found = Parameters.of(maxima.T, model.terms)
        scale = model.unit ** (2 * found.power)
        described = {"power": found.power, "var_between": found.between**2 * scale}
        described |= {"var_within": found.within**2 * scale, "var_log_odds": found.odds_sd**2}
        parts = [distribution(*each) for each in zip(maxima, kinds.shares(weights), strict=True)]
        return Fit(Stacked(parts), described | {"correlation": found.correlation})

    return Estimator(fit, ignores=("order",) * (intakes.later is None), notes=notes, is_two_part=True)


def nci_two_part(intakes: Intakes) -> Estimator:
    return _estimator(TwoPart(intakes, guarded=False))


def auto_two_part(intakes: Intakes) -> Estimator:
    """Where some never eat it and the rest eat it daily, no bell curve of chances fits, and the daily model does."""
    never = never_eaters(intakes)
    eaters = without(intakes, never)
    if never.any() and eaters.day_mean(eaters.amount == 0, eaters.weights) <= EPISODIC_FROM_ZERO_SHARE:
        return auto(intakes)
    model, share = TwoPart(intakes, guarded=True), never_share(intakes)
    # Never-eaters must explain the blank records better than both beta and logit-normal chances do.
    if 2 * share.gain > chdtri(1, _NEVER_LEVEL):
        mixed = TwoPart(intakes, guarded=True, never=share.likeliest)
        if 2 * (mixed.log_likelihood - model.log_likelihood) > chdtri(mixed.never_terms, _NEVER_LEVEL):
            return _estimator(mixed, Message("never_eaters_of_a_food"))
    if share.most >= _MATERIAL_SHARE:
        return _estimator(model, Message("never_eaters_possible", share=share.most))
    return _estimator(model)
