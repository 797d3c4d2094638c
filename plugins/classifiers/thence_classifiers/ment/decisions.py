"""The ways of deciding, and the threshold that is best for some labelled problems."""

import itertools
from collections.abc import Iterable
from enum import StrEnum


class Decision(StrEnum):
    VETOES = "vetoes"
    """Yes, unless a heuristic says no."""
    ALL_ALIGNED = "all_aligned"
    """No, unless every content word is aligned and no heuristic says no."""
    THRESHOLD = "threshold"
    """The authors' run 2: the heuristics vote, and where none applies, similarity decides."""
    MAXENT = "maxent"
    """Their run 1: weights for the heuristics, their parts and the measures of similarity."""
    COMBINED = "combined"
    """No if a heuristic says so, and otherwise weights that were fitted on such problems."""


def best_threshold(examples: Iterable[tuple[float, bool]]) -> float:
    """The threshold that answers most of these (similarity, is entailed) pairs right."""
    best, most, gain = 0.0, 0, 0
    groups = itertools.groupby(sorted(examples), key=lambda example: example[0])
    steps = [(value, sum(-1 if yes else 1 for _, yes in group)) for value, group in groups]
    for (value, step), (following, _) in itertools.pairwise([*steps, (1.0, 0)]):
        gain += step
        if gain > most:
            best, most = (value + following) / 2, gain
    return best
