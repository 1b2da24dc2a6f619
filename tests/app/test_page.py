"""The web page in a real Chromium, from upload to download."""

import io
import os
import shutil
import zipfile
from itertools import pairwise

import pandas as pd
import pytest
import yaml
from playwright.sync_api import expect

from dlwreport.synthetic import synthetic_survey
from tests.support import real_screening, run, shared

TABLE = synthetic_survey(300, 2, seed=5).table
COLUMNS = ["id", "day", "sex", "age", "weight_kg", "height_cm", "energy_kcal", "region"]
MARKUP = "<img src=x onerror=alert(1)>"
WATCH_THE_BAR = """() => {
    window.shown = [];
    const note = () => document.querySelectorAll("progress").forEach((bar) => shown.push(bar.value));
    new MutationObserver(note).observe(document.getElementById("controls"), { attributes: true, subtree: true });
}"""


def look(page, name):
    """Set DLWREPORT_SCREENSHOTS to a folder, to see each state."""
    if folder := os.environ.get("DLWREPORT_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def add(page, *files):
    page.locator("#upload").set_input_files(files)


def settled(page, says="Ready: "):
    expect(page.get_by_role("status")).to_contain_text(says)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name, exact=True).click()
    return download.value.path().read_bytes()


def made(page):
    page.get_by_role("button", name="Make the report").click()
    expect(page.get_by_role("status")).to_contain_text("The report is ready", timeout=240_000)


@pytest.fixture
def clean(tmp_path):
    TABLE[COLUMNS].to_csv(tmp_path / "clean.csv", index=False)
    return tmp_path / "clean.csv"


def test_a_messy_workbook_gives_what_its_clean_twin_and_its_study_file_give(page, clean, tmp_path):
    messy = TABLE[COLUMNS].assign(
        sex=TABLE["sex"].map({"male": "A", "female": "B"}),
        weight_kg=TABLE["weight_kg"] / 0.45359237,
        energy_kcal=TABLE["energy_kcal"] * 4.184,
    )
    messy = messy.rename(columns={"weight_kg": "Weight", "energy_kcal": "TOT", "region": MARKUP})
    with pd.ExcelWriter(tmp_path / "wave 1.xlsx") as book:
        pd.DataFrame({"Notes": ["Collected in spring"]}).to_excel(book, sheet_name="About", index=False)
        messy.to_excel(book, sheet_name="Data", index=False, startrow=2)
    look(page, "empty")
    add(page, tmp_path / "wave 1.xlsx")
    settled(page, "to settle")
    look(page, "questions")
    expect(page.get_by_role("button", name="Make the report")).to_be_disabled()
    page.get_by_label("“Weight” is").select_option(label="Body weight, in lb")
    expect(page.get_by_label("“Weight” is")).to_have_count(0)
    questions = page.locator(".questions")
    questions.get_by_label("Column for Energy intake").select_option(label="TOT")
    questions.get_by_label("Unit of Energy intake").select_option(label="kcal")
    expect(questions.get_by_text("has no column for")).to_have_count(0)
    questions.get_by_label("Sex: A means").select_option(label="Male")
    questions.get_by_label("Sex: B means").select_option(label="Female")
    expect(questions).to_contain_text("times resting expenditure")
    look(page, "wrong unit")
    questions.get_by_label("Unit of Energy intake").select_option(label="kJ")
    settled(page)
    page.get_by_label("Groups to compare").select_option(label=MARKUP)
    page.get_by_label("Title", exact=True).fill(f"Spring {MARKUP}")
    page.get_by_role("radio", name="Appendix").check()
    expect(page.get_by_role("button", name=f"Remove {MARKUP}")).to_be_visible()

    page.reload()
    expect(page.get_by_label("Title", exact=True)).to_have_value(f"Spring {MARKUP}")
    expect(page.get_by_role("radio", name="Appendix")).to_be_checked()
    page.evaluate(WATCH_THE_BAR)
    made(page)
    shown = page.evaluate("shown")
    assert shown == sorted(shown) and len(set(shown)) >= 4 and shown[0] < 0.2 < 0.7 < shown[-1] <= 1
    assert max(later - earlier for earlier, later in pairwise(shown)) < 0.25
    expect(page.frame_locator("iframe").locator("h1.title")).to_have_text(f"Spring {MARKUP}")
    page.locator("iframe").scroll_into_view_if_needed()
    look(page, "report")
    assert page.locator("main img").count() == 0
    assert downloaded(page, "PDF").startswith(b"%PDF")
    to_share = zipfile.ZipFile(io.BytesIO(downloaded(page, "Whole folder, with tables")))
    private = zipfile.ZipFile(io.BytesIO(downloaded(page, "Person-level files")))
    assert "report.docx" in to_share.namelist() and "participants.csv" not in to_share.namelist()

    assert run("screen", clean, "--out", tmp_path / "twin").returncode == 0
    twin, ours = pd.read_csv(tmp_path / "twin/participants.csv"), pd.read_csv(private.open("participants.csv"))
    assert list(ours["dlw"]) == list(twin["dlw"])
    (tmp_path / "study.yml").write_bytes(downloaded(page, "Save my choices"))
    assert run("report", tmp_path / "study.yml", "--to", "html", "--out", tmp_path / "again").returncode == 0
    assert (tmp_path / "again/results.json").read_bytes() == to_share.read("results.json")

    next_week = page.context.new_page()
    next_week.goto(page.url)
    expect(next_week.get_by_role("button", name="Try the demo")).to_be_visible()
    add(next_week, tmp_path / "study.yml", shutil.copy(tmp_path / "wave 1.xlsx", tmp_path / "wave 2.xlsx"))
    settled(next_week)
    expect(next_week.get_by_role("radio", name="Appendix")).to_be_checked()
    expect(page.locator(".files")).not_to_contain_text("wave 2")


