"""What the figures have in common: colours, panels, points and the key.

They are drawn with matplotlib itself. The estimates and intervals are given, so seaborn has nothing to work out, and
its facets take two to four times as long.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

# Okabe and Ito's colours, which stay distinct with every common form of colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
GREY = "#555555"
_LONGEST_ROW_LABEL = 36


class Style(NamedTuple):
    colour: str
    marker: str


def series_styles(names: pd.Series) -> dict[str, Style]:
    return {
        name: Style(COLOURS[at % len(COLOURS)], MARKERS[at % len(MARKERS)]) for at, name in enumerate(names.unique())
    }


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def facets(figure: Any, data: pd.DataFrame, **options: Any) -> dict[tuple[str, str], Any]:
    """The axes for each `row` and `panel`, in their order of first appearance. A row shares its y axis."""
    rows, panels = data["row"].unique(), data["panel"].unique()
    grid = figure.subplots(len(rows), len(panels), sharey="row", squeeze=False, **options)
    return {(rows[at_row], panels[at_panel]): axes for (at_row, at_panel), axes in np.ndenumerate(grid)}


def dodge(at: int, count: int) -> float:
    """How far from the middle of a row to draw one of `count` series."""
    return (at - (count - 1) / 2) * 0.7 / count


def draw_points(axes: Any, x: Any, y: Any, colour: str = COLOURS[0], marker: str = MARKERS[0]) -> Any:
    return axes.scatter(
        np.asarray(x, float), np.asarray(y, float), s=22, color=colour, marker=marker, linewidth=0, zorder=3
    )


def draw_key(figure: Any, marks: Mapping[str, Any]) -> None:
    """`marks` has what was drawn for each entry."""
    figure.legend(
        marks.values(),
        marks.keys(),
        loc="outside upper center",
        ncols=min(len(marks), 4),
        frameon=False,
        scatteryoffsets=[0.5],
    )


def banded_rows(axes: Any, data: pd.DataFrame) -> list[int]:
    """Writes each `label` down the side, under its `band`, and gives the labels' positions."""
    lines: list[str] = []
    positions: list[int] = []
    headings = []
    for band, rows in data.groupby("band", sort=False):
        if band:
            headings.append(len(lines))
            lines.append(band)
        positions += range(len(lines), len(lines) + len(rows))
        lines += list(rows["label"])
    ticks = axes.set_yticks(range(len(lines)), [clipped(text, _LONGEST_ROW_LABEL) for text in lines])
    for at in headings:
        ticks[at].label1.set_fontweight("bold")
    axes.set_ylim(len(lines) - 0.4, -0.6)
    return positions
