"""What each rule under `keep` and `usable` made of a table's rows, and which of them it removed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dlwreport.ingest.cells import as_text
from dlwreport.messages import Message, Place


@dataclass
class Verdict:
    """One column's test of each row. `rule` is the column as the study file or the preset writes it."""

    setting: str
    rule: str
    file: str
    header: str
    cells: pd.Series
    filled: np.ndarray
    passed: np.ndarray

    def cause(self, rows: np.ndarray) -> Message:
        found = self.cells[rows & ~self.passed & self.filled].drop_duplicates()
        where = Place(self.file, self.header)
        if found.empty:
            return where.problem("filter_met_blanks", setting=self.setting)
        return where.problem("filter_met_values", setting=self.setting, values=[as_text(cell) for cell in found])


def excuse_other_parts(verdicts: Sequence[Verdict]) -> None:
    """Two required columns that no row has together belong to different parts of a stacked file."""
    required = [each for each in verdicts if not each.passed[~each.filled].any()]
    for verdict in required:
        for other in required:
            if other.filled.any() and not (verdict.filled & other.filled).any():
                verdict.passed = verdict.passed | other.filled


def spread_over_person(verdict: Verdict, ids: pd.Series) -> None:
    """What a person's own row says holds for the rows of their days too."""
    answered, passed = (ids.isin(ids[rows]).to_numpy() for rows in (verdict.filled, verdict.filled & verdict.passed))
    verdict.passed = np.where(answered, passed, verdict.passed)
