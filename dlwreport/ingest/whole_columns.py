"""Faults of a whole column: a wrong unit, swapped columns, reversed sex codes."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from dlwreport.equations.body import MJ_PER, Body
from dlwreport.equations.growth import typical_bmi
from dlwreport.equations.resting import RESTING
from dlwreport.ingest.fields import FIELDS
from dlwreport.ingest.origins import Origins
from dlwreport.ingest.synonyms import SYNONYMS
from dlwreport.messages import Message
from dlwreport.model.layout import Layout
from dlwreport.model.survey import MACRONUTRIENTS

_ENOUGH_PEOPLE, _ENOUGH_FOR_A_MEDIAN = 5, 20_000
_ADULT_HEIGHT_CM = (135, 205)
_STRAY_SHARE = 0.02
# As a multiple of resting expenditure: too little for most people's whole day.
_PART_OF_A_DAY = 0.85


def column_faults(people: pd.DataFrame, days: pd.DataFrame, layout: Layout, origins: Origins) -> list[Message]:
    """`layout.trust` names the checks that the user has waived for an unusual population."""
    # Evenly spaced rows settle a median as well as millions do.
    days, spaced = (frame[:: 1 + len(frame) // _ENOUGH_FOR_A_MEDIAN] for frame in (days, people))
    found = {"body_size": list(_body_size(spaced, origins))}
    if "energy_mj" in days and (not found["body_size"] or "body_size" in layout.trust):
        found["energy"] = list(_energy(people, days, layout, origins))
    if "energy_mj" in days and (not found.get("energy") or "energy" in layout.trust):
        found["macronutrients"] = list(_macronutrients(days, layout, origins))
    found["sex"] = list(_sex(people, origins))
    return [problem for check, problems in found.items() if check not in layout.trust for problem in problems]


def _median(values: pd.Series | np.ndarray) -> float:
    known = np.asarray(values)[np.isfinite(values) & (values > 0)]
    return float(np.median(known)) if known.size else np.nan


def _bodies(people: pd.DataFrame) -> Body:
    """Without the values that the range checks, which come later, will take out as unreadable or negative."""
    size, age = people[["weight_kg", "height_cm"]], people["age"]
    return Body.of(size.where(size > 0).assign(age=age.where(age >= 0), female=people["female"]))


def _unit_that_fits(quantity: str, found: float, expected: float, origins: Origins) -> Message:
    """A remedy that names the other unit, if that brings `found` within a factor of 1.7 of `expected`."""
    for each in FIELDS.values():
        ratio = found * each.factor / origins.factor(quantity) / expected
        if each.quantity == quantity and each.name != origins.field_name(quantity) and 1 / 1.7 < ratio < 1.7:
            unit = {"kj": "kJ", "mj": "MJ"}.get(suffix := each.name.rpartition("_")[2], suffix)
            return Message("unit_that_fits", unit=unit, field=each.name, column=origins.header(quantity))
    return Message("no_unit_fits")


def _as_written(quantity: str, value: float, origins: Origins) -> float:
    return value / origins.factor(quantity)


def _least_height(age: Any) -> Any:
    return np.minimum(45 + 5 * age, 125)


def _too_small_for_their_age(people: pd.DataFrame) -> pd.Series:
    """A young child's body, in proportion, at an age that would fit it as months."""
    age, weight, height = people["age"], people["weight_kg"], people["height_cm"]
    if height.isna().all():
        return age.between(18, 72) & weight.between(5, 22)
    in_proportion = (weight / (height / 100) ** 2).between(10, 25)
    return (age >= 6) & (height >= 45) & (height < _least_height(age)) & (weight < 30) & in_proportion


def _body_size(people: pd.DataFrame, origins: Origins) -> Iterator[Message]:
    """Heights are judged by the ages, and weights by both, so only the first fault is told."""
    return islice(chain(_ages(people, origins), _heights(people, origins), _weights(people, origins)), 1)


def _ages(people: pd.DataFrame, origins: Origins) -> Iterator[Message]:
    age = _median(people["age"])
    if age > 105:
        hint = _unit_that_fits("age", age, age / 12, origins)
        yield origins.where("age").problem(
            "odd_ages",
            field=origins.field_name("age"),
            median=_as_written("age", age, origins),
            hint=hint,
            trust="body_size",
        )
        return
    small = _too_small_for_their_age(people)
    if origins.field_name("age") == "age" and small.sum() >= max(_ENOUGH_PEOPLE, _STRAY_SHARE * len(people)):
        yield origins.where("age").problem(
            "ages_in_months",
            count=int(small.sum()),
            age=_median(people["age"][small]),
            weight=_median(people["weight_kg"][small]),
            trust="body_size",
        )


def _adults_or_else_everyone(people: pd.DataFrame) -> tuple[pd.DataFrame, bool]:
    """And whether they are the adults."""
    adults = people[people["age"] >= 18]
    are_enough = len(adults) >= min(len(people), _ENOUGH_PEOPLE)
    return adults if are_enough else people, are_enough


