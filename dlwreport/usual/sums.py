"""The weighted sums of squares and products behind the mixed model, for every replicate and Box-Cox power."""

from functools import cache

import numpy as np

from dlwreport.usual.intakes import Intakes

# Few enough for the arrays to stay in the processor's cache.
_PEOPLE_AT_ONCE = 1000


def weighted_sums(
    intakes: Intakes,
    matrix: np.ndarray,
    logs: np.ndarray,
    powers: np.ndarray,
    frequency: np.ndarray,
    precision: np.ndarray,
    membership: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The products of the terms with each other, and with each power's levels. A last row has the squares.

    Both are by replicate and class. The first class holds the sums within people, and the others those of people's
    means, by `membership`. No power may be zero.
    """
    terms, counts = matrix.shape[1], intakes.counts
    first_day, personal = np.cumsum(counts) - counts, terms - len(intakes.day_terms)
    # Otherwise `take` would copy the whole of each for every few people.
    matrix, frequency, membership = map(np.ascontiguousarray, (matrix, frequency, membership))
    sums = np.zeros((len(frequency), 1 + membership.shape[1], terms + 1, terms + len(powers)))
    for count in np.flatnonzero(np.bincount(counts)[1:]) + 1:
        having = np.flatnonzero(counts == count)
        for start in range(0, len(having), _PEOPLE_AT_ONCE):
            people = having[start : start + _PEOPLE_AT_ONCE]
            days = first_day[people] + np.arange(count)[:, None]
            values = np.empty((count, terms + len(powers), len(people)))
            values[:, :terms] = matrix.take(days, axis=0).swapaxes(1, 2)
            np.expm1(logs[days][:, None] * powers[:, None], out=values[:, terms:])
            means, *contrasts = (_rotation(count) @ values.reshape(count, -1)).reshape(values.shape)
            weights, members = frequency.take(people, axis=1), membership.take(people, axis=0)
            for contrast in contrasts:
                _add_products(sums[:, 0, personal:, personal:], contrast[personal:], weights * precision[people])
            for at in np.flatnonzero(members.any(axis=0)):
                _add_products(sums[:, 1 + at], means, weights * members[:, at])
    # Box and Cox's division by the power is left until there are few numbers to divide.
    xy = sums[:, :, :, terms:] / powers
    xy[:, :, -1] /= powers
    return sums[:, :, :, :terms], xy


@cache
def _rotation(count: int) -> np.ndarray:
    """From a person's days to their mean, and to contrasts whose squares add up to those about the mean."""
    contrasts = np.linalg.qr(np.ones((count, 1)), mode="complete").Q.T[1:]
    return np.vstack([np.full(count, 1 / count), contrasts])


def _add_products(sums: np.ndarray, values: np.ndarray, weights: np.ndarray) -> None:
    """`values` has a row for each term and then each power, and `weights` one for each replicate."""
    replicates, terms = len(weights), sums.shape[1] - 1
    weighted = (weights[:, None] * values[:terms]).reshape(replicates * terms, values.shape[1])
    sums[:, :-1] += (weighted @ values.T).reshape(replicates, terms, len(values))
    sums[:, -1] += weights @ np.square(values).T
