"""A whole cycle, site, table or age group that would drop out, though the user did not ask for that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from dlwreport.ingest.causes import strictest_filter
from dlwreport.ingest.days import intake_columns
from dlwreport.ingest.extract import Extract
from dlwreport.ingest.ids import id_texts
from dlwreport.ingest.listed_values import refusals
from dlwreport.ingest.mapping import GROUP
from dlwreport.ingest.parts import Division
from dlwreport.ingest.tables import Inputs
from dlwreport.messages import Message
from dlwreport.model.study import Study

_AGE_CUTS = (0, 1, 2, 5, 10, 18, 65, 75)
_FEWEST = 5
# A small part may lose everyone to the gaps that the rest of the survey has too.
_BY_CHANCE = 1e-4
_WORDS = {"sex": "sex", "age": "age", "weight_kg": "body weight", "height_cm": "height"}

Part = tuple[Message, np.ndarray]


@dataclass
class Dropouts:
    study: Study
    inputs: Inputs
    extracts: Sequence[Extract]
    persons: Sequence[np.ndarray]
    people: pd.DataFrame

    def problems(self, days: pd.DataFrame, divisions: Sequence[Division], needed: Sequence[str]) -> list[Message]:
        if mistaken := refusals([each for table in self.extracts for each in table.listed]):
            return mistaken
        has_days = np.bincount(days["person"], minlength=len(self.people)) > 0
        lacks = self._lacks(needed)
        wanted = self._wanted(has_days)
        lost = wanted & (self.people["fault"].notna().to_numpy() | lacks.any(axis=1).to_numpy())
        lost |= wanted & ~has_days & has_days.any()
        found, named = [], np.zeros(len(lost), bool)
        for part, members in self._parts(divisions, lost) if _FEWEST <= lost.sum() < wanted.sum() else ():
            members = members[wanted[members]]
            if len(members) < _FEWEST or not lost[members].all() or named[members].all():
                continue
            if ((lost.sum() - len(members)) / (wanted.sum() - len(members))) ** len(members) < _BY_CHANCE:
                named[members] = True
                cause = self._cause(members, lacks, has_days)
                found.append(Message("part_drops_out", part=part, count=len(members), why=cause))
        return found or list(self._tables_without_days(wanted))

    def _lacks(self, needed: Sequence[str]) -> pd.DataFrame:
        people = self.people.rename(columns={"female": "sex"})
        lacks = pd.DataFrame(
            {word: people[name].isna() for name, word in _WORDS.items() if name in needed}, people.index
        )
        if self.study.weighted:
            first = self.study.days == "first" and "first_day_weight" in people
            lacks["survey weight"] = ~(people["first_day_weight" if first else "survey_weight"] > 0)
        return lacks

    def _wanted(self, has_days: np.ndarray) -> np.ndarray:
        wanted = self.people["kept"].to_numpy(bool) & ~(self.people["age"] < self.study.min_age).to_numpy()
        for condition in self.study.exclude:
            wanted &= (self.people[condition] != 1).to_numpy()
        for table, person in zip(self.extracts, self.persons, strict=True):
            filtered = person[self._filtered_by_user(table)]
            wanted[filtered[~has_days[filtered]]] = False
        return wanted

    def _filtered_by_user(self, table: Extract) -> np.ndarray:
        filtered = np.zeros(len(table.people), bool)
        for verdict in table.verdicts:
            if verdict.rule in getattr(self.study, verdict.setting):
                filtered |= ~verdict.passed
        return filtered

    def _parts(self, divisions: Sequence[Division], lost: np.ndarray) -> Iterator[Part]:
        """Each part's name and people."""
        everyone = self.people.index.to_numpy()
        waves, *others = divisions
        yield from _by_value(*waves, lost)
        for table, person in zip(self.extracts, self.persons, strict=True):
            yield Message("part_table", file=table.name), np.unique(person)
        for file in self.inputs.unused:
            if "id" in file.map.columns and file.map.columns.keys() & {"day", "date", "food"}:
                at = file.map.columns["id"][0].position
                listed = self.people["id"].isin(id_texts(file.sheet.read({at: "id"})[at]))
                yield Message("part_unused_table", file=file.sheet.name), everyone[listed]
        for division in others:
            yield from _by_value(*division, lost)
        for name in self.study.groupings:
            if GROUP + name in self.people:
                yield from _by_value(name, self.people[GROUP + name], everyone, lost)
        yield from self._age_groups(lost)

    def _age_groups(self, lost: np.ndarray) -> Iterator[Part]:
        """Neighbours that are all lost make one group."""
        age, run = self.people["age"].to_numpy(), np.zeros(len(lost), bool)
        for lowest, highest in pairwise((*_AGE_CUTS, np.inf)):
            band = (age >= max(lowest, self.study.min_age)) & (age < highest) & self.people["kept"].to_numpy(bool)
            ends = not lost[band].all()
            run |= band & (not ends)
            if run.any() and (ends or highest == np.inf):
                yield Message("part_ages", lowest=int(age[run].min()), highest=int(age[run].max())), np.flatnonzero(run)
                run = np.zeros(len(lost), bool)

    def _cause(self, members: np.ndarray, lacks: pd.DataFrame, has_days: np.ndarray) -> Message:
        """The reason that holds for most of them."""
        counts = {Message("they_lack", what=what): count for what, count in lacks.iloc[members].sum().items()}
        faults = Counter(Message("their_fault", reason=each) for each in self.people["fault"].iloc[members].dropna())
        rows = [(table, np.isin(person, members)) for table, person in zip(self.extracts, self.persons, strict=True)]
        strictest = strictest_filter(rows)
        no_days = strictest[0].cause(strictest[1]) if strictest else Message("they_lack", what="day of intake")
        counts = {**faults, no_days: (~has_days[members]).sum() * has_days.any(), **counts}
        return max(counts, key=lambda cause: counts[cause])

    def _tables_without_days(self, wanted: np.ndarray) -> Iterator[Message]:
        """Its people may well have other days, as where a second day's file is all unusable."""
        for table, person in zip(self.extracts, self.persons, strict=True):
            rows = wanted[person] & ~self._filtered_by_user(table)
            if table.days is None or "energy_mj" not in intake_columns(table.days) or rows.sum() < _FEWEST:
                continue
            if not (table.days["usable"] & table.days["energy_mj"].notna()).any():
                strictest = strictest_filter([(table, rows)])
                cause = strictest[0].cause(rows) if strictest else Message("they_lack", what="value for energy")
                yield Message("table_drops_out", file=table.name, why=cause)


def _by_value(column: str, values: pd.Series, person: np.ndarray, lost: np.ndarray) -> Iterator[Part]:
    codes, distinct = pd.factorize(values)
    known = codes >= 0
    for code in np.flatnonzero(np.bincount(codes[known & lost[person]]) >= _FEWEST):
        yield Message("part_value", column=column, value=distinct[code]), np.unique(person[codes == code])
