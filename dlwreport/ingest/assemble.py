"""Joining the tables into a Survey."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from dlwreport.equations.total import ETHNICITIES
from dlwreport.errors import InputError
from dlwreport.ingest.bands import group_of
from dlwreport.ingest.causes import columns_without_ids, nutrients_of_people, refuse_shared_ids, strictest_filter
from dlwreport.ingest.codes import CodeBook
from dlwreport.ingest.dates import completed_years
from dlwreport.ingest.days import drop_summaries, gather_days, intake_columns, name_days, was_made
from dlwreport.ingest.details import incomplete_recalls, with_details
from dlwreport.ingest.dropouts import Dropouts
from dlwreport.ingest.extract import Extract, extract
from dlwreport.ingest.fields import person_numbers
from dlwreport.ingest.further_cells import FurtherCells, Joined
from dlwreport.ingest.identities import ids_in_two_cases, nest_clusters, refuse_unnamed_rounds
from dlwreport.ingest.intake_names import answering_to, with_one_name_each
from dlwreport.ingest.mapping import GROUP, REPLICATE, asked_nutrients, wanted_fields
from dlwreport.ingest.model_columns import settle_model_columns, with_events_named
from dlwreport.ingest.only_nutrients import naming_its_nutrients
from dlwreport.ingest.origins import Origins
from dlwreport.ingest.parts import Parts, divisions
from dlwreport.ingest.people import gather_people, number_people
from dlwreport.ingest.presets import Preset, effective_layout
from dlwreport.ingest.ranges import mark_fault, take_out_impossible
from dlwreport.ingest.stray_codes import take_out_codes
from dlwreport.ingest.supplements import with_supplements
from dlwreport.ingest.tables import Inputs, absent_columns, open_inputs
from dlwreport.ingest.unasked import read_unasked
from dlwreport.ingest.variables import describe
from dlwreport.ingest.weights import pool, replicate_weights, supplied_weights, wave_of_each
from dlwreport.ingest.whole_columns import column_faults
from dlwreport.ingest.women_children import with_childrens_measures, with_fitting_profile, with_implied_pregnancy
from dlwreport.messages import Message
from dlwreport.model.layout import Layout
from dlwreport.model.study import DERIVED_TERMS, Study
from dlwreport.model.survey import Survey
from dlwreport.synthetic import synthetic_survey

FOR_SCREENING = ("sex", "age", "weight_kg", "height_cm", "energy_mj")
_ALWAYS_PRESENT = (
    "female",
    "age",
    "weight_kg",
    "height_cm",
    "elevation_m",
    "pregnant",
    "lactating",
    "breastfed",
    "athlete",
)
_WORKING_COLUMNS = ("kept", "birth_date", "date", "n_days", "days_completed", "joint_weight", "wave")


def read(
    study: Study,
    frame: pd.DataFrame | None = None,
    needed: Sequence[str] = FOR_SCREENING,
) -> Survey:
    """Read the study's files, or `frame` in their place. Raises one InputError with every problem found."""
    if frame is None and study.synthetic and not study.input:
        frame = synthetic_survey(study.synthetic.people, study.synthetic.days, study.seed).table
    elif study.synthetic and study.input:
        study = study.changed(synthetic=None)
    models = study.models.values() if needed == FOR_SCREENING else ()
    measures = person_numbers(name for model in models for name in model.measures)
    fields = wanted_fields(study, measures)
    needed = [
        *(name for name in needed if name != "height_cm" or study.needs_height),
        *(each.name for each in measures),
    ]
    inputs = open_inputs(study, frame, fields)
    if not needed and (named := naming_its_nutrients(study, inputs)):
        return read(named, frame, needed)
    settled, renamed = with_one_name_each(study, inputs)
    if settled is not study:
        study, fields = settled, wanted_fields(settled, measures)
        del inputs
        inputs = open_inputs(study, frame, fields)
    layout = effective_layout(study, inputs.preset)
    problems = [*inputs.problems, *columns_without_ids(inputs, needed), *absent_columns(inputs, study, fields, needed)]
    origins = Origins(_extract_all(inputs, CodeBook(study, layout), problems), problems)
    try:
        survey = _joined(study, layout, inputs, origins, needed)
    except InputError as error:
        raise InputError(*problems, *error.problems) from None
    # A report goes by the study's names, but a caller that needs no screening may name nutrients itself.
    return replace(survey if needed else answering_to(survey, renamed), frame=frame)


