import os
import signal
import subprocess
import sys

import pandas as pd
import pytest

from dlwreport.synthetic import synthetic_survey
from tests.support import clean_table, contents, run


@pytest.fixture
def table(tmp_path):
    clean_table().to_csv(tmp_path / "survey.csv", index=False)
    return tmp_path / "survey.csv"


def test_a_terminal_that_lacks_a_character_does_not_stop_the_command(table):
    result = run("check", table, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, r"equation\u2019s" in result.stdout) == (0, True)


def test_screen_writes_both_files_without_quarto(table, tmp_path):
    assert (
        run("screen", table, "--out", tmp_path / "out", env=os.environ | {"DLWREPORT_QUARTO": "absent"}).returncode == 0
    )
    participants, rates = (pd.read_csv(tmp_path / "out" / name) for name in ("participants.csv", "prevalence.csv"))
    assert list(participants.columns[:8]) == [
        "id",
        "days",
        "energy_mj",
        "tee_mj",
        "bmr_mj",
        "in_sample",
        "reason",
        "dlw",
    ]
    assert rates.loc[1, "n"] == (participants["dlw"] == "plausible").sum()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv"], "absent.csv does not exist"),
        (["-P", "bmr=guess"], "'henry'"),
        (["--to", "tex"], "'html'"),
        (["--kind", "x"], "'quality'"),
    ],
)
def test_bad_input_exits_2_with_the_remedy_and_writes_nothing(table, tmp_path, arguments, message):
    result = run("report", table, *arguments, "--out", tmp_path / "out")
    assert (result.returncode, message in result.stderr, "Traceback" in result.stderr) == (2, True, False)
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script and POSIX signals")
def test_a_failed_or_interrupted_run_leaves_the_earlier_report_whole(table, tmp_path):
    arguments = ["report", str(table), "--out", str(tmp_path / "out"), "--to", "html"]
    assert run(*arguments).returncode == 0
    before = contents(tmp_path / "out")

    broken = tmp_path / "quarto"
    broken.write_text('#!/bin/sh\n[ "$1" = --version ] && echo 1.9.38 && exit\necho out of order; exit 1\n')
    broken.chmod(0o755)
    failed = run(*arguments, "-P", "title=New", env=os.environ | {"DLWREPORT_QUARTO": str(broken)})
    assert (failed.returncode, "out of order" in failed.stderr) == (1, True)

    with subprocess.Popen(
        [sys.executable, "-m", "dlwreport", *arguments, "-P", "title=New"], stderr=subprocess.PIPE, text=True
    ) as process:
        next(line for line in process.stderr if line.startswith("Rendering"))
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 130
    assert contents(tmp_path / "out") == before


@pytest.mark.parametrize("command", [("screen", "--out", "out"), ("check",)])
def test_missing_weights_and_clusters_are_mentioned(command, tmp_path):
    whole, said = synthetic_survey(200, 2, seed=1).table, ("No survey weight was found", "No clusters were found")
    for frame, is_said in ((whole, False), (whole.drop(columns=["survey_weight", "psu"]), True)):
        frame.to_csv(tmp_path / "survey.csv", index=False)
        printed = run(command[0], "survey.csv", *command[1:], cwd=tmp_path).stdout
        assert [each in printed for each in said] == [is_said] * 2
