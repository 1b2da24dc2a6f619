"""The whole table of adequacy, for a survey or part of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dlwreport.errors import CannotEstimateError, InputError
from dlwreport.messages import Message
from dlwreport.model.survey import Survey
from dlwreport.reference import canonical, criteria, life_stages, reference_set
from dlwreport.usual.adequacy.cautions import (
    Remark,
    from_reading,
    nutrients_left_out,
    people_left_out,
    stages_left_out,
    whole_sample,
)
from dlwreport.usual.adequacy.runs import run_each
from dlwreport.usual.adequacy.series import series_for
from dlwreport.usual.adequacy.table import COLUMNS, OVERALL
from dlwreport.usual.restoring import Reporting
from dlwreport.usual.result import reporting_of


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
    runs = run_each(survey, series_for(nutrients, judged), stages, among, reporting)
    tables = [run.rows for run in runs if len(run.rows)]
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
    remarks = [*map(Remark, cautions), *(remark for run in runs for remark in run.remarks)]
    intervals_from = next((run.intervals_from for run in runs if run.intervals_from), None)
    return AdequacyTable(rows, name, tuple(dict.fromkeys(remarks)), intervals_from)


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
    said += stages_left_out(table.rows)
    return replace(table, remarks=(*remarks, *map(Remark, said), *table.remarks))
