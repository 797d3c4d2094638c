"""Parsers read "the buyer signs" as a compound noun, so they are shown a plain verb instead."""

import itertools
from collections.abc import Iterator, Sequence

from thence.lexicon import Lexicon
from thence_parsers import words as lists
from thence_parsers.syntax.tokens import Word, shown_at, usage

_SINGULAR = ("a", "an", "every", "each", "this", "another", "one")
_BOUNDARIES = (",", "if", "unless", "when", "because", "while", "then")


def with_plain_verbs(words: list[Word], lexicon: Lexicon) -> list[Word]:
    for clause, is_subordinate in _stretches(words):
        if lists.AUXILIARIES.isdisjoint(shown := [word.shown.lower() for word in clause]):
            place = _verb_place(shown, is_subordinate, lexicon)
            if place and not clause[place].tag and clause[place].shown.islower():
                verb = clause[place]
                is_singular = lexicon.lemma(shown[place], "v") != shown[place]
                verb.lemma = lexicon.lemma(shown[place], "v")
                verb.tag, verb.shown = ("VBZ", "eats") if is_singular else ("VBP", "eat")
    return words


def _stretches(words: Sequence[Word]) -> Iterator[tuple[Sequence[Word], bool]]:
    """The runs between commas and subordinators, and whether a subordinator opens each."""
    start = 0
    for place in range(len(words) + 1):
        if shown_at(words, place) in (*_BOUNDARIES, ""):
            yield words[start:place], start > 0 and words[start - 1].text != ","
            start = place + 1


def _verb_place(words: Sequence[str], is_subordinate: bool, lexicon: Lexicon) -> int | None:
    """Where a word that may also be a noun ends a simple subject, with no other verb after it."""
    for place, (before, word) in enumerate(itertools.pairwise(words), 1):
        if place > 1 and before in lists.FUNCTION_WORDS and before != "and":
            return None
        if _is_finite(word, lexicon) and not usage(word, "n", lexicon):
            return None
        as_verb, as_noun = usage(word, "v", lexicon), usage(word, "n", lexicon)
        if not as_verb or before in lists.FUNCTION_WORDS or word in lists.FUNCTION_WORDS:
            continue
        if usage(before, "a", lexicon) > usage(before, "n", lexicon):
            continue
        is_plural = before == "people" or lexicon.lemma(before, "n") != before
        if word.endswith("s") and lexicon.lemma(word, "v") != word:
            is_verb = not is_plural and (
                words[0] in _SINGULAR or is_subordinate or 3 * as_verb >= as_noun
            )
        else:
            is_verb = is_plural and lexicon.lemma(word, "v") == word
        if is_verb:
            later = words[place + 1 :]
            has_own = bool(later) and usage(later[0], "v", lexicon) > 2 * usage(
                later[0], "n", lexicon
            )
            return None if has_own or any(_is_finite(each, lexicon) for each in later) else place
    return None


def _is_finite(word: str, lexicon: Lexicon) -> bool:
    """Whether it is an inflected form that is mostly a verb."""
    is_inflected = lexicon.lemma(word, "v") != word and not word.endswith("ing")
    return (
        is_inflected
        and usage(word, "v", lexicon) > usage(word, "n", lexicon)
        and not usage(word, "a", lexicon) > 5
    )
