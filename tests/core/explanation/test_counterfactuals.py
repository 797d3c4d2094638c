import pytest

import thence
from thence.explanation.counterfactuals import assumption, effects


@pytest.fixture(scope="module")
def english():
    return thence.load("strict", kb_sources=[])


def test_each_effect_is_measured(logic_pipeline):
    pipeline = logic_pipeline.with_rules("pug => dog @ 0.9", "pug => pet @ 0.5", "pet => dog @ 0.6")
    result = pipeline.entail("pug(A)", "dog(A)")
    (effect,) = effects(result, pipeline)
    assert (str(effect.rule), result.p_hypothesis) == ("pug => dog", pytest.approx(0.93))
    assert (effect.without.label, effect.without.p_hypothesis) == ("neutral", pytest.approx(0.3))


def test_a_neutral_answer_names_the_rule_that_was_too_weak(logic_pipeline):
    pipeline = logic_pipeline.with_rules("pug => dog @ 0.3")
    (effect,) = effects(pipeline.entail("pug(A)", "dog(A)"), pipeline)
    assert (str(effect.rule), effect.without.p_hypothesis) == ("pug => dog", 0)


@pytest.mark.parametrize(
    ("text", "hypothesis", "rules", "label"),
    [
        ("A man strums a guitar.", "A man plays a guitar.", {"strum => play"}, "entailment"),
        ("No man is playing.", "A man is strumming.", {"strum => play"}, "contradiction"),
        ("Kim sings. No man is playing.", "No man is strumming.", {"strum => play"}, "entailment"),
        ("A man is surfing.", "A man is riding a wave.", {"surf => ride a wave"}, "entailment"),
        (
            "A tot is napping.",
            "A child is sleeping.",
            {"tot => child", "nap => sleep"},
            "entailment",
        ),
    ],
)
def test_an_assumption_does_what_it_says_once_pasted(
    english, write, text, hypothesis, rules, label
):
    found = assumption(english.entail(text, hypothesis), english)
    assert (set(found.rules), found.result.label) == (rules, label)
    source = {"name": "handcoded", "path": write("rules.yaml", found.as_yaml)}
    assert english.with_options(kb_sources=[source]).entail(text, hypothesis).label == label


def test_where_words_will_not_do_it_is_a_formula(logic_pipeline):
    result = logic_pipeline.entail("exists x.dog(x)", "exists x y.(dog(x) & has(x,y) & tail(y))")
    assert assumption(result, logic_pipeline).rules == (
        "all x.(dog(x) -> exists w1.(has(x,w1) & tail(w1)))",
    )


def test_a_guess_that_changes_nothing_is_not_offered(logic_pipeline):
    for text, hypothesis in [("pug(A)", "all x.pug(x)"), ("pug(A)", "pug(A)")]:
        assert assumption(logic_pipeline.entail(text, hypothesis), logic_pipeline) is None
