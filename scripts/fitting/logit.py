"""Finds the weights under which the true choices are likeliest: a conditional logit, with "no partner" scoring 0."""
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .examples import Array, Choice

SHOWS_LINES, SHOWS_SETS = 1, 4
TOWARD_ZERO = 0.25  # How hard each weight is pulled to 0...
TOWARD_OTHERS = 0.6  # ...and to the same feature's weights for inputs that show more or less.
STEPS = 25


@dataclass(frozen=True)
class Features:
    names: list[str]
    signs: Array

    def between(self, first: str, last: str) -> slice:
        return slice(self.names.index(first), self.names.index(last) + 1)


class Sample:
    """The choices of one set of what inputs show, as one matrix."""

    def __init__(self, choices: Sequence[Choice], width: int) -> None:
        sizes = np.array([len(choice.features) for choice in choices], dtype=int)
        self.rows = np.concatenate([np.zeros((0, width)), *(choice.features for choice in choices)])
        self.used = np.flatnonzero(self.rows.any(axis=0))
        self.rows = self.rows[:, self.used] * math.log(2)
        self.starts = np.cumsum(sizes) - sizes
        self.owners = np.repeat(np.arange(len(choices)), sizes)
        self.weights = np.array([choice.weight for choice in choices])
        self.truths = self.rows[self.starts] * np.array([choice.has_partner for choice in choices])[:, None]

    def _odds(self, weights: Array) -> tuple[Array, Array]:
        odds = np.exp(np.minimum(self.rows @ weights[self.used], 300))
        return odds, np.add.reduceat(odds, self.starts) + 1.0

    def loss(self, weights: Array) -> float:
        return float(self.weights @ (np.log(self._odds(weights)[1]) - self.truths @ weights[self.used]))

    def slopes(self, weights: Array) -> tuple[Array, Array]:
        """The gradient and the Hessian of the loss, for the features in `used`."""
        odds, sums = self._odds(weights)
        chances = odds / sums[self.owners]
        means = np.add.reduceat(self.rows * chances[:, None], self.starts)
        # What is all but certain adds nothing to the Hessian, and is most of the work.
        doubtful = (np.maximum(np.maximum.reduceat(chances, self.starts), 1 / sums) < 0.9995)
        kept = doubtful[self.owners] & (chances > 1e-5)
        rows = self.rows[kept] * np.sqrt(chances * self.weights[self.owners])[kept, None]
        scaled = (means * np.sqrt(self.weights)[:, None])[doubtful]
        return self.weights @ (means - self.truths), rows.T @ rows - scaled.T @ scaled


def without_debug_information(choice: Choice, features: Features) -> Choice:
    """Few cases lack source lines, so the others also teach as they would look without."""
    rows = choice.features.copy()
    rows[:, features.between("LINE_RARITY", "OTHER_GAP")] = 0
    if choice.shows != SHOWS_LINES:  # A table still has files.
        rows[:, features.between("SAME_FILE", "OTHER_FILE")] = 0
        rows[:, features.between("FILE_COSTS", "OTHER_FILES")] = 0
        rows[:, features.names.index("FILE_VOTES")] = 0
    return Choice(choice.project, choice.shows & ~SHOWS_LINES, rows, choice.has_partner, choice.weight / 2)


def bounded_minimum(curve: Array, slope: Array, signs: Array) -> Array:
    """The x of these signs for which x @ curve @ x / 2 - slope @ x is least, by exchanging active sets."""
    free = np.ones(len(signs), dtype=bool)
    for _ in range(STEPS):
        found: Array = np.zeros(len(signs))
        found[free] = np.linalg.solve(curve[np.ix_(free, free)], slope[free])
        wrong = np.where(free, found * signs < 0, (curve @ found - slope) * signs < -1e-9)
        if not wrong.any():
            break
        free ^= wrong
    found[found * signs < 0] = 0
    return found


def fit(choices: Sequence[Choice], features: Features, start: Array) -> Array:
    """Newton's method, within each weight's sign. Weights are in bits, a row for each set of what inputs show."""
    width = len(features.names)
    choices = [*choices, *(without_debug_information(each, features) for each in choices if each.shows & SHOWS_LINES)]
    samples = [Sample([each for each in choices if each.shows == shows], width) for shows in range(SHOWS_SETS)]
    signs = np.tile(features.signs, SHOWS_SETS)
    spread = np.kron(np.eye(SHOWS_SETS) - 1 / SHOWS_SETS, np.eye(width))
    pulls = np.tile(np.array([0.02 if name == "START" else 1 for name in features.names]), SHOWS_SETS)
    prior = (TOWARD_ZERO * np.eye(len(signs)) + TOWARD_OTHERS * spread) * pulls

    def loss(weights: Array) -> float:
        parts = weights.reshape(SHOWS_SETS, width)
        return float(weights @ prior @ weights) / 2 + sum(each.loss(part) for each, part in zip(samples, parts))

    weights, least = start.ravel(), loss(start.ravel())
    for _ in range(STEPS):
        gradient, hessian = prior @ weights, prior.copy()
        for shows, sample in enumerate(samples):
            places = shows * width + sample.used
            slope, curve = sample.slopes(weights.reshape(SHOWS_SETS, width)[shows])
            gradient[places] += slope
            hessian[np.ix_(places, places)] += curve
        step = bounded_minimum(hessian, hessian @ weights - gradient, signs) - weights
        for halvings in range(20):
            tried = weights + step / 2 ** halvings
            if (found := loss(tried)) < least:
                break
        if found > least - 0.01:
            break
        weights, least = tried, found

    fitted: Array = np.zeros((SHOWS_SETS, width))
    for shows, sample in enumerate(samples):
        fitted[shows, sample.used] = weights.reshape(SHOWS_SETS, width)[shows, sample.used]
    return fitted
