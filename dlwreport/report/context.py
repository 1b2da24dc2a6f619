"""What a report's sections work from: one screening's results, and the gate that they pass to be shown."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeVar

from dlwreport.analyses.registry import ANALYSES
from dlwreport.analyses.settle import with_age_groups_pooled
from dlwreport.messages import Message
from dlwreport.model.study import PROFILES
from dlwreport.report.phrases import Phrases
from dlwreport.report.wording import SCREEN, Words
from dlwreport.results.gate import Disclosed, Gate
from dlwreport.results.result import Result
from dlwreport.screening import Screening

S = TypeVar("S", bound="Section")


class Context:
    """Each analysis runs once, when first asked for. Sections add failed checks to `failures`.

    `study` is as the user gave it; the screening's own may have other age groups. Unless `shared`, nothing is hidden.
    """

    def __init__(self, screening: Screening, kind: str, shared: bool = True) -> None:
        self.kind, self.survey, self.study = kind, screening.survey, screening.study
        if kind == "regulatory" and not self.study.has_own_age_groups:
            screening = screening.changed(age_groups=PROFILES["efsa"]["age_groups"])
        self.screening = with_age_groups_pooled(screening)
        self.words = Words(self.screening)
        self.gate = Gate(screening.smallest, self.study.min_cell, kind == "regulatory") if shared else Gate()
        self.failures: list[Message] = []
        self._shown: dict[str, Disclosed] = {}
        self._sections: dict[type[Section], Any] = {}

    def complete(self, analysis: str) -> Result:
        """For drawing conclusions. Its numbers reach a page only through `shown`."""
        return self.screening.once(ANALYSES[analysis])

    def shown(self, analysis: str) -> Disclosed:
        if analysis not in self._shown:
            self._shown[analysis] = self.gate.disclose(self.complete(analysis))
        return self._shown[analysis]

    def section(self, kind: type[S]) -> S:
        if kind not in self._sections:
            self._sections[kind] = kind(self)
        return self._sections[kind]

    def phrases(self, part: Literal["tables", "figures"], name: str) -> Phrases:
        facts = {"unit": self.words.unit, "primary": SCREEN[self.study.primary], "smallest": self.screening.smallest}
        return Phrases(part, name, facts)


class Section:
    """A section's tables, figures and facts, each worked out when a template first asks for it."""

    kind: ClassVar[str] = "quality"

    def __init__(self, context: Context) -> None:
        self.context, self.screening, self.study, self.words = context, context.screening, context.study, context.words


class Exhibit(cached_property):
    """A section's table or figure, built from its phrases. `figure` names the attribute that draws a table."""

    def __init__(
        self, build: Callable[..., Any], part: Literal["tables", "figures"], name: str, figure: str | None
    ) -> None:
        super().__init__(lambda section: build(section, section.context.phrases(part, name)))
        self.part, self.name, self.figure = part, name, figure


def table(name: str, figure: str | None = None) -> Callable[[Callable[..., Any]], Any]:
    return lambda build: Exhibit(build, "tables", name, figure)


def figure(name: str) -> Callable[[Callable[..., Any]], Any]:
    return lambda build: Exhibit(build, "figures", name, None)
