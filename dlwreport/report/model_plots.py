"""Forest plots of models' estimates, which are already protected."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from dlwreport.report.plot_parts import COLOURS, GREY, banded_rows, dodge, draw_key, draw_points, series_styles


def _ratio_axis(axes: Any) -> None:
    """Logarithmic about 1, with plain numbers for ticks."""
    from matplotlib import ticker

    axes.axvline(1, color=GREY, linewidth=0.8)
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    if high / low < 4:
        axes.xaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    else:
        axes.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:g}"))
    axes.xaxis.set_minor_locator(ticker.NullLocator())


def forest(figure: Any, data: pd.DataFrame, *, axes: Sequence[str]) -> None:
    """Each `series`' ratio by `band` and `label`. Those that `is_uncut` have a panel that runs the other way."""
    panels = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    styles = series_styles(data["series"])
    marks = dict.fromkeys(styles)
    rows = data[["band", "label"]].drop_duplicates()
    data = data.merge(rows.assign(position=banded_rows(panels[0], rows)))
    for panel, is_uncut, axis in zip(panels, (False, True), axes, strict=True):
        series = data[data["is_uncut"] == is_uncut].groupby("series", sort=False)
        for at, (name, points) in enumerate(series):
            position = points["position"] + dodge(at, len(series))
            panel.hlines(position, points["ci_low"], points["ci_high"], color=styles[name].colour, linewidth=1.3)
            marks[name] = draw_points(panel, points["estimate"], position, *styles[name])
        _ratio_axis(panel)
        panel.set_xlabel(axis)
        panel.grid(axis="y", visible=False)
    panels[1].invert_xaxis()
    draw_key(figure, marks)


def handlings(figure: Any, data: pd.DataFrame, *, key: Sequence[str]) -> None:
    """A panel for each `question`: by `label`, the `estimate` with its interval, and the `shuffled` range."""
    questions = data.groupby("question")
    for axes, (_, rows) in zip(figure.subplots(len(questions), squeeze=False)[:, 0], questions, strict=True):
        position = np.arange(len(rows))
        axes.hlines(position, rows["shuffled_low"], rows["shuffled_high"], color=COLOURS[1], linewidth=7, alpha=0.3)
        (shuffled,) = axes.plot(rows["shuffled"], position, linestyle="", marker="|", markersize=9, color=COLOURS[1])
        axes.hlines(position, rows["ci_low"], rows["ci_high"], color=COLOURS[0], linewidth=1.3)
        estimate = draw_points(axes, rows["estimate"], position)
        if rows["event"].iloc[0]:
            _ratio_axis(axes)
        else:
            axes.axvline(0, color=GREY, linewidth=0.8)
        axes.set_yticks(position, rows["label"])
        axes.set(xlabel=textwrap.fill(rows["axis"].iloc[0], 60), ylim=(len(rows) - 0.4, -0.6))
        axes.grid(axis="y", visible=False)
    draw_key(figure, dict(zip(key, [estimate, shuffled], strict=True)))
