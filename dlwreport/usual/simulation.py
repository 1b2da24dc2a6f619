"""The simulation study of Laureano et al. 2016, with our default beside the four published methods."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtrit

from dlwreport.model.study import Scenario, Simulation
from dlwreport.progress import counted
from dlwreport.usual.intakes import Intakes
from dlwreport.usual.methods import PUBLISHED, estimator
from dlwreport.usual.transforms import BackTransform, inverse_box_cox
from dlwreport.workers import in_processes

METHODS = (*PUBLISHED, "auto")
PERCENTILES = np.array([5, 10, 25, 50, 75, 90, 95])
STATISTICS = ("mean", *(f"P{each}" for each in PERCENTILES))
_SAMPLES_A_TASK = 100
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_DESIGNS = [
    (n, *variances)
    for pair in (((1, 0.25), (1, 1 / 9)), ((1.2, 0.3), (2.7, 0.3)))
    for n in (150, 300, 500)
    for variances in pair
]
PAPER_SCENARIOS = {
    name: Scenario(n=n, var_within=within, var_between=between)
    for name, (n, within, between) in zip(_NUMERALS, _DESIGNS, strict=True)
}


@dataclass(frozen=True)
class SimulationResult:
    """`errors` has axes sample, method, statistic. `collapsed` marks the fits with no between-person variance."""

    scenarios: dict[str, Scenario]
    errors: dict[str, np.ndarray]
    collapsed: dict[str, np.ndarray]

    def tidy(self) -> pd.DataFrame:
        """`samples` is `all`, or `paper` for those in which no method met a zero between-person variance."""
        parts = []
        for name, errors in self.errors.items():
            for samples, kept in (("all", errors), ("paper", errors[~self.collapsed[name].any(axis=1)])):
                if len(kept) > 1:
                    parts.append(_summary(kept, truth(self.scenarios[name])).assign(scenario=name, samples=samples))
        return pd.concat(parts, ignore_index=True).set_index(["scenario", "samples"]).reset_index()


def _summary(errors: np.ndarray, true: np.ndarray) -> pd.DataFrame:
    bias, count = errors.mean(axis=0), len(errors)
    # Bonferroni: the five methods' intervals for one statistic hold together 95 times in 100.
    margin = stdtrit(count - 1, 1 - 0.025 / len(METHODS)) * errors.std(axis=0, ddof=1) / np.sqrt(count)
    columns = {"truth": true + 0 * bias, "bias": bias, "ci_low": bias - margin, "ci_high": bias + margin}
    columns |= {"relative_bias": 100 * np.abs(bias / true), "mse": (errors**2).mean(axis=0)}
    index = pd.MultiIndex.from_product([METHODS, STATISTICS], names=["method", "statistic"])
    return pd.DataFrame({"count": count} | {name: each.ravel() for name, each in columns.items()}, index).reset_index()


def truth(scenario: Scenario) -> np.ndarray:
    back = BackTransform(np.array([scenario.power]), np.sqrt([scenario.var_within]), 1.0)
    spread = np.sqrt([scenario.var_between])
    percentiles = back(scenario.mean + spread[:, None] * ndtri(PERCENTILES / 100))
    return np.append(back(np.array([[scenario.mean]]), spread), percentiles)


def draw(scenario: Scenario, random: np.random.Generator) -> np.ndarray:
    """A row of days for each person."""
    levels = random.normal(scenario.mean, scenario.var_between**0.5, (scenario.n, 1))
    return inverse_box_cox(
        levels + random.normal(0, scenario.var_within**0.5, (scenario.n, scenario.days)), scenario.power
    )


def _estimates(scenario: Scenario, seeds: Sequence[Sequence[int]]) -> np.ndarray:
    """Axes sample, method, and the statistics followed by the between-person variance."""
    found = np.empty((len(seeds), len(METHODS), len(STATISTICS) + 1))
    for sample, seed in zip(found, seeds, strict=True):
        intakes = Intakes.plain(draw(scenario, np.random.default_rng(seed)))
        for row, method in zip(sample, METHODS, strict=True):
            fit = estimator(method, intakes).fit(intakes.weights[None])
            usual = fit.distribution
            row[:] = *usual.mean(), *usual.quantiles(PERCENTILES / 100)[0], *fit.parameters["var_between"]
    return found


def simulate(settings: Simulation, seed: int, workers: int | None) -> SimulationResult:
    """Each sample has a seed of its own, so the result does not depend on `workers`."""
    scenarios = settings.scenarios or PAPER_SCENARIOS
    errors, collapsed = {}, {}
    is_large = settings.samples * len(scenarios) > 2 * _SAMPLES_A_TASK
    for number, (name, scenario) in enumerate(counted(scenarios.items(), len(scenarios), "Simulating")):
        seeds = [(seed, number, sample) for sample in range(settings.samples)]
        tasks = [seeds[start : start + _SAMPLES_A_TASK] for start in range(0, len(seeds), _SAMPLES_A_TASK)]
        found = np.concatenate([*in_processes(partial(_estimates, scenario), tasks, workers if is_large else 1)])
        errors[name], collapsed[name] = found[:, :, :-1] - truth(scenario), found[:, :, -1] == 0
    return SimulationResult(dict(scenarios), errors, collapsed)
