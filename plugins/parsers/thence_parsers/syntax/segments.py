"""From the tokens of a text to the short, plain sentences that a statistical parser reads best."""

from collections.abc import Iterator, Sequence

from attrs import define, field

from thence.lexicon import Lexicon
from thence_parsers import words as lists
from thence_parsers.syntax.chunks import find_chunks

_STOPS = frozenset(".!?")
_CLOSERS = frozenset("\"')]")
_CLITICS = {
    "n't": "not",
    "ca": "can",
    "wo": "will",
    "sha": "shall",
    "'ll": "will",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
}
_CURRENCIES = {
    "$": "dollars",
    "us$": "dollars",
    "\N{EURO SIGN}": "euros",
    "\N{POUND SIGN}": "pounds",
    "\N{YEN SIGN}": "yen",
}
_AUXILIARIES = frozenset(
    {"is", "are", "was", "were", "has", "have", "had", "does", "do", "did", "can", "will"}
)
_OPEN_A_CLAUSE = frozenset(
    {"that", "who", "which", "if", "when", "because", "unless", "whether", "while", "although"}
)
_WITHIN_NAMES = frozenset({"&", "of", "the"})
FUNCTION_WORDS = frozenset(
    {
        *lists.DETERMINERS,
        *lists.PRONOUNS,
        *lists.QUANTIFYING_PRONOUNS,
        *lists.MODALS,
        *lists.SUBORDINATORS,
    }
    | {*_AUXILIARIES, *_OPEN_A_CLAUSE, *lists.NEGATIONS, *lists.PATH_PARTICLES}
    | {
        "and",
        "or",
        "of",
        "to",
        "for",
        "with",
        "from",
        "at",
        "there",
        "only",
        "without",
        "what",
        "how",
    }
)


@define
class Word:
    """What the parser sees as one token."""

    text: str
    start: int
    end: int
    shown: str
    """What the parser is shown in its place."""
    lemma: str | None = None
    tag: str | None = None
    """Where these are known beforehand."""
    others: list["Word"] = field(factory=list)
    """The rest of a list of names, commas and all, which the parser does not see."""

    @property
    def lower(self) -> str:
        return self.text.lower()


def sentences(tokens: Sequence[tuple[str, int]]) -> Iterator[list[Word]]:
    """Split at full stops. `tokens` are the words of one text, each with its offset."""
    sentence: list[Word] = []
    words = _rejoin_hyphens(tokens)
    stopped = False
    for word, following in zip(words, [*words[1:], None], strict=True):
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
    return following.text.istitle() and following.lower in FUNCTION_WORDS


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
    _restore_case(words, lexicon)
    _spell_out(words)
    return [_with_stand_ins(_shorten_lists(part)) for part in _split_at_splices(words) if part]


def _restore_case(words: list[Word], lexicon: Lexicon) -> None:
    """Capitals say which words are names, unless all words have them or none does."""
    lettered = [word for word in words if word.text[0].isalpha()]
    plain = [word for word in lettered[1:] if word.lower in FUNCTION_WORDS and word.lower != "i"]
    is_shouted = len(lettered) > 1 and all(word.text.isupper() for word in lettered)
    is_headline = (
        len(lettered) > 2 and bool(plain) and all(word.text[0].isupper() for word in lettered)
    )
    if is_shouted or is_headline or all(word.text.islower() for word in lettered):
        for word in lettered:
            is_name = word.lower == "i" or (
                word.text.isalpha() and not is_common(word.lower, lexicon)
            )
            word.shown = word.text.title() if is_name else word.lower


def is_common(word: str, lexicon: Lexicon) -> bool:
    """Whether a word in lower case is anything but a name."""
    if word in FUNCTION_WORDS or word in _OTHER_FUNCTION_WORDS:
        return True
    senses = (s for kind in "nvar" for s in lexicon.senses(lexicon.lemma(word, kind), kind)[:1])
    return any(not lexicon.is_instance(sense) for sense in senses)


_OTHER_FUNCTION_WORDS = frozenset(
    [
        "against",
        "among",
        "amongst",
        "beside",
        "during",
        "else",
        "into",
        "onto",
        "others",
        "per",
        "than",
        "toward",
        "towards",
        "until",
        "upon",
        "versus",
        "via",
        "whom",
        "whose",
        "cannot",
        "na",
        "nt",
    ]
)


