"""From the trees of a text's sentences to its reading."""

from collections.abc import Sequence
from typing import NamedTuple

from thence.lexicon import Lexicon
from thence.logic import TRUE, Atom, Constant, Formula, Witness, symbol
from thence.reading import Reading, Statement
from thence.syntax import Span, SyntaxGraph
from thence_parsers.semantics.boxes import Box, Discourse
from thence_parsers.semantics.clauses import clause
from thence_parsers.tree import SUBJECTS, Node, freeze, words_of


class Sentence(NamedTuple):
    trees: list[Node]
    """The top node of each clause that was parsed apart."""
    span: Span
    is_question: bool = False


def read_discourse(sentences: Sequence[Sentence], lexicon: Lexicon) -> Reading:
    discourse = Discourse(lexicon)
    graphs: list[SyntaxGraph] = []
    statements, offset = [], 0
    for discourse.sentence, sentence in enumerate(sentences):
        for top in sentence.trees:
            graphs.append(freeze(top, sentence.span, offset))
            offset += len(graphs[-1].tokens)
        discourse.presuppositions = {}
        formula = _meaning(sentence, discourse)
        statements.append(Statement(formula, sentence.span, tuple(discourse.presuppositions)))
    lasting = set(discourse.referents)
    anaphors = {
        pronoun: term
        for pronoun, (term, *others) in discourse.anaphors.items()
        if not others and term != pronoun and (term in lasting or isinstance(term, Constant))
    }
    return Reading(
        tuple(statements),
        tuple(discourse.referents),
        tuple(graphs),
        tuple(discourse.entities),
        discourse.is_specific,
        tuple(discourse.axioms),
        anaphors,
    )


def _meaning(sentence: Sentence, discourse: Discourse) -> Formula:
    box = Box(discourse)
    try:
        for top in sentence.trees:
            for root in top.children:
                _speech_act(root, box, sentence.is_question)
    except RecursionError:
        return _opaque(sentence)
    return _opaque(sentence) if box.formula == TRUE else box.formula


def _speech_act(root: Node, box: Box, is_question: bool) -> None:
    """Questions and commands assert nothing: ask(w) & rain'(e,w)."""
    if is_question:
        with box.modal("ask", by=None) as asked:
            clause(root, asked)
    elif root.tag == "VB" and not root.first(*SUBJECTS, "expl"):
        with box.modal("command", by=None) as commanded:
            clause(root, commanded, Witness("hearer"))
    else:
        clause(root, box)


def _opaque(sentence: Sentence) -> Formula:
    """A sentence that cannot be analysed entails only itself."""
    words = " ".join(node.text.lower() for top in sentence.trees for node in words_of(top))
    return Atom(symbol(words))
