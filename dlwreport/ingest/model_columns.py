"""The columns that models name: which are numbers, and which value of an outcome is the event."""

import re

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.cells import NumberReader, comparable
from dlwreport.ingest.mapping import GROUP
from dlwreport.ingest.origins import Origins
from dlwreport.ingest.stray_codes import stray_codes_on_any_scale, written
from dlwreport.ingest.synonyms import VALUES, folded
from dlwreport.model.plain_names import is_measure
from dlwreport.model.study import Study
from dlwreport.model.survey import WAVE_TIME

# Whole numbers with no more values than this are taken for codes, which have no scale.
_MOST_CODES = 10
_EVENTS = {"case", "cases", "positive", "pos", "present", "event", "dead", "died", *VALUES["yes"]}
_NO_EVENTS = {"0", "control", "controls", "negative", "neg", "absent", "normal", "healthy", "alive", *VALUES["no"]}


def _numbers(name: str, values: pd.Categorical, study: Study, origins: Origins) -> np.ndarray | None:
    """Each person's number; None for a column of words."""
    where = origins.where(GROUP + name)
    cells = pd.Series(values.categories, dtype="str")
    numbers, is_text = NumberReader(where.file, {0: cells}, study.decimal, False).read(0, where.column, "")
    if is_text.any() and (~is_text).sum() > _MOST_CODES and name not in study.groups:
        raise InputError(where.problem("numbers_with_words", values=list(cells[is_text])))
    return None if is_text.any() else np.append(np.where(np.isfinite(numbers), numbers, np.nan), np.nan)[values.codes]


def _event_last(name: str, values: pd.Categorical, study: Study, origins: Origins) -> pd.Categorical:
    """1 beside 2 may mean yes or no, and a guess would turn the odds ratio over."""
    pair = [folded(each) for each in values.categories]
    says = [each in _EVENTS or other in _NO_EVENTS for each, other in (pair, pair[::-1])]
    if says[0] != says[1]:
        return values.reorder_categories(values.categories[:: -1 if says[0] else 1])
    if any(each.outcome == name and each.event is None for each in study.associations):
        raise InputError(origins.where(GROUP + name).problem("event_needed", values=list(values.categories)))
    return values


def _wave_times(waves: pd.Categorical) -> np.ndarray | None:
    """The middle of each wave's years, where every wave's name has them."""
    years = [re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", name) for name in waves.categories]
    return np.array([*(np.mean(list(map(int, each))) for each in years), np.nan])[waves.codes] if all(years) else None


def _as_numbers(name: str, values: pd.Categorical, study: Study, origins: Origins) -> np.ndarray | None:
    """None for a column that models take as categories."""
    where = origins.where(GROUP + name)
    events = [each.event for each in study.associations if each.outcome == name]
    is_outcome = bool(events)
    if (numbers := _numbers(name, values, study, origins)) is None:
        if len(values.categories) > 2 and not all(events):
            raise InputError(where.problem("outcome_is_not_a_number", values=list(values.categories)))
        return None
    is_coded = len(values.categories) <= _MOST_CODES and not np.nansum(numbers % 1) and study.bands.get(name) != "none"
    is_group = (is_coded or name in study.groups) and not is_outcome and not is_measure(name)
    if is_group or any(events):
        return None
    if name not in study.missing and (codes := stray_codes_on_any_scale(numbers)):
        raise InputError(where.problem("model_column_has_codes", values=written(codes), field=name))
    return numbers


def with_events_named(study: Study, origins: Origins) -> Study:
    """With each `event` as its category is spelt. As under `keep`, it may be a code or a label, in any case."""
    named = []
    for each in study.associations:
        by_code = {
            key: name for table in origins.extracts for key, name in table.categories.get(each.outcome, {}).items()
        }
        known = by_code | {comparable(name): name for name in by_code.values()}
        event = each.event and known.get(comparable(each.event))
        named.append(each.model_copy(update={"event": event}) if event else each)
    return study if named == study.associations else study.changed(associations=named)


def settle_model_columns(groups: pd.DataFrame, study: Study, origins: Origins) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The groups, with each two-valued outcome's event last; and the columns that are numbers."""
    outcomes = {each.outcome for each in study.associations}
    numbers, reordered = {}, {}
    for name in study.model_columns:
        if not origins.supplies(GROUP + name):
            continue
        values = groups[name].array
        if len(values.categories) == 2 and name in outcomes:
            reordered[name] = _event_last(name, values, study, origins)
        elif len(values.categories) and (found := _as_numbers(name, values, study, origins)) is not None:
            numbers[name] = found
    if "wave" in groups and (times := _wave_times(groups["wave"].array)) is not None:
        numbers[WAVE_TIME] = times
    return groups.assign(**reordered), pd.DataFrame(numbers, groups.index)
