"""Mean intakes with the unreported food put back. Means need no model of usual intake, so one day is enough."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
import pandas as pd

from dlwreport.analyses.domains import basis, classes_of, intake_classes, topic_of
from dlwreport.analyses.units import in_unit
from dlwreport.estimation.chunks import chunks
from dlwreport.estimation.means import means, t_quantile
from dlwreport.estimation.replicates import replicate
from dlwreport.model.study import Usual
from dlwreport.results.result import ALL, Basis, Result, Row, nothing
from dlwreport.screening import Screening
from dlwreport.usual.adequacy.estimate import nutrients_to_judge
from dlwreport.usual.bias import Bias, BiasFit
from dlwreport.usual.intervals import standard_errors
from dlwreport.usual.restoring import Reporting
from dlwreport.workers import in_threads

LOWER_PREDICTION = 0.95


class _Means:
    """Of each of `columns` in each of `classes`, under any weights. Energy is the first column."""

    def __init__(self, screening: Screening, columns: list[str], classes: list[np.ndarray]) -> None:
        values = screening.people[columns].to_numpy(float)
        self._values, self._known, self._classes = np.nan_to_num(values), ~np.isnan(values), np.transpose(classes)
        self._workers = screening.study.workers
        self._on_first_day, reporting = screening.study.days == "first", Reporting.of(screening)
        self.biases = [
            Bias(each, screening.rows, screening.design.weights, screening.study.adequacy.restore)
            for each in (reporting, replace(reporting, level=reporting.level - np.log(LOWER_PREDICTION)))
        ]

    def _totals(self, weights: np.ndarray, fits: Sequence[BiasFit], people: slice) -> np.ndarray:
        """Of the weights, of the intakes reported, and of those restored under each bias."""
        classes = self._classes[people, :, None]
        known, values = classes * self._known[people, None], classes * self._values[people, None]
        totals = [np.tensordot(weights, each, 1) for each in (known, values)]
        for bias, fit in zip(self.biases, fits, strict=True):
            factors = bias.log_factors(fit, people, self._on_first_day)
            restored = np.tensordot(weights * np.add(*(1 / bias.divisors(factors))), values / 2, 1)
            if bias.restore != 1:
                # All of the energy comes back, whatever the unreported food is taken to hold.
                restored[:, :, 0] = (weights * np.exp(-factors).mean(axis=0)) @ values[:, :, 0]
            totals.append(restored)
        return np.stack(totals, axis=1)

    def under(self, weights: Callable[[slice], np.ndarray], fits: Sequence[BiasFit]) -> np.ndarray:
        """For each row of people's weights and each bias: the means, and their change in % from those reported."""
        count = len(fits[0].noise_scale)
        parts = chunks(len(self._values), count)
        totals = reduce(np.add, in_threads(lambda each: self._totals(weights(each), fits, each), parts, self._workers))
        size, reported, restored = np.split(totals, [1, 2], axis=1)
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.stack([restored / size, 100 * (restored / reported - 1)], axis=1).reshape(count, -1)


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
    everyone, biases = np.arange(len(people)), restoring.biases
    full = restoring.under(lambda some: design.weights[None, some], [each.full for each in biases])[0]
    refits = restoring.under(
        lambda some: replication.weights(everyone[some], slice(None)), [each.refits(replication) for each in biases]
    )
    (mean, change), (se, change_se) = (
        each.reshape(2, -1) for each in (full, standard_errors(full, refits, replication.scales))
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
