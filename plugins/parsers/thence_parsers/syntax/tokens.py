"""Words before they are parsed, and what a lexicon alone can tell of them."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import define, field

from thence.lexicon import Lexicon
from thence_parsers.tree import Node
from thence_parsers.words import FUNCTION_WORDS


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
    relation: str | None = None
    """Where these are known beforehand."""
    others: list["Word"] = field(factory=list)
    """Words that depend on it and that the parser does not see, such as the rest of a list."""

    @property
    def lower(self) -> str:
        return self.text.lower()


def merged(words: Sequence[Word], lemma: str, tag: str, shown: str) -> Word:
    text = " ".join(word.text for word in words)
    return Word(text, words[0].start, words[-1].end, shown, lemma, tag)


def shown_at(words: Sequence[Word], position: int) -> str:
    """In lower case; empty past the end."""
    return words[position].shown.lower() if position < len(words) else ""


@lru_cache(maxsize=100_000)
def is_common(word: str, lexicon: Lexicon) -> bool:
    """Whether a word in lower case is anything but a name."""
    senses = (s for kind in "nvar" for s in lexicon.senses(lexicon.lemma(word, kind), kind)[:1])
    return word in FUNCTION_WORDS or any(not lexicon.is_instance(sense) for sense in senses)


def participle_of(word: str, lexicon: Lexicon) -> str | None:
    """The verb that a word in -ing is a form of."""
    verb = lexicon.lemma(word, "v") if word.endswith("ing") else word
    return verb if verb != word and lexicon.senses(verb, "v") else None


def category(lemma: str, word_class: str, lexicon: Lexicon) -> str | None:
    """That of the word's commonest sense."""
    senses = lexicon.senses(lemma, word_class)
    return lexicon.category(senses[0]) if senses else None


def usage(word: str, word_class: str, lexicon: Lexicon) -> int:
    """How common a word is in a class; 0 if it is never in it."""
    counts = lexicon.frequencies(lexicon.lemma(word, word_class), word_class)
    return sum(counts) + len(counts)


def is_animate(noun: Node, lexicon: Lexicon) -> bool:
    kinds = ("noun.person", "noun.animal", "noun.Tops", "noun.group")
    return noun.is_name or noun.tag == "PRP" or category(noun.lemma, "n", lexicon) in kinds


def is_finite(word: str, lexicon: Lexicon) -> bool:
    """Whether it is an inflected form that is mostly a verb."""
    is_inflected = lexicon.lemma(word, "v") != word and not word.endswith("ing")
    return (
        is_inflected
        and usage(word, "v", lexicon) > usage(word, "n", lexicon)
        and not usage(word, "a", lexicon) > 5
    )
