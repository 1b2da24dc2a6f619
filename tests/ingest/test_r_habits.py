"""Files and parameters as R's users write them."""

import csv

import numpy as np
import pandas as pd
import pytest

import dlwreport
from dlwreport import InputError
from dlwreport.api.commands import run_screen
from dlwreport.ingest.cells import Labelled
from tests.support import clean_table

TABLE = clean_table(60)
PERSON = pd.factorize(TABLE["id"])[0]


def cycled(*values):
    return np.array(values, object)[PERSON % len(values)]


def written(folder, cells, quoted=True, name="place"):
    """`cells` stand in the file just as they are given."""
    quoting = csv.QUOTE_NONNUMERIC if quoted else csv.QUOTE_MINIMAL
    lines = TABLE.to_csv(index=False, quoting=quoting).splitlines()
    last = [f'"{name}"' if quoted else name, *cycled(*cells)]
    (folder / "a.csv").write_text("".join(f"{line},{cell}\n" for line, cell in zip(lines, last, strict=True)))
    return folder / "a.csv"


def codes(survey):
    return {note.text.code for note in survey.notes if note.text.code.startswith(("na_", "listed_", "replicates_"))}


def kept(survey):
    return int(survey.people["fault"].isna().sum())


@pytest.mark.parametrize(
    ("cells", "quoted", "parameters", "expected", "notes"),
    [
        (['"EU"', '"AS"', "NA"], True, {}, ["EU", "AS", ""], {"na_is_no_answer"}),
        (['"EU"', '"AS"', '"NA"'], True, {}, ["EU", "AS", "NA"], set()),
        (['"EU"', '"NA"', "NA"], True, {}, ["EU", "NA", ""], {"na_is_no_answer"}),
        (["EU", '"NA"', "NA"], False, {}, ["EU", "NA", ""], {"na_is_no_answer"}),
        (["TRUE", "FALSE", "NA"], True, {}, ["TRUE", "FALSE", ""], set()),
        (["TRUE", "FALSE", "NA"], False, {}, ["TRUE", "FALSE", ""], set()),
        (["1", "2", "NA"], True, {}, ["1", "2", ""], set()),
        (["Rural", "Urban", "NA"], False, {}, ["Rural", "Urban", ""], {"na_is_no_answer"}),
        (["YES", "NO", "NA"], False, {}, ["YES", "NO", ""], {"na_is_no_answer"}),
        (["EU", "AS", "NA"], False, {}, ["EU", "AS", "NA"], {"na_is_a_label"}),
        (["EU", "AS", "NA"], False, {"missing": {"place": "NA"}}, ["EU", "AS", ""], set()),
        (["Mali", "Chad", "NA"], False, {"codes": {"place": {"Namibia": "NA"}}}, ["Mali", "Chad", "Namibia"], set()),
    ],
)
def test_na_is_no_answer_unless_it_is_a_label(tmp_path, cells, quoted, parameters, expected, notes):
    survey = dlwreport.read_survey(written(tmp_path, cells, quoted), groups="place", **parameters)
    assert list(survey.groups["place"].astype(object).fillna("")) == expected * 20
    assert codes(survey) == notes


def test_a_missing_text_is_a_blank_to_filters_and_to_the_design(tmp_path):
    cells = ['"a"', '"b"', "NA"]
    assert kept(dlwreport.read_survey(written(tmp_path, cells), keep={"place": ["a", None]})) == 40
    cells = [*(f'"c{at}"' for at in range(59)), "NA"]
    assert dlwreport.read_survey(written(tmp_path, cells, name="psu")).people["psu"].isna().sum() == 1


@pytest.mark.parametrize("seed", range(3))
def test_labelled_categories_follow_their_codes_in_any_order_of_rows(seed):
    table = TABLE.assign(school=cycled(Labelled(10.0, "Degree"), Labelled(1.0, "Primary"), Labelled(2.0, "College")))
    survey = dlwreport.read_survey(table.sample(frac=1, random_state=seed), groups="school")
    assert list(survey.groups["school"].cat.categories) == ["Primary", "College", "Degree"]


PLACES = TABLE.assign(place=cycled("Nord", "Sud", "Site 1"), district=PERSON % 20, kind=PERSON % 6)


