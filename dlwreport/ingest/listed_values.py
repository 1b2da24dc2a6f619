"""Lists under `keep` and `usable` that select other people than were meant: a misspelling, or a range as two values."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import pandas as pd

from dlwreport.ingest.cells import as_text, comparable
from dlwreport.ingest.synonyms import folded
from dlwreport.messages import Message

# East and West are 0.75 alike, Sud and Sudd 0.86.
_ALIKE = 0.8
_FEWEST_BETWEEN = 3
_MOST_CODES = 10


@dataclass(frozen=True)
class Listed:
    """The user's list for one column. `cells` are the column's distinct values, and `labels` go by comparable code."""

    setting: str
    rule: str
    values: Sequence[str]
    cells: Sequence[object]
    labels: Mapping[str, str]
    is_measurement: bool


def refusals(lists: Sequence[Listed]) -> list[Message]:
    return [each for each in _faults(lists) if each.code in ("listed_value_misspelt", "listed_range")]


def remarks(lists: Sequence[Listed]) -> list[Message]:
    """What may well be meant, such as a region whose interviews are still to come."""
    return [each for each in _faults(lists) if each.code in ("listed_value_absent", "listed_pair")]


def _faults(lists: Sequence[Listed]) -> Iterator[Message]:
    """A rule is judged over every table that has its column."""
    for (setting, rule), first in {(each.setting, each.rule): each for each in lists}.items():
        columns = [each for each in lists if (each.setting, each.rule) == (setting, rule)]
        labels = {code: label for each in columns for code, label in each.labels.items()}
        found = {comparable(cell): as_text(cell) for each in columns for cell in each.cells}
        found |= {comparable(labels[code]): labels[code] for code in found.keys() & labels.keys()}
        if not labels and (ends := _ends_of_range(first, found)):
            low, high = ends
            if any(each.is_measurement for each in columns):
                yield Message("listed_range", setting=setting, column=rule, low=low, high=high)
            elif len(found) > _MOST_CODES:
                yield Message("listed_pair", setting=setting, column=rule, low=low, high=high)
        listed = {comparable(value): value for value in first.values}
        absent = [value for key, value in listed.items() if key not in found]
        declared = set(map(comparable, labels.values()))
        for value in absent:
            if comparable(value) in declared or not re.search(r"[^\W\d]{3}", value):
                continue
            if near := [text for key, text in found.items() if key not in listed and _is_slip(value, key)]:
                yield Message("listed_value_misspelt", setting=setting, column=rule, value=value, nearest=near[0])
        if absent:
            yield Message("listed_value_absent", setting=setting, column=rule, values=absent)


def _numbers(texts: Collection[str]) -> pd.Series:
    return pd.to_numeric(pd.Series(list(texts), dtype="str").str.replace(",", "."), errors="coerce")


def _ends_of_range(listed: Listed, found: Collection[str]) -> list[str]:
    if len(listed.values) != 2 or (ends := _numbers(listed.values)).isna().any():
        return []
    between = _numbers(found).between(ends.min(), ends.max(), inclusive="neither").sum()
    return [listed.values[at] for at in ends.argsort()] if between >= _FEWEST_BETWEEN else []


def _is_slip(value: str, other: str) -> bool:
    """Word by word, so that Site A is no slip for Site B, nor Wave10 for Wave11."""
    ours, theirs = (re.findall(r"\d+|[^\W\d_]+", folded(comparable(text))) for text in (value, other))
    return len(ours) == len(theirs) and all(
        one == two or (one.isalpha() and len(one) > 2 and SequenceMatcher(None, one, two).ratio() >= _ALIKE)
        for one, two in zip(ours, theirs, strict=True)
    )
