"""Finding the verb of a short sentence that the parser has read as one noun phrase."""

from thence.lexicon import Lexicon
from thence_parsers.syntax.tokens import usage
from thence_parsers.tree import AUXILIARIES, SUBJECTS, Node

_SINGULAR = ("a", "an", "every", "each", "this", "that", "another", "1")
_IN_THE_PHRASE = ("det", "predet", "amod", "compound", "nummod", "nmod", "poss", "neg", "advmod")


def find_main_verb(root: Node, lexicon: Lexicon) -> None:
    if not root.is_noun or root.first(*SUBJECTS):
        return
    last = root.subtree()[-1]
    if not _after_compound(root, root, lexicon) and not _after_relative_clause(root, lexicon):
        _after_compound(root, last, lexicon)


def _after_compound(root: Node, word: Node, lexicon: Lexicon) -> bool:
    """ "A dog barks" and "all dogs bark" end in no compound noun: the numbers would not agree."""
    spelled = word.text.lower()
    nouns = [
        each
        for each in word.all("compound", "nmod", "amod")
        if usage(each.text.lower(), "n", lexicon) or each.is_noun
    ]
    if not nouns or not usage(spelled, "v", lexicon) or (word.is_name and word.text[0].isupper()):
        return False
    noun = nouns[-1]
    is_plural = noun.is_plural or lexicon.lemma(noun.text.lower(), "n") != noun.text.lower()
    if spelled.endswith("s") and not is_plural:
        is_likelier = 2 * usage(spelled, "v", lexicon) >= usage(spelled, "n", lexicon)
        tag = "VBZ" if word.word(*_SINGULAR) or noun.is_name or is_likelier else None
    else:
        tag = "VBP" if is_plural and not spelled.endswith(("s", "ing")) else None
    if not tag:
        return False
    noun.replace(word)
    if not noun.is_noun:
        noun.tag = "NNS" if is_plural else "NN"
    if is_plural and not noun.is_name:
        noun.tag, noun.lemma = "NNS", lexicon.lemma(noun.text.lower(), "n")
    for child in word.all(*_IN_THE_PHRASE):
        if child.start < word.start:
            child.attach(noun)
    _crown(word, tag, noun if word is root else root, lexicon)
    return True


def _after_relative_clause(root: Node, lexicon: Lexicon) -> bool:
    """ "A dog that a cat stared at swam": the clause has a verb to spare, which is the main one."""
    clause = root.first("relcl", "appos")
    after = [word for word in root.subtree() if clause and word.start > clause.start]
    for word in reversed(after):
        spelled = word.text.lower()
        is_past = lexicon.lemma(spelled, "v") != spelled and not spelled.endswith(("s", "ing"))
        modifies_next = word.head and word.head.start > word.start
        if is_past and usage(spelled, "v", lexicon) and not modifies_next:
            if word.relation not in ("relcl", "conj") and not word.first(*SUBJECTS, *AUXILIARIES):
                _crown(word, "VBD", root, lexicon)
                return True
    return False


def _crown(verb: Node, tag: str, subject: Node, lexicon: Lexicon) -> None:
    assert subject.head
    verb.tag, verb.lemma = (
        tag,
        lexicon.lemma(verb.text.lower(), "v") if tag != "VBP" else verb.text.lower(),
    )
    verb.attach(subject.head, "ROOT")
    subject.attach(verb, "nsubj")
