import copy

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

from thence import EntailmentClassifier
from thence.logic import read_formula
from thence.rules import Rule

X = [("pug(A)", "dog(A)"), ("pug(A)", "pet(A)"), ("pug(A)", "-pug(A)")] * 6
Y = ["ENTAILMENT", "NEUTRAL", "CONTRADICTION"] * 6


class Doubtful:
    """A KB source that is only an object."""

    def rules(self, pairings):
        rule = Rule("pug", "dog", read_formula("all x.(pug(x) -> dog(x))"), score=0.4)
        return [[rule] for _ in pairings]


def test_cross_validation_fits_what_learns(logic_config):
    sources = [{"name": "handcoded", "extra": ["pug => dog @ 0.4"], "builtin": False}]
    plain = EntailmentClassifier(logic_config, kb_sources=sources)
    assert cross_val_score(plain, X, Y, cv=2) == pytest.approx([2 / 3] * 2)
    learned = plain.set_params(classifier="svm", classifier__cost=100)
    assert cross_val_score(learned, np.array(X), Y, cv=2).tolist() == [1, 1]
    assert copy.deepcopy(learned.fit(X, Y)).predict(X).tolist() == Y


def test_a_grid_reaches_into_components_and_takes_objects(logic_config):
    grid = {"kb_sources": [[], [Doubtful()]], "classifier__threshold": [0.5, 0.3]}
    search = GridSearchCV(EntailmentClassifier(logic_config), grid, cv=2).fit(X, Y)
    assert (search.best_score_, search.best_params_["classifier__threshold"]) == (1, 0.3)
    assert search.best_estimator_.explain(X[:1])[0].rules[0].source == "Doubtful"


def test_what_learns_is_fitted_beside_an_object(logic_config):
    classifier = {"name": "svm", "cost": 100}
    estimator = EntailmentClassifier(logic_config, kb_sources=[Doubtful()], classifier=classifier)
    assert estimator.fit(X, Y).predict(X).tolist() == Y


def test_two_way_numbers(logic_config):
    estimator = EntailmentClassifier(logic_config, labels={0: "entailment", 1: "neutral"})
    pairs = [("pug(A)", "pug(A)"), ("pug(A)", "-pug(A)")]
    assert estimator.fit(pairs, [0, 1]).predict([*pairs, ("pug(", "p")]).tolist() == [0, 1, -1]
    assert estimator.predict_proba(pairs).tolist() == [[1, 0], [0, 1]]


def test_a_failure_is_never_neutral(logic_config):
    estimator = EntailmentClassifier(logic_config).fit(X, Y)
    assert estimator.predict([("pug(", "pug(A)")]).tolist() == ["no_parse"]
    assert np.isnan(estimator.predict_proba([("pug(", "pug(A)")])).all()


def test_wrong_calls(logic_config):
    estimator = EntailmentClassifier(logic_config)
    with pytest.raises(NotFittedError):
        estimator.predict(X)
    with pytest.raises(ValueError, match="y has the label 0"):
        estimator.fit(X[:1], [0])
    with pytest.raises(ValueError, match="pairs, not 'ab'"):
        estimator.fit(["ab"], ["neutral"])
