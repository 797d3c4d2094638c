"""Equality: names are distinct unless something says otherwise, and witnesses may be anyone."""

from collections.abc import Iterable

from thence.grounding.clauses import EQUALITY, Clause
from thence.logic import Constant, Witness

OTHER_NAME = "_also/2"
"""Equality between two different terms. That each equals itself has no consequences to draw."""

REFLEXIVITY = Clause((), ((EQUALITY, (0, 0)),), defining=True)
RENAMING = Clause(((EQUALITY, (0, 1)),), ((OTHER_NAME, (0, 1)),), defining=True)
SYMMETRY = Clause(((OTHER_NAME, (0, 1)),), ((EQUALITY, (1, 0)),), defining=True)


def congruence(arities: dict[str, int]) -> list[Clause]:
    """What holds of an individual holds of all that are equal to it."""
    clauses = [RENAMING, SYMMETRY]
    for key, arity in arities.items():
        before = tuple(range(arity))
        for place in before[key == EQUALITY :]:
            after = (*before[:place], arity, *before[place + 1 :])
            body = ((OTHER_NAME, (place, arity)), (key, before))
            clauses.append(Clause(body, ((key, after),), defining=True))
    return clauses


class Names:
    """Knows which names may denote the same individual: those that a formula equates outright."""

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self._aliases: dict[object, set[object]] = {}
        for clause in clauses:
            for key, args in clause.head if EQUALITY in clause.gives else ():
                if key == EQUALITY and all(isinstance(arg, Constant) for arg in args):
                    merged = {name for arg in args for name in self._aliases.get(arg, [arg])}
                    self._aliases |= dict.fromkeys(merged, merged)

    def distinct(self, left: Constant, right: Constant) -> bool:
        if left == right or isinstance(left, Witness) or isinstance(right, Witness):
            return False
        return right not in self._aliases.get(left, ())