def test_nhanes_needs_no_answers(page):
    add(page, *sorted(shared("data/nhanes-2017-2018-xpt").glob("*.xpt*")))
    settled(page, f"Ready: {len(real_screening('nhanes-2017-2018').rows):,} people")
    expect(page.get_by_text("Recognised as NHANES")).to_be_visible()
    look(page, "nhanes")
    page.get_by_role("button", name="Make the report").click()
    page.get_by_role("button", name="Cancel").wait_for()
    look(page, "running")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert").filter(has_text="cancelled")).to_be_visible()
    made(page)
    tables = zipfile.ZipFile(io.BytesIO(downloaded(page, "Whole folder, with tables")))
    keys, expected = ["method", "sex", "age_group", "status"], shared("expected/nhanes-2017-2018-prevalence.csv")
    both = (
        pd.read_csv(expected).merge(pd.read_csv(tables.open("tables/prevalence.csv")), on=keys).query("method == 'dlw'")
    )
    assert len(both) and list(both["percent_y"]) == pytest.approx(list(both["percent_x"]))


def test_a_wrong_file_or_value_costs_no_choice(page, clean, tmp_path):
    add(page, clean)
    settled(page)
    page.get_by_label("Groups to compare").select_option("region")
    (tmp_path / "notes.pdf").write_bytes(b"%PDF-1.7\0\0\0")
    add(page, tmp_path / "notes.pdf")
    settled(page, "to settle")
    look(page, "wrong file")
    page.locator(".questions").get_by_role("button", name="Remove notes.pdf").click()
    settled(page)
    page.get_by_text("Advanced settings").click()
    page.get_by_label("Youngest age").fill("ten")
    page.keyboard.press("Tab")
    expect(page.locator("#purpose .problem")).to_contain_text("“Youngest age, in years” cannot be 'ten'")
    expect(page.get_by_label("Energy is shown in")).to_be_focused()
    look(page, "wrong value")
    page.get_by_label("Youngest age").fill("18")
    page.keyboard.press("Tab")
    settled(page, f"Ready: {TABLE[COLUMNS].dropna().query('age >= 18')['id'].nunique()} people")
    assert yaml.safe_load(downloaded(page, "Save my choices"))["groups"] == ["region"]


def test_a_run_that_fails_names_the_control_that_mends_it(page, tmp_path):
    TABLE[COLUMNS][:6].to_csv(tmp_path / "three.csv", index=False)
    add(page, tmp_path / "three.csv")
    settled(page)
    page.get_by_role("button", name="Make the report").click()
    expect(page.locator("#controls").get_by_role("alert")).to_contain_text("set “Fewest people behind a figure” to 1")
    expect(page.locator("iframe")).to_have_count(0)


def test_two_files_with_their_own_ids_a_spare_sheet_and_a_nutrient_of_their_own(page, tmp_path):
    people = TABLE.drop_duplicates("id")[["id", "sex", "age", "weight_kg", "height_cm"]]
    days = TABLE[["id", "day", "energy_kcal", "calcium_mg"]].rename(columns={"id": "Nr", "calcium_mg": "X7"})
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for name, table in {
            "People": people,
            "Days": days,
            "Old": days.assign(energy_kcal=days["energy_kcal"] + 5),
        }.items():
            table.to_excel(book, sheet_name=name, index=False)
    add(page, tmp_path / "book.xlsx")
    settled(page, "to settle")
    page.get_by_text("Codes, missing values and formats").click()
    for name in ("People", "Days"):
        page.get_by_label("Use only these sheets").last.select_option(name)
        expect(page.get_by_role("button", name=f"Remove {name}").last).to_be_visible()
    page.locator(".questions select").first.select_option("Nr")
    settled(page)
    page.get_by_label("Column of a nutrient").select_option(label="X7")
    page.get_by_label("Which nutrient").select_option(label="Calcium, in mg")
    expect(page.get_by_label("Nutrients to report in full")).to_contain_text("Calcium")
    page.get_by_label("Codes for no answer, in any column").fill("999, 99.9")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Codes for no answer, in any column")).to_have_value("999; 99.9")


@pytest.mark.parametrize("line", ["templates: .", "logo: ../logo.png", "tee: /models/model.json", "bmr: ~/a.json"])
def test_a_study_file_cannot_reach_outside_the_upload(page, clean, tmp_path, line):
    (tmp_path / "study.yml").write_text(f"title: Theirs\n{line}\n")
    add(page, clean, tmp_path / "study.yml")
    expect(page.locator("#files").get_by_role("alert")).to_contain_text(line.partition(":")[0])
    expect(page.get_by_label("Title", exact=True)).to_have_value("")


def test_a_study_files_own_data_are_not_read(page, clean, tmp_path):
    (tmp_path / "study.yml").write_text(f"input: ['{clean}']\n")
    add(page, tmp_path / "study.yml")
    TABLE[COLUMNS][:100].to_csv(tmp_path / "few.csv", index=False)
    add(page, tmp_path / "few.csv")
    expect(page.locator("#sample")).to_contain_text(f"of the {TABLE[:100]['id'].nunique()} people")


def test_the_demo_by_keyboard_with_every_control_named(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#sample")).to_contain_text("of the 4,000 people")
    page.get_by_label("Reference values").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Title", exact=True)).to_be_focused()
    look(page, "demo")
    assert yaml.safe_load(downloaded(page, "Save my choices"))["adequacy"] == {"reference": "efsa"}
    unnamed = "each => !each.labels.length && !each.ariaLabel && !each.matches('button:not(:empty)')"
    assert page.evaluate(f"[...document.querySelectorAll('input, select, button')].filter({unnamed}).length") == 0
