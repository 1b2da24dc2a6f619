"""What a column of doses is in, and whether its rows can be taken as they stand."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from dlwreport.errors import InputError
from dlwreport.ingest.further_cells import FurtherCells
from dlwreport.ingest.mapping import Column
from dlwreport.ingest.ranges import is_often
from dlwreport.ingest.stray_codes import stray_codes, written
from dlwreport.messages import Message
from dlwreport.model.survey import Note, Survey
from dlwreport.reference.nutrients import Term, parse

_SOLD_IN_IU = ("vitamin_a", "retinol", "vitamin_d", "vitamin_e", "added_vitamin_e")
# In English, the Romance and the Germanic languages: as a word, or at the end of one.
_IU = re.compile(
    r"(?<![a-z])(i\.? ?[ue]|u\.? ?i|int(ernational|l?\.?)[ _]?units?)(?![a-z])\.?|(iu|(?<=[ade\d])(ui|ie))(?![a-z])"
    r"|iu(?=d$|day|per|w)"
)
_UNIT = re.compile(r"(?<![a-z])(iu|mg|[uμ]g)(?![a-z])|mcg")
_NOT_DAILY = re.compile(r"(?<![a-z])(m?c?g|[uμ]g|iu)[\W_]+(per[\W_]*)?(week|wk|month|year)")


def stated_unit(texts: Sequence[str], nutrient: str | None) -> Term | None:
    """That of the first text to have one, wherever it stands. None if that is in doubt, or is not for a day."""
    plain = [_IU.sub(" iu ", text.casefold()) if nutrient in _SOLD_IN_IU else text.casefold() for text in texts]
    if any(map(_NOT_DAILY.search, plain)):
        return None
    for text in plain:
        closing = parse(text)
        # Mg is also magnesium's symbol.
        symbols = {"mg"} if nutrient == "magnesium" else set()
        units = {parse(each[0]).amount for each in _UNIT.finditer(text)} - symbols
        if units := (units | {closing.amount}) - {""}:
            return Term("", units.pop(), closing.equivalent) if len(units) == 1 else None
    return Term("", "", "")


def refuse_codes(table: FurtherCells, dose: Column, doses: np.ndarray, food: np.ndarray) -> None:
    """`food`, in the doses' unit, shows what is far out even where every dose is a code."""
    if codes := np.intersect1d(stray_codes(np.append(doses, food), amounts_recur=True), doses).tolist():
        raise InputError(table.where(dose).problem("stray_code", field=dose.field.name, codes=written(codes)))


def refuse_repeats(table: FurtherCells, dose: Column, person: np.ndarray, at: np.ndarray, survey: Survey) -> None:
    """Two rows may be two products or one entered twice, whether or not their doses are equal."""
    if (is_repeat := np.bincount(at)[at] > 1).any():
        whose = survey.people["id"].iloc[person[np.argmax(is_repeat)]]
        raise InputError(table.where(dose).problem("supplement_conflicts", id=whose))


def strangers(table: FurtherCells, has_dose: np.ndarray, survey: Survey, may_refuse: bool) -> Iterator[Note]:
    """Doses whose ID matches nobody. Many of them mean that users would be counted as taking none."""
    is_unknown = [getattr(fault, "code", "") == "not_among_people" for fault in survey.people["fault"]]
    unmatched = has_dose & np.array([*is_unknown, True])[table.person]
    if may_refuse and is_often(int(unmatched.sum()), int(has_dose.sum())):
        ids = list(table.table.people["id"][unmatched].unique())
        raise InputError(Message("doses_of_many_strangers", file=table.name, count=int(unmatched.sum()), ids=ids))
    if unmatched.any():
        yield Note(Message("doses_of_strangers", file=table.name), int(unmatched.sum()))
