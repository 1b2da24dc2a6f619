"""Findings on honest surveys, which must have none, and on data that break the assumptions."""

import numpy as np
import pandas as pd
import pytest

from dlwreport import InputError, read_survey, render
from dlwreport.analyses import findings
from dlwreport.analyses.effect_on_means import effect_on_means
from dlwreport.analyses.prevalence import group_goldberg, prevalence, prevalence_by_subgroup
from dlwreport.analyses.slopes import discrepancy_by_diet
from dlwreport.synthetic import synthetic_survey
from tests.support import PLAIN, people, real_screening, screening_of


def honest(size, days, seed, cv=0.32):
    return synthetic_survey(size, days, seed, honest=True, within_cv=cv).table


def overall(screening, method="dlw"):
    rates = prevalence(screening).tidy().query("method == @method and sex == 'all' and age_group == 'all'")
    return rates.set_index("status")


def standing_out(screening):
    return findings.groups_that_stand_out(prevalence_by_subgroup(screening).tidy().query("status == 'under'"))


def diary(size, days, seed, correlation, cv=0.32):
    table, variance = honest(size, days, seed, cv=1e-9), np.log1p(cv**2)
    matrix = variance * correlation ** np.abs(np.subtract.outer(range(days), range(days)))
    noise = np.random.default_rng(seed).multivariate_normal(np.full(days, -variance / 2), matrix, size)
    dates = pd.Timestamp("2024-03-04") + pd.to_timedelta(table["day"], unit="D")
    return table[[*PLAIN, "ethnicity", "elevation_m"]].assign(
        energy_kcal=table["energy_kcal"] * np.exp(noise.ravel()), date=dates
    )


@pytest.mark.parametrize("factor", [10, 0.1, 4.184, 0])
@pytest.mark.parametrize("seed", range(3))
def test_one_mistyped_day_in_240_leaves_the_chance_rate(factor, seed):
    table = honest(120, 2, seed, cv=0.23)[PLAIN]
    clean, row = screening_of(table), table.query("age > 20").index[seed]
    table.loc[row, "energy_kcal"] *= factor
    typed = screening_of(table)
    assert typed.variation.zero_days + typed.variation.extreme_days == 1
    assert overall(typed)["chance_percent"]["under"] == pytest.approx(
        overall(clean)["chance_percent"]["under"], abs=0.5
    )


def test_days_of_zero_are_counted_and_are_no_ordinary_variation():
    table = honest(3000, 2, 1).query("age > 20 and pregnant == 0")
    zero = np.random.default_rng(0).random(len(table)) < 0.05
    variation = screening_of(table[PLAIN].assign(energy_kcal=table["energy_kcal"].mask(zero, 0))).variation
    assert (variation.cv, variation.zero_days) == (pytest.approx(0.32, abs=0.012), zero.sum())


@pytest.mark.parametrize(
    ("days", "correlation", "source"), [(2, 0.2, "assumed"), (4, 0.2, "survey"), (4, 0.4, "survey"), (3, 0, "survey")]
)
def test_consecutive_days_are_flagged_as_often_as_chance_predicts(days, correlation, source):
    screening = screening_of(diary(20_000, days, days, correlation))
    assert (screening.variation.correlation_source, screening.variation.correlation) == (
        source,
        pytest.approx(correlation, abs=0.03),
    )
    assert overall(screening, "dlw_days")["percent"]["plausible"] == pytest.approx(95, abs=0.5)
    assert np.allclose(overall(screening)["percent"], overall(screening)["chance_percent"], atol=0.5)


def test_a_diary_given_as_means_allows_for_its_consecutive_days():
    days = diary(20_000, 4, 1, 0.2)
    table = (
        days.drop(columns=["day", "date"])
        .drop_duplicates("id")
        .assign(energy_kcal=days.groupby("id")["energy_kcal"].mean().to_numpy())
    )
    screening = screening_of(table, n_days=4, within_cv=0.32, consecutive_days=True)
    assert overall(screening, "dlw_days")["percent"]["plausible"] == pytest.approx(95, abs=0.5)


@pytest.mark.parametrize("days", [1, 2, 4])
def test_honest_surveys_come_out_clean(days):
    alarms = 0
    for seed in range(20):
        screening = screening_of(honest((300, 3000)[seed % 2], days, seed), groups="region,interviewer")
        rates, diet = (
            overall(screening),
            discrepancy_by_diet(screening).tidy().query("sample == 'different_days' and life_stage == 'adult'"),
        )
        alarms += any(
            [
                *(findings.exceeds_chance(rates.loc[status]) for status in ("under", "over")),
                len(standing_out(screening)),
                *(findings.trend(row.slope, row.p, 3) != "unclear" for row in diet.itertuples()),
            ]
        )
    assert alarms <= 2


