"""The fourth step: which report, and on what."""

from typing import get_args

from htmltools import Tag, TagList, tags

from dlwreport.app.choices import ASSOCIATION, chosen, complete
from dlwreport.app.columns import headers_of, patterns_of
from dlwreport.app.controls import Form, folded
from dlwreport.app.reading import waiting
from dlwreport.app.wording import LABELS
from dlwreport.app.workspace import Workspace
from dlwreport.model.study import ScreenName, Study
from dlwreport.report.wording import SCREEN
from dlwreport.usual.methods import LABELS as METHODS

_KINDS = {
    "fieldwork": ("Fieldwork", "A few pages on interviewers and weeks, while you can still act"),
    "quality": ("Quality", "How much misreporting, in whom, and what it does to your results"),
    "regulatory": ("Regulatory", "A controlled document for an agency"),
    "appendix": ("Appendix", "Methods and tables for a journal"),
}
_REFERENCES = {
    "": "As suits the survey",
    "nasem": "US and Canada (NASEM)",
    "efsa": "Europe (EFSA)",
    "harmonised": "Harmonised (Allen 2020)",
}
_PROFILES = {
    "": "As suits the survey",
    "default": "General population",
    "women_children": "Women and young children",
    "efsa": "EFSA’s conventions",
    "article": "As in the DLW equation’s paper",
}
_ENERGY = {"energy_kcal": "Energy (kcal/d)", "energy_mj": "Energy (MJ/d)"}
_BODY = {"age": "Age", "sex": "Sex", "bmi": "BMI"}


def _outcome(form: Form, space: Workspace, headers: dict[str, str]) -> Tag:
    is_half = complete(space.choices) != space.choices
    return folded(
        LABELS[".".join(ASSOCIATION)],
        tags.p("See whether an association with diet survives each way of handling misreporting.", class_="hint"),
        tags.div(
            form.select([*ASSOCIATION, "outcome"], {"": "None", "bmi": "BMI", **headers}, "A number, or two values"),
            form.select([*ASSOCIATION, "exposure"], {"": "None", **_ENERGY, **space.inspection.intakes}),
            form.several([*ASSOCIATION, "adjust"], _BODY | headers),
            class_="grid",
        ),
        tags.p("This is left out until you choose both an outcome and an intake.", class_="hint") if is_half else None,
        is_open=bool(chosen(space.choices, ASSOCIATION)),
    )


def _advanced(form: Form, study: Study, headers: dict[str, str]) -> Tag:
    conditions = {"pregnant": "Pregnant women", "lactating": "Lactating women", "athlete": "Athletes"}
    methods = {"": "Default", **{name: METHODS[name] for name in ("isu", "nci", "msm", "spade")}}
    return folded(
        "Advanced settings",
        tags.div(
            form.select(["profile"], _PROFILES),
            form.select(
                ["primary"],
                {"": "As the conventions say", **{name: SCREEN[name] for name in get_args(ScreenName)}},
            ),
            form.text(["min_age"], f"Now {study.min_age:g}"),
            form.select(["energy_unit"], {"": "MJ", "kJ": "kJ", "kcal": "kcal"}),
            form.select(["usual", "method"], methods),
            form.text(["adequacy", "iron_absorption"], "Such as 0.10"),
            form.select(
                ["adequacy", "phytate"],
                {"": "As the set assumes"} | {each: each for each in ("300", "600", "900", "1200")},
            ),
            form.text(["min_group"], f"Now {study.min_group}"),
            form.select(["by"], {"": "No: one report", **headers}),
            form.select(["paper"], {"": "A4", "letter": "US letter"}),
            class_="grid",
        ),
        tags.fieldset(
            tags.legend(LABELS["exclude"]),
            *(form.tick(text, ["exclude"], name, study.exclude) for name, text in conditions.items()),
        ),
    )


def purpose(space: Workspace) -> TagList:
    if not space.files and not space.is_demo:
        return waiting("Add your files first.")
    form, found = Form(space), space.inspection
    in_use = {header for each in found.preview.columns.values() for header in each.headers} if found.preview else set()
    spare = {name: text for name, text in headers_of(found.preview).items() if name not in in_use}
    nutrients = (
        {**found.intakes}
        | patterns_of(found.preview)
        | {name: text for name, text in spare.items() if name not in found.intakes}
    )
    return TagList(
        form.one_of(["kind"], _KINDS, "quality"),
        tags.div(
            form.several(["groups"], spare, "Sex, age and BMI are always compared"),
            form.several(
                ["nutrients"],
                nutrients,
                "Adequacy covers every nutrient that is recognised",
            ),
            form.select(["adequacy", "reference"], _REFERENCES),
            class_="grid",
        ),
        tags.div(
            form.text(["title"]),
            form.text(["authors"], "Parted by semicolons", many=True),
            form.text(["organisation"]),
            class_="grid",
        ),
        _outcome(form, space, spare),
        _advanced(form, found.study or Study(), spare),
    )
