"""From the trees of a text's sentences to its reading."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from attrs import evolve

from thence.lexicon import Lexicon
from thence.logic import Atom, Constant, Formula, Witness, symbol
from thence.reading import Reading, Statement
from thence.syntax import Span, SyntaxGraph
from thence_parsers import words as lists
from thence_parsers.semantics import ellipsis
from thence_parsers.semantics.boxes import Box, Discourse
from thence_parsers.semantics.clauses import clause, has_open_scope
from thence_parsers.syntax.attachment import low_attachments
from thence_parsers.tree import AUXILIARIES, SUBJECTS, Node, freeze, words_of

MAX_SENTENCES_IN_DOUBT = 2

_FORMAL = lists.FUNCTION_WORDS | {"be", "1", "more", "less", "fewer", "true", "false"}


class Ambiguity(StrEnum):
    ATTACHMENT = "attachment"
    """"Sees a man with a lens": the phrase may be the verb's."""
    SCOPE = "scope"
    """"All did not come" may be "not all came"."""


class Sentence(NamedTuple):
    trees: list[Node]
    """The top node of each clause that was parsed apart."""
    span: Span
    is_question: bool = False


def readings(
    sentences: Sequence[Sentence], lexicon: Lexicon, ambiguities: Collection[Ambiguity]
) -> list[Reading]:
    """The reading that the trees give, and one more for each kind of ambiguity that they have."""
    trees = [top for sentence in sentences for top in sentence.trees]
    seconds = []
    if Ambiguity.ATTACHMENT in ambiguities and len(trees) <= MAX_SENTENCES_IN_DOUBT:
        if any(map(low_attachments, trees)):
            seconds.append(_attached_high(_copied(sentences), lexicon))
    if Ambiguity.SCOPE in ambiguities:
        if any(has_open_scope(node) for top in trees for node in words_of(top)):
            seconds.append(_read(_copied(sentences), Discourse(lexicon, inverse_scope=True)))
    return [_read(sentences, Discourse(lexicon)), *seconds]


def _attached_high(sentences: Sequence[Sentence], lexicon: Lexicon) -> Reading:
    moves = [move for each in sentences for top in each.trees for move in low_attachments(top)]
    for phrase, verb in moves:
        phrase.attach(verb)
    reading = _read(sentences, Discourse(lexicon))
    return evolve(reading, reattached=frozenset(phrase.lemma for phrase, _ in moves))


def _copied(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [each._replace(trees=[top.copy() for top in each.trees]) for each in sentences]


def _read(sentences: Sequence[Sentence], discourse: Discourse) -> Reading:
    graphs: list[SyntaxGraph] = []
    trees: list[Node] = []
    statements, offset = [], 0
    for discourse.sentence, sentence in enumerate(sentences):
        for top in sentence.trees:
            graphs.append(freeze(top, sentence.span, offset))
            offset += len(graphs[-1].tokens)
            ellipsis.restore(top, trees)
            trees.append(top)
        discourse.presuppositions = {}
        formula = _meaning(sentence, discourse)
        statements.append(Statement(formula, sentence.span, tuple(discourse.presuppositions)))
    anaphors = {
        pronoun: term
        for pronoun, (term, *others) in discourse.anaphors.items()
        if not others
        and term != pronoun
        and (term in discourse.referents or isinstance(term, Constant))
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
    """No word that means something is dropped: what the rules pass over stays as an opaque atom."""
    box, discourse.negations = Box(discourse), 0
    words = [node for top in sentence.trees for node in words_of(top)]
    try:
        for top in sentence.trees:
            for root in top.children:
                _speech_act(root, box, sentence.is_question)
    except RecursionError:
        box.conditions.clear()
    if not box.conditions or sum(map(_negates, words)) > discourse.negations:
        discourse.presuppositions.clear()
        return Atom(symbol(" ".join(node.text.lower() for node in words)))
    for node in words:
        if node.lemma not in discourse.said and _has_content(node):
            box.add(Atom(symbol(f"mentions {node.lemma}"), (), node.position))
    return box.formula


def _negates(node: Node) -> bool:
    return node.lemma in ("not", "never") or (node.lemma == "no" and node.relation != "intj")


def _has_content(node: Node) -> bool:
    if node.tag[:2] not in ("NN", "VB", "JJ", "CD", "DA", "TI") or node.relation in AUXILIARIES:
        return False
    return node.lemma not in _FORMAL and not node.first("ccomp", "xcomp") and node.tag != "JJR"


def _speech_act(root: Node, box: Box, is_question: bool) -> None:
    """Questions and commands assert nothing: ask(w) & rain'(e,w)."""
    if is_question or root.word("if", "whether", "unless"):
        with box.modal("ask" if is_question else "suppose", by=None) as asked:
            clause(root, asked)
    elif root.tag == "VB" and root.lemma != "be" and not root.first(*SUBJECTS, "expl"):
        with box.modal("command", by=None) as commanded:
            clause(root, commanded, Witness("hearer"))
    else:
        clause(root, box)
