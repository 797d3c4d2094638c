"""The `mln` engine."""

from collections.abc import Sequence, Set

from attrs import field, frozen, validators

from thence.errors import TooLargeError
from thence.interfaces import Feature
from thence.logic import Formula
from thence.theory import Estimate, Theory, Weighted
from thence_inference.batching import answer
from thence_inference.factors import FactorGraph
from thence_inference.independent import EntangledError, IndependentAtoms
from thence_inference.propositional import as_constant
from thence_inference.reduction import Task, tasks

_CERTAIN = {True: Estimate(1.0), False: Estimate(0.0)}


@frozen
class MarkovLogicEngine:
    """Exact Markov logic, which hands over to SampleSearch where a network is too wide."""

    max_width: int = field(default=22, validator=[validators.ge(0), validators.le(26)])
    """The most neighbours that a variable may have when it is eliminated."""

    @property
    def supports(self) -> Set[Feature]:
        return frozenset(Feature)

    def infer(self, theories: Sequence[Theory]) -> Sequence[Estimate]:
        return answer(theories, self.solve)

    def solve(self, formulas: Sequence[Weighted], queries: Sequence[Formula]) -> list[Estimate]:
        """The probability of each query in one ground network."""
        try:
            network = IndependentAtoms(formulas)
        except EntangledError:
            return self._solve_entangled(formulas, queries)
        return [self._solve_independent(network, formulas, query) for query in queries]

    def _solve_independent(
        self, network: IndependentAtoms, formulas: Sequence[Weighted], query: Formula
    ) -> Estimate:
        if (value := as_constant(query)) is not None:
            return _CERTAIN[value]
        try:
            return Estimate(network.probability(query))
        except EntangledError:
            return self._solve_entangled(formulas, [query])[0]

    def _solve_entangled(
        self, formulas: Sequence[Weighted], queries: Sequence[Formula]
    ) -> list[Estimate]:
        estimates: dict[int, Estimate] = {}
        for task in tasks(formulas, queries):
            estimates.update(zip(task.queries, self._eliminate(task), strict=True))
        return [estimates[position] for position in range(len(queries))]

    def _eliminate(self, task: Task) -> list[Estimate]:
        values = [as_constant(query) for query in task.queries.values()]
        if values[0] is not None:
            return [_CERTAIN[values[0]]]

        from thence_inference import elimination

        graph = FactorGraph(task.formulas)
        wanted = [graph.variable(query) for query in task.queries.values()]
        steps = elimination.plan(graph, self.max_width)
        if steps is None:
            raise TooLargeError("the network is too wide for exact inference.")
        return [Estimate(each) for each in elimination.marginals(graph, steps, wanted)]
