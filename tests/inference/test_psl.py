import itertools
import random
import shutil

import pytest

from thence.errors import InconsistentError
from thence.logic import Atom, Not, Or, read_formula
from thence.standalone import Model
from thence.theory import Weighted
from thence_inference.mln import MarkovLogicEngine
from thence_inference.psl import SoftLogicEngine

PLAYS = "exists x e y.(man(x) & play(e) & agent(e,x) & patient(e,y) & {}(y))"


def truths(formulas, queries, **options):
    stated = [Weighted(read_formula(text), weight) for weight, text in formulas]
    estimates = SoftLogicEngine(**options).solve(stated, list(map(read_formula, queries)))
    return pytest.approx([each.probability for each in estimates], abs=1e-4)


def averaged(theory, **options):
    return SoftLogicEngine(conjunction="average", **options).infer([theory])[0]


def test_linear_hinges_take_a_side_and_squared_ones_compromise():
    program = [(3.0, "a"), (1.0, "-a")]
    assert truths(program, ["a"]) == [1]
    assert truths(program, ["a"], hinges="squared") == [0.75]


def test_hard_constraints_hold_and_queries_follow_lukasiewicz():
    program = [(None, "a | b"), (1.0, "-a"), (3.0, "-b")]
    queries = ["a", "b", "a & b", "a | b", "a -> b", "a <-> b", "unmentioned"]
    assert truths(program, queries, hinges="squared") == [0.75, 0.25, 0, 1, 0.5, 0.5, 0.5]


def test_a_formula_is_as_true_as_its_worst_clause():
    program = [(None, "a"), (2.0, "a -> b & c"), (1.0, "-b"), (1.0, "-c")]
    assert truths(program, ["b", "c"], hinges="squared") == [0.5, 0.5]


def test_a_negative_weight_is_a_weight_on_the_negation():
    assert truths([(-3.0, "a & b"), (1.0, "a"), (2.0, "b")], ["a", "b"]) == [0, 1]


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_only_the_ratios_of_weights_matter(scale):
    program = [(2 * scale, "a"), (scale, "a -> b"), (scale, "-b")]
    assert truths(program, ["a", "b"], hinges="squared") == [0.8, 0.4]


def test_unsatisfiable_hard_formulas_are_named():
    with pytest.raises(InconsistentError, match="a -> b"):
        truths([(None, "a"), (None, "a -> b"), (None, "-b")], ["a"])


def test_averaging_lets_part_of_a_body_count():
    rules = [(2.0, "p(x) & q(x) -> r(x)"), (1.0, "-r(x)")]
    model = Model.from_formulas(rules, ["p(A)", "-q(A)"])
    assert model.probability("r(A)", "psl") == pytest.approx(0, abs=1e-4)
    found = model.infer(["r(A)", "p(A) & r(A)"], {"name": "psl", "conjunction": "average"})
    assert [each.probability for each in found.values()] == pytest.approx([0.5, 0.75], abs=1e-4)


@pytest.mark.skipif(not shutil.which("java"), reason="pslpython needs Java")
@pytest.mark.parametrize(
    ("seed", "hinges"), [(n, h) for n in range(4) for h in ("linear", "squared")]
)
def test_agrees_with_pslpython(peers, seed, hinges):
    pytest.importorskip("pslpython")
    rng = random.Random(seed)
    pool = [Atom(f"a{n}") for n in range(6)]

    def clause(size):
        return Or(tuple(rng.choice([a, Not(a)]) for a in rng.sample(pool, size)))

    clauses = [Weighted(each, rng.uniform(0.2, 2)) for a in pool for each in (a, Not(a))]
    clauses += [Weighted(clause(rng.choice([2, 3])), rng.uniform(0.5, 3)) for _ in range(8)]
    clauses += [Weighted(clause(2)) for _ in range(2)]
    precise = {"admmreasoner.epsilonabs": 1e-7, "admmreasoner.epsilonrel": 1e-6}
    expected = peers.clauses_in_pslpython(clauses, hinges == "squared", precise)
    found = SoftLogicEngine(hinges).solve(clauses, pool)
    assert [each.probability for each in found] == pytest.approx(
        [expected[atom] for atom in pool], abs=1e-2
    )


