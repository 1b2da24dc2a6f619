"""Cells as text and as numbers, however they were typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dlwreport.errors import InputError
from dlwreport.messages import Message

BLANK_WORDS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "missing", ".", "-", "–", "—", "?", "#null!"})
NO_ANSWER = re.compile(
    r"\b(not (applicable|available|known|answered|asked|stated|measured)|refus\w+|do ?n.?t know|unknown|missing"
    r"|no answer|valid skip|prefer not)\b",
    re.IGNORECASE,
)
_FAST_BLANKS = pa.array(["", "NA", "N/A", "."], pa.large_string())
_COULD_BE_THOUSANDS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"
_GROUPED = re.compile(r"[+-]?\d{1,3}(?P<mark>[.,' ’])\d{3}(?:(?P=mark)\d{3})*(?!(?P=mark))(?P<decimals>[.,]\d+)?")
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
_UNIT_WORDS = {"age": "years?|yrs?|y", "weight_lb": "lbs?", "energy_kcal": "kcal|cal"}


@dataclass(frozen=True)
class Labelled:
    """A code that carries its value label."""

    code: Any
    label: str


def as_text(cell: Any) -> str:
    """1.0 is "1", so that a code or an ID is the same in every format."""
    if isinstance(cell, Labelled):
        cell = cell.code
    if isinstance(cell, float | np.floating) and float(cell).is_integer():
        return str(int(cell))
    return unicodedata.normalize("NFC", str(cell)).strip()


def comparable(cell: Any) -> str:
    """The form in which cells are compared with the codes of a study file."""
    text = " ".join(unicodedata.normalize("NFKC", as_text(cell)).casefold().split())
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)


def says_missing(text: str) -> bool:
    return text.casefold() in BLANK_WORDS or bool(NO_ANSWER.search(text))


def is_no_answer(label: str) -> bool:
    """Whether the whole label says so: "Refused / don't know" does, and "Missing teeth" does not."""
    parts = re.split(r"[/,;]| or ", re.sub(r" to (say|answer)|[.()]", "", label, flags=re.IGNORECASE))
    return all(NO_ANSWER.fullmatch(part.strip()) for part in parts)


def is_phrase(cell: Any) -> bool:
    """Text that is neither a number, with or without its unit, nor a way of saying that there is none."""
    return isinstance(cell, str) and not says_missing(cell.strip()) and bool(re.match(r"\W*[^\W\d]", cell))


def texts(column: pd.Series) -> pd.Series:
    """Trimmed text, with NaN for a blank."""
    if column.dtype == "str":
        text = column.str.strip()
        text = text if text.str.isascii().all() else text.str.normalize("NFC")
    elif column.dtype.kind in "iu" or (
        column.dtype.kind == "f" and (column.dropna() % 1 == 0).all() and not (column.abs() >= 2**63).any()
    ):
        text = pd.Series(pa.array(column.astype("Int64")).cast(pa.large_string()), column.index, dtype="str")
    else:
        codes, cells = pd.factorize(column)
        text = pd.Series(pd.array([as_text(cell) for cell in cells], "str").take(codes, allow_fill=True), column.index)
    return text.mask(text == "")


def unwrap_labels(column: pd.Series, labels: Mapping[Any, str]) -> tuple[pd.Series, dict[str, str]]:
    """The raw codes, and the value labels by comparable code."""
    by_code = {comparable(code): label for code, label in labels.items()}
    if column.dtype == object:
        carried = [cell for cell in column.unique() if isinstance(cell, Labelled)]
        # The labels' order becomes the categories', so it must not be that of the rows.
        carried.sort(key=lambda cell: (isinstance(cell.code, str), cell.code))
        by_code |= {comparable(cell): cell.label for cell in carried}
        if by_code:
            column = column.map(lambda cell: cell.code if isinstance(cell, Labelled) else cell)
    return column.infer_objects(), by_code


def _cast(column: pd.Series) -> np.ndarray | None:
    """The numbers, if the column's text is plain enough for Arrow to parse."""
    if column.dtype != "str":
        return None
    cells = pa.array(column)
    try:
        return pc.if_else(pc.is_in(cells, _FAST_BLANKS), None, cells).cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def _decimal_marks(column: pd.Series) -> set[str]:
    """The marks that this column can only be using for decimals."""
    text = column if column.dtype == "str" else column[column.map(lambda cell: isinstance(cell, str))].astype("str")
    clear = text[~text.str.strip().str.match(_COULD_BE_THOUSANDS)]
    ending = r"^\s*[+-]?[\d{other}'\s]*{mark}\d+\s*$"
    return {
        mark for mark, other in (".,", ",.") if clear.str.match(ending.format(mark=re.escape(mark), other=other)).any()
    }


