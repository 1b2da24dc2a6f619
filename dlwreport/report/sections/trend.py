"""Misreporting over pooled waves."""

from dataclasses import replace
from functools import cached_property

from dlwreport.analyses.findings import Direction
from dlwreport.analyses.model_findings import trend_over_waves
from dlwreport.analyses.predictors import NO_CUT_OFF
from dlwreport.messages import Message
from dlwreport.report.context import Section, figure, table
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.model_words import p_text, reasons
from dlwreport.report.numbers import counts, estimates, records
from dlwreport.report.phrases import Phrases
from dlwreport.report.sections.prevalence import rates_figure, status_columns
from dlwreport.report.wording import SCREEN, STATUS
from dlwreport.results.gate import Disclosed


class Trend(Section):
    @property
    def available(self) -> bool:
        return not self.context.complete("waves").table.empty

    @property
    def direction(self) -> Direction:
        return trend_over_waves(self.context.complete("trend").table, self.study.primary)

    @property
    def per(self) -> str:
        """`year` or `wave`."""
        return str(self.context.complete("trend").table["term"].iloc[0])

    @property
    def cautions(self) -> list[Message]:
        return [each for each in self.screening.survey.cautions if each.code == "nhanes_after_the_gap"]

    @property
    def reasons(self) -> dict[Message, list[str]]:
        rows = self.context.shown("trend").table
        return reasons(rows, list(rows["model"]))

    @cached_property
    def _rates(self) -> Disclosed:
        shown = self.context.shown("waves")
        return replace(shown, table=shown.table.query("grouping != 'all'"))

    @table("waves", figure="figure")
    def waves(self, w: Phrases) -> Table | None:
        if not self.available:
            return None
        rates = self._rates.table
        return w.table(self._rates, {w["wave"]: rates.query("status == 'under'")["level"]} | status_columns(w, rates))

    @table("trend", figure="figure")
    def table(self, w: Phrases) -> Table | None:
        if not self.available:
            return None
        shown = self.context.shown("trend")
        rows = shown.table
        w = w.given(per=self.per)
        columns = {
            w["model"]: [
                f"{w['uncut'] if row['method'] == NO_CUT_OFF else SCREEN[row['method']]}, {row['model']}"
                for row in records(rows)
            ],
            w["n"]: counts(rows),
            w["estimate"]: estimates(rows, "estimate", 3),
            "p": list(map(p_text, rows["p"])),
        }
        return w.table(shown, columns, [STATUS.get(each) or w["ratio"] for each in rows["status"]])

    @figure("waves")
    def figure(self, w: Phrases) -> Figure | None:
        if not self.available:
            return None
        rows = self._rates.table.query("status == 'under'").dropna(subset="percent")
        return rates_figure(w, rows.assign(label=rows["level"], band=""), 1.1 + 0.22 * len(rows))
