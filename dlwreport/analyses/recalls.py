"""What repeated days show: status by day, fatigue, and how much intake varies within and between people."""

import numpy as np
import pandas as pd

from dlwreport.analyses.agreement import cross_counts, kappa
from dlwreport.analyses.domains import basis, with_margins
from dlwreport.analyses.units import in_unit
from dlwreport.estimation import means, proportions
from dlwreport.estimation.means import p_value
from dlwreport.results.result import Basis, Counts, Result, Row, Shares, nothing
from dlwreport.screening import SCREENS, Screening
from dlwreport.screening.apply import classify
from dlwreport.screening.variation import person_moments

RANKING_CORRELATION, PERSONAL_PRECISION = 0.9, 0.2
_MIN_REPEATERS = 10
_MOST_DAYS_SHOWN = 31


def _intake_by_day(screening: Screening) -> np.ndarray | None:
    """A column a day; None where too few people have a first and a second."""
    shown = screening.days[screening.days["order"] <= _MOST_DAYS_SHOWN]
    intake = np.full((len(screening.rows), shown["order"].to_numpy().max(initial=2)), np.nan)
    intake[shown["person"], shown["order"] - 1] = shown["energy_mj"]
    return intake if (~np.isnan(intake[:, :2])).all(axis=1).sum() >= _MIN_REPEATERS else None


def _status(screening: Screening, intake: np.ndarray, days: np.ndarray | int = 1) -> pd.Categorical:
    return classify(intake, SCREENS[screening.study.primary].limits(screening.expected, np.ones(len(intake)) * days))


def status_by_day(screening: Screening) -> Result:
    """`basis` is `single` for each day alone, and `running` for the mean of the days so far."""
    if (intake := _intake_by_day(screening)) is None:
        return nothing()
    known = ~np.isnan(intake)
    count = np.maximum(known.cumsum(axis=1), 1)
    total = np.nancumsum(intake, axis=1)
    days = np.flatnonzero(known.any(axis=0))
    statuses = {f"single {day + 1}": _status(screening, intake[:, day]) for day in days}
    for day in days[days > 0]:
        running = np.where(known[:, day], total[:, day] / count[:, day], np.nan)
        statuses[f"running {day + 1}"] = _status(screening, running, count[:, day])
    table = proportions(screening.design, statuses).query("n_total > 0")
    kind, _, number = table.pop("variable").str.partition(" ").T.to_numpy()

    def behind(row: Row) -> list[Basis]:
        name = f"{row['basis']} {row['day']}"
        # The mean up to the last day is the one that people are screened on.
        is_final = row["basis"] == "running" and row["day"] == intake.shape[1]
        return [basis(screening, {}, statuses[name].codes >= 0, screening.study.primary if is_final else name)]

    return Result(table.assign(basis=kind, day=number.astype(int)), ["basis", "day", "category"], behind, sums=Shares())


def fatigue(screening: Screening) -> Result:
    """The mean change from day 1."""
    if (intake := _intake_by_day(screening)) is None:
        return nothing()
    change = pd.DataFrame(intake[:, 1:] - intake[:, :1], columns=range(2, intake.shape[1] + 1))
    table = means(screening.design, change).rename(columns={"variable": "day"}).query("n > 0")
    table = in_unit(table.assign(p=p_value(table["mean"], table["se"], table["df"])), screening.study)
    return Result(
        table,
        ["day", "unit"],
        lambda row: [basis(screening, {}, change[row["day"]].notna().to_numpy(), ("change", row["day"]))],
    )


def transitions(screening: Screening) -> Result:
    """People by their `first` and `second` day's status."""
    if (intake := _intake_by_day(screening)) is None:
        return nothing()
    first, second = (_status(screening, intake[:, day]) for day in (0, 1))
    both = screening.rows[(first.codes >= 0) & (second.codes >= 0)]
    keys = ("first", "second")
    return Result(
        cross_counts(first, second),
        keys,
        lambda row: [Basis(both, "single 1"), Basis(both, "single 2")],
        sums=Counts(keys),
    )


def transition_kappa(screening: Screening) -> Result:
    if (intake := _intake_by_day(screening)) is None:
        return nothing()
    first, second = (_status(screening, intake[:, day]) for day in (0, 1))
    both = screening.rows[(first.codes >= 0) & (second.codes >= 0)]
    table = pd.DataFrame([{"days": "1 and 2", "n": len(both)} | kappa(screening.design, first, second)])
    return Result(table, ["days"], lambda row: [Basis(both, "kappa of days")])


def days_for_precision(screening: Screening) -> int:
    return int(np.ceil((1.96 * screening.variation.cv / PERSONAL_PRECISION) ** 2))


def variance_components(screening: Screening) -> Result:
    """Moment estimates among people with two or more days, by sex and life stage, as standard deviations."""
    people, days = screening.people, screening.days
    count, mean, squares = person_moments(days["person"].to_numpy(), days["energy_mj"].to_numpy(), len(people))
    if (repeats := count > 1).sum() < _MIN_REPEATERS:
        return nothing()
    by = {name: values[repeats] for name, values in with_margins(people, "life_stage", "sex")[-1].items()}
    design, within = screening.design.subset(repeats), squares[repeats] / (count[repeats] - 1)
    centres = means(design, pd.DataFrame({"mean": mean[repeats]}), by)
    group = by["life_stage"].cat.codes.to_numpy() * 2 + by["sex"].cat.codes.to_numpy()
    centre, size = centres["mean"].to_numpy()[group], centres["n"].to_numpy()[group]
    between = (mean[repeats] - centre) ** 2 * size / np.maximum(size - 1, 1) - within / count[repeats]
    table = centres[["life_stage", "sex", "n"]].copy()
    for name, values in (("within", within), ("between", between)):
        found = means(design, pd.DataFrame({name: values}), by)[["mean", "ci_low", "ci_high"]]
        table[[f"{name}_sd", f"{name}_low", f"{name}_high"]] = np.sqrt(found.clip(lower=0))
    table["ratio"] = (table["within_sd"] / table["between_sd"].where(table["between_sd"] > 0)) ** 2
    table["days_to_rank"] = np.ceil(table["ratio"] * RANKING_CORRELATION**2 / (1 - RANKING_CORRELATION**2)).clip(
        lower=1
    )
    table = in_unit(
        table[table["n"] >= _MIN_REPEATERS], screening.study, list(table.filter(regex="^(within|between)_"))
    )
    return Result(table, ["life_stage", "sex", "unit"], lambda row: [basis(screening, row, repeats, "variance")])
