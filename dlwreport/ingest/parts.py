"""The parts of a survey that may each have been prepared in their own way: waves, rounds, sites, files and days."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dlwreport.ingest.causes import names_a_place, spare_columns
from dlwreport.ingest.extract import Extract
from dlwreport.ingest.ids import ROUND
from dlwreport.ingest.origins import Origins
from dlwreport.ingest.tables import Table
from dlwreport.ingest.whole_columns import column_faults
from dlwreport.messages import Message
from dlwreport.model.layout import Layout

# A column's name, its values, and the person of each value.
Division = tuple[str, pd.Series, np.ndarray]
_CHECKED = {"sex", "age", "weight_kg", "height_cm", "energy_mj"}
_FEWEST = 10
_MOST_PARTS = 40
_MOST_DAYS = 7
_FEWEST_PREGNANT_MEN = 3


def divisions(
    files: Sequence[Table], extracts: Sequence[Extract], persons: Sequence[np.ndarray], ids: pd.Series, wave: pd.Series
) -> list[Division]:
    """By wave first, then by round and by each column that names a place."""
    everyone = np.arange(len(ids))
    found = [("wave", wave.mask(wave == ""), everyone)]
    if any("round" in file.map.columns for file in files):
        found.append(("round", ids.str.extract(f"{re.escape(ROUND)}(.+)$")[0].fillna("1"), everyone))
    for file, table, person in zip(files, extracts, persons, strict=True):
        if places := [at for at, header in enumerate(file.sheet.headers) if names_a_place(header)]:
            found += [(str(header), values, person) for header, values in spare_columns(file, table, places).items()]
    return found


@dataclass
class Parts:
    """A wrong unit or reversed codes in one part hardly move the whole column's median."""

    people: pd.DataFrame
    days: pd.DataFrame
    origins: Origins
    persons: Sequence[np.ndarray]
    divisions: Sequence[Division]

    def faults(self, layout: Layout) -> list[Message]:
        """Those of the first kind of part that has any, since the other kinds would show the same ones again."""
        for parts in (self._tables(), *map(self._values, self.divisions), self._days()):
            if found := [fault for part in parts for fault in self._faults(*part, layout)]:
                return found
        return []

    def _tables(self) -> Iterator[tuple[Message, np.ndarray, pd.DataFrame]]:
        extracts = self.origins.extracts
        for table, person in zip(extracts, self.persons, strict=True):
            if any(_CHECKED & table.fields.keys() & other.fields.keys() for other in extracts if other is not table):
                days = self.days
                if table.days is not None and "day" in days:
                    days = days[days["day"].isin(table.days["day"].unique())]
                yield Message("part_table", file=table.name), person, days

    def _values(self, division: Division) -> Iterator[tuple[Message, np.ndarray, pd.DataFrame]]:
        column, values, person = division
        codes, distinct = pd.factorize(values)
        sizes = np.bincount(codes[codes >= 0])
        for code in np.argsort(-sizes, kind="stable")[:_MOST_PARTS] if len(distinct) > 1 else ():
            yield Message("part_value", column=column, value=distinct[code]), person[codes == code], self.days

    def _days(self) -> Iterator[tuple[Message, np.ndarray, pd.DataFrame]]:
        order = self.days["order"]
        for number in range(1, min(order.max(), _MOST_DAYS) + 1) if order.max() > 1 else ():
            days = self.days[order == number]
            yield Message("part_day", number=number), days["person"].to_numpy(), days

    def _faults(self, part: Message, person: np.ndarray, days: pd.DataFrame, layout: Layout) -> Iterator[Message]:
        is_member = np.zeros(len(self.people), bool)
        is_member[person] = True
        is_member &= self.people["kept"].to_numpy(bool)
        if is_member.sum() < _FEWEST:
            return
        # The food of those who are partly fed on milk is rightly little.
        eats_all = is_member & ~((self.people["age"] < 1) | (self.people["breastfed"] == 1)).to_numpy()
        days = days[eats_all[days["person"]]]
        days = days.assign(person=(np.cumsum(is_member) - 1)[days["person"]])
        if days["person"].nunique() < _FEWEST:
            days = days[["person"]]
        tables = sorted(
            zip(self.origins.extracts, self.persons, strict=True),
            key=lambda pair: (pair[0].name != part.facts.get("file"), not is_member[pair[1]].any()),
        )
        people = self.people[is_member].reset_index(drop=True)
        for fault in column_faults(people, days, layout, Origins([table for table, _ in tables])):
            is_stray = fault.code == "pregnant_men" and fault.facts["count"] < _FEWEST_PREGNANT_MEN
            # What a repeat stands for is the same in every part.
            if is_stray or fault.code == "repeats_too_small":
                continue
            hint = fault.facts.get("hint")
            remedy = Message("part_recode")
            if hint and hint.code == "unit_that_fits":
                remedy = Message("part_unit", unit=hint.facts["unit"], field=hint.facts["field"])
            yield Message("fault_in_part", part=part, why=fault.cause, hint=remedy, trust=fault.facts["trust"])
