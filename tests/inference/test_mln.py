import random

import pytest

from thence.errors import InconsistentError
from thence.logic import Atom, Iff
from thence.theory import Weighted
from thence_inference.mln import MarkovLogicEngine


def probabilities(formulas, queries):
    estimates = MarkovLogicEngine().solve(formulas, queries)
    assert all(estimate.exact for estimate in estimates)
    return [estimate.probability for estimate in estimates]


@pytest.mark.parametrize("seed", range(150))
def test_equals_enumeration(networks, seed):
    formulas, queries = networks.random(seed)
    expected = networks.enumerate(formulas, queries)
    if expected is None:
        with pytest.raises(InconsistentError):
            probabilities(formulas, queries)
    else:
        assert probabilities(formulas, queries) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(50))
def test_rule_atoms_and_definitions_equal_enumeration(networks, seed):
    rng = random.Random(seed)
    pool = [Atom(f"rule{number}") for number in range(5)]
    formulas = [Weighted(atom, rng.uniform(-3, 3)) for atom in pool]
    for number in range(seed % 4):
        body = networks.formula(rng, pool, 2)
        pool.append(Atom(f"derived{number}"))
        formulas.append(Weighted(Iff(pool[-1], body)))
    rng.shuffle(formulas)
    queries = [networks.formula(rng, pool, depth) for depth in range(4)]
    expected = networks.enumerate(formulas, queries)
    assert probabilities(formulas, queries) == pytest.approx(expected, abs=1e-9)
