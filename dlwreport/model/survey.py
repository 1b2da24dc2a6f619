"""A survey as read: one row a person, one row a person-day, and what happened on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import numpy as np
import pandas as pd

from dlwreport.messages import Message
from dlwreport.model.study import Study
from dlwreport.model.variables import Variable

MACRONUTRIENTS = ("protein", "fat", "carbohydrate")
WAVE_TIME = "wave:year"
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DOUBTS = ("listed_value_absent", "listed_pair", "replicates_unused", "na_is_a_label")


@dataclass(frozen=True)
class Note:
    """Something done to the data. The count stays out of the text, so that a small one can be hidden."""

    text: Message
    count: int | None = None


class Shape(StrEnum):
    """What one row of a table holds."""

    PEOPLE = "people"
    DAYS = "days"
    FOODS = "foods"
    WIDE = "a column a day"
    MEANS = "person means"
    UNUSED = "not used"


@dataclass(frozen=True)
class Source:
    """One table that was read. `columns` maps each plain name to the headers that supplied it."""

    name: str
    path: Path | None
    sha256: str
    rows: int
    shape: Shape
    columns: dict[str, list[str]]


@dataclass(frozen=True, repr=False)
class Survey:
    """What `read_survey` returns.

    `people` has the plain person columns in standard units, with `female` (1 or 0) for sex and `fault`
    for the reason that a record cannot be used. `groups` has the user's grouping columns, row for row,
    as ordered categoricals with NaN for no answer. `numbers` has those among them that models take as numbers.
    `recalls` goes row for row with `days`: `day` as the user wrote it and, where the files have them, `date` (a
    timestamp) and the categoricals `interviewer`, `team` and `mode`.
    `foods` has the food rows of those days, if any: `day` (a row of `days`), `energy_mj` and, where the files have
    them, `amount_g` and the categoricals `food`, `food_group`, `meal` and `occasion` (which tells a day's meals apart).
    `days` has the usable days: `person` (a row of `people`), `order` (1 for the person's first recorded day),
    `n_days` (over 1 where the row is a mean), `weekday` (0 is Monday), `weekend`, `elapsed` (days since the
    first; NaN if unknown), `energy_mj` and nutrients. `variables` describes these columns, and those that
    `sources` name. `supplements` has, row for row with `people`, the mean daily dose of each nutrient that has a total
    intake, under its name in `days` and in its unit.
    `incomplete` has the `person` and `interviewer` of each recall that was made, but left out for lack of energy.
    `impossible` has the values that were blanked: `person`, `day` (a row of `days`, or -1), `what` and `value`.
    """

    study: Study
    people: pd.DataFrame
    days: pd.DataFrame
    groups: pd.DataFrame
    variables: Mapping[str, Variable]
    replicate_weights: np.ndarray | None = None
    name: str | None = None
    sources: tuple[Source, ...] = ()
    notes: tuple[Note, ...] = ()
    cautions: tuple[Message, ...] = ()
    supplements: pd.DataFrame = field(default_factory=pd.DataFrame)
    numbers: pd.DataFrame = field(default_factory=pd.DataFrame)
    recalls: pd.DataFrame = field(default_factory=pd.DataFrame)
    foods: pd.DataFrame = field(default_factory=pd.DataFrame)
    incomplete: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=["person", "interviewer"]))
    impossible: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=["person", "day", "what", "value"]))
    frame: pd.DataFrame | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"<Survey: {len(self.people):,} people, {int(self.days['n_days'].sum()):,} days>"

    @property
    def is_weighted(self) -> bool:
        supplied = {name for source in self.sources for name in source.columns}
        return self.study.weighted and bool(supplied & {"survey_weight", "first_day_weight"})

    @property
    def doubts(self) -> list[Message]:
        """The notes that may mean a mistake in the study, for those who see no other notes."""
        return [note.text for note in self.notes if note.text.code in _DOUBTS]

    def label(self, name: str) -> str:
        """The reader's name for a column, with its unit."""
        return self.variables[name].heading if name in self.variables else self.study.labels.get(name, name)
