"""Nested cross-validation of every model, and the choice of the one to save."""

import importlib.util
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import stdtrit
from threadpoolctl import threadpool_limits

from dlwreport.calibration.accuracy import Trial, accuracy, bmi_groups
from dlwreport.calibration.coarse import coarse_range
from dlwreport.calibration.inputs import input_sets, prepare, published_predictions
from dlwreport.calibration.linear import derive, refit
from dlwreport.equations.features import feature_values, measures_behind
from dlwreport.equations.fitted import CrossValidatedError, FittedModel, Formula
from dlwreport.errors import ToolError
from dlwreport.ingest.measurements import Measurements
from dlwreport.messages import Message
from dlwreport.model.survey import Note
from dlwreport.progress import counted
from dlwreport.results.result import Result
from dlwreport.workers import in_processes

FOLDS, HELD_OUT_SHARE = 5, 0.1
LEAD, PAPERS, HELD_OUT = "cross_validated", "papers_protocol", "held_out"


@dataclass(frozen=True)
class _Problem:
    target: str
    features: pd.DataFrame
    kcal: np.ndarray
    person: np.ndarray
    input_sets: dict[str, list[str]]
    seed: int


@dataclass
class _Fitted:
    """`predicted` and `within_limits` are indexed by the rows that the models did not see."""

    formulas: dict[str, Formula]
    predicted: pd.DataFrame
    within_limits: pd.Series = field(default_factory=lambda: pd.Series(dtype=float))
    limit_ratio: float = np.nan


@dataclass(frozen=True)
class Calibration:
    """`predicted` has each row's prediction by every equation and model, from models that never saw that person."""

    measured: Measurements
    rows: pd.DataFrame
    person: np.ndarray
    notes: list[Note]
    features: pd.DataFrame
    predicted: pd.DataFrame
    formulas: dict[str, Formula]
    model: FittedModel
    errors: Result
    within_limits: dict[str, np.ndarray]
    limit_ratio: float

    @property
    def accuracy(self) -> pd.DataFrame:
        return self.errors.tidy()

    def tidy(self) -> pd.DataFrame:
        return self.accuracy


def folds_by_person(person: np.ndarray, folds: int, seed: int) -> np.ndarray:
    return (np.random.default_rng(seed).permutation(person.max() + 1) % folds)[person]


def _fit(problem: _Problem, test: np.ndarray) -> _Fitted:
    """All learning happens here, on the training rows alone. With no test rows it is the final fit."""
    from dlwreport.calibration import network

    features, kcal, unseen = problem.features[~test], problem.kcal[~test], problem.features[test]
    is_tee, offered = problem.target == "tee", problem.input_sets["network"]
    # One thread makes the sums, and so the search's path, the same for any number of workers.
    with threadpool_limits(1):
        formulas = {
            name: (derive if is_tee else refit)(features[inputs], kcal)
            for name, inputs in problem.input_sets.items()
            if name != "network"
        }
        found = network.search(features[offered], kcal, problem.person[~test], problem.seed)
        formulas["network"] = network.fit_network(features[found.inputs], kcal, is_tee, problem.seed)
        if not test.any():
            by_halves = (
                {} if is_tee else {"network": network.papers_protocol(features, kcal, found, is_tee, problem.seed)}
            )
            fitted = _Fitted(formulas, pd.DataFrame(by_halves, features.index))
        else:
            fitted = _Fitted(
                formulas, pd.DataFrame({name: each.kcal(unseen) for name, each in formulas.items()}, unseen.index)
            )
        if is_tee:
            _add_limits_and_learners(fitted, problem, test)
    return fitted


def _add_limits_and_learners(fitted: _Fitted, problem: _Problem, test: np.ndarray) -> None:
    from dlwreport.calibration.learners import learners_predictions

    derived, features, kcal = fitted.formulas["linear_derivation"], problem.features, problem.kcal
    residuals = np.log(kcal / derived.kcal(features))
    terms, freedom = len(derived.terms), (~test).sum() - len(derived.terms)
    # The prediction interval of a row with average leverage.
    margin = stdtrit(freedom, 0.975) * np.sqrt(np.sum(residuals[~test] ** 2) / freedom * (1 + terms / (~test).sum()))
    fitted.within_limits, fitted.limit_ratio = (
        pd.Series(np.abs(residuals) <= margin, dtype=float)[test],
        float(np.exp(margin)),
    )
    if test.any():
        offered = features[problem.input_sets["network"]]
        fitted.predicted = fitted.predicted.assign(
            **learners_predictions(offered[~test], kcal[~test], offered[test], problem.seed)
        )


