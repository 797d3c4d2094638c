"""The ways in which a node of the text can stand for a node of the hypothesis."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from thence.lexicon import Lexicon, Sense
from thence_classifiers.ment.graph import Node

COMMON_SENSES = 3
MAX_HYPERNYM_STEPS = 3
LEAST_SPELLING_RATIO = 0.85
ROUGHLY = 0.1

_QUANTITY = re.compile(r"(?:(.+) )?(\d+(?:\.\d+)?)")


class Entry(NamedTuple):
    """What the lexicon has on a word."""

    senses: frozenset[Sense]
    broader: frozenset[Sense]
    derivations: frozenset[str]
    antonyms: frozenset[str]
    frequency: int


LookUp: TypeAlias = Callable[[str, str], Entry]
"""From a lemma and its word class."""


def look_up_in(lexicon: Lexicon) -> LookUp:
    return lru_cache(maxsize=50_000)(partial(_entry, lexicon))


def _entry(lexicon: Lexicon, lemma: str, word_class: str) -> Entry:
    senses = lexicon.senses(lemma, word_class)[:COMMON_SENSES]
    broader = {
        ancestor
        for sense in senses
        for ancestor, steps in lexicon.ancestors(sense).items()
        if steps <= MAX_HYPERNYM_STEPS
    }
    for relation in ("entails", "similar", "part_of"):
        broader.update(other for sense in senses for other in lexicon.related(sense, relation))
    derived = lexicon.derivations(lemma, word_class)
    forms = {word for word, _ in derived}
    if word_class == "a":  # "American" leads to "America", and so to its other names.
        places = [s for word, kind in derived for s in lexicon.senses(word, kind)[:1]]
        forms.update(w for s in places if lexicon.is_instance(s) for w in lexicon.words(s))
    return Entry(
        frozenset(senses),
        frozenset(broader),
        frozenset(forms),
        frozenset(lexicon.antonyms(lemma, word_class)),
        sum(sum(lexicon.frequencies(lemma, each)) for each in "nvar"),
    )


class Term(NamedTuple):
    """A node with its entry."""

    node: Node
    entry: Entry

    @classmethod
    def of(cls, node: Node, look_up: LookUp) -> "Term":
        return cls(node, look_up(node.lemma, node.token.word_class or "n"))


def same_word(text: Term, hypothesis: Term) -> bool:
    """ "Bought" and "buys"."""
    ours, theirs = text.node, hypothesis.node
    return ours.lemma == theirs.lemma or ours.token.text.lower() == theirs.token.text.lower()


def value(text: Term, hypothesis: Term) -> bool:
    """ "March 3, 2020" for "2020", and "213" for "more than 200"."""
    ours, theirs = text.node, hypothesis.node
    if ours.token.tag == "DATE" and theirs.entity == "time":
        parts = zip(theirs.lemma.split("-"), ours.lemma.split("-"), strict=False)
        return all(wanted in ("", said) for wanted, said in parts)
    given, asked = _QUANTITY.fullmatch(ours.lemma), _QUANTITY.fullmatch(theirs.lemma)
    if not (given and asked):
        return False
    have, want = float(given[2]), float(asked[2])
    match asked[1]:
        case "at least" | "more than":
            return have >= want and given[1] not in ("at most", "less than")
        case "at most" | "less than":
            return have <= want and given[1] not in ("at least", "more than")
        case "about":
            return abs(have - want) <= ROUGHLY * want
    return have == want


def name(text: Term, hypothesis: Term) -> bool:
    """ "President George Bush" for "Bush" or "president", and "Dec. 27" for "December"."""
    ours, theirs = text.node, hypothesis.node
    if ours.token.tag == "DATE":
        said = re.findall(r"[a-z]{3,}", ours.token.text.lower())
        return theirs.entity == "name" and theirs.lemma.startswith(tuple(said))
    if theirs.entity not in ("name", None) or ours.entity not in ("name", None):
        return False
    if theirs.words[-1] not in ours.words:
        return theirs.entity == ours.entity == "name" and set(ours.words) <= set(theirs.words)
    is_surname = theirs.token.sort == "person" and ours.words[-1] == theirs.words[-1]
    return is_surname or set(theirs.words) <= set(ours.words)


def acronym(text: Term, hypothesis: Term) -> bool:
    """ "World Health Organization" and "WHO"."""
    short, long = text.node.words, hypothesis.node.words
    if len(short) > len(long):
        short, long = long, short
    is_named = text.node.token.is_name and hypothesis.node.token.is_name
    return is_named and len(long) > 1 and short == ("".join(word[0] for word in long),)


def synonym(text: Term, hypothesis: Term) -> bool:
    """ "Buy" and "purchase"."""
    return not text.entry.senses.isdisjoint(hypothesis.entry.senses)


def derivation(text: Term, hypothesis: Term) -> bool:
    """ "Invent" and "inventor", or a place and its adjective: "France" and "French"."""
    ours, theirs = text.entry.derivations, hypothesis.entry.derivations
    return hypothesis.node.lemma in ours or text.node.lemma in theirs


def spelling(text: Term, hypothesis: Term) -> bool:
    """ "Ahmedinejad" and "President Ahmadinejad". Two words of the lexicon are not misspelt."""
    ours, theirs = text.node.words, hypothesis.node.words
    if text.entry.senses and hypothesis.entry.senses:
        return False
    return all(any(_look_alike(word, other) for other in ours) for word in theirs)


def _look_alike(first: str, second: str) -> bool:
    if first[:2] != second[:2] or not first.isalpha():
        return False
    return SequenceMatcher(None, first, second).ratio() >= LEAST_SPELLING_RATIO


def hypernym(text: Term, hypothesis: Term) -> bool:
    """ "Poodle" for "dog", but not the other way round."""
    return not text.entry.broader.isdisjoint(hypothesis.entry.senses)


MATCHES: dict[Callable[[Term, Term], bool], float] = {
    same_word: 1.0,
    value: 1.0,
    name: 0.95,
    acronym: 0.95,
    spelling: 0.9,
    synonym: 0.9,
    derivation: 0.9,
    hypernym: 0.7,
}
"""Each with its strength, the strongest first."""
