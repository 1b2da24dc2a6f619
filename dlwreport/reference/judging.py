"""The criteria that a survey's columns are judged by: the set's values, with the user's own on top."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dlwreport.messages import Message
from dlwreport.model.adequacy import Kind, OwnValue, Per
from dlwreport.model.survey import Survey
from dlwreport.reference.magnitude import is_absurd
from dlwreport.reference.nutrients import NUTRIENTS, parse
from dlwreport.reference.requirements import bands_of, one_band
from dlwreport.reference.sets import Row, load_set, reference_set
from dlwreport.reference.stages import People
from dlwreport.reference.units import Refused, conversion, kcal_per_unit, unit_of

STATISTICS: dict[Kind, str] = {
    "ar": "inadequate",
    "ai": "above_ai",
    "ul": "above_ul",
    "cdrr": "above_cdrr",
    "safe_level": "above_safe_level",
    "amdr_low": "below_amdr",
    "amdr_high": "above_amdr",
    "limit": "above_limit",
}
UNIT_REFUSALS = (
    *("reference_unit_unknown", "reference_unit_conflict", "reference_unit_differs"),
    *("reference_equivalent_unstated", "reference_magnitude"),
)
# A person has a requirement or an adequate intake, never both.
_RIVALS = {"ar": "ai", "ai": "ar"}


@dataclass(frozen=True)
class Criterion:
    """A person's risk is the sum over bands of step × [usual intake is on `side` of the limit].

    The result is listed under the column `nutrient`. `column` is the one judged, or None where only supplements count.
    `limits` and `steps` are people × bands. Limits are in the judged column's unit per `per` (for supplements, in
    `nutrient`'s), or in percent of energy, to which one unit of the column gives `kcal_per_unit`. A row of NaN means
    that no value applies.
    """

    nutrient: str
    column: str | None
    statistic: str
    side: Literal["below", "above"]
    per: Per
    limits: np.ndarray
    steps: np.ndarray
    kcal_per_unit: float | None = None


def criteria(
    survey: Survey, columns: Sequence[str], among: np.ndarray | bool = True
) -> tuple[list[Criterion], list[Message]]:
    """For those columns of `survey.days` or ratios, with what was assumed and why any figure is missing."""
    asked_as = _asked_as(survey, columns)
    judge = _Judge(survey, list(asked_as), among)
    found = [
        replace(each, nutrient=asked, column=asked if each.column == column else each.column)
        for column, asked in asked_as.items()
        for each in judge.criteria_of(column)
    ]
    return found, list(dict.fromkeys(judge.messages))


def _own_name(survey: Survey, column: str) -> str:
    """A header may be a second name for a column."""
    return survey.variables[column].name if column in survey.variables else column


def _asked_as(survey: Survey, columns: Sequence[str]) -> dict[str, str]:
    """Each column once, by its own name, with the name that its result goes under."""
    return {(own := _own_name(survey, column)): own if own in columns else column for column in columns}


def _subject(name: str) -> str:
    """What a column or a user's value is of, whatever its spelling and unit."""
    term = parse(name)
    return term.nutrient or term.stem


def _side(kind: Kind) -> Literal["below", "above"]:
    return "below" if kind in ("ar", "amdr_low") else "above"


