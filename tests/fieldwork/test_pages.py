"""The names and numbers that a supervisor reads."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import dlwreport
from dlwreport.synthetic_foods import synthetic_fieldwork
from tests.fieldwork.faults import BAD, copied, late_drop, rounded, table_of, too_little
from tests.report.pages import page

FIELD = synthetic_fieldwork(300, 10, seed=1)
TABLE = table_of(too_little(FIELD, None))


def concerns(report):
    return re.findall(r"- \*\*(.*?)\.\*\*", report.text)


def test_it_opens_with_who_and_why():
    field = late_drop(rounded(too_little(synthetic_fieldwork(seed=1), None, ["I03"]), None), None)
    report = page(table_of(field), "fieldwork")
    assert concerns(report) == ["Interviewer I03", "Interviewer I07", "The weeks since 2024-04-29"]
    size = re.search(r"I03.\*\* Energy is (\d+)% lower than for the other interviewers, in 60 recalls", report.text)[1]
    assert int(size) == pytest.approx(25, abs=8)
    assert report.shown("fieldwork").loc[("Interviewer", "I03")].tolist()[:2] == ["60", f"−{size}*"]
    assert "100% of 30 body weights are whole or half kilograms" in report.text
    late = (field.recalls["date"] >= "2024-04-29").sum()
    assert f"lower than in the weeks before, in {late} recalls" in report.text
    assert list(report.tables["fieldwork"])[:6] == ["by", "level", "indicator", "n", "estimate", "flagged"]
    assert set(report.figures) == {"fieldwork_funnels", "fieldwork_weeks"}


def test_plain_shares_and_means_are_those_of_the_file():
    report = page(table_of(FIELD), "fieldwork")
    assert "Nothing stands out" in report.text
    weekend = (FIELD.recalls["date"].dt.day_of_week >= 4).groupby(FIELD.recalls["interviewer"]).mean()
    shown = report.shown("fieldwork_procedures").loc["Interviewer", "Weekend days, %"]
    assert shown.astype(int).to_numpy() == pytest.approx(100 * weekend.to_numpy(), abs=0.51)
    so_far = report.shown("fieldwork_so_far").loc[""]
    assert so_far.loc["Foods in a recall (mean)"].tolist() == ["600", f"{len(FIELD.foods) / 600:.1f}"]


INCOMPLETE = {
    "blank weights": lambda table: table.assign(survey_weight=np.nan),
    "some heights": lambda table: table.assign(height_cm=table["height_cm"].mask(table["id"].str[-1] < "4")),
    "blank heights": lambda table: table.assign(height_cm=np.nan),
    "toddlers": lambda table: table.assign(age=3, weight_kg=14.2, height_cm=95.3),
    "no dates": lambda table: table.drop(columns=["date", "team", "mode"]),
}


@pytest.mark.parametrize("lack", INCOMPLETE)
def test_everyone_with_a_recall_counts(lack):
    shown = page(INCOMPLETE[lack](TABLE), "fieldwork").shown("fieldwork")
    assert set(shown.loc["Interviewer", "Recalls"]) == {"60"}


def test_the_first_week_alone():
    report = page(TABLE[TABLE["date"] < "2024-03-11"], "fieldwork")
    assert (concerns(report), "too few recalls to be shown yet" in report.text) == ([], True)


def test_without_anything_to_compare_it_says_so():
    report = page(TABLE.drop(columns=["interviewer", "team", "mode", "date"]), "fieldwork")
    assert "could not be compared" in report.text
    assert "The files give no interviewer, team, mode or date" in report.text
    assert "fieldwork_so_far" in report.tables


def test_a_mode_of_all_second_recalls_is_not_called_fine():
    table = table_of(FIELD).assign(mode=lambda table: np.where(table["day"] == 1, "Visit", "Telephone"))
    text = page(table, "fieldwork").text
    assert "among the interviewers, teams and weeks." in text
    assert "between modes cannot be told from" in text


def test_someone_alone_in_an_area_is_not_told_from_it():
    field = too_little(synthetic_fieldwork(seed=1, mixed=True), None)
    table = table_of(field).assign(psu=lambda table: table["interviewer"].str[1:].astype(int))
    report = page(table, "fieldwork")
    assert (concerns(report), "cannot be told from one between areas" in report.text) == (["Interviewer I07"], True)


def test_small_groups_and_counts_stay_off_the_page():
    field = copied(FIELD, None)
    few = field.foods["id"].isin(FIELD.people["id"][100:103])
    field = replace(field, foods=field.foods.assign(interviewer=field.foods["interviewer"].mask(few, "Newcomer")))
    report = page(table_of(field), "fieldwork", min_cell=10)
    assert "Newcomer" not in report.text + report.tables["fieldwork"].to_csv()
    assert report.shown("fieldwork").loc[("Interviewer", BAD), "Copied, %"] == "hidden"
    assert (concerns(report), "One finding is not shown" in report.text) == ([], True)


def test_the_quality_report_and_analyse_give_the_same_results():
    table = TABLE.replace({"interviewer": {BAD: "<b>$x$"}})
    report = page(table, sections="fieldwork")
    assert ("<b>$" in report.source, concerns(report)) == (False, ["Interviewer <b>$x$"])
    result = dlwreport.analyse(dlwreport.read_survey(table))["fieldwork"]
    pd.testing.assert_frame_equal(result.tidy(), report.tables["fieldwork"].drop(columns="hidden"), check_dtype=False)
    assert [text.get_text() for text in result.figure().axes[0].texts] == ["<b>$x$"]


def test_page_one_of_a_quality_report_says_when_someone_stands_out():
    sections, said = ["findings", "fieldwork"], "Something stands out among the interviewers;"
    assert said in page(TABLE, sections=sections).first_page
    assert "stands out among" not in page(table_of(FIELD), sections=sections).first_page
    assert "stands out among" not in page(TABLE, sections="findings").first_page
