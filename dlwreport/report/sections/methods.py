"""The methods as they were applied in this run."""

from functools import cached_property

import pandas as pd

from dlwreport.equations.resting import RESTING
from dlwreport.model.study import Study
from dlwreport.report.catalogue import names
from dlwreport.report.context import Section, table
from dlwreport.report.exhibits import Table
from dlwreport.report.fitted_model import model_label, ranges_table
from dlwreport.report.phrases import Phrases
from dlwreport.report.wording import SCREEN
from dlwreport.screening.screens import BLACK_CVS, GOLDBERG_CVS, dlw_ratios


def bmr_label(study: Study) -> str:
    own = study.models.get("bmr")
    return model_label(own, study.files["bmr"].name) if own else RESTING[study.bmr].label


def tee_label(study: Study) -> str | None:
    """That of a fitted model."""
    return model_label(study.models["tee"], study.files["tee"].name) if "tee" in study.models else None


def pal_label(study: Study) -> str:
    if not isinstance(study.pal, dict):
        return f"{study.pal:g}"
    wording = names("common")["pal_from_age"]
    return "; ".join(wording.format(age=age, levels="/".join(map(str, levels))) for age, levels in study.pal.items())


def _how_many(marked: pd.Series) -> str:
    if marked.all():
        return "all"
    return "some" if marked.any() else "none"


class Methods(Section):
    @property
    def bmr(self) -> str:
        return bmr_label(self.study)

    @property
    def bmr_reference(self) -> str | None:
        return RESTING[self.study.bmr].reference if self.study.bmr in RESTING else None

    @property
    def own_tee(self) -> str | None:
        return tee_label(self.study)

    @property
    def pal(self) -> str:
        return pal_label(self.study)

    def known(self, column: str) -> str:
        """For how many of the sample an input was given: `all`, `some` or `none`."""
        people = self.screening.people
        given = people[column].notna() if column in people else pd.Series([False])
        return _how_many(given)

    def anyone(self, condition: str) -> bool:
        return bool((self.screening.people[condition] == 1).sum() >= self.screening.smallest)

    @property
    def self_reported(self) -> str:
        """Whose weight and height were: `all`, `some` or `none`."""
        marked = self.screening.people.get("self_reported", pd.Series([0])) == 1
        return "all" if self.study.self_reported else _how_many(marked)

    @cached_property
    def rules(self) -> dict[str, str]:
        """When an intake is within each screen's limits."""
        models, log_sd = self.study.models, self.screening.expected.tee_log_sd
        lower, upper = dlw_ratios(log_sd)
        goldberg_cv, black_cv = (
            models["bmr"].error.cv if "bmr" in models else cvs[0] for cvs in (GOLDBERG_CVS, BLACK_CVS)
        )
        facts = {"lower": lower, "upper": upper, "log_sd": log_sd, "goldberg_cv": goldberg_cv, "black_cv": black_cv}
        return {
            name: rule.format(**facts, mccrory_cv=self.study.mccrory_cv, eer_cv=self.study.eer_cv)
            for name, rule in names("rules").items()
        }

    @table("screens")
    def screens(self, w: Phrases) -> Table:
        return w.text_table([(SCREEN[name], self.rules[name]) for name in self.screening.statuses])

    @table("bmr_model_ranges")
    def bmr_ranges(self, w: Phrases) -> Table | None:
        return ranges_table(w, self.study.models["bmr"]) if "bmr" in self.study.models else None

    @table("tee_model_ranges")
    def tee_ranges(self, w: Phrases) -> Table | None:
        return ranges_table(w, self.study.models["tee"]) if "tee" in self.study.models else None
