"""Replicate weights for statistics that have no variance formula."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dlwreport.estimation.design import Design

_FAY = 0.3


@dataclass(frozen=True)
class Replication:
    """`weights(rows, replicates)` has a row for each replicate asked for, and a column for each person."""

    name: str
    scales: np.ndarray
    weights: Callable[[np.ndarray, slice], np.ndarray]


def replicate(design: Design, count: int, seed: int) -> Replication:
    """The survey's own replicates; else BRR where every stratum has two PSUs; else a bootstrap of `count`."""
    if given := design.replicates:
        return Replication(
            "the survey’s replicate weights", given.scales, lambda rows, chosen: given.of(rows, chosen).T
        )
    sizes = design.psus_per_stratum
    order = 2 ** len(sizes).bit_length()
    if (sizes == 2).all() and 4 <= order <= count:
        name, scales = "balanced repeated replication", np.full(order, 1 / (order * (1 - _FAY) ** 2))
        draws, factor = _balanced(design.stratum_of_psu, order), np.ones(len(design.stratum_of_psu))
    else:
        name = "a bootstrap of PSUs" if len(np.unique(design.psu)) < len(design.psu) else "a bootstrap of people"
        draws, scales = _bootstrap(design.stratum_of_psu, count, seed), np.full(count, 1 / count)
        factor = (sizes / np.maximum(sizes - 1, 1))[design.stratum_of_psu]

    def weights(rows: np.ndarray, chosen: slice) -> np.ndarray:
        psu = design.psu[rows]
        return draws[chosen, psu] * (factor[psu] * design.weights[rows])

    return Replication(name, scales, weights)


def _balanced(stratum_of_psu: np.ndarray, order: int) -> np.ndarray:
    from scipy.linalg import hadamard

    side = np.ones(len(stratum_of_psu))
    side[np.unique(stratum_of_psu, return_index=True)[1]] = -1
    return 1 + (1 - _FAY) * hadamard(order)[:, 1 + stratum_of_psu] * side


def _bootstrap(stratum_of_psu: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Rao and Wu's: how often each PSU is among the n - 1 drawn from its stratum's n.

    A lonely PSU counts twice or not at all, which has the variance of centring it on the grand mean.
    """
    random, sizes = np.random.default_rng(seed), np.bincount(stratum_of_psu)
    members, starts = np.argsort(stratum_of_psu, kind="stable"), np.cumsum(sizes) - sizes
    stratum = np.repeat(np.arange(len(sizes)), sizes - 1)
    first, size, lonely = starts[stratum], sizes[stratum], members[starts[sizes == 1]]
    draws = np.empty((count, len(members)), np.uint8)
    for row in draws:
        row[:] = np.bincount(members[first + (random.random(len(size)) * size).astype(int)], minlength=len(members))
        row[lonely] = 2 * random.integers(0, 2, len(lonely))
    return draws
