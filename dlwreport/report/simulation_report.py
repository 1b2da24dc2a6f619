"""The report on the simulation study. Its samples are synthetic, so nothing passes a gate."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from dlwreport.model.study import Simulation, Study
from dlwreport.report import plots
from dlwreport.report.catalogue import names
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.numbers import counts, digits_for, estimates, numbers, records
from dlwreport.report.phrases import Phrases
from dlwreport.report.publish import Publication
from dlwreport.results.gate import Disclosed
from dlwreport.results.result import Row
from dlwreport.usual.methods import LABELS
from dlwreport.usual.simulation import METHODS, STATISTICS, SimulationResult, simulate

_SHOWN = ("mean", "P10", "P50", "P90")
_SCENARIOS_A_FIGURE = 4
_BOX = {"whislo": 2.5, "q1": 25, "med": 50, "q3": 75, "whishi": 97.5}


def write_simulation_report(study: Study, out: Path, to: str | Sequence[str]) -> list[Path]:
    publication = Publication(study.titled(names("simulation")["title"]), out, "simulate", to)
    result = simulate(study.simulation, study.seed, study.workers)
    with publication.writing() as folder:
        publication.publish(folder, "kinds/simulation.qmd.j2", {"s": SimulationReport(result, study.simulation)})
    return publication.documents


class SimulationReport:
    """What the template shows."""

    def __init__(self, result: SimulationResult, settings: Simulation) -> None:
        self._result, self._summary = result, result.tidy()
        self.samples, self.scenarios, self.is_paper = settings.samples, len(result.scenarios), not settings.scenarios

    @property
    def worst_mean(self) -> Row:
        row = records(self._summary.query("samples == 'all' and statistic == 'mean'").nlargest(1, "relative_bias"))[0]
        return row | {"label": LABELS[row["method"]]}

    @cached_property
    def ratios(self) -> Sequence[Row]:
        """The MSE of auto over the best published method's in each tail, from least to most."""
        tails = self._summary.query("samples == 'all' and statistic in ('P10', 'P90')")
        mse = tails.pivot(index=["scenario", "statistic"], columns="method", values="mse")
        return records((mse.pop("auto") / mse.min(axis=1)).sort_values().reset_index(name="ratio"))

    @property
    def most_collapsed(self) -> Row:
        return records(self.scenario_table.data.nlargest(1, "any"))[0]

    @property
    def auto_collapsed(self) -> int:
        return int(self.scenario_table.data["auto"].sum())

    @cached_property
    def scenario_table(self) -> Table:
        w, collapsed = Phrases("tables", "scenarios", {}), self._result.collapsed
        data = pd.DataFrame(
            {"scenario": name, **scenario.model_dump(), "any": collapsed[name].any(axis=1).sum()}
            | dict(zip(METHODS, collapsed[name].sum(axis=0), strict=True))
            for name, scenario in self._result.scenarios.items()
        )
        columns = {w["scenario"]: data["scenario"], w["people"]: counts(data), w["days"]: counts(data, "days")}
        columns |= {w[name]: numbers(data, name, 2) for name in ("power", "var_within", "var_between")}
        columns |= {LABELS[method]: counts(data, method) for method in METHODS} | {w["any"]: counts(data, "any")}
        return w.table(Disclosed(data), columns)

    def tables(self, samples: str) -> list[Table]:
        """Bias and error, in `all` samples or those that the `paper` would keep."""
        of_bias, of_error = (Phrases("tables", f"{name}_{samples}", {}) for name in ("bias", "error"))
        summary = self._summary[self._summary["samples"] == samples]
        rows, digits = summary.query("statistic == 'mean'"), digits_for(summary["truth"].median(), 5)
        bands = [of_bias.given(**row)["band"] for row in records(rows)]
        bias, error = ({w["method"]: rows["method"].map(LABELS)} for w in (of_bias, of_error))
        for statistic in _SHOWN:
            cells, name = summary[summary["statistic"] == statistic], statistic.capitalize()
            bias[name], w = estimates(cells, "bias", digits), of_error.given(statistic=name)
            error |= {w["relative_bias"]: numbers(cells, "relative_bias", 2), w["mse"]: numbers(cells, "mse", digits)}
        return [
            of_bias.table(Disclosed(summary.drop(columns=["relative_bias", "mse"])), bias, bands),
            of_error.table(Disclosed(summary.drop(columns=["ci_low", "ci_high"])), error, bands),
        ]

    @property
    def figures(self) -> list[Figure]:
        return [self._boxes(first) for first in range(0, self.scenarios, _SCENARIOS_A_FIGURE)]

    def _boxes(self, first: int) -> Figure:
        drawn = list(self._result.scenarios)[first : first + _SCENARIOS_A_FIGURE]
        w = Phrases("figures", "simulated_errors", {"scenarios": ", ".join(drawn)})
        boxes = []
        for name in drawn:
            for statistic in _SHOWN:
                errors = self._result.errors[name][:, :, STATISTICS.index(statistic)]
                place = {"row": w.given(scenario=name)["row"], "panel": statistic.capitalize()}
                boxes += [
                    place | {"label": LABELS[method]} | dict(zip(_BOX, box, strict=True))
                    for method, box in zip(METHODS, np.percentile(errors, list(_BOX.values()), axis=0).T, strict=True)
                ]
        w = w.given(which=w["several" if len(drawn) > 1 else "one"])
        return replace(w.figure(pd.DataFrame(boxes), plots.boxes, 0.6 + 1.5 * len(drawn)), name=f"errors_{first + 1}")
