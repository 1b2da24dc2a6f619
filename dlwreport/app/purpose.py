"""The fourth step: which report, and on what."""

from typing import get_args

from htmltools import Tag, TagList, tags

from dlwreport.app.choices import ASSOCIATION, chosen, complete
from dlwreport.app.controls import Form, folded
from dlwreport.app.lists import Lists, lists_for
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
_IRON_ABSORBED = {"": "As the set assumes"} | {f"{percent / 100:g}": f"{percent}%" for percent in range(1, 51)}
_ENERGY = {"energy_kcal": "Energy (kcal/d)", "energy_mj": "Energy (MJ/d)"}
_BODY = {"age": "Age", "sex": "Sex", "bmi": "BMI"}


def _outcome(form: Form, space: Workspace, lists: Lists) -> Tag:
    is_half = complete(space.choices) != space.choices
    return folded(
        LABELS[".".join(ASSOCIATION)],
        tags.p("See whether an association with diet survives each way of handling misreporting.", class_="hint"),
        tags.div(
            form.select(
                [*ASSOCIATION, "outcome"], {"": "None", "bmi": "BMI", **lists.outcomes}, "A number, or two values"
            ),
            form.select([*ASSOCIATION, "exposure"], {"": "None", **_ENERGY, **lists.nutrients}),
            form.several([*ASSOCIATION, "adjust"], _BODY | lists.groups),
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
            form.select(["adequacy", "iron_absorption"], _IRON_ABSORBED),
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
    found, lists = space.inspection, lists_for(space)
    form = Form(space, lists.names)
    return TagList(
        form.one_of(["kind"], _KINDS, "quality"),
        tags.div(
            form.several(["groups"], lists.groups, "Sex, age and BMI are always compared"),
            form.several(["nutrients"], lists.nutrients, "Adequacy covers every nutrient that is recognised"),
            form.select(["adequacy", "reference"], _REFERENCES),
            class_="grid",
        ),
        tags.div(
            form.text(["title"]),
            form.text(["authors"], "Parted by semicolons", many=True),
            form.text(["organisation"]),
            class_="grid",
        ),
        _outcome(form, space, lists),
        _advanced(form, found.study or Study(), lists.groups),
    )
