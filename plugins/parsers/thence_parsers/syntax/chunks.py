"""Runs of words that act as one: "at least six", "in front of", "March 3, 2020".

A parser that sees one plain word in the place of each makes fewer mistakes.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from thence_parsers import words as lists
from thence_parsers.syntax.numbers import read_date, read_number, read_time

DATE, TIME = "DATE", "TIME"
"""Tags for what the Penn Treebank has none."""


class Chunk(NamedTuple):
    start: int
    end: int
    lemma: str
    tag: str
    stand_in: str


_BOUNDS = {
    "at least": "at least",
    "no fewer than": "at least",
    "no less than": "at least",
    "at most": "at most",
    "no more than": "at most",
    "not more than": "at most",
    "up to": "at most",
    "more than": "more than",
    "over": "more than",
    "less than": "less than",
    "fewer than": "less than",
    "under": "less than",
    "exactly": "exactly",
    "precisely": "exactly",
    "only": "exactly",
    "just": "exactly",
    "about": "about",
    "around": "about",
    "roughly": "about",
    "approximately": "about",
    "nearly": "about",
    "almost": "about",
}
# "Jumps over two fences" bounds nothing, but "over 200 people" does.
_ALSO_PREPOSITIONS = ("over", "under", "about", "around", "up to")
_TRAILING_BOUNDS = {"or more": "at least", "or fewer": "at most", "or less": "at most"}
_DETERMINER_STAND_INS = {"most": "most", "many": "many", "several": "several", "few": "few"}


def _fixed_phrases() -> Iterator[tuple[str, str, str]]:
    for phrase, kind in lists.DETERMINERS.items():
        last = phrase.split()[-1]
        stand_in = last if last in ("every", "each") else _DETERMINER_STAND_INS.get(kind, "all")
        yield phrase, "DT", "some" if kind == "some_but_not_all" else stand_in
    for phrase in lists.QUANTIFYING_PRONOUNS:
        yield phrase, "NN", "nobody" if phrase == "no one" else phrase.split()[-1]
    for phrase in lists.MULTIWORD_PREPOSITIONS:
        yield (
            phrase,
            "IN",
            {"out of": "from", "away from": "from", "such as": "like"}.get(phrase, "near"),
        )
    yield from [("no longer", "RB", "not"), ("at all", "RB", "anymore"), ("not only", "RB", "both")]
    yield from [("in case", "IN", "if"), ("as long as", "IN", "if"), ("per cent", "NN", "percent")]
    yield from [("a single", "DT", "a"), ("as well as", "CC", "and"), ("provided that", "IN", "if")]


_LEMMAS = {"a single": "a", "as well as": "and", "per cent": "percent", "provided that": "if"}
_FIXED = {
    tuple(phrase.split()): (tag, stand_in)
    for phrase, tag, stand_in in _fixed_phrases()
    if " " in phrase
}
_OPENERS = {words[0] for words in _FIXED}
_BOUND_OPENERS = {phrase.split()[0] for phrase in _BOUNDS}
_LONGEST = max(map(len, _FIXED))


def find_chunks(words: Sequence[str]) -> Iterator[Chunk]:
    """The chunks among lower-case words, from left to right."""
    start = 0
    while start < len(words):
        chunk = _fixed(words, start) or _moment(words, start) or _quantity(words, start)
        if chunk:
            yield chunk
        start = chunk.end if chunk else start + 1


def _fixed(words: Sequence[str], start: int) -> Chunk | None:
    for end in (
        range(min(start + _LONGEST, len(words)), start + 1, -1) if words[start] in _OPENERS else ()
    ):
        if found := _FIXED.get(tuple(words[start:end])):
            phrase = " ".join(words[start:end])
            if _is_literal(phrase, words, start, end):
                return None
            return Chunk(start, end, _LEMMAS.get(phrase, phrase), *found)
    return None


def _is_literal(phrase: str, words: Sequence[str], start: int, end: int) -> bool:
    """Whether the words only happen to meet: "looks at all dogs", "is not all wet"."""
    following = words[end] if end < len(words) else "."
    if phrase == "at all":
        return following.isalnum() and following not in ("in", "on", "to", "for", "and", "but")
    if phrase == "as long as":
        return start > 0 and words[start - 1] != ","
    return (
        phrase.startswith("not ")
        and phrase != "not only"
        and start > 0
        and words[start - 1] in _BEFORE_CLAUSAL_NOT
    )


_BEFORE_CLAUSAL_NOT = frozenset({"is", "are", "was", "were", "do", "does", "did", "can", "will"})


def _moment(words: Sequence[str], start: int) -> Chunk | None:
    if date := read_date(words, start):
        return Chunk(start, date[1], date[0], DATE, "Monday")
    if time := read_time(words, start):
        return Chunk(start, time[1], time[0], TIME, "noon")
    return None


def _quantity(words: Sequence[str], start: int) -> Chunk | None:
    """Its lemma is the number in digits, after its bound if it has one: `at least 6`."""
    opening = ""
    if words[start] in _BOUND_OPENERS:
        openings = (" ".join(words[start : start + length]) for length in (3, 2, 1))
        opening = next((each for each in openings if each in _BOUNDS), "")
    number = read_number(words, start + len(opening.split()))
    after = start + len(opening.split())
    if not number and opening == "exactly" and words[after : after + 1] in (["a"], ["an"]):
        number = Decimal(1), after + 1
    if number is None:
        return None
    (value, end), bound = number, _BOUNDS.get(opening)
    is_measure = end < len(words) and words[end].removesuffix("s") in lists.UNITS
    if opening in _ALSO_PREPOSITIONS and value < 10 and not is_measure:
        return None
    if not bound and (bound := _TRAILING_BOUNDS.get(" ".join(words[end : end + 2]))):
        end += 2
    digits = f"{value.normalize():f}"
    if not bound and end == start + 1:
        return Chunk(start, end, digits, "CD", words[start])
    return Chunk(
        start, end, f"{bound} {digits}" if bound else digits, "CD", "one" if value == 1 else "two"
    )
