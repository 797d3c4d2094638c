import pytest
from scipy.stats import binomtest

from thence.errors import Status
from thence.evaluation import evaluate
from thence.logic import read_formula
from thence.problem import Label, Problem
from thence.results import Result
from thence.rules import Rule

E, N, C, NOT = Label


def result(gold, answer, defect=None, **more):
    problem = Problem("t", "h", label=gold, defect=defect)
    return Result(problem, Status.OK if answer else Status.INVALID, answer, **more)


def scored(*pairs):
    return evaluate(result(*pair) for pair in pairs)


def test_three_way_scores():
    scores = scored((E, E), (E, N), (N, N), (N, C), (C, C), (C, None), (None, E))
    assert (scores.problems, scores.correct, scores.unlabelled) == (6, 3, 1)
    assert (scores.precision(), scores.recall()) == (2 / 3, 2 / 4)
    assert (scores.precision(C), scores.recall(N)) == (1 / 2, 1 / 2)
    assert scores.to_dict()["confusion"]["contradiction"]["unanswered"] == 1
    assert scores.interval == pytest.approx(binomtest(3, 6).proportion_ci(method="wilson"))


def test_two_way_labels_accept_either_answer_but_not_a_failure():
    scores = scored((NOT, N), (NOT, C), (NOT, E), (NOT, None), (E, E), (E, C))
    assert scores.correct == 3
    assert scores.classes == [E, NOT]
    assert (scores.precision(), scores.precision(NOT)) == (1 / 2, 2 / 3)


def test_a_bad_row_is_wrong_even_if_its_label_is_lost():
    assert scored((E, E), (None, None, "line 2: torn")).accuracy == 0.5


def test_a_source_counts_once_for_a_problem():
    rule = Rule("a", "b", read_formula("p(A)"), source="pets")
    scores = evaluate([result(E, E, rules=(rule, rule)), result(N, N, rejected=(rule,))])
    assert scores.to_dict()["sources"] == {"pets": {"proposed": 2, "used": 1}}


def test_no_problems_have_no_scores():
    assert (scored().accuracy, scored().interval, scored().precision()) == (None, None, None)
