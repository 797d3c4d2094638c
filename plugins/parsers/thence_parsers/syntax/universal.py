"""From Universal Dependencies to the relations that the semantic rules use."""

from thence_parsers.tree import SUBJECTS, Node, collapse, words_of

_RENAMED = {
    "root": "ROOT",
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "acl:relcl": "relcl",
    "nmod:poss": "poss",
    "nmod:desc": "compound",
    "compound:prt": "prt",
    "det:predet": "predet",
    "cc:preconj": "preconj",
    "obl:agent": "agent",
    "discourse": "intj",
}
_OF_THE_CLAUSE = (*SUBJECTS, "aux", "auxpass", "mark", "advcl", "expl", "parataxis", "punct", "cc")
_TAGS = {
    "ADJ": "JJ",
    "ADP": "IN",
    "ADV": "RB",
    "CCONJ": "CC",
    "DET": "DT",
    "INTJ": "UH",
    "NOUN": "NN",
    "NUM": "CD",
    "PART": "RB",
    "PRON": "PRP",
    "PROPN": "NNP",
    "PUNCT": ".",
    "SCONJ": "IN",
}


def relation(universal: str) -> str:
    return _RENAMED.get(universal) or _RENAMED.get(base := universal.split(":")[0], base)


def penn_tag(upos: str, features: str) -> str:
    """For files without Penn tags."""
    has = set(features.split("|"))
    if upos in ("VERB", "AUX"):
        if "VerbForm=Part" in has or "VerbForm=Ger" in has:
            return "VBN" if "Tense=Past" in has else "VBG"
        if "VerbForm=Fin" not in has or "Mood=Imp" in has:
            return "VB"
        return (
            "VBD" if "Tense=Past" in has else "VBZ" if {"Person=3", "Number=Sing"} <= has else "VBP"
        )
    tag = _TAGS.get(upos, "XX")
    if tag.startswith("NN"):
        return tag + "S" * ("Number=Plur" in has)
    return tag + "R" * ("Degree=Cmp" in has) + "S" * ("Degree=Sup" in has)


def convert(top: Node) -> None:
    """Function words become heads: the copula of its clause, a preposition of its object."""
    for step in (_flat_name, _copula, _existential, _marker, _preposition, _coordinator):
        for node in words_of(top):
            if node.head:
                step(node, node.head)


def _flat_name(node: Node, head: Node) -> None:
    parts = [node, *node.all("flat")]
    if parts[1:] and node.is_name:
        collapse(parts, " ".join(part.lemma for part in parts), "NNP")


def _copula(be: Node, predicate: Node) -> None:
    if be.relation != "cop":
        return
    be.replace(predicate)
    for child in list(predicate.children):
        is_clause = child.relation == "conj" and (child.is_verb or child.first("cop", *SUBJECTS))
        is_adverb = child.relation == "advmod" and (
            child.start < be.start or child.lemma in ("not", "never")
        )
        is_oblique = child.relation == "obl" and not predicate.is_adjective
        is_comparison = child.relation == "advcl" and child.word("than", "as")
        if (
            (child.relation in _OF_THE_CLAUSE and not is_comparison)
            or is_clause
            or is_adverb
            or is_oblique
        ):
            child.attach(be)
    kind = "obl" if predicate.first("case") else "acomp" if predicate.is_adjective else "attr"
    predicate.attach(be, kind)


def _existential(node: Node, verb: Node) -> None:
    if node.relation != "expl":
        return
    if node.lemma == "there":
        for subject in verb.all("nsubj") if verb.lemma == "be" else ():
            subject.relation = "attr"
    else:  # "It is true that ..."
        for clause in verb.all("csubj"):
            clause.relation = "ccomp"
        node.relation = "nsubj"


def _marker(node: Node, verb: Node) -> None:
    if node.relation != "mark":
        return
    if node.lemma == "to":
        node.relation = "aux"
    elif (
        verb.tag == "VBG"
        and not verb.first(*SUBJECTS)
        and node.lemma not in ("while", "when", "if")
    ):
        node.replace(verb)  # "Without paying"
        node.relation = "prep"
        verb.attach(node, "pcomp")


def _preposition(noun: Node, head: Node) -> None:
    cases = [each for each in noun.all("case") if noun.relation != "poss"]
    if not cases:
        if noun.relation in ("obl", "nmod", "vocative"):
            noun.relation = "npadvmod"
        return
    for case in cases:
        kind = noun.relation
        case.replace(noun)
        if kind == "conj" and head.head and head.relation == "pobj":  # "In a box or under a bed"
            case.attach(head.head)
        elif kind not in ("conj", "agent", "ROOT"):
            case.relation = "prep"
        for child in noun.all("cc", "advmod"):
            if child.start < case.start:
                child.attach(case)
        noun.attach(case, "pobj")


def _coordinator(node: Node, conjunct: Node) -> None:
    if node.relation == "cc" and conjunct.relation == "conj" and conjunct.head:
        node.attach(conjunct.head)
