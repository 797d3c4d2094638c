"""Checks for the components that hand out data: readers, lexicons and vector spaces."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from thence.errors import ThenceError
from thence.problem import Problem
from thence.testing.trial import TOLERANCE, Trial, require, typed
from thence.vectors import Word

_WORDS = ("dog", "cat", "run", "red")
_UNKNOWN = "qzxvqzjx"
_RELATIONS = ("entails", "similar", "part_of", "member_of", "made_of")


def check_reader(trial: Trial) -> None:
    reader = trial.component
    require(trial.examples, "give the paths of some files that it reads as examples")
    for path in map(Path, trial.examples):
        require(reader.recognises(path), f"it does not recognise {path}")
        problems = typed(Problem, reader.read(path))
        require(any(not each.defect for each in problems), f"it found no problem in {path}")
        require(problems == list(reader.read(path)), "a file must give the same problems again")
        for problem in problems:
            typed(str, [*problem.premises, problem.hypothesis])
    with tempfile.TemporaryDirectory() as folder:
        for content in (b"", b"\xff\x00\xfe not data \x80"):
            (stray := Path(folder, "stray")).write_bytes(content)
            typed(bool, [reader.recognises(stray)])
            try:
                invented = [each for each in reader.read(stray) if not each.defect]
            except (ThenceError, UnicodeDecodeError):  # The core names the file in either.
                continue
            require(not invented, "a damaged file must give a SetupError, or problems with defects")


def check_lexicon(trial: Trial) -> None:
    lexicon = trial.component
    require(not lexicon.senses(_UNKNOWN, "n"), "an unknown word must have no senses")
    typed(str, [lexicon.lemma(f"{_UNKNOWN}s", "n"), *lexicon.antonyms(_UNKNOWN, "a")])
    words = [(word, each) for word in trial.examples or _WORDS for each in "nvar"]
    require(any(lexicon.senses(*each) for each in words), "it knows none of the words it was given")
    for word, word_class in words:
        senses = lexicon.senses(word, word_class)
        counts = lexicon.frequencies(word, word_class)
        require(len(counts) == len(senses), f'"{word}" needs a frequency for each sense')
        typed(str, lexicon.antonyms(word, word_class))
        for derived in lexicon.derivations(word, word_class):
            require(len(typed(str, derived)) == 2, "a derivation is a lemma and a word class")
        for sense in senses:
            require(word in lexicon.words(sense), f'a sense of "{word}" must have it as a word')
            require(lexicon.ancestors(sense).get(sense) == 0, "a sense is its own ancestor, at 0")
            typed(str, [lexicon.category(sense)])
            for other in (each for name in _RELATIONS for each in lexicon.related(sense, name)):
                require(lexicon.words(other), "a related sense must have words")


def check_vector_space(trial: Trial) -> None:
    def rows(method: str) -> Callable[[Any, Sequence[Any]], list[list[float]]]:
        def call(space: Any, batch: Sequence[Any]) -> list[list[float]]:
            (matrix,) = typed(np.ndarray, [getattr(space, method)(batch)])
            require(matrix.ndim == 2, f"`{method}` must return a matrix, even for no input")
            lengths = np.linalg.norm(matrix, axis=1)
            is_unit = (lengths == 0) | (np.abs(lengths - 1) < TOLERANCE)
            require(is_unit.all(), f"each row from `{method}` must have length 1, or be all zeros")
            return list(matrix.tolist())

        return call

    words = [Word(word, each) for word in trial.examples or _WORDS for each in ("n", None)]
    vectors = trial.batches(rows("vectors"), [*words, Word(_UNKNOWN), Word("")])
    require(any(map(any, vectors[: len(words)])), "it knows none of the words it was given")
    require(not rows("vectors")(trial.component, []), "no words must give a matrix of no rows")
    modified = [words[-1]._replace(head=1, relation="amod"), words[0]]
    *composed, empty = trial.batches(rows("compose"), [words[:1], modified, words, []])
    require(not any(empty), "an empty phrase must be all zeros")
    require(len(composed[0]) == len(vectors[0]), "phrases and words must share their dimensions")
