"""What page one concludes. Conclusions come from complete results, so hiding cannot change them."""

from functools import cached_property
from typing import Literal

from dlwreport.analyses.characteristics import lost_to_gaps
from dlwreport.analyses.findings import exceeds_chance, is_as_predicted, is_low_on_average
from dlwreport.report.context import Section
from dlwreport.report.numbers import (
    records,
)
from dlwreport.results.result import Row


class Findings(Section):
    def _overall(self, status: str) -> Row:
        rates = self.context.complete("prevalence").table.query("sex == 'all' and age_group == 'all'")
        return records(rates[(rates["method"] == self.study.primary) & (rates["status"] == status)])[0]

    @cached_property
    def verdict(
        self,
    ) -> Literal["under_reporting", "low_mean", "low_tail", "over_reporting", "no_sign", "no_conclusion"]:
        if (excess := exceeds_chance(self._overall("under"))) is None:
            return "no_conclusion"
        ratio = records(
            self.context.complete("characteristics").table.query("variable == 'energy_to_tee' and group == 'all'")
        )
        if excess:
            return "low_tail" if any(map(is_as_predicted, ratio)) else "under_reporting"
        if any(map(is_low_on_average, ratio)):
            return "low_mean"
        return "over_reporting" if self.over_reporting else "no_sign"

    @property
    def over_reporting(self) -> bool:
        return bool(exceeds_chance(self._overall("over")))

    @property
    def lost_percent(self) -> float:
        """Of those whom the study meant to analyse."""
        lost = lost_to_gaps(self.screening).sum()
        return 100 * lost / (lost + len(self.screening.rows))
