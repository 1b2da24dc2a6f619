"""Refits of the two-part model, against a plainly written likelihood maximised from scratch."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize
from scipy.special import expit, log_expit, logsumexp

from dlwreport.usual.intakes import Intakes
from dlwreport.usual.nearby_minima import nearby_minima
from dlwreport.usual.two_part_fit import TwoPart
from dlwreport.usual.two_part_likelihood import Likelihood

Z = np.linspace(-6, 6, 61)


def food(size, days, seed, correlation=0.5, never=0, skew=0, rounded=False, group=False):
    random = np.random.default_rng(seed)
    first, second = random.normal(size=(2, size, 1))
    logs = 0.4 * (correlation * first + np.sqrt(1 - correlation**2) * second) + random.normal(0, 0.5, (size, days))
    amounts = 90 * np.exp(logs + skew * logs**2) * (random.random((size, days)) < expit(0.2 + 1.3 * first))
    amounts[random.random(size) < never] = 0
    intakes = Intakes.plain(np.ceil(amounts / 40) if rounded else amounts)
    intakes = replace(intakes, weights=random.uniform(0.5, 2, size))
    if not group:
        return intakes
    covariates, weekend = (random.random((size, 1)) < 0.4) * 1.0, (random.random(size * days) < 0.3) * 1.0
    return replace(intakes, covariates=covariates, weekend=weekend)


def plain_logs(parameters, intakes, unit):
    """Each person's log-likelihood, less constants. Given z, their amounts are normal with a common covariance."""
    matrix, size = intakes.model_matrix(), len(intakes.weights)
    never, odds, slopes = np.split(parameters[:-5], [-2 * matrix.shape[1], -matrix.shape[1]])
    odds_sd, between, within, correlation, power = parameters[-5:]

    def by_person(of_days):
        return np.add.reduceat(of_days, np.searchsorted(intakes.person, np.arange(size)))

    ate = intakes.amount[:, None] > 0
    amount = np.where(ate, intakes.amount[:, None] / unit, 1)
    errors = ate * ((amount**power - 1) / power - (matrix @ slopes)[:, None] - correlation * between * Z)
    count, shared = by_person(ate * 1), between**2 * (1 - correlation**2)
    distance = (by_person(errors**2) - shared * by_person(errors) ** 2 / (within**2 + count * shared)) / within**2
    amounts = -(distance + count * np.log(within**2) + np.log1p(count * shared / within**2)) / 2
    days = by_person(
        log_expit(np.where(ate, 1, -1) * ((matrix @ odds)[:, None] + odds_sd * Z)) + power * np.log(amount)
    )
    logs = logsumexp(amounts + days - Z**2 / 2, axis=1) - logsumexp(-(Z**2) / 2)
    if not len(never):
        return logs
    share = expit(never[0] + intakes.covariates @ never[1:])
    return np.log((1 - share) * np.exp(logs) + share * (count[:, 0] == 0))


def plain_loss(parameters, model, weights):
    full = model.intakes.weights
    value = weights @ plain_logs(parameters, model.intakes, model.unit) * full.sum() / (full @ full)
    if model.guarded:
        odds_sd, between, within, correlation = parameters[-5:-1]
        shares = np.array([odds_sd**2 / (odds_sd**2 + np.pi**2 / 3), between**2 / (between**2 + within**2)])
        shares = np.append(shares, (1 + correlation) / 2)
        value += np.log(shares * (1 - shares)).sum() / 2
    return -(value - (parameters[1 : model.never_terms] ** 2).sum() / 8) / len(full)


