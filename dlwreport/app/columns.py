"""Choosing which header supplies each plain column, in which unit, and what its codes mean."""

import json
import re

from htmltools import Tag, tags

from dlwreport.app.choices import as_list, chosen
from dlwreport.app.controls import Edit, button, edits, labelled
from dlwreport.app.wording import NEEDED, name_of, units_of
from dlwreport.app.workspace import Workspace
from dlwreport.ingest.codes import meanings_of
from dlwreport.ingest.fields import FIELDS, NUTRIENTS
from dlwreport.ingest.preview import Preview
from dlwreport.ingest.variables import nutrient_named

QUANTITIES = list(dict.fromkeys([*NEEDED, *(each.quantity for each in FIELDS.values())]))


def mapping(field: str, headers: object) -> Edit:
    """A quantity has one unit, so its other mappings go."""
    others = units_of(FIELDS[field].quantity) if field in FIELDS else ()
    return {"unset": [["columns", name] for name in others], "path": ["columns", field], "set": headers}


def headers_of(preview: Preview | None) -> dict[str, str]:
    """With the file's label for each, where it has one."""
    if not preview:
        return {}
    return {
        name: f"{name}: {label[:60]}" if (label := preview.labels.get(name, name)) != name else name
        for name in preview.values
    }


def first_values(values: tuple[str, ...]) -> Tag:
    return tags.samp(" · ".join(re.sub(r"(?<=[.,]\d{3})\d+$", "…", each)[:24] for each in values[:5]))


def picker(space: Workspace, quantity: str) -> Tag:
    """The header and the unit. Nothing is sent until both are known, so no unit is ever assumed."""
    preview, units, mapped = (
        space.inspection.preview or Preview(),
        units_of(quantity),
        chosen(space.choices, ["columns"]),
    )
    found, name = preview.columns.get(quantity), name_of(quantity)
    own = next((field for field in units if isinstance(mapped, dict) and field in mapped), None)
    current = as_list(mapped[own]) if own else list(found.headers) if found else []
    spec = {"units": list(units), "current": current}
    options = [tags.option(", ".join(current) or "None", value="", selected=True)]
    options += [tags.option("None", value="-")] * bool(current)
    header = tags.select(*options, aria_label=f"Column for {name}", data_key=f"column {quantity}", data_headers=True)
    field = own or (found and found.field)
    choices = [tags.option(unit, value=each, selected=each == field or None) for each, unit in units.items()]
    if not current:
        choices = [tags.option("Unit…", value=""), *(tags.option(unit, value=each) for each, unit in units.items())]
    unit = tags.select(*choices, aria_label=f"Unit of {name}", data_key=f"unit {quantity}") if len(units) > 1 else None
    return tags.div(header, unit, class_="picker", data_picker=json.dumps(spec))


def patterns_of(preview: Preview | None) -> dict[str, str]:
    return {
        each: each.replace("{day}", "1, 2…") + " (a column for each day)"
        for each in (preview.patterns if preview else ())
    }


def header_list(preview: Preview) -> Tag:
    """Sent once, for every picker to fill itself from."""
    options = headers_of(preview) | patterns_of(preview)
    return tags.datalist(*(tags.option(text, value=f"={name}") for name, text in options.items()), id="headers")


def nutrient_picker(space: Workspace) -> Tag:
    """For a nutrient under a header of the user's own."""
    names = {
        each.name: f"{each.label}, in {each.unit.removesuffix('/d')}"
        for each in map(nutrient_named, sorted(set(NUTRIENTS.values()) - FIELDS.keys()))
    }
    header = tags.select(
        tags.option("Column…", value=""),
        aria_label="Column of a nutrient",
        data_key="nutrient column",
        data_headers=True,
    )
    which = tags.select(
        tags.option("Nutrient…", value=""),
        *(tags.option(text, value=name) for name, text in names.items()),
        aria_label="Which nutrient",
        data_key="which nutrient",
    )
    mapped = [
        tags.li(f"{', '.join(headers)}: {text}", button("×", {"unset": [["columns", name]]}, f"Remove {text}"))
        for name, text in names.items()
        if (headers := as_list(chosen(space.choices, ["columns", name])))
    ]
    picked = tags.div(header, which, class_="picker even", data_picker=json.dumps({"units": [], "current": []}))
    return tags.fieldset(tags.legend("A nutrient that was not recognised"), picked, tags.ul(*mapped, class_="chips"))


def code_lists(space: Workspace, field: str, values: list[str], is_understood: bool = False) -> Tag:
    """For each of `values`, and each code that is already explained, a list of meanings."""
    given = chosen(space.choices, ["codes", field])
    known = {
        code: meaning
        for meaning, codes in (given if isinstance(given, dict) else {}).items()
        for code in as_list(codes)
    }
    meanings, lists = [*meanings_of(field), "missing"], []
    for value in sorted({*known, *values}):
        dropped = [{"path": ["codes", field, each], "drop": value} for each in meanings]
        options: list[tuple[str, Edit]] = [("As dlwreport reads it" if is_understood else "Choose…", {"each": dropped})]
        options += [
            (
                "No answer" if each == "missing" else each.replace("_", " ").capitalize(),
                {"each": dropped, "path": ["codes", field, each], "add": value},
            )
            for each in meanings
        ]
        at = 1 + meanings.index(known[value]) if known.get(value) in meanings else 0
        lists.append(labelled(f"“{value}” means", edits(f"{name_of(field)}: {value} means", options, at)))
    return tags.div(*lists, class_="row")
