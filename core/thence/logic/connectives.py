"""What the readers of NLTK's and Alchemy's formulas share: precedence, and a limit on depth."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from thence.logic.formulas import And, Formula, Iff, Implies, Or

MAX_DEPTH = 60


class ConnectiveReader(ABC):
    """From the tightest: and, or, implies, iff. Arrows group to the left."""

    depth = 0

    @abstractmethod
    def connective(self, kind: type[And | Or | Implies | Iff]) -> bool:
        """Take the next token if it is this connective."""

    @abstractmethod
    def operand(self) -> Formula:
        """An atom, a negation, a quantified formula, or any formula in brackets."""

    @abstractmethod
    def error(self, cause: str) -> Exception: ...

    def equivalence(self) -> Formula:
        return self._arrows(Iff, self._implication)

    def unit(self) -> Formula:
        self._deepen()
        formula = self.operand()
        self.depth -= 1
        return formula

    def _implication(self) -> Formula:
        return self._arrows(Implies, self._disjunction)

    def _disjunction(self) -> Formula:
        return self._series(Or, self._conjunction)

    def _conjunction(self) -> Formula:
        return self._series(And, self.unit)

    def _arrows(self, join: type[Iff | Implies], side: Callable[[], Formula]) -> Formula:
        formula, depth = side(), self.depth
        while self.connective(join):
            self._deepen()
            formula = join(formula, side())
        self.depth = depth
        return formula

    def _series(self, join: type[And | Or], part: Callable[[], Formula]) -> Formula:
        parts = [part()]
        while self.connective(join):
            parts.append(part())
        return join(tuple(parts)) if len(parts) > 1 else parts[0]

    def _deepen(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"a formula may nest {MAX_DEPTH} deep at most")
