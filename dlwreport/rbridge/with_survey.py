"""Prevalences, means and models, recomputed by the package survey from each person's status and values."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from dlwreport.analyses.domains import intake_classes
from dlwreport.analyses.effect_on_means import effect_on_means, intake_columns
from dlwreport.analyses.prevalence import prevalence
from dlwreport.analyses.slopes import COVARIATES, slopes
from dlwreport.rbridge.comparison import PeerResult, Quantity, Request, compare
from dlwreport.rbridge.session import R
from dlwreport.rbridge.with_models import Columns, Results, model_requests
from dlwreport.screening import STATUSES, Screening
from dlwreport.screening.sample import survey_weights

TOLERANCE = 1e-6
# A standard error of zero arrives as rounding noise, which no relative tolerance would pass.
_FLOOR = 0.01
_GROUPINGS = ("sex", "age_group", "life_stage")


def _with_error(name: str, estimate: float, se: float) -> list[Quantity]:
    return [Quantity(name, estimate, _FLOOR), Quantity(f"SE of {name}", se, _FLOOR)]


def _domain(screening: Screening, row: pd.Series) -> dict[str, int]:
    people = screening.people
    domain = {
        name: people[name].cat.categories.get_loc(row[name]) for name in _GROUPINGS if row.get(name, "all") != "all"
    }
    return domain | ({"kept": 1} if row.get("sample") == "plausible" else {})


def _prevalence_requests(screening: Screening) -> Iterator[Request]:
    for (screen, sex, ages), rows in prevalence(screening).table.groupby(["method", "sex", "age_group"], sort=False):
        arguments = {
            "outcome": screen,
            "levels": list(range(len(STATUSES))),
            "domain": _domain(screening, rows.iloc[0]),
        }
        quantities = []
        for row in rows.itertuples():
            quantities += _with_error(f"% {row.status} by {screen} (sex {sex}, age {ages})", row.percent, row.se)
        yield Request(arguments, quantities)


def _mean_requests(screening: Screening, column_of: dict[str, str]) -> Iterator[Request]:
    for _, row in effect_on_means(screening.changed(energy_unit="MJ")).table.query("n > 0").iterrows():
        arguments = {"outcome": column_of[row["variable"]], "domain": _domain(screening, row)}
        name = f"mean {row['variable']} ({row[intake_classes(screening)]}, {row['sample']})"
        yield Request(arguments, _with_error(name, row["mean"], row["se"]))


def _slope_requests(screening: Screening, column_of: dict[str, str]) -> Iterator[Request]:
    people, shares = screening.people, list(screening.shares)
    regressions = {
        "bmi": (people["bmi"], ["energy_mj", *shares]),
        "discrepancy": (people["energy_mj"] - screening.predicted, shares or ["bmi"]),
    }
    for outcome, (values, predictors) in regressions.items():
        fitted = slopes(screening, values.to_numpy(), predictors, list(COVARIATES), screened=True).table
        for _, row in fitted.dropna(subset="slope").iterrows():
            terms = [column_of.get(name, name) for name in (row["predictor"], *COVARIATES[row["model"]])]
            arguments = {"outcome": outcome, "predictors": terms, "domain": _domain(screening, row)}
            name = f"slope of {outcome} on {row['predictor']} ({row['life_stage']}, {row['sample']}, {row['model']})"
            yield Request(arguments, _with_error(name, row["slope"], row["se"]))


def _design_and_values(screening: Screening, column_of: dict[str, str], more: dict[str, np.ndarray]) -> dict[str, Any]:
    """Everyone with a weight, so that R builds the design and its domains by itself."""
    survey, people, study = screening.survey, screening.people, screening.study
    values = (
        people[["age", "female", "bmi", *column_of]]
        .rename(columns=column_of)
        .assign(
            discrepancy=people["energy_mj"] - screening.predicted,
            kept=screening.kept * 1.0,
            **more,
            **{name: people[name].cat.codes for name in _GROUPINGS},
            **{name: np.where(status.codes < 0, np.nan, status.codes) for name, status in screening.statuses.items()},
        )
    )
    everyone = values.set_axis(screening.rows).reindex(survey.people.index)
    everyone["weight"] = survey_weights(survey, first_day=study.days == "first")
    replicated = screening.design.replicates is not None
    for name, default in (("stratum", 0), ("psu", everyone.index)):
        in_use = name in survey.people and study.weighted and not replicated
        everyone[name] = pd.factorize(survey.people[name])[0] if in_use else default
    placed = everyone["weight"].notna() & (everyone[["stratum", "psu"]] >= 0).all(axis=1)
    placed = placed.to_numpy() if study.weighted else screening.sample.reasons.isna()
    arguments: dict[str, Any] = {"people": {name: column.to_numpy(float) for name, column in everyone[placed].items()}}
    if replicated and study.replicates and survey.replicate_weights is not None:
        weights, settings = survey.replicate_weights[placed].T, study.replicates
        arguments["replicates"] = {
            "weights": {f"r{at}": each for at, each in enumerate(weights)},
            "method": "other" if settings.scale else settings.method,
            "fay": settings.fay or 0,
            "scales": np.broadcast_to(np.array(settings.scale or [1.0]), len(weights)),
            "freedom": screening.design.freedom(),
        }
    return arguments


def check_with_survey(r: R, version: str, screening: Screening, results: Results) -> PeerResult:
    # The user's own names stay in Python; R knows these columns by number.
    column_of = {name: f"y{at}" for at, name in enumerate(intake_columns(screening))}
    of_models = Columns()
    requests = [
        *_prevalence_requests(screening),
        *_mean_requests(screening, column_of),
        *_slope_requests(screening, column_of),
        *model_requests(screening, results, of_models),
    ]
    arguments = _design_and_values(screening, column_of, of_models.values)
    arguments["requests"] = {str(at): each.arguments for at, each in enumerate(requests)}
    (theirs,) = r.call("the package survey", [("survey_estimates", arguments)])
    ours = [quantity for each in requests for quantity in each.quantities]
    return compare("survey", version, ours, theirs, TOLERANCE)