@pytest.mark.parametrize(
    ("rule", "code", "remedy"),
    [
        ({"place": ["Nord", "sudd"]}, "listed_value_misspelt", "Did you mean 'Sud'?"),
        ({"age": [65, 18]}, "listed_range", "{min: 18, max: 65}"),
    ],
)
def test_a_mistaken_list_is_refused(rule, code, remedy):
    with pytest.raises(InputError) as caught:
        dlwreport.read_survey(PLACES, keep=rule)
    assert [each.code for each in caught.value.problems] == [code]
    assert remedy in str(caught.value)


@pytest.mark.parametrize(
    ("rule", "people", "notes"),
    [
        ({"place": ["Nord", "Corse"]}, 20, {"listed_value_absent"}),
        ({"place": ["Nord", "Site 2"]}, 20, {"listed_value_absent"}),
        ({"district": [2, 17]}, 6, {"listed_pair"}),
        ({"place": ["nord", "SUD", None]}, 40, set()),
        ({"kind": [0, 5]}, 20, set()),
        ({"district": {"min": 2, "max": 17}}, 48, set()),
    ],
)
def test_a_list_that_may_be_meant_is_applied_with_any_doubt(rule, people, notes):
    survey = dlwreport.read_survey(PLACES, keep=rule)
    assert kept(survey) == people
    assert codes(survey) == {each.code for each in survey.doubts} == notes


def test_a_listed_value_may_be_in_any_one_of_the_files(tmp_path):
    for place, rows in PLACES.groupby("place"):
        rows.to_csv(tmp_path / f"{place}.csv", index=False)
    survey = dlwreport.read_survey(tmp_path, keep={"place": ["Nord", "Sud"]})
    assert (kept(survey), codes(survey)) == (40, set())


def test_true_and_false_serve_as_values(tmp_path):
    for source in (TABLE.assign(place=PERSON % 3 == 0), written(tmp_path, ["TRUE", "FALSE", "FALSE"])):
        survey = dlwreport.read_survey(
            source, keep={"place": True}, groups="place", codes={"place": {"Town": True, "Farm": False}}
        )
        assert kept(survey) == 20
        assert list(survey.groups["place"]) == ["Town", "Farm", "Farm"] * 20


@pytest.mark.parametrize(
    ("stem", "count", "more", "parameters", "is_noted"),
    [
        ("rw", 60, {}, {}, True),
        ("BSW_", 10, {}, {}, True),
        ("rw", 60, {}, {"replicates": {"columns": "rw*", "method": "bootstrap"}}, False),
        ("rw", 60, {}, {"weighted": False}, False),
        ("rw", 60, {"psu": PERSON % 10}, {}, False),
        ("item", 60, {}, {}, False),
    ],
)
def test_undeclared_replicate_weights_are_noted(stem, count, more, parameters, is_noted):
    weights = np.random.default_rng(0).uniform(5, 15, (count, 60))
    table = TABLE.assign(survey_weight=10, **more, **{f"{stem}{at + 1}": row[PERSON] for at, row in enumerate(weights)})
    assert codes(dlwreport.read_survey(table, **parameters)) == ({"replicates_unused"} if is_noted else set())


@pytest.mark.parametrize(("given", "meant"), [("min.age", "min_age"), ("usual.variance.ratio", "usual.variance_ratio")])
def test_a_dot_for_an_underscore_is_pointed_out(given, meant):
    with pytest.raises(InputError, match=f"'{given}' is not a parameter. Did you mean '{meant}'"):
        dlwreport.read_survey(TABLE, **{given: 2})


def test_one_association_needs_no_list_around_it():
    survey = dlwreport.read_survey(TABLE, associations={"outcome": "bmi", "exposure": "energy_mj"})
    assert [each.outcome for each in survey.study.associations] == ["bmi"]


@pytest.mark.parametrize(
    ("cells", "event"),
    [((Labelled(1.0, "Ill"), Labelled(2.0, "Well")), each) for each in (1, "ill")] + [(("TRUE", "FALSE"), True)],
)
def test_an_event_may_be_a_code_or_a_label(cells, event):
    def odds(first, second, event):
        table = clean_table(200)
        table = table.assign(state=np.where(pd.factorize(table["id"])[0] % 3, second, first))
        asked = {"outcome": "state", "exposure": "energy_mj", "event": event}
        return dlwreport.analyse(dlwreport.read_survey(table, associations=asked))["associations"].tidy()["estimate"]

    np.testing.assert_allclose(odds(*cells, event), odds("a", "b", "a"))


def test_screen_tells_of_a_listed_value_that_nobody_has(tmp_path):
    lines = run_screen(PLACES, tmp_path, {"keep": {"place": ["Nord", "Corse"]}}).lines
    assert any("'Corse'" in line for line in lines)
