"""What the readers of recalls' details and of food rows have in common."""

from dlwreport.errors import InputError
from dlwreport.ingest.further_cells import Joined, cause_of
from dlwreport.ingest.presets import Preset
from dlwreport.messages import Message
from dlwreport.model.survey import Note, Survey


class DetailReader:
    def __init__(self, survey: Survey, joined: Joined, preset: Preset) -> None:
        self.mapped, self.joined, self.preset = survey.study.columns, joined, preset
        self.notes: list[Note] = []
        self.problems: list[str] = []

    def leave_out(self, name: str, error: InputError) -> None:
        """A fault stops the run only in a column that the user mapped."""
        self.problems += error.problems if name in self.mapped else []
        self.notes.append(Note(Message("detail_left_out", field=name, why=cause_of(error))))
