"""Who misreports: odds ratios under the main screens, beside a model that has no cut-off."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from dlwreport.analyses.terms import terms
from dlwreport.errors import CannotEstimateError
from dlwreport.estimation.terms import Terms, complete_cases, estimate_terms
from dlwreport.results.result import Basis, Result, Row, nothing
from dlwreport.screening import Screening

NO_CUT_OFF, RATIO = "no_cut_off", "ratio"
KEYS = ["method", "status", "model", "term", "level", "versus", "adjusted_for"]
_VALUES = ["n", "estimate", "se", "ci_low", "ci_high", "p", "p_term", "df", "reason"]
_CORE = ("sex", "age_band", "bmi_class")
_FEWEST_OVER = 50
# With fewer degrees of freedom, even a large odds ratio is not clear.
FEWEST_DEGREES = 3


def main_screens(screening: Screening) -> list[str]:
    names = dict.fromkeys([screening.study.primary, "dlw", "black"])
    return [name for name in names if (screening.statuses[name].codes >= 0).any()]


def outcomes(screening: Screening) -> Iterator[tuple[str, str, np.ndarray]]:
    """Each method and status, with its outcome: being beyond the limit, or else ln(intake / expenditure)."""
    for status in ("under", "over"):
        for name in main_screens(screening):
            known = screening.statuses[name]
            outcome = np.where(known.codes >= 0, known == status, np.nan)
            if status == "under":
                # A breastfed child has no lower limit to fall below.
                yield name, status, np.where(screening.limits[name][0] > 0, outcome, np.nan)
            elif np.nansum(outcome) >= _FEWEST_OVER:
                yield name, status, outcome
    ratio = screening.people["energy_mj"].to_numpy() / screening.predicted
    yield NO_CUT_OFF, RATIO, np.log(np.where(ratio > 0, ratio, np.nan))


def _default_terms(screening: Screening) -> Terms:
    found = terms(screening, list(dict.fromkeys([*_CORE, *screening.study.groups])))
    # A group that is made from BMI, sex or age would only repeat one of ours.
    repeats = {"bmi", "age", "age_group", "weight_kg", "height_cm"}
    return {
        name: each for name, each in found.items() if name not in repeats and len(pd.unique(each[~pd.isna(each)])) > 1
    }


def predictor_terms(screening: Screening) -> Terms:
    """The user's, or else our own choice."""
    asked = screening.study.predictors
    return terms(screening, asked) if asked else _default_terms(screening)


def fitted(screening: Screening, outcome: np.ndarray, named: Terms, logistic: bool, keep_unknown: bool) -> pd.DataFrame:
    """The table of terms, or the reason for none. Without a cut-off, an estimate is the ratio of intake/expenditure."""
    try:
        table = estimate_terms(screening.design, outcome, named, logistic, keep_unknown)
    except CannotEstimateError as error:
        size = int(complete_cases(outcome, named, keep_unknown).sum())
        table = pd.DataFrame({"term": list(named), "level": "", "versus": "", "n": size})
        table = table.reindex(columns=["term", "level", "versus", *_VALUES])
        table["reason"] = pd.Series([error.message] * len(named), dtype=object)
    else:
        if not logistic:
            table[["estimate", "ci_low", "ci_high"]] = np.exp(table[["estimate", "ci_low", "ci_high"]])
    return table.assign(adjusted_for=["; ".join(each for each in named if each != name) for name in table["term"]])


def _adjusted(
    screening: Screening, outcome: np.ndarray, named: Terms, logistic: bool, is_default: bool
) -> pd.DataFrame:
    """Where our own choice of terms is more than the data can bear, each group is adjusted for the core alone."""
    table = fitted(screening, outcome, named, logistic, is_default)
    core = {name: each for name, each in named.items() if name in _CORE}
    is_sound = table["estimate"].notna().any() and table["df"].min() >= FEWEST_DEGREES
    if not is_default or is_sound or len(core) == len(named):
        return table
    parts = [fitted(screening, outcome, core, logistic, keep_unknown=True)] if core else []
    for name, each in named.items():
        if name not in core:
            rows = fitted(screening, outcome, core | {name: each}, logistic, keep_unknown=True)
            parts.append(rows[rows["term"] == name])
    return pd.concat(parts)


def _with_references(named: Terms, table: pd.DataFrame) -> Terms:
    """The primary screen passes over a reference with too few events, and the other models follow it."""
    references = dict(zip(table["term"], table["versus"], strict=True))
    return {
        name: each.reorder_categories([references[name], *each.categories.drop(references[name])])
        if isinstance(each, pd.Categorical) and references.get(name)
        else each
        for name, each in named.items()
    }


def predictors(screening: Screening) -> Result:
    """Odds of being beyond a limit, against everyone else screened, for each unit of a number or `versus` a level.

    Crude models use the same people as the adjusted one. The user's own terms need complete cases.
    """
    is_default = not screening.study.predictors
    if not (named := predictor_terms(screening)):
        return nothing()
    parts, members = list[pd.DataFrame](), {}
    for method, status, outcome in outcomes(screening):
        members[method, status] = known = complete_cases(outcome, named, is_default)
        outcome = np.where(known, outcome, np.nan)
        logistic = method != NO_CUT_OFF
        adjusted = _adjusted(screening, outcome, named, logistic, is_default)
        if not parts:
            named = _with_references(named, adjusted)
        crude = [fitted(screening, outcome, {name: each}, logistic, keep_unknown=False) for name, each in named.items()]
        models = {"crude": pd.concat(crude), "adjusted": adjusted}
        parts += [table.assign(method=method, status=status, model=model) for model, table in models.items()]

    def behind(row: Row) -> list[Basis]:
        known, values = members[row["method"], row["status"]], named[row["term"]]
        levels = [known & np.asarray(values == row[key]) for key in ("level", "versus") if row[key]]
        return [
            Basis(screening.rows[each], ("odds", row["method"], row["status"], row["term"]))
            for each in levels or [known]
        ]

    table = pd.concat(parts, ignore_index=True).reindex(columns=[*KEYS[:5], *_VALUES, *KEYS[5:]])
    return Result(table, KEYS, behind)