class NumberReader:
    """Reads the numeric columns of one table, which together show whether its decimal mark is a comma."""

    def __init__(self, table: str, columns: Mapping[int, pd.Series], decimal: str | None, comma_separated: bool):
        columns = {
            at: each.astype(object).infer_objects() if isinstance(each.dtype, pd.CategoricalDtype) else each
            for at, each in columns.items()
        }
        self._table, self._columns, self._decimal = table, columns, decimal
        self._plain = {at: _cast(column) for at, column in columns.items() if column.dtype.kind not in "iuf"}
        self._marks: set[str] = {"."} if comma_separated else set()
        if any(values is None for values in self._plain.values()):
            self._marks = set().union(*(_decimal_marks(columns[at]) for at in self._plain)) or self._marks

    def read(self, position: int, header: str, field: str) -> tuple[np.ndarray, np.ndarray]:
        """The numbers, and which cells hold text that is not one."""
        column = self._columns[position]
        if position not in self._plain:
            # R's NA is a signalling NaN, which numpy warns about; this makes it an ordinary one.
            values = column.to_numpy(float, na_value=np.nan)
            return np.where(np.isnan(values), np.nan, values), np.zeros(len(column), bool)
        if (plain := self._plain[position]) is not None and "," not in (self._decimal or self._marks):
            return np.array(plain), np.zeros(len(column), bool)
        marks = {self._decimal} if self._decimal else _decimal_marks(column) or self._marks
        unit = _UNIT_WORDS.get(field, re.escape(field.rpartition("_")[2]))
        codes, cells = pd.factorize(column)
        parsed = [self._number(cell, marks, unit, header) for cell in cells]
        values = np.array([np.nan if value is None else value for value in (*parsed, np.nan)])
        return values[codes], np.array([value is None for value in (*parsed, np.nan)])[codes]

    def _number(self, cell: Any, marks: set[str], unit: str, header: str) -> float | None:
        if not isinstance(cell, str):
            is_number = isinstance(cell, int | float | np.number) and not isinstance(cell, bool)
            return float(cell) if is_number or type(cell).__name__ == "Decimal" else None
        text = unicodedata.normalize("NFKC", cell).strip().lstrip("'").replace("−", "-")
        if says_missing(text):
            return np.nan
        text = re.sub(rf"(?<=\d)\s*({unit})$", "", text, flags=re.IGNORECASE)
        if re.match(_COULD_BE_THOUSANDS, text):
            mark = text[-4]
            if len(marks) != 1 and (marks or mark == ","):
                raise InputError(Message("decimal_mark_unclear", file=self._table, value=cell, column=header))
            return float(text.replace(mark, "." if mark in (marks or ".") else ""))
        if _PLAIN.fullmatch(text):
            return float(text.replace(",", "."))
        if grouped := _GROUPED.fullmatch(text):
            return float(text.replace(grouped["mark"], "").replace(",", "."))
        return None


def missing_numbers(codes: Iterable[str]) -> list[float]:
    return [float(code) for code in codes if _PLAIN.fullmatch(code) and "," not in code]
