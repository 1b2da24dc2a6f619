"""Recalls that repeat another exactly, where chance cannot explain it."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import gammaln

from dlwreport.model.survey import Survey

# The number of coincidences that a whole survey may be expected to hold.
_COINCIDENCES = 0.01
# Days of a drink or two, and days on infant formula, are often honestly alike.
_LEAST_MJ, _FEWEST_FOODS, _YOUNGEST = 1.5, 4, 1
_NOT_INTAKES = ("person", "order", "n_days", "weekday", "weekend", "elapsed")


class Copies(NamedTuple):
    """Row for row with `survey.days`, and -1 where they do not apply.

    `source` is the row of a day that this one equals. An original has none. Days that may each be the original
    share a number in `tie`, and all have a source.
    """

    source: np.ndarray
    tie: np.ndarray


def copied_days(survey: Survey) -> Copies:
    """Days are compared on their food rows, in any order, and without those on all their totals."""
    days = survey.days
    person, found = days["person"].to_numpy(), Copies(*np.full((2, len(days)), -1))
    if len(days) < 2:
        return found
    content, log_chance = _totals(days)
    if len(survey.foods):
        listed, foods, chance_of_foods = _food_lists(survey.foods)
        content[listed], log_chance[listed] = foods, chance_of_foods
    is_telling = log_chance < np.log(_COINCIDENCES / (len(days) ** 2 / 2))
    is_infant = survey.people["age"].to_numpy()[person] < _YOUNGEST
    rows = np.flatnonzero(is_telling & ~is_infant & (days["energy_mj"].to_numpy() >= _LEAST_MJ))
    rows = rows[pd.Index(content[rows]).duplicated(keep=False)]
    alike = pd.DataFrame(
        {
            "kind": pd.factorize(content[rows])[0],
            "date": survey.recalls["date"].to_numpy()[rows] if "date" in survey.recalls else pd.NaT,
            "id": survey.people["id"].to_numpy()[person[rows]],
            "order": days["order"].to_numpy()[rows],
            "row": rows,
        }
    )
    _trace(alike.sort_values(["date", "id", "order"]), found)
    return found


def _trace(alike: pd.DataFrame, found: Copies) -> None:
    """A person's later day repeats their earlier one. Between people, only an earlier date shows the original."""
    own_first = alike.groupby(["kind", "id"])["row"].transform("first")
    again, firsts = alike[alike["row"] != own_first], alike[alike["row"] == own_first]
    found.source[again["row"]] = own_first[again.index]
    earliest = firsts.groupby("kind")[["row", "date"]].transform("first")
    is_later = firsts["date"] > earliest["date"]
    found.source[firsts["row"][is_later]] = earliest["row"][is_later]
    tied = firsts[~is_later].loc[lambda each: each["kind"].duplicated(keep=False)]
    rows = tied.groupby("kind")["row"]
    found.source[tied["row"]] = rows.shift(-1).fillna(rows.transform("first"))
    found.tie[tied["row"]] = tied["kind"]


def _fingerprints(table: pd.DataFrame) -> np.ndarray:
    return pd.util.hash_pandas_object(table, index=False).to_numpy(copy=True)


def _food_lists(foods: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The days with food rows, a fingerprint of each list, and the log of the chance of drawing it from all rows."""
    items = foods[foods.columns.intersection(["food", "amount_g", "energy_mj"])]
    item = _fingerprints(items.assign(energy_mj=items["energy_mj"].round(7)))
    listed, day = np.unique(foods["day"].to_numpy(), return_inverse=True)
    content = np.zeros(len(listed), np.uint64)
    np.add.at(content, day, item)
    kind = pd.factorize(item)[0]
    counts = ~pd.Index(day * len(item) + kind).duplicated() & (foods["energy_mj"] > 0).to_numpy()
    size = np.bincount(day, counts)
    log_chance = gammaln(size + 1) + np.bincount(day, counts * np.log(np.bincount(kind)[kind] / len(kind)))
    return listed, content, np.where(size >= _FEWEST_FOODS, log_chance, 0)


def _totals(days: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """A fingerprint of each day's totals, and the log of the chance that another day has them too."""
    totals = days.drop(columns=list(_NOT_INTAKES), errors="ignore").select_dtypes("number").round(7)
    log_chance, earlier = np.zeros(len(days)), [np.full(len(days), len(days) ** -0.5)]
    content = _fingerprints(totals)
    is_original = ~pd.Index(content).duplicated()
    for name in totals:
        values = totals[name].to_numpy(float, na_value=np.nan)
        known = np.isfinite(values)
        distinct, kind = np.unique(values[known], return_inverse=True)
        if len(distinct) < 2:
            continue
        filled = np.where(known, values, np.median(values[known]))
        # A total that follows from the others, as energy does from the macronutrients, adds little.
        left = _beyond(filled, earlier)[known]
        spread = np.median(np.abs(left - np.median(left))) / 0.6745
        step = np.median(np.diff(distinct))
        given_earlier = step / max(2 * np.sqrt(np.pi) * spread, step)
        # Copies must not make their own values look common.
        elsewhere = (np.bincount(kind, is_original[known])[kind] - 1) / is_original[known].sum()
        log_chance[known] += np.log(np.maximum(given_earlier, elsewhere))
    return content, log_chance


def _beyond(values: np.ndarray, earlier: list[np.ndarray]) -> np.ndarray:
    """What the orthonormal directions `earlier` leave unexplained, which then joins them."""
    left = values.copy()
    for direction in earlier:
        left -= (direction @ left) * direction
    if (size := np.linalg.norm(left)) > 1e-9 * np.linalg.norm(values):
        earlier.append(left / size)
    return left
