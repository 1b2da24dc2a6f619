"""One column is one nutrient, whether a study calls it by its header or by its plain name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from dlwreport.ingest.fields import FIELDS
from dlwreport.ingest.further_headers import DOSE, Offer, map_nutrients
from dlwreport.ingest.mapping import Column, asked_nutrients
from dlwreport.ingest.tables import Inputs, Table
from dlwreport.model.study import Study
from dlwreport.model.survey import Survey
from dlwreport.reference import canonical

T = TypeVar("T")


@dataclass
class Intake:
    """The columns that a name stands for: each one's table, position and day."""

    places: set[tuple[Table, int, str | None]] = field(default_factory=set)
    # What recognised it, where the study does not find it by this name.
    offer: Offer | None = None

    def add(self, table: Table, columns: list[Column]) -> None:
        self.places |= {(table, each.position, each.day) for each in columns}

    @property
    def headers(self) -> list[str]:
        return sorted({table.sheet.headers[at] for table, at, _ in self.places})

    @property
    def patterns(self) -> list[str]:
        """As `columns` would give them."""
        return sorted({_pattern(table.sheet.headers[at], day) for table, at, day in self.places})


def _pattern(header: str, day: str | None) -> str:
    numbers = [each for each in re.finditer(r"\d+", header) if str(int(each[0])) == day]
    # The 1 of vitamin B1 is no day.
    best = min(reversed(numbers), key=lambda each: header[: each.start()].lower().endswith("b"), default=None)
    return f"{header[: best.start()]}{{day}}{header[best.end() :]}" if best else header


def _is_amount(column: Column) -> bool:
    return column.field.per_day and column.field.kind == "number"


def _is_mapped(name: str, study: Study, inputs: Inputs) -> bool:
    return name in study.columns or name in inputs.preset.columns


def _offers(table: Table, study: Study, inputs: Inputs) -> dict[Offer, list[Column]]:
    """What would be recognised if the study named no nutrient."""
    own = [columns for columns in table.map.columns.values() if not _is_amount(columns[0])]
    plain = [columns for name, columns in table.map.columns.items() if name in FIELDS]
    taken = {each.position for columns in (*own, *plain, *table.further.doses.values()) for each in columns}
    return map_nutrients(table.sheet, taken, study, inputs.preset)


def intakes_in(inputs: Inputs, study: Study) -> dict[str, Intake]:
    """The plain intakes, those that the study names, and the best way in which each other nutrient is given."""
    found: dict[str, Intake] = {}
    tables = [table for table in inputs.tables if table.map.has_intakes]
    for table in tables:
        for columns in table.map.columns.values():
            if _is_amount(first := columns[0]):
                found.setdefault(first.field.name, Intake()).add(table, [c for c in columns if c.field == first.field])
    offered: dict[Offer, Intake] = {}
    # Another table may as well be of urine or blood.
    of_food = [table for table in tables if table.map.columns.keys() & {"energy_mj", "food"}] or tables
    for table in tables:
        for offer, columns in _offers(table, study, inputs).items():
            if table in of_food or _is_mapped(offer.name, study, inputs):
                offered.setdefault(offer, Intake(offer=offer)).add(table, columns)
    asked, settled = asked_nutrients(study), set()
    for offer in sorted(offered, key=lambda each: each.rank):
        is_best = canonical(offer.name) not in settled or offer.name in asked
        if is_best and (_is_mapped(offer.name, study, inputs) or not _has_rivals(offered[offer])):
            found.setdefault(offer.name, offered[offer])
        settled.add(canonical(offer.name))
    return found


def _has_rivals(intake: Intake) -> bool:
    return len({(table, day) for table, _, day in intake.places}) < len(intake.places)


def kept_names(intakes: Mapping[str, Intake], study: Study, inputs: Inputs) -> dict[str, str]:
    """For each name, the one that its column goes by: a mapped name, or else the first that says what it holds."""
    asked = asked_nutrients(study)
    mapped = {name for name in intakes if canonical(name) and _is_mapped(name, study, inputs)}
    fixed = mapped | (intakes.keys() & FIELDS.keys())

    def preference(name: str) -> tuple[int, ...]:
        order = asked.index(name) if name in asked else len(asked)
        is_asked = name in asked
        return (
            name not in FIELDS,
            name not in mapped,
            not canonical(name),
            not is_asked,
            -len(intakes[name].places),
            order,
        )

    names = sorted(intakes, key=preference)
    return {
        name: name if name in fixed else next((each for each in names if own.places <= intakes[each].places), name)
        for name, own in intakes.items()
    }


