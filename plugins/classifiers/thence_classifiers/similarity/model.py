"""What the regressor learns, and how: a few tables of words, and boosted trees."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from thence.vectors import Matrix
from thence_classifiers.rule_scorers.trees import Trees
from thence_classifiers.similarity.features import Wording

LEARNING_RATE = 0.04
DEPTH = 6
SMALLEST_LEAF = 10
FEATURES_PER_SPLIT = 0.3


class Model(NamedTuple):
    features: list[str]
    scale: tuple[float, float]
    mean: float
    rarities: Mapping[str, float]
    word_weights: Mapping[str, float]
    trees: Trees

    def arrays(self) -> dict[str, Any]:
        tables = {"rarities": self.rarities, "word_weights": self.word_weights}
        return {
            "features": np.array(self.features, str),
            "scale": self.scale,
            "mean": self.mean,
            **{f"{name}_keys": np.array(list(table), str) for name, table in tables.items()},
            **{name: np.array(list(table.values()), np.float32) for name, table in tables.items()},
            **self.trees.arrays("trees"),
        }

    @classmethod
    def read(cls, arrays: Mapping[str, Any]) -> "Model":
        def table(name: str) -> dict[str, float]:
            values = arrays[name].astype(float).tolist()
            return dict(zip(arrays[f"{name}_keys"].tolist(), values, strict=True))

        low, high = map(float, arrays["scale"])
        tables = table("rarities"), table("word_weights")
        trees = Trees.read(arrays, "trees")
        return cls(arrays["features"].tolist(), (low, high), float(arrays["mean"]), *tables, trees)

    def predict(self, one_way: Matrix, other_way: Matrix) -> NDArray[np.float64]:
        """The mean over both orders of the texts, so that their order cannot matter."""
        both = self.trees.predict(one_way).astype(float) + self.trees.predict(other_way)
        scores: NDArray[np.float64] = np.clip(self.mean + both / 2, *self.scale)
        return scores


def rarities(texts: Sequence[Wording]) -> dict[str, float]:
    """Each word's inverse document frequency, beside that of a word that was never seen."""
    counts = Counter(lemma for text in texts for lemma in dict.fromkeys(text.lemmas))
    size = len(texts) + 1
    return {lemma: math.log(size / count) / math.log(size) for lemma, count in counts.items()}


def boost(rows: Matrix, targets: NDArray[np.float64], rounds: int, seed: int) -> Trees:
    """Gradient boosting of the squared error, with trees that draw their thresholds at random."""
    from sklearn.tree import DecisionTreeRegressor

    residuals, random, grown = targets.copy(), np.random.RandomState(seed), []
    for _ in range(rounds):
        tree = DecisionTreeRegressor(
            splitter="random",
            max_depth=DEPTH,
            min_samples_leaf=SMALLEST_LEAF,
            max_features=FEATURES_PER_SPLIT,
            random_state=random,
        ).fit(rows, residuals)
        values = LEARNING_RATE * tree.tree_.value[:, 0, 0]
        residuals -= values[tree.apply(rows)]
        grown.append((tree.tree_, values))
    return Trees.of(grown)
