"""One row a person-day from tables of days or of foods."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.cells import comparable
from dlwreport.ingest.extract import Extract
from dlwreport.ingest.numeric_cells import UNREADABLE
from dlwreport.ingest.origins import Origins
from dlwreport.messages import Message
from dlwreport.model.layout import Layout
from dlwreport.model.survey import Note, Shape

_DESCRIBING = ("day", "rank", "date", "weekday", "weekend", "elapsed", "n_days", "usable", "person", "row", "food")
_THURSDAY, _FRIDAY = 3, 4
_FEWEST_STEPS, _NEARLY_ALL = 20, 0.9


def intake_columns(days: pd.DataFrame) -> list[str]:
    return [name for name in days if name not in (*_DESCRIBING, "order", "lists_foods")]


def name_days(table: Extract, layout: Layout) -> None:
    """Gives each row its day's label and a `rank` that puts a person's days in order, and tells the table's shape."""
    days = table.days
    if days is None:
        return
    table.has_days = bool({"day", "date", "weekday"} & set(days))
    if "day" in days and days["day"].notna().any():
        days["day"], days["rank"] = _labelled_days(days)
        if days["day"].isna().any():
            _name_days_of_other_parts(days, table.people["id"].to_numpy()[days["row"]])
    else:
        days["day"], days["rank"] = _unlabelled_days(days, table.people["id"].duplicated().any())
    days["rank"] = days["rank"].astype(float).fillna(np.inf)
    table.shape = _shape(days, table.has_days, layout)


def _name_days_of_other_parts(days: pd.DataFrame, ids: np.ndarray) -> None:
    """People with no day label at all come from a part of a stacked file that had no such column."""
    others = ~days["day"].notna().groupby(ids).transform("any").to_numpy()
    if others.any():
        labels, rank = _unlabelled_days(days[others], pd.Index(ids[others]).has_duplicates)
        # Undated rows that share an ID stay without a day, to be asked about.
        if isinstance(labels, str):
            others &= ~pd.Index(ids).duplicated(keep=False)
        days["rank"] = days["rank"].astype(float)
        days.loc[others, "day"], days.loc[others, "rank"] = labels, rank


def _labelled_days(days: pd.DataFrame) -> tuple[pd.Series, pd.Series | np.ndarray]:
    """Day 02 and 2 are one day. Days go by their numbers, else by their dates, else as in the file."""
    codes, written = pd.factorize(days["day"].astype("str"))
    plain = [re.sub(r"^(?:day|recall|visit|d|r)?[ _]*0*(\d+)$", r"\1", comparable(label)) for label in written]
    labels = pd.Series(pd.array(plain, "str").take(codes, allow_fill=True), days.index)
    if all(re.fullmatch(r"\d+", label) for label in plain):
        return labels, np.array([*map(float, plain), np.nan])[codes]
    if "date" in days:
        return labels, days["date"]
    if all(re.match(r"\d{4}-\d\d-\d\d", label) for label in plain):
        return labels, pd.factorize(labels, sort=True)[0]
    return labels, days["row"]


def _unlabelled_days(days: pd.DataFrame, ids_repeat: bool) -> tuple[pd.Series | str, pd.Series | float]:
    """Dates or weekdays tell a person's days apart. Without them, everyone has one day."""
    if "date" in days and days["date"].notna().any():
        return "date " + days["date"].astype("Int64").astype("str"), days["date"]
    if ids_repeat and "weekday" in days and days["weekday"].notna().any():
        return "weekday " + days["weekday"].astype("Int64").astype("str"), days["row"]
    return "1", 1.0


def _shape(days: pd.DataFrame, has_days: bool, layout: Layout) -> Shape:
    if layout.rows == "food" or (layout.rows is None and "food" in days):
        return Shape.FOODS
    if days["row"].duplicated().any():
        return Shape.WIDE
    counts_days = "n_days" in days or (layout.n_days or 1) > 1
    return Shape.MEANS if counts_days and not has_days else Shape.DAYS


