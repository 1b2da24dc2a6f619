"""People whom one bell curve does not describe: those who never eat a thing, and those whose extreme days recur.

Each person gets a probability of belonging to such a class, so a class may overlap the rest.
"""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from dlwreport.screening.variation import person_moments
from dlwreport.usual.averaged import AveragedModel
from dlwreport.usual.intakes import Intakes
from dlwreport.usual.normality import anderson_darling
from dlwreport.usual.own_days import Apart, from_own_days

# A normal sample passes either of these once in a thousand times.
_RARE, _NOT_NORMAL = 1e-3, 1.45
_OWN_SIDE_Z, _APART_Z, _FAR_Z = 0.5, 2.0, 3.0
_CLEAR_GAIN, _SURE, _HINTED, _UNLIKELY = 8.0, 0.75, 0.5, 0.01
_LEAST_RECURRENCE, _PLAIN_RECURRENCE = 0.1, 0.5
_STARTING_SHARES = (0.02, 0.3)
_MOST_CLASSES, _REFITS, _MOST_STEPS = 5, 3, 60
_FEWEST_LEFT, _NEGLIGIBLE = 10, 1e-3
# Covariates that explain less of the variance of people's means than this have not absorbed a class.
_ABSORBING = 0.01
# In people: how much a class's overall share counts towards its share among one kind of person.
_POOLING = 5


def never_eaters(intakes: Intakes) -> np.ndarray:
    """Each person's probability of never eating it, where more people have only zeros than stray zero days explain."""
    days, zeros = intakes.counts, np.bincount(intakes.person, intakes.amount == 0)
    if not zeros.any():
        return zeros
    blank, repeated = zeros == days, days > 1
    seen, expected = (blank & repeated).sum(), (np.mean(intakes.amount == 0) ** days[repeated]).sum()
    if _chance_of_so_many(seen, expected, intakes.copies) > _UNLIKELY:
        return np.zeros(len(days))
    chance = blank * 1.0
    for _ in range(_MOST_STEPS):
        eaters = intakes.weights * (1 - chance)
        never, stray = 1 - eaters.sum() / intakes.weights.sum(), eaters @ zeros / (eaters @ days)
        chance = blank * never / (never + (1 - never) * stray**days)
    return chance


def without(intakes: Intakes, chance: np.ndarray) -> Intakes:
    """The rest, each weighted by their probability of being among them."""
    if not chance.any():
        return intakes
    left = np.where(chance > 1 - _NEGLIGIBLE, 0, 1 - chance)
    return replace(intakes.on_days(left[intakes.person] > 0), weights=intakes.weights * left)


def habitual_extremes(intakes: Intakes, model: AveragedModel) -> tuple[list[Apart], AveragedModel]:
    """Takes off one class at a time, such as the takers of each dose, until one bell curve fits those left."""
    classes: list[Apart] = []
    while len(classes) < _MOST_CLASSES and (rest := _split(model, model.days.weights / intakes.weights)):
        chance = (model.days.weights - rest.days.weights) / intakes.weights
        classes.append(from_own_days(intakes, chance))
        model = rest
    return classes, model


def _split(model: AveragedModel, presence: np.ndarray) -> AveragedModel | None:
    """The model of the rest, if a class lies apart on the high side or else on the low."""
    people = _People(model.days, model, presence)
    for side in people.suspect_sides():
        starts = [people.two_classes(people.outermost(share, side), side) for share in _STARTING_SHARES]
        found = [_confirmed(starts, people, side, model.days, presence)]
        # Where a class gathers in one age or sex, their effects absorb much of it, so it is also sought without them.
        if people.covariates_matter and any(people.is_distinct(each, _HINTED) for each in starts):
            plain = people.unadjusted(model.days.kinds.of_person)
            start = plain.two_classes(plain.outermost(max(_STARTING_SHARES), side), side)
            found.append(_confirmed([start], plain, side, model.days, presence))
        fit = max(filter(None, found), key=lambda each: each.log_likelihood, default=None)
        if fit and fit.log_likelihood - people.log_likelihood > _CLEAR_GAIN:
            return AveragedModel(without(model.days, fit.chance))
    return None


