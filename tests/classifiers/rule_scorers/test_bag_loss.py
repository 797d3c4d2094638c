import math

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.tree import DecisionTreeRegressor

from thence.candidates import Bag, Claim
from thence.problem import Label
from thence.rules import Relation
from thence_classifiers.rule_scorers.bag_loss import BagLoss
from thence_classifiers.rule_scorers.trees import Trees

A, B, C, D = (Claim(name, Relation.IMPLIES) for name in "abcd")
OPPOSED = Claim("a", Relation.EXCLUDES)


def test_a_proof_needs_all_its_rules_and_an_answer_any_proof():
    loss, _, _ = BagLoss([Bag(Label.ENTAILMENT, ((A, B), (C,)))])(np.zeros(3))
    assert math.exp(-loss) == pytest.approx(1 - (1 - 0.25) * (1 - 0.5))


def test_a_neutral_pair_blames_its_weakest_rule():
    _, (strong, weak), _ = BagLoss([Bag(Label.NEUTRAL, ((A, B),))])(np.array([4.0, 0.0]))
    assert weak > 10 * strong > 0


def test_a_two_way_label_says_nothing_of_contradiction():
    assert BagLoss([Bag(Label.NOT_ENTAILMENT, ((A,),), ((OPPOSED,),))]).claims == [A]


def test_the_gradient_is_that_of_the_loss():
    loss = BagLoss(
        [Bag(Label.CONTRADICTION, ((A, B),), ((OPPOSED, B), (C,))), Bag(Label.ENTAILMENT, ((D,),))]
    )
    point = np.array([0.3, -1.0, 2.0, 0.5, -0.2])
    assert loss(point)[1] == pytest.approx(approx_fprime(point, lambda z: loss(z)[0]), abs=1e-5)


def test_stored_trees_answer_as_the_fitted_ones():
    rows = np.random.default_rng(0).random((200, 4), np.float32)
    fitted = [DecisionTreeRegressor(max_depth=n).fit(rows, rows.prod(axis=1)) for n in (1, 5)]
    trees = Trees.of([(each.tree_, each.tree_.value.ravel()) for each in fitted])
    expected = sum(each.predict(rows) for each in fitted)
    assert Trees.read(trees.arrays("t"), "t").predict(rows) == pytest.approx(expected, abs=1e-5)