class _Judge:
    def __init__(self, survey: Survey, columns: Sequence[str], among: np.ndarray | bool) -> None:
        self.survey, self.people, self.settings = survey, People(survey, among), survey.study.adequacy
        self.within = load_set(reference_set(survey))
        self.asked = {_subject(column) for column in columns}
        own_names = [_own_name(survey, column) for column in survey.days]
        # Those asked for come last, and so win over another column of the same nutrient.
        self.available = {_subject(column): column for column in [*own_names, *columns]}
        phytate = self.settings.phytate or self.within.phytate
        self.rows = [row for row in self.within.rows if row.phytate in (None, phytate)]
        self.messages = [
            Message("reference_own_unmatched", nutrient=value.nutrient)
            for value in self.settings.values
            if _subject(value.nutrient) not in self.available and value.nutrient not in survey.study.ratios
        ]
        for value in self.settings.values:
            if not any(self._is_for(value, row) and value.kind == row.kind for row in self.rows):
                self.rows.append(Row(nutrient=_subject(value.nutrient), kind=value.kind, per=value.per))

    @staticmethod
    def _is_for(value: OwnValue, row: Row) -> bool:
        return _subject(value.nutrient) in (row.nutrient, row.form)

    def _listed_under(self, row: Row) -> str:
        """A form goes under its nutrient, unless that was not asked for or has limits for two forms in the data."""
        forms = [each for each in self.rows if each.nutrient == row.nutrient and each.form in self.available]
        stands_alone = row.nutrient not in self.asked or len(forms) > 1
        return row.form if row.form and row in forms and stands_alone else row.nutrient

    def criteria_of(self, column: str) -> list[Criterion]:
        subject = _subject(column)
        if column in ("energy_mj", "energy_kj", "energy_kcal"):
            return []
        if column in self.survey.study.ratios:
            return self._of_ratio(column)
        if not any(subject in (row.nutrient, row.form) for row in self.rows):
            self.messages.append(Message("reference_none", column=column, title=self.within.title))
        found, said = [], len(self.messages)
        for row in self.rows:
            if self._listed_under(row) != subject:
                continue
            try:
                criterion, notes = self._criterion(column, row)
            except Refused as refusal:
                self.messages.append(refusal.args[0])
                continue
            if np.isfinite(criterion.limits).any():
                found.append(criterion)
                self.messages += notes
        if any(map(self._shows_another_unit, found)):
            self.messages[said:] = [Message("reference_magnitude", column=column, unit=unit_of(self.survey, column))]
            return []
        return found

    def _shows_another_unit(self, criterion: Criterion) -> bool:
        """A study that sets its own requirement has vouched for the unit."""
        column = criterion.nutrient
        if criterion.statistic not in ("inadequate", "above_ai") or criterion.per != "day":
            return False
        if any(_subject(each.nutrient) == _subject(column) and each.kind in _RIVALS for each in self.settings.values):
            return False
        requirements = (criterion.limits * criterion.steps).sum(axis=1)
        return is_absurd(column, self.survey.days[column].to_numpy(float), requirements)

    def _of_ratio(self, name: str) -> list[Criterion]:
        """Only the user has values for a ratio, which are in the ratio's own unit."""
        unit, limits = unit_of(self.survey, name), dict[Kind, np.ndarray]()
        fitting = {"", "ratio", unit, *("mg/mg", "µg/µg") * (unit == "g/g")}
        for value in (each for each in self.settings.values if each.nutrient == name):
            stated = {"day": value.unit, "percent_energy": "% of energy"}.get(value.per, f"{value.unit}/{value.per}")
            if stated not in fitting:
                self.messages.append(Message("reference_unit_differs", column=name, has=unit or "ratio", wanted=stated))
                return []
            limits.setdefault(value.kind, self.people.blank())[self.people.named_by(value)] = value.value
        self.messages += [Message("reference_own", column=name, kind=kind) for kind in limits]
        return [
            Criterion(name, name, STATISTICS[kind], _side(kind), "day", *one_band(each))
            for kind, each in limits.items()
        ]

    def _judged_column(self, column: str, row: Row) -> str | None:
        if row.form == "supplements":
            return None
        if row.form is None or row.form == _subject(column):
            return column
        if row.form not in self.available:
            form = NUTRIENTS[row.form]
            label = form.label[0].lower() + form.label[1:]
            if any(_subject(name) == row.form for name in self.survey.study.supplements):
                raise Refused(Message("reference_form_in_doses_only", column=column, form=label, needed=form.column))
            raise Refused(Message("reference_form_missing", column=column, form=label, needed=form.column))
        return self.available[row.form]

    def _criterion(self, column: str, row: Row) -> tuple[Criterion, list[Message]]:
        judged = self._judged_column(column, row)
        measured = judged or column
        values = [value for value in self.settings.values if self._is_for(value, row)]
        own = [value for value in values if value.kind == row.kind]
        per = own[0].per if own else row.per
        if any(value.per != per for value in own):
            raise Refused(Message("reference_own_mixed", column=column, kind=row.kind))
        if per == "day" and not all(value.unit for value in own):
            raise Refused(Message("reference_own_without_unit", column=column))

        (limits, steps), notes = bands_of(row, self.within, self.people, self.settings)
        for value in values:
            if value.kind in (row.kind, _RIVALS.get(row.kind)):
                limits[self.people.named_by(value)] = np.nan
        factor, cautions = self._from_set(measured, row, per) if np.isfinite(limits).any() else (np.nan, [])
        if np.isnan(factor):
            self.messages += cautions
            (limits, steps), notes = one_band(self.people.blank()), []
        else:
            limits, notes = limits * factor, notes + cautions
        for value in own:
            factor, cautions = self._conversion(measured, value.unit)
            named = self.people.named_by(value)
            limits[named], steps[named] = one_band(np.array([value.value * factor]), limits.shape[1])
            notes += [*cautions, Message("reference_own", column=column, kind=row.kind)]

        criterion = Criterion(column, judged, STATISTICS[row.kind], _side(row.kind), per, limits, steps)
        if per == "percent_energy":
            criterion = replace(criterion, kcal_per_unit=kcal_per_unit(self.survey, measured))
        return criterion, notes

    def _from_set(self, column: str, row: Row, per: Per) -> tuple[float, list[Message]]:
        """The factor for the set's values. It is NaN where they cannot be used, which leaves the user's own."""
        if per != row.per:
            return np.nan, [Message("reference_own_basis", column=column, kind=row.kind)]
        try:
            factor, cautions = self._conversion(column, row.unit, row.also_in)
        except Refused as refusal:
            return np.nan, [refusal.args[0]]
        if row.unconfirmed and self.people.include(row.unconfirmed_for):
            cautions.append(Message("reference_unconfirmed", column=column, kind=row.kind, where=row.unconfirmed))
        return factor, cautions

    def _conversion(self, column: str, unit: str, also_in: str = "") -> tuple[float, list[Message]]:
        """A percentage of energy has no unit to convert."""
        return conversion(self.survey, column, unit, also_in) if unit else (1, [])