def _heights(people: pd.DataFrame, origins: Origins) -> Iterator[Message]:
    age = _median(people["age"])
    sample, grown = _adults_or_else_everyone(people)
    height, weight = _median(sample["height_cm"]), _median(sample["weight_kg"])
    lowest, highest = _ADULT_HEIGHT_CM if grown else (_least_height(age), 205)
    if height < lowest or height > highest:
        if lowest <= weight / origins.factor("weight_kg") <= highest and height > 12:
            yield origins.where("height_cm").problem(
                "weight_and_height_swapped",
                field=origins.field_name("height_cm"),
                median=_as_written("height_cm", height, origins),
                other_column=origins.header("weight_kg"),
                other_median=_as_written("weight_kg", weight, origins),
                trust="body_size",
            )
        else:
            expected = 168 if grown else min(75 + 6 * age, 168)
            hint = _unit_that_fits("height_cm", height, expected, origins)
            yield origins.where("height_cm").problem(
                "odd_heights",
                field=origins.field_name("height_cm"),
                median=_as_written("height_cm", height, origins),
                age=age,
                hint=hint,
                trust="body_size",
            )


def _weights(people: pd.DataFrame, origins: Origins) -> Iterator[Message]:
    body = _bodies(people)
    relative = _median(body.bmi / typical_bmi(body))
    margin = 1 if len(people) >= _ENOUGH_PEOPLE else 1.3
    if relative > 2 * margin or relative < 0.68 / margin:
        sample, _ = _adults_or_else_everyone(people)
        hint = _unit_that_fits("weight_kg", relative, 1.15, origins)
        yield origins.where("weight_kg").problem(
            "odd_weights",
            field=origins.field_name("weight_kg"),
            median=_as_written("weight_kg", _median(sample["weight_kg"]), origins),
            bmi=_median(body.bmi),
            hint=hint,
            trust="body_size",
        )


def _energy(people: pd.DataFrame, days: pd.DataFrame, layout: Layout, origins: Origins) -> Iterator[Message]:
    resting = RESTING["schofield_weight"].predict(_bodies(people.iloc[days["person"]]))
    resting = np.where(np.isnan(resting), _median(resting) if np.isfinite(resting).any() else 6.0, resting)
    ratio = _median(days["energy_mj"] / resting)
    lowest, highest = (0.5, 3.3) if days["person"].nunique() >= _ENOUGH_PEOPLE else (0.15, 4.2)
    hint = _unit_that_fits("energy_mj", ratio, 1.35, origins)
    days_are_repeats = "day" not in layout.columns and origins.header("day") in SYNONYMS["tools"]["day"]
    if days_are_repeats and lowest / 5 < ratio < _PART_OF_A_DAY and hint.code != "unit_that_fits":
        if not any(isinstance(each, Message) and each.code == "repeats_are_meals" for each in origins.problems):
            yield origins.where("day").problem("repeats_too_small", ratio=ratio, trust="energy")
    elif ratio < lowest or ratio > highest:
        median = _median(days["energy_mj"])
        yield origins.where("energy_mj").problem(
            "odd_energy",
            field=origins.field_name("energy_mj"),
            median=_as_written("energy_mj", median, origins),
            ratio=ratio,
            hint=hint,
            trust="energy",
        )


def _macronutrients(days: pd.DataFrame, layout: Layout, origins: Origins) -> Iterator[Message]:
    if not all(f"{name}_g" in days for name in MACRONUTRIENTS):
        return
    energy = days["energy_mj"].where(days["energy_mj"] > 0) / MJ_PER["kcal"]
    shares = {name: days[f"{name}_g"] * getattr(layout.energy_factors, name) / energy for name in MACRONUTRIENTS}
    total = _median(sum(shares.values()))
    headers = [origins.header(f"{name}_g") for name in MACRONUTRIENTS]
    if total < 0.7 or total > 1.25:
        hint = _unit_that_fits("energy_mj", 1 / total, 1, origins)
        yield origins.where("energy_mj").problem(
            "macronutrients_do_not_add_up", columns=headers, share=total, hint=hint, trust="macronutrients"
        )
    elif (protein := _median(shares["protein"])) > max(0.35, _median(shares["carbohydrate"])):
        yield origins.where("protein_g").problem(
            "macronutrients_swapped", columns=headers, share=protein, trust="macronutrients"
        )


def _sex(people: pd.DataFrame, origins: Origins) -> Iterator[Message]:
    pregnant = people.loc[(people["pregnant"] == 1) | (people["lactating"] == 1), "female"]
    if 0 < (men := int((pregnant == 0).sum())) >= (pregnant == 1).sum():
        yield origins.where("sex").problem("pregnant_men", count=men, trust="sex")
        return
    adults = people.loc[(people["age"] >= 18) & people["height_cm"].between(120, 230), ["female", "height_cm"]]
    heights = adults.groupby("female")["height_cm"].agg(["mean", "var", "count"])
    if len(heights) == 2 and heights["count"].min() >= _ENOUGH_PEOPLE:
        taller_by = heights["mean"][1] - heights["mean"][0]
        if taller_by > max(2, 3 * np.sqrt((heights["var"] / heights["count"]).sum())):
            yield origins.where("sex").problem("women_taller", cm=taller_by, trust="sex")
