"""One column is one nutrient, by whichever of its names."""

import numpy as np
import pandas as pd
import pytest

import dlwreport
from dlwreport.usual.adequacy.estimate import nutrients_to_judge
from tests.support import clean_table

TABLE = clean_table(120, 2).sort_values(["id", "day"], ignore_index=True)
AMOUNTS = np.random.default_rng(3).lognormal(2.4, 0.3, len(TABLE)).round(2)
MAPPED = {"columns": {"iron_mg": "FE"}}


def further(survey):
    return set(survey.days) - set(dlwreport.read_survey(TABLE).days)


@pytest.mark.parametrize(
    ("header", "named", "more", "kept"),
    [
        ("Iron (mg)", ["iron_mg", "Iron (mg)"], {}, "iron_mg"),
        ("Iron (mg)", ["Iron (mg)", "iron_mg"], {}, "Iron (mg)"),
        ("Iron (mg)", ["Iron (mg)"], {}, "Iron (mg)"),
        ("FE", ["FE"], MAPPED, "iron_mg"),
        ("FE", ["FE", "iron_mg", "fe"], MAPPED, "iron_mg"),
        ("Iron (g)", ["Iron (g)"], {"columns": {"iron_mg": "Iron (g)"}}, "iron_mg"),
        ("Fer (mg/j)", ["Fer (mg/j)"], {}, "iron_mg"),
        ("Vit D (IU)", ["vitamin_d_iu"], {}, "vitamin_d_iu"),
        ("Protein (g)", ["Protein (g)"], {}, "protein_g"),
    ],
)
def test_a_column_is_read_and_judged_once(header, named, more, kept):
    survey = dlwreport.read_survey(TABLE.assign(**{header: AMOUNTS}), nutrients=named, **more)
    assert (survey.study.nutrients, further(survey), nutrients_to_judge(survey)) == ([kept], {kept}, [kept])
    assert list(survey.days[kept]) == list(AMOUNTS)


def test_two_columns_of_one_nutrient_stay_apart():
    table = TABLE.assign(**{"Fer (mg)": AMOUNTS, "Iron (mg)": AMOUNTS + 1})
    survey = dlwreport.read_survey(table, nutrients=["Fer (mg)", "Iron (mg)"])
    assert [list(survey.days[name]) for name in survey.study.nutrients] == [list(AMOUNTS), list(AMOUNTS + 1)]


def test_what_is_set_under_the_header_holds_for_the_nutrient():
    survey = dlwreport.read_survey(
        TABLE.assign(FE=[77, *AMOUNTS[1:]]),
        ratios={"density": ["FE", "energy_mj"]},
        associations=[{"outcome": "bmi", "exposure": "FE"}],
        missing={"FE": 77},
        labels={"FE": "Total iron"},
        **MAPPED,
    )
    study = survey.study
    assert (study.ratios["density"][0], study.associations[0].exposure) == ("iron_mg", "iron_mg")
    assert (further(survey), survey.label("iron_mg")) == ({"iron_mg"}, "Total iron")
    assert list(survey.days["iron_mg"].dropna()) == list(AMOUNTS[1:])


def test_a_nutrient_with_a_column_for_each_day_keeps_its_days_and_unit():
    wide = TABLE.drop_duplicates("id").drop(columns=["day", "energy_kcal"])
    for day in (1, 2):
        wide[f"energy_kcal_{day}"] = TABLE["energy_kcal"].to_numpy()[day - 1 :: 2]
        wide[f"Vit A (µg RAE) day {day}"] = AMOUNTS[day - 1 :: 2]
    survey = dlwreport.read_survey(wide, nutrients=["vitamin_a_ug"])
    assert (list(survey.days["vitamin_a_ug"]), survey.label("vitamin_a_ug")) == (list(AMOUNTS), "Vitamin A (µg RAE/d)")


def test_usual_intake_and_adequacy_can_be_asked_for_by_the_header():
    table, quick = TABLE.assign(FE=AMOUNTS), {"usual": {"replicates": 0}, **MAPPED}
    header, plain = (dlwreport.adequacy(table, [name], **quick).rows for name in ("FE", "iron_mg"))
    assert "inadequate" in set(header["statistic"]) and set(header["nutrient"]) == {"FE"}
    pd.testing.assert_series_equal(header["estimate"], plain["estimate"])
    assert set(dlwreport.adequacy(table, nutrients=(), **quick).rows["nutrient"]) == {"iron_mg"}
    energy = [
        dlwreport.usual_intake(table.rename(columns={"energy_kcal": "Kcal"}), name, **quick)
        for name in ("Kcal", "energy_kcal")
    ]
    assert energy[0].percentile(50) == pytest.approx(energy[1].percentile(50))


def test_what_is_set_under_the_plain_name_holds_for_the_header():
    table = TABLE.assign(**{"Iron (mg)": [77, *AMOUNTS[1:]]})
    survey = dlwreport.read_survey(table, nutrients=["Iron (mg)"], missing={"iron_mg": 77})
    assert list(survey.days["Iron (mg)"].dropna()) == list(AMOUNTS[1:])
