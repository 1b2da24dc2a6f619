"""The tables of a calibration report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dlwreport.calibration import screens
from dlwreport.calibration.accuracy import correlations
from dlwreport.calibration.run import Calibration
from dlwreport.report.exhibits import Table
from dlwreport.report.numbers import counts, estimates, number, numbers, records
from dlwreport.report.phrases import Cells, Phrases
from dlwreport.report.wording import SCREEN
from dlwreport.results.gate import Disclosed, Gate
from dlwreport.results.result import Result


def _headed(w: Phrases, cells: Sequence[Cells]) -> dict[str, Cells]:
    return dict(zip(w.each("headings"), cells, strict=True))


class CalibrationTables:
    """`labels` has the reader's name for each model."""

    def __init__(self, result: Calibration, gate: Gate, labels: Mapping[str, str]) -> None:
        self._result, self._gate, self._labels = result, gate, labels
        self._study = result.measured.study

    def phrases(self, name: str) -> Phrases:
        return Phrases("tables", name, {"smallest": self._study.smallest_group})

    def _error_table(self, w: Phrases, shown: Disclosed, bands: Cells | None = None) -> Table:
        rows = shown.table
        cells = [
            [self._labels[row["model"]] + w["is_saved"] * row["selected"] for row in records(rows)],
            counts(rows),
            numbers(rows, "bias", 0),
            [f"{number(row['mae'], 0)} ({number(row['mae_sd'], 0)})" for row in records(rows)],
            numbers(rows, "rmse", 0),
            numbers(rows, "imprecision_percent"),
            numbers(rows, "r2", 2),
        ]
        return w.table(shown, _headed(w, cells), bands)

    def errors(self, shown: Disclosed) -> Table:
        return self._error_table(self.phrases("accuracy"), shown)

    def errors_by_class(self, shown: Disclosed) -> Table:
        return self._error_table(self.phrases("accuracy_by_bmi"), shown, shown.table["group"])

    def errors_by_protocol(self, shown: Disclosed) -> Table:
        w = self.phrases("accuracy_as_published")
        return self._error_table(w, shown, shown.table["protocol"].map(w.entry("protocols")))

    def agreement(self, shown: Disclosed) -> Table:
        w, rows = self.phrases("agreement_with_measurements"), shown.table
        cells = [
            rows["model"].map(self._labels),
            [
                w.given(low=number(row["agreement_low"], 0), high=number(row["agreement_high"], 0))["limits"]
                for row in records(rows)
            ],
            numbers(rows, "mean_absolute_percent_error"),
            numbers(rows, "within_10_percent", 0),
            numbers(rows, "kendall_tau", 2),
            ["<0.001" if value < 0.001 else number(value, 3) for value in rows["paired_t_p"]],
        ]
        return replace(w.table(shown, _headed(w, cells)), name="agreement")

    def correlations(self) -> Table:
        w, result = self.phrases("correlations"), self._result
        values = result.predicted.rename(columns=self._labels).assign(**{w["measured"]: result.rows["kcal"]})
        shown = self._gate.disclose(correlations(values, result.person))
        matrix = shown.table.pivot(index="first", columns="second", values="correlation")
        order = [name for name in values if name in matrix]
        matrix = matrix.reindex(index=order, columns=order)
        columns = {w["prediction"]: [f"{at}. {name}" for at, name in enumerate(order, 1)]}
        columns |= {
            str(at + 1): [number(value, 2) if row > at else "" for row, value in enumerate(matrix[name])]
            for at, name in enumerate(order[:-1])
        }
        return w.table(replace(shown, table=matrix.reset_index(names="prediction")), columns)

    def _share_saying_yes(self, shares: Result) -> Disclosed:
        shown = self._gate.disclose(shares)
        return replace(shown, table=shown.table.query("category == 'yes'"))

    def coverage(self) -> Table:
        w = self.phrases("coverage")
        shown = self._share_saying_yes(screens.coverage(self._result.rows, self._study, self._result.within_limits))
        rows = shown.table
        cells = [rows["variable"].map(SCREEN | w.entry("limits")), counts(rows, "n_total"), estimates(rows, "percent")]
        return w.table(shown, _headed(w, cells))

    def screens(self) -> Table | None:
        if (shares := screens.sensitivity_and_specificity(self._result.rows, self._study)) is None:
            return None
        w, shown = self.phrases("screen_accuracy"), self._share_saying_yes(shares)
        rows = shown.table
        cells = [rows["method"].map(SCREEN), counts(rows, "n_total"), estimates(rows, "percent")]
        return w.table(shown, _headed(w, cells), rows["measure"].map(w.entry("measures")))
