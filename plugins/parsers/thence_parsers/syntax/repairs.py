"""Repairs of the mistakes that statistical parsers make most. Each gets a word and its head."""

from thence.lexicon import Lexicon
from thence_parsers import words as lists
from thence_parsers.syntax.main_verbs import find_main_verb
from thence_parsers.syntax.numbers import MONTHS, WEEKDAYS
from thence_parsers.syntax.tokens import category, participle_of, usage
from thence_parsers.tree import AUXILIARIES, SUBJECTS, Node, words_of

_COMPLEMENTS = ("dobj", "attr", "acomp", "ccomp", "xcomp")


def repair(top: Node, lexicon: Lexicon) -> None:
    for root in list(top.children):
        find_main_verb(root, lexicon)
    for node in words_of(top):
        relation = node.relation
        for mend in _REPAIRS.get(relation, ()):
            if node.head and node.relation == relation:
                mend(node, node.head, lexicon)


def _make_participle(node: Node, lexicon: Lexicon) -> bool:
    if verb := participle_of(node.text.lower(), lexicon):
        node.tag, node.lemma = "VBG", verb
    return bool(verb)


def _is_animate(noun: Node, lexicon: Lexicon) -> bool:
    kinds = ("noun.person", "noun.animal", "noun.Tops", "noun.group")
    return noun.is_name or noun.tag == "PRP" or category(noun.lemma, "n", lexicon) in kinds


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


def misplaced_participle(node: Node, noun: Node, lexicon: Lexicon) -> None:
    """In "a man in a suit playing a flute", the suit does not play."""
    if node.tag != "VBG" or _is_animate(noun, lexicon) or noun.relation != "pobj" or not noun.head:
        return
    owner = noun.head.head
    if (
        owner
        and noun.head.lemma in ("in", "with")
        and owner.is_noun
        and _is_animate(owner, lexicon)
    ):
        if node.first("dobj") or category(node.lemma, "v", lexicon) != "verb.contact":
            node.attach(owner)


def which_clause(node: Node, noun: Node, lexicon: Lexicon) -> None:
    """ "Which" speaks of the noun before it, and not of a person further back."""
    pronoun = node.word("which")
    if pronoun and category(noun.lemma, "n", lexicon) in ("noun.person", "noun.Tops"):
        nearer = [n for n in noun.subtree() if n.is_noun and noun.start < n.start < pronoun.start]
        if nearer:
            node.attach(nearer[-1])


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