@pytest.mark.parametrize("p", [0.1, 0.6, 0.95])
@pytest.mark.parametrize("head", ["q(x)", "q(x) & r(x) & s(x)"])
def test_one_rule_gives_its_probability(entailment, p, head):
    theory = entailment("p(A)", f"exists x.({head})", [(p, f"all x.(p(x) -> ({head}))")])
    assert SoftLogicEngine().infer([theory])[0].probability == pytest.approx(p)


def test_rules_in_a_row_lose_truth_and_the_best_of_two_ways_counts(entailment):
    rules = [(0.9, "all x.(p(x) -> q(x))"), (0.8, "all x.(q(x) -> r(x))")]
    theories = [
        entailment("p(A)", "r(A)", [*rules, (direct, "all x.(p(x) -> r(x))")])
        for direct in (0.6, 0.75)
    ]
    found = SoftLogicEngine().infer(theories)
    assert [each.probability for each in found] == pytest.approx([0.7, 0.75])


@pytest.mark.parametrize("p", [0.6, 0.9, 0.97])
def test_soft_priors_are_on_the_scale_of_markov_logic(entailment, p):
    theory = entailment("p(A)", "q(A)", [(p, "all x.(p(x) -> q(x))")], closed_world=False)
    [soft], [exact] = SoftLogicEngine().infer([theory]), MarkovLogicEngine().infer([theory])
    assert soft.probability == pytest.approx(exact.probability, abs=0.1)


def test_averaging_gives_the_share_of_the_query_that_is_met(entailment):
    text, query = PLAYS.format("guitar"), PLAYS.format("flute")
    assert averaged(entailment(text, text)).probability == 1
    assert averaged(entailment(text, query)).probability == pytest.approx(0.05 + 0.95 * 2 / 3)
    assert averaged(entailment(text, query), role_weight=0).probability == pytest.approx(2 / 3)
    similar = entailment(text, query, [(0.4, "all x.(guitar(x) -> flute(x))")])
    assert averaged(similar).probability == pytest.approx(0.05 + 0.95 * 2.4 / 3)
    assert averaged(entailment("cat(A)", query)).probability == 0


def test_an_averaged_variable_has_one_value(entailment):
    theory = entailment("old(A) & man(A) & tall(B)", "exists x.(old(x) & tall(x) & man(x))")
    assert averaged(theory).probability == pytest.approx(2 / 3)


def test_an_averaged_negation_counts_only_where_it_follows(entailment):
    query = "exists x.(man(x) & old(x) & -sleep(x))"
    assert averaged(entailment("man(A)", query)).probability == pytest.approx(1 / 3)
    text = "man(A) & man(B) & -sleep(B)"
    assert averaged(entailment(text, query)).probability == pytest.approx(2 / 3)


def test_the_grounding_limit_keeps_the_best_and_says_so(entailment):
    text = "p(A) & q(A) & p(B) & r(B) & s(B)"
    theory = entailment(text, "exists x.(p(x) & q(x) & r(x) & s(x))")
    whole, cut = averaged(theory), averaged(theory, grounding_limit=1)
    assert (whole.probability, whole.exact) == (0.75, True)
    assert (cut.probability, cut.exact) == (0.5, False)


@pytest.mark.parametrize("seed", range(30))
def test_averaging_equals_the_best_of_all_groundings(entailment, seed):
    rng = random.Random(seed)

    def some_atoms(terms, count):
        names = rng.choices(["p", "q", "left", "right"], k=count)
        return [f"{n}({','.join(rng.choices(terms, k=1 if len(n) == 1 else 2))})" for n in names]

    facts, wanted = some_atoms("ABC", 7), some_atoms("xyzA", 5)
    groundings = (
        str.maketrans("xyz", "".join(each)) for each in itertools.product("ABC", repeat=3)
    )
    best = max(sum(atom.translate(values) in facts for atom in wanted) for values in groundings)
    theory = entailment(" & ".join(facts), f"exists x y z.({' & '.join(wanted)})")
    assert averaged(theory).probability == pytest.approx(best / len(wanted))


def test_without_polarity_a_denial_matches_what_it_denies(entailment):
    theory = entailment("-" + PLAYS.format("guitar"), PLAYS.format("flute"))
    assert averaged(theory).probability == 0
    assert averaged(theory, polarity=False).probability == pytest.approx(0.05 + 0.95 * 2 / 3)


def test_under_soft_priors_silence_does_not_prove_a_long_negation(entailment):
    theory = entailment("cat(A)", "-" + PLAYS.format("flute"), closed_world=False)
    assert SoftLogicEngine().infer([theory])[0].probability < 0.5
