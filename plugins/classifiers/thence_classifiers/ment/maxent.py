"""A yes-or-no maximum entropy model over named features, as plain numbers."""

import math
from collections.abc import Mapping, Sequence

from attrs import field, frozen


def finite(value: float) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError("a number is missing or infinite")
    return number


def _finite_weights(weights: Mapping[str, float]) -> dict[str, float]:
    return {name: finite(weight) for name, weight in weights.items()}


@frozen
class MaxEnt:
    weights: Mapping[str, float] = field(converter=_finite_weights)
    intercept: float = field(converter=finite)

    @classmethod
    def fit(cls, rows: Sequence[Mapping[str, float]], yes: Sequence[bool], cost: float) -> "MaxEnt":
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        table = DictVectorizer(sparse=False)
        model = LogisticRegression(C=cost, max_iter=2000).fit(table.fit_transform(rows), yes)
        weights = dict(zip(table.feature_names_, model.coef_[0].round(6), strict=True))
        return cls(weights, model.intercept_[0])

    def probability(self, row: Mapping[str, float]) -> float:
        terms = (self.weights.get(name, 0.0) * value for name, value in row.items())
        return (1 + math.tanh((self.intercept + sum(terms)) / 2)) / 2
