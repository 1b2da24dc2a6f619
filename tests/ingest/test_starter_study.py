"""The ready-made lines of `init` answer the questions that it asks."""

import re

import numpy as np
import pytest

from dlwreport.ingest.outline import starter_study
from dlwreport.model.study import Study
from tests.support import clean_table

TABLE = clean_table(30, 1)
NUMBERS = np.random.default_rng(2).uniform(100, 900, len(TABLE)).round(1)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            TABLE.rename(columns={"weight_kg": "Weight"}).assign(wt_final=NUMBERS),
            [("weight_kg", "Weight"), ("weight_lb", "Weight"), ("survey_weight", "wt_final")],
        ),
        (TABLE.assign(WGT_DIET=NUMBERS), [("survey_weight", "WGT_DIET")]),
        (
            TABLE.rename(columns={"energy_kcal": "kcal"}).assign(calories=NUMBERS),
            [("energy_kcal", "calories"), ("energy_kcal", "kcal")],
        ),
    ],
)
def test_each_line_names_a_column_that_was_asked_about(tmp_path, table, expected):
    table.to_csv(tmp_path / "a.csv", index=False)
    text, _ = starter_study(Study(input=[tmp_path / "a.csv"]), {}, tmp_path)
    assert re.findall(r'# (\w+): "(.*)"  # TODO', text) == expected
    assert not [name for name, _ in expected if f"\n  {name}:" in text]
