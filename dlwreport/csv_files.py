"""Writing tables as CSV that is safe to open in a spreadsheet."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import compute
from pyarrow import csv as arrow_csv

from dlwreport.output import OutputFolder


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    numbers = set(frame.select_dtypes("number"))
    columns = [pa.array(column) if name in numbers else _guarded(column) for name, column in frame.items()]
    path.parent.mkdir(parents=True, exist_ok=True)
    arrow_csv.write_csv(pa.table(columns, names=_guarded(frame.columns).to_pylist()), path)


def _guarded(column: pd.Series | pd.Index) -> pa.Array:
    text = pa.array(column.astype("str"), pa.large_string())
    if column.dtype.kind == "b":
        # The one spelling that R, pandas and spreadsheets all read as logical.
        return compute.utf8_upper(text)
    is_risky = compute.match_substring_regex(text, r"^(\s*[=+\-@]|[\t\r])")
    if not compute.any(is_risky).as_py():
        return text
    is_risky = compute.and_not(is_risky, compute.match_substring_regex(text, r"^-\d+(\.\d+)?$"))
    return compute.if_else(is_risky, compute.binary_replace_slice(text, 0, 0, "'"), text)


def write_tables(out: Path, command: str, tables: dict[str, pd.DataFrame]) -> None:
    with OutputFolder(out, command).writing() as folder:
        for name, frame in tables.items():
            write_csv(frame, folder / name)
