"""The sampling design, and the variance of totals under it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse


def group_sums(codes: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Column sums of `values` for each code from 0 to `size` - 1."""
    return indicator(codes, size) @ values


def indicator(codes: np.ndarray, size: int, weights: np.ndarray | None = None) -> sparse.csc_array:
    entries = np.ones(len(codes)) if weights is None else weights
    return sparse.csc_array((entries, codes, np.arange(len(codes) + 1)), shape=(size, len(codes)))


@dataclass(frozen=True)
class ReplicateWeights:
    """Variance is the sum over replicates of `scales` times the squared distance from the full estimate.

    `supplied` has a column a replicate. It is large, so domains share it: their people have its `rows` times `factors`.
    """

    supplied: np.ndarray
    rows: np.ndarray
    factors: np.ndarray
    scales: np.ndarray
    degrees_of_freedom: int

    @property
    def weights(self) -> np.ndarray:
        return self.of(slice(None), slice(None))

    def of(self, people: np.ndarray | slice, replicates: slice) -> np.ndarray:
        weights = self.supplied[self.rows[people], replicates]
        weights *= self.factors[people, None]
        return weights

    def totals(self, groups: np.ndarray, values: np.ndarray, n_groups: int) -> np.ndarray:
        """A row for each group: its total of `values` under each replicate."""
        shape = n_groups, len(self.supplied)
        return sparse.coo_array((values * self.factors, (groups, self.rows)), shape) @ self.supplied


@dataclass(frozen=True)
class Design:
    """Stratified sampling of PSUs with replacement, or replicate weights.

    `psu` numbers each person's PSU across the whole survey, and `stratum_of_psu` covers every PSU sampled.
    A subset keeps the latter, so it is a domain of the whole design and never a filtered design.
    """

    weights: np.ndarray
    psu: np.ndarray
    stratum_of_psu: np.ndarray
    replicates: ReplicateWeights | None = None

    @classmethod
    def of(cls, weights: np.ndarray, stratum: pd.Series | None = None, psu: pd.Series | None = None) -> "Design":
        """PSU labels count within their stratum. Without PSUs, each person is one."""
        size = len(weights)
        strata = np.zeros(size, int) if stratum is None else pd.factorize(stratum, sort=True)[0]
        if psu is None:
            return cls(weights, np.arange(size), strata)
        labels = pd.factorize(psu, sort=True)[0]
        units, psu_codes = np.unique(strata * size + labels, return_inverse=True)
        return cls(weights, psu_codes, units // size)

    def subset(self, rows: np.ndarray) -> "Design":
        whole = self.replicates
        replicates = whole and replace(whole, rows=whole.rows[rows], factors=whole.factors[rows])
        return Design(self.weights[rows], self.psu[rows], self.stratum_of_psu, replicates)

    def scaled(self, factors: np.ndarray) -> "Design":
        replicates = self.replicates and replace(self.replicates, factors=self.replicates.factors * factors)
        return replace(self, weights=self.weights * factors, replicates=replicates)

    @cached_property
    def psus_per_stratum(self) -> np.ndarray:
        return np.bincount(self.stratum_of_psu)

    @property
    def lonely_psus(self) -> int:
        return 0 if self.replicates else int((self.psus_per_stratum == 1).sum())

    def freedom(self, rows: np.ndarray | slice = slice(None)) -> int:
        """The degrees of freedom of the people at `rows`."""
        if self.replicates:
            return self.replicates.degrees_of_freedom
        psus = pd.unique(self.psu[rows])
        return len(psus) - len(pd.unique(self.stratum_of_psu[psus]))

    def cells(self, groups: np.ndarray, n_groups: int) -> "Cells":
        cell, keys = pd.factorize(self.psu * n_groups + groups)
        layer, layer_keys = pd.factorize(self.stratum_of_psu[keys // n_groups] * n_groups + keys % n_groups)
        return Cells(cell, layer, layer_keys % n_groups, self.psus_per_stratum[layer_keys // n_groups], n_groups)


@dataclass(frozen=True)
class Cells:
    """The occupied pairs of PSU and group (cells), and of stratum and group (layers).

    Working on these alone keeps the cost linear when every person is a PSU or groups are many.
    """

    cell_of_person: np.ndarray
    layer_of_cell: np.ndarray
    group_of_layer: np.ndarray
    psus_of_layer: np.ndarray
    n_groups: int

    @property
    def group_of_cell(self) -> np.ndarray:
        return self.group_of_layer[self.layer_of_cell]

    def totals(self, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return indicator(self.cell_of_person, len(self.layer_of_cell), weights) @ values

    def by_layer(self, of_cells: np.ndarray) -> np.ndarray:
        return group_sums(self.layer_of_cell, of_cells, len(self.group_of_layer))

    def by_group(self, of_cells: np.ndarray) -> np.ndarray:
        return group_sums(self.group_of_cell, of_cells, self.n_groups)

    def variance(self, scores: np.ndarray) -> np.ndarray:
        """Variance of each group's total of cell `scores`, which sum to zero within a group.

        A lonely PSU is centred on the grand mean, which is therefore zero (R survey's `adjust`).
        """
        psus = self.psus_of_layer[:, None]
        squares = self.by_layer(scores**2)
        centred = (psus * squares - self.by_layer(scores) ** 2) / np.maximum(psus - 1, 1)
        by_layer = np.where(psus == 1, squares, np.maximum(centred, 0))
        return group_sums(self.group_of_layer, by_layer, self.n_groups)

    def covariance(self, scores: np.ndarray) -> np.ndarray:
        """As `variance`, between every two columns, where everyone is in one group."""
        psus, totals = self.psus_of_layer, self.by_layer(scores)
        spread = np.where(psus == 1, 1, psus / np.maximum(psus - 1, 1))[self.layer_of_cell]
        return (scores.T * spread) @ scores - (totals.T * np.where(psus == 1, 0, 1 / np.maximum(psus - 1, 1))) @ totals

    def degrees_of_freedom(self, occupied: np.ndarray) -> np.ndarray:
        """PSUs less strata that hold members of the group."""
        psus = self.by_group(occupied.astype(float))
        strata = group_sums(self.group_of_layer, (self.by_layer(occupied.astype(float)) > 0) * 1.0, self.n_groups)
        return psus - strata
