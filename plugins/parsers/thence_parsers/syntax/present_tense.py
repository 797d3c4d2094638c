"""Parsers read "the buyer signs" as a compound noun, so they are shown a plain verb instead."""

import itertools
from collections.abc import Iterator, Sequence

from thence.lexicon import Lexicon
from thence_parsers import words as lists
from thence_parsers.syntax.tokens import Word, is_finite, participle_of, shown_at, usage

_SINGULAR = ("a", "an", "every", "each", "this", "another", "one")
_BE = ("is", "are", "was", "were", "am")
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
    """The runs between commas and conjunctions, and whether a subordinator opens each."""
    start = 0
    for place in range(len(words) + 1):
        word = shown_at(words, place)
        joins_clauses = (
            word in ("and", "or", "but") and shown_at(words, place + 1) in lists.DETERMINERS
        )
        if word in (*_BOUNDARIES, "") or (
            joins_clauses and shown_at(words, place - 1).endswith("s")
        ):
            yield words[start:place], start > 0 and words[start - 1].lower in _BOUNDARIES[1:]
            start = place + 1


def _verb_place(words: Sequence[str], is_subordinate: bool, lexicon: Lexicon) -> int | None:
    """Where a word that may also be a noun follows the subject, and no other verb does."""
    determiner, is_simple = words[0] if words else "", True
    for place, (before, word) in enumerate(itertools.pairwise(words), 1):
        if before in lists.FUNCTION_WORDS:
            determiner = before
            is_simple &= place == 1 or before == "and"
        elif _is_verb(before, word, determiner in _SINGULAR, is_simple, is_subordinate, lexicon):
            later = words[place + 1 :]
            has_own = later and usage(later[0], "v", lexicon) > 2 * usage(later[0], "n", lexicon)
            return None if has_own or any(is_finite(each, lexicon) for each in later) else place
        if is_finite(word, lexicon) or word in lists.CLAUSE_OPENERS:
            break
    return None


def _is_verb(
    noun: str,
    word: str,
    after_singular: bool,
    is_simple: bool,
    is_subordinate: bool,
    lexicon: Lexicon,
) -> bool:
    """Whether the two words agree as subject and verb, better than as a compound."""
    as_verb, as_noun = usage(word, "v", lexicon), usage(word, "n", lexicon)
    if not as_verb or not as_noun or word in lists.FUNCTION_WORDS or noun.endswith("ing"):
        return False
    if usage(noun, "a", lexicon) > usage(noun, "n", lexicon):
        return False
    is_base = lexicon.lemma(word, "v") == word
    if noun == "people" or lexicon.lemma(noun, "n") != noun:
        return is_base and is_simple
    is_likely = is_simple and (is_subordinate or 3 * as_verb >= as_noun)
    return word.endswith("s") and not is_base and (after_singular or is_likely)


def with_plain_progressives(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """Of "is rock climbing" the parser sees "is climbing". The noun says how, like an adverb."""
    for place in reversed(range(1, len(words) - 1)):
        before, noun, verb = (each.shown.lower() for each in words[place - 1 : place + 2])
        follows_be = before in _BE or (
            shown_at(words, max(place - 2, 0)) in _BE and before.endswith(("ly", "not"))
        )
        if follows_be and participle_of(verb, lexicon) and words[place].shown.islower():
            is_plain = noun not in lists.FUNCTION_WORDS and lexicon.lemma(noun, "v") == noun
            if is_plain and usage(noun, "n", lexicon) > max(usage(noun, c, lexicon) for c in "ar"):
                hidden = words.pop(place)
                hidden.lemma, hidden.tag, hidden.relation = noun, "RB", "advmod"
                words[place].others = [hidden]
    return words
