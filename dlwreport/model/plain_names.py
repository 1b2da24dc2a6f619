"""What a name in a model stands for: one of our plain names, or a column of the user's own."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dlwreport.model.survey import Survey


class Meaning(Enum):
    ENERGY = auto()
    NUTRIENT = auto()
    # A number about a person, and a class of people.
    MEASURE = auto()
    CLASS = auto()
    OWN_NUMBERS = auto()
    # The user's categories, or a further nutrient; or nothing that the survey has.
    OTHER = auto()


@dataclass(frozen=True)
class PlainName:
    """One that `gives_way` is worked out only where the files have no column of its name."""

    meaning: Meaning
    gives_way: bool = False


# What a model may name without a column of that name.
PLAIN_NAMES = {
    **dict.fromkeys(("energy_mj", "energy_kj", "energy_kcal"), PlainName(Meaning.ENERGY)),
    **dict.fromkeys(("protein_g", "fat_g", "carbohydrate_g"), PlainName(Meaning.NUTRIENT)),
    **dict.fromkeys(("protein_percent", "fat_percent", "carbohydrate_percent"), PlainName(Meaning.NUTRIENT)),
    **dict.fromkeys(("age", "weight_kg", "height_cm"), PlainName(Meaning.MEASURE)),
    "bmi": PlainName(Meaning.MEASURE, gives_way=True),
    "sex": PlainName(Meaning.CLASS),
    **dict.fromkeys(("bmi_class", "age_group", "age_band"), PlainName(Meaning.CLASS, gives_way=True)),
}


def plain_meaning(name: str) -> Meaning:
    """Before the files are read."""
    return PLAIN_NAMES[name].meaning if name in PLAIN_NAMES else Meaning.OTHER


def is_plain_intake(name: str) -> bool:
    """Every survey is searched for these."""
    return plain_meaning(name) in (Meaning.ENERGY, Meaning.NUTRIENT)


def may_be_own(name: str) -> bool:
    """Whether the files are searched for a column of this name."""
    return name not in PLAIN_NAMES or PLAIN_NAMES[name].gives_way


def is_measure(name: str) -> bool:
    """A model takes it as a number, even where it is also a group, in bands."""
    return plain_meaning(name) is Meaning.MEASURE


def has_own_categories(name: str, survey: Survey) -> bool:
    is_read = name in survey.study.model_columns and name in survey.groups
    return is_read and name not in survey.numbers and not is_measure(name)


def meaning_in(survey: Survey, name: str) -> Meaning:
    if name in survey.numbers:
        return Meaning.OWN_NUMBERS
    return Meaning.OTHER if has_own_categories(name, survey) else plain_meaning(name)
