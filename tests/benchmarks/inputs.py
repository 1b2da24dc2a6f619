"""Inputs of other shapes and formats."""

from functools import partial

import numpy as np
import pandas as pd
import pyreadstat
import rdata

import dlwreport
from dlwreport.synthetic import synthetic_survey
from tests.benchmarks.measure import call, cli, table
from tests.support import PLAIN

REPLICATES = ["-P", "replicates={columns: rw*, method: fay, fay: 0.3}"]
_FORMATS = {
    "csv": (partial(pd.DataFrame.to_csv, index=False), pd.read_csv),
    "semicolons.csv": (
        partial(pd.DataFrame.to_csv, index=False, sep=";", decimal=","),
        partial(pd.read_csv, sep=";", decimal=","),
    ),
    "csv.gz": (partial(pd.DataFrame.to_csv, index=False), pd.read_csv),
    "parquet": (pd.DataFrame.to_parquet, pd.read_parquet),
    "xlsx": (
        partial(pd.DataFrame.to_excel, index=False, engine="xlsxwriter"),
        partial(pd.read_excel, engine="calamine"),
    ),
    "sav": (pyreadstat.write_sav, pyreadstat.read_sav),
    "dta": (pyreadstat.write_dta, pyreadstat.read_dta),
    "xpt": (pyreadstat.write_xport, pyreadstat.read_xport),
    "rds": (
        lambda frame, path: rdata.write_rds(path, frame[PLAIN].astype({"id": object, "sex": object})),
        rdata.read_rds,
    ),
}


def _formats(folder, people):
    frame = synthetic_survey(people, 2, seed=12).table
    for suffix, (write, read) in _FORMATS.items():
        write(frame, path := folder / f"format.{suffix}")
        ours, theirs = call(dlwreport.read_survey, path, repeats=2), call(read, path, repeats=2)
        yield suffix, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.1f}"


def with_replicate_weights(frame):
    random, (person, ids) = np.random.default_rng(1), pd.factorize(frame["id"])
    factors = pd.DataFrame(random.choice([0.3, 1.7], (len(ids), 80))[person], frame.index).add_prefix("rw")
    return frame.join(factors.mul(frame["survey_weight"], axis=0).round(2))


def _shapes(folder, people):
    random, plain = np.random.default_rng(0), synthetic_survey(people, 2, seed=13).table
    person, amounts = pd.factorize(plain["id"])[0], ["energy_kcal", "protein_g", "fat_g", "carbohydrate_g"]
    foods = plain.loc[plain.index.repeat(15)].assign(food_code="x")
    foods[amounts] /= 15
    shapes = {
        "500 groups": (plain.assign(site=person % 500), ["-P", "groups=site"]),
        "Seven days": (synthetic_survey(people, 7, seed=14).table, []),
        "15 foods a day": (foods, []),
        "300 unused columns": (
            plain.join(pd.DataFrame(random.integers(0, 99, (len(plain), 300))).add_prefix("q_")),
            [],
        ),
        "No design": (plain.drop(columns=["stratum", "psu", "survey_weight"]), []),
        "80 replicate weights": (with_replicate_weights(plain), REPLICATES),
    }
    for name, (frame, parameters) in shapes.items():
        frame.to_csv(path := folder / "shape.csv", index=False)
        screen, report = (cli(verb, path, *parameters, "--out", folder / verb / name) for verb in ("screen", "report"))
        yield name, f"{screen.seconds:.1f}", f"{report.seconds:.1f}", f"{report.gigabytes:.1f}"


def run(folder, largest):
    people = min(largest, 50_000)
    table(
        f"Formats, {people:,} people",
        ["File", "`read_survey`, s", "The library alone, s", "Ratio"],
        _formats(folder, people),
    )
    table(f"Shapes, {people:,} people", ["Input", "`screen`, s", "`report`, s", "GB"], _shapes(folder, people))
