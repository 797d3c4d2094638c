"""The paper's spaces for single words: skip-gram and dependency contexts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from attrs import frozen

from thence.errors import SetupError
from thence_kb_sources.vectors.corpus import PREPOSITION, Corpus, Sentence
from thence_kb_sources.vectors.counts import context_shares, count, ppmi, projection
from thence_kb_sources.vectors.storage import Key, write_space

Item = TypeVar("Item")

MAX_WORDS = 50_000
MAX_DEPENDENCY_CONTEXTS = 100_000
WINDOW, NEGATIVE_SAMPLES = 20, 15


@frozen
class Recipe:
    dimensions: int = 300
    min_count: int = 5
    """How often a word must occur."""
    epochs: int = 5
    seed: int = 0


def numbered(counts: Mapping[Item, int], least: int, most: int | None = None) -> dict[Item, int]:
    """A number for each item that is frequent enough, the commonest first."""
    frequent = (item for item, times in Counter(counts).most_common(most) if times >= least)
    return {item: number for number, item in enumerate(frequent)}


def vocabulary(corpus: Corpus, recipe: Recipe, classes: Iterable[str] = "nvar") -> dict[Key, int]:
    wanted = set(classes)
    counts = {key: times for key, times in corpus.frequencies.items() if key[1] in wanted}
    if words := numbered(counts, recipe.min_count, MAX_WORDS):
        return words
    raise SetupError(f"no word occurs {recipe.min_count} times in the corpus. Lower --min-count.")


def build_skipgram(corpus: Corpus, recipe: Recipe, folder: Path) -> None:
    """Negative sampling over a wide window of content words, which captures topic."""
    from gensim.models import Word2Vec

    words = vocabulary(corpus, recipe)

    class Sentences:
        def __iter__(self) -> Iterator[list[str]]:
            for sentence in corpus:
                yield [str(words[word[:2]]) for word in sentence if word[:2] in words]

    model = Word2Vec(
        Sentences(),
        sg=1,
        vector_size=recipe.dimensions,
        window=WINDOW,
        negative=NEGATIVE_SAMPLES,
        min_count=1,
        epochs=recipe.epochs,
        seed=recipe.seed,
        workers=1,  # With more, no two runs would agree.
    )
    rows = ((key, model.wv[str(number)]) for key, number in words.items())
    write_space(folder, rows, kind="skipgram")


def build_dependency(corpus: Corpus, recipe: Recipe, folder: Path) -> None:
    """PPMI over (relation, word) contexts, reduced by SVD, which captures likeness in kind."""
    words = vocabulary(corpus, recipe)

    def occurrences() -> Iterator[tuple[int, tuple[str, int]]]:
        for sentence in corpus:
            for head, relation, dependent in collapsed_dependencies(sentence):
                above, below = words.get(sentence[head][:2]), words.get(sentence[dependent][:2])
                if above is not None and below is not None:
                    yield above, (relation, below)
                    yield below, (f"{relation}-1", above)

    contexts = numbered(Counter(each for _, each in occurrences()), 1, MAX_DEPENDENCY_CONTEXTS)
    pairs = ((word, contexts[each]) for word, each in occurrences() if each in contexts)
    counts = count(pairs, len(words), len(contexts))
    weights = ppmi(counts, context_shares(counts))
    vectors = weights @ projection(weights, recipe.dimensions, recipe.seed)
    write_space(folder, zip(words, vectors, strict=True), kind="dependency")


def collapsed_dependencies(sentence: Sentence) -> Iterator[tuple[int, str, int]]:
    """(head, relation, dependent), as in Stanford's collapsed and conjunct-propagated style.

    "Dogs and cats sleep in beds" has nsubj(sleep, dog), nsubj(sleep, cat), conj(dog, cat) and
    prep_in(sleep, bed).
    """
    for position, word in enumerate(sentence):
        if word.relation == "conj" and word.head >= 0:
            yield word.head, "conj", position
        while word.relation == "conj" and word.head >= 0:
            word = sentence[word.head]
        if word.head < 0 or word.word_class == PREPOSITION:
            continue
        head = sentence[word.head]
        if head.word_class != PREPOSITION:
            yield word.head, word.relation, position
        elif head.head >= 0:
            yield head.head, f"prep_{head.lemma}", position
