"""Asking every installed peer to recompute our numbers."""

from collections.abc import Callable, Sequence
from pathlib import Path

from dlwreport.analyses.registry import ANALYSES
from dlwreport.analyses.usual import report_nutrients
from dlwreport.errors import ToolError
from dlwreport.ingest import read
from dlwreport.messages import Message
from dlwreport.model.study import Study
from dlwreport.progress import step
from dlwreport.rbridge import with_spade
from dlwreport.rbridge.comparison import PeerResult
from dlwreport.rbridge.session import R, r_home
from dlwreport.rbridge.spade_data import spade_names
from dlwreport.rbridge.with_lme4 import check_with_lme4
from dlwreport.rbridge.with_models import Results
from dlwreport.rbridge.with_survey import check_with_survey
from dlwreport.screening import Screening, screen_survey


def crosscheck(screening: Screening, results: Results | None = None) -> list[PeerResult]:
    """A report gives its own `results`, so that the models checked are those that it shows."""
    results = results or (lambda analysis: ANALYSES[analysis](screening))
    r = R(r_home(), screening.study.r_time_limit)
    survey, nutrients = screening.survey, report_nutrients(screening)
    ((survey_version, lme4_version, *spade_versions),) = r.call(
        "listing its packages", [("package_versions", {"packages": ["survey", "lme4", *with_spade.PACKAGES]})]
    )
    peers: dict[str, tuple[str, Callable[[str], PeerResult]]] = {
        "survey": (survey_version, lambda version: check_with_survey(r, version, screening, results)),
        "lme4": (lme4_version, lambda version: check_with_lme4(r, version, survey, nutrients)),
        with_spade.PEER: (
            next(filter(None, spade_versions), ""),
            lambda version: with_spade.check_with_spade(r, version, survey, nutrients),
        ),
    }
    checked = []
    for peer, (version, check) in peers.items():
        if version:
            step(f"Cross-checking with {peer} {version}")
        checked.append(check(version) if version else PeerResult(peer, not_run=Message("peer_not_installed")))
    if all(each.rows is None for each in checked):
        raise ToolError(Message("no_peer_installed"))
    return checked


def crosscheck_study(study: Study) -> list[PeerResult]:
    # A missing R is reported before the files are read.
    r_home()
    return crosscheck(screen_survey(read(study)))


def crosscheck_workbooks(study: Study, paths: Sequence[Path]) -> PeerResult:
    """Each workbook names its nutrient as the export did, or by the survey's own header."""
    books = [with_spade.read_workbook(path) for path in paths]
    exported = spade_names(list(dict.fromkeys([f"energy_{study.energy_unit.lower()}", *study.nutrients])))
    by_name = {name: nutrient for nutrient, name in exported.items()}
    nutrient_of = {book.compound: by_name.get(book.compound, book.compound) for book in books}
    survey = read(study.changed(nutrients=list(nutrient_of.values())), needed=("sex", "age"))
    return with_spade.check_workbooks(survey, books, nutrient_of)
