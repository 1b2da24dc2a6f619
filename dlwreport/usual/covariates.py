"""The person-level terms of a model of usual intake."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.messages import Message

# The life-stage groups of the US and Canadian reference intakes.
_AGE_CUTS = (1, 4, 9, 14, 19, 31, 51, 71)
_FEWEST_IN_A_CATEGORY = 10
_MOST_CATEGORIES = 50


def varies(flags: np.ndarray) -> bool:
    return all(np.count_nonzero(flags == each) >= _FEWEST_IN_A_CATEGORY for each in (0, 1))


def age_and_sex_terms(age: np.ndarray, female: np.ndarray, adjust: Collection[str]) -> Iterator[np.ndarray]:
    left = np.count_nonzero(~np.isnan(age))
    for cut in _AGE_CUTS if "age" in adjust else ():
        older = age >= cut
        if min(count := np.count_nonzero(older), left - count) >= _FEWEST_IN_A_CATEGORY:
            left = count
            yield older
    if "sex" in adjust:
        yield female == 1
        if "age" in adjust and np.count_nonzero((female == 1) & (age < 14)) >= _FEWEST_IN_A_CATEGORY:
            yield (female == 1) & (age >= 14)


def column_terms(name: str, values: pd.Series) -> Iterator[np.ndarray]:
    """Numbers with over ten distinct values are a trend; anything else is a set of categories."""
    numbers = pd.to_numeric(values.str.replace(",", "."), errors="coerce")
    if numbers.nunique() > 10 and values[numbers.isna()].dropna().isin(["NA", "."]).all():
        yield ((numbers - numbers.mean()) / numbers.std()).fillna(0).to_numpy()
        yield numbers.isna().to_numpy()
        return
    sizes = values.fillna("").value_counts().sort_index().sort_values(kind="stable")
    if len(sizes) > _MOST_CATEGORIES:
        raise InputError(Message("covariate_has_many_categories", column=name, count=len(sizes), most=_MOST_CATEGORIES))
    yield from ((values.fillna("") == level).to_numpy() for level in sizes.index[:-1])


def independent(candidates: Iterable[np.ndarray], size: int) -> np.ndarray:
    """The columns that add something, less categories too small to estimate."""
    columns = [each for each in candidates if each.dtype != bool or varies(each)]
    matrix = np.array([np.ones(size), *columns]).T
    gram, kept = matrix.T @ matrix, [0]
    for at in range(1, len(gram)):
        if np.linalg.matrix_rank(gram[[*kept, at]][:, [*kept, at]], rtol=1e-10) > len(kept):
            kept.append(at)
    return np.ascontiguousarray(matrix[:, kept[1:]])
