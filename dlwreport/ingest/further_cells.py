"""Further columns of a table, read once the survey's people and days are settled, so that they can change neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.categories import labelled
from dlwreport.ingest.cells import NumberReader, texts, unwrap_labels
from dlwreport.ingest.codes import CodeBook
from dlwreport.ingest.dates import read_dates
from dlwreport.ingest.days import intake_columns, name_days
from dlwreport.ingest.extract import Extract, extract
from dlwreport.ingest.groups import read_group
from dlwreport.ingest.mapping import REPLICATE, Column, locate
from dlwreport.ingest.numeric_cells import measurements
from dlwreport.ingest.sheet import Wanted
from dlwreport.ingest.tables import Table
from dlwreport.ingest.written_na import without_na
from dlwreport.messages import Message, Place
from dlwreport.model.survey import Shape, Source


@dataclass
class Joined:
    """The survey so far. `days` still has each day's label and date, and `wave` is each person's."""

    ids: pd.Index
    days: pd.DataFrame
    wave: np.ndarray
    codebook: CodeBook

    @cached_property
    def person(self) -> np.ndarray:
        return self.days["person"].to_numpy()

    @cached_property
    def waves(self) -> dict[str, np.ndarray]:
        """The people of each wave that has a day. Those of no known wave, in a pool, are outside the sample."""
        codes, names = pd.factorize(self.wave)
        found = {str(names[code]): codes == code for code in np.unique(codes[self.person]) if code >= 0}
        return {name: members for name, members in found.items() if name} or {"": np.ones(len(codes), bool)}

    def find_days(self, person: np.ndarray, labels: pd.Series, by: str = "day") -> np.ndarray:
        """The rows of `days`, or -1."""
        if by not in self.days:
            return np.full(len(person), -1)
        codes, known = pd.factorize(pd.concat([self.days[by], labels], ignore_index=True), use_na_sentinel=False)
        keys = pd.Series(np.arange(len(self.person)), self.person * len(known) + codes[: len(self.person)])
        wanted = person * len(known) + codes[len(self.person) :]
        return keys[~keys.index.duplicated()].reindex(wanted, fill_value=-1).to_numpy()


@dataclass(frozen=True)
class DayRows:
    """For each usable day's rows: the `row` of the table, the row of the survey's days, and the day in its headers."""

    row: np.ndarray
    day: np.ndarray
    header_day: np.ndarray


class FurtherCells:
    """One table's. `first` is what the first reading made of it, unless that had no use for it."""

    def __init__(self, file: Table, first: Extract | None, joined: Joined) -> None:
        self.file, self.first, self._joined = file, first, joined
        self.name, self.headers = file.sheet.name, file.sheet.headers
        self.used: dict[str, list[str]] = {}
        self._gives_foods = False

    def as_foods(self, as_read: Extract) -> "FurtherCells":
        """With its food rows, even where the days' totals are taken from another table."""
        if self.first and self.first.days is not None:
            return self
        self._gives_foods = True
        foods = FurtherCells(self.file, as_read, self._joined)
        foods.used = self.used
        return foods

    @cached_property
    def is_by_day(self) -> bool:
        """One date a person is that of their interview."""
        columns = self.file.map.columns
        if "day" in columns or "date" not in columns:
            return "day" in columns
        return not (self.first or self._extracted(as_days=False)).people["id"].is_unique

    @cached_property
    def table(self) -> Extract:
        if self.first and (self.first.days is not None or not self.is_by_day):
            return self.first
        return self._extracted(self.is_by_day)

    def _extracted(self, as_days: bool) -> Extract:
        table = extract(self.file.sheet, self.file.map, self._joined.codebook, as_days)
        if table.problems:
            raise InputError(*table.problems)
        name_days(table, self._joined.codebook.layout)
        return table

    @cached_property
    def person(self) -> np.ndarray:
        """Each row's, or -1."""
        codes, ids = pd.factorize(self.table.people["id"])
        return np.append(self._joined.ids.get_indexer(ids), -1)[codes]

    @cached_property
    def day_rows(self) -> DayRows:
        if self.table.days is None:
            return DayRows(np.zeros(0, int), np.zeros(0, int), np.zeros(0, "U1"))
        is_usable = self._day_of_each >= 0
        return DayRows(self.of_day_rows("row"), self._day_of_each[is_usable], self.table.header_days[is_usable])

    def of_day_rows(self, name: str) -> np.ndarray:
        """A column of the first reading, row for row with `day_rows`."""
        return np.zeros(0) if self.table.days is None else self.table.days[name].to_numpy()[self._day_of_each >= 0]

    @cached_property
    def _day_of_each(self) -> np.ndarray:
        days = self.table.days
        if days is None:
            return np.zeros(0, int)
        row, labels = days["row"].to_numpy(), days["day"]
        if labels.isna().any():
            labels = labels.mask(labels.isna() & days[intake_columns(days)].notna().any(axis=1), "1")
        if self.table is not self.first and "day" not in self.file.map.columns:
            at = self._joined.find_days(self.person[row], days["date"], "date")
        else:
            at = self._joined.find_days(self.person[row], labels)
        return np.where(days["usable"].to_numpy(), at, -1)

    @cached_property
    def _cells(self) -> tuple[dict[int, tuple[pd.Series, dict[str, str]]], NumberReader]:
        sheet, further = self.file.sheet, self.file.further
        positions = {
            each.position for group in (*further.nutrients.values(), *further.doses.values()) for each in group
        }
        # The table's other numbers help to show its decimal mark. One replicate weight shows as much as them all.
        numbers = {name: each[0] for name, each in self.file.map.columns.items() if each[0].field.kind == "number"}
        spare = [name for name in numbers if name.startswith(REPLICATE)][1:]
        positions |= {column.position for name, column in numbers.items() if name not in spare}
        raw = self._rows_in_use(sheet.read(dict.fromkeys(sorted(positions), "number")))
        cells = {at: unwrap_labels(raw[at], sheet.value_labels.get(at, {})) for at in positions}
        values = {at: each for at, (each, _) in cells.items()}
        return cells, NumberReader(sheet.name, values, self._joined.codebook.layout.decimal, sheet.comma_separated)

    def _rows_in_use(self, raw: pd.DataFrame) -> pd.DataFrame:
        return raw if raw.index.equals(self.table.people.index) else raw.loc[self.table.people.index]

    def numbers(self, column: Column) -> np.ndarray:
        cells, reader = self._cells
        return measurements(reader, *cells[column.position], column, self._joined.codebook, self.where(column))

    def first_known(self, columns: Sequence[Column]) -> np.ndarray:
        values = self.numbers(columns[0])
        for column in columns[1:]:
            values = np.where(np.isnan(values), self.numbers(column), values)
        return values

    @cached_property
    def _details(self) -> dict[int, tuple[pd.Series, dict[str, str]]]:
        sheet, columns, details = self.file.sheet, self.file.map.columns, self.file.further.details
        # Beside amounts, the energy helps to show the decimal mark.
        beside = [columns.get("day", []), columns.get("energy_mj", []) if "amount_g" in details else []]
        wanted: Wanted = {
            each.position: "number" if each.field.kind == "number" else "label"
            for group in (*details.values(), *beside)
            for each in group
        }
        raw = self._rows_in_use(sheet.read(dict(sorted(wanted.items()))))
        return {at: unwrap_labels(raw[at], sheet.value_labels.get(at, {})) for at in wanted}

    def as_written(self, column: Column, rows: np.ndarray) -> pd.Series:
        return texts(self._details[column.position][0].iloc[rows])

    def categories(self, column: Column, as_codes: bool = False) -> pd.Categorical:
        """Each row's label, as a group's would be read. A date's is its number of days since 1970."""
        sheet, codebook, at = self.file.sheet, self._joined.codebook, column.position
        cells, labels = self._details[at]
        codes, distinct = pd.factorize(cells)
        written = pd.Series(distinct)
        if as_codes:
            return labelled(codes, texts(written), [])
        if column.field.kind == "date":
            written = sheet.epochs[at].dates(written) if at in sheet.epochs else written
            dates = read_dates(written, codebook.layout.date_order, self.where(column)) - codebook.layout.date_lag
            return labelled(codes, texts(pd.Series(dates)), [])
        name, has_order = column.field.name, sheet.has_own_categories
        # A detail has no reading note, so only the file's own quotes may decide.
        written = without_na(name, written, sheet, codebook)[0] if sheet.quotes_text else written
        return labelled(codes, *read_group(name, written, labels, codebook, self.where(column), has_order))

    def amounts(self, columns: Sequence[Column]) -> np.ndarray:
        sheet, codebook = self.file.sheet, self._joined.codebook
        numeric = {
            each.position: self._details[each.position][0] for each in (*columns, *self.file.map.columns["energy_mj"])
        }
        reader = NumberReader(sheet.name, numeric, codebook.layout.decimal, sheet.comma_separated)
        values = np.full(len(self.person), np.nan)
        for each in columns:
            read = measurements(reader, *self._details[each.position], each, codebook, self.where(each))
            values = np.where(np.isnan(values), read, values)
        return values

    def says_yes(self, headers: Sequence[str]) -> np.ndarray:
        """The rows with a 1 or a yes under any of these."""
        positions = sorted({at for header in headers for at, _ in locate(header, self.headers)})
        if not positions:
            return np.zeros(len(self.person), bool)
        cells = self._rows_in_use(self.file.sheet.read(dict.fromkeys(positions, "label")))
        return cells.isin([1, "1", "1.0", "Yes"]).any(axis=1).to_numpy()

    def where(self, column: Column) -> Place:
        return Place(self.name, self.headers[column.position])

    def mark_used(self, name: str, columns: Sequence[Column]) -> None:
        self.used[name] = [self.headers[each.position] for each in columns]

    def source(self) -> Source:
        table = self.first or self.table
        shape = self.table.shape if self.used and table.shape is not Shape.UNUSED else table.shape
        shape = Shape.FOODS if self._gives_foods else shape
        return Source(self.name, self.file.path, self.file.sha256, len(table.people), shape, table.headers | self.used)


def spans(key: np.ndarray, values: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The lowest and highest value of each key, or NaN where it has none."""
    lowest, highest = np.full((2, size), np.nan)
    np.fmin.at(lowest, key, values)
    np.fmax.at(highest, key, values)
    return lowest, highest


def disagree(lowest: np.ndarray, highest: np.ndarray) -> np.ndarray:
    return ~np.isclose(lowest, highest, equal_nan=True)


def cause_of(error: InputError) -> str:
    """The first problem without its remedy, to go inside a note."""
    first = error.problems[0]
    return (first.cause if isinstance(first, Message) else first).rstrip(".")
