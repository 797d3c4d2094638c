"""What WordNet knows of named individuals."""

from collections.abc import Iterator

from thence.case import Pairing
from thence.lexicon import Lexicon, Sense
from thence.logic import Atom, equal
from thence.phrases import Phrases
from thence.reading import name_constant
from thence.rules import Relation, Rule
from thence.syntax import Token
from thence_kb_sources.wordnet.senses import PERSON


def _known(lexicon: Lexicon, pairing: Pairing) -> Iterator[tuple[Token, Sense]]:
    """People are left out: WordNet's famous bearer of a name is seldom the one meant."""
    names = {t.lemma: t for t in (*pairing.text.tokens, *pairing.hypothesis.tokens) if t.is_name}
    for lemma, name in names.items():
        sense = next(filter(lexicon.is_instance, lexicon.senses(lemma, "n")[:2]), None)
        if sense is not None and lexicon.category(sense) != PERSON:
            if lemma not in pairing.glossary and name.sort != "person":
                yield name, sense


def aliases(lexicon: Lexicon, pairing: Pairing) -> Iterator[Rule]:
    """The U.S. is the United States."""
    bearers: dict[Sense, Token] = {}
    for name, sense in _known(lexicon, pairing):
        if (first := bearers.setdefault(sense, name)) is not name:
            same = equal(name_constant(first.lemma), name_constant(name.lemma))
            yield Rule(first.text, name.text, same, Relation.ALIAS, fallible=True)


def instances(lexicon: Lexicon, pairing: Pairing) -> Iterator[Rule]:
    """Paris is a city."""
    for name, sense in _known(lexicon, pairing):
        for reading in (pairing.text, pairing.hypothesis):
            for noun in Phrases.of(reading).words:
                kinds = lexicon.senses(noun.words, "n") if noun.word_class == "n" else ()
                if not lexicon.ancestors(sense).keys().isdisjoint(kinds) and noun.form == "{}":
                    fact = Atom(noun.atoms[0].predicate, (name_constant(name.lemma),))
                    yield Rule(name.text, noun.words, fact, fallible=True)
