"""Repairs of the mistakes that statistical parsers make most. Each gets a word and its head."""

from thence.lexicon import Lexicon
from thence_parsers.syntax.repairs import arguments, clauses, operators, verbs
from thence_parsers.syntax.repairs.main_verbs import find_main_verb
from thence_parsers.tree import Node, words_of

# For each relation, the repairs to try in turn on a word that has it.
_REPAIRS = {
    "acl": (clauses.misplaced_participle,),
    "acomp": (verbs.progressive,),
    "advcl": (clauses.small_clause, clauses.infinitive),
    "advmod": (
        operators.stray_no,
        operators.negation,
        operators.degree,
        operators.floating_quantifier,
        operators.quantifier,
        arguments.stray_argument,
    ),
    "amod": (operators.quantifier,),
    "appos": (operators.floating_quantifier,),
    "attr": (verbs.progressive, arguments.bare_object),
    "ccomp": (clauses.relative_clause, clauses.small_clause, clauses.spliced_clause),
    "compound": (verbs.incorporated_noun, arguments.compound_subject),
    "conj": (verbs.coordinated_verb, operators.contrast),
    "dep": (
        arguments.stranded_noun,
        operators.negation,
        operators.floating_quantifier,
        arguments.stray_argument,
        verbs.incorporated_noun,
    ),
    "det": (operators.stray_no, operators.quantifier, operators.floating_quantifier),
    "dobj": (arguments.bare_object,),
    "intj": (operators.stray_no, arguments.stray_argument),
    "neg": (operators.stray_no, operators.negation),
    "nsubj": (
        verbs.mistagged_verb,
        verbs.past_tense,
        arguments.double_object,
        arguments.second_subject,
        arguments.bare_object,
    ),
    "nsubjpass": (verbs.past_tense, arguments.second_subject),
    "aux": (verbs.mistagged_verb,),
    "npadvmod": (arguments.stray_argument, verbs.incorporated_noun),
    "oprd": (arguments.stray_argument,),
    "pobj": (arguments.bare_object,),
    "prep": (arguments.passive_agent,),
    "quantmod": (operators.quantifier,),
    "relcl": (clauses.which_clause,),
    "xcomp": (verbs.attributive_participle, arguments.stray_argument),
}


def repair(top: Node, lexicon: Lexicon) -> None:
    for root in list(top.children):
        find_main_verb(root, lexicon)
    for node in words_of(top):
        relation = node.relation
        for mend in _REPAIRS.get(relation, ()):
            if node.head and node.relation == relation:
                mend(node, node.head, lexicon)
