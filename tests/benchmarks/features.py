"""Every feature at every size, through the command line and through Python."""

import json
import sys

import dlwreport
from dlwreport.rbridge.session import r_home
from dlwreport.synthetic import synthetic_survey
from tests.benchmarks.measure import call, cli, table
from tests.calibration.measurements import bodies, from_the_dlw_equation, with_noise

SIZES = (200, 6000, 50_000, 500_000)
# Beyond this, the slowest features are left out. `large` times a report and usual intake.
_MOST_FOR_ALL = 50_000
_MODEL = {"outcome": "systolic_mmhg", "exposure": "sodium_mg", "adjust": ["age", "sex", "bmi"]}


def survey_file(folder, people):
    path = folder / f"survey-{people}.csv"
    if not path.exists():
        synthetic_survey(people, 2, seed=11).table.to_csv(path, index=False)
    return path


def has_r():
    try:
        return bool(r_home())
    except dlwreport.ToolError:
        return False


def _measurements(folder, people, target):
    children = bodies(people, "age < 18" if people < 1000 else "age >= 2")
    frame = (
        with_noise(children, 85 * children["weight_kg"] ** 0.75, 100)
        if target == "ree"
        else from_the_dlw_equation(people)[0]
    )
    frame.to_csv(folder / f"{target}.csv", index=False)
    return folder / f"{target}.csv"


def _features(folder, people):
    """Each feature's command-line arguments and its Python call, where it has them."""
    path, out = survey_file(folder, people), folder / f"out-{people}"

    def rendering(kind, **options):
        return lambda: dlwreport.render(dlwreport.read_survey(path), out / "python", kind, **options)

    def usual(nutrient, method):
        arguments = ["usual", path, "--nutrient", nutrient, "--method", method, "--out", out]
        return arguments, lambda: dlwreport.usual_intake(path, nutrient, method, replicates=200)

    yield "`check`", ["check", path], lambda: dlwreport.read_survey(path)
    yield "`init`", ["init", path, "--out", out / "study.yml"], None
    yield "`screen`", ["screen", path, "--out", out], lambda: dlwreport.screen(dlwreport.read_survey(path))
    yield (
        "`adequacy`, one nutrient",
        ["adequacy", path, "--nutrient", "calcium_mg", "--out", out],
        lambda: dlwreport.adequacy(path, "calcium_mg"),
    )
    yield "`export`", ["export", path, "--out", out], None
    yield "`report`, fieldwork", ["report", path, "--kind", "fieldwork", "--out", out / "field"], rendering("fieldwork")
    for name in ("predictors", "associations"):
        yield (
            f"`analyse`, {name}",
            None,
            lambda name=name: dlwreport.analyse(dlwreport.read_survey(path, associations=[_MODEL]))[name].tidy(),
        )
    if people > _MOST_FOR_ALL:
        return
    for kind in ("quality", "regulatory", "appendix"):
        yield f"`report`, {kind}", ["report", path, "--kind", kind, "--out", out / kind], rendering(kind)
    yield (
        "`report`, with an outcome",
        ["report", path, "-P", f"associations={json.dumps([_MODEL])}", "--out", out / "outcome"],
        None,
    )
    yield "`report`, Word", ["report", path, "--to", "docx", "--out", out / "word"], rendering("quality", to="docx")
    yield (
        "`report --by`, 4 regions",
        ["report", path, "--by", "region", "--out", out / "by"],
        rendering("quality", by="region"),
    )
    yield "`verify`", ["verify", out / "quality"], lambda: dlwreport.verify(out / "quality")
    for method in ("auto", "nci", "spade", "msm", "isu"):
        yield f"`usual`, {method}", *usual("calcium_mg", method)
    yield "`usual`, episodic", *usual("fish_g", "auto")
    yield "`adequacy`, 7 nutrients", ["adequacy", path, "--out", out], lambda: dlwreport.adequacy(path)
    if has_r():
        yield "`crosscheck`", ["crosscheck", path, "--out", out], None
    for target in ("ree", "tee"):
        rows = _measurements(folder, people, target)
        arguments = ["calibrate", rows, "--target", target, "--out", out / target]
        yield f"`calibrate`, {target}", arguments, lambda rows=rows, target=target: dlwreport.calibrate(rows, target)


def run(folder, largest):
    sizes, cells = [size for size in SIZES if size <= largest], {}
    # The first call pays for the imports, which a Python session does once.
    dlwreport.render(dlwreport.read_survey(survey_file(folder, 200)), folder / "warm")
    for people in sizes:
        for name, arguments, function in _features(folder, people):
            print(f"Timing {name} on {people:,} people", file=sys.stderr)
            in_python = f"{call(function):.2f}" if function else "–"
            in_terminal = f"{cli(*arguments).seconds:.1f}" if arguments else "–"
            cells.setdefault(name, {})[people] = f"{in_terminal} / {in_python}"
    rows = ([name, *(by_size.get(size, "") for size in sizes)] for name, by_size in cells.items())
    table("Features, in seconds (command line / Python)", ["People", *(f"{size:,}" for size in sizes)], rows)
