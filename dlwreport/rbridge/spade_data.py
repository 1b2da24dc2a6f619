"""The cleaned data in SPADE's layout, and the export of it with a script."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from dlwreport.csv_files import write_csv
from dlwreport.errors import CannotEstimateError, InputError
from dlwreport.messages import Message
from dlwreport.model.survey import Survey
from dlwreport.output import OutputFolder
from dlwreport.rbridge.session import HERE
from dlwreport.screening.sample import survey_weights
from dlwreport.usual.checks import EPISODIC_FROM_ZERO_SHARE
from dlwreport.usual.intakes import Intakes
from dlwreport.usual.population import Population

SEXES = ("male", "female")
PERSON_LEVEL = Message("person_level_files")
_RESERVED = {
    *("id", "age", "sex", "mday", "w"),
    *("if", "else", "for", "in", "next", "break", "repeat", "while", "function"),
    *("NA", "NaN", "Inf", "NULL", "TRUE", "FALSE"),
}
_LONGEST_NAME = 20
_SCRIPT_TAIL = """
# The data lie beside this script, whether it is run by Rscript or by source().
sourced <- unlist(lapply(rev(sys.frames()), function(frame) frame$ofile))
run <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
here <- normalizePath(dirname(gsub("~+~", " ", c(sourced, run, ".")[1], fixed = TRUE)))
days <- readRDS(file.path(here, "spade_data.rds"))
results <- file.path(here, "spade_output")

"""


def spade_names(nutrients: Sequence[str]) -> dict[str, str]:
    """Short plain names: SPADE takes no dots, and long names break its Excel sheets."""
    names: dict[str, str] = {}
    for number, nutrient in enumerate(nutrients, 1):
        name = re.sub(r"[^A-Za-z0-9]+", "_", unicodedata.normalize("NFKD", nutrient)).strip("_")[:_LONGEST_NAME]
        usable = name[:1].isalpha() and name not in _RESERVED and name not in names.values()
        names[nutrient] = name if usable else f"nutrient{number}"
    return names


def people_for_spade(population: Population, sex: str, ages: tuple[float, float] = (0, np.inf)) -> Intakes | None:
    """SPADE needs sex and age and, like lme4, takes days as independent.

    Each whole year of age is a reference class, so that ages can be picked out later.
    """
    female, years = population.people["female"].to_numpy(), np.floor(population.people["age"].to_numpy())
    of_sex = female == SEXES.index(sex) if sex in SEXES else ~np.isnan(female)
    positions = np.flatnonzero(of_sex & (years >= ages[0]) & (years <= ages[1]))
    if not len(positions):
        return None
    intakes = population.intakes(positions, np.zeros(len(positions), int)).as_independent_days()
    return replace(intakes, age=years[positions], reference_class=years[positions].astype(int), variance_ratio=None)


def by_sex(survey: Survey, nutrients: Sequence[str]) -> Iterator[tuple[str, str, Intakes]]:
    for nutrient in nutrients:
        try:
            population = Population.of(survey, nutrient)
        except CannotEstimateError:
            continue
        yield from ((nutrient, sex, intakes) for sex in SEXES if (intakes := people_for_spade(population, sex)))


def is_episodic(intakes: Intakes) -> bool:
    return bool(np.mean(intakes.amount == 0) > EPISODIC_FROM_ZERO_SHARE)


def spade_frame(survey: Survey, names: dict[str, str]) -> pd.DataFrame:
    """One row a person-day, for everyone whom `usual_intake` would count and whose sex and age are known."""
    people, person = survey.people, survey.days["person"].to_numpy()
    populations = {name: Population.of(survey, nutrient) for nutrient, name in names.items()}
    analysed = ~np.isnan([each.amounts for each in populations.values()]).all(axis=0)
    if not analysed.any():
        raise InputError(next(iter(populations.values())).why_empty())
    inside = np.bincount(person, analysed, len(people)) > 0
    inside &= people[["age", "female"]].notna().all(axis=1).to_numpy()
    if not inside.any():
        raise InputError(Message("export_needs_age_and_sex"))
    weights = survey_weights(survey, first_day=survey.study.days == "first")
    columns = {
        "id": person + 1,
        "age": np.floor(people["age"].to_numpy())[person],
        "sex": people["female"].to_numpy()[person] + 1,
        "mday": survey.days["order"].to_numpy(),
        "w": weights[person] / weights[inside].mean(),
    } | {name: each.amounts for name, each in populations.items()}
    return (
        pd.DataFrame(columns)[inside[person] & analysed]
        .astype(dict.fromkeys(("id", "age", "sex", "mday"), "int32"))
        .reset_index(drop=True)
    )


def export(survey: Survey, out: Path) -> list[Path]:
    import rdata

    energy = [f"energy_{survey.study.energy_unit.lower()}"] if "energy_mj" in survey.days else []
    nutrients = list(dict.fromkeys(energy + survey.study.nutrients))
    if not nutrients:
        raise InputError(Message("nothing_to_export"))
    names = spade_names(nutrients)
    frame = spade_frame(survey, names)
    numbers = frame["id"].unique()
    ids = pd.DataFrame({"id": numbers, "source_id": survey.people["id"].array.take(numbers - 1)})
    runs = [
        f'run_spade(days, "{names[nutrient]}", sex = {SEXES.index(sex) + 1}, '
        f"episodic = {str(is_episodic(intakes)).upper()}, results)\n"
        for nutrient, sex, intakes in by_sex(survey, nutrients)
    ]
    notes = [
        PERSON_LEVEL,
        "spade_data.rds has one row a person-day: id, age (whole years), sex (1 male, 2 female), mday, w (the "
        "survey weight, with mean 1) and the nutrients. People of unknown age or sex are left out.",
        "ids.csv gives the ID in your files for each id. SPADE does not need it, so it can stay with you.",
        "Where SPADE.RIVM is installed, run: Rscript run_spade.R",
        "Bring back the workbooks under spade_output, and compare each with: dlwreport crosscheck INPUT "
        "--spade-output FILE.xlsx --out DIR",
    ]
    with OutputFolder(out, "export").writing() as folder:
        rdata.write_rds(folder / "spade_data.rds", frame)
        write_csv(ids, folder / "ids.csv")
        script = (
            f"# {PERSON_LEVEL}\n\n{(HERE / 'run_spade.R').read_text(encoding='utf-8')}{_SCRIPT_TAIL}{''.join(runs)}"
        )
        (folder / "run_spade.R").write_text(script, encoding="utf-8")
        (folder / "README.txt").write_text("\n\n".join(notes) + "\n", encoding="utf-8")
    return [out / name for name in ("spade_data.rds", "ids.csv", "run_spade.R", "README.txt")]