def _confirmed(
    starts: "list[_Classes]", people: "_People", side: int, days: Intakes, presence: np.ndarray
) -> "_Classes | None":
    fits = [each for each in starts if people.is_habit(each, side)]
    if not fits:
        return None
    fit = max(fits, key=lambda each: each.log_likelihood)
    # The class had bent the power and the covariates' effects, so it is found again on the scale of the rest.
    for _ in range(_REFITS):
        rescaled = _People(days, AveragedModel(without(days, fit.chance)), presence)
        rescaled.kind = people.kind
        before, fit = fit, rescaled.two_classes(fit.chance, side)
        if not rescaled.is_habit(fit, side):
            return None
        if np.abs(fit.chance - before.chance).max() < 0.05:
            break
    return fit if people.is_distinct(fit, _SURE) else None


@dataclass(frozen=True)
class _Classes:
    """Each person's chance of being in the outer class, and the mean and SD of a day among the rest."""

    chance: np.ndarray
    centre: float
    sd: float
    log_likelihood: float


class _People:
    """Each person's residuals from a model. `presence` is their probability of being in no earlier class.

    It is divided among a person's copies, so that every sum over it counts real people.
    """

    def __init__(self, days: Intakes, model: AveragedModel, presence: np.ndarray) -> None:
        self.person, self.residuals, self.found = days.person, model.residuals(days), model.found
        self.counts, self.means, self.squares = person_moments(days.person, self.residuals, len(presence))
        self.copies, self.is_present = days.copies, (presence > 0.5) & (self.counts > 0)
        self.presence = presence * (self.counts > 0) / days.copies
        self.kind: np.ndarray | None = None
        self.explained = days.covariates @ self.found.coefficients[0, 1 : 1 + days.covariates.shape[1]]
        self.counts = np.maximum(self.counts, 1)
        self._repeats, self._day_counts = self.counts - 1, np.arange(1, self.counts.max() + 1)
        # The Jacobian, which makes likelihoods at different powers comparable.
        logs = self.found.power[0] * np.log(days.amount / self.found.unit)
        self.jacobian = self.presence[days.person] @ logs

    @property
    def log_likelihood(self) -> float:
        return float(self.presence @ self._normal(self.presence)[0] + self.jacobian)

    @property
    def covariates_matter(self) -> bool:
        return bool(self.explained[self.is_present].var() > _ABSORBING * self.means[self.is_present].var())

    def unadjusted(self, kind: np.ndarray) -> "_People":
        """With the covariates' effects put back. They bear on the chance of being in a class instead."""
        people = copy(self)
        people.kind = kind
        vars(people).pop("_moments", None)
        people.means, people.residuals = self.means + self.explained, self.residuals + self.explained[self.person]
        return people

    def suspect_sides(self) -> list[int]:
        """A quick look at whether people's means are normal, which is all that ordinary data cost."""
        z = self.means / np.sqrt(self.found.var_between + self.found.var_within / self.counts)
        z = np.sort(z[self.is_present])
        low, middle, high = z[(len(z) * np.array([0.1, 0.5, 0.9])).astype(int)]
        if low == high:
            return []
        if anderson_darling(z) / self.copies > _NOT_NORMAL:
            return [1, -1]
        z = (z - middle) * 2 * special.ndtri(0.9) / (high - low)
        return [side for side in (1, -1) if beyond_normal(side * z, _FAR_Z, _RARE, self.copies)]

    def outermost(self, share: float, side: int) -> np.ndarray:
        outward = side * self.means
        return (outward >= np.quantile(outward[self.is_present], 1 - share)) * 1.0

    def _normal(self, members: np.ndarray) -> tuple[np.ndarray, float, float]:
        """Everyone's log density under the members' mean and variances; then that mean, and the SD of a day."""
        size, total, total_of_squares, squares, freedom, inverse_days = (self._moments @ members).tolist()
        centre = total / (size + 1e-9)
        scatter = total_of_squares - centre * (2 * total - centre * size)
        # One person's worth of the model's own variance keeps a class of one from fitting perfectly.
        usual = float(self.found.var_within[0])
        within = (squares + usual) / (freedom + 1)
        between = max((scatter - within * inverse_days + usual) / (size + 1e-9 + 1), 0)
        # The variance of a mean depends on the number of days alone.
        variance = between + within / self._day_counts
        constant = (np.log(variance) + (self._day_counts - 1) * np.log(within)) / -2
        density = np.square(self.means - centre) * (-0.5 / variance).take(self._repeats)
        density += constant.take(self._repeats) - self.squares * (0.5 / within)
        return density, centre, (between + within) ** 0.5

    @cached_property
    def _moments(self) -> np.ndarray:
        return np.array(
            [np.ones(len(self.means)), self.means, self.means**2, self.squares, self._repeats, 1 / self.counts]
        )

    def _share(self, chance: np.ndarray) -> np.ndarray:
        """Of the class: among everyone, or among the others of each person's kind."""
        overall = self.presence @ chance / self.presence.sum()
        if self.kind is None:
            return overall
        members, everyone = (
            np.maximum(np.bincount(self.kind, each)[self.kind] - each * self.copies, 0)
            for each in (self.presence * chance, self.presence)
        )
        return (members + _POOLING * overall) / (everyone + _POOLING)

    def two_classes(self, chance: np.ndarray, side: int) -> _Classes:
        """By expectation and maximisation. The outer class keeps to its side, or it would gather all who vary much."""
        last, outward = -np.inf, side * self.means
        for _ in range(_MOST_STEPS):
            share, members = self._share(chance).clip(1e-9, 1 - 1e-9), self.presence * chance
            inner, centre, sd = self._normal(self.presence - members)
            inner += np.log1p(-share)
            outside = np.flatnonzero(outward >= side * centre + _OWN_SIDE_Z * sd)
            log_odds = (self._normal(members)[0] + np.log(share) - inner).take(outside)
            gain = np.maximum(log_odds, 0) + np.log1p(np.exp(-np.abs(log_odds)))
            chance = np.zeros(len(members))
            chance[outside] = np.exp(log_odds - gain)
            value = self.presence @ inner + self.presence.take(outside) @ gain
            if abs(value - last) < 0.02:
                break
            last = value
        return _Classes(
            chance * (chance * self.presence * self.copies > _NEGLIGIBLE), centre, sd, value + self.jacobian
        )

    def is_distinct(self, fit: _Classes, sureness: float) -> bool:
        """A tail that is merely long gives a class whose members are all in doubt."""
        members = self.presence * fit.chance
        return bool(members @ fit.chance > sureness * members.sum())

    def is_habit(self, fit: _Classes, side: int) -> bool:
        """Whether the class lies well clear of the rest, and an extreme day in it comes with others like it."""
        members, z = self.presence * fit.chance, side * (self.residuals - fit.centre) / fit.sd
        other_days = members @ (self.counts - 1)
        if other_days < 0.5 or (self.presence - members)[self.counts > 1].sum() < _FEWEST_LEFT:
            return False
        furthest = np.zeros(len(members))
        np.maximum.at(furthest, self.person, z)
        mean_z = side * (self.means - fit.centre) / fit.sd
        if members @ (mean_z - _APART_Z) < 0 and members @ (furthest - _FAR_Z) < 0:
            return False
        extreme = np.bincount(self.person, z > np.maximum(furthest[self.person] / 2, _APART_Z), len(members))
        by_chance = self.presence @ extreme / (self.presence @ self.counts)
        again = members @ np.maximum(extreme - 1, 0)
        excess = (again / other_days - by_chance) / (1 - by_chance)
        is_unlikely = special.betainc(again + 1e-9, other_days - again + 1, by_chance) < _UNLIKELY
        return bool(excess > (_LEAST_RECURRENCE if is_unlikely else _PLAIN_RECURRENCE))


def beyond_normal(z: np.ndarray, limit: float, chance: float, copies: int) -> bool:
    """Whether more values pass the limit, or one goes further, than in a standard normal sample but by `chance`."""
    far, expected = (z > limit).sum(), len(z) * special.ndtr(-np.array([limit, z.max()]))
    return bool(far and min(_chance_of_so_many(far, expected[0], copies), expected[1] / copies) < chance)


def _chance_of_so_many(seen: int, expected: float, copies: int) -> float:
    """The Poisson probability of this count or more, in real people."""
    return special.gammainc(seen / copies, expected / copies) if seen else 1
