"""Multiple-instance learning: the likelihood of the pairs' labels, given the rules' log odds.

A proof holds if all its claims do, and an answer follows if any of its proofs holds. So an
entailment raises all the rules of a proof, and a neutral pair mostly lowers its weakest rule.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, log_expit

from thence.candidates import Bag, Claim
from thence.problem import Label

Numbers: TypeAlias = NDArray[np.float64]

_TINY = 1e-9


class BagLoss:
    """Each bag asks up to two questions: whether H follows, and whether not-H does."""

    def __init__(self, bags: Sequence[Bag]) -> None:
        numbers: dict[Claim, int] = {}
        proofs: list[list[int]] = []
        questions: list[range] = []
        targets: list[bool] = []
        owners: list[int] = []
        for position, bag in enumerate(bags):
            asked = {Label.ENTAILMENT: bag.entailing}
            if bag.label is not Label.NOT_ENTAILMENT:
                asked[Label.CONTRADICTION] = bag.contradicting
            for label, ways in asked.items():
                if ways:
                    questions.append(range(len(proofs), len(proofs) + len(ways)))
                    proofs += [[numbers.setdefault(c, len(numbers)) for c in way] for way in ways]
                    targets.append(bag.label is label)
            owners += [position] * (len(numbers) - len(owners))
        self.claims = list(numbers)
        self.owners = np.array(owners, int)
        """For each claim, the position of its bag."""
        self._proofs = incidence(proofs, len(numbers))
        self._questions = incidence(questions, len(proofs))
        self._targets = np.array(targets, bool)
        self._first_claims = np.array([proofs[each[0]][0] for each in questions], int)

    def __call__(
        self, log_odds: Numbers, used: NDArray[np.bool_] | None = None
    ) -> tuple[float, Numbers, Numbers]:
        """The negative log likelihood, and for each claim its gradient and curvature.

        With `used`, only the bags of those claims count.
        """
        weights = 1.0 if used is None else used[self._first_claims]
        holds = np.minimum(np.exp(self._proofs @ log_expit(log_odds)), 1 - _TINY)
        log_fails = np.minimum(self._questions @ np.log1p(-holds), -_TINY)
        odds = np.expm1(-log_fails)
        loss = -np.sum(weights * np.where(self._targets, np.log(odds) + log_fails, log_fails))

        def spread(by_question: Numbers, power: int) -> Numbers:
            by_proof = (self._questions.T @ (weights * by_question)) * (
                holds / (1 - holds)
            ) ** power
            by_claim: Numbers = (self._proofs.T @ by_proof) * expit(-log_odds) ** power
            return by_claim

        return float(loss), spread(np.where(self._targets, -1 / odds, 1.0), 1), spread(1 / odds, 2)


def incidence(rows: Sequence[Sequence[int]], width: int) -> "sparse.csr_matrix":
    """A matrix with a 1 in each row for each of its numbers."""
    columns = np.array([column for row in rows for column in row], int)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((np.ones(len(columns)), columns, starts), (len(rows), width))
