"""The sample and its design, as R's survey package needs them."""

from typing import Any

import numpy as np
import pandas as pd

from dlwreport.estimation import Design
from dlwreport.model.survey import WAVE_TIME, Survey
from dlwreport.screening import STATUSES, Screening
from dlwreport.screening.screens import SCREENS

_OUR_WORKINGS = ["days", "energy_mj", "pair_correlation"]


def with_factors(participants: pd.DataFrame) -> pd.DataFrame:
    statuses = dict.fromkeys(SCREENS, pd.CategoricalDtype([*STATUSES, "not_screened"]))
    return participants.astype(statuses | {"sex": pd.CategoricalDtype(["male", "female"])})


def _logical_again(name: str, survey: Survey) -> pd.Series:
    """A group of TRUE and FALSE is logical. So is a data frame's logical `pregnant`, which we name Yes and No."""
    group, meanings = survey.groups[name], {"true": True, "false": False}
    if (
        survey.frame is not None
        and pd.api.types.is_bool_dtype(survey.frame.get(name))
        and name not in survey.study.codes
    ):
        meanings |= {"yes": True, "no": False}
    logical = {label: meanings.get(label.casefold()) for label in group.cat.categories}
    return group.astype(object).map(logical).astype("boolean") if logical and None not in logical.values() else group


def with_own_ids(table: pd.DataFrame, survey: Survey) -> pd.DataFrame:
    """A data frame's numeric IDs go back as numbers: R would match its 100000 to the text 1e+05 alone."""
    if survey.frame is None or survey.study.synthetic or not table["id"].str.fullmatch(r"-?\d+").all():
        return table
    given = survey.frame.get(survey.sources[0].columns["id"][0])
    return table.astype({"id": given.dtype}) if isinstance(given, pd.Series) and given.dtype.kind in "if" else table


def sample_variables(screening: Screening) -> pd.DataFrame:
    """A row for each person of the sample: their participant's row, mean intakes, groups and models' columns."""
    table = with_factors(screening.participants()).iloc[screening.rows].reset_index(drop=True)
    for screen in SCREENS:
        # As in our own percentages, someone whom a screen does not cover is in no denominator.
        table[screen] = table[screen].cat.set_categories(STATUSES)
    intakes = [*screening.everyone.columns.drop(_OUR_WORKINGS), *screening.shares]
    survey = screening.survey
    groups = {name: _logical_again(name, survey) for name in survey.groups}
    own = pd.DataFrame({**groups, **survey.numbers}, survey.people.index).drop(columns=WAVE_TIME, errors="ignore")
    more = {
        "_mean": screening.people[intakes],
        "_grouped": own.iloc[screening.rows].reset_index(drop=True),
        "_derived": screening.people[["age_group"]].assign(bmi_class=screening.bmi_class),
    }
    for suffix, columns in more.items():
        for name, values in columns.items():
            while name in table:
                name = f"{name}{suffix}"
            table[name] = values
    return with_own_ids(table.drop(columns=["in_sample", "reason"]), survey)


def design_arguments(design: Design) -> dict[str, Any]:
    """Without replicates, `psu` and `stratum` run on past the sample, with a row for each PSU that holds none of it.

    R makes the design of them all, and then takes the sample as a domain. A lonely PSU is given an empty partner:
    the stratum's variance is then the square of its total, which is our rule, and R needs no session-wide option.
    """
    if replicates := design.replicates:
        return {
            "weights": design.weights,
            "replicates": np.asfortranarray(replicates.weights, float),
            "scales": np.array(replicates.scales, float),
            "degrees_of_freedom": replicates.degrees_of_freedom,
        }
    stratum_of_psu = np.concatenate([design.stratum_of_psu, np.flatnonzero(design.psus_per_stratum == 1)])
    empty = np.flatnonzero(np.bincount(design.psu, minlength=len(stratum_of_psu)) == 0)
    psu = np.concatenate([design.psu, empty])
    return {
        "weights": np.concatenate([design.weights, np.ones(len(empty))]),
        "psu": psu + 1.0,
        "stratum": stratum_of_psu[psu] + 1.0,
    }
