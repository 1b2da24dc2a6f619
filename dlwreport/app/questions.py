"""Each problem with the files, beside the controls that settle it."""

from collections.abc import Iterator

from htmltools import Tag, tags

from dlwreport.app.choices import ASSOCIATION
from dlwreport.app.columns import code_lists, first_values, headers_of, mapping, picker
from dlwreport.app.controls import Edit, Form, button, edits, labelled
from dlwreport.app.wording import describe, name_of, named, worded
from dlwreport.app.workspace import Workspace
from dlwreport.ingest.contents import MOST_VALUES
from dlwreport.ingest.fields import FIELDS
from dlwreport.ingest.preview import Preview
from dlwreport.messages import Message

SETTINGS = {
    "clusters_restart": {"": "Not said", "true": "Two clusters", "false": "One cluster"},
    "decimal": {"": "Not said", ".": "Point: 1.5", ",": "Comma: 1,5"},
    "date_order": {"": "Not said", "day_first": "Day first: 31/03", "month_first": "Month first: 03/31"},
    "first_weekday": {"": "Not said", "sunday": "Sunday", "monday": "Monday"},
    "rows": {"": "Not said", "day": "One day", "food": "One food or meal"},
    "encoding": {
        "": "Not said",
        "utf-8": "Unicode (UTF-8)",
        "cp1252": "Western European",
        "cp1250": "Central European",
        "cp1251": "Cyrillic",
    },
}
_SETTLED_BY = {
    "clusters_may_restart": "clusters_restart",
    "encoding_unknown": "encoding",
    "text_not_as_declared": "encoding",
    "encoding_wrong": "encoding",
    "not_a_date": "date_order",
    "repeats_are_meals": "rows",
    "repeats_too_small": "rows",
    "decimal_mark_unclear": "decimal",
    "date_order_unclear": "date_order",
    "unmapped_weekdays": "first_weekday",
    "conflicting_days": "rows",
}
_ASK_FOR = {
    "repeats_are_meals": "day",
    "repeats_too_small": "day",
    "both_weights": "survey_weight",
    "postpartum_without_lactation": "lactating",
    "ages_in_months": "age",
    "no_energy": "energy_mj",
    "conflicting_days": "day",
    "no_table_with_ids": "id",
    "columns_without_ids": "id",
    "macronutrients_do_not_add_up": "energy_mj",
    "weight_and_height_swapped": "height_cm",
}
_ABOUT_A_COLUMN = (
    "both_weights",
    "header_taken",
    "field_absent",
    "age_absent",
    "mapped_header_absent",
    "weight_and_height_swapped",
    "odd_ages",
    "odd_heights",
    "odd_weights",
    "odd_energy",
)
_NO_ANSWER_CODES = (
    "stray_code",
    "not_numbers",
    "age_not_numbers",
    "often_impossible",
    "model_column_has_codes",
    "numbers_with_words",
)
_SHARED_IDS = ("ids_shared", "conflicting_values", "often_disagrees", "id_part_absent")


def setting(form: Form, key: str) -> Tag:
    return form.select([key], SETTINGS[key])


def sheet_list(form: Form, preview: Preview) -> Tag:
    return form.several(["sheets"], {each: each for each in preview.sheets})


def _which_column(problem: Message) -> Tag | None:
    facts = problem.facts
    options: list[tuple[str, Edit | None]]
    if problem.code in ("ambiguous_header", "ambiguous_optional_header"):
        label, options = (
            f"“{facts['column']}” is",
            [(describe(each), mapping(each, facts["column"])) for each in facts["choices"]],
        )
    elif problem.code in ("looks_like", "rival_headers"):
        label, options = (
            f"{describe(facts['field'])} is in",
            [(each, mapping(facts["field"], each)) for each in facts["choices"]],
        )
    elif problem.code == "several_rounds":
        label, column = f"“{facts['column']}” numbers", facts["column"]
        options = [
            ("The days of recall", mapping("day", column)),
            ("Rounds, in each of which a person counts once", mapping("round", column)),
            ("Rounds, to be averaged", mapping("round", None)),
        ]
    else:
        return None
    if problem.code in ("ambiguous_optional_header", "looks_like"):
        options.append(("None of these", mapping(facts["field"], None)))
    return labelled(label, edits(label, [("Choose…", None), *options]))


