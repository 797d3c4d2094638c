"""The steps from any parser's tree to one that is ready for the semantic rules."""

from thence.lexicon import Lexicon
from thence_parsers.syntax.compounds import join_compounds
from thence_parsers.syntax.proper_nouns import join_names
from thence_parsers.syntax.repairs import repair
from thence_parsers.syntax.sorts import Guess, assign_sorts
from thence_parsers.syntax.terms import join_terms
from thence_parsers.tree import Node


def prepare(
    top: Node, lexicon: Lexicon, terms: frozenset[str], guess: Guess = lambda _: None
) -> None:
    """`top` has lemmas, its chunks are single nodes, and its relations are spaCy's."""
    if terms:
        join_terms(top, terms)
    repair(top, lexicon)
    join_names(top, lexicon, guess)
    join_compounds(top, lexicon)
    assign_sorts(top, lexicon, guess)
