"""Against real R, through real rpy2."""

import os
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dlwreport
from dlwreport import CheckFailedError, ToolError
from dlwreport.analyses.registry import ANALYSES
from dlwreport.rbridge import with_survey
from dlwreport.rbridge.crosscheck import crosscheck
from dlwreport.rbridge.session import R
from dlwreport.synthetic import synthetic_survey
from tests.report.test_quality_report import page_text
from tests.support import real_screening, run, screening_of

TABLE = synthetic_survey(400, 2, seed=3).table


def assert_agrees(screening, peers):
    results = {each.peer: each.rows for each in crosscheck(screening) if each.rows is not None}
    assert set(results) == peers
    assert len(results["survey"]) >= 100
    for peer, tolerance in (("survey", 1e-6), ("lme4", 1e-3)):
        if peer in results:
            assert results[peer]["agrees"].all()
            assert np.allclose(results[peer]["ours"], results[peer]["theirs"], rtol=tolerance, atol=tolerance / 100)


@pytest.mark.parametrize(
    "folder",
    ["nhanes-2001-2002", "nhanes-2005-2006", "nhanes-2013-2014", "nhanes-2017-2018", "nhanes-2017-2020", "inca3"],
)
def test_real_surveys_agree_with_r(r_home, folder):
    has_days = folder not in ("nhanes-2001-2002", "inca3")
    assert_agrees(real_screening(folder), {"survey", "lme4"} if has_days else {"survey"})


@pytest.mark.parametrize(
    "settings", [{"method": "fay", "fay": 0.3}, {"method": "bootstrap"}, {"method": "jackknife", "scale": 0.5}]
)
def test_replicate_weights_agree_with_r(r_home, settings):
    factors = np.random.default_rng(0).choice([0.3, 1.7], (400, 12))[pd.factorize(TABLE["id"])[0]]
    weights = {f"rw{at}": TABLE["survey_weight"] * column for at, column in enumerate(factors.T)}
    assert_agrees(screening_of(TABLE.assign(**weights), replicates={"columns": "rw*"} | settings), {"survey", "lme4"})


@pytest.mark.parametrize(
    "replicates", [None, {"columns": "rw*", "method": "fay", "fay": 0.3, "degrees_of_freedom": 16}]
)
def test_models_with_factors_agree_with_svyglm_and_regtermtest(r_home, replicates):
    table, random = synthetic_survey(1500, 2, seed=4).table, np.random.default_rng(1)
    person = pd.factorize(table["id"])[0]
    own = {
        "town": random.choice(list("abcd"), 1500),
        "ill": random.random(1500) < 0.3,
        "score": random.normal(size=1500),
    }
    table = table.assign(**{name: values[person] for name, values in own.items()})
    for at, factors in enumerate(random.choice([0.3, 1.7], (24, 1500))):
        table[f"rw{at}"] = table["survey_weight"] * factors[person]
    asked = [{"outcome": name, "exposure": "calcium_mg", "adjust": ["town", "age"]} for name in ("ill", "score")]
    screening = screening_of(table, predictors=["town", "bmi_class", "age"], associations=asked, replicates=replicates)
    rows = crosscheck(screening)[0].rows
    assert rows["agrees"].all()
    for quantity in ("Wald p of town (under by black)", "SE of calcium_mg (ill on calcium_mg, plausible)"):
        assert quantity in set(rows["quantity"])


def waves_and_many_towns():
    """Too few PSUs for one model of every group; a group that some leave blank; and a reference with no events."""
    table, random = synthetic_survey(1200, 2, seed=5).table, np.random.default_rng(2)
    person = pd.factorize(table["id"])[0]
    table = table.assign(
        stratum=1,
        psu=person % 24,
        wave=random.choice(["2010", "2014", "2020"], 1200)[person],
        town=random.choice([*"abcdefgh", None], 1200)[person],
        score=random.normal(size=1200)[person],
    )
    is_under = (dlwreport.screen(dlwreport.read_survey(table))["dlw"] == "under").to_numpy()[person]
    table["town"] = table["town"].mask(is_under & (table["town"] == "a"), "b")
    asked = [{"outcome": "score", "exposure": "calcium_mg", "adjust": adjust} for adjust in ([], ["age"])]
    return screening_of(table, groups=["town", "wave", "region"], associations=asked)


