import numpy as np
import pandas as pd
import pyreadstat
import pytest

import dlwreport
from tests.support import clean_table, shared

TABLE = clean_table(12, 1)


def repeated(*values):
    return np.resize(np.array(values, object), len(TABLE)).tolist()


def group(values, name="g", **parameters):
    return dlwreport.read_survey(TABLE.assign(**{name: values}), groups=name, **parameters).groups[name]


@pytest.mark.parametrize(
    ("values", "parameters", "order"),
    [
        (repeated(10, 9, 2), {}, ["2", "9", "10"]),
        (repeated("west", "East", "Île", "north"), {}, ["East", "Île", "north", "west"]),
        (repeated(1, 2, 3, 4), {"codes": {"g": {"Low": 3, "Mid": 1, "High": 2}}}, ["Low", "Mid", "High", "4"]),
        (pd.Categorical(repeated("a", "z"), ["z", "never", "a"]), {}, ["z", "a"]),
    ],
)
def test_categories_are_in_the_users_order(values, parameters, order):
    assert list(group(values, **parameters).cat.categories) == order


def test_the_order_of_rows_in_a_file_is_not_an_order_of_categories(tmp_path):
    TABLE.assign(g=repeated("c", "a", "b")).to_csv(tmp_path / "a.csv", index=False)
    assert dlwreport.read_survey(tmp_path / "a.csv", groups="g").variables["g"].categories == ("a", "b", "c")


def test_no_answer_is_not_a_category():
    values = repeated("9", "Refused", "Don’t know / no answer", "Prefer not to say", "Missing teeth", "None")
    found = group(values, codes={"g": {"missing": 9}})
    assert list(found.cat.categories) == ["Missing teeth", "None"]
    assert list(found.isna()[:6]) == [True] * 4 + [False] * 2


def test_a_files_labels_name_and_order_things(tmp_path):
    pyreadstat.write_sav(
        TABLE.assign(Q7=np.resize([3.0, 1, 2, 9], 12), FE=10.0),
        tmp_path / "a.sav",
        column_labels={"Q7": "Schooling", "FE": "Iron (mg)"},
        variable_value_labels={"Q7": {1: "Primary", 2: "Secondary", 3: "Degree", 9: "Refused"}},
    )
    survey = dlwreport.read_survey(tmp_path / "a.sav", groups="Q7", nutrients="FE")
    assert survey.variables["Q7"].categories == ("Primary", "Secondary", "Degree")
    assert (survey.label("Q7"), survey.study.nutrients) == ("Schooling", ["iron_mg"])
    assert (survey.label("iron_mg"), survey.variables["iron_mg"].unit) == ("Iron (mg/d)", "mg/d")


def test_names_give_labels_and_headers_stay_as_written():
    table = TABLE.assign(folate_ug=200, DMDEDUC2=1, lives_in="town", zinc_mg=9)
    survey = dlwreport.read_survey(
        table, nutrients="folate_ug,zinc_mg", groups="DMDEDUC2,lives_in", labels={"zinc_mg": "Zn, mg"}
    )
    labels = [survey.label(name) for name in ("folate_ug", "DMDEDUC2", "lives_in", "zinc_mg", "weight_kg")]
    assert labels == ["Folate (µg/d)", "DMDEDUC2", "Lives in", "Zn, mg", "Weight (kg)"]
    folate = survey.variables["folate_ug"]
    assert (folate.role, folate.level, folate.label, folate.unit) == ("nutrient", "day", "Folate", "µg/d")


def test_plain_columns_as_groups_have_readers_names():
    table = TABLE.drop(columns="sex").assign(Gender=repeated(2, 1), ethnicity=repeated("african_diaspora", "Chinese"))
    groups = dlwreport.read_survey(table, groups="sex,ethnicity", trust="sex").groups
    assert groups[:2].to_numpy().tolist() == [["Female", "Black (African diaspora)"], ["Male", "Chinese"]]
    assert list(groups["sex"].cat.categories) == ["Male", "Female"]


def test_nhanes_groups_are_labelled():
    folder = shared("data/nhanes-2017-2018")
    survey = dlwreport.read_survey(folder, groups="DMDEDUC2,DMDMARTL,RIDRETH3,ethnicity")
    codes = pd.read_csv(folder / "DEMO_J.csv.xz")["DMDEDUC2"].value_counts()
    assert list(survey.groups["DMDEDUC2"].value_counts(sort=False)) == list(codes[[1, 2, 3, 4, 5]])
    assert survey.label("DMDMARTL") == "Marital status"
    assert all(
        label[0].isupper() or " " in label for name in survey.groups for label in survey.variables[name].categories
    )
