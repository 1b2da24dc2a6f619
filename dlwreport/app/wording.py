"""The page's names for columns and parameters, and messages worded by those names and by its own controls."""

import re

from dlwreport.ingest.fields import FIELDS
from dlwreport.messages import Message
from dlwreport.report.catalogue import names

LABELS, _CAUSES, _REMEDIES = names("page_labels"), names("page_causes"), names("page_remedies")
_WITHOUT_CONTROLS = names("page_remedies_without_controls")
NEEDED = {
    "id": "Person’s ID",
    "sex": "Sex",
    "age": "Age",
    "weight_kg": "Body weight",
    "height_cm": "Height",
    "energy_mj": "Energy intake",
}
NAMES = NEEDED | {
    "day": "Day or recall number",
    "date": "Date of the recall",
    "survey_weight": "Survey weight",
    "first_day_weight": "Survey weight for the first day alone",
    "joint_weight": "Survey weight for two waves together",
    "round": "Round, where people took part again",
    "wave": "Wave of a rolling survey",
    "self_reported": "Whether weight and height are self-reported",
    "psu": "Cluster (PSU)",
    "food": "Food, where rows are foods",
    "n_days": "Number of days in a mean",
    "length_cm": "Length, lying (cm)",
    "elevation_m": "Elevation",
    "pal": "Physical activity level",
    "measured_bmr_mj": "Measured BMR",
    **{f"{name}_g": f"{name.capitalize()} (g)" for name in ("protein", "fat", "carbohydrate", "alcohol")},
}
_UNITS = {"age": "years", "in": "inches", "kj": "kJ", "mj": "MJ"}


def name_of(quantity: str) -> str:
    return NAMES.get(quantity) or quantity.replace("_", " ").capitalize()


def units_of(quantity: str) -> dict[str, str]:
    """Each plain column that can supply it, with its unit."""
    suffixes = {name: name.rpartition("_")[2] for name, each in FIELDS.items() if each.quantity == quantity}
    return {name: _UNITS.get(suffix, suffix) for name, suffix in suffixes.items()}


def describe(field: str) -> str:
    if field not in FIELDS:
        return field
    units = units_of(quantity := FIELDS[field].quantity)
    return f"{name_of(quantity)}, in {units[field]}" if len(units) > 1 else name_of(quantity)


def _on_the_page(name: str) -> str | None:
    return LABELS.get(name) or (describe(name) if name in FIELDS else None)


def named(name: str) -> str:
    """A parameter or a plain column, in quotation marks."""
    return f"“{_on_the_page(name) or name}”"


def worded(message: str, has_controls: bool = False) -> str:
    """Where controls stand for the command line's remedy, it is left out."""
    if isinstance(message, Message):
        code, facts = message.code, message.facts | {"field": named(str(message.facts.get("field")))}
        cause = _CAUSES[code].format_map(facts) if code in _CAUSES else message.cause
        remedy = "" if has_controls else _WITHOUT_CONTROLS.get(code, message.remedy)
        message = f"{cause} {_REMEDIES.get(code, remedy)}".rstrip().replace(": Input should", ": it should")
    return re.sub(r"`([^`]*)`", lambda found: named(found[1]) if _on_the_page(found[1]) else found[1], message)
