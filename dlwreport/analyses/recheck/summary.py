"""What a report may say of the records to re-check: how many there are, and how far they move the means."""

import numpy as np
import pandas as pd

from dlwreport.analyses.domains import everyone_in_the_files, topic_of
from dlwreport.analyses.effect_on_means import intake_columns
from dlwreport.analyses.recheck.doubts import REASONS
from dlwreport.analyses.recheck.listing import doubtful_records
from dlwreport.results.result import ALL, Basis, Counts, Result, Row, nothing
from dlwreport.screening import Screening


def _records(screening: Screening) -> pd.DataFrame:
    return doubtful_records(screening.survey)


def recheck_counts(screening: Screening) -> Result:
    """Each record counts once, under its first reason."""
    records = screening.once(_records)
    reasons = records["reason"][screening.sample.domain[records["person"]]]
    counts = np.bincount(reasons, minlength=len(REASONS))
    table = pd.DataFrame({"reason": [*REASONS, ALL], "n": [*counts, counts.sum()]})
    return Result(table, ["reason"], lambda row: everyone_in_the_files(screening), sums=Counts(("reason",)))


def recheck_effect(screening: Screening) -> Result:
    """The change in each weighted mean, in %, when the sample's people with a listed record are left out.

    It is rounded to a tenth, since one wild record can make up nearly all of it.
    """
    is_listed = np.isin(screening.rows, screening.once(_records)["person"])
    if is_listed.all() or not is_listed.any():
        return nothing()
    values, weights = screening.people[intake_columns(screening)], screening.design.weights
    full, without = (
        each.mul(weights, axis=0).sum() / each.notna().mul(weights, axis=0).sum()
        for each in (values, values[~is_listed].reindex(values.index))
    )
    change = (100 * (without / full.where(full != 0) - 1)).round(1) + 0.0
    table = pd.DataFrame({"n": values[is_listed].count(), "change": change}).rename_axis("variable").reset_index()

    def behind(row: Row) -> list[Basis]:
        known, topic = values[row["variable"]].notna().to_numpy(), topic_of(screening, row["variable"])
        return [Basis(screening.rows[known & part], topic) for part in (is_listed, ~is_listed)]

    return Result(table.dropna(subset="change"), ["variable"], behind)
