"""Whether misreporting changes over pooled waves."""

import numpy as np
import pandas as pd

from dlwreport.analyses.predictors import KEYS, NO_CUT_OFF, fitted, outcomes
from dlwreport.analyses.prevalence import rates_by_group
from dlwreport.analyses.terms import term, terms
from dlwreport.estimation.terms import Terms
from dlwreport.model.survey import WAVE_TIME
from dlwreport.results.result import Basis, Result, nothing
from dlwreport.screening import Screening

_ADJUSTED_FOR = ["sex", "age", "bmi"]


def _waves(screening: Screening) -> pd.Categorical | None:
    waves = term(screening, "wave") if "wave" in screening.survey.groups else None
    return waves if isinstance(waves, pd.Categorical) and len(waves.categories) > 1 else None


def prevalence_by_wave(screening: Screening) -> Result:
    waves = _waves(screening)
    return nothing() if waves is None else rates_by_group(screening, {"wave": waves})


def trend_models(screening: Screening) -> dict[str, Terms]:
    """Time comes first: the `year` where the waves' names give their years, and else the `wave`."""
    if (waves := _waves(screening)) is None:
        return {}
    if WAVE_TIME in screening.survey.numbers:
        time = {"year": term(screening, WAVE_TIME)}
    else:
        time = {"wave": np.where(waves.codes >= 0, waves.codes, np.nan)}
    return {"crude": time, "adjusted": {**time, **terms(screening, _ADJUSTED_FOR)}}


def trend(screening: Screening) -> Result:
    """The odds ratio for each step of time."""
    if not (models := trend_models(screening)):
        return nothing()
    parts = []
    for method, status, outcome in outcomes(screening):
        for model, named in models.items():
            of_time = fitted(screening, outcome, named, logistic=method != NO_CUT_OFF, keep_unknown=False)[:1]
            parts.append(of_time.assign(method=method, status=status, model=model))
    table = pd.concat(parts, ignore_index=True).drop(columns=["level", "versus", "p_term"], errors="ignore")
    keys = [key for key in KEYS if key in table]
    return Result(table[[*keys, *table.columns.drop(keys)]], keys, lambda row: [Basis(screening.rows, "trend")])
