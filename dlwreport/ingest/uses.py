"""Which columns could serve as a nutrient, a group or an outcome."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from dlwreport.ingest.contents import Content
from dlwreport.ingest.fields import FIELDS
from dlwreport.ingest.intake_names import intakes_in, kept_names
from dlwreport.ingest.mapping import REPLICATE, locate
from dlwreport.ingest.tables import Inputs, Table
from dlwreport.ingest.variables import nutrient_named
from dlwreport.model.study import Study
from dlwreport.reference import canonical


@dataclass(frozen=True)
class Uses:
    """`nutrients` are those recognised, each with its heading, and `same` gives the other names that they are asked by.

    `amounts` are the other headers and patterns with a number for each day.
    """

    nutrients: dict[str, str] = field(default_factory=dict)
    same: dict[str, str] = field(default_factory=dict)
    amounts: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()


def uses_of(
    inputs: Inputs, study: Study, contents: Mapping[Table, Mapping[str, Content]], patterns: Sequence[str]
) -> Uses:
    intakes, labels = intakes_in(inputs, study), inputs.preset.labels | study.labels
    kept = kept_names(intakes, study, inputs)
    nutrients, taken = {}, set()
    for name in dict.fromkeys(kept.values()):
        is_energy = name in FIELDS and FIELDS[name].quantity == "energy_mj"
        if not is_energy and (name in FIELDS or name in study.columns or canonical(name)):
            title = offer.title if (offer := intakes[name].offer) and offer.equivalent else ""
            nutrients[name] = nutrient_named(name, labels.get(name, title)).heading
            taken |= set(intakes[name].headers)
    for table in inputs.tables:
        plain = [each for name, each in table.map.columns.items() if name in FIELDS or name.startswith(REPLICATE)]
        taken |= {table.sheet.headers[column.position] for columns in plain for column in columns}
    # A table whose ID is still in question will be joined once that is settled.
    spare = {
        table: {header: each for header, each in found.items() if header not in taken and each.values}
        for table, found in contents.items()
        if "id" in table.map.columns or table in inputs.tables
    }
    daily = {header for found in spare.values() for header, each in found.items() if each.varies}
    of_people = {header: each for found in spare.values() for header, each in found.items() if header not in daily}
    return Uses(
        nutrients,
        {name: each for name, each in kept.items() if name != each},
        tuple(
            dict.fromkeys(name for table, found in spare.items() for name in _amounts(table, found, inputs, patterns))
        ),
        tuple(of_people),
        tuple(header for header, each in of_people.items() if each.is_number or each.is_pair),
    )


def _is_wide(table: Table) -> bool:
    return any(column.day for columns in table.map.columns.values() for column in columns)


def _amounts(table: Table, spare: Mapping[str, Content], inputs: Inputs, patterns: Collection[str]) -> list[str]:
    headers, further = table.sheet.headers, table.further
    other = {headers[each.position] for columns in (further.details | further.doses).values() for each in columns}
    numbers = {header: each for header, each in spare.items() if each.is_number and header not in other}
    names_days = [bool({"day", "date"} & each.map.columns.keys()) or _is_wide(each) for each in (table, *inputs.tables)]
    if _is_wide(table) or (any(names_days) and not names_days[0] and not table.map.has_intakes):
        runs = {pattern: [headers[at] for at, _ in locate(pattern, headers)] for pattern in patterns}
        return [pattern for pattern, run in runs.items() if run and all(header in numbers for header in run)]
    return [header for header, each in numbers.items() if each.varies is not False]
