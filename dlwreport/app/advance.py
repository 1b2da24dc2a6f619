"""How far a run of the page has come."""

from dlwreport.terminal import Stage

PACKING = "Packing the files"
# Each step of one report, by its first words, with a rough share of the report's time.
_SHARES = {
    "Analysing": 0.1,
    "Estimating adequacy": 0.28,
    # With the analyses that follow it.
    "Estimating usual intake": 0.32,
    # Most are drawn during the steps before.
    "Drawing figures": 0.05,
    "Rendering": 0.25,
}
_READ, _REPORTED = 0.05, 0.95


def share_done(stage: Stage) -> float:
    """From 0 to 1. Steps may come in another order, or be unknown here, so a bar keeps the most that it has shown."""
    if stage.step == PACKING:
        return _REPORTED
    before = 0.0
    for words, share in _SHARES.items():
        if stage.step.startswith(words):
            reports_done = stage.report - 1 + before + share * (stage.fraction or 0)
            return _READ + (_REPORTED - _READ) * reports_done / stage.reports
        before += share
    return _READ / 2
