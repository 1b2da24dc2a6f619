"""What each of a table's columns holds, so that the web page offers it only where it can work."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.cells import NumberReader, as_text, says_missing
from dlwreport.ingest.mapping import locate
from dlwreport.ingest.synonyms import says_no_answer
from dlwreport.ingest.tables import Table
from dlwreport.model.study import Study

MOST_VALUES = 12
_ROWS_SAMPLED, _PEOPLE_SAMPLED, _COLUMNS_AT_ONCE = 2000, 1000, 200
# A column that differs between the rows of so few people is about people, and has slips.
_SLIPS = 0.02


@dataclass(frozen=True)
class Content:
    """`values` are the first that differ. `varies` is between one person's rows, and None where nobody has two."""

    values: tuple[str, ...] = ()
    is_number: bool = False
    is_pair: bool = False
    varies: bool | None = None


def person_columns(table: Table, study: Study) -> tuple[int, ...]:
    """The positions that together tell one person from another."""
    if "id" not in table.map.columns:
        return ()
    within = [at for header in study.id_within for at, _ in locate(header, table.sheet.headers)]
    keys = [each.position for name in ("id", "round") for each in table.map.columns.get(name, ())]
    return tuple(sorted({*keys, *within}))


def contents_of(table: Table, keys: tuple[int, ...]) -> dict[str, Content]:
    sheet = table.sheet
    found = dict.fromkeys(filter(None, sheet.headers), Content())
    for start in range(0, len(sheet.headers), _COLUMNS_AT_ONCE):
        positions = range(len(sheet.headers))[start : start + _COLUMNS_AT_ONCE]
        try:
            cells = sheet.read(dict.fromkeys(sorted({*positions, *keys}), "label"))
        except InputError:
            continue
        rows, person = _repeated_people(cells[list(keys)])
        for at in positions:
            if header := sheet.headers[at]:
                found[header] = _content(cells[at], rows, person)
    return found


def _repeated_people(keys: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the first people who have several, and whose each is."""
    if keys.empty:
        return np.zeros(0, int), np.zeros(0, int)
    person = np.zeros(len(keys), int)
    for _, column in keys.items():
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        person = pd.factorize(person * len(distinct) + codes)[0]
    person[keys.isna().all(axis=1)] = -1
    repeated = np.flatnonzero(np.bincount(person[person >= 0]) > 1)[:_PEOPLE_SAMPLED]
    rows = np.flatnonzero(np.isin(person, repeated))
    return rows, person[rows]


def _content(column: pd.Series, rows: np.ndarray, person: np.ndarray) -> Content:
    values = tuple(filter(None, map(as_text, pd.unique(column.dropna()[:_ROWS_SAMPLED])[: MOST_VALUES + 1])))
    answers = [each for each in values if not says_missing(each) and not says_no_answer(each)]
    _, is_text = NumberReader("", {0: pd.Series(answers, dtype=object)}, ".", False).read(0, "", "")
    is_number = bool(answers) and is_text.mean() <= 0.5
    return Content(values, bool(is_number), len(answers) == 2, _varies(column.iloc[rows], person))


def _varies(cells: pd.Series, person: np.ndarray) -> bool | None:
    if not len(person):
        return None
    codes = pd.factorize(cells)[0]
    different = pd.Series(codes[codes >= 0]).groupby(person[codes >= 0]).nunique()
    return bool((different > 1).sum() > _SLIPS * len(different))
