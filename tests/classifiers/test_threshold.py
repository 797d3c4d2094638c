import pytest

from thence_classifiers.threshold import ThresholdClassifier


@pytest.mark.parametrize(
    ("p_hypothesis", "p_negation", "threshold", "label"),
    [
        (1, 1, 0.5, "entailment"),
        (0.2, 0.9, 0.5, "contradiction"),
        (0.5, 0.5, 0.5, "neutral"),
        (0.8, 0, 0.9, "neutral"),
    ],
)
def test_labels(p_hypothesis, p_negation, threshold, label):
    assert ThresholdClassifier(threshold).verdict(p_hypothesis, p_negation).label == label


def test_a_contradiction_takes_its_share_of_what_is_not_entailed():
    expected = {"entailment": 0.2, "contradiction": 0.6, "neutral": 0.2}
    assert ThresholdClassifier().verdict(0.2, 0.75).probabilities == pytest.approx(expected)