def _joined(study: Study, layout: Layout, inputs: Inputs, origins: Origins, needed: Sequence[str]) -> Survey:
    """Goes on past every problem that it can, so that the user hears of them all at once."""
    refuse_shared_ids(inputs.tables, origins.extracts, layout.id_within)
    if not inputs.preset.name:
        refuse_unnamed_rounds(inputs.tables, origins.extracts, layout)
    origins.problems += nutrients_of_people(origins.extracts, bool(inputs.preset.name))
    ids, persons = number_people(origins.extracts)
    people = gather_people(origins, ids, persons).rename(columns={"sex": "female"})
    for table in origins.extracts:
        # These can be most of a file, and each person's are now among `people`.
        table.people = _without_replicates(table.people)
    origins.problems += ids_in_two_cases(people)
    as_read = [replace(table) for table in origins.extracts]
    if inputs.preset.name:
        drop_summaries(origins, persons)
    _count_unmatched(people, persons, origins)
    days, incomplete = _usable_days(people, persons, layout, origins)
    people = with_implied_pregnancy(with_childrens_measures(_completed(people, days)), origins)
    if study.weighted and not layout.replicates:
        nest_clusters(people, layout, origins)

    supplied = supplied_weights(people)
    replication = layout.replicates if study.weighted else None
    waves: list[str] = []
    wave = pd.Series("", people.index)
    if layout.pooling:
        wave = wave_of_each(people, layout.pooling, origins, persons)
        waves = pool(people, wave, layout.pooling, origins, has_replicates=bool(replication))
        if GROUP + "wave" in people or len(waves) > 1:
            people[GROUP + "wave"] = wave.astype("str")
    study = _with_days_that_have_weights(study, people, days, wave, origins)
    divided = divisions(inputs.tables, origins.extracts, persons, people["id"], wave)
    faults = column_faults(people, days, layout, origins)
    if not faults and not origins.problems:
        faults = Parts(people, days, origins, persons, divided).faults(layout)
    # A wrong unit makes values impossible too, which would only repeat the same fault.
    if not faults:
        impossible = take_out_impossible(people, days, origins, layout.age_bands)
        take_out_codes(days, asked_nutrients(study), origins)
    if faults or origins.problems:
        raise InputError(*faults)
    study = with_fitting_profile(study, people, days, origins)
    if dropouts := Dropouts(study, inputs, origins.extracts, persons, people).problems(days, divided, needed):
        raise InputError(*dropouts)
    replicates = replicate_weights(people, replication, supplied, study.days == "first")
    people = _without_replicates(people)

    study = with_events_named(study, origins)
    groups, numbers = settle_model_columns(_groups(people, days, study, origins, waves), study, origins)
    joined = Joined(ids, days, wave.to_numpy(), CodeBook(study, layout))
    tables = [FurtherCells(*pair, joined) for pair in zip(inputs.tables, origins.extracts, strict=True)]
    tables += [FurtherCells(file, None, joined) for file in inputs.unused if "id" in file.map.columns]
    unasked = read_unasked(tables if len(days) else [], joined, [*days, *people, *groups])
    nutrients = [*asked_nutrients(study), *unasked.amounts]
    survey = Survey(
        study=study.changed(
            energy_factors=layout.energy_factors,
            labels=layout.labels,
            age_bands=layout.age_bands,
            consecutive_days=layout.consecutive_days,
            preset=inputs.preset.key,
        ),
        people=people.drop(columns=[name for name in people if name in _WORKING_COLUMNS or name.startswith(GROUP)]),
        days=days.drop(columns=["day", "date", "usable"], errors="ignore").assign(**unasked.amounts),
        groups=groups,
        numbers=numbers,
        impossible=impossible,
        variables=describe(origins.extracts, groups, nutrients, unasked.titles | layout.labels),
        replicate_weights=replicates,
        name=inputs.preset.name and " ".join([inputs.preset.name, ", ".join(waves)]).strip(),
        notes=(*origins.merged_notes(), *unasked.notes),
        cautions=_cautions(inputs.preset, origins, waves),
    )
    survey = with_supplements(survey, tables, joined, inputs.preset)
    survey = with_details(survey, tables, as_read, joined, inputs.preset)
    if len(incomplete):
        made = incomplete_recalls(survey, tables, replace(joined, days=incomplete), inputs.preset)
        survey = replace(survey, incomplete=made)
    return replace(survey, sources=tuple(each.source() for each in tables if each.first or each.used))


def _without_replicates(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns=[name for name in table if name.startswith(REPLICATE)])


def _cautions(preset: Preset, origins: Origins, waves: list[str]) -> tuple[Message, ...]:
    supplied = {name for table in origins.extracts for name in table.fields}
    codes = [*preset.cautions, *(code for name, code in preset.cautions_without.items() if name not in supplied)]
    codes += [code for wave, code in preset.cautions_if_pooled.items() if wave in waves and len(waves) > 1]
    return tuple(map(Message, codes))


