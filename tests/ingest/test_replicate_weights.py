import numpy as np
import pandas as pd
import pytest
from scipy.linalg import hadamard

from dlwreport import InputError
from dlwreport.estimation import means, regress
from tests.support import clean_table, screening_of

TABLE = clean_table(112, 1).assign(
    stratum=np.arange(112) % 7, psu=np.arange(112) // 7 % 2, survey_weight=1 + np.arange(112) % 3
)
HALVES = hadamard(8)[1:][TABLE["stratum"]] * (2 * TABLE[["psu"]].to_numpy() - 1)


def with_replicates(factors, **settings):
    weights = {f"rw{at}": TABLE["survey_weight"] * column for at, column in enumerate(factors.T)}
    return screening_of(
        TABLE.drop(columns=["stratum", "psu"]).assign(**weights), replicates={"columns": "RW*"} | settings
    )


def errors(screening):
    sample = screening.people
    slope = regress(screening.design, sample["bmi"].to_numpy(), sample[["energy_mj"]].to_numpy())
    return means(screening.design, sample[["energy_mj"]])["se"][0], slope.se


def test_fay_with_a_slight_perturbation_equals_linearisation():
    assert errors(with_replicates(1 + 0.0001 * HALVES, method="fay", fay=0.9999)) == pytest.approx(
        errors(screening_of(TABLE)), rel=1e-4
    )


@pytest.mark.parametrize(
    ("method", "scale"), [("brr", 1 / 8), ("jackknife", 7 / 8), ("paired_jackknife", 1), ("bootstrap", 1 / 7)]
)
def test_each_method_scales_the_refitted_estimates(method, scale):
    screening = with_replicates(1 + HALVES, method=method)
    energy, bmi = screening.people["energy_mj"], screening.people["bmi"]
    weights = [screening.design.weights, *screening.design.replicates.weights.T]
    refits = np.array(
        [(np.average(energy, weights=each), np.polyfit(energy, bmi, 1, w=np.sqrt(each))[0]) for each in weights]
    )
    assert errors(screening) == pytest.approx(np.sqrt(scale * ((refits[1:] - refits[0]) ** 2).sum(axis=0)))


@pytest.mark.parametrize(
    ("factors", "settings", "message"),
    [
        (1 + HALVES, {"method": "fay"}, "replicates.fay"),
        (1 + HALVES, {"method": "brr", "columns": "bsw*"}, "matches 0 columns"),
        (np.where(HALVES > 0, 2, np.nan), {"method": "brr"}, "missing or negative"),
        ((1 + HALVES) / 100, {"method": "brr"}, "multiply them"),
    ],
)
def test_unusable_replicates_are_refused(factors, settings, message):
    with pytest.raises(InputError, match=message):
        with_replicates(factors, **settings)


def with_two_weights(recalls, replicated, **parameters):
    table = clean_table(112, recalls)
    person = pd.factorize(table["id"])[0]
    table = table.assign(survey_weight=1.0 + person % 3, first_day_weight=1.5 + person % 2)
    weights = {f"rw{at}": table[replicated] * (1 + 0.5 * column[person]) for at, column in enumerate(HALVES.T)}
    return screening_of(table.assign(**weights), replicates={"columns": "rw*", "method": "brr"}, **parameters)


@pytest.mark.parametrize(
    ("days", "replicated", "setting"),
    [(2, "survey_weight", "first"), (1, "survey_weight", "all"), (2, "first_day_weight", "all")],
)
def test_a_weight_is_never_paired_with_anothers_replicates(days, replicated, setting):
    with pytest.raises(InputError, match=f"belong to `{replicated}`"):
        with_two_weights(days, replicated, days=setting)


@pytest.mark.parametrize(
    ("replicated", "parameters"),
    [
        ("survey_weight", {}),
        ("first_day_weight", {"days": "first"}),
        ("survey_weight", {"days": "first", "columns": {"first_day_weight": None}}),
    ],
)
def test_a_weight_is_paired_with_its_own_replicates(replicated, parameters):
    design = with_two_weights(2, replicated, **parameters).design
    assert design.replicates.weights.mean(axis=1) == pytest.approx(design.weights)


def pooled(**pooling):
    table = TABLE.assign(wave=np.where(np.arange(112) < 40, "a", "b"), joint_weight=2.0)
    weights = {f"rw{at}": table["survey_weight"] * (1 + column) for at, column in enumerate(HALVES.T)}
    return screening_of(
        table.assign(**weights),
        columns={"wave": "wave"},
        replicates={"columns": "rw*", "method": "brr"},
        pooling={"waves": {"a": {"code": "a", "years": 3}, "b": {"code": "b", "years": 1}}} | pooling,
    )


@pytest.mark.parametrize(
    ("total", "first", "second"), [("population", 3 / 4, 1 / 4), ("sample", 3 / 4 * 112 / 40, 1 / 4 * 112 / 72)]
)
def test_pooling_rescales_the_replicates_with_their_weight(total, first, second):
    weights = TABLE["survey_weight"].to_numpy() * np.where(np.arange(112) < 40, first, second)
    assert pooled(weights_sum_to=total).survey.replicate_weights == pytest.approx(weights[:, None] * (1 + HALVES))


def test_a_joint_weight_is_not_paired_with_the_waves_own_replicates():
    with pytest.raises(InputError, match="uses their joint weight"):
        pooled(joint_waves=["a", "b"])


def test_domains_share_the_replicates_and_may_repeat_or_rescale_people():
    whole = with_replicates(1 + HALVES / 2, method="fay", fay=0.5).design
    random = np.random.default_rng(0)
    rows, factors, values = random.integers(0, 100, 300), random.uniform(1, 2, 300), random.normal(size=150)
    design = whole.subset(rows).scaled(factors).subset(np.arange(300) % 2 == 0)
    weights = (whole.replicates.weights[rows] * factors[:, None])[::2]
    shifts = values @ weights / weights.sum(axis=0) - np.average(values, weights=design.weights)
    assert design.replicates.supplied is whole.replicates.supplied
    assert design.replicates.weights == pytest.approx(weights)
    assert means(design, pd.DataFrame({"y": values}))["se"][0] == pytest.approx(np.sqrt((shifts**2).sum() / 2))
