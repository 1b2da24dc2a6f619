"""What a name in a model stands for, among the people of the sample."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from dlwreport.analyses.ages import age_bands
from dlwreport.analyses.pooling import NOT_KNOWN, groups_pooled, ordered_pooled
from dlwreport.equations.body import MJ_PER
from dlwreport.equations.growth import BMI_CLASSES
from dlwreport.errors import InputError
from dlwreport.messages import Message
from dlwreport.model.plain_names import Meaning, meaning_in
from dlwreport.screening import Screening
from dlwreport.usual.population import ENERGY_UNITS

_NORMAL_WEIGHT = BMI_CLASSES[1]
_USUAL_STEPS = {"age": 10.0, "bmi": 5.0}


def is_intake(screening: Screening, name: str) -> bool:
    is_daily = name in screening.survey.days and name in screening.everyone
    return name in ENERGY_UNITS or name in screening.shares or is_daily


def daily_values(screening: Screening, name: str) -> np.ndarray:
    """An intake on each of the days in use. A share of energy is linearised, so that its days average to it."""
    days, people = screening.days, screening.people
    if name in ENERGY_UNITS:
        return days["energy_mj"].to_numpy() / ENERGY_UNITS[name]
    if name not in screening.shares:
        return days[name].to_numpy()
    own, macronutrient = people.iloc[days["person"]], screening.shares[name]
    share, kcal = own[name].to_numpy(), days["energy_mj"].to_numpy() / MJ_PER["kcal"]
    from_it = 100 * getattr(screening.study.energy_factors, macronutrient) * days[f"{macronutrient}_g"].to_numpy()
    with np.errstate(invalid="ignore"):
        return share + (from_it - share * kcal) / (own["energy_mj"].to_numpy() / MJ_PER["kcal"])


def _first(values: pd.Categorical, name: str) -> pd.Categorical:
    return values.reorder_categories(sorted(values.categories, key=lambda each: name.lower() not in each.lower()))


def _bmi_classes(screening: Screening) -> pd.Categorical:
    return _first(ordered_pooled(screening.bmi_class, screening.covered, screening.smallest), _NORMAL_WEIGHT)


_CLASSES: dict[str, Callable[[Screening], pd.Categorical]] = {
    "sex": lambda screening: screening.people["sex"].array,
    "age_group": lambda screening: screening.people["age_group"].array,
    "age_band": age_bands,
    "bmi_class": _bmi_classes,
}


def term(screening: Screening, name: str) -> np.ndarray | pd.Categorical:
    """Numbers, or a factor with its reference first."""
    meaning = meaning_in(screening.survey, name)
    if meaning is Meaning.OWN_NUMBERS:
        return screening.survey.numbers[name].to_numpy()[screening.rows]
    if meaning is Meaning.ENERGY:
        return screening.people["energy_mj"].to_numpy() / ENERGY_UNITS[name]
    if meaning is Meaning.MEASURE or is_intake(screening, name):
        return screening.people[name].to_numpy(float)
    if meaning is Meaning.CLASS:
        return _CLASSES[name](screening)
    return _group(screening, name)


def _group(screening: Screening, name: str) -> pd.Categorical:
    """A level too small to name joins others."""
    survey = screening.survey
    if name not in survey.groups:
        raise InputError(Message("no_such_intake", name=name))
    values = survey.groups[name].iloc[screening.rows]
    pooled = groups_pooled(values, screening.covered & values.notna().to_numpy(), screening.smallest).copy()
    pooled[values.isna().to_numpy()] = np.nan
    return pooled.set_categories(pooled.categories.drop(NOT_KNOWN, errors="ignore")).remove_unused_categories()


def readable_step(screening: Screening, name: str) -> float | None:
    """For a number: its customary step, or else the round one nearest to its interquartile range."""
    if isinstance(values := term(screening, name), pd.Categorical):
        return None
    if name in _USUAL_STEPS:
        return _USUAL_STEPS[name]
    known = pd.Series(values).dropna()
    if not (spread := known.quantile(0.75) - known.quantile(0.25) or known.std()) > 0:
        return 1.0
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(spread))
    return float(steps[np.abs(np.log(steps / spread)).argmin()])


def terms(screening: Screening, names: list[str]) -> Mapping[str, np.ndarray | pd.Categorical]:
    return {name: term(screening, name) for name in names}
