"""The first three steps: the files, what was recognised in them, and who is in the sample."""

from htmltools import Tag, TagList, tags

from dlwreport.app.choices import chosen
from dlwreport.app.columns import (
    QUANTITIES,
    code_lists,
    first_values,
    header_list,
    nutrient_picker,
    picker,
)
from dlwreport.app.controls import Form, button, folded
from dlwreport.app.questions import SETTINGS, question, setting, sheet_list
from dlwreport.app.wording import NEEDED, name_of, worded
from dlwreport.app.workspace import Workspace
from dlwreport.ingest.contents import MOST_VALUES
from dlwreport.ingest.preview import Preview

_CODED = ("sex", "pregnant", "lactating", "breastfed")


def waiting(text: str) -> TagList:
    return TagList(tags.p(text, class_="hint"))


def _size(count: int) -> str:
    return f"{count / 1e6:,.1f} MB" if count >= 1e6 else f"{max(count / 1e3, 1):.0f} kB"


def files(space: Workspace) -> TagList:
    refusals = [tags.p(worded(each), class_="problem", role="alert") for each in space.refusals]
    if space.is_demo:
        return TagList(
            *refusals, tags.p("This is the demo: a synthetic survey, with no real person in it. Adding files ends it.")
        )
    if not space.files:
        loaded = space.choices and tags.p("Your choices are loaded. Now add the data files.")
        return TagList(*refusals, loaded or tags.p("No files at hand? ", button("Try the demo", {"press": "demo"})))
    rows = [
        tags.li(
            tags.span(each.name),
            tags.small(_size(each.stat().st_size)),
            button("Remove", {"remove": each.name}, f"Remove {each.name}"),
        )
        for each in space.files
    ]
    return TagList(*refusals, tags.ul(*rows, class_="files"))


def _table(space: Workspace, preview: Preview, quantities: list[str]) -> Tag:
    rows = []
    for quantity in quantities:
        found = preview.columns.get(quantity)
        values = preview.values.get(found.headers[0], ()) if found else ()
        cells = tags.td(picker(space, quantity)), tags.td(first_values(values))
        rows.append(tags.tr(tags.th(name_of(quantity), scope="row"), *cells))
    head = tags.tr(*(tags.th(each, scope="col") for each in ("What", "Your column", "First values")))
    return tags.table(tags.thead(head), tags.tbody(*rows))


def _how_to_read(space: Workspace, preview: Preview) -> Tag:
    form, codes = Form(space), []
    for field in _CODED:
        if (found := preview.columns.get(field)) and len(values := preview.values[found.headers[0]]) <= MOST_VALUES:
            codes.append(
                tags.fieldset(
                    tags.legend(f"Codes of {found.headers[0]}, if they need explaining"),
                    code_lists(space, field, list(values), is_understood=True),
                )
            )
    missing = chosen(space.choices, ["missing"])
    own = [name for name in missing if name != "all"] if isinstance(missing, dict) else []
    return folded(
        "Codes, missing values and formats",
        *codes,
        tags.div(
            form.text(["missing", "all"], "Such as -1; 999", many=True),
            *(form.text(["missing", name], many=True, label=f"Codes for no answer, in {name}") for name in own),
            *(setting(form, key) for key in SETTINGS),
            sheet_list(form, preview) if preview.sheets else None,
            form.several(["id_within"], {each: each for each in preview.values}),
            class_="grid",
        ),
        *(
            form.tick(f"Do not check {each.replace('_', ' ')}", ["trust"], each)
            for each in space.choices.get("trust") or ()
        ),
    )


def columns(space: Workspace) -> TagList:
    problems, preview = space.inspection.problems, space.inspection.preview
    asked = TagList()
    if problems:
        heading = tags.h3("One thing to settle" if len(problems) == 1 else f"{len(problems)} things to settle")
        asked = TagList(heading, tags.ul(*(question(space, each) for each in problems), class_="questions"))
    if not preview:
        return asked or waiting("The demo’s columns are all known." if space.is_demo else "Add your files first.")
    shown = [each for each in QUANTITIES if each in NEEDED or each in preview.columns]
    unused = [name for name, is_used in preview.tables.items() if not is_used]
    table = _table(space, preview, shown)
    return TagList(
        header_list(preview),
        asked,
        preview.survey
        and tags.p("Recognised as ", tags.strong(preview.survey), ", whose columns, codes and weights are built in."),
        tags.p(f"Not used so far: {'; '.join(unused)}.", class_="hint") if unused else None,
        folded("Its columns", table) if preview.survey else table,
        folded(
            "Other columns that dlwreport can use",
            _table(space, preview, [each for each in QUANTITIES if each not in shown]),
        ),
        nutrient_picker(space),
        _how_to_read(space, preview),
    )


def _counts(rows: list[tuple[int | None, str]]) -> Tag:
    cells = [(tags.td("" if count is None else f"{count:,}"), tags.td(worded(text))) for count, text in rows]
    return tags.table(tags.tbody(*(tags.tr(*each) for each in cells)), class_="counts")


def sample(space: Workspace) -> TagList:
    found = space.inspection
    if not found.people:
        return waiting("This is shown once the files can be read.")
    left_out = [(count, f"left out: {reason}") for reason, count in found.left_out.items()]
    return TagList(
        tags.p(
            tags.strong(f"{found.in_sample:,}"),
            f" of the {found.people:,} people in the files are in the sample.",
            class_="lead",
        ),
        _counts(list(left_out)) if left_out else None,
        tags.h3("What was done or assumed") if found.notes else None,
        _counts([(each.count, each.text) for each in found.notes]) if found.notes else None,
    )
