import numpy as np
import pytest

from thence.problem import Label
from thence_classifiers.neural.encoder import Judgement, Output
from thence_classifiers.neural.head import Evidence, Head


@pytest.fixture(scope="module")
def data():
    """Two kinds of text, in which the same state means opposite things."""
    random = np.random.default_rng(0)
    evidence, labels = [], []
    for kind, sign in random.choice([-1, 1], (1000, 2)):
        manner, state = (random.normal(5 * each, 1, 10).astype("f") for each in (kind, sign))
        output = Output(np.log([0.2, 0.1, 0.7]), manner, state, state)
        evidence.append(Evidence({}, Judgement(output, output, ("text", "hypothesis"), 1)))
        labels.append(Label.ENTAILMENT if kind == sign else Label.NOT_ENTAILMENT)
    return evidence, labels


@pytest.fixture(scope="module")
def head(data, tmp_path_factory):
    path = tmp_path_factory.mktemp("head") / "head.npz"
    Head.fit(*data, identity="ours", kinds=2, cost=1).save(path)
    return Head.load(path)


def test_each_kind_of_text_gets_its_own_weights(head, data):
    evidence, labels = data
    entailed = head.answer(evidence, "ours")[:, 0] > 0.5
    assert entailed.tolist() == [label is Label.ENTAILMENT for label in labels]


def test_the_states_of_another_model_are_not_read(head, data):
    assert head.answer(data[0], "another")[:, 0] == pytest.approx(0.5, abs=0.05)


def test_two_way_labels_leave_contradictions_to_the_model(head, data):
    assert head.answer(data[0], "ours")[:, 1] == pytest.approx(0.7 / 0.8, abs=1e-3)
