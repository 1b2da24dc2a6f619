"""Usual intake against reference values in the analysis sample, and which conclusions outlast the missing energy."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dlwreport.analyses.domains import intake_classes, topic_of
from dlwreport.analyses.restored_means import restored_means
from dlwreport.analyses.usual import SMALLEST_N
from dlwreport.model.survey import MACRONUTRIENTS, Survey
from dlwreport.reference import canonical, criteria
from dlwreport.reference.judging import UNIT_REFUSALS
from dlwreport.results.result import ALL, Basis, Result, Row
from dlwreport.screening import Screening
from dlwreport.usual.adequacy.cautions import Remark, nutrients_left_out
from dlwreport.usual.adequacy.estimate import estimate_adequacy, nutrients_to_judge
from dlwreport.usual.checks import EPISODIC_FROM_ZERO_SHARE
from dlwreport.usual.population import ENERGY_UNITS
from dlwreport.usual.restoring import Reporting

KEYS = ["nutrient", "source", "restore", "group", "statistic"]
SHORTFALL, EXCESSES = "inadequate", ("above_ul", "above_cdrr", "above_safe_level")
# The percentages of people from which a finding is made.
NOTABLE_SHORTFALL, NOTABLE_EXCESS = 10, 5
# In %. Restoring moves an honest survey's mean by less.
SMALLEST_RISE = 2


@dataclass(frozen=True, repr=False)
class AdequacyResult(Result):
    remarks: tuple[Remark, ...] = ()

    def part(self, rows: pd.Series) -> Result:
        table = self.table[rows]
        return replace(self, table=table, fewest=table["statistic"].map(SMALLEST_N))


def has_nutrients_to_judge(screening: Screening) -> bool:
    """Nearly every survey has protein, fat and carbohydrate, so those count only where the study names them.

    One that its unit keeps from being judged counts too, so that the reason is given.
    """
    survey = screening.survey
    columns = [
        name
        for name in [*survey.days, *survey.study.ratios]
        if name in (*survey.study.nutrients, *survey.study.ratios) or canonical(name) not in (None, *MACRONUTRIENTS)
    ]
    judged, said = criteria(survey, columns) if columns else ([], [])
    return bool(judged) or any(each.code in UNIT_REFUSALS for each in said)


def _nutrients(survey: Survey) -> list[str]:
    """An episodic food without a reference value is left out: its two-part model in every life stage takes minutes."""
    names = [name for name in nutrients_to_judge(survey) if name not in ENERGY_UNITS]
    columns = [name for name in names if name in survey.days]
    judged = {each.nutrient for each in criteria(survey, columns)[0]}
    episodic = {name for name in columns if (survey.days[name].dropna() == 0).mean() > EPISODIC_FROM_ZERO_SHARE}
    return [name for name in names if name in judged or name not in episodic]


def restored_energy(screening: Screening, table: pd.DataFrame, scenario: str = "restored") -> Row | None:
    """Everyone's row in a table of restored means."""
    if table.empty:
        return None
    rows = table[(table[intake_classes(screening)] == ALL) & (table["scenario"] == scenario)]
    return next(iter(rows[rows["variable"] == "energy_mj"].to_dict("records")), None)


def has_energy_to_restore(energy: Row | None) -> bool:
    return bool(energy and energy["change_low"] > SMALLEST_RISE)


def adequacy_in_sample(screening: Screening) -> AdequacyResult:
    """Rows whose `restore` is above 0 are there only if there is energy to restore."""
    if not screening.once(has_nutrients_to_judge):
        return AdequacyResult(pd.DataFrame(columns=[*KEYS, "n", "estimate"]), KEYS, lambda row: ())
    survey, among = screening.survey, np.zeros(len(screening.everyone), bool)
    among[screening.rows] = True
    restores = has_energy_to_restore(restored_energy(screening, screening.once(restored_means).table))
    nutrients = _nutrients(survey)
    found = estimate_adequacy(survey, nutrients, Reporting.of(screening) if restores else None, among)
    people = dict(zip(found.rows[KEYS].itertuples(index=False, name=None), found.rows["people"], strict=True))
    takes = {name: doses.to_numpy() > 0 for name, doses in survey.supplements.items()}

    def behind(row: Row) -> list[Basis]:
        name, own = row["nutrient"], people[tuple(row[key] for key in KEYS)]
        # Total intake differs from that of food only through the people who take a supplement.
        has_doses = row["source"] == "total" and name in takes
        users = [Basis(own[takes[name][own]], (name, "supplements"))] if has_doses else []
        return [Basis(own, topic_of(screening, name)), *users]

    table = found.tidy()
    remarks = (*found.remarks, *map(Remark, nutrients_left_out(survey, nutrients)))
    return AdequacyResult(table, KEYS, behind, remarks, fewest=table["statistic"].map(SMALLEST_N))


def side_by_side(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows as reported, each with its `restored` estimate, `restored_low` and `restored_high`."""
    keys, names = [key for key in KEYS if key != "restore"], {"estimate": "restored"}
    names |= {"ci_low": "restored_low", "ci_high": "restored_high"}
    restored = rows.loc[rows["restore"] > 0, [*keys, *names]].rename(columns=names)
    return rows[rows["restore"] == 0].merge(restored, how="left", on=keys)


def concerns(rows: pd.DataFrame) -> pd.DataFrame:
    """Each group's notable shortfalls and excesses, largest first, counting supplements where they are known.

    One `holds` if it is notable both as reported and restored, and neither share is over twice the other. It `depends`
    otherwise, and is only `reported` where it has no restored share.
    """
    pairs = side_by_side(rows[rows["statistic"].isin([SHORTFALL, *EXCESSES])].dropna(subset="estimate"))
    pairs = pairs.sort_values("source", kind="stable").drop_duplicates(["nutrient", "group", "statistic"], keep="last")
    is_shortfall, shares = pairs["statistic"] == SHORTFALL, pairs[["estimate", "restored"]]
    notable = np.where(is_shortfall, NOTABLE_SHORTFALL, NOTABLE_EXCESS)
    surely = np.fmax(pairs["ci_low"].fillna(pairs["estimate"]), pairs["restored_low"].fillna(pairs["restored"]))
    holds = shares.min(axis=1) >= np.maximum(notable, shares.max(axis=1) / 2)
    pairs = pairs.assign(
        concern=np.where(is_shortfall, "shortfall", "excess"),
        verdict=np.select([pairs["restored"].isna(), holds], ["reported", "holds"], "depends"),
    )
    return pairs[surely >= notable].sort_values("estimate", ascending=False, kind="stable")
