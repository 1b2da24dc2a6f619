"""What the page says and does, without a browser."""

import re
import time
from dataclasses import replace
from string import Formatter

import pytest

from dlwreport.api.choices import Inspection, inspect
from dlwreport.app import purpose, reading
from dlwreport.app.advance import PACKING, share_done
from dlwreport.app.run import PERSON_LEVEL
from dlwreport.app.wording import LABELS
from dlwreport.app.workspace import Workspace
from dlwreport.messages import catalogue
from dlwreport.report.catalogue import names
from dlwreport.synthetic import synthetic_survey
from dlwreport.terminal import Stage
from tests.support import PLAIN

TABLE = synthetic_survey(120, 2, seed=5).table[[*PLAIN, "region", "calcium_mg", "systolic_mmhg"]]
COMMAND_LINE = re.compile(r"`|-P |\bparameter\b|min_age|id_within|survey_weight|columns\.|\bbands\b")


def workspace(folder, **choices):
    TABLE.to_csv(folder / "a.csv", index=False)
    space = Workspace(folder)
    space.add({"a.csv": folder / "a.csv"})
    space.choices = choices
    space.inspect()
    return space


@pytest.mark.parametrize(
    ("change", "is_read_again"),
    [
        ({"kind": "fieldwork", "title": "T", "authors": ["A"], "organisation": "O", "paper": "letter"}, False),
        ({"energy_unit": "kcal", "adequacy": {"reference": "efsa", "phytate": 600}}, False),
        ({"adequacy": {"iron_absorption": "much"}}, False),
        ({"min_age": 18}, True),
        ({"min_age": 4}, True),
        ({"min_group": 60}, True),
        ({"groups": ["absent"]}, True),
    ],
)
def test_a_changed_choice_gives_what_a_first_reading_gives(tmp_path, caplog, change, is_read_again):
    TABLE.to_csv(tmp_path / "a.csv", index=False)
    before, fresh = inspect({}, tmp_path, Inspection()), inspect(change, tmp_path, Inspection())
    with caplog.at_level("INFO", "dlwreport"):
        caplog.clear()
        found = inspect(change, tmp_path, before)
    assert found == replace(fresh, preview=fresh.preview or before.preview)
    assert ("Reading a.csv" in caplog.messages) == is_read_again


def test_a_replaced_file_is_read_again_under_the_same_choices(tmp_path):
    space = workspace(tmp_path)
    TABLE[TABLE["id"].isin(TABLE["id"].unique()[:50])].to_csv(tmp_path / "a.csv", index=False)
    space.add({"a.csv": tmp_path / "a.csv"})
    space.inspect()
    assert space.inspection.people == 50


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({}, "choose its column in step 2"),
        ({"min_age": "ten"}, "Clear “Youngest age, in years”"),
        ({"adequacy": {"iron_absorption": "0,1"}}, "“Iron absorbed” is '0,1', with a decimal comma"),
        ({"groups": ["district"]}, "remove it from your choices in step 4"),
        ({"groups": ["systolic_mmhg"]}, "cut into classes near its quartiles"),
        ({"columns": {"height_cm": "Tall"}}, "The column 'Tall', chosen for “Height, in cm”"),
        ({"id_within": ["site"]}, "chosen under “IDs start again in each”"),
        ({"associations": [{"outcome": "region", "exposure": "energy_mj"}]}, "Choose another outcome in step 4"),
    ],
)
def test_problems_and_notes_name_the_pages_own_controls(tmp_path, choices, words):
    space = workspace(tmp_path, **choices)
    markup = "".join(str(view(space)) for view in (reading.columns, reading.sample, purpose.purpose))
    text = re.sub(r"<[^>]*>", " ", markup)
    assert words in text
    assert not COMMAND_LINE.findall(text)


def test_the_pages_words_stand_for_real_messages_and_controls():
    def facts(*texts):
        return {name.partition("[")[0] for text in texts for _, name, _, _ in Formatter().parse(text) if name}

    for part in ("page_causes", "page_remedies", "page_remedies_without_controls"):
        for code, text in names(part).items():
            assert facts(text) <= facts(*catalogue()[code])
            assert set(re.findall(r"`(.*?)`", text)) <= LABELS.keys()


def test_the_bar_rises_through_every_step_of_two_reports():
    steps = [("Analysing", None), ("Estimating adequacy", 0.1), ("Estimating adequacy", 0.9)]
    steps += [("Estimating usual intake", None), ("Drawing figures", None), ("Rendering HTML with Quarto", None)]
    stages = [Stage("Reading a.csv"), *(Stage(*step, report, 2) for report in (1, 2) for step in steps), Stage(PACKING)]
    shares = list(map(share_done, stages))
    assert shares == sorted(set(shares)) and 0 < shares[0] < shares[-1] < 1
    assert share_done(Stage("Analysing", None, 2, 2)) == pytest.approx(0.5)


def test_a_failed_check_is_told_and_the_files_are_still_given(tmp_path):
    space = workspace(tmp_path, thresholds={"under_percent": 0, "fail": True}, sections=["prevalence"])
    space.start()
    while space.is_running:
        time.sleep(0.1)
    assert space.run.failure.startswith("The report was made, and shows a failed check. A threshold")
    assert {"report.pdf", PERSON_LEVEL} <= space.run.files.keys()