def test_the_real_findings_of_nhanes_remain():
    screening = real_screening("nhanes-2017-2018", groups="special_diet")
    assert findings.exceeds_chance(overall(screening).loc["under"])
    assert {"Obesity", "Yes"} <= set(standing_out(screening)["level"])


def test_a_small_group_with_most_people_below_the_limit_stands_out():
    table = honest(240, 1, 3, cv=0.23)[[*PLAIN, "interviewer"]]
    table.loc[:19, "interviewer"] = "Z"
    table.loc[:19, "energy_kcal"] *= 0.45
    assert list(standing_out(screening_of(table, groups="interviewer"))["level"]) == ["Z"]


def test_a_low_day_with_another_make_up_is_not_taken_for_misreporting():
    table = honest(6000, 2, 1)
    truth = synthetic_survey(6000, 2, 1, honest=True).truth["true_mj"].repeat(2).to_numpy() / 0.004184
    table["protein_g"] *= (truth / table["energy_kcal"]) ** 0.3
    slopes = (
        discrepancy_by_diet(screening_of(table))
        .tidy()
        .query("life_stage == 'adult' and predictor == 'protein_percent'")
        .set_index("sample")
    )
    concluded = {name: findings.trend(row["slope"], row["p"], 3) for name, row in slopes.iterrows()}
    assert (concluded["full"], concluded["different_days"]) == ("below", "unclear")


def test_people_whom_the_screen_does_not_cover_are_not_left_out():
    toddler = {"age": 2, "weight_kg": 12, "height_cm": 87, "energy_mj": 4}
    child = {"age": 8, "weight_kg": 25, "height_cm": 128, "energy_mj": 7}
    means = effect_on_means(screening_of(people(*[toddler] * 6, *[child] * 6), min_age=0)).tidy()
    assert means[["n", "mean"]].to_numpy().tolist() == [[12, 5.5]] * 2


def test_a_primary_screen_that_covers_nobody_is_refused_with_those_that_do(tmp_path):
    survey = read_survey(
        people(*[{"age": 2, "weight_kg": 12, "height_cm": 87, "energy_mj": 4}] * 6), min_age=1, primary="mccrory_1sd"
    )
    with pytest.raises(InputError, match=r"covers nobody.*'black'"):
        render(survey, tmp_path)


@pytest.mark.parametrize("strata", [1, 4])
def test_without_degrees_of_freedom_there_is_no_interval_and_no_conclusion(strata):
    table = synthetic_survey(400, 2, 1).table
    screening = screening_of(table.assign(psu=1, stratum=table["stratum"] % strata))
    assert prevalence(screening).tidy()[["ci_low", "ci_high"]].isna().all(axis=None)
    assert findings.exceeds_chance(overall(screening).loc["under"]) is None
    assert standing_out(screening).empty
    assert group_goldberg(screening).tidy()["status"].isna().all()


def test_a_users_column_is_not_overwritten_by_a_share_of_ours():
    screening = screening_of(honest(100, 2, 1).assign(fat_percent=7.0), nutrients="fat_percent")
    means = (
        effect_on_means(screening)
        .tidy()
        .query("life_stage == 'adult' and sample == 'full'")
        .set_index("variable")["mean"]
    )
    assert (means["fat_percent"], means["fat_percent_derived"]) == (pytest.approx(7), pytest.approx(34, abs=2))
    with pytest.raises(InputError, match="another name"):
        read_survey(honest(100, 2, 1).assign(order=7.0), nutrients="order")


def test_a_group_that_varies_within_a_person_is_refused():
    table = honest(100, 2, 1)
    with pytest.raises(InputError, match="describes a person"):
        read_survey(table.assign(interviewer=table["interviewer"].mask(table["day"] == 2, "Z")), groups="interviewer")


def test_two_people_do_not_end_a_trend():
    over = prevalence_by_subgroup(screening_of(synthetic_survey(2000, 2, 0).table)).tidy().query("status == 'over'")
    assert over.query("level == 'Underweight'")["n"].item() == 2
    assert findings.groups_that_stand_out(over).empty
