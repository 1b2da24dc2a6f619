"""From a file to its tables. The format is told by the content, since downloads get renamed."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.delimited import text_sheet
from dlwreport.ingest.epochs import EPOCHS
from dlwreport.ingest.files import check_rows, load_bytes
from dlwreport.ingest.sheet import (
    HEADER_SEARCH_ROWS,
    IsKnown,
    Sheet,
    Wanted,
    frame_sheet,
    header_score,
    header_texts,
    numbered,
)
from dlwreport.ingest.stray_cells import refuse_stray_cells
from dlwreport.messages import Message

_STATISTICAL = {
    "xport": rb"HEADER RECORD\*{7}LIB",
    "sav": rb"\$FL[23]",
    "dta": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01",
    "sas7bdat": rb"\x00{12}\xc2\xea\x81\x60",
}
_XPT_RECORD = 80


def open_sheets(path: Path, encoding: str | None, is_known: IsKnown) -> list[Sheet]:
    name, data = path.name, load_bytes(path)
    if not data or data.isspace():
        raise InputError(Message("file_empty", file=name))
    for kind, signature in _STATISTICAL.items():
        if re.match(signature, data):
            return [_statistical_sheet(name, data, kind, encoding)]
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook_sheets(name, data, is_known)
    if data.startswith(b"PAR1"):
        return [_parquet_sheet(name, data)]
    if re.match(rb"(RD[XAB][23]\n|[XAB]\n(\x00\x00\x00|[23]\n))", data):
        return _r_sheets(name, data)
    if re.match(rb"\s*<(!doctype|html)", data[:200], flags=re.IGNORECASE):
        raise InputError(Message("file_is_web_page", file=name))
    return [text_sheet(name, data, encoding, is_known)]


def is_xpt(start: bytes) -> bool:
    return bool(re.match(_STATISTICAL["xport"], start))


@contextmanager
def _library_errors(name: str) -> Iterator[None]:
    """Each library has its own errors for a damaged file, some of them bare."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        if "invalid byte sequence" in str(error):
            raise InputError(Message("text_not_as_declared", file=name)) from None
        raise InputError(Message("file_damaged", file=name, error=str(error) or type(error).__name__)) from None


def _statistical_sheet(name: str, data: bytes, kind: str, encoding: str | None) -> Sheet:
    import pyreadstat

    def load(**options: Any) -> tuple[pd.DataFrame, Any]:
        with _library_errors(name):
            # The library knows an encoding only by its formal name: iso8859-1, not latin-1.
            formal = encoding and codecs.lookup(encoding).name.replace("_", "-").removesuffix("-sig")
            return getattr(pyreadstat, f"read_{kind}")(io.BytesIO(data), encoding=formal, **options)

    _, metadata = load(metadataonly=True)
    headers = list(metadata.column_names)
    rows = _xpt_rows(name, data, metadata) if kind == "xport" else metadata.number_rows
    check_rows(name, rows or 0)

    def read(positions: Wanted) -> pd.DataFrame:
        wanted = [headers[position] for position in positions]
        return numbered(load(usecols=wanted)[0][wanted], positions, first_row=1)

    labels = {headers.index(column): labels for column, labels in metadata.variable_value_labels.items()}
    titles = {at: title for at, title in enumerate(metadata.column_labels) if title}
    formats = [metadata.original_variable_types.get(header) or "" for header in headers]
    # Stata can also count weeks, months or years, which name no day.
    epochs = {at: EPOCHS[kind] for at, shown in enumerate(formats) if not re.match(r"%-?t[wmqhyb]", shown)}
    return Sheet(name, headers, read, labels, variable_labels=titles, epochs=epochs)


def _xpt_rows(name: str, data: bytes, metadata: Any) -> int:
    """XPT stores no row count, and readers accept a cut file. Only its length can show the cut."""
    start = data.find(b"HEADER RECORD*******OBS") + _XPT_RECORD
    rows, spare = divmod(len(data) - start, max(sum(metadata.variable_storage_width.values()), 1))
    if len(data) % _XPT_RECORD or spare >= _XPT_RECORD or data[len(data) - spare :].strip(b" \x00"):
        raise InputError(Message("file_cut_short", file=name))
    return int(rows)


def _workbook_sheets(name: str, data: bytes, is_known: IsKnown) -> list[Sheet]:
    from python_calamine import CalamineWorkbook

    with _library_errors(name):
        refuse_stray_cells(name, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = [book.get_sheet_by_name(tab, load_merged_cells=False) for tab in book.sheet_names]
    return [_worksheet(name, tab, is_known) for tab in tabs if tab.height > 1]


def _worksheet(name: str, tab: Any, is_known: IsKnown) -> Sheet:
    check_rows(name, tab.height)
    top = tab.to_python(nrows=HEADER_SEARCH_ROWS)
    at = max(range(len(top)), key=lambda row: header_score(top[row], is_known))

    def read(positions: Wanted) -> pd.DataFrame:
        rows = tab.to_python()[at + 1 :]
        columns = {
            position: pd.Series([None if row[position] == "" else row[position] for row in rows])
            for position in positions
        }
        return numbered(pd.DataFrame(columns), positions, first_row=tab.start[0] + at + 2)

    return Sheet(f"{name} ({tab.name})", header_texts(top[at]), read, tab=tab.name)


def _parquet_sheet(name: str, data: bytes) -> Sheet:
    import pyarrow as pa
    from pyarrow import compute, parquet

    with _library_errors(name):
        file = parquet.ParquetFile(pa.BufferReader(data))
    check_rows(name, file.metadata.num_rows)
    headers = file.schema_arrow.names

    def read(positions: Wanted) -> pd.DataFrame:
        with _library_errors(name):
            table = file.read([headers[position] for position in positions])
        for at, column in enumerate(table.columns):
            # Beside a blank, whole numbers become floats, in which a long ID would lose its last digits.
            if column.null_count and pa.types.is_integer(column.type) and (compute.max(column).as_py() or 0) >= 2**53:
                table = table.set_column(at, table.column_names[at], column.cast(pa.string()))
        return numbered(table.to_pandas(ignore_metadata=True), positions, first_row=1)

    return Sheet(name, header_texts(headers), read, has_own_categories=True)


def _r_sheets(name: str, data: bytes) -> list[Sheet]:
    from dlwreport.ingest.r_objects import r_content

    with _library_errors(name):
        content = r_content(data)
    objects = content if isinstance(content, dict) else {"": content}
    frames = {str(key): value for key, value in objects.items() if isinstance(value, pd.DataFrame)}
    if not frames:
        raise InputError(Message("no_data_frame", file=name))
    return [
        frame_sheet(f"{name} ({key})" if key else name, frame, key or None, EPOCHS["r"])
        for key, frame in frames.items()
    ]
