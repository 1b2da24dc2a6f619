"""Funnels and weekly trends. Each point is an `estimate` with its limits, in a panel for each `panel`."""

from typing import Any

import numpy as np
import pandas as pd

from dlwreport.report.plot_parts import COLOURS, GREY, clipped, facets

_LONGEST_LABEL, _MOST_TICKS = 18, 8


def _points_and_limits(axes: Any, x: np.ndarray, rows: pd.DataFrame) -> None:
    flagged = rows["flagged"].to_numpy(bool)
    axes.axhline(0, color=GREY, linewidth=0.8)
    for limit in ("limit_low", "limit_high"):
        axes.plot(x, rows[limit], color=GREY, linestyle=":", linewidth=0.8, marker="_", markersize=5)
    axes.plot(x[~flagged], rows["estimate"][~flagged], "o", color=COLOURS[0], markersize=3.5)
    axes.plot(x[flagged], rows["estimate"][flagged], "D", color=COLOURS[1], markersize=5)
    axes.margins(y=0.12)


def funnels(figure: Any, data: pd.DataFrame, *, axis: str, size: str) -> None:
    """Against `n`, in a grid of `row` by `panel`. Flagged points carry their `level`."""
    grid = facets(figure, data, sharex="col", width_ratios=[2] + [1] * (data["panel"].nunique() - 1))
    beside = {"xytext": (-5, 0), "textcoords": "offset points", "ha": "right", "va": "center"}
    for (row, panel), points in data.sort_values("n").groupby(["row", "panel"], sort=False):
        axes = grid[row, panel]
        _points_and_limits(axes, points["n"].to_numpy(float), points)
        for point in points[points["flagged"]].itertuples():
            axes.annotate(clipped(point.level, _LONGEST_LABEL), (point.n, point.estimate), fontsize=8, **beside)
    for (row, panel), axes in grid.items():
        axes.set_xlim(0, 1.1 * data.loc[data["panel"] == panel, "n"].max())
        axes.locator_params(nbins=4)
        place = axes.get_subplotspec()
        axes.set_title(panel if place.is_first_row() else "")
        axes.set_xlabel(size if place.is_last_row() else "")
        axes.set_ylabel(f"{row}\n{axis}" if place.is_first_col() else "")


def weeks(figure: Any, data: pd.DataFrame, *, axis: str, week: str) -> None:
    """Against the date in `level`, with a panel for each `row`."""
    grid = figure.subplots(data["row"].nunique(), sharex=True, squeeze=False)[:, 0]
    data = data.assign(x=(pd.to_datetime(data["level"]) - pd.to_datetime(data["level"]).min()).dt.days)
    for axes, (row, points) in zip(grid, data.groupby("row", sort=False), strict=True):
        axes.plot(points["x"], points["estimate"], color=COLOURS[0], linewidth=1)
        _points_and_limits(axes, points["x"].to_numpy(), points)
        axes.set_ylabel(f"{row}\n{axis}")
    ticks = data.drop_duplicates("x").sort_values("x")
    ticks = ticks[:: -(-len(ticks) // _MOST_TICKS)]
    grid[-1].set_xticks(ticks["x"], ticks["level"], fontsize=7.5)
    grid[-1].set_xlabel(week)