@pytest.mark.parametrize(
    ("intakes", "guarded", "never", "on_a_bound"),
    [
        (food(300, 2, 1, group=True, rounded=True), True, 0, None),
        (food(40, 3, 2), True, 0, None),
        (food(150, 3, 3, skew=0.15), False, 0, -1),
        (food(100, 2, 4, correlation=1), False, 0, -2),
        (food(200, 6, 5, never=0.3, group=True), True, 0.2, None),
    ],
    ids=["covariates", "tiny", "lowest power", "highest correlation", "never-eaters"],
)
def test_refits_reach_the_maximum(intakes, guarded, never, on_a_bound):
    model, size = TwoPart(intakes, guarded, never), len(intakes.weights)
    drawn = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), 3)
    weights = np.vstack([np.ones(size), drawn]) * intakes.weights
    found = model.maxima(weights)
    for own, parameters in zip(weights, found, strict=True):
        options = {"ftol": 1e-14, "gtol": 1e-8, "maxcor": 30}
        best = optimize.minimize(plain_loss, model.start, (model, own), bounds=model.bounds, options=options)
        assert plain_loss(parameters, model, own) == pytest.approx(best.fun, abs=1e-8)
        assert parameters == pytest.approx(best.x, abs=2e-3)
    if on_a_bound:
        assert np.isclose(found[1:, on_a_bound, None], model.bounds[on_a_bound]).any()


def test_refits_of_a_large_sample_are_close_beside_their_spread():
    intakes = food(30_000, 2, 6, rounded=True)
    weights = np.random.default_rng(0).poisson(1, (3, 30_000)) * intakes.weights
    model = TwoPart(intakes, guarded=False)
    afresh = [TwoPart(replace(intakes, weights=own), guarded=False).maximum for own in weights]
    spread = np.sqrt(np.mean((afresh - model.maximum) ** 2, axis=0))
    assert (np.abs(model.maxima(weights) - afresh) <= spread / 100).all()


def test_a_refit_does_not_depend_on_those_beside_it():
    intakes = food(120, 2, 7, group=True)
    model, weights = TwoPart(intakes, True), np.random.default_rng(0).poisson(1, (6, 120)) * intakes.weights
    assert model.maxima(weights) == pytest.approx(np.vstack([model.maxima(row[None]) for row in weights]), abs=1e-7)


@pytest.mark.parametrize("rounded", [False, True])
def test_shared_records_give_everyones_likelihood_and_its_slopes(rounded):
    intakes = food(9000, 3, 8, never=0.1, rounded=rounded, group=True)
    intakes = intakes.on_days((np.arange(27_000) % 3 == 0) | (np.random.default_rng(0).random(27_000) < 0.7))
    parameters = np.array([-2, 0.3, 0.2, -0.1, 0.4, 0.1, 0.2, -0.3, 1.1, 0.5, 0.6, 0.4, 0.3])

    unit = np.median(intakes.amount[intakes.amount > 0])

    def total(at):
        return intakes.weights @ plain_logs(at, intakes, unit)

    likelihood = Likelihood(intakes, unit)
    weights = likelihood.pooled(intakes.weights[None])
    logs, gradient = likelihood(parameters[None], weights)
    assert likelihood.size < (3000 if rounded else 9000)
    # Working from each person's mean amount adds a constant.
    constant = intakes.weights @ np.log(np.bincount(intakes.person, intakes.amount > 0).clip(1)) / 2
    assert np.vecdot(weights, logs)[0] == pytest.approx(total(parameters) + constant, rel=1e-6)
    slopes = [(total(parameters + step) - total(parameters - step)) / 2e-5 for step in 1e-5 * np.eye(13)]
    assert gradient[0] == pytest.approx(slopes, rel=1e-4)


def test_a_function_without_a_value_fails_alone():
    centres = np.array([[0.5, 3], [np.nan, 0], [-0.2, 0.1]])

    def losses(which, at):
        return np.cosh(at - centres[which]).sum(axis=1), np.sinh(at - centres[which])

    start = losses(np.arange(3), np.zeros(2))
    found = nearby_minima(losses, np.zeros(2), *start, np.eye(2), np.array([[-1, 1], [-1, 1.0]]))
    assert found == pytest.approx(np.array([[0.5, 1], [np.nan, np.nan], [-0.2, 0.1]]), abs=1e-5, nan_ok=True)
