"""Grounding a batch of theories, so that queries about one network are answered together."""

from collections.abc import Callable, Sequence

from attrs import evolve

from thence.grounding import ground
from thence.logic import Formula
from thence.theory import Estimate, Network, Theory, Weighted

Solve = Callable[[Sequence[Weighted], Sequence[Formula]], Sequence[Estimate]]


def answer(
    theories: Sequence[Theory], solve: Solve, grounder: Callable[[Theory], Network] = ground
) -> list[Estimate]:
    """Call `solve` once for each distinct set of ground formulas, with all its queries."""
    networks = [grounder(theory) for theory in theories]
    groups: dict[int, list[int]] = {}
    for position, network in enumerate(networks):
        groups.setdefault(id(network.formulas), []).append(position)
    estimates: dict[int, Estimate] = {}
    for group in groups.values():
        solved = solve(networks[group[0]].formulas, [networks[each].query for each in group])
        estimates.update(zip(group, solved, strict=True))
    return [
        estimates[position] if network.exact else evolve(estimates[position], exact=False)
        for position, network in enumerate(networks)
    ]
