"""A table whose header is known and whose columns are read on demand, whatever its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from dlwreport.ingest.epochs import Epoch

Wanted = dict[int, Literal["id", "number", "label"]]
IsKnown = Callable[[str], bool]
HEADER_SEARCH_ROWS = 60


@dataclass(frozen=True)
class Sheet:
    """`read` takes column positions with what each should hold, which a reader may use to go faster.

    It returns the columns under their positions, indexed by the row's number.
    """

    name: str
    headers: list[str]
    read: Callable[[Wanted], pd.DataFrame]
    value_labels: dict[int, dict[Any, str]] = field(default_factory=dict)
    tab: str | None = None
    comma_separated: bool = False
    variable_labels: dict[int, str] = field(default_factory=dict)
    # Whether a categorical column's order is the user's, rather than the order in which a reader met the values.
    has_own_categories: bool = False
    # For each column, the day from which the file counts a date that it holds as a number.
    epochs: dict[int, Epoch] = field(default_factory=dict)
    # Whether a text file puts all its text in quotes, as R's write.csv does. None for other formats.
    quotes_text: bool | None = None


def header_texts(cells: Sequence[object]) -> list[str]:
    return ["" if cell is None else " ".join(str(cell).split()) for cell in cells]


def header_score(cells: Sequence[object], is_known: IsKnown) -> tuple[int, int]:
    """Ranks rows as headers: by the names that mean something to us, and failing any, by words in cells."""
    words = [text for text in header_texts(cells) if any(letter.isalpha() for letter in text)]
    known = sum(is_known(text) for text in set(words))
    return (known, 0) if known > 1 else (0, len(words))


def frame_sheet(name: str, frame: pd.DataFrame, tab: str | None = None, epoch: Epoch | None = None) -> Sheet:
    def read(positions: Wanted) -> pd.DataFrame:
        return numbered(frame.iloc[:, list(positions)], positions, first_row=1)

    epochs = dict.fromkeys(range(frame.shape[1]), epoch) if epoch else {}
    return Sheet(name, header_texts(list(frame.columns)), read, tab=tab, has_own_categories=True, epochs=epochs)


def numbered(frame: pd.DataFrame, positions: Wanted, first_row: int) -> pd.DataFrame:
    return frame.set_axis(list(positions), axis=1).set_axis(pd.RangeIndex(first_row, first_row + len(frame)))
