"""Weighted totals for each life stage and sex, in the full sample and in every replicate. Totals add up to any group.

Food is modelled alone, with supplement use as a covariate, and each person's own dose is then added ("shrink, then
add"; Bailey et al. 2019).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dlwreport.errors import CannotEstimateError
from dlwreport.estimation.replicates import Replication
from dlwreport.messages import Message
from dlwreport.usual.adequacy.series import Series
from dlwreport.usual.adequacy.tally import Tally
from dlwreport.usual.intakes import Fit
from dlwreport.usual.life_stages import ENOUGH_INFORMATIVE, fitted_together
from dlwreport.usual.population import Population
from dlwreport.usual.subsample import Subsample

_GRID_POINTS = 100
# No model is needed to show that nobody comes near an upper limit.
_FAR_BELOW = 1 / 3


@dataclass(frozen=True)
class Cell:
    """One life stage and sex, with or without supplements. `sums` is the matrix that `Sums` reads."""

    stage: str
    female: bool
    positions: np.ndarray
    sums: np.ndarray


class Totals:
    def __init__(
        self, series: Series, population: Population, stages: pd.Categorical, replication: Replication | None
    ) -> None:
        self.series, self.population, self._replication = series, population, replication
        self._stages, self._female = stages[population.rows], population.people["female"].to_numpy() == 1
        self._codes, self._names = self._stages.codes.astype(int), stages.categories.tolist()
        doses = series.doses(population.survey)
        self.has_doses = doses is not None
        self.doses = np.zeros(len(population.rows)) if doses is None else doses[population.rows]
        self.cautions: list[tuple[str, Message]] = []
        self.refusals: dict[str, Message] = {}
        self.cells = list(self._fitted_cells())

    @cached_property
    def grid(self) -> np.ndarray:
        """Intakes at which the cells' distributions are added up, for the upper percentiles."""
        eaten = self.population.amounts[self.population.amounts > 0]
        if not self.series.nutrient or not len(eaten):
            return np.zeros(0)
        return np.geomspace(np.quantile(eaten, 0.02) / 4, 2 * eaten.max(), _GRID_POINTS)

    def people_of(self, group: str) -> np.ndarray:
        overall = {"all": self._stages.notna(), "male": ~self._female, "female": self._female}
        return self.population.rows[overall.get(group, self._stages == group)]

    def _fitted_cells(self) -> Iterator[Cell]:
        """A life stage whose own fit fails is tried again beside the nearest other."""
        parts = fitted_together(self._codes, self.population.informative, self.population.people)
        for part in parts:
            try:
                yield from self._cells_of(part, part)
            except CannotEstimateError as error:
                try:
                    yield from self._cells_of(self._with_neighbour(part, error), part)
                except CannotEstimateError:
                    self.refusals |= {self._names[each]: error.message for each in self._stages_of(part)}

    def _with_neighbour(self, part: np.ndarray, error: CannotEstimateError) -> np.ndarray:
        informative = self.population.informative.copy()
        informative[part] = False
        joined = next(
            each for each in fitted_together(self._codes, informative, self.population.people) if part[0] in each
        )
        if len(joined := np.union1d(joined, part)) == len(part):
            raise error
        return joined

    def _method(self, positions: np.ndarray) -> str:
        if self.series.nutrient or any(each.side == "below" for each in self.series.criteria):
            return self.population.settings.method
        rows = self.population.rows[positions]
        days = self.population.amounts[np.isin(self.population.survey.days["person"], rows)]
        lowest = min(np.nanmin(each.limits[rows], initial=np.inf) for each in self.series.criteria)
        return "person_mean" if np.nanmax(days) < _FAR_BELOW * lowest else self.population.settings.method

    def _cells_of(self, fitted: np.ndarray, reported: np.ndarray) -> list[Cell]:
        """The cells of the people `reported`, from a model of those `fitted`, who include them."""
        stage, uses = self._codes[fitted], self.doses[fitted] > 0
        keys, classes = np.unique((stage * 2 + self._female[fitted]) * 2 + uses, return_inverse=True)
        stages, own_stages = sorted({*(keys // 4).tolist()}), self._stages_of(reported)
        effects = [*(stage == each for each in stages[1:]), uses]
        subsample = Subsample(self.population, fitted, [], (classes, effects))
        model = subsample.fitted(self._method(fitted))
        members = {at: np.flatnonzero(classes == at) for at, key in enumerate(keys) if key // 4 in own_stages}
        tallies = {at: self._tally(fitted[columns]) for at, columns in members.items()}
        variance = model.full.parameters.get("var_between", [0])[0]

        def statistics(fit: Fit, weights: np.ndarray) -> np.ndarray:
            relative = fit.parameters["var_between"] / variance if variance else np.ones(len(weights))
            return np.hstack(
                [
                    tally.sums(fit.distribution.among(keys == keys[at]), weights.take(members[at], axis=1), relative)
                    for at, tally in tallies.items()
                ]
            )

        sums = np.hsplit(subsample.tabulate(model, self._replication, statistics)[0], len(tallies))
        self.cautions += [(self._names[each], caution) for each in own_stages for caution in model.cautions]
        for each in own_stages if len(stages) > 1 else ():
            informative = self.population.informative[self._codes == each].sum()
            if informative < ENOUGH_INFORMATIVE or len(reported) < len(fitted):
                self.cautions.append((self._names[each], Message("fitted_with_others")))
        return [
            Cell(self._names[keys[at] // 4], bool(keys[at] // 2 % 2), fitted[columns], own)
            for (at, columns), own in zip(members.items(), sums, strict=True)
        ]

    def _stages_of(self, positions: np.ndarray) -> list[int]:
        return pd.unique(self._codes[positions]).tolist()

    def _tally(self, positions: np.ndarray) -> Tally:
        return Tally(self.series.criteria, self.population.rows[positions], self.doses[positions], self.grid)
