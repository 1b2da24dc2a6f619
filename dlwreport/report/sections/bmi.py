"""BMI against diet: full, screened and shuffled."""

from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from dlwreport.analyses.bmi import ENERGY_STEPS
from dlwreport.analyses.findings import Direction, against_benchmark, trend
from dlwreport.analyses.shuffling import shuffle_count
from dlwreport.analyses.slopes import SLOPE_KEYS
from dlwreport.report import plots
from dlwreport.report.catalogue import names
from dlwreport.report.context import Section, figure, table
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.numbers import (
    aligned,
    counts,
    estimates,
    records,
)
from dlwreport.report.phrases import Phrases
from dlwreport.report.sections.diet import curves_by_share, leading_stage
from dlwreport.report.wording import SAMPLE
from dlwreport.results.result import Row

_SAMPLES = ("full", "plausible", "shuffled")


@dataclass(frozen=True)
class Slopes:
    """One intake's adjusted slopes as shown, and what follows from the complete ones."""

    full: Row
    plausible: Row
    shuffled: Row
    trend: Direction
    against_benchmark: Direction


class Bmi(Section):
    @property
    def stage(self) -> str:
        return leading_stage(self.screening)

    @property
    def step(self) -> str:
        return ENERGY_STEPS[self.study.energy_unit][0]

    @property
    def covariates(self) -> str:
        return names("covariates")["both_sexes" if self.screening.people["female"].nunique() > 1 else "one_sex"]

    def _name(self, predictor: str) -> str:
        return self.screening.shares.get(predictor, "energy")

    @cached_property
    def _adjusted(self) -> pd.DataFrame:
        slopes = self.context.shown("bmi_slopes").table
        return slopes[(slopes["life_stage"] == self.stage) & (slopes["model"] == "adjusted")].dropna(subset="ci_low")

    @property
    def by_intake(self) -> dict[str, Slopes]:
        found, comparisons = {}, 1 + len(self.screening.shares)
        for predictor, rows in self._adjusted.groupby("predictor", sort=False):
            if len(rows) == len(_SAMPLES):
                full, kept, shuffled = records(rows.set_index("sample").loc[list(_SAMPLES)])
                found[self._name(predictor)] = Slopes(
                    full,
                    kept,
                    shuffled,
                    trend(full["slope"], full["p"], comparisons),
                    against_benchmark(kept, shuffled),
                )
        return found

    @figure("bmi_by_diet")
    def curves(self, w: Phrases) -> Figure | None:
        return curves_by_share(self, w, "bmi_curves", zero=False)

    @table("bmi_slopes", figure="figure")
    def table(self, w: Phrases) -> Table:
        shown = self.context.shown("bmi_slopes")
        w = w.given(shuffles=shuffle_count(len(self.screening.rows)), covariates=self.covariates)
        full = shown.table.query("sample == 'full'")
        samples = {name: aligned(full, shown.table.query("sample == @name"), SLOPE_KEYS[:3], True) for name in _SAMPLES}
        columns = {
            w["intake"]: [
                w.given(name=self._name(row["predictor"]).capitalize(), per=row["per"].removesuffix(" of energy"))[
                    "row"
                ]
                for row in records(full)
            ],
            w["n_both"]: list(map("{} / {}".format, counts(full), counts(samples["plausible"]))),
        } | {SAMPLE[sample]: estimates(rows, "slope", 3) for sample, rows in samples.items()}
        return w.table(shown, columns, [f"{self.words.ages(row)}, {w[row['model']]}" for row in records(full)])

    @figure("bmi_slopes")
    def figure(self, w: Phrases) -> Figure:
        rows, w = self._adjusted, w.given(population=names("populations")[self.stage], covariates=self.covariates)
        panels = [
            w.given(name=self._name(row["predictor"]).capitalize(), per=row["per"])["panel"] for row in records(rows)
        ]
        data = rows.assign(panel=panels, value=rows["slope"], series=rows["sample"].map(SAMPLE), label="")
        return w.figure(data, partial(plots.intervals, axis=w["axis"]), height=2.0)
