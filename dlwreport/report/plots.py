"""The kinds of figure. Each draws summaries that are already protected."""

import textwrap
from collections.abc import Sequence
from typing import Any

import pandas as pd

from dlwreport.report.plot_parts import (
    COLOURS,
    GREY,
    banded_rows,
    clipped,
    dodge,
    draw_key,
    draw_points,
    facets,
    series_styles,
)


def rates(figure: Any, data: pd.DataFrame, *, axis: str, key: Sequence[str]) -> None:
    """A row for each `label`, under its `band`: `percent` with its interval, and `chance_percent`."""
    axes = figure.subplots()
    position = banded_rows(axes, data)
    axes.hlines(position, data["ci_low"], data["ci_high"], color=COLOURS[0], linewidth=1.4)
    observed = draw_points(axes, data["percent"], position)
    (by_chance,) = axes.plot(
        data["chance_percent"], position, linestyle="", marker="|", markersize=9, markeredgewidth=1.8, color=COLOURS[1]
    )
    if data["cv_is_assumed"].any():
        ends = data[["chance_at_lowest_cv", "chance_at_highest_cv"]]
        axes.hlines(position, ends.min(axis=1), ends.max(axis=1), color=COLOURS[1], linewidth=6, alpha=0.3)
    axes.set(xlabel=axis, xlim=(0, None))
    axes.grid(axis="y", visible=False)
    draw_key(figure, dict(zip(key, [observed, by_chance], strict=True)))


def curves(figure: Any, data: pd.DataFrame, *, axis: str, zero: bool = False, whole_x: bool = False) -> None:
    """`mean` with its interval against `x`, in a grid of `row` by `panel`, with a line for each `series`."""
    grid = facets(figure, data, sharex="col", gridspec_kw={"wspace": 0.04})
    styles = series_styles(data["series"])
    marks = dict.fromkeys(styles)
    for (row, panel, series), points in data.groupby(["row", "panel", "series"], sort=False):
        axes = grid[row, panel]
        colour, marker = styles[series]
        axes.vlines(points["x"], points["ci_low"], points["ci_high"], color=colour, linewidth=0.9, alpha=0.7)
        (marks[series],) = axes.plot(
            points["x"], points["mean"], color=colour, marker=marker, markersize=3.5, linewidth=1.1
        )
    for (row, panel), axes in grid.items():
        axes.locator_params(nbins=5 if data["panel"].nunique() < 4 else 3)
        axes.locator_params(axis="x", integer=whole_x)
        if zero:
            axes.axhline(0, color=GREY, linewidth=0.8)
        if axes.get_subplotspec().is_last_row():
            axes.set_xlabel(panel)
        if axes.get_subplotspec().is_first_col():
            axes.set_ylabel(textwrap.fill(axis, 28))
            axes.set_title(row, loc="left")
    draw_key(figure, marks)


