"""The last step: running, reading the report, and taking it away."""

from htmltools import Tag, TagList, tags

from dlwreport.app.controls import button
from dlwreport.app.run import PERSON_LEVEL, SHAREABLE
from dlwreport.app.workspace import Workspace

_DOCUMENTS = {"pdf": "PDF", "docx": "Word", "html": "Web page"}


def status(space: Workspace) -> str:
    """One line, which a screen reader says whenever it changes."""
    if space.run and space.is_running:
        return f"{space.run.step}…"
    if not space.is_inspected:
        return "Reading…"
    if count := len(space.inspection.problems):
        return f"{count} to settle, under step 2"
    if space.finished and not space.is_outdated:
        return "The report is ready, under step 5"
    return f"Ready: {space.inspection.in_sample:,} people in the sample" if space.inspection.people else ""


def controls(space: Workspace) -> TagList:
    run = space.run
    if run and space.is_running:
        first = TagList(
            tags.progress(id="advance", value=run.done, aria_label="Making the report"),
            button("Cancel", {"press": "cancel"}, id="go"),
        )
    else:
        is_ready = bool(space.inspection.people)
        first = TagList(
            button("Make the report", {"press": "run"}, class_="primary", id="go", disabled=not is_ready or None)
        )
    saving = tags.a(
        "Save my choices", href=f"tab/{space.key}/study.yml", download="study.yml", class_="button", data_key="save"
    )
    return TagList(
        tags.div(first, saving if space.files or space.is_demo else None, class_="row"),
        tags.p(
            "Saved choices are a study file. Add it with next week’s files, or give it to the command line.",
            class_="hint",
        ),
        tags.p(run.failure, class_="problem", role="alert") if run and run.is_over and run.failure else None,
        tags.p("The report below was made before your latest changes.", class_="notice") if space.is_outdated else None,
    )


def report(space: Workspace) -> TagList:
    if not (run := space.finished):
        return TagList()
    base, stem = f"tab/{space.key}/{run.folder.name}/", "index" if "index.html" in run.files else "report"

    def link(text: str, name: str) -> Tag:
        return tags.a(text, href=base + name, download=name, class_="button")

    return TagList(
        tags.div(
            tags.div(
                tags.h3("To share"),
                tags.p("Nothing in these describes one person."),
                tags.div(
                    *(link(text, f"{stem}.{suffix}") for suffix, text in _DOCUMENTS.items()),
                    link("Whole folder, with tables", SHAREABLE),
                    class_="row",
                ),
                class_="box",
            ),
            tags.div(
                tags.h3("Person-level: do not share"),
                tags.p("Each person’s ID and status, and the records to re-check."),
                link("Person-level files", PERSON_LEVEL),
                class_="box private",
            ),
            class_="downloads",
        ),
        tags.iframe(src=f"{base}{stem}.html", title="The report"),
    )
