"""A column of measurements as numbers, without the codes that the study or the file gives for no answer."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.cells import NO_ANSWER, NumberReader, comparable, missing_numbers
from dlwreport.ingest.codes import CodeBook
from dlwreport.ingest.mapping import Column
from dlwreport.messages import Place

# Stands for text where a number should be. It is outside every range, so it takes that person out.
UNREADABLE = -np.inf


def measurements(
    reader: NumberReader, cells: pd.Series, labels: Mapping[str, str], column: Column, codebook: CodeBook, where: Place
) -> np.ndarray:
    at, name = column.position, column.field.name
    values, unreadable = reader.read(at, where.column, name)
    missing = codebook.missing(name)
    labelled = [code for code, label in labels.items() if code[:1] == "-" or NO_ANSWER.search(label)]
    if absent := missing_numbers(missing + labelled):
        values[np.isin(values, absent)] = np.nan
    if "negative" in missing and not name.startswith("elevation"):
        values[values < 0] = np.nan
    if unreadable.any():
        unreadable &= ~cells.astype(object).map(comparable).isin([comparable(code) for code in missing]).to_numpy()
    if unreadable.sum() > max(1, len(values) / 10):
        examples = cells[unreadable]
        raise InputError(
            where.problem(
                "age_not_numbers" if name == "age" else "not_numbers",
                values=list(examples.unique()),
                row=int(examples.index[0]),
            )
        )
    values[unreadable | np.isinf(values)] = UNREADABLE
    return values
