"""The user's grouping columns: the reader's name for each category, and their order."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.cells import as_text, comparable, is_no_answer
from dlwreport.ingest.codes import CodeBook, meanings_of
from dlwreport.ingest.synonyms import says_no_answer
from dlwreport.messages import Place

# Other plain columns, such as ethnicity, keep the user's own categories, which may be finer than ours.
_DECODED = ("sex", "pregnant", "lactating", "athlete")
_READERS_NAMES = {"african_diaspora": "Black (African diaspora)"}


def category_names(field: str) -> dict[str, str]:
    """The reader's name for each meaning of a coded plain column."""
    return {meaning: _READERS_NAMES.get(meaning, meaning.capitalize()) for meaning in meanings_of(field)}


def read_group(
    name: str, column: pd.Series, labels: Mapping[str, str], codebook: CodeBook, where: Place, has_own_order: bool
) -> tuple[pd.Series, list[str]]:
    """Each row's category, NaN for no answer; and the categories in the order stated, if one is."""
    user, preset = codebook.mapped(codebook.user, name), codebook.mapped(codebook.layout, name)
    ours, decoded = category_names(name), _decoded(name, column, labels, codebook, where)
    codes, cells = pd.factorize(column)
    blanks = _blanks([comparable(cell) for cell in cells]) - user.keys() - labels.keys()

    def category(cell: object) -> str | None:
        code = comparable(cell)
        by_label = user.get(comparable(labels[code])) if code in labels else None
        label = decoded.get(code) or user.get(code) or by_label or labels.get(code) or preset.get(code) or as_text(cell)
        if code in blanks or codebook.is_missing(name, code) or is_no_answer(label) or says_no_answer(label):
            return None
        return ours.get(comparable(label), label)

    found = _spelt_alike([category(cell) for cell in cells])
    own = column.cat.categories if has_own_order and isinstance(column.dtype, pd.CategoricalDtype) else ()
    stated = [*filter(None, map(category, [*user, *labels, *own, *preset])), *ours.values()]
    return pd.Series(pd.array(found, "str").take(codes, allow_fill=True), column.index), stated


def categories_by_code(column: pd.Series, labels: Mapping[str, str], group: pd.Series) -> dict[str, str]:
    """The category that each cell became, by its comparable code and by its value label."""
    first = ~column.duplicated() & group.notna()
    by_code = dict(zip(map(comparable, column[first]), group[first], strict=True))
    return by_code | {comparable(labels[code]): by_code[code] for code in by_code if code in labels}


def _blanks(codes: list[str]) -> set[str]:
    """Among numbers, NA and a full stop are how R and SAS write a blank. Among words, NA may be North America."""
    marks = {"", "na", "."}
    return marks if all(code in marks or re.fullmatch(r"-?[\d.,]+(e[+-]?\d+)?", code) for code in codes) else {""}


def _decoded(
    name: str, column: pd.Series, labels: Mapping[str, str], codebook: CodeBook, where: Place
) -> dict[str, str]:
    """Each code's meaning, as the plain column of this name is read. That reading reports any problem."""
    if name in _DECODED:
        with suppress(InputError):
            positions, _ = codebook.decode(name, column, labels, where)
            known = ~column.duplicated().to_numpy() & ~np.isnan(positions)
            meanings = [meanings_of(name)[int(at)] for at in positions[known]]
            return dict(zip(map(comparable, column[known]), meanings, strict=True))
    return {}


def _spelt_alike(labels: list[str | None]) -> list[str | None]:
    """North and north are one region."""
    spellings = {comparable(label): label for label in sorted(filter(None, labels), reverse=True)}
    return [label and spellings[comparable(label)] for label in labels]


def in_order(values: pd.Series, stated: Sequence[str]) -> pd.Categorical:
    """The categories that occur: in the order stated, then numbers by value, then text alphabetically."""
    place = {key: at for at, key in enumerate(dict.fromkeys(map(comparable, stated)))}
    found = pd.Series(values.dropna().unique(), dtype="str")
    keys = pd.DataFrame(
        {
            "stated": [place.get(comparable(label), len(place)) if place else 0 for label in found],
            "number": pd.to_numeric(found.str.replace(",", "."), errors="coerce"),
            "folded": found.str.normalize("NFKD").str.casefold(),
            "label": found,
        }
    )
    return pd.Categorical(values, keys.sort_values(list(keys))["label"].array, ordered=True)
