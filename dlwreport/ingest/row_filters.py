"""Applying the rules under `keep` and `usable` to one table."""

import numpy as np
import pandas as pd

from dlwreport.ingest.cells import NumberReader, comparable
from dlwreport.ingest.filters import Verdict, excuse_other_parts, spread_over_person
from dlwreport.ingest.listed_values import Listed
from dlwreport.ingest.mapping import locate
from dlwreport.ingest.repeats import Repeats
from dlwreport.ingest.table_cells import TableCells
from dlwreport.ingest.written_na import without_na
from dlwreport.model.layout import RowRule


def _meets(cells: TableCells, at: int, rule: RowRule) -> np.ndarray:
    if not rule.values:
        reader = NumberReader(cells.sheet.name, {at: cells.raw[at]}, cells.layout.decimal, cells.sheet.comma_separated)
        values, _ = reader.read(at, cells.sheet.headers[at], "")
        lowest = -np.inf if rule.min is None else rule.min
        highest = np.inf if rule.max is None else rule.max
        return (values >= lowest) & (values <= highest)
    allowed = {comparable(value or "") for value in rule.values}
    codes, distinct = pd.factorize(cells.raw[at])
    # A blank has the code -1, and so takes the last key.
    keys = [*map(comparable, distinct), ""]
    is_allowed = [key in allowed or comparable(cells.labels[at].get(key, key)) in allowed for key in keys]
    passed = np.array(is_allowed)[codes]
    if "" in allowed:
        passed |= without_na(cells.sheet.headers[at], cells.raw[at], cells.sheet, cells.codebook)[0].isna().to_numpy()
    return passed


def listed_by_user(cells: TableCells) -> list[Listed]:
    return [
        Listed(setting, header, values, cells.raw[at].dropna().unique(), cells.labels[at], at in cells.measured)
        for setting in ("keep", "usable")
        for header, rule in getattr(cells.codebook.user, setting).items()
        if (values := list(filter(None, rule.values)))
        for at, _ in locate(header, cells.sheet.headers)
    ]


class RowFilters:
    """Keeps its `verdicts`, which can later say why few rows are left."""

    def __init__(self, cells: TableCells) -> None:
        self._cells = cells
        self.verdicts: list[Verdict] = []

    def passes(
        self, setting: str, day: str | None, repeats: Repeats | None, part: np.ndarray | None = None
    ) -> np.ndarray:
        """`part` marks the rows of a stacked file that are in question."""
        cells = self._cells
        name, headers = cells.sheet.name, cells.sheet.headers
        verdicts = [
            Verdict(setting, header, name, headers[at], cells.raw[at], cells.filled_at(at), _meets(cells, at, rule))
            for header, rule in getattr(cells.layout, setting).items()
            for at, column_day in locate(header, headers)
            if column_day in (None, day)
        ]
        excuse_other_parts(verdicts)
        for verdict in verdicts:
            if repeats and not verdict.filled[repeats.of_days].any():
                spread_over_person(verdict, repeats.ids)
            if part is not None:
                is_anothers = verdict.filled.any() and not verdict.filled[part].any()
                verdict.passed = verdict.passed | ~part | is_anothers
        self.verdicts += verdicts
        return np.all([np.ones(len(cells.index), bool), *(verdict.passed for verdict in verdicts)], axis=0)
