"""The sources of uncertainty, each with the direction in which it biases the results."""

from dlwreport.report.context import Section, table
from dlwreport.report.exhibits import Table
from dlwreport.report.phrases import Phrases
from dlwreport.report.sections.findings import Findings
from dlwreport.report.sections.methods import Methods
from dlwreport.report.sections.sources import Sources


class Uncertainties(Section):
    kind = "regulatory"

    @table("uncertainties")
    def table(self, w: Phrases) -> Table:
        sources = self.context.section(Sources)
        known = self.context.section(Methods).known
        variation = self.screening.variation
        w = w.given(
            evidence=w[self.context.section(Findings).verdict],
            cv=variation.cv,
            error=self.screening.expected.tee_log_sd,
            metres=self.study.elevation_m,
        )
        applies = {
            "misreporting": True,
            "measured_days": variation.source == "survey",
            "assumed_days": variation.source != "survey",
            "published_equation": self.study.tee == "dlw" and self.study.primary != "eer",
            "requirement": self.study.primary == "eer",
            "self_report": self.context.section(Methods).self_reported != "none",
            "fitted_equation": self.study.tee != "dlw",
            "dieting": True,
            "exclusions": bool(self.screening.sample.left_out),
            "composition": True,
            "activity": known("pal") != "all",
            "elevation": known("elevation_m") != "all",
            "unweighted": not sources.weighted,
            "clustering": not (sources.psus or sources.replicates),
        }
        return w.text_table([w.each(source) for source, holds in applies.items() if holds])
