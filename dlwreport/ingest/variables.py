"""Settling each column's role, unit and label. This is the one place where a name is taken apart."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from dlwreport.ingest.extract import Extract
from dlwreport.ingest.fields import FIELDS, key_of
from dlwreport.ingest.groups import category_names
from dlwreport.ingest.mapping import GROUP, REPLICATE
from dlwreport.model.variables import Level, Role, Variable
from dlwreport.reference import NUTRIENTS

_INTAKE_UNITS = {"g": "g", "mg": "mg", "ug": "µg", "mcg": "µg", "iu": "IU", "ml": "ml"}
_INTAKE_UNITS |= {"kcal": "kcal", "kj": "kJ", "mj": "MJ"}
_BODY_UNITS = {"in": "inches"} | {unit: unit for unit in ("kg", "lb", "cm", "mm", "m", "ft", "months")}
_LABELS = {name: nutrient.label for name, nutrient in NUTRIENTS.items()} | {
    "id": "ID",
    "psu": "PSU",
    "pal": "PAL",
    "n_days": "Number of days",
    "measured_bmr": "Measured BMR",
    "triceps": "Triceps skinfold",
}
_ROLES: dict[Role, tuple[str, ...]] = {
    "key": ("id", "round", "food"),
    "design": ("survey_weight", "first_day_weight", "joint_weight", "wave", "stratum", "psu"),
    "time": ("day", "date", "weekday", "weekend", "n_days", "days_completed"),
    "energy": ("energy_kcal", "energy_kj", "energy_mj"),
}
_CLOSING_BRACKETS = re.compile(r"(.+?)\s*\(([^()]+)\)")


def describe(
    extracts: Sequence[Extract], groups: pd.DataFrame, nutrients: Sequence[str], labels: Mapping[str, str]
) -> dict[str, Variable]:
    """Every column, both as the files give it (`weight_lb`) and as the Survey holds it (`weight_kg`)."""
    titles = {name: title for table in extracts for name, title in table.titles.items() if name not in FIELDS}
    supplied = [
        name
        for table in extracts
        for quantity, field in table.fields.items()
        if not quantity.startswith((GROUP, REPLICATE))
        for name in (quantity, field)
    ]
    variables = {}
    for name in dict.fromkeys([*supplied, *nutrients, *groups]):
        if name in groups:
            variable = replace(_from_name(name, "group", "person"), categories=tuple(groups[name].cat.categories))
        else:
            variable = _from_name(name, *_role_and_level(name, nutrients))
        if name in labels:
            variable = replace(_titled(variable, labels[name]), heading=labels[name])
        elif name in titles and key_of(titles[name]) != key_of(name):
            variable = _titled(variable, titles[name])
        variables[name] = variable
    return variables


def nutrient_named(name: str, title: str = "") -> Variable:
    """As far as its name and title tell, before any cell is read."""
    variable = _from_name(name, "nutrient", "day")
    return _titled(variable, title) if title else variable


def _role_and_level(name: str, nutrients: Sequence[str]) -> tuple[Role, Level]:
    per_day = (FIELDS[name].per_day or name == "day") if name in FIELDS else name in nutrients
    level: Level = "day" if per_day else "person"
    if name == "food":
        level = "food"
    otherwise: Role = "nutrient" if per_day else "characteristic"
    return next((role for role, names in _ROLES.items() if name in names), otherwise), level


def _from_name(name: str, role: Role, level: Level) -> Variable:
    stem, _, suffix = name.rpartition("_")
    if stem and suffix in _INTAKE_UNITS and role != "group":
        unit = f"{_INTAKE_UNITS[suffix]}/d"
    elif stem and suffix in _BODY_UNITS and (role == "characteristic" or name in FIELDS):
        unit = _BODY_UNITS[suffix]
    else:
        stem, unit = name, "years" if name == "age" else ""
    # A name with capitals of its own is a header, and stays as it is written.
    words = stem.replace("_", " ").capitalize() if stem.islower() and "{" not in stem else stem
    label = _LABELS.get(stem) or re.sub(r"(?<=^Vitamin )[a-z]\d*\b", lambda letter: letter[0].upper(), words)
    return Variable(name, role, level, label, _heading(label, unit), unit, tuple(category_names(name).values()))


def _titled(variable: Variable, title: str) -> Variable:
    """With the user's or the file's label. A nutrient's may end in its unit, as Vitamin A (µg RAE/d) does."""
    found = _CLOSING_BRACKETS.fullmatch(title)
    if (
        found
        and variable.role == "nutrient"
        and re.match(r"([mµμuk]|mc)?(gm?|l|J|cal)\b|IU\b", found[2], re.IGNORECASE)
    ):
        return replace(variable, label=found[1], unit=found[2], heading=title)
    return replace(variable, label=title, heading=_heading(title, variable.unit))


def _heading(label: str, unit: str) -> str:
    return f"{label} ({unit})" if unit else label
