"""The letters NA among words: R's missing value, or a label such as Namibia or North America."""

import re
from collections.abc import Collection

import pandas as pd

from dlwreport.ingest.cells import BLANK_WORDS, as_text
from dlwreport.ingest.codes import CodeBook
from dlwreport.ingest.delimited import QUOTED_NA
from dlwreport.ingest.sheet import Sheet
from dlwreport.ingest.synonyms import VALUES, folded
from dlwreport.messages import Message
from dlwreport.model.survey import Note

_LOGICAL = {"true", "false"}
_YES_OR_NO = {*VALUES["yes"], *VALUES["no"]}


def without_na(name: str, column: pd.Series, sheet: Sheet, codebook: CodeBook) -> tuple[pd.Series, list[Note]]:
    """The column, blank where NA is no answer; and a note, wherever NA could have been read the other way."""
    if column.dtype.kind in "biuf" or not (is_na := column.isin(["NA"])).any() or codebook.is_missing(name, "na"):
        return column, []
    cells = column.dropna().unique()
    is_told_apart = QUOTED_NA in set(cells)
    if not is_told_apart and "na" in codebook.mapped(codebook.user, name):
        return column, []
    words = {text for text in map(as_text, cells) if text.casefold() not in BLANK_WORDS}
    if words and {word.casefold() for word in words} <= _LOGICAL:
        return column.mask(is_na), []
    if sheet.quotes_text is None or all(re.fullmatch(r"[-+.,\de]+", word) for word in words or {"NA"}):
        return column, []
    if is_told_apart or sheet.quotes_text or _is_out_of_place(words):
        return column.mask(is_na), [Note(Message("na_is_no_answer", field=name), int(is_na.sum()))]
    return column, [Note(Message("na_is_a_label", field=name), int(is_na.sum()))]


def _is_out_of_place(words: Collection[str]) -> bool:
    """Beside EU or ZA, it is one more abbreviation. Beside Rural or Yes, it is not."""
    has_abbreviations = any(re.fullmatch("[A-Z]{2,5}", word) for word in words)
    return bool(words) and (not has_abbreviations or all(folded(word) in _YES_OR_NO for word in words))