def _controls(space: Workspace, problem: Message) -> Iterator[Tag]:
    code, facts, form, preview = problem.code, problem.facts, Form(space), space.inspection.preview or Preview()
    field = facts.get("field") or next(
        (each.field for each in preview.columns.values() if facts.get("column") in each.headers), "all"
    )
    if asked := _which_column(problem):
        yield asked
    if code == "field_absent" and field == "id" and "id" in preview.columns:
        known = list(preview.columns["id"].headers)
        options = [
            (text, mapping("id", [*known, name])) for name, text in headers_of(preview).items() if name not in known
        ]
        yield labelled("In that file, the ID is", edits(f"ID in {facts['subject']}", [("Choose…", None), *options]))
        return
    if code == "no_chosen_sheet":
        yield form.several(["sheets"], {each: each for each in facts["choices"]})
        yield button(f"Remove {facts['file']}", {"remove": facts["file"]})
    if code == "conflicting_days" and preview.sheets:
        yield sheet_list(form, preview)
    if code == "postpartum_without_lactation":
        yield button("Count nobody as lactating", mapping("lactating", None))
    quantities = [FIELDS[field].quantity] if code in _ABOUT_A_COLUMN and field in FIELDS else []
    for quantity in [*quantities, _ASK_FOR[code]] if code in _ASK_FOR else quantities:
        yield tags.div(tags.span(name_of(quantity)), picker(space, quantity), class_="field")
    if code in _SETTLED_BY:
        yield setting(form, _SETTLED_BY[code])
    if code in ("unmapped_sex", "unmapped_codes", "unmapped_weekdays"):
        yield code_lists(space, field, list(map(str, facts["values"][:MOST_VALUES])))
        if code != "unmapped_sex":
            yield button("Leave this column out", mapping(field, None))
    if code in ("pregnant_men", "women_taller"):
        yield code_lists(space, "sex", list(preview.values.get(facts["column"], ())))
    if code in _NO_ANSWER_CODES:
        values = (facts.get("values") or facts.get("codes") or [f"{facts['value']:g}"])[:MOST_VALUES]
        yield tags.div(
            *(form.tick(f"“{each}” means no answer", ["missing", field], str(each)) for each in values), class_="row"
        )
    if code == "event_needed":
        yield form.select([*ASSOCIATION, "event"], {"": "Choose…"} | {each: each for each in facts["values"]})
    if code in _SHARED_IDS:
        yield form.several(["id_within"], {each: each for each in preview.values})
    if "trust" in facts:
        yield form.tick("The values are right as they are", ["trust"], facts["trust"])


def question(space: Workspace, problem: str) -> Tag:
    """A remedy in words is shown only where no control can stand for it."""
    controls = list(_controls(space, problem)) if isinstance(problem, Message) else []
    text = worded(problem, has_controls=bool(controls))
    facts, preview = getattr(problem, "facts", {}), space.inspection.preview or Preview()
    if values := preview.values.get(facts.get("column", "")):
        controls.insert(0, tags.p("Its first values: ", first_values(values), class_="hint"))
    elif not controls and facts.get("file") in {each.name for each in space.files}:
        controls.append(button(f"Remove {facts['file']}", {"remove": facts["file"]}))
    elif not controls and (path := str(facts.get("field", "")).split("."))[0] in space.choices:
        controls.append(button(f"Clear {named(facts['field'])}", {"unset": [path]}))
    return tags.li(tags.p(text), *controls, class_="question")
