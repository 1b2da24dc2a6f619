"""What under-reporters leave out, by food group and by meal."""

from functools import partial

import pandas as pd

from dlwreport.analyses.foods import DIVISIONS, FEWEST_PEOPLE, REST, status_on_other_days
from dlwreport.report import plots
from dlwreport.report.context import Section, figure, table
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.numbers import aligned, count, estimates, numbers, records
from dlwreport.report.phrases import Phrases
from dlwreport.results.result import ALL, Row

_KEYS = ["life_stage", "by", "category"]
_LONGEST_TICK = 34


def _label(row: Row, w: Phrases) -> str:
    if row["by"] == ALL:
        return w["all_foods"]
    if row["category"] == REST:
        return w[f"rest_of_{row['by']}"]
    return row["category"].replace(f", {REST}", f" {w['with_rest']}")


class Foods(Section):
    @property
    def applies(self) -> bool:
        return not self.screening.survey.foods.empty

    @property
    def obstacle(self) -> str | None:
        if not any(name in self.screening.survey.foods for name in DIVISIONS):
            return "no_groups"
        if self._under.empty:
            return "too_few" if status_on_other_days(self.screening).notna().any() else "one_day"
        return None

    @property
    def fewest(self) -> int:
        return max(FEWEST_PEOPLE, self.screening.smallest)

    @property
    def _under(self) -> pd.DataFrame:
        shown = self.context.shown("foods").table
        return shown if shown.empty else shown[(shown["status"] == "under") & ~shown["hidden"]]

    @property
    def stages(self) -> list[Row]:
        """For each life stage: its row for all foods, and under each division the rows of what is left out."""
        w = self.context.phrases("tables", "foods")
        found: list[Row] = []
        for _, stage in self._under.groupby("life_stage", sort=False):
            rows = [row | {"label": _label(row, w)} for row in records(stage.sort_values("share_difference"))]
            named = {by: [row for row in rows if row["by"] == by and row["left_out"]] for by in stage["by"].unique()}
            del named[ALL]
            withheld = {row["by"] for row in rows if row["unclassified"]}
            found.append(next(row for row in rows if row["by"] == ALL) | {"named": named, "withheld": withheld})
        return found

    def _table(self, w: Phrases, digits: dict[str, int]) -> Table | None:
        if (under := self._under).empty:
            return None
        shown = self.context.shown("foods")
        plausible = aligned(under, shown.table.query("status == 'plausible'"), _KEYS, shown.has_gaps)
        columns = {w["category"]: [_label(row, w) for row in records(under)]}
        for name, places in digits.items():
            columns[w[f"{name}_under"]] = numbers(under, name, places)
            columns[w[f"{name}_plausible"]] = numbers(plausible, name, places)
            columns[w[f"{name}_difference"]] = estimates(under, f"{name}_difference", places, interval=name)
        bands = [
            w.given(stage=self.words.life_stage[row["life_stage"]], under=count(row["n"]), plausible=count(others))[
                f"band_{row['by']}"
            ]
            for row, others in zip(records(under), plausible["n"], strict=True)
        ]
        return w.table(shown, columns, bands)

    @table("foods", figure="figure")
    def energy(self, w: Phrases) -> Table | None:
        return self._table(w, {"energy": self.words.energy_digits, "share": 1})

    @table("food_items")
    def items(self, w: Phrases) -> Table | None:
        return self._table(w, {"items": 2})

    @figure("foods")
    def figure(self, w: Phrases) -> Figure | None:
        if self._under.empty or (rows := self._under[self._under["by"] != ALL]).empty:
            return None
        words = self.context.phrases("tables", "foods")
        labels = [_label(row, words) for row in records(rows)]
        data = pd.DataFrame(
            {
                # A meal and a food group may share a name, and are then told apart by a space.
                "label": [f"{label} " if by == "meal" else label for label, by in zip(labels, rows["by"], strict=True)],
                "panel": rows["life_stage"].map(self.words.life_stage),
                "series": [w[by] for by in rows["by"]],
                "value": rows["share_difference"],
                "ci_low": rows["share_low"],
                "ci_high": rows["share_high"],
            }
        ).sort_values("series", kind="stable")
        draw = partial(plots.intervals, axis=w["axis"], longest=_LONGEST_TICK)
        return w.figure(data, draw, 1.3 + 0.24 * data["label"].nunique())
