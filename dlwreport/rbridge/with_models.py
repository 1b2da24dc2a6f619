"""The tables of odds ratios, trends and associations, row by row against `svyglm` and `regTermTest`.

Nothing is fitted here. Each row says which model it comes from, and R fits that model.
"""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dlwreport.analyses.associations import Question
from dlwreport.analyses.predictors import NO_CUT_OFF, outcomes, predictor_terms
from dlwreport.analyses.trend import trend_models
from dlwreport.estimation.terms import Terms, complete_cases, specify
from dlwreport.rbridge.comparison import Quantity, Request
from dlwreport.results.result import Result
from dlwreport.screening import Screening

# Gives an analysis by its name in the registry.
Results = Callable[[str], Result]
# A p-value is compared to so many decimals, since a tiny one has no relative precision.
_FLOOR_OF_P = 1.0


@dataclass(frozen=True, kw_only=True)
class _Model:
    """What stands behind some `rows` of a table. Where they `show_ratios`, a coefficient is an estimate's logarithm."""

    name: str
    rows: pd.DataFrame
    outcome: np.ndarray
    terms: Terms
    logistic: bool
    show_ratios: bool = True
    keep_unknown: bool = False


class Columns:
    """Values for the people of the sample, under names of our own. Models share many, and each is sent once."""

    def __init__(self) -> None:
        self.values: dict[str, np.ndarray] = {}

    def add(self, values: np.ndarray) -> str:
        values = np.ascontiguousarray(values, float)
        # R names a factor's coefficient by adding its level, so the name ends in a letter.
        name = f"m{hashlib.sha256(values.data).hexdigest()[:16]}x"
        self.values[name] = values
        return name


def _estimated(table: pd.DataFrame, **keys: str) -> pd.DataFrame:
    """The rows with these keys that have an estimate."""
    return table[table["estimate"].notna() & (table[list(keys)] == pd.Series(keys)).all(axis=1)]


def _terms_named_by(row: Any, named: Terms) -> tuple[str, ...]:
    """A name may itself hold the semicolon that parts them."""
    return tuple(name for name in named if name == row.term or f"; {name}; " in f"; {row.adjusted_for}; ")


def _predictor_models(screening: Screening, table: pd.DataFrame) -> Iterator[_Model]:
    named, is_default = predictor_terms(screening), not screening.study.predictors
    for method, status, outcome in outcomes(screening):
        # Crude models are of the same people as the adjusted one.
        outcome = np.where(complete_cases(outcome, named, is_default), outcome, np.nan)
        for model, suffix in (("adjusted", ""), ("crude", ", crude")):
            rows = _estimated(table, method=method, status=status, model=model)
            of_each = [_terms_named_by(row, named) for row in rows.itertuples()]
            for names in dict.fromkeys(of_each):
                yield _Model(
                    name=f"{status} by {method}{suffix}",
                    rows=rows[[each == names for each in of_each]],
                    outcome=outcome,
                    terms={name: named[name] for name in names},
                    logistic=method != NO_CUT_OFF,
                    keep_unknown=is_default and model == "adjusted",
                )


def _trend_models(screening: Screening, table: pd.DataFrame) -> Iterator[_Model]:
    for model, named in trend_models(screening).items():
        for method, status, outcome in outcomes(screening):
            yield _Model(
                name=f"trend of {status} by {method}, {model}",
                rows=_estimated(table, method=method, status=status, model=model),
                outcome=outcome,
                terms=named,
                logistic=method != NO_CUT_OFF,
            )


def _association_models(screening: Screening, table: pd.DataFrame) -> Iterator[_Model]:
    """All but the calibrated slope, which is no single regression."""
    for asked in screening.study.associations:
        question = Question(screening, asked)
        for handling, outcome, named in question.handlings(slice(None), screening.status):
            yield _Model(
                name=f"{asked.outcome} on {asked.exposure}, {handling}",
                rows=_estimated(table, handling=handling, **question.keys).assign(term=asked.exposure),
                outcome=outcome,
                terms=named,
                logistic=question.logistic,
                show_ratios=question.logistic,
            )


_MODELS_BEHIND = {"predictors": _predictor_models, "trend": _trend_models, "associations": _association_models}


def _row_quantities(model: _Model, row: Any) -> list[Quantity]:
    """In the order of `model_estimates` in peers.R."""
    label = f"{row.term} {row.level}".strip() + f" ({model.name})"
    shown = [row.estimate, row.ci_low, row.ci_high]
    coefficient, low, high = np.log(shown) if model.show_ratios else shown
    return [
        Quantity(f"coefficient of {label}", coefficient, row.se),
        Quantity(f"SE of {label}", row.se),
        Quantity(f"lower limit of {label}", low, row.se),
        Quantity(f"upper limit of {label}", high, row.se),
        Quantity(f"p of {label}", row.p, _FLOOR_OF_P),
        Quantity(f"n of {label}", row.n),
    ]


def _level_numbers(factor: pd.Categorical, reference: str) -> np.ndarray:
    """From 1, with 0 for the reference. Unknown values join it, since they have a marker of their own."""
    return np.where(factor == reference, 0, factor.codes.astype(int) + 1)


def _request(model: _Model, columns: Columns) -> Request:
    # Only the table of predictors has levels and tests of whole terms.
    rows = model.rows.assign(**{name: "" for name in ("level", "versus") if name not in model.rows})
    tests = rows.dropna(subset="p_term").drop_duplicates("term") if "p_term" in rows else rows[:0]
    # This settles which people and columns a model can use, as R would otherwise fail on them.
    usable = specify(model.outcome, model.terms, model.logistic, model.keep_unknown)
    references = usable.references | dict(zip(rows["term"], rows["versus"], strict=True))
    outcome = np.full(len(model.outcome), np.nan)
    outcome[usable.rows] = model.outcome[usable.rows]

    column_of, factors = {}, []
    for name in dict.fromkeys(name for name, level in usable.labels if level is not None):
        if isinstance(values := model.terms[name], pd.Categorical):
            column_of[name] = columns.add(_level_numbers(values, references[name]))
            factors.append(column_of[name])
        else:
            column_of[name] = columns.add(values)
    markers = [columns.add(pd.isna(model.terms[name])) for name, level in usable.labels if level is None]

    wanted, quantities = [], []
    for row in rows.itertuples():
        values = model.terms[row.term]
        level = values.categories.get_loc(row.level) + 1 if isinstance(values, pd.Categorical) else ""
        wanted.append(f"{column_of[row.term]}{level}")
        quantities += _row_quantities(model, row)
    quantities += [
        Quantity(f"Wald p of {row.term} ({model.name})", row.p_term, _FLOOR_OF_P) for row in tests.itertuples()
    ]
    arguments = {
        "outcome": columns.add(outcome),
        "family": "logistic" if model.logistic else "linear",
        "predictors": [*column_of.values(), *markers],
        "factors": factors,
        "wanted": wanted,
        "tested": [column_of[name] for name in tests["term"]],
    }
    return Request({key: each for key, each in arguments.items() if each}, quantities)


def model_requests(screening: Screening, results: Results, columns: Columns) -> Iterator[Request]:
    """One for each model that has an estimate in a table. What they need is added to `columns`."""
    for analysis, models_behind in _MODELS_BEHIND.items():
        if not (table := results(analysis).table).empty:
            yield from (_request(model, columns) for model in models_behind(screening, table) if len(model.rows))
