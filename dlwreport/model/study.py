"""The study file: every parameter of a run, with the profiles that preset some of them."""

import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, DirectoryPath, Field, FilePath, ValidationInfo, field_validator, model_validator

from dlwreport.equations.fitted import FittedModel, load_model
from dlwreport.equations.resting import RESTING
from dlwreport.messages import quoted
from dlwreport.model.adequacy import Adequacy
from dlwreport.model.layout import Layout, Texts
from dlwreport.model.parameter_groups import Association, CalibrationSettings, DocumentFacts, Synthetic, Thresholds
from dlwreport.model.plain_names import PLAIN_NAMES, is_plain_intake, may_be_own
from dlwreport.model.value_types import CommaSeparated, Names, OneOrMore, Pal, Ratio, Share
from dlwreport.settings import Positive, Settings

FORMAT_VERSION = 1
ADULT_AGE = 17
# Between consecutive days, where `day_correlation` is not set and the days cannot show it.
ASSUMED_DAY_CORRELATION = 0.2
_OUR_COLUMNS = {
    *("person", "order", "rank", "row", "usable", "elapsed", "days", "fault", "female", "bmi"),
    *("age_group", "life_stage", "pair_correlation", "tee_mj", "bmr_mj"),
    *("protein_percent_derived", "fat_percent_derived", "carbohydrate_percent_derived"),
}

DERIVED_TERMS = tuple(name for name, plain in PLAIN_NAMES.items() if plain.gives_way)

ScreenName = Literal[
    "dlw", "dlw_model", "dlw_days", "goldberg_135", "goldberg", "black", "mccrory_1sd", "mccrory_2sd", "eer"
]
Method = Literal["auto", "isu", "nci", "msm", "spade"]

PROFILES: dict[str, dict[str, Any]] = {
    "default": {},
    "article": {
        "weighted": False,
        "min_days": 2,
        "exclude": ["lactating", "athlete"],
        "mccrory_min_age": 0,
        "primary": "dlw_model",
        "african_term": "african",
    },
    "women_children": {"primary": "eer", "min_age": 0, "exclude": ["athlete"]},
    "efsa": {
        "primary": "black",
        "min_age": 1,
        "age_groups": {"1-2": 1, "3-9": 3, "10-17": 10, "18-64": 18, "65+": 65},
        "pal": {0: (1.4, 1.4, 1.4), 4: (1.4, 1.6, 1.8), 10: (1.6, 1.8, 2.0), 18: (1.4, 1.6, 1.8)},
    },
}


class Reference(Settings):
    """A reference value for the people that it names. Entries with one `name` make one result."""

    below: float | None = None
    above: float | None = None
    name: str | None = None
    nutrient: str | None = None
    sex: Literal["male", "female"] | None = None
    min_age: float | None = None
    max_age: float | None = None

    @model_validator(mode="after")
    def _one_side(self) -> "Reference":
        if (self.below is None) == (self.above is None):
            raise ValueError("give either `below` or `above`")
        return self


class Usual(Settings):
    method: Method = "auto"
    compare: Annotated[list[Method], CommaSeparated] = []
    model: Literal["daily", "episodic"] | None = None
    adjust: Annotated[list[Literal["weekend", "order", "age", "sex"]], CommaSeparated] = [
        "weekend",
        "order",
        "age",
        "sex",
    ]
    covariates: Names = []
    by: Names = []
    percentiles: Annotated[list[Annotated[float, Field(gt=0, lt=100)]], CommaSeparated] = [5, 10, 25, 50, 75, 90, 95]
    references: Annotated[list[Reference], OneOrMore] = []
    variance_ratio: Ratio | dict[str, Ratio] | None = None
    restore: Annotated[float, Field(ge=0, le=1)] = 0
    never_consumers: dict[str, str] = {}
    replicates: Annotated[int, Field(ge=0, le=5000)] = 200