def with_one_name_each(study: Study, inputs: Inputs) -> tuple[Study, dict[str, str]]:
    """The study to read, which is `study` itself if all is well; and each name that gave way, with its successor."""
    if not (asked := asked_nutrients(study)):
        return study, {}
    intakes = intakes_in(inputs, study)
    kept = kept_names(intakes, study, inputs)
    renamed = {name: kept[name] for name in asked if kept.get(name, name) != name}
    study = _renamed(study, renamed | {name: each for name, each in kept.items() if name != each and each in asked})
    for name in asked_nutrients(study):
        if name in intakes and (offer := intakes[name].offer) and not _is_mapped(name, study, inputs):
            study = study.changed(
                columns=study.columns | {name: intakes[name].patterns},
                labels=({name: offer.title} if offer.equivalent else {}) | study.labels,
            )
    return study, renamed


def _renamed(study: Study, renamed: Mapping[str, str]) -> Study:
    def new(name: str) -> str:
        return renamed.get(name, name)

    def once(names: list[str]) -> list[str]:
        return list(dict.fromkeys(map(new, names)))

    def names_of(name: str) -> list[str]:
        return [new(name), *(old for old in renamed if new(old) == new(name))]

    def shared(settings: Mapping[str, T]) -> dict[str, T]:
        """What is set under one name of a column holds under the others."""
        return {each: value for name, value in settings.items() for each in names_of(name)} | dict(settings)

    missing: dict[str, list[str]] = {}
    for name, codes in study.missing.items():
        for each in dict.fromkeys((name, new(name))):
            missing[each] = list(dict.fromkeys(missing.get(each, []) + codes))
    usual, ratio = study.usual, study.usual.variance_ratio
    references = [
        each.model_copy(update={"nutrient": name})
        for each in usual.references
        for name in (names_of(each.nutrient) if each.nutrient else [None])
    ]
    values = [each.model_copy(update={"nutrient": new(each.nutrient)}) for each in study.adequacy.values]
    changes: dict[str, Any] = {
        "nutrients": once(study.nutrients),
        "predictors": once(study.predictors),
        "ratios": {name: (new(above), new(below)) for name, (above, below) in study.ratios.items()},
        "associations": [
            each.model_copy(
                update={"outcome": new(each.outcome), "exposure": new(each.exposure), "adjust": once(each.adjust)}
            )
            for each in study.associations
        ],
        "supplements": {name if canonical(name) else new(name): each for name, each in study.supplements.items()},
        "columns": {name: headers for name, headers in study.columns.items() if name not in renamed},
        "missing": missing,
        "labels": shared(study.labels),
        "adequacy": study.adequacy.model_copy(update={"values": values}),
        "usual": usual.model_copy(
            update={
                "references": references,
                "never_consumers": shared(usual.never_consumers),
                "variance_ratio": shared(ratio) if isinstance(ratio, dict) else ratio,
            }
        ),
    }
    changes = {key: value for key, value in changes.items() if value != getattr(study, key)}
    return study.changed(**changes) if changes else study


def answering_to(survey: Survey, renamed: Mapping[str, str]) -> Survey:
    """For a caller that goes on to ask by the names that it gave. Each one's variable has the name that was kept."""
    days, doses, variables = survey.days, survey.supplements, dict(survey.variables)
    for old, new in renamed.items():
        plain = FIELDS.get(new)
        if (quantity := plain.quantity if plain else new) in days:
            days = days.assign(**{old: days[quantity] / (plain.factor if plain else 1)})
            variables[old] = variables[new]
        if new in doses:
            doses, variables[DOSE + old] = doses.assign(**{old: doses[new]}), variables[DOSE + new]
    return replace(survey, days=days, supplements=doses, variables=variables)
