"""From the cells' totals to the rows of `adequacy.csv`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from dlwreport.estimation.means import t_quantile
from dlwreport.estimation.replicates import Replication
from dlwreport.messages import Message
from dlwreport.reference import Criterion
from dlwreport.usual.adequacy.tally import SOURCES, Sums
from dlwreport.usual.adequacy.totals import Cell, Totals
from dlwreport.usual.checks import FEWEST_PEOPLE
from dlwreport.usual.intervals import share_bounds, standard_errors

# Below this, a percentage is the noise of the arithmetic.
_DECIMALS = 8
OVERALL = ("all", "male", "female")
PERCENTILES = (50, 95, 97.5)
COLUMNS = [
    "nutrient",
    "source",
    "restore",
    "group",
    "n",
    "statistic",
    "reference",
    "estimate",
    "se",
    "ci_low",
    "ci_high",
]


class Figure(NamedTuple):
    """`values` are the full sample's and then each replicate's. `people` are rows of the survey."""

    nutrient: str
    source: str
    statistic: str
    people: np.ndarray
    values: np.ndarray
    is_share: bool = False
    reference: float = np.nan


def _groups(cells: Sequence[Cell], stages: Sequence[str]) -> Iterator[tuple[str, list[Cell]]]:
    yield "all", list(cells)
    for sex, female in (("male", False), ("female", True)):
        yield sex, [each for each in cells if each.female == female]
    for stage in stages:
        yield stage, [each for each in cells if each.stage == stage]


def _one_value(criterion: Criterion, people: np.ndarray) -> float:
    limits = criterion.limits[people][criterion.steps[people] > 0]
    return float(limits[0]) if limits.min() == limits.max() else np.nan


def _percentiles(grid: np.ndarray, below: np.ndarray) -> np.ndarray:
    """A row for each percentile. Log intake is nearly straight in the normal score."""
    below, wanted = below.clip(1e-9, 1 - 1e-9), ndtri(np.array(PERCENTILES) / 100)
    after = (below[:, None] < np.array(PERCENTILES)[:, None] / 100).sum(axis=2)
    at = after.clip(1, len(grid) - 1)
    low, high = ndtri(below[np.arange(len(below))[:, None], [at - 1, at]])
    found = grid[at - 1] * (grid[at] / grid[at - 1]) ** np.clip((wanted - low) / np.maximum(high - low, 1e-12), 0, 1)
    return np.where(after == 0, 0, found).T + 0 * below[:, 0]


def _figures(totals: Totals, sums: Sums, people: np.ndarray) -> Iterator[Figure]:
    series, sources = totals.series, SOURCES if totals.has_doses else SOURCES[:1]
    if series.nutrient:
        for source in sources:
            yield Figure(series.nutrient, source, "mean", people, sums.mean(source))
        for percent, values in zip(PERCENTILES, _percentiles(totals.grid, sums.below_grid), strict=True):
            yield Figure(series.nutrient, "food", f"P{percent:g}", people, values)
    elif series.per == "percent_energy":
        yield Figure(series.column, "food", "mean_percent_energy", people, sums.mean("food"))
    for at, criterion in enumerate(series.criteria):
        judged = people[~np.isnan(criterion.limits[people, 0])]
        if len(judged) < FEWEST_PEOPLE:
            continue
        reference = _one_value(criterion, judged)
        for source in sources if criterion.column else sources[1:]:
            percent = (100 * sums.share(at, source)).clip(0, 100).round(_DECIMALS)
            yield Figure(criterion.nutrient, source, criterion.statistic, judged, percent, True, reference)


def rows_of(totals: Totals, stages: Sequence[str], replication: Replication | None) -> pd.DataFrame:
    """With the `people` behind each row, and a row with a `reason` for each group that has no estimate."""
    found: list[tuple[str, Figure, int, np.ndarray]] = []
    reasons = dict(totals.refusals)
    for group, cells in _groups(totals.cells, stages):
        positions = np.sort(np.concatenate([np.zeros(0, int), *(each.positions for each in cells)]))
        if 0 < len(positions) < FEWEST_PEOPLE:
            reasons[group] = Message("too_few_for_usual_intake", fewest=FEWEST_PEOPLE)
        elif cells:
            sums = Sums(np.sum([each.sums for each in cells], axis=0), len(totals.series.criteria))
            with np.errstate(invalid="ignore", divide="ignore"):
                about = totals.population.design.freedom(positions), sums.relative_variance
                found += [(group, each, *about) for each in _figures(totals, sums, totals.population.rows[positions])]
    table = pd.DataFrame(
        [(group, *each[:4], len(each.people), each.reference) for group, each, *_ in found],
        columns=["group", "nutrient", "source", "statistic", "people", "n", "reference"],
    )
    if found:
        _, figures, freedom, variances = zip(*found, strict=True)
        table = table.assign(**_estimates(figures, np.array(freedom), np.array(variances), replication))
    return pd.concat([table, _refused(totals, reasons)], ignore_index=True) if reasons else table


def _estimates(
    figures: Sequence[Figure], freedom: np.ndarray, variances: np.ndarray, replication: Replication | None
) -> dict[str, np.ndarray]:
    values = np.array([each.values for each in figures]).T
    estimate = values[0]
    if not replication:
        return {"estimate": estimate} | dict.fromkeys(("se", "ci_low", "ci_high"), np.nan * estimate)
    se, t = standard_errors(estimate, values[1:], replication.scales), t_quantile(freedom)
    doubt, margin = (
        np.fmin(t * standard_errors(variances[:, 0], variances.T[1:], replication.scales), 1),
        t * se * [[-1], [1]],
    )
    is_share = [each.is_share for each in figures]
    low, high = np.where(is_share, share_bounds(estimate, se, margin, doubt), np.maximum(estimate + margin, 0))
    return {"estimate": estimate, "se": se, "ci_low": low, "ci_high": high}


def _refused(totals: Totals, reasons: dict[str, Message]) -> pd.DataFrame:
    series = totals.series
    asked = [(series.nutrient, "mean")] * bool(series.nutrient) + [
        (each.nutrient, each.statistic) for each in series.criteria if each.column
    ]
    rows = []
    for group, reason in reasons.items():
        people = totals.people_of(group)
        rows += [(group, nutrient, "food", statistic, people, len(people), reason) for nutrient, statistic in asked]
    return pd.DataFrame(
        rows, columns=["group", "nutrient", "source", "statistic", "people", "n", "reason"], dtype=object
    )
