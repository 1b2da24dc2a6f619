"""The cross-check against R."""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from dlwreport.messages import Message
from dlwreport.rbridge.comparison import PeerResult
from dlwreport.rbridge.crosscheck import crosscheck
from dlwreport.report.context import Section, table
from dlwreport.report.exhibits import Table
from dlwreport.report.numbers import (
    NOT_ESTIMATED,
    count,
    records,
)
from dlwreport.report.phrases import Phrases

_MOST_LISTED = 30


def _small(value: float) -> str:
    if pd.isna(value):
        return NOT_ESTIMATED
    return "below 1e-10" if value < 1e-10 else f"{value:.0e}"


class Crosscheck(Section):
    @cached_property
    def _peers(self) -> Sequence[PeerResult]:
        peers = crosscheck(self.screening, self.context.complete) if self.study.crosscheck else []
        if wrong := sum(len(each.disagreements) for each in peers):
            self.context.failures.append(Message("r_disagrees", count=wrong))
        return peers

    @property
    def compared(self) -> int:
        return sum(len(each.rows) for each in self._peers if each.rows is not None)

    @property
    def disagreeing(self) -> int:
        return sum(len(each.disagreements) for each in self._peers)

    @property
    def run(self) -> list[str]:
        return [each.peer for each in self._peers if each.rows is not None]

    @table("disagreements")
    def disagreements(self, w: Phrases) -> Table:
        """The values themselves stay out, since they have not passed the gate."""
        wrong = [
            (each.peer, row["quantity"].replace("_", " "), _small(row["difference"]))
            for each in self._peers
            for row in records(each.disagreements)
        ]
        return w.text_table(wrong[:_MOST_LISTED], text_columns=2)

    @table("crosscheck")
    def table(self, w: Phrases) -> Table:
        rows = []
        for each in self._peers:
            if each.rows is None:
                outcome = [w.given(reason=each.not_run)["not_run"], *[NOT_ESTIMATED] * 3]
            else:
                verdict = w.given(count=len(each.disagreements))["disagree" if len(each.disagreements) else "agree"]
                outcome = [
                    verdict,
                    count(len(each.rows)),
                    f"{each.rows['tolerance'].max():g}",
                    _small(each.rows["difference"].max()),
                ]
            rows.append((each.peer, each.version or NOT_ESTIMATED, *outcome))
        return w.text_table(rows, text_columns=3)
