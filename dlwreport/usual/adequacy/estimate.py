"""The whole table of adequacy, for a survey or part of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from dlwreport import workers
from dlwreport.errors import CannotEstimateError, InputError
from dlwreport.messages import Message
from dlwreport.model.survey import Survey
from dlwreport.progress import counted
from dlwreport.reference import canonical, criteria, life_stages, reference_set
from dlwreport.usual.adequacy.cautions import far_days, from_reading, nutrients_left_out, people_left_out, whole_sample
from dlwreport.usual.adequacy.series import Series, series_for
from dlwreport.usual.adequacy.table import COLUMNS, OVERALL, rows_of
from dlwreport.usual.adequacy.totals import Totals
from dlwreport.usual.estimate import replication_for
from dlwreport.usual.population import Population
from dlwreport.usual.restoring import Reporting
from dlwreport.usual.result import reporting_of

# Starting other processes takes a second, which only this many fits repay.
_FITS_WORTH_STARTING = 250
# A larger survey is not copied to them, but shared among threads: few, since each series takes its own memory.
_MOST_PEOPLE_COPIED, _MOST_LARGE_SERIES = 100_000, 2


@dataclass(frozen=True)
class Remark:
    """A caution, with the nutrient and the groups that it is about, if not all."""

    message: Message
    nutrient: str | None = None
    groups: tuple[str, ...] = ()
    is_refusal: bool = False


@dataclass(frozen=True, repr=False)
class AdequacyTable:
    """`rows` also has the `people` behind each row. `reference` is the name of the set of reference values."""

    rows: pd.DataFrame
    reference: str
    remarks: tuple[Remark, ...]
    intervals_from: str | None

    def tidy(self) -> pd.DataFrame:
        """As in `adequacy.csv`."""
        return self.rows.drop(columns="people")

    def notes(self) -> pd.DataFrame:
        rows = [(each.nutrient, "; ".join(each.groups), each.message) for each in self.remarks]
        return pd.DataFrame(rows, columns=["nutrient", "groups", "note"], dtype="str")

    @property
    def cautions(self) -> list[Message]:
        return [
            Message(
                "about_nutrient",
                subject=", ".join([each.nutrient, *each.groups]),
                cause=each.message.cause,
                remedy=each.message.remedy,
            )
            if each.nutrient
            else each.message
            for each in self.remarks
        ]

    def __repr__(self) -> str:
        count = self.rows["nutrient"].nunique()
        return f"<Adequacy of {count} nutrient{'s' * (count != 1)} against {self.reference}>"


@dataclass(frozen=True)
class _Task:
    """What one process needs."""

    survey: Survey
    series: Series
    stages: pd.Categorical
    among: np.ndarray
    reporting: Reporting | None
    restore: float


def _run(task: _Task) -> tuple[pd.DataFrame | None, list[Remark], str | None]:
    series, stages = task.series, list(task.stages.categories)
    listed_under = series.nutrient or series.criteria[0].nutrient
    try:
        population = Population.of(task.survey, series.column, task.among, series.amounts(task.survey))
        if not len(population.rows):
            raise CannotEstimateError(population.why_empty())
    except CannotEstimateError as error:
        return None, [Remark(error.message, listed_under)], None
    replication = replication_for(population)
    tables: list[pd.DataFrame] = []
    said: dict[Message, dict[str, None]] = {}
    refused: set[Message] = set()
    for restore in (0, task.restore) if task.reporting and task.restore else (0,):
        scenario = (
            population if series.is_ratio or not task.reporting else population.restoring(task.reporting, restore)
        )
        if restore and scenario is population:
            tables.append(tables[0].assign(restore=restore))
            continue
        totals = Totals(series, scenario, task.stages, replication)
        tables.append(rows_of(totals, stages, replication).assign(restore=restore))
        refused |= set(totals.refusals.values())
        for group, message in [*totals.cautions * (not restore), *totals.refusals.items()]:
            said.setdefault(message, {})[group] = None
    remarks = [Remark(message, listed_under, tuple(groups), message in refused) for message, groups in said.items()]
    table = pd.concat(tables, ignore_index=True)
    if series.per == "day" and totals.cells and (caution := far_days(population, task.stages)):
        remarks.append(Remark(caution, series.column))
    return (
        table.assign(unit=series.units(task.survey, list(table["statistic"]))),
        remarks,
        replication.name if replication else None,
    )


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


def _series_at_once(survey: Survey, series: int, stages: int) -> int:
    cores = min(workers.cores(survey.study.workers), max(series, 1))
    if len(survey.people) > _MOST_PEOPLE_COPIED:
        return min(cores, _MOST_LARGE_SERIES)
    return cores if 2 * series * stages >= _FITS_WORTH_STARTING else min(cores, 1 + workers.is_running())


def nutrients_to_judge(survey: Survey) -> list[str]:
    """Those that the study names, then every other that the data and the reference values share."""
    known = [column for column in survey.days if canonical(column)]
    shared = {each.nutrient for each in criteria(survey, known)[0]}
    return list(
        dict.fromkeys(
            [*survey.study.nutrients, *survey.study.ratios, *(column for column in known if column in shared)]
        )
    )


def estimate_adequacy(
    survey: Survey, nutrients: Sequence[str], reporting: Reporting | None, among: np.ndarray | None = None
) -> AdequacyTable:
    """Without `reporting`, intakes are given as reported only."""
    study, stages = survey.study, life_stages(survey)
    if stages.isna().all():
        raise InputError(Message("adequacy_needs_age_and_sex"))
    among = stages.notna() & (True if among is None else among)
    columns = [name for name in nutrients if name in survey.days or name in study.ratios]
    judged, cautions = criteria(survey, columns, among & whole_sample(survey).reasons.isna())
    in_doubt = {each.facts["column"] for each in cautions if each.code == "reference_magnitude"}
    nutrients = [name for name in nutrients if name not in in_doubt]
    every = series_for(nutrients, judged)
    at_once = _series_at_once(survey, len(every), len(stages[among].unique()))
    threads = workers.cores(study.workers) // at_once
    tasks = [
        _Task(_slim(survey, each, threads), each, stages, among, reporting, study.adequacy.restore) for each in every
    ]
    share = workers.in_threads if len(survey.people) > _MOST_PEOPLE_COPIED else workers.in_processes
    # Other processes start with one thread for their linear algebra.
    with threadpool_limits(1):
        done = list(counted(share(_run, tasks, at_once), len(tasks), "Estimating adequacy"))
    tables = [table for table, _, _ in done if table is not None and len(table)]
    rows = pd.concat(tables or [pd.DataFrame()], ignore_index=True).reindex(
        columns=[*COLUMNS, "reason", "unit", "people"]
    )
    order = {"nutrient": list(nutrients), "source": ["food", "total"], "group": [*OVERALL, *stages.categories]}
    ranks = {name: pd.Index(levels).get_indexer(rows[name]) for name, levels in order.items()}
    rows = rows.iloc[np.lexsort([ranks["group"], rows["restore"], ranks["source"], ranks["nutrient"]])]
    rows = rows.astype({"n": int, "restore": float, "reference": float, "reason": "str", "unit": "str"}).reset_index(
        drop=True
    )
    name = reference_set(survey)
    rows.insert(len(COLUMNS), "reference_set", name)
    remarks = [*map(Remark, cautions), *(remark for _, each, _ in done for remark in each)]
    return AdequacyTable(rows, name, tuple(dict.fromkeys(remarks)), next((each for *_, each in done if each), None))


def adequacy_of(survey: Survey, nutrients: Sequence[str]) -> AdequacyTable:
    """For the study's whole sample. With no `nutrients`, all that can be judged."""
    unjudged: list[Message] = []
    if not nutrients:
        nutrients = nutrients_to_judge(survey)
        unjudged = nutrients_left_out(survey, nutrients)
    if not nutrients:
        raise InputError(*unjudged or [Message("no_nutrient_has_a_reference", name=reference_set(survey))])
    remarks: tuple[Remark, ...] = ()
    try:
        reporting = reporting_of(survey) if survey.study.adequacy.restore else None
    except CannotEstimateError as error:
        reporting, remarks = None, (Remark(error.message),)
    table = estimate_adequacy(survey, nutrients, reporting)
    if table.rows["estimate"].isna().all():
        raise InputError(Message("no_adequacy"), *unjudged, *table.cautions)
    if reporting:
        remarks = (Remark(Message("restored_scenario", restore=survey.study.adequacy.restore)),)
    said = [*people_left_out(survey, life_stages(survey)), *from_reading(survey), *unjudged]
    return replace(table, remarks=(*remarks, *map(Remark, said), *table.remarks))
