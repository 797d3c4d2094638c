"""The values of some variables under which a sum of scores is highest, by variable elimination."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from thence.logic import Term

Binding: TypeAlias = frozenset[tuple[Term, Term]]
Scores: TypeAlias = dict[Binding, float]
"""A function: under some values, the highest score of a binding that agrees with them."""

UNBOUND: Binding = frozenset()


class Summand(NamedTuple):
    variables: Set[Term]
    scores: Scores


class BestBindings:
    """A sentence is nearly a tree, so from its leaves inwards no table grows beyond the facts."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.is_exhaustive = True
        """False once a table was cut down to the `limit`."""

    def of(self, summands: Sequence[Summand], wanted: Set[Term]) -> Scores:
        """The best sum for each binding of the wanted variables, from the highest down."""
        order = [each for each in _from_the_leaves(summands) if each not in wanted]
        places = {variable: place for place, variable in enumerate(order)}
        buckets: list[list[Summand]] = [[] for _ in range(len(order) + 1)]

        def put(summand: Summand) -> None:
            first = min((places.get(each, len(order)) for each in summand.variables), default=-1)
            buckets[first].append(summand)

        for summand in summands:
            put(summand)
        for variable, bucket in zip(order, buckets, strict=False):
            others = {each for summand in bucket for each in summand.variables} - {variable}
            put(Summand(others, self._best(_without(variable, self._total(bucket)))))
        return self._total(buckets[-1])

    def _total(self, summands: Sequence[Summand]) -> Scores:
        total = {UNBOUND: 0.0}
        for summand in sorted(summands, key=lambda each: len(each.variables)):
            total = self._best(self._sums(total, summand.scores))
        return total

    def _sums(self, first: Scores, second: Scores) -> Iterator[tuple[Binding, float]]:
        groups = itertools.product(_by_variables(first).items(), _by_variables(second).items())
        for (our_variables, ours), (their_variables, theirs) in groups:
            shared, index = our_variables & their_variables, defaultdict(list)
            for entry in theirs:
                index[_within(shared, entry[0])].append(entry)
            sums = (
                (binding | other, score + more)
                for binding, score in ours
                for other, more in index[_within(shared, binding)]
            )
            yield from itertools.islice(sums, self.limit)
            self.is_exhaustive &= next(sums, None) is None

    def _best(self, entries: Iterator[tuple[Binding, float]]) -> Scores:
        """A binding is kept only if it does better than leaving its variables open."""
        scores = {UNBOUND: 0.0}
        for binding, score in entries:
            scores[binding] = max(score, scores.get(binding, score))
        better = [entry for entry in scores.items() if entry[1] > scores[UNBOUND]]
        self.is_exhaustive &= len(better) <= self.limit
        return dict(
            [*heapq.nlargest(self.limit, better, itemgetter(1)), (UNBOUND, scores[UNBOUND])]
        )


def _from_the_leaves(summands: Sequence[Summand]) -> list[Term]:
    neighbours: dict[Term, list[Term]] = defaultdict(list)
    for variables in (sorted(each.variables) for each in summands):
        for variable in variables:
            neighbours[variable] += variables
    reached: dict[Term, None] = {}
    for root in neighbours:
        pending = [root]
        for variable in pending:
            if variable not in reached:
                reached[variable] = None
                pending += neighbours[variable]
    return list(reversed(reached))


def _without(variable: Term, scores: Scores) -> Iterator[tuple[Binding, float]]:
    for binding, score in scores.items():
        yield frozenset([pair for pair in binding if pair[0] != variable]), score


def _within(variables: Set[Term], binding: Binding) -> Binding:
    return frozenset([pair for pair in binding if pair[0] in variables]) if variables else UNBOUND


def _by_variables(scores: Scores) -> dict[frozenset[Term], list[tuple[Binding, float]]]:
    groups = defaultdict(list)
    for entry in scores.items():
        groups[frozenset([variable for variable, _ in entry[0]])].append(entry)
    return groups
