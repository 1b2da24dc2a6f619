import numpy as np
import pytest
from scipy import optimize, stats

from dlwreport.usual.intakes import Intakes
from dlwreport.usual.mixed_model import MixedModel
from dlwreport.usual.search import maximise

BOUNDS = [(0, 2), (0, 1)]


@pytest.mark.parametrize("correlation", [0, 0.6, -0.9])
def test_maxima_inside_on_a_bound_and_along_a_ridge_are_scipys(correlation):
    centres = np.random.default_rng(1).uniform([-0.4, -0.3], [2.4, 1.3], (60, 2))

    def hill(x, y, centre):
        x, y = np.expm1(x - centre[0]), 3 * (y - centre[1])
        return -(x**2 - 2 * correlation * x * y + y**2)

    found = np.transpose(
        maximise(lambda x, y: hill(x[:, :, None], y[:, None], centres.T[..., None, None]), 60, *BOUNDS)
    )
    for ours, centre in zip(found, centres, strict=True):
        options = {"ftol": 1e-16, "gtol": 1e-11}
        best = optimize.minimize(
            lambda at, centre=centre: -hill(*at, centre), ours, jac="3-point", bounds=BOUNDS, options=options
        ).x
        assert ours == pytest.approx(best, abs=2e-5)
        assert (np.isin(ours, (0, 1, 2)) == np.isin(best, (0, 1, 2))).all()


def test_a_peak_with_a_corner_and_a_row_without_values():
    peaks = np.array([0.3, 0.777, 0.9991, np.nan])
    (found,) = maximise(lambda x: -np.abs(x - peaks[:, None]) * np.where(x > peaks[:, None], 20, 1), 4, (0, 1))
    assert found[:3] == pytest.approx(peaks[:3], abs=1e-5)


def test_a_parameter_that_is_held_stays_where_it_is():
    x, y = maximise(lambda x, y: -((x[:, :, None] - 2 * y[:, None]) ** 2), 1, (0, 2), (0.3, 0.3))
    assert (x[0], y[0]) == (pytest.approx(0.6, abs=1e-7), 0.3)


def test_the_mixed_models_likelihood_is_that_of_the_multivariate_normal():
    random, size = np.random.default_rng(2), 40
    person = np.repeat(np.arange(size), random.integers(1, 5, size))
    amount, weekend = random.lognormal(random.normal(0, 0.4, size)[person], 0.5), random.integers(0, 2, len(person))
    days = Intakes(person, amount, np.ones(size), random.normal(size=(size, 2)), np.zeros(size, int), weekend=weekend)
    matrix, weights = days.model_matrix(), np.asfortranarray(random.integers(0, 3, (2, size)) * 1.0)
    model, powers, shares = MixedModel(days, matrix, weights), [0, 0.4, 1.7], [0, 0.3, 0.9]

    def directly(frequency, power, share):
        people = np.repeat(np.arange(size), frequency.astype(int))
        rows = np.concatenate([np.flatnonzero(person == each) for each in people])
        copy = np.repeat(np.arange(len(people)), np.bincount(person)[people])
        x, y = matrix[rows], stats.boxcox(amount[rows], power)
        shape = share * (copy[:, None] == copy) + (1 - share) * np.eye(len(rows))
        left = y - x @ np.linalg.solve(x.T @ np.linalg.solve(shape, x), x.T @ np.linalg.solve(shape, y))
        variance = left @ np.linalg.solve(shape, left) / len(rows)
        return stats.multivariate_normal(cov=variance * shape).logpdf(left) + power * np.log(amount[rows]).sum()

    ours = model.log_likelihood(np.array([powers] * 2), np.array([shares] * 2))
    theirs = np.array([[[directly(row, power, share) for share in shares] for power in powers] for row in weights])
    assert ours - ours[:, :1, :1] == pytest.approx(theirs - theirs[:, :1, :1], abs=1e-6)
