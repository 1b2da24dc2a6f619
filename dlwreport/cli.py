"""The command line: each command passes its arguments to a workflow of `api`."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from dlwreport import api
from dlwreport.terminal import collect_seldom, exit_on_error, progress_shown
from dlwreport.version import __version__

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)

Inputs = Annotated[list[Path], typer.Argument(metavar="INPUT...", help="A study file, a folder, or data files.")]
Out = Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The folder to write into.")]
Parameters = Annotated[
    list[str] | None, typer.Option("--param", "-P", metavar="KEY=VALUE", help="Set a parameter of the study file.")
]
Nutrients = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Repeat it for several.")]
Formats = Annotated[
    str, typer.Option("--to", metavar="FORMATS", help="Any of html, pdf and docx, separated by commas.")
]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"dlwreport {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Misreporting and usual intake in dietary surveys. Start with `dlwreport demo`."""


def _run(workflow: Callable[..., api.Outcome], *arguments: object, parameters: list[str] | None = None) -> None:
    """Shows progress while the workflow runs, then what it has to say."""
    with exit_on_error():
        with progress_shown():
            if parameters:
                from dlwreport.model.studyfile import parse_parameters

                workflow = partial(workflow, parameters=parse_parameters(parameters))
            outcome = workflow(*arguments)
        for line in outcome.lines:
            print(line)
        if outcome.failure:
            raise outcome.failure


@app.command()
def demo(out: Out = Path("demo"), to: Formats = "html,pdf", parameters: Parameters = None) -> None:
    """Write a quality report on a synthetic survey."""
    _run(api.run_demo, out, to, parameters=parameters)


@app.command("app")
def web_page(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="By default, any free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Work in a web page on this computer."""
    with exit_on_error():
        from dlwreport.app.server import serve

        serve(port, browser)


@app.command()
def report(
    inputs: Inputs,
    out: Out,
    kind: Annotated[
        str | None, typer.Option(metavar="KIND", help="quality (the default), fieldwork, regulatory or appendix.")
    ] = None,
    to: Formats = "html,pdf",
    by: Annotated[str | None, typer.Option(metavar="COLUMN", help="One report for each value, with an index.")] = None,
    parameters: Parameters = None,
) -> None:
    """Write a report, with nothing person-level in it."""
    _run(api.run_report, inputs, out, kind, to, by, parameters=parameters)


@app.command()
def screen(inputs: Inputs, out: Out, parameters: Parameters = None) -> None:
    """Write each person's status, and the prevalences."""
    _run(api.run_screen, inputs, out, parameters=parameters)


@app.command()
def usual(
    inputs: Inputs,
    out: Out,
    nutrient: Nutrients = None,
    method: Annotated[str | None, typer.Option(metavar="M", help="auto (the default), isu, nci, msm or spade.")] = None,
    parameters: Parameters = None,
) -> None:
    """Estimate the distribution of usual intake."""
    _run(api.run_usual, inputs, out, nutrient or [], method, parameters=parameters)


@app.command()
def adequacy(inputs: Inputs, out: Out, nutrient: Nutrients = None, parameters: Parameters = None) -> None:
    """Judge usual intakes against reference values, as reported and restored."""
    _run(api.run_adequacy, inputs, out, nutrient or [], parameters=parameters)


@app.command()
def simulate(
    out: Out,
    study: Annotated[
        Path | None, typer.Argument(metavar="[STUDY]", help="A study file with your own scenarios.")
    ] = None,
    to: Formats = "html,pdf",
    parameters: Parameters = None,
) -> None:
    """Compare the usual-intake methods by simulation."""
    _run(api.run_simulate, study or [], out, to, parameters=parameters)


@app.command()
def crosscheck(
    inputs: Inputs,
    out: Out,
    spade_output: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE.xlsx", help="Compare with this SPADE workbook instead. Needs no R."),
    ] = None,
    parameters: Parameters = None,
) -> None:
    """Have R recompute the results, and compare."""
    _run(api.run_crosscheck, inputs, out, spade_output or [], parameters=parameters)


@app.command()
def export(inputs: Inputs, out: Out, nutrient: Nutrients = None, parameters: Parameters = None) -> None:
    """Write person-level data and a script for R and SPADE."""
    _run(api.run_export, inputs, out, nutrient or [], parameters=parameters)


@app.command()
def calibrate(
    table: Annotated[
        list[Path], typer.Argument(metavar="TABLE", help="Measurements, or a study file that names them.")
    ],
    target: Annotated[Literal["ree", "tee"], typer.Option(help="Resting or total expenditure.", case_sensitive=False)],
    out: Out,
    to: Formats = "html,pdf",
    parameters: Parameters = None,
) -> None:
    """Test and fit expenditure equations on your measurements."""
    _run(api.run_calibrate, table, target, out, to, parameters=parameters)


@app.command()
def verify(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A report's folder.")],
    inputs: Annotated[list[Path] | None, typer.Argument(metavar="[INPUT...]", help="Where the inputs are now.")] = None,
    templates: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The report's own templates, if you trust them.")
    ] = None,
) -> None:
    """Rerun a report from its manifest, and say what differs."""
    _run(api.run_verify, folder, inputs or [], templates)


@app.command()
def init(
    inputs: Inputs,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The file to write.")] = Path("study.yml"),
    parameters: Parameters = None,
) -> None:
    """Write a commented study file for your data files."""
    _run(api.run_init, inputs, out, parameters=parameters)


@app.command()
def check(inputs: Inputs, parameters: Parameters = None) -> None:
    """Show what is read from the files, and list every problem."""
    _run(api.run_check, inputs, parameters=parameters)


@app.command()
def fetch(
    survey: Annotated[Literal["nhanes"], typer.Argument(metavar="nhanes")],
    cycle: Annotated[str, typer.Argument(metavar="CYCLE", help="Such as 2017-2018.")],
    out: Out,
    url: Annotated[
        str | None, typer.Option(help="A mirror, laid out as CDC's site.", envvar="DLWREPORT_NHANES_URL")
    ] = None,
) -> None:
    """Download a cycle of NHANES from CDC."""
    _run(api.run_fetch, cycle, out, url)


def main() -> None:
    collect_seldom()
    # Windows writes to a file or pipe in its old code page, which lacks most of the world's letters.
    encoding = "utf-8" if os.name == "nt" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding=encoding, errors="backslashreplace")  # type: ignore[union-attr]
    app(prog_name="dlwreport")
