"""Who took each recall, how and when."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.categories import first_known, stacked
from dlwreport.ingest.detail_reader import DetailReader
from dlwreport.ingest.further_cells import FurtherCells, spans
from dlwreport.ingest.further_headers import OF_RECALLS
from dlwreport.messages import Message
from dlwreport.model.survey import Note, Shape

# Where a recall's fact is written, from the most to the least direct.
_WITH_INTAKES, _BY_DAY, _OF_PERSON = range(3)


@dataclass(frozen=True)
class _Part:
    """The `values` for these rows of the survey's `days`, and where they were written."""

    source: int
    days: np.ndarray
    values: pd.Categorical


class RecallReader(DetailReader):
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
        parts: list[_Part] = []
        for table in tables:
            is_aside = not table.first and name == "date"
            if (
                name not in table.file.further.details
                or is_aside
                or (table.first and table.first.shape is Shape.UNUSED)
            ):
                continue
            try:
                its_parts = [part for part in self._parts(name, table) if part.values.notna().any()]
            except InputError as error:
                self.leave_out(name, error)
                continue
            if its_parts:
                parts += its_parts
                table.mark_used(name, table.file.further.details[name])
        if not parts:
            return None
        parts.sort(key=lambda part: part.source)
        values = stacked([part.values for part in parts])
        at = np.concatenate([part.days for part in parts])
        sources = np.concatenate([np.full(len(part.days), part.source) for part in parts])
        # A blank on a recall's own row is not filled from the person's, who may have met someone else.
        best, _ = spans(at, sources, len(self.joined.days))
        counts = (sources == best[at]) & values.notna()
        lowest, highest = spans(at[counts], values.codes[counts], len(self.joined.days))
        if several := int((highest > lowest).sum()):
            self.notes.append(Note(Message("detail_varies_in_day", field=name), several))
        codes = np.where(lowest == highest, lowest, -1).astype(int)
        return pd.Categorical.from_codes(codes, dtype=values.dtype).remove_unused_categories()

    def _parts(self, name: str, table: FurtherCells) -> Iterator[_Part]:
        columns = table.file.further.details[name]
        is_kept = table.table.people["kept"].to_numpy() & (table.person >= 0)
        if any(column.day for column in columns):
            rows = np.flatnonzero(is_kept)
            for day in dict.fromkeys(column.day for column in columns if column.day):
                at = self.joined.find_days(table.person[rows], pd.Series(day, range(len(rows)), dtype="str"))
                values = first_known([table.categories(column) for column in columns if column.day == day])
                yield _Part(_BY_DAY, at[at >= 0], values[rows[at >= 0]])
        if not (columns := [column for column in columns if not column.day]):
            return
        values = first_known([table.categories(column) for column in columns])
        days = table.table.days
        if days is not None:
            rows_of_days = table.day_rows
            if len(set(rows_of_days.header_day)) > 1:
                source = _OF_PERSON
            else:
                source = _WITH_INTAKES if table.table is table.first else _BY_DAY
            yield _Part(source, rows_of_days.day, values[rows_of_days.row])
            is_kept[days["row"][days["day"].notna()]] = False
        rows = np.flatnonzero(is_kept & values.notna())
        people = pd.DataFrame({"person": table.person[rows], "code": values.codes[rows]}).drop_duplicates()
        met = pd.DataFrame({"person": self.joined.person}).reset_index().merge(people)
        yield _Part(_OF_PERSON, met["index"].to_numpy(), pd.Categorical.from_codes(met["code"], dtype=values.dtype))

    def _modes_by_design(self) -> pd.Categorical | None:
        if not (modes := self.preset.modes):
            return None
        wave, day = self.joined.wave[self.joined.person], self.joined.days["day"]
        found = day.map(modes.get("all", {}))
        for name in modes.keys() - {"all"}:
            found = found.mask(wave == name, day.map(modes[name]))
        return pd.Categorical(found, ordered=True) if found.notna().any() else None
