import random

import pytest
from nltk.sem.logic import Expression

from thence.logic import (
    Constant,
    FormulaSyntaxError,
    Variable,
    free_variables,
    read_formula,
    substitute,
    symbol,
)

CONNECTIVES = ["&", "|", "->", "<->", "and", "or", "implies", "=>", "^"]


def written(rng, depth):
    """A formula with as few brackets as chance gives it, so that precedence matters."""
    roll = rng.random()
    if not depth or roll < 0.2:
        return rng.choice(["dog(x)", "see(x,y)", "rain", "(x = john)", "own(john, y)"])
    if roll < 0.35:
        return rng.choice(["-", "not ", "!"]) + written(rng, depth - 1)
    if roll < 0.5:
        opening = rng.choice(["all x", "exists x", "forall x y", "some x y"])
        return f"{opening}.({written(rng, depth - 1)})"
    joined = f"{written(rng, depth - 1)} {rng.choice(CONNECTIVES)} {written(rng, depth - 1)}"
    return f"({joined})" if rng.random() < 0.5 else joined


@pytest.mark.parametrize("seed", range(5))
def test_reads_as_nltk_does_and_prints_what_it_reads(seed):
    rng = random.Random(seed)
    for _ in range(100):
        text = written(rng, 4)
        formula = read_formula(text)
        assert Expression.fromstring(str(formula)) == Expression.fromstring(text), text
        assert read_formula(str(formula)) == formula
        assert hash(read_formula(text)) == hash(formula)


@pytest.mark.parametrize("seed", range(3))
def test_damaged_text_is_read_or_refused(seed):
    rng = random.Random(seed)
    for _ in range(300):
        text = list(written(rng, 3))
        text[rng.randrange(len(text))] = rng.choice("().,-=&x \\'é")
        try:
            formula = read_formula("".join(text))
        except FormulaSyntaxError as error:
            assert str(error).endswith("^")
        else:
            assert read_formula(str(formula)) == formula


def test_an_error_points_at_its_place():
    with pytest.raises(FormulaSyntaxError) as error:
        read_formula("dog(x) & & cat(x)")
    assert str(error.value) == "expected a formula:\n  dog(x) & & cat(x)\n           ^"


@pytest.mark.parametrize("text", ["-" * 5000 + "p", "(" * 5000, "rain -> " * 5000 + "rain"])
def test_deep_nesting_is_refused(text):
    with pytest.raises(FormulaSyntaxError, match="nest"):
        read_formula(text)


def test_substitution_spares_bound_variables():
    formula = read_formula("dog(x) & exists x.see(x,y)")
    assert list(free_variables(formula)) == ["x", "y"]
    changed = substitute(formula, {Variable("x"): Constant("rex")})
    assert changed == read_formula("dog(rex) & exists x.see(x,y)")


@pytest.mark.parametrize("words", ["hot dog", "all", "x1", "C++", "rock 'n' roll", "", "é"])
def test_any_words_make_a_predicate_that_nltk_reads(words):
    text = f"{symbol(words)}(x)"
    assert str(Expression.fromstring(text)) == str(read_formula(text)) == text