class Scenario(Settings):
    """Days are normal on the Box-Cox scale of `power`, about person levels that are normal about `mean`."""

    n: Annotated[int, Field(ge=20, le=100_000)]
    var_within: Positive
    var_between: Positive
    mean: float = 7.5
    power: Annotated[float, Field(ge=0, le=1)] = 0.2
    days: Annotated[int, Field(ge=2, le=30)] = 2

    @model_validator(mode="after")
    def _positive_intakes(self) -> "Scenario":
        if 1 + self.power * (self.mean - 2.5 * (self.var_within + self.var_between) ** 0.5) <= 0:
            raise ValueError("many days would have no intake; raise `mean` or lower the variances")
        return self


class Simulation(Settings):
    samples: Annotated[int, Field(ge=2, le=100_000)] = 1000
    scenarios: dict[str, Scenario] = {}


class Study(Layout):
    format_version: int = FORMAT_VERSION
    input: list[Path] = []
    preset: str | None = None
    synthetic: Synthetic | None = None

    profile: Literal["default", "article", "efsa", "women_children"] = "default"
    primary: ScreenName = "dlw"
    days: Literal["all", "first"] = "all"
    min_days: Annotated[int, Field(ge=1)] = 1
    min_age: Annotated[float, Field(ge=0)] = 4
    exclude: Annotated[list[Literal["pregnant", "lactating", "athlete"]], CommaSeparated] = [
        "pregnant",
        "lactating",
        "athlete",
    ]
    weighted: bool = True
    bmr: str = "schofield"
    tee: str = "dlw"
    pal: Pal | dict[float, tuple[Pal, Pal, Pal]] = 1.55
    elevation_m: Annotated[float, Field(ge=1, le=6000)] = 158.5
    african_term: Literal["african_diaspora", "african"] = "african_diaspora"
    within_cv: Annotated[Positive, Field(le=1.5)] | None = None
    day_correlation: Annotated[float, Field(ge=-0.4, le=0.8)] | None = None
    mccrory_min_age: Annotated[float, Field(ge=0)] = 18
    mccrory_cv: Share = 0.177
    eer_cv: Share = 0.11
    self_reported: bool = False
    age_groups: dict[str, float] = {"child": 0, "adult": ADULT_AGE}
    groups: Names = []
    nutrients: Names = []
    ratios: dict[str, tuple[str, str]] = {}
    supplements: dict[str, Texts] = {}
    predictors: Names = []
    associations: Annotated[list[Association], OneOrMore] = []
    usual: Usual = Usual()
    adequacy: Adequacy = Adequacy()
    calibration: CalibrationSettings = CalibrationSettings()
    simulation: Simulation = Simulation()
    crosscheck: bool = False
    r_time_limit: Positive = 600
    seed: Annotated[int, Field(ge=0)] = 2025
    workers: Annotated[int, Field(ge=1)] | None = None

    kind: str = "quality"
    title: str = ""
    authors: Texts = []
    organisation: str | None = None
    date: datetime.date = Field(default_factory=datetime.date.today)
    logo: FilePath | None = None
    paper: Annotated[Literal["a4", "letter"], BeforeValidator(lambda name: str(name).lower().removeprefix("us-"))] = (
        "a4"
    )
    sections: Names = []
    templates: DirectoryPath | None = None
    by: str | None = None
    document: DocumentFacts = DocumentFacts()
    thresholds: Thresholds = Thresholds()
    energy_unit: Literal["MJ", "kJ", "kcal"] = "MJ"
    min_group: Annotated[int, Field(ge=0, le=1000)] = 5
    min_cell: Annotated[int, Field(ge=0)] = 0

    @model_validator(mode="before")
    @classmethod
    def _start_from_profile(cls, given: dict[str, Any]) -> dict[str, Any]:
        return PROFILES.get(str(given.get("profile")), {}) | given

    @field_validator("format_version")
    @classmethod
    def _readable_version(cls, version: int) -> int:
        if version != FORMAT_VERSION:
            raise ValueError(f"this release reads format {FORMAT_VERSION}; upgrade dlwreport")
        return version

    @field_validator("age_groups")
    @classmethod
    def _youngest_first(cls, groups: dict[str, float]) -> dict[str, float]:
        if not groups or "all" in groups or len(set(groups.values())) < len(groups):
            raise ValueError("give each group its own lowest age, and a name other than 'all'")
        return dict(sorted(groups.items(), key=lambda group: group[1]))

    @field_validator("nutrients")
    @classmethod
    def _not_a_column_of_ours(cls, names: list[str]) -> list[str]:
        if taken := [name for name in names if name in _OUR_COLUMNS]:
            raise ValueError(f"dlwreport has a column named {quoted(taken)}; give yours another name under `columns`")
        return names

    @field_validator("bmr", "tee")
    @classmethod
    def _is_an_equation_or_a_model(cls, name: str, info: ValidationInfo) -> str:
        known = list(RESTING) if info.field_name == "bmr" else ["dlw"]
        if name not in known and not name.lower().endswith(".json"):
            raise ValueError(f"choose from {quoted(known, most=20)}, or give the path of a fitted model.json")
        return name

    @field_validator("logo")
    @classmethod
    def _is_a_picture(cls, logo: Path | None) -> Path | None:
        starts = {".png": b"\x89PNG", ".jpg": b"\xff\xd8", ".jpeg": b"\xff\xd8", ".svg": b"<svg"}
        if logo and (logo.suffix.lower() not in starts or starts[logo.suffix.lower()] not in logo.read_bytes()[:2000]):
            raise ValueError("give a PNG, JPEG or SVG picture, with that ending")
        return logo

    @property
    def needs_height(self) -> bool:
        """Whether the primary screen does, for everyone. The energy requirement needs none in the first years."""
        if self.primary in ("goldberg_135", "goldberg", "black"):
            return RESTING[self.bmr].uses_height if self.bmr in RESTING else "height_cm" in self.models["bmr"].measures
        if self.primary.startswith("dlw") and "tee" in self.models:
            return "height_cm" in self.models["tee"].measures
        return self.primary != "eer"

    @property
    def has_own_age_groups(self) -> bool:
        return self.age_groups != type(self).model_fields["age_groups"].default

    @property
    def adult_age(self) -> float:
        """Children and adults are analysed apart. Where the age groups have a bound near adulthood, it parts them."""
        return min((age for age in self.age_groups.values() if 16 <= age <= 21), default=ADULT_AGE)

    @property
    def smallest_group(self) -> int:
        """The fewest people that a shared figure may describe."""
        return max(self.min_group, self.min_cell, 1)

    @property
    def files(self) -> dict[str, Path]:
        """The files and folders that parameters name, other than the data."""
        models = {key: Path(name) for key in ("bmr", "tee") if (name := getattr(self, key)).lower().endswith(".json")}
        return {key: path for key in ("logo", "templates") if (path := getattr(self, key))} | models

    @property
    def models(self) -> dict[str, FittedModel]:
        """The fitted models in use, under `bmr` and `tee`."""
        return {key: load_model(path, key) for key, path in self.files.items() if key in ("bmr", "tee")}

    @property
    def exposures(self) -> list[str]:
        """The intakes that models need, beyond those that every survey is searched for."""
        return list(dict.fromkeys(each.exposure for each in self.associations if not is_plain_intake(each.exposure)))

    @property
    def model_columns(self) -> list[str]:
        """The user's own columns about people that models name."""
        named = [*self.predictors, *(name for each in self.associations for name in (each.outcome, *each.adjust))]
        intakes = {*self.nutrients, *self.exposures}
        return list(dict.fromkeys(name for name in named if may_be_own(name) and name not in intakes))

    @property
    def all_groups(self) -> list[str]:
        """Every column that is read as categories, though a model may then take it as a number."""
        return list(dict.fromkeys([*self.groupings, *self.model_columns]))

    @property
    def groupings(self) -> list[str]:
        """The columns that divide people into groups."""
        usual = [name for name in self.usual.by if name not in ("sex", "age_group")]
        usual += [*self.usual.covariates, *self.usual.never_consumers.values()]
        return list(dict.fromkeys([*self.groups, *filter(None, [self.by]), *usual]))

    def titled(self, default: str) -> "Study":
        """Each kind of report has a title of its own, for when the user gave none."""
        return self if self.title else self.changed(title=default)

    def changed(self, **parameters: Any) -> "Study":
        """This study with other values, for sensitivity analyses. The values are not validated."""
        return self.model_copy(update=parameters)
