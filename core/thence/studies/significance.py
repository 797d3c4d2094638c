"""Bootstrap intervals, and paired tests against the base.

A metric is a function of the means of a few numbers that each problem contributes. So thousands
of resamples are one product of matrices.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Metric: TypeAlias = Callable[[Array], Array]
"""From means, which lie along the last axis, to a score."""

RESAMPLES = 2_000
PERMUTATIONS = 10_000
SEED = 0
_CELLS_AT_ONCE = 2_000_000


def share(means: Array) -> Array:
    """Accuracy, where a problem contributes whether it was answered rightly."""
    return means[..., 0]


def pearson(means: Array) -> Array:
    """Pearson's r, or 0 if it has none. A problem contributes x, y, xx, yy and xy."""
    x, y, xx, yy, xy = np.moveaxis(means, -1, 0)
    variances = np.array([xx - x * x, yy - y * y])
    varies = (variances > 1e-12 * np.array([xx, yy])).all(axis=0)
    return np.where(varies, (xy - x * y) / np.sqrt(np.where(varies, variances.prod(axis=0), 1)), 0)


class Contrast(NamedTuple):
    """A variant's score, and how it stands to the base's."""

    value: float
    interval: list[float]
    difference: float | None = None
    difference_interval: list[float] | None = None
    p_value: float | None = None
    p_adjusted: float | None = None
    """Corrected for the number of variants, by Holm's method."""


def contrasts(metric: Metric, tables: Sequence[Array], base: int | None) -> list[Contrast]:
    """Each table has a row for each problem. `base` is the position of the base's, if any."""
    if not tables:
        return []
    values = [float(metric(table.mean(axis=0))) for table in tables]
    samples = _resampled(metric, tables)
    found = [Contrast(value, _interval(own)) for value, own in zip(values, samples, strict=True)]
    if base is None:
        return found
    others = [position for position in range(len(tables)) if position != base]
    p_values = [paired_test(metric, tables[position], tables[base]) for position in others]
    for position, p_value, p_adjusted in zip(others, p_values, holm(p_values), strict=True):
        found[position] = found[position]._replace(
            difference=values[position] - values[base],
            difference_interval=_interval(samples[position] - samples[base]),
            p_value=p_value,
            p_adjusted=p_adjusted,
        )
    return found


def paired_test(metric: Metric, first: Array, second: Array) -> float:
    """The two-sided p-value, were the two answers to each problem exchangeable.

    For right-or-wrong answers it is exact, and is McNemar's test.
    """
    changes = (first - second)[(first != second).any(axis=1)]
    if not len(changes):
        return 1.0
    if metric is share and (np.abs(changes) == 1).all():
        from scipy.special import bdtr

        won = int((changes > 0).sum())
        return min(1.0, 2 * float(bdtr(min(won, len(changes) - won), len(changes), 0.5)))
    ours, theirs = first.mean(axis=0), second.mean(axis=0)
    observed, random, as_large = abs(metric(ours) - metric(theirs)), np.random.default_rng(SEED), 0
    for rows in _portions(PERMUTATIONS, len(changes)):
        moved = random.integers(2, size=(rows, len(changes)), dtype=bool) @ changes / len(first)
        gaps = np.abs(metric(ours - moved) - metric(theirs + moved))
        as_large += int((gaps >= observed - 1e-12).sum())
    return (as_large + 1) / (PERMUTATIONS + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, position in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[position])
        adjusted[position] = min(highest, 1.0)
    return adjusted


def _resampled(metric: Metric, tables: Sequence[Array]) -> Array:
    """Each table's score on each resample. All get the same resamples, so they can be paired."""
    size, random, scores = len(tables[0]), np.random.default_rng(SEED), []
    for rows in _portions(RESAMPLES, size):
        drawn = random.integers(size, size=(rows, size)) + size * np.arange(rows)[:, None]
        counts = np.bincount(drawn.ravel(), minlength=rows * size).reshape(rows, size).astype(float)
        scores.append([metric(counts @ table / size) for table in tables])
    return np.concatenate(scores, axis=1)


def _portions(total: int, width: int) -> Iterator[int]:
    step = max(1, _CELLS_AT_ONCE // width)
    return (min(step, total - start) for start in range(0, total, step))


def _interval(samples: Array) -> list[float]:
    return [round(float(each), 10) for each in np.percentile(samples, [2.5, 97.5])]
