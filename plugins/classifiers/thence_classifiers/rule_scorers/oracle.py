"""The ceiling of any scorer."""

from collections.abc import Sequence

from attrs import frozen

from thence.candidates import Candidate, Scores
from thence.errors import SetupError
from thence.problem import Label

_SURE = 0.99


@frozen
class OracleScorer:
    """For ceiling studies: takes each rule's label from the gold label of its pair."""

    def score(self, candidates: Sequence[Candidate]) -> list[Scores]:
        opposed: set[tuple[int, int]] = set()
        scores = []
        for candidate in candidates:
            label = candidate.problem.label
            if label is None:
                raise SetupError('the rule scorer "oracle" needs a gold label for every problem.')
            pairing = id(candidate.lhs.reading), id(candidate.rhs.reading)
            # Without a negation, one rule of a contradiction excludes and the others imply.
            if label is Label.CONTRADICTION and candidate.may_exclude and pairing not in opposed:
                opposed.add(pairing)
                scores.append(Scores(0.0, _SURE))
            else:
                scores.append(Scores(_SURE if _holds(candidate, label) else 0.0))
        return scores


def _holds(candidate: Candidate, label: Label) -> bool:
    return label is Label.CONTRADICTION or (label is Label.ENTAILMENT and not candidate.refutes)
