"""Progress on a terminal, and in a log."""

import re

from dlwreport.progress import counted, log, step
from dlwreport.terminal import progress_shown


def two_reports():
    with progress_shown():
        for number in (1, 2):
            step(f"Report {number} of 2")
            step("Analysing")
            list(counted(range(4), 4, "Estimating adequacy"))
        log.warning("Installing Quarto")


def test_a_log_gets_one_line_a_step(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    two_reports()
    lines = ["Report 1 of 2", "Analysing", "Estimating adequacy", "Report 2 of 2", "Installing Quarto"]
    assert capsys.readouterr().err.splitlines() == lines


def test_a_terminal_gets_one_bar_that_says_which_report_it_is_on(capsys, monkeypatch):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "100"}.items():
        monkeypatch.setenv(name, value)
    two_reports()
    drawn = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", capsys.readouterr().err)
    # All is drawn over one line, but for the warning, which stays.
    first, last, _ = drawn.split("\n")
    assert "Report 1 of 2: Analysing" in first and first.endswith("\rInstalling Quarto")
    assert "Report 2 of 2: Estimating adequacy" in last
