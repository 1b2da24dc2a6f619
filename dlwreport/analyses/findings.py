"""What may be concluded from the estimates. Together, these tests find something in under one honest survey in ten."""

from collections.abc import Hashable
from typing import Literal

import numpy as np
import pandas as pd

from dlwreport.analyses.pooling import NOT_KNOWN
from dlwreport.analyses.prevalence import CHANCES
from dlwreport.estimation.means import effective_size, korn_graubard, p_value
from dlwreport.results.result import ALL, Row

Direction = Literal["above", "below", "unclear"] | None
# The chance rates come from a model, whose own error a large survey would otherwise detect.
SMALLEST_EXCESS = 2.0
# For each family of comparisons, shared out among its members.
FALSE_ALARMS = 0.01
GROUP_FALSE_ALARMS = 0.05
_PREDICTION_ERROR = 0.05
# With fewer cases than this at the end of a trend, its test statistic is far from normal.
_FEWEST_CASES = 5


def exceeds_chance(rate: Row) -> bool | None:
    """Whether a share lies above its chance rate at any plausible day-to-day variation; None without an interval."""
    highest = np.max([rate[name] for name in CHANCES])
    if np.isnan(rate["ci_low"] + highest):
        return None
    return bool(rate["ci_low"] > highest and rate["percent"] >= highest + SMALLEST_EXCESS)


def is_low_on_average(ratio: Row) -> bool:
    """Mean intake over predicted expenditure needs no day-to-day variation, but the prediction may be a little off."""
    return bool(ratio["ci_high"] < 1 - _PREDICTION_ERROR)


def is_as_predicted(ratio: Row) -> bool:
    return bool(ratio["mean"] >= 0.99 and ratio["ci_low"] > 1 - _PREDICTION_ERROR)


def trend(estimate: float, p: float, comparisons: int = 1) -> Direction:
    if pd.isna(p):
        return None
    if p * comparisons >= FALSE_ALARMS:
        return "unclear"
    return "above" if estimate > 0 else "below"


def against_benchmark(screened: Row, shuffled: Row) -> Direction:
    """Both slopes are uncertain, so they differ only where their intervals, as drawn, lie apart."""
    if pd.isna(screened["ci_low"]) or pd.isna(shuffled["ci_low"]):
        return None
    if screened["ci_low"] > shuffled["ci_high"]:
        return "above"
    return "below" if screened["ci_high"] < shuffled["ci_low"] else "unclear"


def groups_that_stand_out(under: pd.DataFrame) -> pd.DataFrame:
    """The groups whose excess over chance is clearly larger than everyone else's, largest gap first.

    `under` has the shares beyond one limit by `grouping` and `level`, with their `weight`, and a row for `all`.
    The bounds of a group and of the rest are combined as Newcombe does, at a level shared out over all the groups.
    Where groups are `ordered`, the highest also stands out if it ends a clear trend.
    """
    whole, groups = under[under["grouping"] == ALL].iloc[0], under[under["grouping"] != ALL]
    groups = groups[(groups["n_screened"] < whole["n_screened"]) & (groups["level"] != NOT_KNOWN)]
    tail = GROUP_FALSE_ALARMS / max(len(groups), 1)
    size, part = groups["n_screened"].to_numpy(), groups["weight"].to_numpy() / whole["weight"]
    share, se, freedom = groups["percent"].to_numpy() / 100, groups["se"].to_numpy() / 100, groups["df"].to_numpy()

    def of_the_rest(column: str) -> np.ndarray:
        return np.clip((whole[column] - part * groups[column].to_numpy()) / (1 - part) / 100, 0, 1)

    rest, rest_size = of_the_rest("percent"), whole["n_screened"] - size
    efficiency = effective_size(whole["percent"] / 100, whole["se"] / 100, whole["n_screened"]) / whole["n_screened"]
    low, _ = korn_graubard(share, effective_size(share, se, size), size, freedom, tail)
    _, high = korn_graubard(rest, efficiency * rest_size, rest_size, whole["df"], tail)
    gap = np.min([share - groups[name].to_numpy() / 100 - rest + of_the_rest(name) for name in CHANCES], axis=0)
    ends = [_top_of_a_trend(rows, whole["df"]) for _, rows in groups[groups["ordered"]].groupby("grouping")]
    is_clear = ((gap > np.hypot(share - low, high - rest)) | groups.index.isin(ends)) & (100 * gap >= SMALLEST_EXCESS)
    found = groups.assign(gap=100 * gap, rest_percent=100 * rest, rest_chance=100 * of_the_rest("chance_percent"))
    return found[is_clear].sort_values("gap", ascending=False)


def _top_of_a_trend(levels: pd.DataFrame, freedom: float) -> Hashable | None:
    share, size = levels["percent"].to_numpy() / 100, levels["n_screened"].to_numpy()
    effective = effective_size(share, levels["se"].to_numpy() / 100, size)
    common = np.average(share, weights=effective)
    if len(levels) < 3 or (top := share.argmax()) not in (0, len(levels) - 1) or not 0 < common < 1:
        return None
    if levels["n"].iloc[top] < _FEWEST_CASES:
        return None
    # Cochran and Armitage's test, on the effective sizes and the excess over chance.
    score = np.abs(np.arange(len(levels)) - (len(levels) - 1 - top))
    score = score - np.average(score, weights=effective)
    rise = min((effective * score) @ (share - levels[name].to_numpy() / 100) for name in CHANCES)
    p = p_value(rise, np.sqrt(common * (1 - common) * effective @ score**2), freedom)
    return levels.index[top] if rise > 0 and p < FALSE_ALARMS else None
