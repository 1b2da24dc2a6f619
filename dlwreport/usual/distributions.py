"""Estimated distributions of intake. Every result has a row for each replicate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, cast

import numpy as np
from scipy.special import ndtr, ndtri

from dlwreport.estimation import quantiles

_GOLDEN = (5**0.5 - 1) / 2
_PSEUDO_PEOPLE = 2**15
_KNOTS, _FINE_KNOTS = np.linspace(-4.5, 4.5, 25), np.linspace(-4.5, 4.5, 361)


class Distribution(Protocol):
    def mean(self) -> np.ndarray: ...

    def quantiles(self, shares: np.ndarray) -> np.ndarray: ...

    def share_below(self, limits: np.ndarray) -> np.ndarray:
        """`limits` has a value for each reference class, perhaps by replicate. Classes with NaN are left out."""
        ...

    def among(self, classes: np.ndarray) -> "Distribution":
        """The same fit, for the reference classes marked true."""
        ...


@dataclass(frozen=True)
class LatentNormal:
    """Levels are normal about each kind of person's centre, and `back` rises with the level.

    That gives percentiles exactly, where the published programs simulate pseudo-persons.
    """

    centres: np.ndarray
    shares: np.ndarray
    sd: np.ndarray
    back: Callable[..., np.ndarray]
    reference_class: np.ndarray

    def mean(self) -> np.ndarray:
        return (self.shares * self.back(self.centres, self.sd)).sum(axis=1)

    def among(self, classes: np.ndarray) -> "LatentNormal":
        kinds = classes[self.reference_class]
        # A replicate that gives these people no weight still has a fit for them.
        shares = self.shares[:, kinds] + 1e-300
        shares /= shares.sum(axis=1, keepdims=True)
        return replace(self, centres=self.centres[:, kinds], shares=shares, reference_class=self.reference_class[kinds])

    def _standardised(self, levels: np.ndarray) -> np.ndarray:
        return (levels - self.centres) / np.maximum(self.sd, 1e-9)[:, None]

    def quantiles(self, shares: np.ndarray) -> np.ndarray:
        if self.centres.shape[1] == 1:
            return self.back(self.centres + self.sd[:, None] * ndtri(shares))
        return self.back(self._levels_at(shares))

    def _levels_at(self, shares: np.ndarray) -> np.ndarray:
        """Newton's method, halving the bracket whenever a step would leave it."""
        sd, centres, weights = self.sd[:, None], self.centres[:, None], self.shares[:, None]
        shift = sd * ndtri(shares)
        low, high = centres.min(axis=2) + shift, centres.max(axis=2) + shift
        level = (weights * centres).sum(axis=2) + shift
        for _ in range(60):
            z = (level[:, :, None] - centres) / np.maximum(sd, 1e-9)[:, :, None]
            excess = (weights * ndtr(z)).sum(axis=2) - shares
            if not (np.minimum(np.abs(excess), high - low) > 1e-10).any():
                break
            low, high = np.where(excess < 0, level, low), np.where(excess > 0, level, high)
            density = (weights * np.exp(-(z**2) / 2)).sum(axis=2) / np.sqrt(2 * np.pi)
            step = level - excess * sd / np.maximum(density, 1e-30)
            level = np.where((low <= step) & (step <= high) & (sd > 1e-9), step, (low + high) / 2)
        return level

    def share_below(self, limits: np.ndarray) -> np.ndarray:
        reach = (9 * self.sd + 1e-6)[:, None] + np.zeros(limits.shape[-1])
        low, high = self.centres.min(axis=1, keepdims=True) - reach, self.centres.max(axis=1, keepdims=True) + reach
        for _ in range(40):
            middle = (low + high) / 2
            short = self.back(middle) < limits
            low, high = np.where(short, middle, low), np.where(short, high, middle)
        below = ndtr(self._standardised(low[:, self.reference_class]))
        return _among_those_with_limits(below, self.shares, limits[..., self.reference_class])


def _among_those_with_limits(below: np.ndarray, weights: np.ndarray, limits: np.ndarray) -> np.ndarray:
    counted = weights * ~np.isnan(limits)
    with np.errstate(invalid="ignore"):
        return (counted * below).sum(axis=1) / counted.sum(axis=1)


@dataclass(frozen=True)
class Values:
    """One set of values, with a row of weights for each replicate."""

    values: np.ndarray
    weights: np.ndarray
    reference_class: np.ndarray

    def mean(self) -> np.ndarray:
        return self.weights @ self.values / self.weights.sum(axis=1)

    def quantiles(self, shares: np.ndarray) -> np.ndarray:
        return quantiles(self.values, self.weights, shares)

    def share_below(self, limits: np.ndarray) -> np.ndarray:
        own = limits[..., self.reference_class]
        return _among_those_with_limits(self.values < own, self.weights, own)

    def among(self, classes: np.ndarray) -> "Values":
        return replace(self, weights=self.weights * classes[self.reference_class])


