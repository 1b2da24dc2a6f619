"""The targets for large surveys."""

import pandas as pd

import dlwreport
from tests.benchmarks.features import survey_file
from tests.benchmarks.inputs import REPLICATES, with_replicate_weights
from tests.benchmarks.measure import call, cli, table
from tests.benchmarks.verdicts import HEADINGS, at_most, row


def _commands(folder, people):
    path, small, out = survey_file(folder, people), survey_file(folder, people // 10), folder / "large"
    screen = cli("screen", path, "--out", out, repeats=2)
    written = pd.read_csv(out / "participants.csv")
    plain = call(pd.read_csv, path, repeats=2) + call(written.to_csv, out / "plain.csv", index=False, repeats=2)
    yield at_most("`screen`", 3, "3 times pandas’ reading and writing", screen.seconds, plain)
    report = cli("report", path, "--out", out / "report")
    measured = f"{report.seconds:.0f} s, {report.gigabytes:.1f} GB"
    yield row("`report`", "60 s and 3 GB", measured, report.seconds < 60 and report.gigabytes < 3)
    for name, large in (("screen", screen), ("report", report)):
        tenth = cli(name, small, "--out", folder / f"tenth-{name}")
        growth = large.seconds / tenth.seconds, large.gigabytes / tenth.gigabytes
        measured = "{:.1f} and {:.1f} times".format(*growth)
        yield row(
            f"`{name}`, against a tenth of the people", "11 times the time and memory", measured, max(growth) <= 11
        )
    ratio = (out / "report/report.html").stat().st_size / (folder / "tenth-report/report.html").stat().st_size
    yield row("Its HTML file", "twice the size", f"{ratio:.2f} times", ratio <= 2)


def _replicate_weights(folder, people):
    frame = with_replicate_weights(pd.read_csv(survey_file(folder, people)))
    frame.to_csv(path := folder / "replicate-weights.csv", index=False)
    for name in ("screen", "report"):
        cost = cli(name, path, *REPLICATES, "--out", folder / f"weights-{name}")
        measured = f"{cost.gigabytes:.1f} GB, in {cost.seconds:.0f} s"
        yield row(f"`{name}`, with 80 replicate weights", "3 GB", measured, cost.gigabytes < 3)
    path.unlink()


def _usual(folder, people):
    large, small = (
        dlwreport.read_survey(survey_file(folder, size), nutrients=["calcium_mg", "fish_g"])
        for size in (people, people // 10)
    )
    seconds = {}
    for method in ("auto", "nci", "spade", "msm", "isu"):
        tenth = call(dlwreport.usual_intake, small, "calcium_mg", method, replicates=200, repeats=2)
        seconds[method] = call(dlwreport.usual_intake, large, "calcium_mg", method, replicates=200)
        yield at_most(f"Usual intake by `{method}`, against a tenth", 11, "11 times the time", seconds[method], tenth)
    episodic = call(dlwreport.usual_intake, large, "fish_g", replicates=200)
    yield at_most("An episodic food", 3, "3 times a daily nutrient’s time", episodic, seconds["auto"])


def run(folder, largest):
    rows = (each for part in (_commands, _replicate_weights, _usual) for each in part(folder, largest))
    table(f"{largest:,} people", HEADINGS, rows)
