"""A linear model of which words matter: those that two texts share, lack, or swap."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thence.vectors import Matrix
from thence_classifiers.similarity.features import Wording

FOLDS = 5
PENALTY = 6.0
SMALLEST_WEIGHT = 0.003
MAX_SWAPS = 36

Terms = Mapping[str, float]


def terms_of(first: Wording, second: Wording) -> Terms:
    terms = {f"- {lemma}": 1.0 for lemma in sorted(set(first.lemmas) ^ set(second.lemmas))}
    terms |= {f"= {lemma}": 0.7 for lemma in sorted(first.content.keys() & second.content.keys())}
    swaps = sorted(map(sorted, itertools.product(first.without(second), second.without(first))))
    if len(swaps) <= MAX_SWAPS:
        terms |= {f"{one} / {other}": 1.5 / math.sqrt(len(swaps)) for one, other in swaps}
    return terms


def word_score(terms: Terms, weights: Terms) -> float:
    return sum(value * weights.get(term, 0.0) for term, value in terms.items())


def fit_weights(
    terms: Sequence[Terms], measures: Matrix, gold: NDArray[np.float64], folds: Sequence[int]
) -> tuple[dict[str, float], NDArray[np.float64]]:
    """The weights, and each pair's score under those of the other folds.

    The measures are fitted beside the words, so the words learn only what those do not explain.
    """
    from scipy.sparse import hstack
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import Ridge

    names = DictVectorizer().fit([*terms, {"": 1.0}])
    words = names.transform(terms)
    scaled = (measures - measures.mean(axis=0)) / (measures.std(axis=0) + 1e-6)
    rows = hstack([words, scaled]).tocsr()

    def fit(used: NDArray[np.bool_]) -> Any:
        ridge = Ridge(PENALTY, solver="sparse_cg").fit(rows[used], gold[used])
        return ridge.coef_[: words.shape[1]]

    scores = np.zeros(len(gold))
    for fold in set(folds):
        held_out = np.equal(folds, fold)
        if not held_out.all():
            scores[held_out] = words[held_out] @ fit(~held_out)
    weights = zip(names.feature_names_, fit(np.ones(len(gold), bool)).tolist(), strict=True)
    return {term: weight for term, weight in weights if abs(weight) >= SMALLEST_WEIGHT}, scores
