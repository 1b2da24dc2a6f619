"""Means and proportions of domains, with their intervals."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import special

from dlwreport.estimation.design import Design, group_sums, indicator

Grouping = Mapping[str, pd.Categorical | pd.Series]
UNRELIABLE, FEW_DEGREES = "unreliable", "few degrees of freedom"
TO_REVIEW, UNRELIABLE_COMPLEMENT = "no events or all", "complement unreliable"


def t_quantile(degrees_of_freedom: np.ndarray | float, tail: float = 0.025) -> np.ndarray:
    """NaN with no degrees of freedom."""
    return special.stdtrit(degrees_of_freedom, 1 - tail)


def p_value(estimate: np.ndarray | float, se: np.ndarray | float, degrees_of_freedom: np.ndarray | float) -> np.ndarray:
    with np.errstate(invalid="ignore", divide="ignore"):
        return 2 * special.stdtr(degrees_of_freedom, -np.abs(np.divide(estimate, se)))


def _crossed(by: Grouping, size: int) -> tuple[np.ndarray, dict[str, np.ndarray], int]:
    """Each person's group (-1 for none), and the labels of every combination of the groupings."""
    factors = [pd.Categorical(values) for values in by.values()]
    shape = [len(factor.categories) for factor in factors]
    codes = np.zeros(size, np.int64)
    for factor, levels in zip(factors, shape, strict=True):
        codes = np.where((codes < 0) | (factor.codes < 0), -1, codes * levels + factor.codes)
    grid = np.indices(shape).reshape(len(shape), int(np.prod(shape)))
    labels = {name: factor.categories.to_numpy()[at] for name, factor, at in zip(by, factors, grid, strict=True)}
    return codes, labels, int(np.prod(shape))


def _estimate(design: Design, values: np.ndarray, by: Grouping) -> dict[str, np.ndarray]:
    """One entry for each group and column of `values`, group by group. NaN values are left out."""
    groups, labels, n_groups = _crossed(by, len(values))
    inside = (groups >= 0) & (design.weights > 0)
    if not inside.all():
        design, values, groups = design.subset(inside), values[inside], groups[inside]
    known = ~np.isnan(values)
    complete = known.all()
    # With no value missing, one column of counts serves every variable.
    present = np.ones((len(values), 1)) if complete else known.astype(float)
    values = values if complete else np.where(known, values, 0)
    cells = design.cells(groups, max(n_groups, 1))
    weight, total = cells.totals(present, design.weights), cells.totals(values, design.weights)
    with np.errstate(invalid="ignore", divide="ignore"):
        group_weight = cells.by_group(weight)
        mean = cells.by_group(total) / group_weight
        if replicates := design.replicates:
            variance = np.empty_like(mean)
            for column in range(values.shape[1]):
                if column < present.shape[1]:
                    below = replicates.totals(groups, present[:, column], cells.n_groups)
                above = replicates.totals(groups, values[:, column], cells.n_groups)
                # A replicate that gives the group no weight says nothing about it.
                variance[:, column] = np.nan_to_num(above / below - mean[:, [column]]) ** 2 @ replicates.scales
            freedom = np.where(group_sums(groups, present, cells.n_groups) > 1, replicates.degrees_of_freedom, 0)
        else:
            variance = cells.variance(total - weight * mean[cells.group_of_cell]) / group_weight**2
            freedom = cells.degrees_of_freedom(weight > 0)
    found = {
        "n": group_sums(groups, present, cells.n_groups).astype(int),
        "sum": group_sums(groups, values, cells.n_groups),
        "mean": mean,
        "se": np.where(np.isnan(mean), np.nan, np.sqrt(variance)),
        "df": freedom.astype(int),
    }
    repeated = {name: np.repeat(levels, values.shape[1]) for name, levels in labels.items()}
    return repeated | {name: np.broadcast_to(each, mean.shape)[:n_groups].ravel() for name, each in found.items()}


def group_totals(weights: np.ndarray, values: np.ndarray, by: Grouping) -> np.ndarray:
    groups, _, n_groups = _crossed(by, len(values))
    return (indicator(np.maximum(groups, 0), max(n_groups, 1), weights * (groups >= 0)) @ values)[:n_groups]


def group_means(weights: np.ndarray, values: np.ndarray, by: Grouping) -> np.ndarray:
    """The weighted means alone, in the order of `means`."""
    known = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return (group_totals(weights, np.where(known, values, 0), by) / group_totals(weights, known, by)).ravel()


