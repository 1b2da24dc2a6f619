"""Working on sets of alike days gives what working on every day would."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from dlwreport.estimation import quantiles
from dlwreport.usual.intakes import Intakes
from dlwreport.usual.isu import isu
from dlwreport.usual.msm import msm
from dlwreport.usual.normality import anderson_darling
from dlwreport.usual.splines import fitted_splines, natural_spline


@pytest.mark.parametrize("seed", range(20))
def test_quantiles_follow_their_definition_with_ties_and_empty_weights(seed):
    random = np.random.default_rng(seed)
    values, people = random.integers(0, 3 + 5 * seed, 60) * 1.0, random.integers(1, 4, 60)
    weights, shares = random.poisson(0.7, 60) * random.uniform(1, 2, 60), np.array([0, 0.01, 0.3, 0.5, 0.97, 1])
    below, steps = 0, []
    for value in np.unique(values[weights > 0]):
        mass = weights[values == value].sum()
        half = mass / people[values == value].sum() / 2
        steps += [(below + half, value), (below + mass - half, value)]
        below += mass
    expected = np.interp(shares * below, *np.transpose(steps))
    assert quantiles(values, weights, shares, people) == pytest.approx(expected)
    assert quantiles(values.repeat(people), (weights / people).repeat(people), shares) == pytest.approx(expected)


def test_anderson_darling_is_scipys():
    values, ties = np.unique(np.random.default_rng(0).lognormal(3, 0.6, 500).round(), return_counts=True)
    days = values.repeat(ties)
    expected = stats.goodness_of_fit(stats.norm, days, statistic="ad", n_mc_samples=1, rng=0).statistic
    assert [anderson_darling(values, ties), anderson_darling(days)] == pytest.approx([expected] * 2)


@pytest.mark.parametrize("size", [30, 5000])
def test_splines_are_those_of_least_squares(size):
    x = stats.norm.ppf((np.arange(size) + 0.5) / size)
    y, at = np.exp(x) + np.random.default_rng(0).normal(size=size), np.linspace(-6, 6, 50)
    knot_sets = [np.linspace(x[1], x[-2], count) for count in (3, 4, 7, 12)]
    for knots, curve in zip(knot_sets, fitted_splines(x, y, knot_sets, at), strict=True):
        expected = natural_spline(at, knots) @ np.linalg.lstsq(natural_spline(x, knots), y)[0]
        assert curve == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("method", [isu, msm])
def test_sharing_days_changes_nothing(method):
    """Traits that differ by a hair keep every day apart, and must give what equal traits do."""
    random = np.random.default_rng(0)
    amounts = (random.lognormal(3, 0.3, (400, 1)) * random.lognormal(0, 0.4, (400, 2))).round()
    intakes = replace(Intakes.plain(amounts), weights=random.uniform(1, 3, 400), later=np.arange(800) % 2 * 1.0)
    apart = replace(intakes, later=np.where(intakes.later, 1, np.arange(800) * 1e-9), reference_class=np.arange(400))
    weights = random.poisson(1, (3, 400)) * intakes.weights
    shared, single = (method(each).fit(weights).distribution for each in (intakes, apart))
    assert shared.quantiles(np.array([0.05, 0.5, 0.95])) == pytest.approx(single.quantiles(np.array([0.05, 0.5, 0.95])))


def test_isu_leaves_out_people_without_weight_in_a_replicate():
    random = np.random.default_rng(1)
    amounts = random.lognormal(3, 0.3, (200, 1)) * random.lognormal(0, 0.4, (200, 2))
    weights, shares = (np.arange(200) >= 50)[None] * 1.0, np.array([0.05, 0.5, 0.95])
    drawn = isu(Intakes.plain(amounts)).fit(weights).distribution
    alone = isu(Intakes.plain(amounts[50:])).fit(weights[:, 50:]).distribution
    assert drawn.quantiles(shares) == pytest.approx(alone.quantiles(shares), rel=1e-4)
