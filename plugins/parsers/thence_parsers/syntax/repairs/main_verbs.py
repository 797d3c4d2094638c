"""Finding the verb of a sentence that the parser has read as one noun phrase."""

from thence.lexicon import Lexicon
from thence_parsers.syntax.tokens import usage
from thence_parsers.tree import AUXILIARIES, SUBJECTS, Node


def find_main_verb(root: Node, lexicon: Lexicon) -> None:
    """ "A dog that a cat stared at swam": the clause has a verb to spare, which is the main one."""
    clause = root.first("relcl", "appos")
    if not clause or not root.head or not root.is_noun or root.first(*SUBJECTS):
        return
    for word in reversed([each for each in root.subtree() if each.start > clause.start]):
        spelled = word.text.lower()
        verb = lexicon.lemma(spelled, "v")
        is_past = (
            verb != spelled and not spelled.endswith(("s", "ing")) and usage(verb, "v", lexicon)
        )
        is_present = spelled.endswith("s") and not word.children and word.relation == "dobj"
        is_present &= usage(spelled, "v", lexicon) > usage(spelled, "n", lexicon)
        modifies_next = word.head and word.head.start > word.start
        has_own = word.relation in ("relcl", "conj") or word.first(*SUBJECTS, *AUXILIARIES)
        if (is_past or is_present) and not modifies_next and not has_own:
            word.tag, word.lemma = "VBZ" if is_present else "VBD", verb
            word.attach(root.head, "ROOT")
            root.attach(word, "nsubj")
            return