def _groups(people: pd.DataFrame, days: pd.DataFrame, study: Study, origins: Origins, waves: list[str]) -> pd.DataFrame:
    groups = {}
    for name in dict.fromkeys([*study.all_groups, *["wave"] * (len(waves) > 1)]):
        if name in DERIVED_TERMS and GROUP + name not in people and name not in study.groupings:
            continue
        stated = [label for table in origins.extracts for label in table.orders.get(name, [])]
        groups[name] = group_of(name, people, days, waves + stated if name == "wave" else stated, study, origins)
    return pd.DataFrame(groups, people.index)


def _extract_all(inputs: Inputs, codebook: CodeBook, problems: list[str]) -> list[Extract]:
    extracts = []
    for table in inputs.tables:
        if "id" not in table.map.columns:
            continue
        try:
            extracts.append(extract(table.sheet, table.map, codebook))
            # The cells as read are done with.
            pa.default_memory_pool().release_unused()
            name_days(extracts[-1], codebook.layout)
            problems += extracts[-1].problems
        except InputError as error:
            problems += error.problems
    if not extracts or len(extracts) < len(inputs.tables):
        raise InputError(*problems or [Message("no_table_with_ids")])
    return extracts


def _count_unmatched(people: pd.DataFrame, persons: list[np.ndarray], origins: Origins) -> None:
    """Also sets `fault` for people who appear only among the intakes."""
    tables = list(zip(origins.extracts, persons, strict=True))
    described, has_intakes = np.zeros((2, len(people)), bool)
    for table, person in tables:
        described[person] |= "sex" in table.people
        has_intakes[person] |= table.days is not None
    mark_fault(people, ~people["kept"], Message("row_filter"))
    if not described.any() or not has_intakes.any():
        return
    for table, person in tables:
        if not described[person].any():
            raise InputError(
                Message(
                    "ids_do_not_match",
                    file=table.name,
                    ids=list(people["id"][person].unique()),
                    known_ids=list(people["id"][described]),
                )
            )
        origins.note(Message("rows_without_person", file=table.name), int((~described[person]).sum()))
    origins.note(Message("people_without_intakes"), int((described & ~has_intakes).sum()))
    mark_fault(people, ~described, Message("not_among_people"))


def _usable_days(
    people: pd.DataFrame, persons: list[np.ndarray], layout: Layout, origins: Origins
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Also the days that were recorded, but lack an intake."""
    if all(table.days is None for table in origins.extracts):
        none = pd.DataFrame({"person": pd.Series(dtype=int), "order": pd.Series(dtype=int), "n_days": []})
        return none, none
    days = gather_days(origins, persons, people, layout)
    origins.note(Message("unusable_days"), int((~days["usable"]).sum()))
    days = days[days["usable"]]
    all_rows = [(table, np.ones(len(table.people), bool)) for table in origins.extracts]
    if days.empty and not origins.problems and (strictest := strictest_filter(all_rows)):
        raise InputError(Message("filters_leave_no_day", why=strictest[0].cause(strictest[1])))
    blank = days["energy_mj"].isna() if "energy_mj" in days else days[intake_columns(days)].isna().all(axis=1)
    origins.note(Message("days_without_energy"), int(blank.sum()) if "energy_mj" in days else 0)
    if blank.all() and not origins.problems:
        raise InputError(
            origins.where("energy_mj" if "energy_mj" in days else intake_columns(days)[0]).problem("no_usable_value")
        )
    incomplete = days[blank & was_made(days)] if blank.any() else days[:0]
    return days[~blank].drop(columns="lists_foods", errors="ignore").reset_index(drop=True), incomplete


def _completed(people: pd.DataFrame, days: pd.DataFrame) -> pd.DataFrame:
    people = people.assign(**{name: np.nan for name in _ALWAYS_PRESENT if name not in people})
    if "birth_date" in people:
        dates = [people["date"]] if "date" in people else []
        dates += [days.groupby("person")["date"].min().reindex(people.index)] if "date" in days else []
        if dates:
            on = dates[-1].fillna(dates[0]).to_numpy()
            people["age"] = people["age"].fillna(pd.Series(completed_years(people["birth_date"].to_numpy(), on)))
    codes = people["ethnicity"].fillna(-1).astype(int) if "ethnicity" in people else np.full(len(people), -1)
    people["ethnicity"] = pd.Categorical.from_codes(codes, ETHNICITIES)
    return people


def _with_days_that_have_weights(
    study: Study, people: pd.DataFrame, days: pd.DataFrame, wave: pd.Series, origins: Origins
) -> Study:
    """Where a wave has one day only, the first day's weights are the only ones that every wave shares."""
    if "first_day_weight" in people:
        most_days = days["order"].groupby(wave.to_numpy()[days["person"]], dropna=False).max()
        if most_days.min() == 1 < most_days.max():
            origins.note(Message("first_day_throughout"))
        if most_days.min() == 1 or "survey_weight" not in people:
            people["survey_weight"] = people["first_day_weight"]
            return study.changed(days="first")
    elif "survey_weight" not in people:
        people["survey_weight"] = 1.0
    return study
