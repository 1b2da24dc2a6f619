"""Who was left out, and which defaults stood in for missing data."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dlwreport.analyses.domains import everyone_in_the_files
from dlwreport.messages import Message
from dlwreport.model.survey import Note
from dlwreport.results.result import ALL, Basis, Counts, Result
from dlwreport.screening import Screening


def participant_flow(screening: Screening) -> Result:
    """`step` is `all`, then each reason for exclusion in the order applied, then `sample`."""
    counts = [(ALL, screening.sample.domain.sum()), *screening.sample.left_out.items(), ("sample", len(screening.rows))]
    table = pd.DataFrame(counts, columns=["step", "n"])
    return Result(table, ["step"], lambda row: everyone_in_the_files(screening), sums=Counts(("step",)))


def not_screened(screening: Screening) -> Result:
    """The people in the sample whom the primary screen does not cover."""
    table = pd.DataFrame({"step": ["not_screened"], "n": (~screening.covered).sum(), "n_total": len(screening.rows)})
    return Result(table, ["step"], lambda row: everyone_in_the_files(screening), sums=Counts(total="n_total"))


def notes_result(notes: Sequence[Note], people: Sequence[Basis], out_of: int | None = None) -> Result:
    table = pd.DataFrame(
        {"note": [each.text for each in notes], "n": pd.array([each.count for each in notes], "Int64")}
    )
    if out_of is None:
        return Result(table, ["note"], lambda row: people)
    return Result(table.assign(n_total=out_of), ["note"], lambda row: people, sums=Counts(total="n_total"))


def reading_notes(screening: Screening) -> Result:
    return notes_result(screening.survey.notes, everyone_in_the_files(screening))


def defaults(screening: Screening) -> Result:
    return notes_result(defaults_used(screening), everyone_in_the_files(screening), len(screening.rows))


def defaults_used(screening: Screening) -> list[Note]:
    people, study, variation = screening.people, screening.study, screening.variation
    everyone = np.ones(len(people), bool)
    pal = Message("default_pal_by_age") if isinstance(study.pal, dict) else Message("default_pal", pal=study.pal)
    may_be_pregnant = (people["female"] == 1) & people["age"].between(15, 49)
    stand_ins = {
        Message("default_elevation", metres=study.elevation_m): people["elevation_m"].isna(),
        Message("default_low_elevation", metres=study.elevation_m): people["elevation_m"] < 1,
        Message("default_ethnicity"): people["ethnicity"].isna(),
        pal: people["pal"].isna() if "pal" in people else everyone,
        Message("default_not_pregnant"): may_be_pregnant & people["pregnant"].isna(),
        Message("default_not_lactating"): may_be_pregnant & people["lactating"].isna(),
        Message("default_not_athlete"): people["athlete"].isna(),
    }
    if study.primary == "eer":
        for condition, stage in (("pregnant", "trimester"), ("lactating", "months_postpartum")):
            unknown = people[stage].isna() if stage in people else everyone
            stand_ins[Message("default_stage", condition=condition.capitalize())] = (people[condition] == 1) & unknown
        stand_ins[Message("default_not_breastfed")] = (people["age"] < 2) & people["breastfed"].isna()
    for key in study.models:
        stand_ins[Message("outside_fitted_model", model=key.upper())] = np.isnan(getattr(screening.expected, key))
    if variation.source == "published":
        stand_ins[Message("default_cv", cv=variation.cv)] = everyone
    if variation.correlation_source == "assumed":
        stand_ins[Message("default_day_correlation", correlation=variation.correlation)] = (
            people["pair_correlation"] != 0
        )
    return [Note(text, int(rows.sum())) for text, rows in stand_ins.items() if rows.any()]


def describe_sample(screening: Screening) -> list[str]:
    """The flow and the notes as lines for the analyst's own eyes, with nothing hidden."""
    notes = [
        Note(Message("people_in_files"), int(screening.sample.domain.sum())),
        *(
            Note(Message("people_left_out", reason=reason), count)
            for reason, count in screening.sample.left_out.items()
        ),
        Note(Message("people_analysed"), len(screening.rows)),
    ]
    return ["", *map(_line, notes), "", *map(_line, [*remarks_on(screening), *map(Note, without_clusters(screening))])]


def remarks_on(screening: Screening) -> list[Note]:
    """What was done to the data, and what was assumed."""
    return [*screening.survey.notes, *defaults_used(screening), *map(Note, without_weights(screening))]


def without_weights(screening: Screening) -> list[Message]:
    return [Message("default_unweighted")] if screening.study.weighted and not screening.survey.is_weighted else []


def without_clusters(screening: Screening) -> list[Message]:
    design = screening.design
    has_design = design.replicates or np.bincount(design.psu).max(initial=0) > 1
    return [] if has_design else [Message("default_unclustered")]


def _line(note: Note) -> str:
    return f"{'' if note.count is None else format(note.count, ','):>9}  {note.text}"
