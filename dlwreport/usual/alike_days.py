"""Days that a method cannot tell apart, which it then transforms and sorts once."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from dlwreport.usual.intakes import Intakes, distinct_rows


class AlikeDays:
    """Sets of days with the same amount and `traits`, in order of amount. `first` has a day of each."""

    def __init__(self, intakes: Intakes, traits: Sequence[np.ndarray]) -> None:
        self.first, self.of_day = distinct_rows(np.column_stack([intakes.amount, *traits]))
        self.amount, self.count = intakes.amount[self.first], np.bincount(self.of_day)
        shape = len(self.first), len(intakes.weights)
        self._by_person = sparse.csr_array((np.ones(len(self.of_day)), (self.of_day, intakes.person)), shape)

    def totals(self, of_people: np.ndarray) -> np.ndarray:
        """For each set, the sum over its days of their people's values."""
        return self._by_person @ of_people
