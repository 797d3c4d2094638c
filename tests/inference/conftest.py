"""Random ground networks, and the answers that brute force gives for them."""

import itertools
import math
import random
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from thence.logic import And, Atom, Iff, Implies, Not, Or, atoms, read_formula
from thence.theory import Role, Theory, Weighted, World


class Networks:
    @staticmethod
    def formula(rng, pool, depth):
        if depth == 0 or rng.random() < 0.15:
            atom = rng.choice(pool)
            return Not(atom) if rng.random() < 0.4 else atom
        kind = rng.choice([And, Or, Or, Implies, Iff, Not])
        count = {Not: 1, Implies: 2, Iff: 2}.get(kind) or rng.randint(2, 4)
        parts = [Networks.formula(rng, pool, depth - 1) for _ in range(count)]
        return kind(tuple(parts)) if kind in (And, Or) else kind(*parts)

    @staticmethod
    def random(seed, size=8):
        """Formulas, about a quarter of them hard, and queries: every atom and two formulas."""
        rng = random.Random(seed)
        pool = [Atom(f"a{number}") for number in range(size)]
        formulas = [
            Weighted(
                Networks.formula(rng, pool, rng.choice([0, 1, 1, 1, 2, 3])),
                None if rng.random() < 0.25 else rng.uniform(-3, 3),
            )
            for _ in range(rng.randint(2, 2 * size))
        ]
        return formulas, [*pool, Networks.formula(rng, pool, 1), Networks.formula(rng, pool, 3)]

    @staticmethod
    def holds(formula, world):
        match formula:
            case Atom():
                return world[formula]
            case Not(body):
                return not Networks.holds(body, world)
            case And(parts):
                return all(Networks.holds(part, world) for part in parts)
            case Or(parts):
                return any(Networks.holds(part, world) for part in parts)
            case Implies(left, right):
                return not Networks.holds(left, world) or Networks.holds(right, world)
            case Iff(left, right):
                return Networks.holds(left, world) == Networks.holds(right, world)

    @staticmethod
    def enumerate(formulas, queries):
        """Each query's probability, or None if no world is possible."""
        everything = And((*(each.formula for each in formulas), *queries))
        pool = list(dict.fromkeys(atoms(everything)))
        total, sums = 0.0, [0.0] * len(queries)
        for values in itertools.product([False, True], repeat=len(pool)):
            world = dict(zip(pool, values, strict=True))
            if all(Networks.holds(f.formula, world) for f in formulas if f.weight is None):
                met = [f.weight for f in formulas if f.weight and Networks.holds(f.formula, world)]
                mass = math.exp(sum(met))
                total += mass
                for position, query in enumerate(queries):
                    sums[position] += mass * Networks.holds(query, world)
        return [each / total for each in sums] if total else None


@pytest.fixture(scope="session")
def networks():
    return Networks


@pytest.fixture(scope="module")
def peers():
    """The benchmark, for its ways to call ProbLog and pslpython."""
    limit = sys.getrecursionlimit()
    yield SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "benchmarks/engines.py"))
    sys.setrecursionlimit(limit)  # ProbLog raises it past what the stack holds beside Java.


@pytest.fixture
def entailment():
    """Makes an entailment theory from a text, a query and (probability, formula) rules."""

    def make(text, query, rules=(), **world):
        formulas = [Weighted(read_formula(text), role=Role.TEXT)]
        formulas += [
            Weighted(read_formula(rule), p and math.log(p / (1 - p)), Role.RULE)
            for p, rule in rules
        ]
        return Theory(tuple(formulas), read_formula(query), World(**world))

    return make
