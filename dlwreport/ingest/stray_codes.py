"""Codes for no answer, such as 9999, that nobody listed under `missing` and that would pass for values.

An intake is positive and has a long upper tail, so only a long code far out in that tail is taken for one. A model's
column may be a score from 1 to 5 or a blood pressure, where 9, -1 and 0 can be codes too. Hence the two rules.
"""

import re
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.days import intake_columns
from dlwreport.ingest.origins import Origins
from dlwreport.messages import Message
from dlwreport.model.survey import Note, Shape

_ANY_CODE = re.compile(r"0|-[1-9]\d*|([789])\1*[6789]?(\.\1*[6789])?")
# Those of two digits or more that repeat one digit, such as 88 and 999.9, and those such as 997.
_LONG_CODES = np.array(
    sorted(
        {
            float(f"{digit * whole}.{digit * decimals}")
            for digit in "789"
            for whole in range(2, 10)
            for decimals in range(4)
        }
        | {float("9" * nines + last) for nines in range(2, 9) for last in "678"}
    )
)
_RARE = 0.1
# With no more values than this, a column may be a score that starts at 0.
_MOST_SCORES = 20
_FEWEST_OTHERS, _TAIL, _NEAR = 20, 0.98, 1.25


def stray_codes(values: np.ndarray, amounts_recur: bool = False) -> list[float]:
    """Among intakes: those that stand alone above every other value, or pile up in the far tail.

    Where `amounts_recur`, as portions and tablets do, a pile shows nothing.
    """
    is_code = _LONG_CODES[np.searchsorted(_LONG_CODES[:-1], values)] == values
    if not is_code.any() or len(rest := values[~is_code & (values > 0)]) < _FEWEST_OTHERS:
        return []
    tail = max(np.quantile(rest, _TAIL), 2 * np.median(rest))
    found = []
    for code, count in zip(*np.unique(values[is_code & (values > tail)], return_counts=True), strict=True):
        near = np.unique(rest[(rest > code / _NEAR) & (rest < code * _NEAR)], return_counts=True)[1]
        # A real intake is far likelier to hit 88 than 8888.
        is_short = code < 100
        stands_alone = code > (3 if is_short else 1.5) * rest.max()
        piles_up = count > 2 * near.max(initial=0) + 1 + 2 * is_short
        if stands_alone or (piles_up and not amounts_recur):
            found.append(float(code))
    return found


def stray_codes_on_any_scale(values: np.ndarray) -> list[float]:
    """Those far from all the others, such as 999.9, -9 or a blood pressure of 0; or a rare third value beside two."""
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    rare = _RARE * counts.sum()
    if len(distinct) == 3 and counts.argmin() != 1 and counts.min() < rare:
        return [distinct[counts.argmin()]]
    ends = np.unique([*distinct[:4], *distinct[-4:]])
    suspects = np.array([end for end, text in zip(ends, written(ends), strict=True) if _ANY_CODE.fullmatch(text)])
    rest = np.setdiff1d(distinct, suspects[suspects != 0] if len(distinct) <= _MOST_SCORES else suspects)
    if len(rest) < 2:
        return []
    lowest, highest = rest[0], rest[-1]
    has_no_negatives = lowest >= 0 and len(rest) > max((suspects < 0).sum(), 2)
    is_far_below = suspects < (0 if has_no_negatives else lowest - np.ptp(rest))
    is_far_above = suspects > highest + max(np.ptp(rest), 2)
    zero_stands_apart = lowest > np.median(rest) / 3 > 0 and counts[distinct == 0].sum() < rare
    return list(suspects[is_far_below | is_far_above | ((suspects == 0) & zero_stands_apart)])


def written(codes: Iterable[float]) -> list[str]:
    return [f"{code:.12g}" for code in codes]


def left_out_note(name: str, codes: list[float], days: int) -> Note:
    return Note(Message("stray_code_left_out", field=name, codes=written(codes)), days)


def take_out_codes(days: pd.DataFrame, asked: Collection[str], origins: Origins) -> None:
    """Refuses them in a nutrient that was asked for, and blanks them in any other."""
    problems = []
    for name in (name for name in intake_columns(days) if name in asked or name.endswith("_g")):
        codes = stray_codes(days[name].to_numpy(float))
        for table in origins.extracts if name in asked else ():
            if table.shape is Shape.FOODS and table.days is not None and name in table.days:
                codes += stray_codes(table.days[name][table.days["usable"]].to_numpy(float), amounts_recur=True)
        if codes and name in asked:
            problems.append(origins.where(name).problem("stray_code", field=name, codes=written(sorted(set(codes)))))
        elif codes:
            is_coded = days[name].isin(codes)
            origins.notes.append(left_out_note(name, codes, int(is_coded.sum())))
            days[name] = days[name].mask(is_coded)
    if problems:
        raise InputError(*problems)