@dataclass(frozen=True)
class Stacked:
    parts: Sequence[Distribution]

    def mean(self) -> np.ndarray:
        return np.concatenate([part.mean() for part in self.parts])

    def quantiles(self, shares: np.ndarray) -> np.ndarray:
        return np.vstack([part.quantiles(shares) for part in self.parts])

    def share_below(self, limits: np.ndarray) -> np.ndarray:
        rows = np.broadcast_to(limits, (len(self.parts), limits.shape[-1]))
        return np.concatenate([part.share_below(row) for part, row in zip(self.parts, rows, strict=True)])

    def among(self, classes: np.ndarray) -> "Stacked":
        return Stacked([part.among(classes) for part in self.parts])


@dataclass(frozen=True)
class Mixture:
    """A model's `body`, and people `apart` from it, whose weights are their parts of each replicate's total."""

    body: LatentNormal
    apart: Values

    @property
    def _body_share(self) -> np.ndarray:
        return 1 - self.apart.weights.sum(axis=1)

    def mean(self) -> np.ndarray:
        return self._body_share * self.body.mean() + self.apart.weights @ self.apart.values

    def quantiles(self, shares: np.ndarray) -> np.ndarray:
        """The body's log intake is nearly straight in the normal score, so a few of its quantiles trace it."""
        logs, found = np.log(np.maximum(self.body.quantiles(ndtr(_KNOTS)), 1e-300)), []
        for knots, body_share, weights in zip(logs, self._body_share, self.apart.weights, strict=True):
            curve = np.exp(np.interp(_FINE_KNOTS, _KNOTS, knots))
            values = np.append(curve, self.apart.values[weights > 0])
            order = np.argsort(values, kind="stable")
            values, steps = values[order], np.append(0 * curve, weights[weights > 0])[order]
            up_to = body_share * np.interp(values, curve, ndtr(_FINE_KNOTS)) + np.cumsum(steps)
            found.append(np.interp(shares, np.column_stack([up_to - steps, up_to]).ravel(), np.repeat(values, 2)))
        return np.array(found)

    def _parts(self, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The parts of the total held in these reference classes by the body, and by each person apart."""
        body = self._body_share * (self.body.shares @ classes[self.body.reference_class])
        return body, self.apart.weights * classes[self.apart.reference_class]

    def share_below(self, limits: np.ndarray) -> np.ndarray:
        body, apart = self._parts(~np.isnan(np.atleast_2d(limits)).all(axis=0))
        below = np.where(body > 0, body * self.body.share_below(limits), 0)
        below += (apart * (self.apart.values < limits[..., self.apart.reference_class])).sum(axis=1)
        return below / (body + apart.sum(axis=1))

    def among(self, classes: np.ndarray) -> "Mixture":
        body, apart = self._parts(classes)
        weights = apart / (body + apart.sum(axis=1))[:, None]
        return Mixture(self.body.among(classes), replace(self.apart, weights=weights))


def with_people(others: Distribution, added: Values) -> Mixture:
    """Adds people to a daily fit. Their weights are their parts of each replicate's new total."""
    if not isinstance(others, Mixture):
        return Mixture(cast(LatentNormal, others), added)
    earlier, kept = others.apart, 1 - added.weights.sum(axis=1, keepdims=True)
    weights = np.hstack([earlier.weights * kept, added.weights])
    classes = np.append(earlier.reference_class, added.reference_class)
    return Mixture(others.body, Values(np.append(earlier.values, added.values), weights, classes))


def with_zeros(consumers: Distribution, shares: np.ndarray, reference_class: np.ndarray) -> Distribution:
    """Adds people who never eat a food to a fit. `shares` are their parts of each replicate's total weight."""
    if not isinstance(consumers, Stacked):
        return with_people(consumers, Values(np.zeros(len(reference_class)), shares, reference_class))
    parts = []
    for part, never in zip(consumers.parts, shares, strict=True):
        pseudo = cast(Values, part)
        weights = np.append(pseudo.weights / pseudo.weights.sum() * (1 - never.sum()), never)
        parts.append(
            Values(
                np.append(pseudo.values, 0 * never), weights[None], np.append(pseudo.reference_class, reference_class)
            )
        )
    return Stacked(parts)


def pseudo_people(kinds: int) -> tuple[np.ndarray, np.ndarray]:
    """Two independent uniforms for each kind's pseudo-persons: a lattice, which needs no seed and has little error."""
    each = max(16, _PSEUDO_PEOPLE // kinds)
    kind, step = np.arange(kinds)[:, None], np.arange(each)
    rank = np.argsort(np.argsort(step * _GOLDEN % 1))
    first = (step + (0.5 + kind * _GOLDEN) % 1) / each
    return first, ((rank + kind * 7) % each + (0.5 + kind * 2**0.5) % 1) / each


def of_pseudo_people(usual: np.ndarray, shares: np.ndarray, reference_class: np.ndarray) -> Values:
    """`usual` has a row for each kind of person. They are sorted here, once for all the percentiles asked of them."""
    order = np.argsort(usual, axis=None)
    kind = order // usual.shape[1]
    return Values(usual.ravel()[order], shares[kind][None], reference_class[kind])
