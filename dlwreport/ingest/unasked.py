"""Nutrients with a reference value that nobody named. One that cannot be trusted is left out, with the reason."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from dlwreport.errors import InputError
from dlwreport.ingest.further_cells import FurtherCells, Joined, cause_of, disagree, spans
from dlwreport.ingest.further_headers import Offer
from dlwreport.ingest.mapping import Column
from dlwreport.ingest.ranges import is_often
from dlwreport.ingest.stray_codes import left_out_note, stray_codes
from dlwreport.messages import Message
from dlwreport.model.survey import Note, Shape
from dlwreport.reference import canonical

_FEWEST_TO_TELL = 5


@dataclass
class Unasked:
    amounts: dict[str, np.ndarray] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def read_unasked(tables: Sequence[FurtherCells], joined: Joined, named: Collection[str]) -> Unasked:
    """`named` are the columns that the study reads anyway."""
    found, settled = Unasked(), {canonical(name) for name in named}
    tables = [each for each in tables if not each.first or each.first.shape is not Shape.UNUSED]
    intakes = _of_intakes(tables)
    mapped = {canonical(name) for name in joined.codebook.layout.columns}
    offers = [(each not in intakes, offer) for each in tables for offer in each.file.further.nutrients]
    for is_aside, offer in sorted(offers, key=lambda pair: (pair[0], pair[1].rank)):
        if canonical(offer.name) in settled:
            continue
        settled.add(canonical(offer.name))
        having = [each for each in tables if offer in each.file.further.nutrients and (each in intakes) != is_aside]
        try:
            # Such a table may as well be of urine, blood or supplements.
            if is_aside and canonical(offer.name) not in mapped and having[0].is_by_day:
                where = having[0].where(having[0].file.further.nutrients[offer][0])
                raise InputError(where.problem("unasked_not_of_intakes", field=offer.name))
            found.amounts[offer.name] = _amounts(offer, having, tables, joined, found.notes)
        except InputError as error:
            found.notes.append(Note(Message("nutrient_left_out", field=offer.name, why=cause_of(error))))
            continue
        found.titles |= {offer.name: offer.title} if offer.equivalent else {}
        for each in having:
            each.mark_used(offer.name, each.file.further.nutrients[offer])
    return found


def _of_intakes(tables: Sequence[FurtherCells]) -> list[FurtherCells]:
    """Those with energy or foods. Where none has either, those with the nutrients that the user named."""
    with_days = [each for each in tables if _has_intakes(each)]
    return [each for each in with_days if each.file.map.columns.keys() & {"energy_mj", "food"}] or with_days


def _has_intakes(table: FurtherCells) -> bool:
    return table.first is not None and table.first.days is not None


def _amounts(
    offer: Offer, having: Sequence[FurtherCells], tables: Sequence[FurtherCells], joined: Joined, notes: list[Note]
) -> np.ndarray:
    parts = [_of_one_table(each, offer, joined, notes) for each in having]
    at, values = (np.concatenate(each) for each in zip(*parts, strict=True))
    where = having[0].where(having[0].file.further.nutrients[offer][0])
    amounts, highest = spans(at, values, len(joined.days))
    if disagree(amounts, highest).any():
        raise InputError(where.problem("unasked_conflicts"))
    has_value = np.bincount(joined.person, ~np.isnan(amounts), len(joined.ids)) > 0
    if not has_value.any():
        raise InputError(where.problem("unasked_empty"))
    impossible = amounts < 0
    if is_often(len(np.unique(joined.person[impossible])), int(has_value.sum())):
        raise InputError(where.problem("unasked_impossible"))
    intakes = [each for each in tables if _has_intakes(each)]
    lacking = [wave for wave, members in joined.waves.items() if not has_value[members].any()] or [
        each.name for each in intakes if len(days := each.day_rows.day) and not has_value[joined.person[days]].any()
    ]
    if lacking:
        raise InputError(Message("unasked_in_part", parts=lacking))
    if impossible.any():
        notes.append(Note(Message("impossible_nutrient", field=offer.name), int(impossible.sum())))
    # Only a day on which nothing was eaten has no row in any table.
    has_row = np.zeros(len(amounts), bool)
    for each in intakes:
        has_row[each.day_rows.day] = True
    return np.where(has_row, np.where(impossible, np.nan, amounts), 0)


def _of_one_table(
    table: FurtherCells, offer: Offer, joined: Joined, notes: list[Note]
) -> tuple[np.ndarray, np.ndarray]:
    """Rows of the survey's days, with their amounts."""
    columns = table.file.further.nutrients[offer]
    of_people = InputError(table.where(columns[0]).problem("unasked_of_people"))
    if not _has_intakes(table) and not table.is_by_day:
        raise of_people
    row, at, header_days = table.day_rows.row, table.day_rows.day, table.day_rows.header_day
    values, fitting = np.full(len(row), np.nan), False
    for day in dict.fromkeys(column.day for column in columns):
        if (rows := header_days == (day or "")).any():
            its_columns = [column for column in columns if column.day == day]
            _refuse_rivals(table, offer, its_columns)
            values[rows], fitting = table.first_known(its_columns)[row[rows]], True
    if (len(row) and not fitting) or _never_varies(at, values, joined):
        raise of_people
    if codes := stray_codes(values, amounts_recur=table.table.shape is Shape.FOODS):
        coded_days = np.unique(at[np.isin(values, codes)])
        notes.append(left_out_note(offer.name, codes, len(coded_days)))
        values = np.where(np.isin(at, coded_days), np.nan, values)
    if table.table.shape is not Shape.FOODS:
        return at, values
    known, size = ~np.isnan(values), len(joined.days)
    totals = np.bincount(at[known], np.where(values < 0, -np.inf, values)[known], size)
    counted = np.bincount(at[known], minlength=size) > 0
    if joined.codebook.layout.incomplete_days == "drop":
        counted[at[~known]] = False
    return np.flatnonzero(counted), totals[counted]


def _refuse_rivals(table: FurtherCells, offer: Offer, columns: Sequence[Column]) -> None:
    """Two columns may each hold a part of a stacked file, but not differ in one row."""
    if len(columns) > 1:
        values = np.array([table.numbers(each) for each in columns])
        if disagree(np.fmin.reduce(values), np.fmax.reduce(values)).any():
            headers = [table.headers[each.position] for each in columns]
            raise InputError(
                Message("rival_headers", file=table.name, choices=headers, field=offer.name, column=headers[0])
            )


def _never_varies(at: np.ndarray, values: np.ndarray, joined: Joined) -> bool:
    """Whether it is one value a person, repeated on each of their days."""
    lowest, highest = spans(joined.person[at], values, len(joined.ids))
    if (highest > lowest).any():
        return False
    days = np.bincount(joined.person[np.unique(at[values > 0])])
    return bool((days > 1).sum() >= _FEWEST_TO_TELL)
