"""From the tokens of a text to the short, plain sentences that a statistical parser reads best."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from thence.lexicon import Lexicon
from thence_parsers import words as lists
from thence_parsers.syntax import names
from thence_parsers.syntax.chunks import find_chunks
from thence_parsers.syntax.existentials import with_plain_subjects
from thence_parsers.syntax.present_tense import with_plain_progressives, with_plain_verbs
from thence_parsers.syntax.splices import split_clauses
from thence_parsers.syntax.tokens import Word, merged, shown_at

_STOPS = frozenset(".!?")
_CLOSERS = frozenset("\"')]")
_PRO_VERBS = ("do", "does", "did", "has", "have", "will", "can")
_SCALES = ("thousand", "million", "billion", "trillion")


def sentences(tokens: Sequence[tuple[str, int]]) -> Iterator[list[Word]]:
    """Split at full stops. `tokens` are the words of one text, each with its offset."""
    sentence: list[Word] = []
    words = _rejoin_hyphens(tokens)
    if words and len(words[-1].text) == 2 and words[-1].text[1] == ".":
        words[-1].text = words[-1].shown = words[-1].text[0]  # "So will I." has no initial.
    stopped = False
    for word, following in zip_longest(words, words[1:]):
        sentence.append(word)
        stopped = (
            _STOPS.issuperset(word.text)
            or (stopped and word.text in _CLOSERS)
            or _is_final(word, following)
        )
        if stopped and not (following and _continues(word, following)):
            yield sentence
            sentence, stopped = [], False
    if sentence:
        yield sentence


def _is_final(word: Word, following: Word | None) -> bool:
    """An abbreviation's stop may end the sentence too: "... in the U.S. The next day"."""
    if not following or not word.text.endswith(".") or word.lower.rstrip(".") in lists.TITLES:
        return False
    return following.text.istitle() and following.lower in lists.FUNCTION_WORDS


def _continues(stop: Word, following: Word) -> bool:
    is_attached = following.start == stop.end and following.text in _CLOSERS
    return is_attached or _STOPS.issuperset(following.text) or following.text == ","


def _rejoin_hyphens(tokens: Sequence[tuple[str, int]]) -> list[Word]:
    words: list[Word] = []
    for text, start in tokens:
        last = words[-1] if words and words[-1].end == start else None
        if (
            last
            and last.text[0].isalnum()
            and (text == "-" or (last.text[-1] == "-" and text[0].isalnum()))
        ):
            last.text = last.shown = last.text + text
            last.end += len(text)
        else:
            words.append(Word(text, start, start + len(text), text))
    return words


def clauses(sentence: list[Word], lexicon: Lexicon) -> list[list[Word]]:
    """The parts of a sentence to parse one by one, with stand-ins for what would mislead."""
    words = [word for word in sentence if not _STOPS.issuperset(word.text) and word.text != '"']
    if not any(character.isalnum() for word in words for character in word.text):
        return [[merged(sentence, "".join(word.text for word in sentence), "SYM", "-")]]
    names.restore_case(words, lexicon)
    _spell_out(words)
    whole = _uninverted(names.join_linked_names(words, lexicon))
    parts = [part for each in whole for part in split_clauses(each, lexicon) if part]
    return [_simplified(part, lexicon) for part in parts]


def _simplified(words: list[Word], lexicon: Lexicon) -> list[Word]:
    words = _chunked(names.shorten_lists(words))
    for simplify in (with_plain_subjects, with_plain_progressives, with_plain_verbs):
        words = simplify(words, lexicon)
    if len(words) > 1:
        words[0].shown = words[0].shown[0].upper() + words[0].shown[1:]
    return words


def _spell_out(words: list[Word]) -> None:
    """`can't` is `can not`, and `$ 5` is `5 dollars`."""
    for position, word in enumerate(list(words)):
        lower, following = word.lower, shown_at(words, position + 1)
        if lower in lists.SPELLED_OUT:
            word.shown = lists.SPELLED_OUT[lower]
        elif lower in lists.BEFORE_NOT and following == "n't":
            word.shown = lists.BEFORE_NOT[lower]
        elif lower in lists.CURRENCIES and following[:1].isdigit():
            word.shown = lists.CURRENCIES[lower]
            after = position + 1 + (shown_at(words, position + 2) in _SCALES)
            word.start = word.end = words[after].end
            words.insert(after, words.pop(position))


def _uninverted(words: list[Word]) -> list[list[Word]]:
    """ "... and so did Bo" is a new clause, "Bo did too"; "neither did Bo" is "Bo did not"."""
    for place in range(max(len(words) - 5, 0), len(words) - 2):
        opening, auxiliary, *subject = words[place:]
        before = words[place - 1].lower if place else ","
        if (
            before in (",", "and")
            and opening.lower in ("so", "neither")
            and auxiliary.lower in _PRO_VERBS
        ):
            opening.shown = "too" if opening.lower == "so" else "not"
            auxiliary.start = auxiliary.end = opening.start = opening.end = words[-1].end
            clause = [*subject, auxiliary, opening]
            return [words[: place - 1], clause] if before == "and" else [words[:place] + clause]
    return [words]


def _chunked(words: list[Word]) -> list[Word]:
    for start, end, *reading in reversed(list(find_chunks([word.shown.lower() for word in words]))):
        words[start:end] = [merged(words[start:end], *reading)]
    return words
