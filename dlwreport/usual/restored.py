"""A group's days with the unreported food put back, on which every method runs unchanged."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dlwreport.estimation.chunks import chunks
from dlwreport.estimation.replicates import Replication
from dlwreport.usual.bias import Bias, BiasFit
from dlwreport.usual.distributions import Distribution
from dlwreport.usual.intakes import Fit, Intakes

_QUARTILES, _QUARTILE_RANGE = np.array([0.25, 0.5, 0.75]), 1.349


def restored(intakes: Intakes, later: np.ndarray, bias: Bias, positions: np.ndarray) -> Intakes:
    """Everyone twice, once for each draw. Later days, which are often reported less fully, get more back."""
    person = np.concatenate([intakes.person, intakes.person + len(positions)])
    by_order = bias.full.order_effect[0] * (later - bias.later[positions][intakes.person])
    factors = bias.log_factors(bias.full, positions).ravel()[person] + np.tile(by_order, 2)
    names = ("weights", "covariates", "reference_class", "age", "weekend", "later", "elapsed")
    twice: dict[str, Any] = {
        name: np.concatenate([each, each]) for name in names if (each := getattr(intakes, name)) is not None
    }
    return replace(
        intakes, person=person, amount=np.tile(intakes.amount, 2) / bias.divisors(factors), copies=2, **twice
    )


class Refitting:
    """Carries each replicate's own bias into its distribution, without giving up the sums that replicates share.

    A person's factor scales all their days, so it moves the mean and the between-person variance of ln(intake) by
    amounts that are worked out exactly.
    """

    def __init__(
        self,
        everyone: Intakes,
        bias: Bias,
        positions: np.ndarray,
        full: Fit,
        on_first_day: bool,
        replication: Replication,
    ) -> None:
        self._bias, self._positions, self._on_first_day = bias, positions, on_first_day
        self._refits = bias.refits(replication)
        means = (np.bincount(everyone.person, everyone.amount) / everyone.counts).reshape(2, 1, -1)
        self._eats, self._twice_logs = means[0, 0] > 0, 2 * np.log(np.where(means > 0, means, 1))
        divisors = self._under(bias.full, slice(None))
        self._means, self._log_divisors, self._reported = means, np.log(divisors), means * divisors
        low, self._median, high = np.maximum(full.distribution.quantiles(_QUARTILES)[0], 1e-12)
        self._variance = max((np.log(high / low) / _QUARTILE_RANGE) ** 2, 1e-3)

    def _under(self, fit: BiasFit, people: slice) -> np.ndarray:
        return self._bias.divisors(self._bias.log_factors(fit, self._positions[people], self._on_first_day))

    def _totals(self, weights: np.ndarray, own: BiasFit, people: slice) -> list[np.ndarray]:
        """Over both draws: eaters' weights, moves, logs and widening; and everyone's intake, after and before."""
        divisors, weights = self._under(own, people), weights[:, people]
        moves, logs = self._log_divisors[..., people] - np.log(divisors), self._twice_logs[..., people]
        eaters = weights * self._eats[people]
        of_eaters = [np.ones_like(logs), moves, logs, moves * (moves + logs)]
        of_everyone = [self._reported[..., people] / divisors, self._means[..., people]]
        return [np.vecdot(eaters, each) for each in of_eaters] + [np.vecdot(weights, each) for each in of_everyone]

    def carried(self, fit: Fit, weights: np.ndarray, block: slice, usable: np.ndarray) -> Fit:
        """`weights` are the block's usable replicates, in which a person's two copies weigh the same."""
        weights, own = weights[:, : len(self._positions)], self._refits[block][usable]
        totals = [self._totals(weights, own, people) for people in chunks(len(self._positions), len(weights))]
        size, moves, logs, widening, after, before = np.sum(totals, axis=(0, 2))
        shift, mean_ratio = moves / size, after / before
        widening = widening / size - shift * (shift + logs / size)
        stretch = np.sqrt(np.maximum(1 + widening / self._variance, 0.04))
        return replace(
            fit, distribution=Moved(fit.distribution, self._median, shift[:, None], stretch[:, None], mean_ratio)
        )


@dataclass(frozen=True)
class Moved:
    """A distribution shifted on the log scale, and stretched about `centre`."""

    base: Distribution
    centre: float
    shift: np.ndarray
    stretch: np.ndarray
    mean_ratio: np.ndarray

    def mean(self) -> np.ndarray:
        return self.base.mean() * self.mean_ratio

    def quantiles(self, shares: np.ndarray) -> np.ndarray:
        return self.centre * np.exp(self.shift) * (self.base.quantiles(shares) / self.centre) ** self.stretch

    def share_below(self, limits: np.ndarray) -> np.ndarray:
        before = self.centre * (np.maximum(limits, 0) / self.centre / np.exp(self.shift)) ** (1 / self.stretch)
        return self.base.share_below(before)

    def among(self, classes: np.ndarray) -> "Moved":
        return replace(self, base=self.base.among(classes))
