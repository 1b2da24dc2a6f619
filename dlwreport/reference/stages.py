"""Each person's life stage, and the value that a table has for it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dlwreport.model.adequacy import OwnValue
from dlwreport.model.survey import Survey
from dlwreport.reference.sets import ByAge, ReferenceSet, load_set, reference_set

MATERNAL = ("pregnant", "lactating")


class People:
    """`who` marks those who are male, female, pregnant or lactating: one each, or none if age or sex is unknown.

    Only those `among` are marked, so that nothing is said of anyone else.
    """

    def __init__(self, survey: Survey, among: np.ndarray | bool = True) -> None:
        self._table = survey.people
        self.age, female = self.column("age"), self.column("female")
        self._ages, self._which_age = np.unique(self.age, return_inverse=True)
        is_male, is_female = ((female == code) & (self.age >= 0) & among for code in (0, 1))
        pregnant = is_female & (self.column("pregnant") == 1)
        lactating = is_female & (self.column("lactating") == 1) & ~pregnant
        self.who = {
            "male": is_male,
            "female": is_female & ~pregnant & ~lactating,
            "pregnant": pregnant,
            "lactating": lactating,
        }
        group = np.select(list(self.who.values()), range(len(self.who)), len(self.who))
        self._cell = group * len(self._ages) + self._which_age

    def column(self, name: str) -> np.ndarray:
        return self._table[name].to_numpy(float, na_value=np.nan) if name in self._table else self.blank()

    def blank(self) -> np.ndarray:
        return np.full(len(self._table), np.nan)

    def band(self, starts: Sequence[float]) -> np.ndarray:
        """The place of each person's age band; -1 below the first."""
        return np.searchsorted(starts, self._ages, side="right")[self._which_age] - 1

    def look_up(self, row: ByAge, within: ReferenceSet) -> np.ndarray:
        """NaN where the row has no value. A mother outside the maternal ages takes the nearest."""
        by_group = np.full((len(self.who) + 1, len(self._ages)), np.nan)
        for at, group in enumerate(self.who):
            values = getattr(row, group)
            if group in MATERNAL:
                starts: Sequence[float] = [0, *within.maternal_ages[1:]]
            else:
                starts, values = row.ages or within.ages, row.both if values is None else values
            by_band = np.append(np.broadcast_to(np.array(values, float), len(starts)), np.nan)
            by_group[at] = by_band[np.searchsorted(starts, self._ages, side="right") - 1]
        return by_group.take(self._cell)

    def include(self, whom: str | int | None) -> bool:
        """Whether anyone is of that life stage, or under that age."""
        if isinstance(whom, str):
            return bool(self.who[whom].any())
        return bool(((self.who["male"] | self.who["female"]) & (self.age < whom)).any()) if whom else True

    def named_by(self, value: OwnValue) -> np.ndarray:
        group = value.life_stage or value.sex
        members = self.who[group] if group else self.who["male"] | self.who["female"]
        return members & (self.age >= value.min_age) & (self.age < (value.max_age or np.inf))


def life_stages(survey: Survey) -> pd.Categorical:
    """The reference set's group for each row of `survey.people`; NaN where age or sex is unknown."""
    within, people = load_set(reference_set(survey)), People(survey)
    ages, band = within.ages, people.band(within.ages)
    spans = [*(f"{age}-{ages[at + 1] - 1}" for at, age in enumerate(ages[:-1])), f"{ages[-1]}+"]
    parted = ages.index(within.sexes_from)
    either = people.who["male"] | people.who["female"]
    groups = {"infants": either & (band < 0)}
    groups |= {f"children {spans[at]}": either & (band == at) for at in range(parted)}
    for sex in ("male", "female"):
        groups |= {f"{sex} {spans[at]}": people.who[sex] & (band == at) for at in range(parted, len(ages))}
    groups |= {stage: people.who[stage] for stage in MATERNAL}
    return pd.Categorical.from_codes(np.select(list(groups.values()), range(len(groups)), -1), list(groups), True)
