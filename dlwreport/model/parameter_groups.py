"""Parameters that stand together under one key of the study file."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from dlwreport.model.value_types import Names, Percent
from dlwreport.settings import Settings


class Synthetic(Settings):
    """A generated survey, in place of input files."""

    people: Annotated[int, Field(ge=20, le=2_000_000)] = 3000
    days: Annotated[int, Field(ge=1, le=14)] = 3


class Association(Settings):
    """The user's own question, by its columns' names. There is no formula, since one could run code."""

    outcome: str
    exposure: str
    adjust: Names = []
    event: Annotated[str, BeforeValidator(str)] | None = None

    @model_validator(mode="after")
    def _each_once(self) -> "Association":
        if self.outcome == self.exposure or {self.outcome, self.exposure} & set(self.adjust):
            raise ValueError("a column can be the outcome, the exposure or under `adjust`, but only one of them")
        return self


class CalibrationSettings(Settings):
    predictors: Names = []
    auto_cm: bool = False
    activity: Literal["inactive", "low_active", "active", "very_active"] = "low_active"


class Thresholds(Settings):
    """The highest acceptable percentages. With `fail`, exceeding one makes `report` exit 1."""

    under_percent: Percent | None = None
    over_percent: Percent | None = None
    excluded_percent: Percent | None = None
    missing_weight_percent: Percent | None = None
    missing_height_percent: Percent | None = None
    missing_survey_weight_percent: Percent | None = None
    impossible_percent: Percent | None = None
    fail: bool = False


class DocumentFacts(Settings):
    """What only the author knows, for the regulatory kind."""

    number: str | None = None
    version: str | None = None
    status: str | None = None
    agency: str | None = None
    reviewer: str | None = None
    approver: str | None = None
    purpose: str | None = None
    population: str | None = None
    dietary_method: str | None = None
    registration: str | None = None
    conclusions: str | None = None
