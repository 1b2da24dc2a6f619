"""The table of adequacy against synthetic truth."""

import numpy as np
import pandas as pd
import pytest

import dlwreport
from tests.usual.reporting import under_reported

QUICK = {"usual": {"replicates": 0}}


def women(size, seed):
    """Women of 31 to 50, two days each, and their true usual intakes."""
    random = np.random.default_rng(seed)
    level, takes = random.normal(0, 0.17, size), random.random(size) < 0.4
    truth = pd.DataFrame(
        {
            "energy_kcal": 2100 * np.exp(level),
            "calcium_mg": 800 * np.exp(level + random.normal(0, 0.25, size) + 0.15 * takes),
            "fat_g": 76 * np.exp(level + random.normal(0, 0.12, size)),
            "sodium_mg": 3000 * np.exp(level + random.normal(0, 0.15, size)),
            "potassium_mg": 2400 * np.exp(level + random.normal(0, 0.22, size)),
        }
    )
    days = truth.loc[truth.index.repeat(2)]
    own = random.lognormal(-(0.2**2) / 2, 0.2, days.shape)
    own[:, 0] = 1
    days = days * own * random.lognormal(-(0.25**2) / 2, 0.25, (len(days), 1))
    truth["dose"] = takes * random.choice([100, 500, 1200, 2000], size, p=[0.4, 0.35, 0.2, 0.05])
    people = {"sex": "female", "age": random.integers(31, 51, size).repeat(2), "weight_kg": 65, "height_cm": 165}
    table = days.assign(id=days.index, day=[1, 2] * size, SUPP_CA=truth["dose"], **people)
    return table.reset_index(drop=True), truth


def figures(table, **parameters):
    adequacy = {"reference": "nasem", "restore": 0} | parameters.pop("adequacy", {})
    survey = dlwreport.read_survey(table, adequacy=adequacy, **QUICK | parameters)
    rows = dlwreport.adequacy(survey).tidy().query("group == 'all'")
    return rows.set_index(["nutrient", "source", "restore", "statistic"])["estimate"].sort_index()


@pytest.mark.parametrize("seed", [1, 2])
def test_supplements_are_added_to_each_persons_own_food(seed):
    table, truth = women(8000, seed)
    found = figures(table, supplements={"calcium_mg": "SUPP_CA"})["calcium_mg"]
    for source, usual in (("food", truth["calcium_mg"]), ("total", truth["calcium_mg"] + truth["dose"])):
        assert found[source, 0, "mean"] == pytest.approx(usual.mean(), rel=0.01)
        assert found[source, 0, "inadequate"] == pytest.approx(100 * (usual < 800).mean(), abs=2)
        assert found[source, 0, "above_ul"] == pytest.approx(100 * (usual > 2500).mean(), abs=0.6)


@pytest.mark.parametrize("seed", [1, 2])
def test_shares_of_energy_and_ratios_are_those_of_usual_intakes(seed):
    table, truth = women(8000, seed)
    found = figures(table, ratios={"na_to_k": ["sodium_mg", "potassium_mg"]})
    share, ratio = 900 * truth["fat_g"] / truth["energy_kcal"], truth["sodium_mg"] / truth["potassium_mg"]
    assert found["fat_g", "food", 0, "mean_percent_energy"] == pytest.approx(share.mean(), rel=0.01)
    assert found["fat_g", "food", 0, "above_amdr"] == pytest.approx(100 * (share > 35).mean(), abs=2)
    assert found["na_to_k", "food", 0, "mean"] == pytest.approx(ratio.mean(), rel=0.015)
    assert found["na_to_k", "food", 0, "P95"] == pytest.approx(ratio.quantile(0.95), rel=0.03)


def test_restoring_finds_the_true_share_over_all_life_stages():
    table, people = under_reported(8000, 2, "normal", 3)
    own = [{"nutrient": "magnesium_mg", "kind": "ar", "value": 300, "unit": "mg"}]
    found = figures(table, adequacy={"restore": 1, "values": own})["magnesium_mg", "food"]
    people = people.query("age >= 4")
    truth = 100 * np.average(people["magnesium_mg"] < 300, weights=people["survey_weight"])
    assert found[1, "inadequate"] == pytest.approx(truth, abs=2)
    assert found[0, "inadequate"] > truth + 15


def test_a_tiny_group_gets_a_reason_and_stops_nothing_else():
    table, _ = women(400, 4)
    table.loc[table["id"] < 6, "sex"] = "male"
    survey = dlwreport.read_survey(table, adequacy={"reference": "nasem", "restore": 0}, **QUICK)
    rows = dlwreport.adequacy(survey).tidy().query("nutrient == 'calcium_mg' and statistic == 'inadequate'")
    few, many = rows[rows["n"] == 6], rows[rows["n"] > 6]
    assert len(few) and few["estimate"].isna().all() and few["reason"].str.contains("20").all()
    assert set(many["n"]) == {394, 400} and many["estimate"].between(30, 60).all()


def test_units_row_order_and_the_scale_of_weights_change_nothing():
    table, _ = women(500, 5)
    table["survey_weight"] = 1 + table["id"] % 3
    other = table.assign(calcium_g=table["calcium_mg"] / 1000, survey_weight=table["survey_weight"] * 1e4)
    other = other.drop(columns="calcium_mg").sample(frac=1, random_state=1)
    shares = [("food", 0, "inadequate"), ("food", 0, "above_ul")]
    assert list(figures(other)["calcium_g"][shares]) == pytest.approx(
        list(figures(table)["calcium_mg"][shares]), abs=1e-3
    )


def test_a_life_stage_whose_model_fails_is_said_to_be_missing_from_everyones_row():
    table, _ = women(400, 4)
    table["age"] = np.where(table["id"] < 200, 25, 60)
    settings = {"adequacy": {"reference": "nasem", "restore": 0}, **QUICK}

    def outcome(table):
        found = dlwreport.adequacy(dlwreport.read_survey(table, **settings), "calcium_mg")
        everyone = found.tidy().query("group == 'all' and statistic == 'mean'")["n"].item()
        return everyone, "overall_without_failed_stages" in [each.code for each in found.cautions]

    assert outcome(table) == (400, False)
    table.loc[table.index[table["id"] == 0][0], "calcium_mg"] = 90_000
    assert outcome(table) == (200, True)
