"""Repairs of the mistakes that statistical parsers make most."""

from thence.lexicon import Lexicon
from thence_parsers import words as lists
from thence_parsers.syntax.numbers import MONTHS, WEEKDAYS
from thence_parsers.tree import AUXILIARIES, SUBJECTS, Node, words_of


def repair(top: Node, lexicon: Lexicon) -> None:
    for node in words_of(top):
        for mend in _REPAIRS.get(node.relation, ()):
            if node.head:
                mend(node, node.head, lexicon)


def _as_participle(node: Node, lexicon: Lexicon) -> str | None:
    """The verb that a word in -ing is a form of."""
    word = node.text.lower()
    verb = lexicon.lemma(word, "v")
    return verb if word.endswith("ing") and verb != word and lexicon.senses(verb, "v") else None


def progressive(node: Node, be: Node, lexicon: Lexicon) -> None:
    """ "A man is rock climbing" and "a man is slicing bread" have verbs, and no predicate nouns."""
    if be.lemma != "be" or be.first("expl") or node.first("det", "poss", "nummod"):
        return
    opening = min(node.subtree(), key=lambda each: (each.tag.startswith("RB"), each.start))
    if not node.is_adjective and (lemma := _as_participle(node, lexicon)):
        verb = node
        for noun in verb.all("compound", "amod", "nmod"):
            noun.relation = "npadvmod"
    elif (
        opening.head is node and not node.is_plural and (lemma := _as_participle(opening, lexicon))
    ):
        verb = opening
        verb.replace(node)
        node.attach(verb, "dobj")
    else:
        return
    verb.tag, verb.lemma = "VBG", lemma
    _promote(verb, be)


def _promote(verb: Node, auxiliary: Node) -> None:
    verb.replace(auxiliary)
    for child in list(auxiliary.children):
        child.attach(verb)
    auxiliary.attach(verb, "aux")


def existential_clause(node: Node, be: Node, lexicon: Lexicon) -> None:
    """In "there is no dog running" and "there is no man rock climbing", the participle is the noun's."""
    if (
        not be.first("expl")
        or not (lemma := _as_participle(node, lexicon))
        or not node.first("det")
    ):
        return
    nouns = [each for each in node.all("compound", "nsubj", "nmod", "amod") if each.is_noun]
    if not nouns:
        return
    noun = nouns[0] if lexicon.senses(f"{nouns[-1].lemma} {node.lemma}", "n") else nouns[-1]
    noun.replace(node)
    for child in list(node.children):
        if child.start < noun.start:
            child.attach(noun)
        elif child.start < node.start:
            child.relation = "npadvmod"
    node.tag, node.lemma = "VBG", lemma
    node.attach(noun, "acl")


def small_clause(node: Node, be: Node, lexicon: Lexicon) -> None:
    """ "There is a dog running", where the noun is read as the participle's subject."""
    if (
        be.lemma == "be"
        and be.first("expl")
        and not be.first("attr")
        and (noun := node.first(*SUBJECTS))
    ):
        noun.attach(be, "attr")
        node.attach(noun, "acl")


def coordinated_clause(node: Node, first: Node, lexicon: Lexicon) -> None:
    """ "A man sings and plays" is no coordination of a noun with a verb."""
    if (
        not node.is_verb
        or first.is_verb
        or not (node.first(*SUBJECTS, *AUXILIARIES) or node.is_finite)
    ):
        return
    verb = next((each for each in first.ancestors() if each.is_verb and each.is_finite), None)
    if verb and verb.start < node.start:
        for coordinator in first.all("cc")[-1:]:
            coordinator.attach(verb)
        node.attach(verb)


def spliced_clause(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """ "It rained, we left" is two clauses, though "it rained, we said" is not."""
    is_whole = verb.first("dobj", "attr", "acomp", "ccomp", "xcomp", "prep") not in (None, node)
    later = [
        each for each in verb.all("dobj", "attr", "acomp", "ccomp", "xcomp") if each is not node
    ]
    senses = lexicon.senses(verb.lemma, "v")
    reports = any(
        lexicon.category(each) in ("verb.communication", "verb.cognition") for each in senses[:2]
    )
    if (
        node.start < verb.start
        and not node.first("mark")
        and (
            not reports
            or (is_whole and verb.lemma == "be")
            or (later and verb.lemma not in ("tell", "say"))
        )
    ):
        node.relation = "parataxis"


def floating_quantifier(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """ "The men all left" is "all the men left"."""
    if node.lemma in ("all", "each", "both") and not node.children and node.tag != "NN":
        subject = (
            verb.first("nsubj", "nsubjpass")
            if verb.is_verb
            else verb
            if verb.start < node.start
            else None
        )
        if subject and subject is not node and subject.is_plural and not subject.first("conj"):
            node.attach(subject, "predet")


def quantifier(node: Node, noun: Node, lexicon: Lexicon) -> None:
    """ "Many", "few" and "at least six" determine their noun, whatever they were attached as."""
    if node.start > noun.start or not (noun.is_noun or noun.lemma == "1"):
        return
    if node.tag == "CD":
        node.relation = (
            "nummod" if node.relation in ("amod", "det", "quantmod", "nummod") else node.relation
        )
    elif node.lemma in lists.DETERMINERS and not noun.word("the", "a"):
        node.relation = "det"


def negation(node: Node, head: Node, lexicon: Lexicon) -> None:
    """A "not" on an auxiliary belongs to the verb, and one before a modifier to the modifier."""
    if node.lemma not in ("not", "never", "no longer"):
        return
    node.relation = "neg"
    if head.relation in AUXILIARIES and head.head:
        node.attach(head.head)
    elif head.lemma != "be" and head.start < node.start:
        following = next((each for each in head.children if each.start > node.start), None)
        if following and following.relation in ("prep", "acl", "advcl", "conj", "xcomp", "advmod"):
            node.attach(following)


def stray_argument(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """A name beside a verb that lacks its subject or object is that."""
    if not verb.is_verb or not (node.is_name or node.tag == "PRP") or node.lemma in MONTHS + WEEKDAYS:
        return
    if node.start < verb.start:
        if not verb.first(*SUBJECTS, "expl") and verb.tag != "VB":
            node.relation = "nsubj"
    elif not verb.first("dobj", "attr", "auxpass") and verb.relation != "acl":
        node.relation = "attr" if verb.lemma == "be" else "dobj"


_REPAIRS = {
    "npadvmod": (stray_argument,),
    "oprd": (stray_argument,),
    "attr": (progressive, existential_clause),
    "acomp": (progressive,),
    "conj": (coordinated_clause,),
    "ccomp": (small_clause, spliced_clause),
    "advcl": (small_clause,),
    "amod": (quantifier,),
    "advmod": (negation, floating_quantifier, quantifier),
    "quantmod": (quantifier,),
    "det": (quantifier, floating_quantifier),
    "dep": (negation, floating_quantifier, stray_argument),
    "appos": (floating_quantifier,),
    "neg": (negation,),
}
