"""The web page in Chromium: from each thing that a user does until the page shows its answer."""

import sys
import time

import pytest
from playwright.sync_api import sync_playwright

from dlwreport.synthetic import synthetic_survey
from tests.app.conftest import serving
from tests.benchmarks.measure import call, table
from tests.support import chromium

SIZES = (200, 6000, 50_000)
_TARGET_PEOPLE, _TARGET_S = 6000, 1
_LONGEST_MS = 600_000
# Every answer draws step 4 afresh, which takes away the mark.
_MARK = "document.querySelector('#purpose > *').dataset.stale = ''"
_ANSWERED = """says => !document.querySelector('[data-stale]')
    && document.getElementById('status').textContent.includes(says)"""


def _choices(page):
    """One of each kind, by its name. The second action of each undoes the first, and so leaves the default report."""

    def typed(label, *texts):
        field = page.get_by_label(label)
        return [lambda text=text: (field.fill(text), field.press("Tab")) for text in texts]

    def picked(label, *options):
        field = page.get_by_role("combobox", name=label, exact=True)
        return [lambda option=option: field.select_option(label=option) for option in options]

    def added(label, option):
        return [*picked(label, option), page.get_by_role("button", name=f"Remove {option}").click]

    pregnant = page.get_by_role("checkbox", name="Pregnant women")
    return {
        "the kind of report": [page.get_by_role("radio", name=name).click for name in ("Appendix", "Quality")],
        "the title": typed("Title", "Spring", ""),
        "the reference values": picked("Reference values", "Europe (EFSA)", "As suits the survey"),
        "a group": added("Groups to compare", "region"),
        "a nutrient": added("Nutrients to report in full", "Calcium (mg/d)"),
        "the youngest age": typed("Youngest age", "18", ""),
        "who is left out": [pregnant.click, pregnant.click],
        "the conventions": picked("Conventions", "EFSA’s conventions", "As suits the survey"),
        "a code for no answer": typed("Codes for no answer, in any column", "-9", ""),
        "a column": picked("Column for Survey weight", "None", "survey_weight"),
    }


def _answered(page, action, says="Ready: "):
    page.evaluate(_MARK)
    return call(lambda: (action(), page.wait_for_function(_ANSWERED, arg=says)))


def _visit(browser, folder, people):
    """Each size has a server of its own, so that none gains from what another has loaded."""
    path = folder / f"upload-{people}.csv"
    synthetic_survey(people, 2, seed=21).table.to_csv(path, index=False)
    page = browser.new_page()
    page.set_default_timeout(_LONGEST_MS)
    start = time.perf_counter()
    with serving(folder) as (address, _):
        page.goto(address)
        page.wait_for_function("() => document.querySelector('#files button') && document.querySelector('#purpose p')")
        yield "Starting the page", time.perf_counter() - start
        yield "Upload to first answer", _answered(page, lambda: page.locator("#upload").set_input_files(path))
        for fold in ("Advanced settings", "Other columns that dlwreport can use", "Codes, missing values and formats"):
            page.get_by_text(fold).click()
        for name, actions in _choices(page).items():
            yield f"Changing {name}", max(_answered(page, action) for action in actions)
        start = time.perf_counter()
        page.get_by_role("button", name="Make the report").click()
        page.wait_for_function("() => document.querySelector('#report iframe, #controls .problem')")
        yield "Making the report, in three formats", time.perf_counter() - start
        if failure := page.locator("#controls .problem").all_inner_texts():
            raise RuntimeError(failure)
        page.close()


def _verdict(name, seconds):
    if not name.startswith("Changing") or _TARGET_PEOPLE not in seconds:
        return ""
    return "met" if seconds[_TARGET_PEOPLE] <= _TARGET_S else "**missed**"


def run(folder, largest):
    try:
        program = chromium()
    except pytest.skip.Exception:
        return
    sizes, times = [size for size in SIZES if size <= largest], {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        for people in sizes:
            print(f"Timing the web page on {people:,} people", file=sys.stderr)
            for name, seconds in _visit(browser, folder, people):
                times.setdefault(name, {})[people] = seconds
    rows = ([name, *(f"{each[size]:.2f}" for size in sizes), _verdict(name, each)] for name, each in times.items())
    headings = ["People", *(f"{size:,}" for size in sizes), f"Within {_TARGET_S} s on {_TARGET_PEOPLE:,}"]
    table("The web page, in seconds (a change is the slower of making it and undoing it)", headings, rows)
