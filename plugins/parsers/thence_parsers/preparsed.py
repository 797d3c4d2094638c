"""Finding a problem's sentences among those that an outside parser has analysed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from thence.errors import NoParseError
from thence.syntax import Span

Analysis = TypeVar("Analysis")


def _letters(text: str) -> str:
    """What all tokenisers leave alike: its letters and digits, in one case."""
    return "".join(character.lower()[0] for character in text if character.isalnum())


def _key(text: str) -> str:
    return _letters(text) or "".join(text.split())


class Located(NamedTuple, Generic[Analysis]):
    analysis: Analysis
    span: Span
    offsets: list[tuple[int, int]]
    """Where each of its words stands in the premise."""


class SentenceIndex(Generic[Analysis]):
    def __init__(self, sentences: Iterable[tuple[Sequence[str], Analysis]], source: str) -> None:
        """`sentences` gives the words of each, and its analysis."""
        self._source = source
        self._by_letters: dict[str, tuple[Sequence[str], Analysis]] = {}
        for words, analysis in sentences:
            self._by_letters.setdefault(_key("".join(words)), (words, analysis))
        self._lengths = sorted({len(letters) for letters in self._by_letters} - {0}, reverse=True)

    def locate(self, premises: Sequence[str]) -> Iterator[Located[Analysis]]:
        for number, premise in enumerate(premises):
            letters, cursor = _key(premise), 0
            while letters:
                keys = (letters[:length] for length in self._lengths if length <= len(letters))
                key = next((each for each in keys if each in self._by_letters), None)
                if key is None:
                    raise NoParseError(
                        f'{self._source} has no parse of "{premise[cursor:].strip()}"'
                    )
                words, analysis = self._by_letters[key]
                offsets = list(_offsets(words, premise, cursor))
                letters, cursor = letters[len(key) :], offsets[-1][1]
                yield Located(analysis, Span(number, offsets[0][0], cursor), offsets)


def _offsets(words: Sequence[str], text: str, cursor: int) -> Iterator[tuple[int, int]]:
    for word in words:
        while text[cursor : cursor + 1].isspace():
            cursor += 1
        if text.startswith(word, cursor):
            start, cursor = cursor, cursor + len(word)
        else:  # The parser has respelled it, or it is punctuation that the text lacks.
            places = []
            for letter in _letters(word):
                while _letters(text[cursor]) != letter:
                    cursor += 1
                places.append(cursor)
                cursor += 1
            start = places[0] if places else cursor
        yield start, cursor
