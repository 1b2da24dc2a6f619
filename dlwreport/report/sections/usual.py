"""Usual intake: one day, the person mean and the model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import cast

import pandas as pd

from dlwreport.analyses.usual import SMALLEST_N, NutrientFits, UsualResult
from dlwreport.messages import Message
from dlwreport.report import plots
from dlwreport.report.catalogue import names
from dlwreport.report.context import Section, table
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.numbers import (
    aligned,
    counts,
    digits_for,
    estimate,
    numbers,
    records,
)
from dlwreport.report.phrases import Phrases
from dlwreport.results.gate import Disclosed
from dlwreport.results.result import ALL
from dlwreport.usual.methods import AS_REPORTED, LABELS
from dlwreport.usual.population import ENERGY_UNITS

_KEYS = ["nutrient", "group", "method"]
_MOST_GROUPS_DRAWN = 12


@dataclass(frozen=True)
class Remark:
    """A caution, or why the method `refused` has no estimate. `about` gives the groups under each nutrient."""

    message: Message
    refused: str | None
    about: dict[str, list[str]]


def _basis(method: str) -> str:
    return names("bases").get(method) or names("bases")["usual"].format(method=LABELS[method])


class Usual(Section):
    @property
    def _fits(self) -> tuple[NutrientFits, ...]:
        return cast(UsualResult, self.context.complete("usual_intake")).fits

    @property
    def _shown(self) -> Disclosed:
        return self.context.shown("usual_intake")

    def _label(self, nutrient: str) -> str:
        return self.words.variable("energy_mj" if nutrient in ENERGY_UNITS else nutrient)

    @property
    def available(self) -> bool:
        return not self._shown.table.empty

    @property
    def method(self) -> str:
        return LABELS[self.study.usual.method]

    @property
    def methods(self) -> set[str]:
        return set(self._shown.table["method"])

    @property
    def intervals_from(self) -> str | None:
        return next((each.intervals_from for each in self._fits if each.estimates), None)

    @property
    def remarks(self) -> list[Remark]:
        """Each once, with all that it applies to."""
        found: dict[tuple[Message, str | None], dict[str, list[str]]] = {}
        shown = set(zip(self._shown.table["nutrient"], self._shown.table["group"], strict=True))
        for fit in self._fits:
            said = [
                (text, None, each.group)
                for each in fit.estimates
                for text in each.cautions
                if (fit.nutrient, each.group) in shown
            ]
            for message, refused, group in dict.fromkeys(
                [*said, *((each.reason, LABELS[each.method], each.group) for each in fit.refusals)]
            ):
                groups = found.setdefault((message, refused), {}).setdefault(self._label(fit.nutrient), [])
                if group != ALL:
                    groups.append(group)
        return [Remark(*key, about) for key, about in found.items()]

    def _statistics(self, w: Phrases, frame: pd.DataFrame, statistics: Sequence[str]) -> Table | None:
        if frame.empty:
            return None
        rows = frame.drop_duplicates(_KEYS)
        digits = frame.query("statistic == 'mean'").groupby("nutrient")["estimate"].mean().map(digits_for)
        columns = {w["basis"]: [_basis(method) for method in rows["method"]]}
        # A reference value may apply to only some of a group.
        has_one_n = frame.groupby(_KEYS)["n"].nunique(dropna=False).le(1).all() or "mean" in statistics
        if has_one_n:
            columns[w["n"]] = counts(rows)
        for statistic in statistics:
            cells = aligned(rows, frame[frame["statistic"] == statistic], _KEYS, False)
            if not has_one_n:
                columns[w.given(statistic=statistic)["n_for"]] = counts(cells)
            columns[names("statistics").get(statistic, statistic)] = [
                estimate(row, "estimate", digits.get(row["nutrient"], 1)) for row in records(cells)
            ]
        bands = [f"{self._label(row['nutrient'])}: {row['group']}" for row in records(rows)]
        return w.table(replace(self._shown, table=frame), columns, bands)

    @table("usual_shares")
    def shares(self, w: Phrases) -> Table | None:
        judged = {statistic for fit in self._fits for _, statistic in fit.judged}
        rows = self._shown.table[self._shown.table["statistic"].isin(judged)]
        return self._statistics(w, rows, rows["statistic"].unique())

    @table("upper_percentiles")
    def upper_percentiles(self, w: Phrases) -> Table | None:
        frame = self._shown.table
        w = w.given(sizes=", ".join(f"{size} for {name}" for name, size in SMALLEST_N.items()))
        frame = frame[~frame["method"].isin(AS_REPORTED)]
        found = self._statistics(w, frame[frame["statistic"].isin(["mean", *SMALLEST_N])], list(SMALLEST_N))
        return found and replace(found, data=found.data.query("statistic != 'mean'"))

    @table("usual_models")
    def diagnostics(self, w: Phrases) -> Table | None:
        rows = self._shown.table.query("statistic in ('power', 'var_between', 'var_within', 'day_correlation')")
        if rows.empty:
            return None
        ours, label = w.entry("adjustments"), self.screening.survey.label
        models = [
            (
                fit.nutrient,
                each.group,
                each.method,
                each.model,
                ", ".join(ours.get(name) or label(name) for name in each.adjusted_for),
            )
            for fit in self._fits
            for each in fit.estimates
        ]
        wide = rows.pivot(index=_KEYS, columns="statistic", values="estimate").reset_index()
        data = pd.DataFrame(models, columns=[*_KEYS, "model", "adjusted_for"]).merge(wide)
        data["variance_ratio"] = data["var_within"] / data["var_between"].where(data["var_between"] > 0)
        columns = {
            w["group"]: data["group"],
            w["model"]: data["method"].map(LABELS) + ", " + data["model"],
            w["adjusted_for"]: data["adjusted_for"].replace("", w["nothing"]),
        } | {w[name]: numbers(data, name, 2) for name in ("power", "variance_ratio", "day_correlation") if name in data}
        return w.table(Disclosed(data), columns, [self._label(name) for name in data["nutrient"]], 3)

    @cached_property
    def figures(self) -> list[Figure]:
        w, found = self.context.phrases("figures", "usual"), []
        for at, (nutrient, rows) in enumerate(self._shown.table.groupby("nutrient", sort=False), 1):
            wide = rows.pivot(index=_KEYS, columns="statistic", values="estimate").reindex(
                columns=["P10", "P50", "P90"]
            )
            wide = rows[_KEYS].drop_duplicates().merge(wide.reset_index()).dropna(subset=["P10", "P50"])
            wide = wide[wide["group"].isin(wide["group"].unique()[:_MOST_GROUPS_DRAWN])]
            data = wide.assign(
                panel="",
                label=wide["group"],
                series=wide["method"].map(_basis),
                value=wide["P50"],
                ci_low=wide["P10"],
                ci_high=wide["P90"],
            )
            label = self._label(nutrient)
            drawn = w.given(label=label).figure(
                data, partial(plots.intervals, axis=label, zero=False), 1.1 + 0.11 * len(wide)
            )
            found.append(replace(drawn, name=f"usual_{at}"))
        return found

    @property
    def first_figure(self) -> Figure | None:
        return next(iter(self.figures), None)

    @table("usual_intake", figure="first_figure")
    def table(self, w: Phrases) -> Table | None:
        return self._statistics(w, self._shown.table, ["mean", "P10", "P50", "P90"])
