"""Fitting each series in both scenarios, with the series shared between the cores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from dlwreport import workers
from dlwreport.errors import CannotEstimateError
from dlwreport.messages import Message
from dlwreport.model.survey import Survey
from dlwreport.progress import counted
from dlwreport.usual.adequacy.cautions import Remark, far_days
from dlwreport.usual.adequacy.series import Series
from dlwreport.usual.adequacy.table import rows_of
from dlwreport.usual.adequacy.totals import Totals
from dlwreport.usual.estimate import replication_for
from dlwreport.usual.population import Population
from dlwreport.usual.restoring import Reporting

# Starting other processes takes a second, which only this many fits repay.
_FITS_WORTH_STARTING = 250
# A larger survey is not copied to them, but shared among threads: few, since each series takes its own memory.
_MOST_PEOPLE_COPIED, _MOST_LARGE_SERIES = 100_000, 2


class Run(NamedTuple):
    """One series' rows, which are empty if nobody has it."""

    rows: pd.DataFrame
    remarks: list[Remark]
    intervals_from: str | None = None


@dataclass(frozen=True)
class _Task:
    """What one process needs."""

    survey: Survey
    series: Series
    stages: pd.Categorical
    among: np.ndarray
    reporting: Reporting | None


def run_each(
    survey: Survey, every: Sequence[Series], stages: pd.Categorical, among: np.ndarray, reporting: Reporting | None
) -> list[Run]:
    at_once = _series_at_once(survey, len(every), len(stages[among].unique()))
    threads = workers.cores(survey.study.workers) // at_once
    # Days of zero call for the slow two-part model, so those series go first, and no core is left waiting for them.
    zeros = (survey.days == 0).sum()
    order = sorted(range(len(every)), key=lambda at: -zeros.get(every[at].column, 0))
    tasks = [_Task(_slim(survey, every[at], threads), every[at], stages, among, reporting) for at in order]
    share = workers.in_threads if len(survey.people) > _MOST_PEOPLE_COPIED else workers.in_processes
    # Other processes start with one thread for their linear algebra.
    with threadpool_limits(1):
        runs = list(counted(share(_run, tasks, at_once), len(tasks), "Estimating adequacy"))
    return [runs[at] for at in np.argsort(order)]


def _series_at_once(survey: Survey, series: int, stages: int) -> int:
    cores = min(workers.cores(survey.study.workers), max(series, 1))
    if len(survey.people) > _MOST_PEOPLE_COPIED:
        return min(cores, _MOST_LARGE_SERIES)
    return cores if 2 * series * stages >= _FITS_WORTH_STARTING else min(cores, 1 + workers.is_running())


def _slim(survey: Survey, series: Series, threads: int) -> Survey:
    """Only what this series needs goes to another process."""
    wanted = [
        "person",
        "order",
        "n_days",
        "weekend",
        "elapsed",
        "energy_mj",
        series.column,
        *survey.study.ratios.get(series.column, ()),
    ]
    days = survey.days[[name for name in dict.fromkeys(wanted) if name in survey.days]]
    return replace(
        survey,
        days=days,
        frame=None,
        recalls=pd.DataFrame(),
        foods=pd.DataFrame(),
        study=survey.study.changed(workers=threads),
    )


def _run(task: _Task) -> Run:
    series, stages = task.series, list(task.stages.categories)
    listed_under = series.nutrient or series.criteria[0].nutrient
    try:
        population = Population.of(task.survey, series.column, task.among, series.amounts(task.survey))
        if not len(population.rows):
            raise CannotEstimateError(population.why_empty())
    except CannotEstimateError as error:
        return Run(pd.DataFrame(), [Remark(error.message, listed_under)])
    replication = replication_for(population)
    totals = Totals(series, population, task.stages, replication)
    tables = [rows_of(totals, stages, replication).assign(restore=0)]
    cautions, refusals = totals.cautions, list(totals.refusals.items())
    if task.reporting and (restore := task.survey.study.adequacy.restore):
        restored = population if series.is_ratio else population.restoring(task.reporting, restore)
        if restored is population:
            tables.append(tables[0].assign(restore=restore))
        else:
            totals = Totals(series, restored, task.stages, replication)
            tables.append(rows_of(totals, stages, replication).assign(restore=restore))
            refusals += totals.refusals.items()
    remarks = _by_message(listed_under, cautions, refusals)
    if series.per == "day" and totals.cells and (caution := far_days(population, task.stages)):
        remarks.append(Remark(caution, series.column))
    table = pd.concat(tables, ignore_index=True)
    units = series.units(task.survey, list(table["statistic"]))
    return Run(table.assign(unit=units), remarks, replication.name if replication else None)


def _by_message(
    nutrient: str, cautions: list[tuple[str, Message]], refusals: list[tuple[str, Message]]
) -> list[Remark]:
    """Each is said once, with all the groups that it is about."""
    groups: dict[Message, dict[str, None]] = {}
    for group, message in [*cautions, *refusals]:
        groups.setdefault(message, {})[group] = None
    refused = {message for _, message in refusals}
    return [Remark(message, nutrient, tuple(about), message in refused) for message, about in groups.items()]