def drop_summaries(origins: Origins, persons: Sequence[np.ndarray]) -> None:
    """A survey's folder may give the same intakes as days, as foods and as means. The first of these is used."""
    tables = [pair for pair in zip(origins.extracts, persons, strict=True) if pair[0].days is not None]
    tables.sort(key=lambda pair: (not pair[0].has_days, pair[0].shape is Shape.FOODS))
    used: list[tuple[Extract, np.ndarray, set[str]]] = []
    for table, person in tables:
        labels = set() if table.days is None else set(table.days["day"].unique())
        covering = [
            other
            for other, its_people, its_labels in used
            if (other.has_days, other.shape is Shape.FOODS) != (table.has_days, table.shape is Shape.FOODS)
            and (not table.has_days or labels & its_labels)
            and np.isin(person, its_people).any()
        ]
        if covering:
            origins.note(Message("intakes_given_twice", file=table.name, other=covering[0].name))
            table.days, table.shape = None, Shape.UNUSED
        else:
            used.append((table, person, labels))


def gather_days(origins: Origins, persons: Sequence[np.ndarray], people: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """Every recorded day, usable or not, sorted by person and order."""
    extracts, notes = origins.extracts, origins.notes
    frames = []
    for table, person in zip(extracts, persons, strict=True):
        if table.days is not None:
            days = table.days.assign(person=person[table.days["row"].to_numpy()])
            days = _with_a_day(table.name, days)
            frames.append(_summed(days, layout, notes) if table.shape is Shape.FOODS else days)
    days = pd.concat(frames, keys=[table.name for table in extracts if table.days is not None])
    if "days_completed" in people and any(table.shape is Shape.FOODS for table in extracts):
        days = _with_fasts(days, people["days_completed"].to_numpy(), notes)
    days = _without_repeats(days.drop(columns=["row", "food"], errors="ignore"), people["id"], origins)
    days = days.iloc[np.lexsort((days["rank"], days["person"]))].reset_index(drop=True)
    # Where nearly everyone starts at one number, days keep theirs, so that day 2 never stands in for a missed day 1.
    position = days.groupby("person", sort=False).cumcount() + 1
    numbered = (
        days["day"].str.fullmatch(r"\d\d?").all() and (days["rank"][position == 1] == days["rank"].min()).mean() > 0.8
    )
    days["order"] = (days["rank"].rank(method="dense") if numbered else position).astype(int)
    return _with_calendar(_with_day_counts(days, people, layout), layout)


def was_made(days: pd.DataFrame) -> pd.Series:
    """Whether a day has foods, an intake or a date of its own. A blank row or column may stand for a missed one."""
    made = days[intake_columns(days)].notna().any(axis=1) | (days.get("lists_foods", 0) == 1)
    if "date" in days:
        made |= days["date"].notna() & ~days.duplicated(["person", "date"], keep=False)
    return made


def _with_a_day(name: str, days: pd.DataFrame) -> pd.DataFrame:
    unlabelled = days["day"].isna()
    if not unlabelled.any():
        return days
    has_intake = days[intake_columns(days)].notna().any(axis=1) & days["usable"]
    doubtful = unlabelled & has_intake & days["person"].duplicated(keep=False)
    if doubtful.any():
        raise InputError(Message("row_without_day", file=name, row=int(doubtful.idxmax())))
    return days[~unlabelled | has_intake].fillna({"day": "1"})


def _summed(foods: pd.DataFrame, layout: Layout, notes: list[Note]) -> pd.DataFrame:
    amounts = intake_columns(foods)
    # A negative amount must not vanish into a plausible total.
    foods[amounts] = foods[amounts].mask(foods[amounts] < 0, UNREADABLE)
    by_day = foods.drop(columns="food", errors="ignore").groupby(["person", "day", "usable"], sort=False)
    days = by_day.agg({name: "min" for name in ("rank", "date", "weekday", "weekend") if name in foods})
    complete = by_day[amounts].count().eq(by_day.size(), axis=0)
    totals = by_day[amounts].sum(min_count=1)
    # One empty row may only hold the place of a recall to come.
    days["lists_foods"] = 1.0 * ((by_day.size() > 1) | totals.notna().any(axis=1))
    gaps = int((~complete.get("energy_mj", complete.all(axis=1)) & days.index.get_level_values("usable")).sum())
    if gaps:
        drop = layout.incomplete_days == "drop"
        notes.append(Note(Message("incomplete_days_dropped" if drop else "incomplete_days_kept"), gaps))
    return days.join(totals.where(complete) if layout.incomplete_days == "drop" else totals).reset_index()


def _with_fasts(days: pd.DataFrame, completed: np.ndarray, notes: list[Note]) -> pd.DataFrame:
    """A completed day on which nothing was eaten has no row in a table of foods."""
    fasts = []
    for label in days["day"].unique():
        absent = np.setdiff1d(np.flatnonzero(completed >= int(label)), days.loc[days["day"] == label, "person"])
        zeros = dict.fromkeys(intake_columns(days), 0.0)
        fasts.append(pd.DataFrame({"person": absent, "day": label, "rank": float(label), "usable": True} | zeros))
    if count := sum(map(len, fasts)):
        notes.append(Note(Message("fasting_days"), count))
    return pd.concat([days, pd.concat(fasts, keys=range(len(fasts)))]) if count else days


def _without_repeats(days: pd.DataFrame, ids: pd.Series, origins: Origins) -> pd.DataFrame:
    """Rows for one person-day merge if they agree wherever both have a value."""
    labels, distinct = pd.factorize(days["day"])
    key = pd.Series(days["person"].to_numpy() * len(distinct) + labels)
    repeated = key.duplicated(keep=False).to_numpy()
    if not repeated.any():
        return days
    rows, key = days[repeated], key[repeated].to_numpy()
    # A broken-off attempt gives way to the day that was completed.
    current = (rows["usable"] | ~rows["usable"].groupby(key).transform("max")).to_numpy()
    rows, key = rows[current], key[current]
    values = rows[[name for name in rows if name in (*intake_columns(rows), "date", "weekday")]].groupby(key)
    agree = np.isclose(values.transform("min"), values.transform("max"), equal_nan=True).all(axis=1)
    clashing = key[~agree & rows["usable"].to_numpy()]
    if clashing.size:
        origins.problems.append(_conflict(rows[key == clashing[0]], ids, len(np.unique(clashing))))
    # Rows that only fill each other's gaps are not copies.
    counts = values.count()
    has_copies = counts[intake_columns(rows)].max(axis=1) > 1
    origins.note(Message("repeated_days"), int((counts[has_copies].max(axis=1) - 1).sum()))
    return pd.concat([days[~repeated], rows.groupby(key).first()], ignore_index=True)


def _conflict(rows: pd.DataFrame, ids: pd.Series, count: int) -> Message:
    """`rows` are those of one person-day, indexed by file and row."""
    (file, row), (other_file, other_row) = rows.index[:2]
    return Message(
        "conflicting_days",
        file=file,
        row=int(row),
        other_file=other_file,
        other_row=int(other_row),
        id=ids[rows["person"].iloc[0]],
        count=count,
    )


def _with_day_counts(days: pd.DataFrame, people: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """A number of days applies to a person's only row, which is then their mean."""
    counts = days["n_days"] if "n_days" in days else pd.Series(np.nan, days.index)
    if "n_days" in people:
        counts = counts.fillna(people["n_days"].take(days["person"]).set_axis(days.index))
    has_day_rows = days["person"].duplicated().any()
    days["n_days"] = 1.0 if has_day_rows else counts.fillna(layout.n_days or 1)
    return days


def _with_calendar(days: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    blank = pd.Series(np.nan, days.index)
    days["weekday"] = days.get("weekday", blank).fillna((days.get("date", blank) + _THURSDAY) % 7)
    days["weekend"] = days.get("weekend", blank).fillna(days["weekday"] // _FRIDAY)
    days["elapsed"] = _elapsed(days, layout.consecutive_days)
    return days.drop(columns="rank")


def _elapsed(days: pd.DataFrame, consecutive: bool | None) -> pd.Series:
    """Days since the person's first: by their dates, else by their order in a diary of consecutive days."""
    blank = pd.Series(np.nan, days.index)
    if consecutive is False:
        return blank
    by_date = days["date"] - days["date"].groupby(days["person"]).transform("min") if "date" in days else blank
    if consecutive is None:
        # Nearly everyone's weekdays follow one another only in a diary.
        steps = (days["weekday"].diff() % 7)[days["person"].diff() == 0].dropna()
        consecutive = len(steps) >= _FEWEST_STEPS and (steps == 1).mean() > _NEARLY_ALL
    if not consecutive:
        return by_date
    # One date on all of a person's rows is that of the diary, not of its days.
    is_dated = by_date.groupby(days["person"]).transform("max", skipna=False) > 0
    return by_date.where(is_dated, days["order"] - 1.0)
