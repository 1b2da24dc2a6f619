"""Filling the templates. Every value that a template prints is escaped, unless it is `Raw`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.messages import Message
from dlwreport.report import escaping, numbers
from dlwreport.report.catalogue import TEMPLATES
from dlwreport.report.escaping import Raw
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.references import Reference, bibliography
from dlwreport.report.wording import TO_SUPPLY
from dlwreport.results.result import Row
from dlwreport.version import __version__

# Each format's raw markup: its name in Quarto, its template, and how text is written in it.
_MARKUP = {
    "html": ("html", "exhibits/html.j2", escaping.entities),
    "pdf": ("typst", "exhibits/typst.j2", escaping.typst),
    "docx": ("openxml", "exhibits/docx.j2", escaping.entities),
}
# Escaped text cannot hold this, so only a template can ask for the lists.
_LISTS = Raw("<!-- lists of tables and figures -->")


class Document:
    """One Quarto source in the making, with the tables, figures and references that it has used.

    `draw` is given each figure as soon as it is shown.
    """

    def __init__(
        self, formats: Sequence[str], overrides: Path | None = None, draw: Callable[[Figure], None] | None = None
    ) -> None:
        self.formats, self._draw = formats, draw
        self.tables: dict[str, Table] = {}
        self.figures: dict[str, Figure] = {}
        self.postponed: list[Table] = []
        self.cited: dict[str, Reference] = {}
        self.folders = [overrides, TEMPLATES] if overrides else [TEMPLATES]
        self._markup = {name: self._environment(_MARKUP[name][2]) for name in formats}

    def _environment(self, escape: Any) -> jinja2.Environment:
        environment = jinja2.Environment(
            loader=jinja2.ChoiceLoader(
                [
                    jinja2.FileSystemLoader(self.folders),
                    jinja2.PrefixLoader({"builtin": jinja2.FileSystemLoader(TEMPLATES)}),
                ]
            ),
            undefined=jinja2.StrictUndefined,
            finalize=lambda value: value if isinstance(value, Raw) else escape(value),
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            # Markdown attributes such as {#id} would otherwise open a comment.
            comment_start_string="{##",
            comment_end_string="##}",
        )
        environment.filters |= {"number": numbers.number, "count": numbers.count, "markup": Raw, "series": _series}
        environment.tests["known"] = pd.notna
        return environment

    def fill(self, template: str, values: Mapping[str, Any]) -> str:
        environment = self._environment(escaping.markdown)
        study, offered = values["study"], []

        def is_wanted(name: str) -> bool:
            offered.append(name)
            return (name in study.sections or not study.sections) and (name != "crosscheck" or study.crosscheck)

        environment.tests["wanted"] = is_wanted
        environment.globals |= {
            "show": self.show,
            "show_later": self.show_later,
            "postponed": self.postponed,
            "cite": self.cite,
            "references": self.references,
            "exhibit_lists": lambda: _LISTS,
            "direction": numbers.direction,
            "chance": numbers.chance,
            "estimate": _in_sentence,
            "formats": self.formats,
            "version": __version__,
            "to_supply": TO_SUPPLY,
            "logo": study.logo and f"logo{study.logo.suffix.lower()}",
            **values,
        }
        try:
            text = environment.get_template(template).render()
        except jinja2.TemplateError as error:
            if len(self.folders) == 1:
                raise
            place = f"{error.name}, line {error.lineno}: " if isinstance(error, jinja2.TemplateSyntaxError) else ""
            raise InputError(Message("template_fails", folder=self.folders[0], place=place, error=error)) from None
        if offered and (unknown := [name for name in study.sections if name not in offered]):
            raise InputError(Message("no_such_section", values=unknown, choices=offered))
        return (
            text.replace(_LISTS, self._in_every_format("lists", self.tables.values(), self.figures.values()))
            if _LISTS in text
            else text
        )

    def markup(self, name: str, macro: str, *arguments: Any) -> str:
        return str(getattr(self._markup[name].get_template(_MARKUP[name][1]).module, macro)(*arguments)).strip()

    def _in_every_format(self, macro: str, *arguments: Any) -> str:
        blocks = [f"```{{={_MARKUP[name][0]}}}\n{self.markup(name, macro, *arguments)}\n```" for name in self.formats]
        return "\n" + "\n\n".join(blocks) + "\n"

    def show(self, exhibit: Table | Figure | None) -> Raw:
        """The exhibit in every format, numbered. One with nothing to show is left out."""
        if exhibit is None or exhibit.empty:
            return Raw("")
        used: dict[str, Any] = self.tables if isinstance(exhibit, Table) else self.figures
        if exhibit.name in used:
            return Raw("")
        used[exhibit.name] = exhibit
        if isinstance(exhibit, Figure) and self._draw:
            self._draw(exhibit)
        markup = self._in_every_format(type(exhibit).__name__.lower(), exhibit, len(used))
        if isinstance(exhibit, Figure) and "docx" in self.formats:
            picture = f'![](figures/{exhibit.name}.png){{width="6.4in" fig-alt="{escaping.markdown(exhibit.alt)}"}}'
            markup = f'\n::: {{.content-visible when-format="docx"}}\n{picture}\n:::\n{markup}'
        return Raw(markup)

    def show_later(self, table: Table | None) -> Raw:
        """For a table to look things up in, which would stand in the way of the findings."""
        self.postponed += [table] if table and not table.empty else []
        return Raw("")

    def cite(self, *keys: str) -> str:
        self.cited |= {key: bibliography()[key] for key in keys}
        return "; ".join(bibliography()[key].short for key in keys)

    def references(self) -> list[Reference]:
        return sorted(self.cited.values(), key=lambda work: work.short.casefold())


def _series(items: Iterable[str], last: str = "and") -> str:
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def _in_sentence(row: Row, value: str, digits: int = 1, **options: Any) -> str:
    """As in a table, but with the interval named, and reliability in words."""
    options.setdefault("unit", "%" if value == "percent" else "")
    text = numbers.estimate(row, value, digits, lead="95% CI ", **options)
    return text.replace(")†", "; an unreliable estimate)").replace(")‡", "; few degrees of freedom)").rstrip("†§¶")