def spliced_clause(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """ "It rained, we left" is two clauses, though "it rained, we said" is not."""
    if node.start > verb.start or node.first("mark") or verb.lemma in ("say", "tell"):
        return
    senses = lexicon.senses(verb.lemma, "v")[:2]
    reports = any(
        lexicon.category(each) in ("verb.communication", "verb.cognition") for each in senses
    )
    is_complete = any(each is not node for each in verb.all(*_COMPLEMENTS))
    if is_complete or not (reports or verb.lemma in ("add", "seem", "appear", "continue")):
        node.relation = "parataxis"


def passive_agent(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """ "Is leapt by a horse" names the agent."""
    if node.lemma == "by" and verb.first("auxpass") and not verb.first("agent"):
        noun = node.first("pobj")
        if noun and _is_animate(noun, lexicon):
            node.relation = "agent"


def floating_quantifier(node: Node, head: Node, lexicon: Lexicon) -> None:
    """ "The men all left" is "all the men left"."""
    if node.lemma in ("all", "each", "both") and not node.children:
        clause = next((each for each in (head, *head.ancestors()) if each.first(*SUBJECTS)), head)
        is_own = node.relation in ("det", "predet") and head.start > node.start
        subject = None if is_own else clause.first("nsubj", "nsubjpass") or head
        if (
            subject
            and subject.start < node.start
            and subject.is_plural
            and not subject.first("conj")
        ):
            node.attach(subject, "predet")


def quantifier(node: Node, noun: Node, lexicon: Lexicon) -> None:
    """ "Many", "few" and "at least six" determine their noun, whatever they were attached as."""
    if node.start > noun.start or not noun.is_noun:
        return
    if node.tag == "CD":
        node.relation = "nummod"
    elif node.lemma in lists.DETERMINERS and not noun.word("the", "a"):
        node.relation = "det"


def negation(node: Node, head: Node, lexicon: Lexicon) -> None:
    """A "not" on an auxiliary belongs to the verb, and one before a modifier to the modifier."""
    if (
        head.lemma in lists.IDLE_ADVERBS
        and head.head
        and node.lemma in lists.RARELY | lists.NEGATIONS
    ):
        head = head.head  # "Hardly ever"
        node.attach(head)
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
    if (
        not verb.is_verb
        or not (node.is_name or node.tag == "PRP")
        or node.lemma in MONTHS + WEEKDAYS
    ):
        return
    if node.start < verb.start:
        if not verb.first(*SUBJECTS, "expl") and node.is_name:
            node.relation = "nsubj"
    elif not verb.first("dobj", "attr", "auxpass") and verb.relation != "acl":
        node.relation = "attr" if verb.lemma == "be" else "dobj"


def mistagged_verb(node: Node, head: Node, lexicon: Lexicon) -> None:
    """What follows "do not", or has a subject and an object, is a verb."""
    if not head.is_verb and usage(head.text.lower(), "v", lexicon) and node.start < head.start:
        if (
            node.lemma == "do"
            or node.tag == "MD"
            or (node.relation == "nsubj" and head.first("dobj"))
        ):
            head.tag = "VB" if node.relation == "aux" else "VBP"
            head.lemma = lexicon.lemma(head.text.lower(), "v")
            for argument in head.all("pobj"):
                argument.relation = "dobj"


def second_subject(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """Of two subjects, the second renames the first."""
    first = verb.first(*SUBJECTS)
    if first and first is not node and first.is_noun and node.is_noun:
        node.attach(first, "appos")


def double_object(node: Node, noun: Node, lexicon: Lexicon) -> None:
    """ "Showed the class a map" does not say that the class is a map."""
    verb = noun.head
    if (
        noun.is_noun
        and noun.relation in ("dobj", "ccomp")
        and verb
        and verb.is_verb
        and noun.first("det")
    ):
        if verb.lemma not in lists.RESULTATIVES | {"call", "consider", "find", "name", "think"}:
            node.attach(verb, "dative")
            noun.relation = "dobj"


def contrast(node: Node, first: Node, lexicon: Lexicon) -> None:
    """ "Is not a teacher but a student" denies only the teacher."""
    verb = first.head
    if verb and first.word("but") and not first.is_verb and (negator := verb.first("neg")):
        if negator.start < first.start and first.relation in ("attr", "acomp", "dobj", "prep"):
            negator.attach(first)


def stray_no(node: Node, head: Node, lexicon: Lexicon) -> None:
    """ "No really great tenors" has a determiner. "No, great tenors ..." has none."""
    if node.lemma == "no" and not head.is_noun:
        after = [each for each in (head.head or head).subtree() if each.start > node.start]
        noun = next((each for each in after if each.tag[:2] not in ("JJ", "RB")), None)
        noun = noun.head if noun and noun.relation == "compound" else noun
        if noun and noun.is_noun and not noun.first("det"):
            node.tag = "DT"
            node.attach(noun, "det")


def stranded_noun(node: Node, determiner: Node, lexicon: Lexicon) -> None:
    """ "Showed the class a map": a noun does not depend on its determiner."""
    noun = determiner.head
    if (
        node.is_noun
        and determiner.relation == "det"
        and noun
        and noun.head
        and noun.relation == "dobj"
    ):
        if noun.all("det")[-1] is not determiner:
            node.attach(noun.head, "dative")
            determiner.attach(node)


def past_tense(node: Node, head: Node, lexicon: Lexicon) -> None:
    """ "Ada retired": with a subject and no "be", the word is a verb. With "by", it is a passive."""
    verb = lexicon.lemma(head.text.lower(), "v")
    if head.is_adjective and verb != head.text.lower() and usage(verb, "v", lexicon):
        head.tag, head.lemma = "VBN" if head.first(*AUXILIARIES) else "VBD", verb


def relative_clause(node: Node, verb: Node, lexicon: Lexicon) -> None:
    """In "spoke to everyone that Bo met", the clause is the noun's."""
    pronoun = node.word("that", "who", "which")
    if pronoun and pronoun.relation in ("dobj", "nsubj"):
        before = [each for each in verb.subtree() if each.start < pronoun.start]
        if before and before[-1].is_noun:
            node.attach(before[-1], "relcl")


def bare_object(node: Node, head: Node, lexicon: Lexicon) -> None:
    """ "Saw pike", "listens to classical": what stands as an object is a noun, if it can be one."""
    word = node.text.lower()
    if (
        node.is_noun
        or node.tag[:2] not in ("VB", "JJ", "RB", "FW", "UH")
        or node.first(*SUBJECTS, *AUXILIARIES, "dobj")
    ):
        return
    if (
        usage(word, "n", lexicon)
        and word not in lists.FUNCTION_WORDS
        and (node.tag != "VBG" or node.first("det"))
    ):
        singular = lexicon.lemma(word, "n")
        node.tag, node.lemma = (
            ("NN", word) if lexicon.senses(word, "n") and node.tag != "VBZ" else ("NNS", singular)
        )


_REPAIRS = {
    "acl": (misplaced_participle,),
    "acomp": (progressive,),
    "advcl": (small_clause,),
    "advmod": (stray_no, negation, floating_quantifier, quantifier, stray_argument),
    "amod": (quantifier,),
    "appos": (floating_quantifier,),
    "attr": (progressive, bare_object),
    "ccomp": (relative_clause, small_clause, spliced_clause),
    "compound": (incorporated_noun,),
    "conj": (coordinated_verb, contrast),
    "dep": (stranded_noun, negation, floating_quantifier, stray_argument, incorporated_noun),
    "det": (stray_no, quantifier, floating_quantifier),
    "dobj": (bare_object,),
    "intj": (stray_no, stray_argument),
    "neg": (stray_no, negation),
    "nsubj": (mistagged_verb, past_tense, double_object, second_subject, bare_object),
    "nsubjpass": (past_tense, second_subject),
    "aux": (mistagged_verb,),
    "npadvmod": (stray_argument, incorporated_noun),
    "oprd": (stray_argument,),
    "pobj": (bare_object,),
    "prep": (passive_agent,),
    "quantmod": (quantifier,),
    "relcl": (which_clause,),
    "xcomp": (attributive_participle, stray_argument),
}
