"""Where each quantity came from, for messages, and the notes made while reading."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dlwreport.ingest.extract import Extract
from dlwreport.ingest.fields import FIELDS
from dlwreport.ingest.listed_values import remarks
from dlwreport.messages import Message, Place
from dlwreport.model.survey import Note

_DERIVED_FROM = {"age": "birth_date", "survey_weight": "first_day_weight"}


@dataclass
class Origins:
    extracts: Sequence[Extract]
    problems: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def _table(self, quantity: str) -> Extract | None:
        return next((table for table in self.extracts if quantity in table.fields), None)

    def supplies(self, quantity: str) -> bool:
        return self._table(quantity) is not None

    def field_name(self, quantity: str) -> str:
        table = self._table(quantity)
        return table.fields[quantity] if table else quantity

    def header(self, quantity: str) -> str:
        return self.where(quantity).column

    def where(self, quantity: str) -> Place:
        for supplier in (quantity, _DERIVED_FROM.get(quantity, quantity)):
            if table := self._table(supplier):
                return Place(table.name, table.headers[table.fields[supplier]][0])
        return Place(self.extracts[0].name, quantity)

    def factor(self, quantity: str) -> float:
        return FIELDS[name].factor if (name := self.field_name(quantity)) in FIELDS else 1.0

    def note(self, text: Message, count: int | None = None) -> None:
        if count != 0:
            self.notes.append(Note(text, count))

    def _doubts(self) -> list[Note]:
        """Those that only all the tables together can raise."""
        doubts = remarks([each for table in self.extracts for each in table.listed])
        if not self.supplies("psu"):
            doubts += [each for table in self.extracts for each in table.unused_replicates]
        return list(map(Note, doubts))

    def merged_notes(self) -> tuple[Note, ...]:
        totals: dict[Message, int | None] = {}
        for note in (*(note for table in self.extracts for note in table.notes), *self.notes, *self._doubts()):
            totals[note.text] = None if note.count is None else note.count + (totals.get(note.text) or 0)
        return tuple(Note(text, count) for text, count in totals.items())
