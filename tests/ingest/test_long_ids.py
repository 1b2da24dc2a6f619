"""IDs too long for a floating-point number."""

import numpy as np
import pandas as pd
import pytest

from dlwreport import InputError, read_survey
from tests.support import clean_table

TABLE = clean_table()
PERSON = pd.factorize(TABLE["id"])[0]
# Far enough apart that rounding joins no two people, so that no other check would notice.
LONG = 123_456_789_012_345_671 + 10_000 * PERSON


def assert_refused(source, column="id", **parameters):
    with pytest.raises(InputError, match="as text") as caught:
        read_survey(source, **parameters)
    (problem,) = caught.value.problems
    assert (problem.code, problem.facts["column"]) == ("id_lost_digits", column)


@pytest.mark.parametrize(
    "ids",
    [
        LONG.astype(float),
        -LONG.astype(float),
        [f"{each:.15E}" for each in LONG],
        pd.array(LONG.astype(float), "Float64"),
        pd.Categorical(LONG.astype(float)),
        (20_000_001 + 10 * PERSON).astype("float32"),
        np.where(PERSON < 5, TABLE["id"].astype(str).to_numpy(object) + "x", LONG.astype(float).astype(object)),
    ],
)
def test_ids_that_have_lost_digits_are_refused(ids):
    assert_refused(TABLE.assign(id=ids))


@pytest.mark.parametrize("writer", ["csv", "excel", "parquet"])
def test_they_are_refused_from_a_file(tmp_path, writer):
    path = tmp_path / f"a.{writer.replace('excel', 'xlsx')}"
    getattr(TABLE.assign(id=LONG.astype(float)), f"to_{writer}")(path, index=False)
    assert_refused(path)


def test_so_is_a_part_of_an_id():
    assert_refused(TABLE.assign(household=LONG.astype(float)), "household", id_within="household")


@pytest.mark.parametrize("ids", [LONG, LONG.astype(str), (2**53 - 1 - PERSON).astype(float)])
def test_long_ids_that_are_whole_are_kept(ids):
    assert list(read_survey(TABLE.assign(id=ids)).people["id"]) == [str(int(each)) for each in pd.unique(ids)]


@pytest.mark.parametrize("writer", ["csv", "parquet"])
def test_they_are_kept_beside_an_empty_row(tmp_path, writer):
    table = TABLE.assign(id=pd.array(LONG, "Int64")).reset_index(drop=True).reindex(range(len(TABLE) + 1))
    getattr(table, f"to_{writer}")(path := tmp_path / f"a.{writer}", index=False)
    assert list(read_survey(path).people["id"]) == [str(each) for each in pd.unique(LONG)]