def intervals(figure: Any, data: pd.DataFrame, *, axis: str, zero: bool = True, longest: int | None = None) -> None:
    """`value` with its interval for each `series`, by `label`, with a panel for each `panel`."""
    panels, labels = list(data["panel"].unique()), list(data["label"].unique())
    grid = figure.subplots(1, len(panels), sharey=True, squeeze=False, gridspec_kw={"wspace": 0.06})[0]
    styles = series_styles(data["series"])
    marks = dict.fromkeys(styles)
    for (panel, series), points in data.groupby(["panel", "series"], sort=False):
        axes = grid[panels.index(panel)]
        offset = dodge(list(styles).index(series), len(styles))
        position = [labels.index(label) + offset for label in points["label"]]
        axes.hlines(position, points["ci_low"], points["ci_high"], color=styles[series].colour, linewidth=1.3)
        marks[series] = draw_points(axes, points["value"], position, *styles[series])
    for axes, panel in zip(grid, panels, strict=True):
        if zero:
            axes.axvline(0, color=GREY, linewidth=0.8)
        axes.set_title(panel)
        axes.locator_params(axis="x", nbins=max(4, 8 // len(panels)))
        axes.grid(axis="y", visible=False)
    grid[0].set_yticks(range(len(labels)), [clipped(label, longest) for label in labels] if longest else labels)
    grid[0].set_ylim(len(labels) - 0.5, -0.5)
    figure.supxlabel(axis, fontsize="medium")
    draw_key(figure, marks)


def shifts(figure: Any, data: pd.DataFrame, *, axis: str, key: Sequence[str]) -> None:
    """By `label` and `panel`: a percentage's `estimate` with its interval, and where it is `restored`."""
    panels, labels = list(data["panel"].unique()), list(data["label"].unique())
    grid = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, panel in zip(grid, panels, strict=True):
        points = data[data["panel"] == panel]
        position = [labels.index(label) for label in points["label"]]
        axes.hlines(position, points["estimate"], points["restored"], color=COLOURS[1], linewidth=4.5, alpha=0.22)
        axes.hlines(position, points["ci_low"], points["ci_high"], color=COLOURS[0], linewidth=1.3)
        (restored,) = axes.plot(
            points["restored"], position, linestyle="", marker="D", markersize=3.8, color=COLOURS[1]
        )
        reported = draw_points(axes, points["estimate"], position)
        axes.set(title=panel, xlim=(-2, 102), xlabel=axis if len(panels) == 1 else "")
        axes.grid(axis="y", linewidth=0.4)
    grid[0].set_yticks(range(len(labels)), [textwrap.shorten(label, 36, placeholder="…") for label in labels], size=8)
    grid[0].set_ylim(len(labels) - 0.4, -0.6)
    if len(panels) > 1:
        figure.supxlabel(axis, fontsize="medium")
    draw_key(figure, dict(zip(key, [reported, restored], strict=False)))


def boxes(figure: Any, data: pd.DataFrame) -> None:
    """Box plots from their five numbers, named as matplotlib names them, in a grid of `row` by `panel`."""
    grid = facets(figure, data, sharex=True)
    for (row, panel), summaries in data.groupby(["row", "panel"], sort=False):
        axes = grid[row, panel]
        drawn = axes.bxp(
            summaries.to_dict("records"),
            showfliers=False,
            patch_artist=True,
            widths=0.6,
            manage_ticks=False,
            medianprops={"color": "black"},
        )
        for box, colour in zip(drawn["boxes"], COLOURS, strict=False):
            box.set_facecolor(colour)
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.set_xticks(range(1, len(summaries) + 1), summaries["label"], rotation=90)
        axes.grid(axis="x", visible=False)
        if axes.get_subplotspec().is_first_row():
            axes.set_title(panel)
        if axes.get_subplotspec().is_first_col():
            axes.set_ylabel(f"{row[:24]}\nerror (units of intake)")


def tree(figure: Any, data: pd.DataFrame, *, root: str) -> None:
    """The edges from `first` to `second`, as an outline that starts at `root` with a row for each variable."""
    axes = figure.subplots()
    edges = list(zip(data["first"], data["second"], strict=True))
    placed: dict[str, tuple[int, int]] = {}

    def place(name: str, depth: int) -> None:
        placed[name] = (depth, len(placed))
        for other in [end for edge in edges if name in edge for end in edge if end not in placed]:
            axes.plot([depth, depth, depth + 1], [placed[name][1], len(placed), len(placed)], color=GREY, linewidth=0.9)
            place(other, depth + 1)

    place(root, 0)
    for name, (depth, row) in placed.items():
        axes.plot(depth, row, marker="o", color=COLOURS[name == root])
        axes.annotate(name, (depth, row), xytext=(7, 0), textcoords="offset points", va="center")
    axes.set(xlim=(-0.3, max(8, 1.4 * max(depth for depth, _ in placed.values()))), ylim=(len(placed) - 0.5, -0.5))
    axes.axis("off")


def flow(figure: Any, data: pd.DataFrame) -> None:
    """Boxes of `text`, placed by `box`: `top`, `side`, `middle`, and any number of `outcome`."""
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, 1), ylim=(figure.get_figheight(), 0))
    axes.axis("off")
    bottom = figure.get_figheight() - 0.3
    middle = bottom - 0.75
    text = data.groupby("box", sort=False)["text"].agg(list)

    def box(x: float, y: float, words: str, align: str = "center", fill: str = "#E8F1F8") -> None:
        style = {"boxstyle": "round,pad=0.6", "facecolor": fill, "edgecolor": GREY, "linewidth": 0.7}
        axes.text(x, y, words, ha=align, va="center", bbox=style, linespacing=1.45)

    axes.plot([0.2, 0.2], [0.3, middle], color=GREY, linewidth=0.9)
    box(0.2, 0.3, text["top"][0])
    box(0.2, middle, text["middle"][0])
    if "side" in text:
        axes.plot([0.2, 0.36], [(0.3 + middle) / 2] * 2, color=GREY, linewidth=0.9)
        box(0.36, (0.3 + middle) / 2, "\n".join(text["side"]), "left", "#F4F4F4")
    for at, words in enumerate(outcomes := text["outcome"]):
        x = (at + 0.5) / len(outcomes)
        axes.plot([0.2, 0.2, x, x], [middle, middle + 0.38, middle + 0.38, bottom], color=GREY, linewidth=0.9)
        box(x, bottom, words)
