"""Training the practical lexical function model of Paperno, Pham and Baroni (2014)."""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from thence.vectors import Matrix, unit
from thence_kb_sources.vectors.building import Recipe, numbered, vocabulary
from thence_kb_sources.vectors.corpus import PREPOSITION, Corpus, Sentence
from thence_kb_sources.vectors.counts import context_shares, count, ppmi, projection
from thence_kb_sources.vectors.functions import Function, functor_first, write_functions
from thence_kb_sources.vectors.lexical_function import KIND, RELATIONS
from thence_kb_sources.vectors.storage import Key, write_space

MAX_NEIGHBOURS = 20_000
WINDOW = 2
RIDGE = 1.0


class _Phrase(NamedTuple):
    functor: int
    relation: str
    argument: int


def build_lexical_function(corpus: Corpus, recipe: Recipe, folder: Path) -> None:
    """Count the neighbours of words and of two-word phrases, then regress one on the other."""
    words = vocabulary(corpus, recipe, "nvar" + PREPOSITION)
    seen = Counter(phrase for sentence in corpus for phrase, _ in _phrases(sentence, words))
    frequent = sorted(phrase for phrase, times in seen.items() if times >= recipe.min_count)
    rows = {phrase: row for row, phrase in enumerate(frequent, len(words))}
    neighbours = numbered(corpus.frequencies, recipe.min_count, MAX_NEIGHBOURS)

    def occurrences() -> Iterator[tuple[int, int]]:
        for sentence in corpus:
            columns = [neighbours.get(word[:2]) for word in sentence]
            targets = [(words.get(word[:2]), [n]) for n, word in enumerate(sentence)]
            targets += [(rows.get(phrase), own) for phrase, own in _phrases(sentence, words)]
            for row, own in targets:
                if row is not None:
                    yield from ((row, column) for column in _around(own, columns))

    counts = count(occurrences(), len(words) + len(rows), len(neighbours))
    weights = ppmi(counts, context_shares(counts[: len(words)]))
    lexical = projection(weights[: len(words)], recipe.dimensions, recipe.seed)
    vectors = unit(weights[: len(words)] @ lexical)

    def functions() -> Iterator[Function]:
        for (functor, relation), group in itertools.groupby(frequent, lambda each: each[:2]):
            phrases = list(group)
            arguments = [phrase.argument for phrase in phrases]
            observed = unit(weights[[rows[phrase] for phrase in phrases]] @ lexical)
            coefficients = ridge(vectors[arguments], unit(observed - vectors[functor]))
            yield Function(functor, relation, arguments, coefficients)

    write_space(folder, zip(words, vectors, strict=True), kind=KIND)
    write_functions(folder, functions())


def _phrases(sentence: Sentence, words: dict[Key, int]) -> Iterator[tuple[_Phrase, list[int]]]:
    """Each two-word phrase, with the positions of its words."""
    for position, word in enumerate(sentence):
        if word.relation in RELATIONS and word.head >= 0:
            own = functor_first(word.head, word.relation, position)
            functor, argument = (words.get(sentence[each][:2]) for each in own)
            if functor is not None and argument is not None:
                yield _Phrase(functor, word.relation, argument), list(own)


def _around(own: list[int], columns: list[int | None]) -> Iterator[int]:
    near = {n for position in own for n in range(position - WINDOW, position + WINDOW + 1)}
    for position in near.difference(own):
        if 0 <= position < len(columns) and (column := columns[position]) is not None:
            yield column


def ridge(inputs: Matrix, targets: Matrix) -> Matrix:
    """Ridge regression in its dual form: the prediction for x is `(inputs @ x) @ coefficients`."""
    examples, dimensions = inputs.shape
    if examples <= dimensions:
        coefficients = np.linalg.solve(inputs @ inputs.T + RIDGE * np.eye(examples), targets)
    else:  # The same answer, from a smaller system.
        matrix = np.linalg.solve(inputs.T @ inputs + RIDGE * np.eye(dimensions), inputs.T @ targets)
        coefficients = (targets - inputs @ matrix) / RIDGE
    return coefficients.astype(np.float32)
