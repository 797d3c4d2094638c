"""Verbs that were taken for something else, or attached in the wrong place."""

from thence.lexicon import Lexicon
from thence_parsers.syntax.tokens import participle_of, usage
from thence_parsers.tree import AUXILIARIES, SUBJECTS, Node


def _make_participle(node: Node, lexicon: Lexicon) -> bool:
    if verb := participle_of(node.text.lower(), lexicon):
        node.tag, node.lemma = "VBG", verb
    return bool(verb)


def progressive(node: Node, be: Node, lexicon: Lexicon) -> None:
    """ "A man is rock climbing" and "a man is slicing bread" have verbs, and no predicate nouns."""
    if be.lemma != "be" or node.first("det", "poss", "nummod") or be.start > node.start:
        return
    opening = min(node.subtree(), key=lambda each: (each.tag.startswith("RB"), each.start))
    if not node.is_adjective and _make_participle(node, lexicon):
        verb = node
        for noun in verb.all("compound", "amod", "nmod"):
            noun.relation = "advmod"
    elif opening.head is node and not node.is_plural and _make_participle(opening, lexicon):
        verb = opening
        verb.replace(node)
        node.attach(verb, "dobj")
    else:
        return
    verb.replace(be)
    for child in list(be.children):
        child.attach(verb)
    be.attach(verb, "aux")


def incorporated_noun(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """In "is fist fighting", the noun says how, and names no fist."""
    auxiliary = verb.first(*AUXILIARIES)
    if (
        auxiliary
        and auxiliary.start < node.start < verb.start
        and node.tag == "NN"
        and not node.children
    ):
        node.tag, node.relation = "RB", "advmod"


def coordinated_verb(node: Node, first: Node, lexicon: Lexicon) -> None:
    """ "Is holding a cup and singing" coordinates no noun with a verb."""
    if first.tag == "VBG" and not node.first("det", "poss", "amod", "compound"):
        _make_participle(node, lexicon)
    if first.is_verb or first.is_adjective:
        return
    verb = next(
        (each for each in first.ancestors() if each.is_verb and each.start < first.start), None
    )
    if verb is None:
        return
    is_clause = node.is_verb and (node.first(*SUBJECTS, *AUXILIARIES) or node.is_finite)
    if is_clause:
        verb = next((each for each in (verb, *verb.ancestors()) if each.is_finite), verb)
    elif (
        verb.tag != "VBG"
        or node.first("det", "poss", "amod", "compound")
        or first.text.endswith("ing")
    ) or not _make_participle(node, lexicon):
        return
    for coordinator in first.all("cc")[-1:]:
        coordinator.attach(verb)
    node.attach(verb)


def attributive_participle(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """ "Is dropping chopped onions" has an object, and no clause."""
    noun = node.first("dobj")
    if (
        node.tag == "VBN"
        and noun
        and not node.first(*AUXILIARIES, *SUBJECTS)
        and not noun.first("det")
    ):
        noun.attach(verb)
        for child in list(node.children):
            child.attach(verb)
        node.attach(noun, "amod")


def mistagged_verb(node: Node, head: Node, lexicon: Lexicon) -> None:
    """What follows "do not", or has a subject and no copula, is a verb if it can be."""
    word = head.text.lower()
    if head.is_verb or node.start > head.start or not usage(word, "v", lexicon):
        return
    is_main = head.is_noun and head.relation in ("ROOT", "advcl") and not head.first("det")
    if (
        node.lemma == "do"
        or node.tag == "MD"
        or (node.relation == "nsubj" and (is_main or head.first("dobj")))
    ):
        head.lemma = lexicon.lemma(word, "v")
        head.tag = "VB" if node.relation == "aux" else "VBG" if word.endswith("ing") else "VBP"
        for argument in head.all("pobj"):
            argument.relation = "dobj"


def past_tense(node: Node, head: Node, lexicon: Lexicon) -> None:
    """ "Ada retired": what has a subject is a verb, and no adjective."""
    verb = lexicon.lemma(head.text.lower(), "v")
    if head.is_adjective and verb != head.text.lower() and usage(verb, "v", lexicon):
        head.tag, head.lemma = "VBN" if head.first(*AUXILIARIES) else "VBD", verb
