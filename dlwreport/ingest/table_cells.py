"""One table's cells, read column by column as what each should hold."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.cells import NumberReader, comparable, unwrap_labels
from dlwreport.ingest.codes import CodeBook
from dlwreport.ingest.data_rows import count_label_rows, rows_with_data
from dlwreport.ingest.dates import read_dates
from dlwreport.ingest.groups import categories_by_code, read_group
from dlwreport.ingest.ids import has_lost_digits, id_texts, joined_ids
from dlwreport.ingest.mapping import GROUP, Column, TableMap, locate
from dlwreport.ingest.numeric_cells import measurements
from dlwreport.ingest.other_units import finest_age
from dlwreport.ingest.repeats import REDCAP_FORM
from dlwreport.ingest.sheet import Sheet, Wanted
from dlwreport.ingest.written_na import without_na
from dlwreport.messages import Message, Place
from dlwreport.model.layout import Layout, band_middle
from dlwreport.model.study import Study
from dlwreport.model.survey import Note


def _has_event(name: str, user: Layout) -> bool:
    return isinstance(user, Study) and any(each.outcome == name and each.event for each in user.associations)


class TableCells:
    """Gathers the `notes`, `problems` and `orders` of the columns that it is asked for."""

    def __init__(self, sheet: Sheet, table: TableMap, codebook: CodeBook) -> None:
        self.sheet, self.codebook, self.layout = sheet, codebook, codebook.layout
        self.notes: list[Note] = []
        self.problems: list[str] = []
        self.orders: dict[str, list[str]] = {}
        # For each outcome with an `event`, the category of each code and label.
        self.categories: dict[str, dict[str, str]] = {}
        # The positions of second choices that gave some value.
        self.supplying: set[int] = set()
        self.id_parts = [self._id_part(header) for header in self.layout.id_within]
        used = [column for columns in table.columns.values() for column in columns]
        id_at = table.columns["id"][0].position
        wanted = self._wanted(used, id_at)
        raw = sheet.read(wanted)
        label_rows = count_label_rows(raw[[at for at, kind in wanted.items() if kind == "number"]])
        raw = rows_with_data(sheet, raw[label_rows:], id_at)
        self.index = raw.index
        self.raw, self.labels = {}, {}
        for at in raw.columns:
            self.raw[at], self.labels[at] = unwrap_labels(raw[at], sheet.value_labels.get(at, {}))
        self._refuse_rounded_ids([*self.id_parts, id_at])
        self.measured = {column.position for column in used if column.field.kind == "number"}
        numeric_cells = {at: self.raw[at] for at in self.measured}
        self.numbers = NumberReader(sheet.name, numeric_cells, self.layout.decimal, sheet.comma_separated)

    def _id_part(self, header: str) -> int:
        if not (found := locate(header, self.sheet.headers)):
            raise InputError(Message("id_part_absent", file=self.sheet.name, column=header, choices=self.sheet.headers))
        return found[0][0]

    def _refuse_rounded_ids(self, positions: list[int]) -> None:
        for at in positions:
            if len(rows := self.index[has_lost_digits(self.raw[at])]):
                raise InputError(
                    Place(self.sheet.name, self.sheet.headers[at]).problem("id_lost_digits", row=int(rows[0]))
                )

    def whole_ids(self, ids: pd.Series) -> pd.Series:
        """`ids` joined to the columns of `id_within`."""
        parts = [id_texts(self.raw[at]) for at in self.id_parts]
        for number, at in enumerate(self.id_parts):
            if parts[number].isna().any():
                # A part that is given only on the person's own row holds for their days, if the ID leaves no doubt.
                by_id = parts[number].groupby(ids)
                parts[number] = parts[number].fillna(by_id.transform("first").where(by_id.transform("nunique") == 1))
            if (blank := parts[number].isna()).any():
                raise InputError(
                    Place(self.sheet.name, self.sheet.headers[at]).problem("row_without_id", row=int(blank.idxmax()))
                )
        return joined_ids([*parts, ids]) if parts else ids

    def _wanted(self, used: list[Column], id_at: int) -> Wanted:
        """What each column should hold. One that is used both as a number and as a label is read as a label."""
        wanted: Wanted = {column.position: "number" for column in used}
        for column in used:
            if column.field.kind != "number" or self._is_banded(column):
                wanted[column.position] = "label"
        for header in self.layout.keep | self.layout.usable:
            for at, _ in locate(header, self.sheet.headers):
                wanted[at] = "label"
        for at in (*self.id_parts, *(at for at, _ in locate(REDCAP_FORM, self.sheet.headers))):
            wanted[at] = "label"
        wanted[id_at] = "id"
        return dict(sorted(wanted.items()))

    def _is_banded(self, column: Column) -> bool:
        return column.field.name == "age" and bool(self.layout.age_bands)

    @contextmanager
    def _collecting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems += error.problems

    def first_known(self, columns: list[Column]) -> pd.Series:
        result = pd.Series(np.nan, self.index)
        with self._collecting():
            result = self._values(columns[0])
            for column in columns[1:]:
                before = result
                if (columns[0].field.name, column.field.name) == ("age", "age_months") and not self.layout.age_bands:
                    result = finest_age(result, self._values(column))
                elif result.isna().any():
                    result = result.fillna(self._values(column))
                if not result.equals(before):
                    self.supplying.add(column.position)
        return result

    def _values(self, column: Column) -> pd.Series:
        at, name = column.position, column.field.name
        cells, header = self.raw[at], self.sheet.headers[at]
        where = Place(self.sheet.name, header)
        if column.field.quantity.startswith(GROUP) or (column.field.kind == "text" and name != "id"):
            cells, notes = without_na(name, cells, self.sheet, self.codebook)
            self.notes += notes
        if column.field.quantity.startswith(GROUP):
            group, order = read_group(name, cells, self.labels[at], self.codebook, where, self.sheet.has_own_categories)
            self.orders.setdefault(name, []).extend(order)
            if _has_event(name, self.codebook.user):
                self.categories.setdefault(name, {}).update(categories_by_code(cells, self.labels[at], group))
            return group
        if column.field.kind == "text":
            if name == "id":
                return id_texts(cells)
            codes, distinct = pd.factorize(cells)
            labels = id_texts(pd.Series(np.asarray(distinct)))
            labels = labels.mask(self.codebook.blank_codes(name, labels))
            return pd.Series(labels.array.take(codes, allow_fill=True), self.index)
        if column.field.kind == "date":
            lag = self.layout.date_lag if name == "date" else 0
            cells = self.sheet.epochs[at].dates(cells) if at in self.sheet.epochs else cells
            return pd.Series(read_dates(cells, self.layout.date_order, where) - lag, self.index)
        if column.field.kind == "coded":
            values, notes = self.codebook.decode(name, cells, self.labels[at], where)
            self.notes += notes
            return pd.Series(values, self.index)
        if self._is_banded(column):
            return self._middle_of_band(at, where)
        values = measurements(self.numbers, cells, self.labels[at], column, self.codebook, where)
        return pd.Series(values * column.field.factor, self.index)

    def _middle_of_band(self, at: int, where: Place) -> pd.Series:
        middles: dict[str, float] = {
            comparable(code): band_middle(band) for code, band in self.layout.age_bands.items()
        }
        middles |= {
            code: middles[comparable(label)] for code, label in self.labels[at].items() if comparable(label) in middles
        }
        middles |= dict.fromkeys([*map(comparable, self.codebook.missing("age")), "", "na"], np.nan)
        found = {cell: comparable(cell) for cell in self.raw[at].dropna().unique()}
        if unknown := [cell for cell, code in found.items() if code not in middles]:
            raise InputError(where.problem("age_band_unlisted", values=list(unknown)))
        self.notes.append(Note(Message("age_in_bands")))
        return self.raw[at].astype(object).map({cell: middles[code] for cell, code in found.items()}).astype(float)

    def filled(self, columns: Iterable[Column]) -> np.ndarray:
        """The rows with a value in any of these columns."""
        return np.any(
            [np.zeros(len(self.index), bool), *(self.filled_at(column.position) for column in columns)], axis=0
        )

    def filled_at(self, at: int) -> np.ndarray:
        if self.raw[at].dtype.kind in "iuf":
            return self.raw[at].notna().to_numpy()
        codes, cells = pd.factorize(self.raw[at])
        return np.array([*(comparable(cell) not in ("", "na", ".") for cell in cells), False])[codes]