def _simplest_within_one_error(errors: pd.DataFrame, person: np.ndarray) -> str:
    """The columns run from simplest to most complex. The standard error is the best model's, by person."""
    mae = errors.abs().mean()
    by_person = errors[mae.idxmin()].abs().groupby(person).mean()
    return str(mae.index[mae <= mae.min() + by_person.sem()][0])


def _saved(name: str, formula: Formula, target: str, rows: pd.DataFrame, predicted: np.ndarray) -> FittedModel:
    measures = [
        "age",
        "weight_kg",
        "height_cm",
        "bmi",
        *(each for used in formula.inputs for each in measures_behind(used.name)),
    ]
    sex, kcal = feature_values("sex", rows), rows["kcal"].to_numpy()
    ratio = kcal / np.maximum(predicted, 0.1 * kcal)
    error = CrossValidatedError(
        n=len(kcal),
        bias=np.mean(predicted - kcal),
        mae=np.abs(predicted - kcal).mean(),
        rmse=np.sqrt(np.mean((predicted - kcal) ** 2)),
        cv=max(np.sqrt(np.mean((ratio - 1) ** 2)), 1e-9),
        log_sd=max(np.sqrt(np.mean(np.log(ratio) ** 2)), 1e-9),
    )
    ranges = {"sex": (sex.min(), sex.max())} | {
        each: coarse_range(each, feature_values(each, rows)) for each in measures
    }
    return FittedModel.model_validate(
        formula.model_dump() | {"target": target, "name": name, "ranges": ranges, "error": error}
    )


def calibrate(measured: Measurements) -> Calibration:
    if not all(importlib.util.find_spec(name) for name in ("sklearn", "xgboost")):
        raise ToolError(Message("ml_extra_absent"))
    study, target = measured.study, measured.target
    rows, notes = prepare(measured)
    offered = input_sets(rows, target, study.calibration.predictors, study.smallest_group)
    features = pd.DataFrame({name: feature_values(name, rows) for names in offered.values() for name in names})
    kcal, person = rows["kcal"].to_numpy(), pd.factorize(rows["id"])[0]
    problem, fold = (
        _Problem(target, features, kcal, person, offered, study.seed),
        folds_by_person(person, FOLDS, study.seed),
    )
    tests = [np.zeros(len(rows), bool), *(fold == each for each in range(FOLDS))]
    tests += [folds_by_person(person, round(1 / HELD_OUT_SHARE), study.seed + 1) == 0] * (target == "tee")
    fitting = in_processes(partial(_fit, problem), tests, study.workers)
    fits = list(counted(fitting, len(tests), f"Fitting the models, {len(tests)} times over"))
    final, by_fold, held_out = fits[0], fits[1 : 1 + FOLDS], fits[1 + FOLDS :]

    published = published_predictions(rows, target, study.calibration.activity)
    predicted = published.join(pd.concat([each.predicted for each in by_fold]))
    chosen = _simplest_within_one_error(predicted[list(final.formulas)].sub(kcal, axis=0), person)
    groups = bmi_groups(rows, study.smallest_group)
    trials = {LEAD: Trial(predicted, groups), PAPERS: Trial(final.predicted, groups)}
    within = {LEAD: pd.concat([each.within_limits for each in by_fold]).reindex(rows.index).to_numpy()}
    for each in held_out:
        trials[HELD_OUT] = Trial(published.join(each.predicted, how="right").reindex(rows.index), {})
        within[HELD_OUT] = each.within_limits.reindex(rows.index).to_numpy()
    errors = accuracy(kcal, person, trials, chosen)
    model = _saved(chosen, final.formulas[chosen], target, rows, predicted[chosen].to_numpy())
    return Calibration(
        measured, rows, person, notes, features, predicted, final.formulas, model, errors, within, final.limit_ratio
    )
