"""The fourth step offers each thing once, and only what can work."""

import html
import json
import re

import numpy as np
import pytest

from dlwreport.app import purpose, reading
from dlwreport.app.advance import share_done
from dlwreport.app.workspace import Workspace
from dlwreport.terminal import Stage
from tests.support import clean_table

RANDOM = np.random.default_rng(8)
DAYS = clean_table(60, 2).sort_values(["id", "day"], ignore_index=True)
DAILY = ["Calcium (mg)", "FE", "Vit A (µg RAE)", "Fish"]
DAYS = DAYS.assign(**{name: RANDOM.lognormal(4, 0.3, len(DAYS)).round(1) for name in DAILY})
DAYS = DAYS.assign(
    Place=["home", "away"] * 60,
    Region=np.repeat(["Nord", "Sud", "Est"] * 20, 2),
    Smoker=np.repeat([True, False] * 30, 2),
    SBP=np.repeat(RANDOM.normal(120, 10, 60).round(1), 2),
)
OF_DAYS = ["day", "energy_kcal", "Place", *DAILY]
PEOPLE = DAYS.drop_duplicates("id").drop(columns=OF_DAYS)
WIDE = DAYS.pivot(index="id", columns="day", values=["energy_kcal", *DAILY])
WIDE = PEOPLE.join(WIDE.set_axis([f"{name} day {day}" for name, day in WIDE], axis=1), on="id")
RECOGNISED = {"Calcium (mg/d)", "Iron (mg/d)", "Vitamin A (µg RAE/d)"}
NUTRIENTS = "Nutrients to report in full"


def workspace(folder, *tables, iron="FE", **choices):
    space = Workspace(folder)
    for number, table in enumerate(tables):
        table.to_csv(path := folder / f"{number}.csv", index=False)
        space.add({path.name: path})
    space.choices = {"columns": {"iron_mg": iron}, **choices}
    space.inspect()
    return space


def options(space, label):
    """Each one's words, with its edit."""
    markup = re.search(f'<select aria-label="{label}".*?</select>', str(purpose.purpose(space)), re.DOTALL)[0]
    found = re.findall(r'<option data-edit="(.*?)".*?>(.*?)</option>', markup)
    assert len({text for _, text in found}) == len(found)
    return {html.unescape(text): json.loads(html.unescape(edit)) for edit, text in found}


def chips(space):
    return re.findall(r'aria-label="Remove (.*?)"', str(purpose.purpose(space)))


@pytest.mark.parametrize("tables", [[DAYS], [DAYS.sort_values("day")], [PEOPLE, DAYS[["id", *OF_DAYS]]]])
def test_each_list_has_only_the_columns_that_suit_it(tmp_path, tables):
    space = workspace(tmp_path, *tables)
    assert set(options(space, NUTRIENTS)) == {*RECOGNISED, "Fish"}
    assert set(options(space, "Groups to compare")) == {"Region", "Smoker", "SBP"}
    assert set(options(space, "Outcome")) == {"None", "BMI", "Smoker", "SBP"}


@pytest.mark.parametrize(("table", "iron"), [(DAYS, "FE"), (WIDE, "FE day {day}")])
def test_everything_on_offer_can_be_chosen_at_once(tmp_path, table, iron):
    space = workspace(tmp_path, table, iron=iron)
    nutrients = options(space, NUTRIENTS)
    assert len(nutrients) == 4
    for edit in [*nutrients.values(), options(space, "Groups to compare")["Region"]]:
        space.edit(edit)
    space.inspect()
    assert (space.inspection.problems, options(space, NUTRIENTS)) == ((), {})
    assert set(chips(space)) == {*nutrients, "Region"}


@pytest.mark.parametrize("question", [{}, {"groups": ["absent"]}])
def test_a_chosen_nutrient_has_one_name_even_while_a_question_is_open(tmp_path, question):
    space = workspace(tmp_path, DAYS, nutrients=["calcium_mg", "Calcium (mg)", "FE"], **question)
    assert bool(space.inspection.problems) == bool(question)
    assert chips(space) == [*question.get("groups", ()), "Calcium (mg/d)", "Iron (mg/d)"]
    assert set(options(space, NUTRIENTS)) == {"Vitamin A (µg RAE/d)", "Fish"}


def test_iron_absorbed_is_chosen_in_per_cent(tmp_path):
    space = workspace(tmp_path, DAYS)
    space.edit(options(space, "Iron absorbed")["18%"])
    space.inspect()
    assert space.inspection.study.adequacy.iron_absorption == 0.18


def test_vitamins_keep_their_capitals(tmp_path):
    markup = str(reading.columns(workspace(tmp_path, DAYS)))
    assert "Vitamin B12, in µg" in markup and not re.search(r"Vitamin [a-z]", markup)


def test_a_report_with_no_adequacy_skips_little_of_the_bar():
    assert share_done(Stage("Estimating usual intake")) - share_done(Stage("Analysing")) < 0.35
