"""IDs as R writes them, IDs that have lost digits, and IDs made of several columns."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pandas as pd

from dlwreport.ingest.cells import texts
from dlwreport.ingest.sheet import Sheet, Wanted

# R writes a round number this way when that is shorter, and loses no digit. Excel's 1.23457E+11 has lost some.
_R_NUMBER = r"[1-9](\.\d+)?e\+[01]\d"
# Between an ID and the round in which that person was seen.
ROUND = " round "
# Under `id_within`, the file or sheet that a row is in.
FILE = "file"


def id_texts(column: pd.Series) -> pd.Series:
    text = texts(column)
    suspects = text[text.str.contains("e+", regex=False)]
    if (written := suspects[suspects.str.fullmatch(_R_NUMBER)]).empty:
        return text
    return text.replace({each: f"{Decimal(each):f}" for each in written.unique()})


def has_lost_digits(column: pd.Series) -> np.ndarray:
    """Marks floats so large that their type skips whole numbers, even if since written out as text."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return np.append(has_lost_digits(pd.Series(column.cat.categories)), False)[column.cat.codes]
    if column.dtype.kind == "f":
        numbers = column.to_numpy(na_value=np.nan)
        return np.abs(numbers) >= 2.0 ** (np.finfo(numbers.dtype).nmant + 1)
    if column.dtype.kind in "iu":
        return np.zeros(len(column), bool)
    text = column.astype("str")
    with_exponent = text[text.str.contains("e+", case=False, regex=False)]
    numbers = pd.to_numeric(with_exponent, errors="coerce").astype(float).reindex(column.index)
    return has_lost_digits(numbers)


def joined_ids(parts: Sequence[pd.Series]) -> pd.Series:
    """Site A's person 7 is A/7. A slash within a part is escaped, so that no two people get one ID."""
    first, *rest = (part.str.replace("%", "%25").str.replace("/", "%2F") for part in parts)
    for part in rest:
        first = first + "/" + part
    return first


def with_file_column(sheet: Sheet) -> Sheet:
    at = len(sheet.headers)

    def read(positions: Wanted) -> pd.DataFrame:
        cells = sheet.read({position: kind for position, kind in positions.items() if position != at} or {0: "label"})
        if at in positions:
            cells[at] = pd.Series(sheet.name, cells.index).where(cells.notna().any(axis=1))
        return cells[list(positions)]

    return replace(sheet, headers=[*sheet.headers, FILE], read=read)
