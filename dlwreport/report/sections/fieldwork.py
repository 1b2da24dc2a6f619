"""Who and what needs attention in the field, and the comparisons behind that."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import pandas as pd

from dlwreport.analyses.fieldwork.comparisons import FEWEST_PEOPLE, RECENT
from dlwreport.analyses.fieldwork.indicators import INDICATORS, round_steps
from dlwreport.analyses.fieldwork.results import GUARD, rows_in_use
from dlwreport.analyses.fieldwork.setting import groupings
from dlwreport.report import fieldwork_plots
from dlwreport.report.catalogue import catalogue, names
from dlwreport.report.context import Section, figure, table
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.numbers import HIDDEN, NOT_ESTIMATED, count, counts, number, records
from dlwreport.report.phrases import Phrases
from dlwreport.results.gate import Disclosed
from dlwreport.results.result import Row

_CONTENT = ("energy", "foods", "occasions", "round_amounts", "copied")
_PLOTTED, _STAFF_AND_MODE = ("energy", "foods"), ("interviewer", "team", "mode")
_MOST_NAMED = 5
_BY, _WORDS = catalogue()["fieldwork_by"], catalogue()["fieldwork_indicators"]


@dataclass(frozen=True)
class Concern:
    """One interviewer, team, mode or period, with a sentence for each thing that stands out."""

    who: str
    reasons: list[str]
    advice: list[str]
    caveats: list[str]


def _is_difference(row: Row) -> bool:
    return INDICATORS[row["indicator"]].scale == "log"


def _reason(row: Row, round_values: str) -> str:
    words = _WORDS[row["indicator"]]
    sentence = words["high" if row["estimate"] > 0 and "high" in words else "reason"]
    typical = names("fieldwork_phrases")["typical"].format(number(row["typical"], 0))
    return sentence.format(
        size=number(abs(row["estimate"]), 0),
        n=count(row["n"]),
        round=round_values,
        rest=_BY[row["by"]]["rest"],
        typical=typical if pd.notna(row["typical"]) else "",
    )


def _cell(row: Row | None) -> str:
    if row is None or row["hidden"]:
        return HIDDEN if row else NOT_ESTIMATED
    return number(row["estimate"], 0, signed=_is_difference(row)) + "*" * bool(row["flagged"])


class Fieldwork(Section):
    def _disclosed(self, analysis: str) -> Disclosed:
        shown = self.context.shown(analysis)
        return replace(shown, table=shown.table.drop(columns=GUARD, errors="ignore"))

    @cached_property
    def _rows(self) -> list[dict]:
        return records(self._disclosed("fieldwork").table)

    @cached_property
    def _has_estimate(self) -> dict[str, bool]:
        """For interviewers, teams, modes and weeks, in the plural."""
        if (rows := self.context.complete("fieldwork").table).empty:
            return {}
        counts = rows[rows["indicator"] == "energy"].groupby("by", sort=False)["estimate"].count()
        return {_BY[by]["plural"]: found > 0 for by, found in counts.items()}

    @property
    def compared(self) -> list[str]:
        return [name for name, has_estimate in self._has_estimate.items() if has_estimate]

    @property
    def standing_out(self) -> list[str]:
        """Interviewers, teams, modes or weeks, if any is flagged. Page one names none, so shows no row."""
        rows = self.context.complete("fieldwork").table
        return [] if rows.empty else list(dict.fromkeys(_BY[by]["plural"] for by in rows["by"][rows["flagged"]]))

    @property
    def confounded(self) -> list[str]:
        return [name for name, has_estimate in self._has_estimate.items() if not has_estimate]

    @property
    def absent(self) -> list[str]:
        return [name for name in (*_STAFF_AND_MODE, "date") if name not in self.context.survey.recalls]

    @cached_property
    def too_new(self) -> int:
        """The interviewers who have seen too few people to be judged."""
        staff = groupings(self.context.survey, rows_in_use(self.screening)).get("interviewer")
        judged = {row["level"] for row in self._rows if row["by"] == "interviewer"}
        return 0 if staff is None else len(staff.categories) - len(judged)

    def _tally(self, recalls: pd.DataFrame) -> str | None:
        if recalls.empty:
            return None
        least = self.context.study.min_cell
        return count(len(recalls)) if len(recalls) >= least else names("fieldwork_phrases")["under"].format(least)

    @property
    def unassigned(self) -> str | None:
        """How many of the compared recalls have no interviewer, where others have one."""
        if "interviewer" not in (recalls := self.context.survey.recalls):
            return None
        recalls = recalls.iloc[rows_in_use(self.screening)]
        return self._tally(recalls[recalls["interviewer"].isna()])

    @cached_property
    def _incomplete(self) -> pd.DataFrame:
        recalls = self.context.survey.incomplete
        return recalls[self.screening.sample.domain[recalls["person"].to_numpy(int)]]

    @property
    def incomplete(self) -> str | None:
        return self._tally(self._incomplete)

    @property
    def incomplete_by(self) -> list[str]:
        """Who made the most. Where small counts are hidden none is given, since they could be taken from the total."""
        least = self.context.study.min_cell
        made = self._incomplete.groupby("interviewer", observed=True)["person"].agg(["size", "nunique"])
        most = made["size"][made["nunique"] >= max(self.fewest, least)].nlargest(_MOST_NAMED)
        return [str(who) if least > 1 else f"{who} ({count(size)})" for who, size in most.items()]

    def _round(self, indicator: str) -> str:
        """What counts as a round measurement in this survey."""
        if "half" not in (words := _WORDS[indicator]):
            return ""
        step = round_steps(self.context.survey)[indicator]
        return words["half"] if step == 0.5 else words["multiple"].format(step)

    @property
    def fewest(self) -> int:
        return max(FEWEST_PEOPLE, self.screening.smallest)

    @cached_property
    def _flagged(self) -> list[dict]:
        return [row for row in self._rows if not row["hidden"] and row["flagged"]]

    @property
    def unshown(self) -> int:
        """Findings that the rules on small groups keep off the page."""
        return int(sum(self.context.complete("fieldwork").table.get("flagged", ()))) - len(self._flagged)

    @cached_property
    def concerns(self) -> list[Concern]:
        since = {row["indicator"]: row["level"] for row in self._flagged if row["by"] == RECENT}
        grouped: dict[tuple[str, str], list[dict]] = {}
        for row in self._flagged:
            # A week within a run of weeks that is named would say the same again.
            if not (row["by"] == "week" and row["indicator"] in since and row["level"] >= since[row["indicator"]]):
                grouped.setdefault((row["by"], row["level"]), []).append(row)
        return [self._concern(by, level, rows) for (by, level), rows in grouped.items()]

    def _concern(self, by: str, level: str, rows: list[dict]) -> Concern:
        caveats = {
            "own_area": any(row["own_area"] for row in rows),
            "original_unknown": any(row["original_unknown"] for row in rows),
            "one_of_two": by != RECENT and len({row["level"] for row in self._rows if row["by"] == by}) == 2,
        }
        return Concern(
            _BY[by]["who"].format(level),
            [_reason(row, self._round(row["indicator"])) for row in rows],
            list(dict.fromkeys(_WORDS[row["indicator"]]["advice"] for row in rows)),
            [names("fieldwork_phrases")[name] for name, applies in caveats.items() if applies],
        )

    def _by_level(self, w: Phrases, shown: Disclosed, indicators: list[str]) -> Table | None:
        cells = {(row["by"], row["level"], row["indicator"]): row for row in self._rows}
        levels = list(dict.fromkeys((by, level) for by, level, name in cells if name in indicators))
        if not levels:
            return None
        columns = {
            w["level"]: [level for _, level in levels],
            w["recalls"]: [
                count(cells[*each, "energy"]["n"]) if (*each, "energy") in cells else NOT_ESTIMATED for each in levels
            ],
        }
        for name in indicators:
            if any((*each, name) in cells for each in levels):
                columns[_WORDS[name]["heading"]] = [_cell(cells.get((*each, name))) for each in levels]
        return w.table(shown, columns, [_BY[by]["band"] for by, _ in levels])

    @table("fieldwork", figure="funnels")
    def content(self, w: Phrases) -> Table | None:
        """Its data hold every indicator."""
        return self._by_level(w, self._disclosed("fieldwork"), list(_CONTENT))

    @table("fieldwork_procedures")
    def procedures(self, w: Phrases) -> Table | None:
        if (shown := self._disclosed("fieldwork")).table.empty:
            return None
        others = [name for name in INDICATORS if name not in _CONTENT]
        return self._by_level(w, replace(shown, table=shown.table[shown.table["indicator"].isin(others)]), others)

    @table("fieldwork_so_far")
    def so_far(self, w: Phrases) -> Table | None:
        if (frame := (shown := self._disclosed("fieldwork_so_far")).table).empty:
            return None
        columns = {
            w["indicator"]: [_WORDS[name]["overall"].format(round=self._round(name)) for name in frame["indicator"]],
            w["n"]: counts(frame),
            w["value"]: [HIDDEN if row["hidden"] else number(row["estimate"]) for row in records(frame)],
        }
        return w.table(shown, columns)

    def _points(self, *by: str) -> pd.DataFrame:
        return pd.DataFrame(
            row | {"panel": _BY[row["by"]]["band"], "row": _WORDS[row["indicator"]]["name"]}
            for row in self._rows
            if row["by"] in by and row["indicator"] in _PLOTTED and pd.notna(row["estimate"])
        )

    @figure("fieldwork_funnels")
    def funnels(self, w: Phrases) -> Figure | None:
        if (data := self._points(*_STAFF_AND_MODE)).empty:
            return None
        draw = partial(fieldwork_plots.funnels, axis=w["axis"], size=w["size"])
        return w.figure(data, draw, height=0.7 + 1.7 * data["row"].nunique())

    @figure("fieldwork_weeks")
    def weeks(self, w: Phrases) -> Figure | None:
        if (data := self._points("week")).empty:
            return None
        draw = partial(fieldwork_plots.weeks, axis=w["axis"], week=w["week"])
        return w.figure(data, draw, height=0.5 + 1.4 * data["row"].nunique())
