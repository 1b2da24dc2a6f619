"""Judging how normal a sample looks."""

from functools import lru_cache

import numpy as np
from scipy.special import erfcx, ndtri

from dlwreport.estimation import quantiles

_MOST_PLOTTED = 500


@lru_cache(maxsize=8)
def normal_scores(size: int) -> np.ndarray:
    """Blom's."""
    return ndtri((np.arange(1, size + 1) - 3 / 8) / (size + 1 / 4))


def plotted(values: np.ndarray, weights: np.ndarray, days: np.ndarray) -> np.ndarray:
    """The points of a normal plot of values that stand for so many `days`. A few hundred show its shape well enough."""
    size = min(int(days.sum()), _MOST_PLOTTED)
    return quantiles(values, weights, (np.arange(size) + 0.5) / size, days)


def straightest(candidates: np.ndarray) -> int:
    """The row of sorted values that correlates best with the normal scores: Shapiro and Francia's statistic."""
    centred = candidates - candidates.mean(axis=1, keepdims=True)
    return int(np.argmax(centred @ normal_scores(candidates.shape[1]) / (np.linalg.norm(centred, axis=1) + 1e-300)))


def anderson_darling(ordered: np.ndarray, ties: np.ndarray | None = None) -> float:
    """`ties` is how often each value occurs."""
    ties = np.ones(len(ordered)) if ties is None else ties
    size = ties.sum()
    z = ordered - ties @ ordered / size
    z /= np.sqrt(ties @ z**2 / (size - 1))
    # Each value's nearer tail has the weight of twice its mean rank from that end, and the farther tail has the rest.
    rank, nearer = 2 * np.cumsum(ties) - ties, np.log(erfcx(np.abs(z) / 2**0.5) / 2) - z**2 / 2
    rank = np.where(z < 0, rank, 2 * size - rank)
    return float(-size - ties @ (rank * nearer + (2 * size - rank) * np.log1p(-np.exp(nearer))) / size)