def test_every_row_of_the_models_tables_is_checked_and_a_wrong_one_is_found(r_home):
    screening = waves_and_many_towns()
    results = {name: ANALYSES[name](screening) for name in ("predictors", "trend", "associations")}
    odds, trend, slopes = (each.table for each in results.values())
    towns = odds.query("method == 'dlw' and status == 'under' and term == 'town'").dropna(subset="estimate")
    assert set(towns["adjusted_for"]) == {"", "sex; age_band; bmi_class"} and set(towns["versus"]) == {"b"}
    crude, adjusted = towns.query("level == 'c'").index
    odds.loc[crude, "estimate"] *= 1.0001
    odds.loc[adjusted, "ci_high"] *= 1.0001
    trend.loc[0, "p"] += 0.0001
    slopes.loc[0, "n"] += 1

    checked = crosscheck(screening, results.__getitem__)[0]
    assert set(checked.disagreements["quantity"]) == {
        "coefficient of town c (under by dlw, crude)",
        "upper limit of town c (under by dlw)",
        "p of year (trend of under by dlw, crude)",
        "n of calcium_mg (score on calcium_mg, all)",
    }
    estimates = sum(each["estimate"].count() for each in (odds, trend, slopes.query("handling != 'calibrated'")))
    assert checked.rows["quantity"].str.startswith("coefficient of").sum() == estimates


def test_lonely_psus_and_a_name_that_is_r_code(r_home):
    name = 'quit("no"); `x`'
    table = TABLE.assign(psu=TABLE["psu"].mask(TABLE["stratum"] < 4, 1)).rename(columns={"calcium_mg": name})
    assert_agrees(screening_of(table, nutrients=[name]), {"survey", "lme4"})


def test_a_perturbed_value_fails_the_check_and_shows_in_the_report(r_home, monkeypatch, tmp_path):
    prevalence = with_survey.prevalence

    def perturbed(screening):
        rates = prevalence(screening).tidy()
        rates.loc[0, "se"] *= 1.00001
        return replace(prevalence(screening), table=rates)

    monkeypatch.setattr(with_survey, "prevalence", perturbed)
    with pytest.raises(CheckFailedError, match="disagree with R"):
        dlwreport.render(dlwreport.read_survey(TABLE, crosscheck=True), tmp_path, to="html")
    text = page_text(tmp_path / "report.html")
    assert "1 of them disagree" in text
    assert "SE of % under by dlw (sex all, age all)" in text


def test_the_command_names_versions_and_what_was_not_run(r_home, tmp_path):
    TABLE.to_csv(tmp_path / "a.csv", index=False)
    result = run("crosscheck", tmp_path / "a.csv", "--out", tmp_path / "out", "-P", "weighted=false")
    rows = pd.read_csv(tmp_path / "out/crosscheck.csv", dtype={"peer_version": str})
    assert (result.returncode, "SPADE.RIVM: not run" in result.stdout) == (0, True)
    assert set(rows["peer"]) == {"survey", "lme4"}
    assert rows["peer_version"].str.fullmatch(r"\d+(\.\d+)+").all()


def test_without_r_the_request_says_what_to_install(tmp_path):
    TABLE.to_csv(tmp_path / "a.csv", index=False)
    result = run(
        "crosscheck", tmp_path / "a.csv", "--out", tmp_path / "out", env=os.environ | {"PATH": "", "R_HOME": ""}
    )
    assert result.returncode == 1
    assert all(words in result.stderr for words in ("R was not found", "install.packages", '".[r]"'))


def is_running(process):
    status = Path(f"/proc/{process}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="needs /proc")
@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ('stop("out of range")', "error in the test.*out of range"),
        ("tools::pskill(Sys.getpid(), 9)", "crashed"),
        ("Sys.sleep(600)", "within 8 s"),
    ],
)
def test_an_error_crash_or_hang_is_named_and_leaves_no_process(r_home, tmp_path, ending, message):
    child = 'system("sleep 600 >/dev/null 2>&1 & echo $!", intern = TRUE)'
    (tmp_path / "fail.R").write_text(
        f"fail <- function(path) {{ writeLines(c(Sys.getpid(), {child}), path); {ending} }}"
    )
    with pytest.raises(ToolError, match=message):
        R(r_home, 8, [tmp_path / "fail.R"]).call("the test", [("fail", {"path": str(tmp_path / "ids")})])
    time.sleep(0.5)
    assert [is_running(each) for each in (tmp_path / "ids").read_text().split()] == [False, False]