def means(design: Design, values: pd.DataFrame, by: Grouping | None = None) -> pd.DataFrame:
    """Rows of the groupings, `variable`, `n`, `mean`, `se`, `df` and the 95% t interval."""
    found = _estimate(design, values.to_numpy(float), by or {})
    del found["sum"]
    margin = t_quantile(found["df"]) * found["se"]
    variable = np.resize(values.columns.to_numpy(), len(margin))
    interval = {"ci_low": found["mean"] - margin, "ci_high": found["mean"] + margin}
    return pd.DataFrame({name: found.pop(name) for name in by or {}} | {"variable": variable} | found | interval)


def proportions(design: Design, outcomes: Grouping, by: Grouping | Sequence[Grouping] | None = None) -> pd.DataFrame:
    """The percentage in each category of each outcome, with Korn-Graubard 95% intervals.

    Rows of the groupings, `variable`, `category`, `n`, `n_total`, `percent`, `se`, `df`, `ci_low`, `ci_high`
    and `reliability`. A missing outcome leaves that person out. Several groupings with the same names stack.
    """
    factors = {name: pd.Categorical(values) for name, values in outcomes.items()}
    keys = [(name, category) for name, factor in factors.items() for category in factor.categories]
    indicators = np.hstack([_dummies(factor) for factor in factors.values()])
    groupings = by if isinstance(by, Sequence) else [by or {}]
    parts = [_estimate(design, indicators, grouping) for grouping in groupings]
    found = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    share, n_total, freedom = np.clip(found["mean"], 0, 1), found["n"], found["df"]
    count = found["sum"].round().astype(int)
    share = np.select([(count == 0) & (n_total > 0), (count == n_total) & (n_total > 0)], [0, 1], share)
    effective = effective_size(share, found["se"], n_total)
    low, high = korn_graubard(share, effective, n_total, freedom)
    variable, category = (np.resize(np.array(part, object), len(share)) for part in zip(*keys, strict=True))
    return pd.DataFrame(
        {name: found[name] for name in groupings[0]}
        | {"variable": variable, "category": category, "n": count, "n_total": n_total}
        | {"percent": 100 * share, "se": 100 * found["se"], "df": freedom, "ci_low": 100 * low, "ci_high": 100 * high}
        | {"reliability": reliability(share, high - low, effective, freedom)}
    )


def _dummies(factor: pd.Categorical) -> np.ndarray:
    size = len(factor.categories)
    return np.vstack([np.eye(size), np.full(size, np.nan)])[factor.codes]


def effective_size(share: np.ndarray, se: np.ndarray, size: np.ndarray) -> np.ndarray:
    """The size of a simple random sample with the same error, capped at the real one."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.where((share == 0) | (share == 1), size, np.fmin(share * (1 - share) / se**2, size))


def korn_graubard(
    share: np.ndarray, effective: np.ndarray, size: np.ndarray, freedom: np.ndarray, tail: float = 0.025
) -> tuple[np.ndarray, np.ndarray]:
    """The bounds of a proportion, each missing it with the chance `tail`. With no degrees of freedom there are none."""
    adjusted = np.fmin(effective * (t_quantile(size - 1, tail) / t_quantile(freedom, tail)) ** 2, size)
    trials = np.where((share == 0) | (share == 1), size, adjusted)
    hits, misses = trials * share, trials * (1 - share)
    low = np.where(share == 0, 0, special.betaincinv(hits, misses + 1, tail))
    high = np.where(share == 1, 1, special.betaincinv(hits + 1, misses, 1 - tail))
    return np.where(freedom > 0, low, np.nan), np.where(freedom > 0, high, np.nan)


def reliability(share: np.ndarray, width: np.ndarray, effective_n: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    """The NCHS presentation standard for proportions; an empty string where it is met."""
    uniform = (share == 0) | (share == 1)
    is_judged = (width > 0.05) & ~uniform
    unreliable = (effective_n < 30) | ~(width < 0.30) | (is_judged & (width > 1.3 * share))
    return np.select(
        [unreliable, uniform, freedom < 8, is_judged & (width > 1.3 * (1 - share))],
        [UNRELIABLE, TO_REVIEW, FEW_DEGREES, UNRELIABLE_COMPLEMENT],
        "",
    )