def _spell_out(words: list[Word]) -> None:
    """`isn't` is `is not`, `$ 5` is `5 dollars`, and `%` is `percent`."""
    for position, word in enumerate(list(words)):
        lower = word.lower
        following = words[position + 1].lower if position + 1 < len(words) else ""
        if lower in _CLITICS and (not lower.isalpha() or following == "n't"):
            word.shown = _CLITICS[lower]
        elif lower == "%":
            word.shown = "percent"
        elif lower in _CURRENCIES and following[:1].isdigit():
            word.shown = _CURRENCIES[lower]
            scale = [each.lower for each in words[position + 2 : position + 3]]
            words.insert(
                position + 1 + (scale in (["million"], ["billion"], ["thousand"], ["trillion"])),
                words.pop(position),
            )


def _is_capitalised(word: Word) -> bool:
    return word.shown[0].isupper() and word.lower not in FUNCTION_WORDS


def _name_end(words: Sequence[Word], start: int) -> int:
    """The position after the name that begins at `start`; `start` itself if none does."""
    end = position = start
    while position < len(words):
        if _is_capitalised(words[position]):
            end = position + 1
        elif words[position].lower not in (_WITHIN_NAMES if end > start else ("the",)):
            break
        position += 1
    return end


def _split_at_splices(words: list[Word]) -> Iterator[list[Word]]:
    """ "Ann has left, Bo is here and if ...": whole clauses in a row, each about a name."""
    start = 0
    for position, word in enumerate(words):
        if word.lower in (",", "and") and _is_simple_clause(words[start:position]):
            opening = position + 1 + (word.lower == "," and _lower_at(words, position + 1) == "and")
            subject = opening + (_lower_at(words, opening) == "if")
            verb = _name_end(words, subject)
            if verb > subject and _lower_at(words, verb) in _AUXILIARIES:
                yield words[start:position]
                start = opening
    yield words[start:]


def _lower_at(words: Sequence[Word], position: int) -> str:
    return words[position].shown.lower() if position < len(words) else ""


def _is_simple_clause(words: Sequence[Word]) -> bool:
    verb = _name_end(words, 0)
    if not verb or _lower_at(words, verb) not in _AUXILIARIES or len(words) < verb + 2:
        return False
    rest = [word.lower for word in words[verb + 1 :]]
    return _AUXILIARIES.isdisjoint(rest) and _OPEN_A_CLAUSE.isdisjoint(rest)


def _shorten_lists(words: list[Word]) -> list[Word]:
    """Of "Ann, Bo and Cy" the parser sees only the first name."""
    shortened, start = [], 0
    while start < len(words):
        items, end = _list_of_names(words, start)
        if items:
            items[0].others = items[1:]
            items[0].shown = "they" if start == 0 else "them"
        shortened.append(items[0] if items else words[start])
        start = end if items else start + 1
    return shortened


def _list_of_names(words: list[Word], start: int) -> tuple[list[Word], int]:
    items: list[Word] = []
    names, is_closed = 0, False
    while (end := _name_end(words, start)) > start:
        name = words[start + (words[start].lower == "the") : end]
        items.append(_merged(name, " ".join(word.lower for word in name), "NNP", ""))
        names += 1
        if is_closed:
            following = _lower_at(words, end)
            return (items, end) if names > 2 and following != "'s" else ([], end)
        start = end
        for sign in (",", "and", "or"):
            if _lower_at(words, start) == sign:
                items.append(words[start])
                start, is_closed = start + 1, sign != ","
        if start == end:
            break
    return [], start


def _with_stand_ins(words: list[Word]) -> list[Word]:
    for chunk in reversed(list(find_chunks([word.shown.lower() for word in words]))):
        merged = _merged(words[chunk.start : chunk.end], chunk.lemma, chunk.tag, chunk.stand_in)
        words[chunk.start : chunk.end] = [merged]
    if len(words) > 1:
        words[0].shown = words[0].shown[0].upper() + words[0].shown[1:]
    return words


def _merged(words: Sequence[Word], lemma: str, tag: str, shown: str) -> Word:
    text = " ".join(word.text for word in words)
    return Word(text, words[0].start, words[-1].end, shown, lemma, tag)
