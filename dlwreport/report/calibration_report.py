"""The report on a calibration, with its `accuracy.csv` and `model.json`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from dlwreport.analyses.flow import notes_result
from dlwreport.calibration.inputs import published_equations
from dlwreport.calibration.run import FOLDS, LEAD, Calibration, calibrate
from dlwreport.csv_files import write_csv
from dlwreport.equations.features import feature_label
from dlwreport.ingest.measurements import Measurements
from dlwreport.report.calibration_figures import CalibrationFigures
from dlwreport.report.calibration_tables import CalibrationTables
from dlwreport.report.catalogue import names
from dlwreport.report.exhibits import Figure, Table
from dlwreport.report.fitted_model import formula_table, ranges_table
from dlwreport.report.numbers import records
from dlwreport.report.publish import Publication, write_json
from dlwreport.report.sections.data_checks import notes_table
from dlwreport.results.gate import Disclosed, Gate
from dlwreport.results.result import ALL, Row

_LEAD = f"protocol == '{LEAD}' and group == '{ALL}'"


def write_calibration_report(measured: Measurements, out: Path, to: str | Sequence[str]) -> Calibration:
    study = measured.study.titled(names("calibration_titles")[measured.target])
    publication = Publication(study, out, "calibrate", to, also=["model.json", "accuracy.csv"])
    result = calibrate(measured)
    report = CalibrationReport(result)
    with publication.writing() as folder:
        write_json(result.model.model_dump(mode="json"), folder / "model.json")
        write_csv(report.accuracy, folder / "accuracy.csv")
        publication.publish(folder, "kinds/calibration.qmd.j2", {"s": report})
    return result


class CalibrationReport:
    """What the template shows. All of it passes one gate, the errors first."""

    folds = FOLDS

    def __init__(self, result: Calibration) -> None:
        measured, study = result.measured, result.measured.study
        self.model, self.limit_ratio = result.model, result.limit_ratio
        self.target, self.file, self.sha256 = measured.target, measured.file, measured.sha256
        self.has_repeats = bool(result.rows["id"].duplicated().any())
        self._result = result
        self._equations = published_equations(self.target, study.calibration.activity)
        self._labels = {name: each.label for name, each in self._equations.items()} | names("models")
        self._gate = Gate(study.smallest_group, study.min_cell)
        self._tables = CalibrationTables(result, self._gate, self._labels)
        self._figures = CalibrationFigures(result, self._gate, self._labels)
        self.accuracy = self._disclosed_errors()

    def _disclosed_errors(self) -> pd.DataFrame:
        """The gate favours earlier rows. The lead figures on everyone go first, since `model.json` gives one anyway."""
        table = self._result.accuracy
        ranks = pd.DataFrame({"lead": table.eval(_LEAD), "n": table["n"]}).sort_values(["lead", "n"], ascending=False)
        ranked = table.reset_index(names="position").loc[ranks.index]
        shown = self._gate.disclose(replace(self._result.errors, table=ranked)).table
        return shown.sort_values("position", ignore_index=True).drop(columns="position")

    def _errors(self, which: str) -> Disclosed:
        rows = self.accuracy.query(which)
        return Disclosed(rows, len(rows) < len(self._result.accuracy.query(which)))

    @cached_property
    def _lead(self) -> pd.DataFrame:
        return self.accuracy.query(_LEAD).assign(label=lambda rows: rows["model"].map(self._labels))

    @property
    def saved(self) -> Row:
        return records(self._lead.query("selected"))[0]

    @property
    def network(self) -> Row:
        return records(self._lead.query("model == 'network'"))[0]

    @cached_property
    def _published(self) -> pd.DataFrame:
        return self._lead[self._lead["model"].isin([*self._equations, "dlw"])].dropna(subset="mae")

    @property
    def published(self) -> Sequence[Row]:
        """The best first."""
        return records(self._published.sort_values("mae", kind="stable"))

    @property
    def bias_percent(self) -> list[float]:
        return sorted(row["bias"] * row["imprecision_percent"] / row["mae"] for row in self.published)

    @property
    def network_inputs(self) -> list[str]:
        return [feature_label(each.name) for each in self._result.formulas["network"].inputs]

    @property
    def equation_references(self) -> list[str]:
        tested = [name for name in self._published["model"] if name in self._equations]
        return list(dict.fromkeys(self._equations[name].reference for name in tested))

    @cached_property
    def notes(self) -> Table | None:
        return notes_table(
            self._tables.phrases("reading_notes"), self._gate.disclose(notes_result(self._result.notes, ()))
        )

    @property
    def lead(self) -> Table:
        return self._tables.errors(self._errors(_LEAD))

    @property
    def by_class(self) -> Table:
        return self._tables.errors_by_class(self._errors(f"protocol == '{LEAD}' and group != '{ALL}'"))

    @property
    def other_protocols(self) -> Table:
        return self._tables.errors_by_protocol(self._errors(f"protocol != '{LEAD}' and group == '{ALL}'"))

    @property
    def agreement(self) -> Table:
        return self._tables.agreement(self._errors(_LEAD))

    @cached_property
    def correlations(self) -> Table:
        return self._tables.correlations()

    @cached_property
    def coverage(self) -> Table:
        return self._tables.coverage()

    @cached_property
    def screens(self) -> Table | None:
        return self._tables.screens()

    @property
    def ranges(self) -> Table:
        return ranges_table(self._tables.phrases("model_ranges"), self.model)

    @property
    def formula(self) -> Table | None:
        return formula_table(self._tables.phrases("model_terms"), self.model)

    @property
    def derivation(self) -> Table | None:
        derived = self._result.formulas.get("linear_derivation")
        return formula_table(self._tables.phrases("derivation"), derived) if derived else None

    @cached_property
    def bland_altman(self) -> Figure:
        return self._figures.bland_altman([row["model"] for row in self.published[:1]])

    @cached_property
    def residuals(self) -> Figure:
        return self._figures.residuals()

    @cached_property
    def maps(self) -> list[Figure]:
        return self._figures.maps()
