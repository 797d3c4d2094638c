"""Names, pronouns, and definites that point back."""

from thence.logic import Atom, Constant, Term, Witness
from thence.reading import name_constant
from thence_parsers import words as lists
from thence_parsers.semantics.boxes import Box, Mention
from thence_parsers.syntax.tokens import category
from thence_parsers.tree import SUBJECTS, Node

_PARTICIPANTS = ("speaker", "speakers", "hearer")
_GENDERED = {"he": ("male", "man", "boy"), "she": ("female", "woman", "girl")}
MAX_LOOK_BACK = 40


def mention(term: Term, node: Node, box: Box) -> None:
    discourse = box.discourse
    discourse.mentions.append(made := Mention(term, node, box, discourse.sentence))
    discourse.by_lemma.setdefault(node.lemma, []).append(made)


def name(node: Node, box: Box) -> Term:
    """ "Lena Ortiz": the constant Lena_Ortiz, with the axiom person(Lena_Ortiz)."""
    constant = name_constant(node.lemma)
    box.discourse.note(node)
    if node.sort:
        box.discourse.axioms[Atom(node.sort, (constant,))] = None
    mention(constant, node, box)
    return constant


def pronoun(node: Node, box: Box) -> Term:
    """Its antecedent where that is clear; else a constant such as `she`, which H shares."""
    discourse, kind = box.discourse, lists.PRONOUNS[node.lemma]
    term: Term = Witness(kind)
    if kind not in _PARTICIPANTS and not (node.head and node.head.lemma in lists.WEATHER):
        term = _antecedent(node, kind, box) or _unresolved(kind, box)
        discourse.anaphors.setdefault(Witness(kind), set()).add(term)
        mention(term, node, box)
        if kind in _GENDERED and type(term) is Constant:
            box.presuppose(Atom(_GENDERED[kind][0], (term,)))
    if isinstance(term, Witness) and kind not in ("it", "they", "this", "that"):
        discourse.axioms[Atom("person", (term,))] = None
    return term


def _unresolved(kind: str, box: Box) -> Term:
    """The same as for such a pronoun nearby. Far apart in a text, they are different people."""
    discourse = box.discourse
    for each in reversed(discourse.mentions[-MAX_LOOK_BACK:]):
        if each.sentence >= discourse.sentence - 2 and lists.PRONOUNS.get(each.node.lemma) == kind:
            if isinstance(each.term, Witness):
                return each.term
    is_taken = kind in discourse.anaphors.get(Witness(kind), ())
    return Witness(f"{kind}_{discourse.sentence}" if is_taken else kind)


def _antecedent(node: Node, kind: str, box: Box) -> Term | None:
    discourse = box.discourse
    recent = [
        each
        for each in discourse.mentions[-MAX_LOOK_BACK:]
        if each.sentence >= discourse.sentence - 1
        and (each.node.is_name or box.can_see(each.box))
        and node not in each.node.children
        and _agrees(each.node, kind, box)
    ]
    clause = next((each for each in node.ancestors() if each.first(*SUBJECTS)), None)
    subject = clause.first(*SUBJECTS) if clause else None
    own_subject = [each.term for each in recent if each.node is subject]
    if node.lemma.endswith(("self", "selves")) or (node.relation == "poss" and own_subject):
        return own_subject[-1] if own_subject else None
    candidates = {each.term for each in recent} - set(own_subject)
    subjects = {
        e.term for e in recent if e.sentence == discourse.sentence and e.node.relation in SUBJECTS
    }
    if len(candidates) > 1:
        candidates &= subjects
    return candidates.pop() if len(candidates) == 1 else None


def _agrees(noun: Node, kind: str, box: Box) -> bool:
    if noun.lemma in lists.PRONOUNS:
        return lists.PRONOUNS[noun.lemma] == kind
    if kind in ("this", "that"):
        return False
    if kind == "they" or noun.is_plural:
        return kind == "they" and noun.is_plural
    if noun.is_name:
        is_person = noun.sort == "person"
        return (
            not is_person
            if kind == "it"
            else noun.gender in (kind, None) and (is_person or not noun.sort)
        )
    lexicon = box.discourse.lexicon
    lemma = lists.QUANTIFYING_PRONOUNS.get(noun.lemma, noun.lemma).split()[-1]
    senses = lexicon.senses(lemma, "n")
    is_person = lemma == "person" or category(lemma, "n", lexicon) == "noun.person"
    if kind == "it" or not is_person:
        return kind == "it" and not is_person
    kinds = {word for sense in lexicon.ancestors(senses[0]) for word in lexicon.words(sense)}
    return kinds.isdisjoint(_GENDERED["she" if kind == "he" else "he"])


def familiar(node: Node, box: Box, bare: bool = False) -> Term | None:
    """ "A man came in. The man sat down": the one individual of an earlier sentence that fits."""
    discourse = box.discourse
    words = _content(node)
    found = {
        each.term
        for each in discourse.by_lemma.get(node.lemma, ())
        if each.sentence < discourse.sentence
        and each.box.is_asserted
        and not (bare and (each.node.first("det") or each.node.relation == "dobj"))
        and each.node.is_plural == node.is_plural
        and (not words or words <= _content(each.node))
    }
    return found.pop() if len(found) == 1 else None


def _content(noun: Node) -> set[str]:
    own = (child for child in noun.children if child.relation not in ("det", "punct", "cc", "conj"))
    return {node.lemma for child in own for node in child.subtree() if node.relation != "det"}


def earlier_noun(one: Node, box: Box) -> str | None:
    """The noun that "one" stands for: the latest in the same role."""
    for each in reversed(box.discourse.mentions[-MAX_LOOK_BACK:]):
        if (
            each.node.is_noun
            and not each.node.is_name
            and each.node is not one
            and each.node.relation
            in (SUBJECTS if one.word("another", "other") else (one.relation,))
        ):
            return each.node.lemma
    return None
