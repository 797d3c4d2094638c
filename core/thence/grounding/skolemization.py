"""Skolemization: a new constant for each individual that a formula says there is."""

from collections.abc import Hashable, Sequence

from thence.grounding.clauses import Clause
from thence.logic import Constant, Witness

MAX_DEPTH = 6
MAX_NESTED = 300


class Witnesses:
    """The values of the Skolem functions, made on demand.

    "Every person knows a person" would make them for ever. So a function may be applied to what
    it made itself only `repeats` times over, no term is deeper than `MAX_DEPTH`, and at most
    `MAX_NESTED` terms are made for individuals that were themselves made for others.
    """

    def __init__(self) -> None:
        self._values: dict[Hashable, tuple[Witness, ...]] = {}
        self._makers: dict[Constant, tuple[Clause, ...]] = {}
        self._nested = 0

    def __call__(
        self, clause: Clause, arguments: Sequence[Constant], repeats: int
    ) -> tuple[Witness, ...] | None:
        """A witness for each fresh variable of the clause, or None at the bound."""
        key = (clause, *arguments)
        if key not in self._values:
            histories = [self._makers.get(argument, ()) for argument in arguments]
            history = max(histories, key=len, default=())
            if len(history) >= MAX_DEPTH or any(each.count(clause) > repeats for each in histories):
                return None
            self._nested += len(history) > 1
            if len(history) > 1 and self._nested > MAX_NESTED:
                return None
            first = len(self._makers)
            made = tuple([Witness(f"_w{first + n}") for n in range(len(clause.fresh))])
            self._makers |= dict.fromkeys(made, (*history, clause))
            self._values[key] = made
        return self._values[key]
