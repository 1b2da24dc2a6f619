"""Faults of entry: a recall that is copied, entered twice or misdated."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from dlwreport.analyses.copies import copied_days
from dlwreport.analyses.recheck.doubts import NONE, doubts
from dlwreport.messages import Message
from dlwreport.model.survey import Survey

_DOUBT = 2
_FEWEST_FOODS = 3
_FEWEST_DATES = 20
_OUTER_SHARE = 0.02
_LONGEST_PAUSE = 60
_USUAL_PAUSES = 10


def doubtful_entries(survey: Survey) -> Iterator[pd.DataFrame]:
    yield _copied(survey)
    if not survey.foods.empty:
        yield _entered_twice(survey)
    if "date" in survey.recalls and survey.recalls["date"].count() >= _FEWEST_DATES:
        yield _stray_dates(survey.recalls["date"])


def _copied(survey: Survey) -> pd.DataFrame:
    (source, tie), person = copied_days(survey), survey.days["person"].to_numpy()
    labels = survey.recalls["day"] if "day" in survey.recalls else survey.days["order"]

    def same_as(row: int) -> Message:
        if person[source[row]] == person[row]:
            return Message("recheck_same_as_own", day=labels.iloc[source[row]])
        other = survey.people["id"].iloc[person[source[row]]]
        return Message("recheck_same_as", id=other) if tie[row] == NONE else Message("recheck_same_as_either", id=other)

    rows = np.flatnonzero(source != NONE)
    return doubts("copied", _DOUBT, day=rows, what=np.array([same_as(row) for row in rows.tolist()], object))


def _entered_twice(survey: Survey) -> pd.DataFrame:
    """Days that are one list of foods several times over. The same dish at another meal is another row."""
    item = pd.Series(pd.util.hash_pandas_object(survey.foods, index=False).to_numpy())
    day = survey.foods["day"].to_numpy()
    has_single = np.bincount(day, ~item.duplicated(keep=False)) > 0
    rows = survey.foods[["day", "energy_mj"]].assign(item=item.to_numpy())[~has_single[day]]
    counts = rows[rows["energy_mj"] > 0].groupby(["day", "item"]).size().groupby("day")
    times = counts.agg(np.gcd.reduce)[counts.size() >= _FEWEST_FOODS].loc[lambda each: each > 1]
    at = times.index.to_numpy(int)
    energy = survey.days["energy_mj"].to_numpy()[at]
    return doubts("entered_twice", _DOUBT, day=at, what="energy", value=energy, expected=energy / times.to_numpy(int))


def _stray_dates(dates: pd.Series) -> pd.DataFrame:
    """The period runs outwards from the bulk of the dates, up to the first long pause."""
    day = (dates - dates.min()).dt.days.to_numpy(float)
    known = np.sort(day[~np.isnan(day)])
    outer = int(np.ceil(_OUTER_SHARE * len(known)))
    bulk, pauses = np.unique(known[outer:-outer]), np.diff(known)
    longest = max(_LONGEST_PAUSE, _USUAL_PAUSES * np.ptp(bulk) / len(bulk))
    run = np.r_[0, np.cumsum(pauses > longest)]
    period = known[(run >= run[outer]) & (run <= run[-outer - 1])]
    outside = np.maximum(period[0] - day, day - period[-1])
    at = np.flatnonzero(outside > 0)
    return doubts("stray_date", _DOUBT, day=at, what="date", value=outside[at])
