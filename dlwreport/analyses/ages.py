"""Classes of age, named by the ages that are really in them."""

import numpy as np
import pandas as pd

from dlwreport.analyses.pooling import neighbours_pooled
from dlwreport.model.layout import band_middle
from dlwreport.screening import Screening

_BANDS = (0, 4, 10, 17, 30, 45, 60, 75)
_BANDS_WITH_INFANTS = (0, 1, 2, 5, *_BANDS[2:])
# Surveys often give everyone beyond such an age the same one.
_OPEN_ENDED_FROM = 75
_STEP = 5


def own_bands(screening: Screening) -> dict[float, tuple[float, float]]:
    """By their middles, where the survey gives age in bands."""
    bands = {band_middle(band): band for band in sorted(screening.study.age_bands.values())}
    return bands if screening.people["age"].isin(bands).all() else {}


def age_span(screening: Screening, members: np.ndarray, start: float, end: float) -> str:
    """The ages of a class from `start` up to `end`. An age that only a few people have is rounded outward."""
    ages = screening.people["age"].to_numpy()[members]
    if bands := own_bands(screening):
        return f"{bands[ages.min()][0]:g}–{bands[ages.max()][1]:g}"
    years = np.floor(ages)
    low, high = years.min(), years.max()
    if (years == low).sum() < screening.smallest:
        low = max(low - low % _STEP, np.floor(max(start, screening.study.min_age)))
    if np.isinf(end) and high >= _OPEN_ENDED_FROM:
        return f"{low:g} and over"
    if (years == high).sum() < screening.smallest:
        high = min(high - high % _STEP + _STEP - 1, np.ceil(end) - 1)
    if high > low:
        return f"{low:g}–{high:g}"
    return "under 1" if high == 0 else f"{low:g}"


def spans_of(screening: Screening, starts: dict[str, float]) -> dict[str, str]:
    """For each class that has people, given every class's lowest age."""
    age, ends = screening.people["age"].to_numpy(), [*list(starts.values())[1:], np.inf]
    return {
        name: age_span(screening, members, start, end)
        for (name, start), end in zip(starts.items(), ends, strict=True)
        if (members := (age >= start) & (age < end)).any()
    }


def age_group_names(screening: Screening) -> dict[str, str]:
    """A name that is a range of ages gives way to the real range."""
    spans = spans_of(screening, screening.study.age_groups)
    return {name: span if name[:1].isdigit() else name for name, span in spans.items()}


def pooled_starts(screening: Screening, starts: list[float], counted: np.ndarray) -> list[list[int]]:
    """Runs of classes that are large enough together, which keep children and adults apart."""
    band = np.searchsorted(starts, screening.people["age"].to_numpy()[counted], side="right") - 1
    sizes = np.bincount(band[band >= 0], minlength=len(starts))
    first_adult = np.searchsorted(starts, screening.study.adult_age)
    children, adults = (neighbours_pooled(each, screening.smallest) for each in np.split(sizes, [first_adult]))
    return children + [[int(first_adult) + at for at in run] for run in adults]


def age_bands(screening: Screening) -> pd.Categorical:
    """The study's age groups, or else the survey's own bands, or else ours."""
    if screening.study.has_own_age_groups:
        return (
            screening.people["age_group"].array.remove_unused_categories().rename_categories(age_group_names(screening))
        )
    bounds = list(own_bands(screening) or (_BANDS_WITH_INFANTS if screening.study.primary == "eer" else _BANDS))
    starts = [bounds[run[0]] for run in pooled_starts(screening, bounds, screening.covered)]
    band = np.searchsorted(starts, screening.people["age"], side="right") - 1
    spans = spans_of(screening, {str(at): start for at, start in enumerate(starts)})
    return pd.Categorical.from_codes(band, list(spans.values()))
