"""Text tables: the separator and the header row come from the first lines."""

import codecs
import csv
import io
import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

import charset_normalizer
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from dlwreport.errors import InputError
from dlwreport.ingest.files import check_rows
from dlwreport.ingest.sheet import HEADER_SEARCH_ROWS, IsKnown, Sheet, Wanted, header_score, header_texts, numbered
from dlwreport.messages import Message

# An NA in quotes is a label. Its space tells it from R's missing value, and goes when the cell is trimmed.
QUOTED_NA = "NA "
_SEPARATORS = ",;\t| "
_DECIMAL_COMMA = re.compile(r"\d+,(\d{1,2}|\d{4,})")
_TYPES = {"id": pa.large_string(), "number": pa.float64(), "label": pa.dictionary(pa.int32(), pa.string())}
_SAMPLE_BYTES = 1024**2
# On several threads, Arrow can hold a split copy of the whole file before it converts any cell.
_MOST_BYTES_ON_THREADS = 256 * 1024**2


def text_sheet(name: str, data: bytes, encoding: str | None, is_known: IsKnown) -> Sheet:
    data = re.sub(rb'"NA"(?!")', f'"{QUOTED_NA}"'.encode(), _as_utf8(name, data, encoding))
    lines = data[:_SAMPLE_BYTES].splitlines(keepends=True)[:HEADER_SEARCH_ROWS]
    candidates = [
        (separator, start, *_first_rows(lines[start : start + 12], separator))
        for separator in _SEPARATORS
        if separator.encode() in b"".join(lines)
        for start in _possible_headers(lines, separator)
    ]
    if not candidates:
        raise InputError(Message("no_header_row", file=name))
    separator, start, header, header_lines, below = max(
        candidates, key=lambda found: _rank(found[0], found[2], is_known)
    )
    first_row = start + header_lines + 1
    # R's write.table gives each row a quoted number, under no header.
    if below and len(below[0]) == len(header) + 1 and below[0][-1] and lines[first_row - 1].startswith(b'"1"'):
        header = ["", *header]
    width = _width(header, below)
    body = pa.py_buffer(data).slice(sum(map(len, lines[: first_row - 1])))

    rows = _Rows(name, body, separator, width, has_quotes=b'"' in data)

    def read(positions: Wanted) -> pd.DataFrame:
        numbers = [row[at] for row in below for at in positions if positions[at] == "number" and at < len(row)]
        return numbered(
            rows.read(positions, "," if any(map(_DECIMAL_COMMA.fullmatch, numbers)) else "."), positions, first_row
        )

    quotes = [line.count(b'"') for line in lines[start:]]
    quotes_text = sum(quotes[:header_lines]) >= 2 * sum(map(bool, header)) and any(quotes[header_lines:])
    return Sheet(name, header_texts(header[:width]), read, comma_separated=separator == ",", quotes_text=quotes_text)


def _as_utf8(name: str, data: bytes, encoding: str | None) -> bytes:
    if encoding is None:
        best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if best is None:
            raise InputError(Message("encoding_unknown", file=name))
        encoding = best.encoding
        if encoding == "utf_8":
            return data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(encoding).encode().removeprefix(codecs.BOM_UTF8)
    except (UnicodeError, LookupError) as error:
        raise InputError(Message("encoding_wrong", file=name, encoding=encoding, error=str(error))) from None


def _possible_headers(lines: list[bytes], separator: str) -> list[int]:
    """The first few lines that the separator splits; titles and notes may stand above the header."""
    split = [at for at, line in enumerate(lines) if separator.encode() in line.strip(separator.encode() + b"\r\n ")]
    return split[:15]


def _first_rows(lines: list[bytes], separator: str) -> tuple[list[str], int, list[list[str]]]:
    reader = csv.reader(io.StringIO(b"".join(lines).decode(errors="replace"), newline=""), delimiter=separator)
    try:
        header = next(reader)
        return header, reader.line_num, list(islice(reader, 10))
    except csv.Error:
        return [], 1, []


def _rank(separator: str, header: list[str], is_known: IsKnown) -> tuple[int, int]:
    known, words = header_score(header, is_known)
    # Spaces split any sentence into words, so they count as the separator only between known names.
    return known, words if separator != " " else min(words, 1)


def _width(header: list[str], below: list[list[str]]) -> int:
    """The header's width, unless it or the rows end in separators that the other lacks."""
    named = max((at + 1 for at, cell in enumerate(header) if cell.strip()), default=1)
    widths = {len(row) for row in below if any(row[1:]) and not "".join(row[named:]).strip()}
    return widths.pop() if len(widths) == 1 and min(widths) >= named else len(header)


@dataclass
class _Rows:
    name: str
    body: pa.Buffer
    separator: str
    width: int
    has_quotes: bool
    ragged: list[arrow_csv.InvalidRow] = field(default_factory=list)

    def read(self, positions: Wanted, decimal: str) -> pd.DataFrame:
        """Clean numbers are parsed at once. Otherwise all cells are passed on as text, to be judged one by one."""
        if not self.body.size:
            return pd.DataFrame(columns=list(positions), dtype="str")
        with suppress(pa.ArrowInvalid):
            types = {at: _TYPES[kind] for at, kind in positions.items()}
            return self._parse(types, decimal, threads=self.body.size <= _MOST_BYTES_ON_THREADS)
        self.ragged.clear()
        try:
            # Arrow numbers the rows only when it reads on one thread.
            return self._parse(dict.fromkeys(positions, pa.large_string()), decimal, threads=False)
        except pa.ArrowInvalid as error:
            if not self.ragged:
                raise InputError(Message("not_a_table", file=self.name, error=str(error))) from None
        row = self.ragged[0]
        raise InputError(
            Message(
                "ragged_row",
                file=self.name,
                row=row.number,
                cells=row.actual_columns,
                width=self.width,
                separator=self.separator,
            )
        )

    def _parse(self, types: dict[int, pa.DataType], decimal: str, threads: bool) -> pd.DataFrame:
        named = {str(at): kind for at, kind in types.items()}
        table = arrow_csv.read_csv(
            pa.BufferReader(self.body),
            arrow_csv.ReadOptions(column_names=[str(at) for at in range(self.width)], use_threads=threads),
            arrow_csv.ParseOptions(
                delimiter=self.separator,
                newlines_in_values=self.has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=self._skip_notes,
            ),
            arrow_csv.ConvertOptions(
                include_columns=list(named),
                column_types=named,
                null_values=["", "NA", QUOTED_NA, "N/A", "."],
                decimal_point=decimal,
            ),
        )
        check_rows(self.name, table.num_rows)
        frame = table.to_pandas(split_blocks=True, self_destruct=True)
        # Arrow keeps what it frees, where numpy cannot use it.
        pa.default_memory_pool().release_unused()
        return frame

    def _skip_notes(self, row: arrow_csv.InvalidRow) -> str:
        cells = row.text.strip(self.separator + " \t\x1a").split(self.separator)
        is_prose = len(cells) < self.width / 2 and (" " in cells[0].strip() or not any(map(str.isdigit, row.text)))
        if cells == [""] or is_prose or row.text.startswith("#"):
            return "skip"
        self.ragged.append(row)
        return "error"
