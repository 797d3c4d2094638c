import itertools
import statistics

import pytest

from thence.errors import InconsistentError, TooLargeError
from thence.logic import TRUE, Atom, Iff, Not, Or, read_formula
from thence.theory import Weighted
from thence_inference.mln import MarkovLogicEngine
from thence_inference.samplesearch import SampleSearchEngine


@pytest.mark.parametrize("seed", range(50))
def test_comes_close_to_exact_inference(networks, seed):
    formulas, queries = networks.random(seed, size=12)
    try:
        exact = MarkovLogicEngine().solve(formulas, queries)
    except InconsistentError:
        with pytest.raises(InconsistentError):
            SampleSearchEngine().solve(formulas, queries)
        return
    for found, expected in zip(SampleSearchEngine().solve(formulas, queries), exact, strict=True):
        assert found.probability == pytest.approx(expected.probability, abs=0.02)
        assert not found.exact


def test_search_finds_the_two_worlds_among_a_million_million():
    chain = [Atom(f"a{n}") for n in range(40)]
    formulas = [Weighted(Iff(a, Not(b))) for a, b in itertools.pairwise([*chain, chain[0]])]
    formulas.append(Weighted(chain[7], 1.0))
    found = SampleSearchEngine().solve(formulas, [chain[21], Iff(chain[0], chain[1])])
    assert [each.probability for each in found] == [pytest.approx(0.731, abs=0.02), 0]


def test_the_seed_decides_and_the_standard_error_matches_the_spread():
    formulas = [Weighted(read_formula(text), 1.5) for text in ("a <-> b", "b <-> c", "c <-> -a")]
    formulas.append(Weighted(read_formula("a | c")))
    runs = [
        SampleSearchEngine(samples=500, seed=seed).solve(formulas, [Atom("b")])[0]
        for seed in [0, *range(60)]
    ]
    assert runs[0] == runs[1] != runs[2]
    spread = statistics.stdev(run.probability for run in runs)
    assert statistics.mean(run.standard_error for run in runs) == pytest.approx(spread, rel=0.3)


def test_it_is_never_exact(entailment):
    engine = SampleSearchEngine()
    assert not engine.solve([], [TRUE])[0].exact
    [found] = engine.infer([entailment("p(A)", "q(A)", [(0.8, "all x.(p(x) -> q(x))")])])
    assert found.probability == pytest.approx(0.8, abs=0.02)
    assert found.standard_error > 0


def test_samples_that_are_worth_nothing_are_refused():
    hubs, spokes = [[Atom(f"{name}{n}") for n in range(40)] for name in "ab"]
    formulas = [Weighted(Or((a, b)), -2.0) for a in hubs for b in spokes]
    formulas += [Weighted(atom, 30.0) for atom in hubs + spokes]
    formulas += [Weighted(Iff(*pair), -9.0) for pair in itertools.combinations(hubs, 2)]
    with pytest.raises(TooLargeError, match="too hard to sample"):
        SampleSearchEngine(samples=100, iterations=0).solve(formulas, [hubs[0]])


def test_it_finds_the_mode_that_belief_propagation_misses():
    clique = [Atom(f"a{n}") for n in range(8)]
    formulas = [Weighted(Iff(*pair), 3.0) for pair in itertools.combinations(clique, 2)]
    [found] = SampleSearchEngine().solve([*formulas, Weighted(clique[3], 1.0)], clique[:1])
    assert found.probability == pytest.approx(0.731, abs=0.02)
