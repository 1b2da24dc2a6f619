"""Who took each recall, how and when, and its food rows. Read last, so that they change nothing else."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.categories import first_known, labelled, paired, stacked
from dlwreport.ingest.extract import Extract
from dlwreport.ingest.further_cells import FurtherCells, Joined, cause_of, spans
from dlwreport.ingest.further_headers import OF_FOODS, OF_RECALLS
from dlwreport.ingest.presets import Preset
from dlwreport.messages import Message
from dlwreport.model.survey import Note, Shape, Survey
from dlwreport.model.variables import Variable

# USDA's food codes, by their first digit.
_USDA_GROUPS = {
    1: "Milk and milk products",
    2: "Meat, poultry and fish",
    3: "Eggs",
    4: "Pulses, nuts and seeds",
    5: "Grain products",
    6: "Fruit",
    7: "Vegetables",
    8: "Fats, oils and dressings",
    9: "Sugars, sweets and drinks",
}
# Where a recall's fact is written, from the most to the least direct.
_WITH_INTAKES, _BY_DAY, _OF_PERSON = range(3)


def with_details(
    survey: Survey, tables: Sequence[FurtherCells], as_read: Sequence[Extract], joined: Joined, preset: Preset
) -> Survey:
    """`as_read` are the first tables as they were before any gave way to another with the same intakes."""
    if not len(joined.days):
        return survey
    reader = _Details(survey, joined, preset)
    recalls = reader.recalls(tables)
    foods = reader.foods(
        [each.as_foods(first) for each, first in zip(tables, as_read, strict=False) if _is_foods(first)]
    )
    if reader.problems:
        raise InputError(*reader.problems)
    named = [name for each in tables for name in each.used if name in (*OF_RECALLS, *OF_FOODS)]
    variables = dict(survey.variables)
    variables |= {name: _described(name) for name in named if name not in variables}
    return replace(survey, recalls=recalls, foods=foods, variables=variables, notes=(*survey.notes, *reader.notes))


def incomplete_recalls(survey: Survey, tables: Sequence[FurtherCells], joined: Joined, preset: Preset) -> pd.DataFrame:
    """Who made the days of `joined`, which the survey leaves out."""
    tables = [FurtherCells(each.file, each.first, joined) for each in tables]
    staff = _Details(survey, joined, preset).of_recalls("interviewer", tables)
    return pd.DataFrame({"person": joined.person, "interviewer": staff})


def _described(name: str) -> Variable:
    label, unit = ("Amount", "g") if name == "amount_g" else (name.replace("_", " ").capitalize(), "")
    heading = f"{label} ({unit})" if unit else label
    return Variable(name, "characteristic", "food" if name in OF_FOODS else "day", label, heading, unit, ())


def _is_foods(table: Extract) -> bool:
    return table.shape is Shape.FOODS and table.days is not None and "energy_mj" in table.days


class _Details:
    def __init__(self, survey: Survey, joined: Joined, preset: Preset) -> None:
        self.mapped, self.joined, self.preset = survey.study.columns, joined, preset
        self.notes: list[Note] = []
        self.problems: list[str] = []

    def _leave_out(self, name: str, error: InputError) -> None:
        self.problems += error.problems if name in self.mapped else []
        self.notes.append(Note(Message("detail_left_out", field=name, why=cause_of(error))))

    def recalls(self, tables: Sequence[FurtherCells]) -> pd.DataFrame:
        days = self.joined.days
        is_dated = "date" in days and days["date"].notna().any()
        found = {name: self.of_recalls(name, tables) for name in OF_RECALLS if name != "date" or not is_dated}
        if found["mode"] is None and "mode" not in self.mapped:
            found["mode"] = self._modes_by_design()
        recalls = pd.DataFrame({name: each for name, each in found.items() if each is not None}, days.index)
        if is_dated or "date" in recalls:
            recalls["date"] = pd.to_datetime((days if is_dated else recalls)["date"].astype(float), unit="D")
        recalls.insert(0, "day", self._days_as_written(tables))
        return recalls

    def _days_as_written(self, tables: Sequence[FurtherCells]) -> pd.Series:
        """Days that only a date or a weekday tells apart go by their order."""
        days = self.joined.days
        written = days["day"].mask(days["day"].str.match(r"(date|weekday) -?\d+$"), days["order"].astype("str"))
        for table in tables:
            if table.first and table.first.days is not None and (columns := table.file.map.columns.get("day")):
                at, first = np.unique(table.day_rows.day, return_index=True)
                cells = table.as_written(columns[0], table.day_rows.row[first])
                written.iloc[at[cells.notna()]] = cells.dropna().array
        return written

    def of_recalls(self, name: str, tables: Sequence[FurtherCells]) -> pd.Categorical | None:
        parts = defaultdict(list)
        for table in tables:
            is_aside = not table.first and name == "date"
            if (
                name not in table.file.further.details
                or is_aside
                or (table.first and table.first.shape is Shape.UNUSED)
            ):
                continue
            try:
                its_parts = [part for part in self._parts(name, table) if part[2].notna().any()]
            except InputError as error:
                self._leave_out(name, error)
                continue
            for source, at, values in its_parts:
                parts[source].append((at, values))
                table.mark_used(name, table.file.further.details[name])
        if not parts:
            return None
        ranked = [(source, *part) for source in sorted(parts) for part in parts[source]]
        values = stacked([each for _, _, each in ranked])
        at = np.concatenate([each for _, each, _ in ranked])
        sources = np.concatenate([np.full(len(each), source) for source, each, _ in ranked])
        # A blank on a recall's own row is not filled from the person's, who may have met someone else.
        best, _ = spans(at, sources, len(self.joined.days))
        counts = (sources == best[at]) & values.notna()
        lowest, highest = spans(at[counts], values.codes[counts], len(self.joined.days))
        if several := int((highest > lowest).sum()):
            self.notes.append(Note(Message("detail_varies_in_day", field=name), several))
        codes = np.where(lowest == highest, lowest, -1).astype(int)
        return pd.Categorical.from_codes(codes, dtype=values.dtype).remove_unused_categories()

    def _parts(self, name: str, table: FurtherCells) -> Iterator[tuple[int, np.ndarray, pd.Categorical]]:
        """Rows of the survey's days with their values, and where these were written."""
        columns = table.file.further.details[name]
        is_kept = table.table.people["kept"].to_numpy() & (table.person >= 0)
        if any(column.day for column in columns):
            rows = np.flatnonzero(is_kept)
            for day in dict.fromkeys(column.day for column in columns if column.day):
                at = self.joined.find_days(table.person[rows], pd.Series(day, range(len(rows)), dtype="str"))
                values = first_known([table.categories(column) for column in columns if column.day == day])
                yield _BY_DAY, at[at >= 0], values[rows[at >= 0]]
        if not (columns := [column for column in columns if not column.day]):
            return
        values = first_known([table.categories(column) for column in columns])
        days = table.table.days
        if days is not None:
            rows_of_days = table.day_rows
            if len(set(rows_of_days.header_day)) > 1:
                rank = _OF_PERSON
            else:
                rank = _WITH_INTAKES if table.table is table.first else _BY_DAY
            yield rank, rows_of_days.day, values[rows_of_days.row]
            is_kept[days["row"][days["day"].notna()]] = False
        rows = np.flatnonzero(is_kept & values.notna())
        people = pd.DataFrame({"person": table.person[rows], "code": values.codes[rows]}).drop_duplicates()
        met = pd.DataFrame({"person": self.joined.person}).reset_index().merge(people)
        yield _OF_PERSON, met["index"].to_numpy(), pd.Categorical.from_codes(met["code"], dtype=values.dtype)

    def _modes_by_design(self) -> pd.Categorical | None:
        if not (modes := self.preset.modes):
            return None
        wave, day = self.joined.wave[self.joined.person], self.joined.days["day"]
        found = day.map(modes.get("all", {}))
        for name in modes.keys() - {"all"}:
            found = found.mask(wave == name, day.map(modes[name]))
        return pd.Categorical(found, ordered=True) if found.notna().any() else None

    def foods(self, tables: Sequence[FurtherCells]) -> pd.DataFrame:
        parts = []
        has_foods = np.zeros(len(self.joined.days), bool)
        for table in tables:
            parts.append(self._foods_of(table, has_foods))
            has_foods[parts[-1]["day"]] = True
        if not has_foods.any():
            return pd.DataFrame()
        order = np.argsort(np.concatenate([part["day"] for part in parts]), kind="stable")
        foods = {}
        for name in ("day", "energy_mj", "amount_g", "food", "food_group", "meal", "occasion"):
            is_number = name in ("day", "energy_mj", "amount_g")
            if any(name in part and pd.notna(part[name]).any() for part in parts):
                blank = partial(np.full, fill_value=np.nan) if is_number else _no_categories
                each = [part.pop(name) if name in part else blank(part["size"]) for part in parts]
                foods[name] = np.concatenate(each)[order] if is_number else stacked(each)[order]
        return pd.DataFrame(foods, copy=False)

    def _foods_of(self, table: FurtherCells, given_already: np.ndarray) -> dict:
        """Two tables that give one day agree on its total, so only the first one's rows are taken."""
        row, at = table.day_rows.row, table.day_rows.day
        is_new = ~given_already[at]
        row, energy = row[is_new], table.of_day_rows("energy_mj")[is_new]
        found = {"size": len(row), "day": at[is_new], "energy_mj": np.where(energy >= 0, energy, np.nan)}
        columns = table.file.further.details
        for name in (name for name in ("food", *OF_FOODS) if name in columns):
            try:
                if name == "amount_g":
                    amounts = table.amounts(columns[name])[row]
                    found[name] = np.where(amounts >= 0, amounts, np.nan)
                else:
                    found[name] = first_known([table.categories(each) for each in columns[name]])[row]
                    found[name] = found[name].remove_unused_categories()
            except InputError as error:
                self._leave_out(name, error)
                continue
            if name != "food":
                table.mark_used(name, columns[name])
        if self.preset.usda_food_codes and "food" in found and "food_group" not in (*found, *self.mapped):
            codes = first_known([table.categories(each, as_codes=True) for each in columns["food"]])[row]
            # R writes a round code as 1.1e+07.
            numbers = pd.to_numeric(pd.Series(codes.categories), errors="coerce")
            groups = (numbers // 10_000_000).map(_USDA_GROUPS)
            found["food_group"] = labelled(codes.codes, groups, list(_USDA_GROUPS.values()))
        if names := [found[name] for name in ("food_name", "food") if name in found]:
            found["food"] = first_known(names).remove_unused_categories()
        if marks := [found[name] for name in ("occasion", "meal") if name in found]:
            found["occasion"] = paired(*marks) if len(marks) > 1 else marks[0]
        return found


def _no_categories(size: int) -> pd.Categorical:
    return labelled(np.full(size, -1), [], [])
