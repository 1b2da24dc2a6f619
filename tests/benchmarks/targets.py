"""The project's speed targets, with R timed in the same run."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import dlwreport
from dlwreport.analyses.domains import with_margins
from dlwreport.analyses.terms import terms
from dlwreport.estimation import proportions
from dlwreport.estimation.design import ReplicateWeights
from dlwreport.estimation.terms import estimate_terms
from dlwreport.rbridge.session import r_home
from dlwreport.reference import life_stages
from dlwreport.report.quarto import find_quarto, rendering_formats
from dlwreport.usual.adequacy.estimate import nutrients_to_judge
from tests.benchmarks.features import has_r, survey_file
from tests.benchmarks.measure import call, cli, command, table
from tests.benchmarks.verdicts import HEADINGS, at_most, faster, within
from tests.calibration.measurements import from_the_dlw_equation, nhanes_children, with_noise
from tests.support import SHARED, screening_of
from tests.usual.samples import lognormal_days

HERE, NHANES = Path(__file__).parent, SHARED / "data/nhanes-2017-2018-xpt"
_SCREENS = ["dlw", "dlw_model", "goldberg", "black", "mccrory_1sd", "mccrory_2sd"]


def _in_imports(work, units, ours, imports):
    return at_most(work, units, f"{units} times the imports", ours, imports)


def _r_seconds(function, path):
    printed = subprocess.run(
        [r_home() / "bin/Rscript", HERE / "baseline.R", function, path], capture_output=True, text=True, check=True
    )
    return float(printed.stdout)


def _r_report(folder):
    """R analyses once, and Quarto then renders both formats together, exactly as it does ours."""
    source = folder / "baseline" / "source"
    source.mkdir(parents=True)
    knit = "knitr::opts_chunk$set(echo = FALSE, warning = FALSE, message = FALSE); "
    knit += f"knitr::knit('{HERE.as_posix()}/baseline.qmd', 'report.qmd')"
    analysing = command(
        r_home() / "bin/Rscript", "-e", knit, cwd=source, env=os.environ | {"NHANES": str(NHANES)}, repeats=2
    )
    rendered = rendering_formats(find_quarto(), source, ["html", "pdf"], 0)(lambda: None)
    return analysing.seconds + call(rendered, repeats=2)


def _nhanes(folder):
    ours = cli("report", NHANES, "--out", folder / "nhanes", repeats=3).seconds
    imports = command(sys.executable, "-c", "import pandas, seaborn, statsmodels.api", repeats=3).seconds
    yield _in_imports("NHANES to HTML and PDF", 4, ours, imports)
    if has_r():
        in_r, fits = _r_report(folder), _r_fits(folder, [NHANES])
        yield faster("The same, against R without adequacy", 3, ours, in_r)
        yield faster("The same, against R with adequacy’s fits", 3, ours, in_r + fits)
    several = cli("report", NHANES, "--by", "RIDRETH3", "--out", folder / "by").seconds
    further = (several - ours) / (len(list((folder / "by").glob("*/report.html"))) - 1)
    yield at_most("Each further report under `--by`", 1 / 3, "a third of a report", further, ours)
    yield from _adequacy(folder, imports)
    if has_r():
        screening = screening_of(NHANES)
        statuses, people = {name: screening.statuses[name] for name in _SCREENS}, screening.people
        people.filter(["sex", "age_group", "stratum", "psu", "survey_weight"]).assign(**statuses).to_csv(
            folder / "flags.csv", index=False
        )
        ours = call(
            lambda: proportions(screening.design, statuses, with_margins(people, "sex", "age_group")), repeats=5
        )
        yield faster("144 design-based estimates", 20, ours, _r_seconds("estimates", folder / "flags.csv"))


def _r_fits(folder, files):
    survey = dlwreport.read_survey(files)
    days = survey.days.assign(stage=life_stages(survey)[survey.days["person"]], later=survey.days["order"] > 1)
    days = days.dropna(subset="stage")[["person", "stage", "weekend", "later", *nutrients_to_judge(survey)]]
    # Two scenarios, each in the full sample and 16 balanced replicates.
    days.assign(fits=2 * 17).to_csv(folder / "nutrients.csv", index=False)
    return _r_seconds("adequacy", folder / "nutrients.csv")


def _adequacy(folder, imports):
    files = [NHANES, SHARED / "data/nhanes-extras/DSQTOT_J.csv.xz"]
    ours = cli("adequacy", *files, "--out", folder / "adequacy", repeats=3).seconds
    yield _in_imports("NHANES’s whole adequacy table", 6, ours, imports)
    if has_r():
        yield faster("NHANES’s whole adequacy table", 30, ours, _r_fits(folder, files))
    bootstrapped = cli("report", SHARED / "data/nhanes-2017-2020", "--out", folder / "bootstrapped")
    yield "NHANES 2017-March 2020 to HTML and PDF, 200 replicates", "", f"{bootstrapped.seconds:.1f} s", ""


def _odds_ratios(folder):
    screening, random = screening_of(survey_file(folder, 50_000), groups=["region"]), np.random.default_rng(5)
    weights, named = screening.design.weights, terms(screening, ["sex", "age", "bmi", "region"])
    replicates = weights[:, None] * random.choice([0.3, 1.7], (len(weights), 80))
    everyone = np.arange(len(replicates))
    given = ReplicateWeights(replicates, everyone, np.ones(len(everyone)), np.full(80, 1 / 80 / 0.49), 79)
    design = replace(screening.design, replicates=given)
    under = (screening.status == "under") * 1.0
    columns = {f"rw{at}": each for at, each in enumerate(replicates.T)}
    pd.DataFrame({"under": under, "weight": weights, **named, **columns}).to_csv(folder / "odds.csv", index=False)
    ours = call(estimate_terms, design, under, named, True, repeats=3)
    yield faster("Odds ratios, 50,000 people, 80 replicates", 10, ours, _r_seconds("odds_ratios", folder / "odds.csv"))


def _replicates(folder):
    days = lognormal_days(5000, 2, seed=21)[0]
    days.to_csv(folder / "days.csv", index=False)
    theirs = _r_seconds("replicates", folder / "days.csv")
    for method in ("auto", "nci", "spade"):
        ours = call(dlwreport.usual_intake, days, "y", method, replicates=200, repeats=3)
        yield faster(f"200 replicates on 5,000 people, {method}", 20, ours, theirs)


def _others(folder):
    yield within("`--help`", 0.3, cli("--help", repeats=3))
    yield within("`simulate`, 12,000 samples", 300, cli("simulate", "--out", folder / "simulation"))
    from_the_dlw_equation(6500)[0].to_csv(folder / "adults.csv", index=False)
    yield within(
        "`calibrate`, 6,500 adults",
        120,
        cli("calibrate", folder / "adults.csv", "--target", "tee", "--out", folder / "adults"),
    )
    if NHANES.exists():
        children = nhanes_children()
        with_noise(children, 85 * children["weight_kg"] ** 0.75, 100).to_csv(folder / "children.csv", index=False)
        yield within(
            "`calibrate`, 561 children",
            30,
            cli("calibrate", folder / "children.csv", "--target", "ree", "--out", folder / "children"),
        )


def _rows(folder):
    if NHANES.exists():
        yield from _nhanes(folder)
    if has_r():
        yield from _replicates(folder)
        yield from _odds_ratios(folder)
    yield from _others(folder)


def run(folder, largest):
    for missing in ["R"] * (not has_r()) + ["the NHANES files"] * (not NHANES.exists()):
        print(f"Targets that need {missing} are left out.")
    table("Targets", HEADINGS, _rows(folder))
