from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.svm import SVC

from thence.case import Case
from thence.errors import SetupError
from thence.problem import Label, Problem
from thence_classifiers.svm import FILE, Machine, SvmClassifier, features

E, N, C, NOT = Label


def case(label, *probabilities):
    pairings = tuple(SimpleNamespace(p_hypothesis=h, p_negation=n) for h, n in probabilities)
    return Case(Problem("t", "h", label=label), pairings)


def fitted(*cases):
    classifier = SvmClassifier()
    classifier.fit(cases * 10)
    return classifier


def labels(classifier, *probabilities):
    return [each.label for each in classifier.classify([case(None, p) for p in probabilities])]


def test_numpy_alone_gives_the_margins_of_libsvm():
    random = np.random.default_rng(0)
    rows = random.random((60, 6))[random.integers(60, size=300)]
    yes = rows[:, 0] + random.normal(0, 0.2, 300) > 0.5
    machine = Machine.fit(rows.tolist(), yes.tolist(), cost=1)
    p = np.array(machine.probabilities(rows.tolist()))
    expected = SVC(gamma="auto").fit(rows, yes).decision_function(rows)
    assert np.log(p / (1 - p)) / machine.slope == pytest.approx(expected, abs=0.01)


def test_pairings_are_pooled():
    assert features(case(None, (1, 0), (0, 0.5))) == [1, 0, 0.5, 0.5, 0, 0.25]


def test_it_learns_a_low_threshold_and_keeps_it(tmp_path):
    fitted(case(E, (0.45, 0)), case(N, (0, 0)), case(C, (0, 0.45))).save(tmp_path)
    loaded = SvmClassifier()
    loaded.load(tmp_path)
    assert labels(loaded, (0.45, 0), (0, 0), (0, 0.45)) == [E, N, C]


def test_two_way_labels_still_give_three_answers():
    classifier = fitted(case(E, (1, 0)), case(NOT, (0, 0)))
    assert labels(classifier, (1, 0), (0, 0), (0, 1)) == [E, N, C]


@pytest.mark.parametrize(
    ("old", "new"),
    [('"format": 1', '"format": 9'), ("[[", "[[7, "), ("entailment", "x"), ("}}}", "")],
)
def test_a_damaged_model_is_refused(tmp_path, old, new):
    fitted(case(E, (1, 0)), case(N, (0, 0))).save(tmp_path)
    path = tmp_path / FILE
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(SetupError, match="not a usable model"):
        SvmClassifier().load(tmp_path)
