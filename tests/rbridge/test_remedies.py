import pytest

from dlwreport.messages import Message
from dlwreport.rbridge.remedies import in_r_terms


@pytest.mark.parametrize(
    ("shell", "r"),
    [
        ("as in -P 'columns.weight_kg=weight'.", 'as in columns.weight_kg = "weight".'),
        (r"-P 'columns.age=l'\''âge', or -P columns.age=null.", 'columns.age = "l\'âge", or columns.age = NULL.'),
        ("-P decimal=. or -P decimal=,", 'decimal = "." or decimal = ","'),
        ("-P 'codes.sex={male: 2, female: ...}'", "codes.sex = list(male = 2, female = ...)"),
        ("-P 'missing={iron: [99, 007]}'", 'missing = list(iron = c(99, "007"))'),
        ("-P clusters_restart=true if", "clusters_restart = TRUE if"),
        ("-P 'missing=[9'", "-P 'missing=[9'"),
    ],
)
def test_an_option_reads_as_an_argument(shell, r):
    assert in_r_terms(shell) == r


def test_the_remedy_for_a_range_is_an_r_list():
    message = Message("listed_range", setting="keep", column="Age (y)", low=18, high=65)
    assert 'keep = list("Age (y)" = list(min = 18, max = 65)).' in in_r_terms(message)
