"""The part of the study file that describes a survey's files. Presets are written in it too."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, FiniteFloat

from dlwreport.settings import Positive, Settings


def _as_list(value: Any) -> Any:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _for_all_columns(value: Any) -> Any:
    return value if isinstance(value, dict) else {"all": value}


def _as_rule(value: Any) -> Any:
    return value if isinstance(value, dict | BaseModel) else {"values": _as_list(value) or [None]}


def _logical_as_text(value: Any) -> Any:
    return str(value) if isinstance(value, bool) else value


Texts = Annotated[list[str], BeforeValidator(_as_list)]
# A value as a cell may hold it.
Cell = Annotated[str, BeforeValidator(_logical_as_text)]
Cells = Annotated[list[Cell], BeforeValidator(_as_list)]


class RowRule(Settings):
    """A row passes when its cell is one of `values` (None stands for blank) or lies within the bounds."""

    values: list[Cell | None] = []
    min: float | None = None
    max: float | None = None


class EnergyFactors(Settings):
    """kcal per gram."""

    protein: Positive = 4
    fat: Positive = 9
    carbohydrate: Positive = 4
    alcohol: Positive = 7


class Replicates(Settings):
    columns: Texts
    method: Literal["brr", "fay", "jackknife", "paired_jackknife", "bootstrap"]
    fay: Annotated[float, Field(ge=0, lt=1)] | None = None
    scale: Annotated[list[Positive], BeforeValidator(_as_list)] = []
    degrees_of_freedom: Annotated[int, Field(gt=0)] | None = None


class Wave(Settings):
    """One release of a rolling survey, known by its code in the `wave` column or by its own weight column."""

    years: Positive
    code: str | None = None
    weight: str | None = None
    includes: Texts = []


class Pooling(Settings):
    waves: dict[str, Wave]
    weights_sum_to: Literal["population", "sample"] = "population"
    joint_waves: Texts = []


class DateParts(Settings):
    """The headers of a date that is given in three columns."""

    day: str
    month: str
    year: str


def _rising(cuts: list[float]) -> list[float]:
    if not cuts or cuts != sorted(set(cuts)):
        raise ValueError("give the cut points from lowest to highest, each once")
    return cuts


Cuts = Annotated[list[FiniteFloat], BeforeValidator(_as_list), AfterValidator(_rising)]
Bands = Literal["halves", "tertiles", "quartiles", "quintiles", "deciles", "none"] | Cuts
Rules = dict[str, Annotated[RowRule, BeforeValidator(_as_rule)]]


def band_middle(band: tuple[float, float]) -> float:
    """The age given to everyone in a band, by which the report knows their band again."""
    return sum(band) / 2


class Layout(Settings):
    columns: dict[str, Texts] = {}
    id_within: Texts = []
    clusters_restart: bool | None = None
    codes: dict[str, dict[str, Cells]] = {}
    labels: dict[str, str] = {}
    missing: Annotated[dict[str, Texts], BeforeValidator(_for_all_columns)] = {}
    age_bands: dict[str, tuple[float, float]] = {}
    bands: dict[str, Bands] = {}
    keep: Rules = {}
    usable: Rules = {}
    rows: Literal["day", "food"] | None = None
    n_days: Annotated[int, Field(ge=1)] | None = None
    incomplete_days: Literal["drop", "keep"] = "drop"
    first_weekday: Literal["sunday", "monday"] | None = None
    date_order: Literal["day_first", "month_first"] | None = None
    date_parts: DateParts | None = None
    date_lag: int = 0
    consecutive_days: bool | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    sheets: Texts = []
    energy_factors: EnergyFactors = EnergyFactors()
    replicates: Replicates | None = None
    pooling: Pooling | None = None
    trust: Annotated[list[Literal["energy", "body_size", "sex", "macronutrients"]], BeforeValidator(_as_list)] = []
