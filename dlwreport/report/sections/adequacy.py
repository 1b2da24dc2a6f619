"""Nutrient adequacy, as reported and with the unreported energy restored."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import cast

import pandas as pd

from dlwreport.analyses import adequacy
from dlwreport.analyses.adequacy import EXCESSES, SHORTFALL, AdequacyResult, concerns, side_by_side
from dlwreport.analyses.usual import SMALLEST_N
from dlwreport.messages import Message
from dlwreport.reference import NUTRIENTS, canonical, load_set, reference_set
from dlwreport.reference.judging import UNIT_REFUSALS
from dlwreport.report import plots
from dlwreport.report.catalogue import names
from dlwreport.report.context import Section, figure, table
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.numbers import aligned, count, counts, digits_for, estimates, records
from dlwreport.report.phrases import Phrases
from dlwreport.results.gate import Disclosed
from dlwreport.results.result import ALL, Row

_ROW = ["nutrient", "source", "statistic"]
_UPPER = ("P95", "P97.5")
# These are said once, for all the nutrients that they are about.
_CONDENSED = ("reference_form_missing", "reference_unconfirmed", "reference_none", "reference_own")
# In inches: what page one has room for.
_TALLEST_FIGURE = 3.15


class Adequacy(Section):
    notable_shortfall, notable_excess = adequacy.NOTABLE_SHORTFALL, adequacy.NOTABLE_EXCESS
    smallest_rise = adequacy.SMALLEST_RISE

    @cached_property
    def applies(self) -> bool:
        return self.screening.once(adequacy.has_nutrients_to_judge)

    @property
    def _complete(self) -> AdequacyResult:
        return cast(AdequacyResult, self.context.complete("adequacy"))

    @cached_property
    def _everyone(self) -> Disclosed:
        return self.context.gate.disclose(self._complete.part(self._complete.table["group"] == ALL))

    @property
    def available(self) -> bool:
        return self.applies and bool(self._everyone.table["estimate"].notna().any())

    @property
    def reference(self) -> str:
        return reference_set(self.context.survey)

    @property
    def reference_title(self) -> str:
        return load_set(self.reference).title

    @property
    def is_restored(self) -> bool:
        return bool((self._complete.table["restore"] > 0).any())

    @property
    def has_supplements(self) -> bool:
        return bool((self._complete.table["source"] == "total").any())

    def _name(self, nutrient: str, in_sentence: bool = False) -> str:
        variable, known = self.context.survey.variables.get(nutrient), canonical(nutrient)
        label = variable.label if variable else nutrient
        if known and (nutrient not in self.study.labels or label == NUTRIENTS[known].label):
            label = NUTRIENTS[known].label
            return label[0].lower() + label[1:] if in_sentence else label
        return label

    @cached_property
    def _concerns(self) -> pd.DataFrame:
        return concerns(self._complete.table.query("group == 'all'"))

    @property
    def has_no_concern(self) -> bool:
        judged = self._complete.table.dropna(subset="estimate")["statistic"].isin([SHORTFALL, *EXCESSES])
        return bool(judged.any()) and self._concerns.empty

    def found(self, concern: str, verdict: str) -> list[Row]:
        """Decided on the complete results. Those that may not be shown are left out."""
        rows = self._concerns[(self._concerns["concern"] == concern) & (self._concerns["verdict"] == verdict)]
        shown = rows[_ROW].merge(side_by_side(self._everyone.table)).dropna(subset="estimate")
        bounded = self.about("reference_upper_bound") if concern == "shortfall" else []
        named = [row | {"name": self._name(row["nutrient"], True)} for row in records(shown)]
        return [row | {"is_upper_bound": row["name"] in bounded} for row in named]

    @property
    def _general(self) -> list[Message]:
        return list(dict.fromkeys(each.message for each in self._complete.remarks if not each.nutrient))

    @property
    def assumptions(self) -> list[Message]:
        return [self._by_label(each) for each in self._general if each.code not in (*_CONDENSED, *UNIT_REFUSALS)]

    def _by_label(self, message: Message) -> Message:
        if "column" not in message.facts:
            return message
        return Message(message.code, **message.facts | {"column": self._name(message.facts["column"], True)})

    @property
    def not_judged(self) -> list[Message]:
        return [each for each in self._general if each.code in UNIT_REFUSALS]

    def _listed(self, nutrients: Sequence[str]) -> list[str]:
        return [self._name(name, True) for name in dict.fromkeys(nutrients)]

    def about(self, code: str) -> list[str]:
        """The nutrients that one of the condensed messages is about."""
        said = [each for each in self._complete.remarks if each.message.code == code]
        return self._listed([each.nutrient or each.message.facts["column"] for each in said])

    @property
    def refusals(self) -> dict[Message, list[str]]:
        """Why whole nutrients have no estimate."""
        estimated = set(self._complete.table.dropna(subset="estimate")["nutrient"])
        found: dict[Message, list[str]] = {}
        for each in self._complete.remarks:
            if each.nutrient and each.nutrient not in estimated and (each.is_refusal or not each.groups):
                if each.message.code == "far_days":
                    continue
                found.setdefault(each.message, []).append(each.nutrient)
        return {message: self._listed(nutrients) for message, nutrients in found.items()}

    def in_some_stages(self, refused: bool) -> list[str]:
        """The nutrients with a refusal, or else a caution, in some life stage. A small stage may not be named."""
        return self._listed(
            [
                each.nutrient
                for each in self._complete.remarks
                if each.nutrient and each.groups and each.is_refusal == refused
                if each.message.code != "fitted_with_others"
            ]
        )

    def _table(
        self, w: Phrases, rows: pd.DataFrame, label: Callable[[Row], str], digits: int | Callable[[Row], int] = 1
    ) -> Table | None:
        if rows.empty:
            return None
        rows = rows.sort_values("statistic", key=_in_order, kind="stable")
        reported = rows[rows["restore"] == 0]
        columns = {
            w["nutrient"]: [w.entry("sources")[row["source"]].format(name=label(row)) for row in records(reported)],
            w["n"]: counts(reported),
            w["as_reported"]: estimates(reported, "estimate", digits),
        }
        if self.is_restored:
            restored = aligned(reported, rows[rows["restore"] > 0], _ROW, False)
            columns[w["restored"]] = estimates(restored, "estimate", digits)
        w = w.given(title=self.reference_title, scenario=w["is_scenario"] * self.is_restored)
        bands = [names("judgements")[name] for name in reported["statistic"]]
        return w.table(replace(self._everyone, table=rows), columns, bands)

    def _rows(self, statistics: Sequence[str]) -> pd.DataFrame:
        return self._everyone.table[self._everyone.table["statistic"].isin(statistics)]

    @table("adequacy", figure="figure")
    def summary(self, w: Phrases) -> Table | None:
        rows = self._rows([name for name in names("judgements") if name not in (*EXCESSES, *_UPPER)])
        return self._table(w, rows, lambda row: self._name(row["nutrient"]))

    @table("excesses")
    def excesses(self, w: Phrases) -> Table | None:
        return self._table(w, self._rows(EXCESSES), lambda row: self._name(row["nutrient"]))

    @table("exposure")
    def exposure(self, w: Phrases) -> Table | None:
        """For whatever has an upper level, or has no reference value at all."""
        judged = self._rows([name for name in names("judgements") if name not in _UPPER])["nutrient"]
        rows = self._rows(_UPPER)
        rows = rows[rows["nutrient"].isin(self._rows(EXCESSES)["nutrient"]) | ~rows["nutrient"].isin(judged)]
        sizes = w.given(**{name.replace(".", "_"): SMALLEST_N[name] for name in _UPPER})["sizes"]
        return self._table(
            w.given(smallest_n=sizes * (self.context.kind == "regulatory")),
            rows,
            lambda row: self.words.variable(row["nutrient"]),
            lambda row: digits_for(row["estimate"]),
        )

    @table("adequacy_by_life_stage")
    def by_life_stage(self, w: Phrases) -> Table | None:
        """The page names each group's concerns, and the data have every estimate. Ask last, so that these give way."""
        if not self.available:
            return None
        shown = self.context.gate.disclose(self._complete.part(self._complete.table["group"].notna()))
        rows = shown.table.dropna(subset="estimate")
        sizes = rows.groupby("group", sort=False)["n"].max()
        found = concerns(self._complete.table).merge(rows[[*_ROW, "group"]].drop_duplicates())
        columns = {
            w["group"]: [names("sexes").get(name, name[0].upper() + name[1:]) for name in sizes.index],
            w["n"]: [count(size) for size in sizes],
        }
        # Marked whether or not the missing row is a concern, which the mark would otherwise give away.
        judged = [each[each["statistic"].isin([SHORTFALL, *EXCESSES])] for each in (self._complete.table, rows)]
        complete, kept = (each.groupby("group")["estimate"].count() for each in judged)
        in_part = set(complete.index[complete > kept.reindex(complete.index, fill_value=0)])
        for verdict in ("holds", "depends") if self.is_restored else ("reported",):
            cells: dict[str, list[str]] = {}
            for row in records(found[found["verdict"] == verdict]):
                name = w.entry("concerns")[row["concern"]].format(name=self._name(row["nutrient"], True))
                cells.setdefault(row["group"], []).append(name)
            columns[w[verdict]] = [
                ", ".join(cells.get(name, [w["none"]])) + w["in_part"] * (name in in_part) for name in sizes.index
            ]
        w = w.given(marks=w["in_part_means"] * bool(in_part & set(sizes.index)))
        return w.table(shown, columns, text_columns=len(columns))

    @figure("adequacy")
    def figure(self, w: Phrases) -> Figure | None:
        if not self.available or (rows := self._rows([SHORTFALL, *EXCESSES]).dropna(subset="estimate")).empty:
            return None
        data = side_by_side(rows)
        excesses = self._concerns.query("concern == 'excess'").drop_duplicates("nutrient")[["nutrient", "statistic"]]
        data = pd.concat([data[data["statistic"] == SHORTFALL], data.merge(excesses)])
        if data.empty:
            return None
        data = data.assign(is_excess=data["statistic"] != SHORTFALL).sort_values(
            ["is_excess", "source", "estimate"], ascending=[True, True, False]
        )
        data = data.assign(
            panel=data["source"].map(w.entry("panels")) if data["source"].nunique() > 1 else "",
            label=[
                w.given(name=self._name(row["nutrient"]))["excess" if row["is_excess"] else "shortfall"]
                for row in records(data)
            ],
        )
        w = w.given(title=self.reference_title, scenario=w["is_scenario"] * self.is_restored)
        key = [w["reported_key"], w["restored_key"]][: 1 + self.is_restored]
        axis = w["axis_with_excess" if data["is_excess"].any() else "axis"]
        height = min(0.85 + 0.13 * max(data["label"].nunique() + data["panel"].nunique(), 9), _TALLEST_FIGURE)
        return w.figure(data, partial(plots.shifts, axis=axis, key=key), height)


def _in_order(statistics: pd.Series) -> pd.Series:
    return statistics.map(list(names("judgements")).index)
