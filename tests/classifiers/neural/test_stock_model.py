"""The real model, which is fetched at first use."""

import pytest

import thence

pytest.importorskip("torch")
pytest.importorskip("transformers")

NEWS = (
    "Shares in the carmaker slid on Tuesday after its chief executive, Lena Ortiz, told reporters "
    "in Lima that she would be stepping down with immediate effect."
)


@pytest.fixture(scope="module")
def hybrid():
    return thence.load("hybrid")


def test_the_preset_estimates_on_news_and_keeps_the_logic_under_negation(hybrid):
    result = hybrid.entail(NEWS, "The head of a car company announced her resignation.")
    assert (result.label, result.details["basis"]) == ("entailment", "estimated")
    assert hybrid.entail(NEWS, "The carmaker hired a new chief in Quito.").label != "entailment"
    result = hybrid.entail("The girl does not own a poodle.", "The girl does not own a dog.")
    assert result.label != "entailment"


def test_the_end_of_a_long_text_is_read(hybrid):
    text = "The weather stayed dry all week, and the river was low. " * 45 + NEWS
    result = hybrid.entail(text, "Lena Ortiz talked to journalists.")
    assert result.details["windows"] > 1
    assert result.details["cross_encoder"]["entailment"] > 0.5


def test_its_knowledge_enters_a_proof_as_a_rule():
    source = {"name": "resolution", "scorer": "cross_encoder"}
    pipeline = thence.load("default", kb_sources=[source])
    result = pipeline.entail("No animal is barking.", "No puppy is barking.")
    assert result.label == "entailment"
    assert [(rule.lhs, rule.rhs, rule.weight > 0) for rule in result.rules] == [
        ("puppy", "animal", True)
    ]
    assert pipeline.entail("No puppy is barking.", "No animal is barking.").label == "neutral"
