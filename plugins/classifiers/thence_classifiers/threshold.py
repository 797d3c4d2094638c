"""The label straight from the two probabilities."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import field, frozen, validators

from thence.case import Case, Stage, Verdict
from thence.problem import Label


@frozen
class ThresholdClassifier:
    """Compares P(H) and P(not H) with a threshold. Nothing to fit.

    Entailment wins if both pass it, since a contradiction may rest on an assumed coreference.
    """

    threshold: float = field(default=0.5, validator=[validators.ge(0), validators.lt(1)])
    """What a probability must exceed."""

    needs: ClassVar[Stage] = Stage.INFER

    def classify(self, cases: Sequence[Case]) -> list[Verdict]:
        return [self.verdict(case.p_hypothesis, case.p_negation) for case in cases]

    def verdict(self, p_hypothesis: float, p_negation: float) -> Verdict:
        probabilities = {
            Label.ENTAILMENT: p_hypothesis,
            Label.NEUTRAL: (1 - p_hypothesis) * (1 - p_negation),
            Label.CONTRADICTION: (1 - p_hypothesis) * p_negation,
        }
        if p_hypothesis > self.threshold:
            return Verdict(Label.ENTAILMENT, probabilities)
        if p_negation > self.threshold:
            return Verdict(Label.CONTRADICTION, probabilities)
        return Verdict(Label.NEUTRAL, probabilities)
