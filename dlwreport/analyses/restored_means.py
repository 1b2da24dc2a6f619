"""Mean intakes with the unreported food put back. Means need no model of usual intake, so one day is enough."""

from dataclasses import replace

import numpy as np
import pandas as pd

from dlwreport.analyses.domains import basis, classes_of, intake_classes, topic_of
from dlwreport.analyses.units import in_unit
from dlwreport.estimation.means import means, t_quantile
from dlwreport.estimation.replicates import replicate
from dlwreport.model.study import Usual
from dlwreport.results.result import ALL, Basis, Result, Row, nothing
from dlwreport.screening import Screening
from dlwreport.usual.adequacy.estimate import nutrients_to_judge
from dlwreport.usual.intervals import standard_errors
from dlwreport.usual.restoring import Bias, Reporting

LOWER_PREDICTION = 0.95
_CELLS_AT_ONCE = 1_000_000


class _Means:
    """Of each of `columns` in each of `classes`, under any weights. Energy is the first column."""

    def __init__(self, screening: Screening, columns: list[str], classes: list[np.ndarray]) -> None:
        values = screening.people[columns].to_numpy(float)
        self._values, self._known, self._classes = np.nan_to_num(values), ~np.isnan(values), classes
        self._on_first_day, reporting = screening.study.days == "first", Reporting.of(screening)
        self.biases = [
            Bias(each, screening.rows, screening.design.weights, screening.study.adequacy.restore)
            for each in (reporting, replace(reporting, level=reporting.level - np.log(LOWER_PREDICTION)))
        ]

    def _totals(self, weights: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.stack([weights[:, rows] @ values[rows] for rows in self._classes], axis=1)

    def _restored_totals(self, weights: np.ndarray, bias: Bias) -> np.ndarray:
        fit, size = bias.fit(weights), weights.shape[1]
        factors = bias.log_factors(fit, np.arange(size)).reshape(-1, 2, size)
        factors -= (self._on_first_day * fit.order_effect[:, None] * bias.later)[:, None]
        # All of the energy comes back, whatever the unreported food is taken to hold.
        energy = self._totals(weights * np.exp(-factors).mean(axis=1), self._values[:, :1])
        nutrients = self._totals(weights * (1 / bias.divisors(factors)).mean(axis=1), self._values[:, 1:])
        return np.concatenate([energy, nutrients], axis=2)

    def under(self, weights: np.ndarray) -> np.ndarray:
        """For each row of weights and each bias, refitted: the means, and their change in % from those reported."""
        restored = np.stack([self._restored_totals(weights, bias) for bias in self.biases], axis=1)
        size, reported = (self._totals(weights, each)[:, None] for each in (self._known, self._values))
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.stack([restored / size, 100 * (restored / reported - 1)], axis=1).reshape(len(weights), -1)


def restored_means(screening: Screening) -> Result:
    """By `scenario`: `reported`, `restored`, and restored to a `lower_prediction`. The last two carry the change."""
    study, design, people = screening.study, screening.design, screening.people
    by = intake_classes(screening)
    names = dict.fromkeys(["energy_mj", *nutrients_to_judge(screening.survey)])
    columns = [name for name in names if name in screening.everyone and people[name].notna().any()]
    classes = {ALL: np.ones(len(people), bool)} | classes_of(screening, by)
    restoring = _Means(screening, columns, list(classes.values()))
    if not study.adequacy.restore or not restoring.biases[0].is_known:
        return nothing()
    reported = pd.concat(
        [means(design.subset(rows), people.loc[rows, columns]).assign(**{by: name}) for name, rows in classes.items()]
    )
    # Whether there is anything to restore rests on these intervals, so they are never left out.
    replication = replicate(design, max(study.usual.replicates, Usual().replicates), study.seed)
    everyone, step = np.arange(len(people)), max(_CELLS_AT_ONCE // len(people), 1)
    refits = [
        restoring.under(replication.weights(everyone, slice(start, start + step)))
        for start in range(0, len(replication.scales), step)
    ]
    full = restoring.under(design.weights[None])[0]
    (mean, change), (se, change_se) = (
        each.reshape(2, -1) for each in (full, standard_errors(full, np.vstack(refits), replication.scales))
    )
    restored = pd.concat([reported.assign(scenario=name) for name in ("restored", "lower_prediction")])
    t = t_quantile(restored["df"].to_numpy())
    restored = restored.assign(mean=mean, se=se, ci_low=mean - t * se, ci_high=mean + t * se).assign(
        change=change, change_low=change - t * change_se, change_high=change + t * change_se
    )

    def behind(row: Row) -> list[Basis]:
        name = row["variable"]
        return [basis(screening, row, people[name].notna().to_numpy(), topic_of(screening, name))]

    table = pd.concat([reported.assign(scenario="reported"), restored], ignore_index=True)
    return Result(in_unit(table, study), [by, "variable", "unit", "scenario"], behind)
