"""Which rows of a sheet hold data."""

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.cells import is_phrase, texts
from dlwreport.ingest.sheet import Sheet
from dlwreport.messages import Message, Place


def count_label_rows(numbers: pd.DataFrame) -> int:
    """Survey tools put a row or two of labels under the header: a different phrase in every column of numbers."""
    is_labels = [len(row) == len(set(row)) > 1 and all(map(is_phrase, row)) for row in numbers[:2].to_numpy(object)]
    return [*is_labels, False].index(False)


def rows_with_data(sheet: Sheet, raw: pd.DataFrame, id_at: int) -> pd.DataFrame:
    """Without empty rows, repeats of the header, and the notes or totals that close a sheet."""
    ids = texts(raw[id_at])
    drop = ids.isna() | (ids == sheet.headers[id_at])
    for row in raw.index[~drop][-10:][::-1]:
        others = raw.loc[row].drop(id_at).dropna().astype(str).str.strip()
        is_total = ids[row].casefold().rstrip(":") in ("total", "totals", "sum", "mean", "average")
        if not is_total and not (" " in ids[row] and (others == "").all()):
            break
        drop[row] = True
    nameless = raw[ids.isna()]
    with_numbers = sum(texts(nameless[at]).str.match(r"[\d.,]+$").astype(int) for at in nameless) > 1
    if np.any(with_numbers):
        where = Place(sheet.name, sheet.headers[id_at])
        raise InputError(where.problem("row_without_id", row=int(nameless.index[with_numbers][0])))
    if drop.all():
        raise InputError(Message("no_rows", file=sheet.name))
    return raw[~drop] if drop.any() else raw
