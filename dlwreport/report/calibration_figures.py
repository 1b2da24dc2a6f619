"""The figures of a calibration report."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from dlwreport.calibration import maps
from dlwreport.calibration.accuracy import binned_errors
from dlwreport.calibration.run import Calibration
from dlwreport.equations.features import feature_label, feature_values
from dlwreport.report import plots
from dlwreport.report.exhibits import Figure
from dlwreport.report.numbers import records
from dlwreport.report.phrases import Phrases
from dlwreport.results.gate import Gate
from dlwreport.results.result import Result


class CalibrationFigures:
    """`labels` has the reader's name for each model."""

    def __init__(self, result: Calibration, gate: Gate, labels: Mapping[str, str]) -> None:
        self._result, self._gate, self._labels = result, gate, labels
        self._study = result.measured.study

    def _phrases(self, name: str) -> Phrases:
        return Phrases("figures", name, {"smallest": self._study.smallest_group})

    def _binned(self, model: str, x: pd.Series) -> Result:
        error = self._result.predicted[model] - self._result.rows["kcal"]
        return binned_errors(x.to_numpy(), error.to_numpy(), self._result.person, self._study.smallest_group)

    def _error_curves(
        self, name: str, curves: dict[tuple[str, str], Result], first: tuple[str, str] | None = None
    ) -> Figure:
        """`curves` is by row and panel. Like models bin nearly the same people, so one can be `first` at the gate."""
        w = self._phrases(name)
        shown = {key: self._gate.disclose(curves[key]) for key in sorted(curves, key=lambda key: key != first)}
        data = pd.concat({key: shown[key].table for key in curves}, names=["row", "panel", None])
        data = data.reset_index(level=[0, 1]).assign(series=w["series"])
        drawn = w.figure(data, partial(plots.curves, axis=w["axis"], zero=True), 1.1 + 1.6 * data["row"].nunique())
        return (
            replace(drawn, caption=w["caption_with_gaps"]) if any(each.has_gaps for each in shown.values()) else drawn
        )

    def _panel(self, model: str) -> tuple[str, str]:
        return "", textwrap.fill(self._labels[model], 16)

    def bland_altman(self, published: Sequence[str]) -> Figure:
        """Of these `published` equations, and of the fitted formulas."""
        predicted, kcal = self._result.predicted, self._result.rows["kcal"]
        curves = {
            self._panel(name): self._binned(name, (predicted[name] + kcal) / 2)
            for name in [*published, *self._result.formulas]
        }
        return self._error_curves("bland_altman", curves, self._panel(self._result.model.name))

    def residuals(self) -> Figure:
        rows = self._result.rows
        curves = {
            (self._labels[model], feature_label(name)): self._binned(model, pd.Series(feature_values(name, rows)))
            for model in ("dlw", "linear_derivation")
            for name in ("age", "weight_kg", "height_cm")
            if model in self._result.predicted and rows[name].nunique() > 1
        }
        return self._error_curves("residuals", curves)

    def maps(self) -> list[Figure]:
        variables = self._result.features.drop(columns=["age_squared", "age_cubed"], errors="ignore")
        root = self._phrases("variable_map").given(target=self._result.measured.target.upper())["measured"]
        variables = variables.rename(columns=feature_label).assign(**{root: self._result.rows["kcal"]})
        trees = {"variable_map": maps.correlation_tree(variables)}
        if self._study.calibration.auto_cm:
            trees["auto_cm"] = maps.auto_cm_tree(variables)
        figures = []
        for name, tree in trees.items():
            w = self._phrases(name)
            links = "; ".join(w.given(**link)["link"] for link in records(tree))
            figures.append(w.given(links=links).figure(tree, partial(plots.tree, root=root), 0.8 + 0.24 * len(tree)))
        return figures
