"""One method fitted to one set of people, in the full sample and under replicate weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dlwreport.errors import CannotEstimateError
from dlwreport.estimation.replicates import Replication
from dlwreport.messages import Message
from dlwreport.model.study import ASSUMED_DAY_CORRELATION
from dlwreport.usual.checks import EPISODIC_FROM_ZERO_SHARE, judge, require_enough_data
from dlwreport.usual.distributions import with_zeros
from dlwreport.usual.intakes import Estimator, Fit, Intakes
from dlwreport.usual.methods import AS_REPORTED, LABELS, estimator
from dlwreport.usual.population import Population
from dlwreport.usual.restored import Refitting
from dlwreport.workers import in_threads

_WEIGHTS_AT_ONCE = 2_000_000
# With fewer, threads spend their time waiting for the interpreter.
_WEIGHTS_WORTH_THREADS = 100_000
# Each person's class, and the sets of people who get a mean of their own.
Classes = tuple[np.ndarray, Sequence[np.ndarray]]
# From a fit and the weights that it was made under: a row for each row of weights.
Statistics = Callable[[Fit, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Fitted:
    """`limits` has each reference's value for each class, where the method can apply it.

    A reference counts the people above it, unless it is among the `lower_limits`.
    """

    intakes: Intakes
    chosen: Estimator
    is_model: bool
    full: Fit
    limits: dict[str, np.ndarray]
    lower_limits: frozenset[str]
    cautions: list[Message]

    def shares(self, fit: Fit) -> list[np.ndarray]:
        """The percentage beyond each of the `limits`."""
        below = {name: 100 * fit.distribution.share_below(values) for name, values in self.limits.items()}
        return [each if name in self.lower_limits else 100 - each for name, each in below.items()]


class Subsample:
    """People who share a model, and the references that it serves. Declared never-consumers count as zero."""

    def __init__(
        self, population: Population, positions: np.ndarray, references: Sequence[str], classes: Classes | None = None
    ) -> None:
        """`classes` stands in for those of the references. Where food is restored, everyone stands here twice."""
        self.population, self._real = population, positions
        self.classes, self.limits = population.reference_classes(positions, references)
        self._real_classes, self._effects = (classes[0] if classes else self.classes), (classes[1] if classes else None)
        self.everyone = population.intakes(positions, self._real_classes, self._effects)
        self.positions, self.classes = np.tile(positions, self.everyone.copies), self.everyone.reference_class
        declared, model = population.declared_never[self.positions], population.settings.model
        self.never = declared & (np.bincount(self.everyone.person, self.everyone.amount) == 0)
        self.contradicted = bool((declared & ~self.never).any())
        self.zero_share = float(np.mean(self.everyone.amount == 0))
        is_episodic = self.zero_share > EPISODIC_FROM_ZERO_SHARE or self.never.any()
        self.episodic = model == "episodic" if model and not self.never.any() else bool(is_episodic)

    @cached_property
    def consumers(self) -> Intakes:
        if not self.never.any():
            return self.everyone
        if self.never.all():
            raise CannotEstimateError(Message("only_never_consumers"))
        eats = ~self.never[: len(self._real)]
        effects = None if self._effects is None else [each[eats] for each in self._effects]
        return self.population.intakes(self._real[eats], self._real_classes[eats], effects)

    def fitted(self, method: str) -> Fitted:
        if method in AS_REPORTED:
            chosen = estimator(method, self.everyone)
            full = chosen.fit(self.everyone.weights[None])
            return Fitted(self.everyone, chosen, False, full, self.limits, self.population.lower_limits, [])
        intakes = self.consumers.as_independent_days() if self.episodic else self.consumers
        self.population.require_days_for_a_model(self.episodic)
        require_enough_data(intakes, self.episodic)
        chosen = estimator(method, intakes, self.episodic)
        full = chosen.fit(intakes.weights[None])
        cautions = [*chosen.notes, *judge(method, intakes, full, self.episodic), *self._about_close_days()]
        limits = self.limits
        if not self._tells_classes_apart(chosen):
            limits = {name: values for name, values in limits.items() if np.ptp(values) == 0}
            cautions.append(Message("life_stages_not_told_apart", method=LABELS[method]))
        if self.contradicted:
            cautions.append(Message("never_consumers_ate_it"))
        if self.never.any():
            full = self._with_never_consumers(chosen.fit, self.everyone.weights[None])
        return Fitted(intakes, chosen, True, full, limits, self.population.lower_limits, cautions)

    def _about_close_days(self) -> list[Message]:
        given, days = self.population.survey.study.day_correlation, self.consumers
        if days.elapsed is None:
            return [Message("day_correlation_unused")] if given else []
        if self.episodic:
            return [] if given == 0 else [Message("close_days_of_a_food")]
        assumed = Message("day_correlation_assumed", correlation=ASSUMED_DAY_CORRELATION)
        return [assumed] if given is None and days.day_correlation is not None else []

    def _tells_classes_apart(self, chosen: Estimator) -> bool:
        """A method that gives unlike people one distribution cannot hold them to different reference values."""
        if "sex" not in chosen.ignores or not self.classes.any():
            return True
        if "age" in chosen.ignores or self.everyone.age is None:
            return False
        years = np.floor(self.everyone.age)
        return len(np.unique(years * len(self.classes) + self.classes)) == len(np.unique(years))

    def _with_never_consumers(self, fit: Callable[[np.ndarray], Fit], weights: np.ndarray) -> Fit:
        found, shares = fit(weights[:, ~self.never]), weights / weights.sum(axis=1, keepdims=True)
        return replace(
            found, distribution=with_zeros(found.distribution, shares[:, self.never], self.classes[self.never])
        )

    def tabulate(
        self, fitted: Fitted, replication: Replication | None, statistics: Statistics
    ) -> tuple[np.ndarray, np.ndarray]:
        """For the full sample, then each replicate: its `statistics` (NaN if it failed), and its total weight."""
        weights = self.everyone.weights[None]
        rows = np.column_stack([statistics(fitted.full, weights), weights.sum(axis=1)])
        if replication:
            rows = np.vstack([rows, self._refits(fitted, replication, statistics, rows.shape[1])])
        return rows[:, :-1], rows[:, -1]

    def _refits(self, fitted: Fitted, replication: Replication, statistics: Statistics, width: int) -> np.ndarray:
        fit = fitted.chosen.refit or fitted.chosen.fit
        days = np.bincount(self.everyone.person, self.everyone.amount > 0)
        informative = days > 1 if fitted.is_model and self.everyone.variance_ratio is None else days > 0
        has_zeros, bias = fitted.is_model and self.never.any(), self.population.bias
        adjusts_order = fitted.is_model and self.everyone.later is not None and "order" not in fitted.chosen.ignores
        refitting = bias and Refitting(self.everyone, bias, self._real, fitted.full, adjusts_order, replication)

        def refit(block: slice) -> np.ndarray:
            weights = np.ascontiguousarray(replication.weights(self.positions, block))
            found = np.full((len(weights), width), np.nan)
            found[:, -1] = weights.sum(axis=1)
            usable = ((weights != 0) & informative).sum(axis=1) > 2 * self.everyone.copies
            if usable.any():
                weights = weights if usable.all() else weights[usable]
                with np.errstate(all="ignore"):
                    each = self._with_never_consumers(fit, weights) if has_zeros else fit(weights)
                    if refitting:
                        each = refitting.carried(each, weights, block, usable)
                    found[usable, :-1] = statistics(each, weights)
            return found

        # The blocks depend on the data alone, so that the result is the same for any number of workers.
        at_once = int(np.clip(_WEIGHTS_AT_ONCE // len(self.positions), 40 // self.everyone.copies, 100))
        size = 20 if self.episodic and fitted.is_model else at_once
        blocks = [slice(start, start + size) for start in range(0, len(replication.scales), size)]
        is_large = at_once * len(self.positions) >= _WEIGHTS_WORTH_THREADS
        return np.vstack([*in_threads(refit, blocks, self.population.survey.study.workers if is_large else 1)])
