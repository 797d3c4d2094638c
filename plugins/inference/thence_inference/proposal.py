"""The order in which the sampler sets variables, and what it knows when it sets each.

Samples follow one of two guides. Belief propagation at rest is the better one, but on loops it may
settle on one mode and never see another. So the second guide has had only a single round.
"""

import heapq

import numpy as np
from attrs import define, field

from thence_inference.belief_propagation import messages
from thence_inference.factors import FactorGraph
from thence_inference.tables import Table, log_table

SHARES = np.array([0.6, 0.4])
"""Of the samples, for each guide."""


@define
class Outlook:
    """What a factor says of one variable, given its earlier ones and with the later summed out."""

    earlier: list[int]
    table: Table
    """By the variable's value, by guide (one for all if final), and by the values of `earlier`."""
    final: bool
    """No variable comes later, so these are the factor's own log weights."""


@define
class Step:
    variable: int
    outlooks: list[Outlook] = field(factory=list)
    context: list[int] | None = None
    """The earlier variables that decide which of its values lead to a possible world.

    None if no hard factor ties it to a later variable, so that no search is needed.
    """


def proposal(graph: FactorGraph, iterations: int) -> list[Step]:
    steps = {variable: Step(variable) for variable in _order(graph)}
    rank = {variable: position for position, variable in enumerate(steps)}
    guides = [messages(graph.factors, len(rank), rounds) for rounds in (iterations, 1)]
    for position in guides[0]:
        scope, truth, weight = graph.factors[position]
        axes = sorted(range(len(scope)), key=lambda axis: rank[scope[axis]])
        ordered = [scope[axis] for axis in axes]
        received = np.array([guide[position][axes] for guide in guides])
        table = log_table(len(scope), truth, weight).transpose(axes).reshape(1, -1, 2)
        for place in reversed(range(len(scope))):
            by_value = table.transpose(2, 0, 1).copy()
            outlook = Outlook(ordered[:place], by_value, place == len(scope) - 1)
            steps[ordered[place]].outlooks.append(outlook)
            if place:
                summed = np.logaddexp(table[..., 0], table[..., 1] + received[:, place, None])
                table = summed.reshape(len(guides), -1, 2)
    _find_contexts(graph, steps, rank)
    return list(steps.values())


def _order(graph: FactorGraph) -> list[int]:
    """The best connected variables first. On a tree this makes the proposal exact."""
    neighbours = graph.neighbours()
    queue = sorted((len(around), -variable) for variable, around in neighbours.items())
    peeled = []
    while queue:
        variable = -heapq.heappop(queue)[1]
        if variable in neighbours:
            peeled.append(variable)
            for other in neighbours.pop(variable):
                neighbours[other].remove(variable)
                heapq.heappush(queue, (len(neighbours[other]), -other))
    return peeled[::-1]


def _find_contexts(graph: FactorGraph, steps: dict[int, Step], rank: dict[int, int]) -> None:
    """Follow the scopes that eliminating the hard factors, last variable first, would make."""
    scopes: dict[int, set[int]] = {variable: set() for variable in steps}
    for factor in graph.factors:
        if factor.weight is None and factor.scope:
            scopes[max(factor.scope, key=rank.__getitem__)].update(factor.scope)
    tied = set()
    for variable in reversed(steps):
        earlier = scopes.pop(variable) - {variable}
        if variable in tied:
            steps[variable].context = sorted(earlier)
        if earlier:
            latest = max(earlier, key=rank.__getitem__)
            scopes[latest] |= earlier
            tied.add(latest)
