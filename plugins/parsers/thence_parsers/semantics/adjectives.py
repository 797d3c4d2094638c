"""Adjectives, with their degrees."""

from collections.abc import Sequence
from functools import cache

from thence.logic import Constant, Formula, Term, read_formula, symbol, universal_closure
from thence.reading import AS, FOR, MORE
from thence_parsers import words as lists
from thence_parsers.semantics import descriptions, embedding, noun_phrases
from thence_parsers.semantics.boxes import Box
from thence_parsers.tree import Node


def attribute(word: Node, noun: Node, term: Term, box: Box, is_predicate: bool) -> None:
    """ "A brown dog": brown(x). "Is a small elephant": small_for(x,Elephant)."""
    kind = lists.ADJECTIVES.get(word.lemma)
    if word.tag == "JJS" or word.word("most", "least") or kind == "ranking":
        superlative(word, noun, term, box)
    elif (
        kind == "subsective"
        and is_predicate
        and word.tag == "JJ"
        and noun.lemma != "person"
        and not word.children
    ):
        box.say(word.lemma + FOR, term, Constant(symbol(noun.lemma.title())), by=word)
    else:
        adjective(word, term, box, standard=noun.word("than"))


def superlative(word: Node, noun: Node, term: Term, box: Box) -> None:
    """ "The tallest tower in Peru": tall(x) & most_tall(x,Peru_Tower). The constant is the set."""
    degree = word.word("most", "least")
    own = [
        child
        for child in noun.children
        if child.relation in ("amod", "compound", "prep", "poss", "relcl")
    ]
    others = [
        n
        for child in own
        if child is not word and child.start > word.start
        for n in child.subtree()
    ]
    words = sorted(
        {noun.lemma, *(each.lemma for each in others if each.tag[:2] in ("NN", "JJ", "VB"))}
    )
    rank = "".join(f"{each.lemma} " for each in word.children if each.lemma in lists.ADJECTIVES)
    prefix = f"{degree.lemma} " if degree else "most " if word.tag == "JJS" else ""
    box.say(rank + prefix + word.lemma, term, Constant(symbol(" ".join(words).title())), by=word)
    if prefix == "most ":
        box.say(word.lemma, term, by=word)
    descriptions.modify(word, term, box, skip=[degree] if degree else [])


def adjective(word: Node, term: Term, box: Box, standard: Node | None = None) -> None:
    """ "Very tall": tall(x) & very_tall(x). "Almost empty": only almost_empty(x)."""
    with box.negated(bool(word.first("neg"))) as inner:
        if _comparison(word, term, inner, standard):
            return
        degrees = [each for each in word.children if _is_degree(each, word)]
        complements = word.all("xcomp", "ccomp")
        lemma = word.text.lower() if word.is_verb or word.is_plural else word.lemma
        if word.tag in ("JJR", "JJS"):
            degree = MORE if word.tag == "JJR" else "most "
            inner.say(degree + lemma, term, by=word)
        elif not any(
            each.lemma in lists.DOUBTING_ADVERBS or each.lemma in ("more", "less")
            for each in degrees
        ):
            inner.say(lemma, term, by=word)
        for each in degrees:
            words = " ".join(node.lemma for node in each.subtree())
            box.discourse.note(*each.subtree())
            if words not in lists.IDLE_ADVERBS or words in ("really", "so"):
                inner.say(f"{words} {lemma}", term, by=each)
        if complements:
            state = inner.new("e")
            inner.say(lemma, state, term, by=word)
            for each in complements:
                embedding.complement(word, each, state, inner, term)
        descriptions.modify(word, term, inner, skip=[*degrees, *complements])


def _is_degree(child: Node, word: Node) -> bool:
    return (
        child.relation in ("advmod", "npadvmod", "amod", "compound")
        and child.start < word.start
        and not child.first("conj")
    )


def is_comparison(word: Node) -> bool:
    is_graded = word.tag in ("JJR", "RBR") or word.word("more", "less", "as")
    return bool(is_graded) and any(_standard(word, sign, None)[1] for sign in ("than", "as"))


def _comparison(word: Node, term: Term, box: Box, outer_standard: Node | None) -> bool:
    """ "Taller than Kim": more_tall(x,Kim). "As tall as Kim": as_tall(x,Kim)."""
    degree = word.word("more", "less", "as")
    is_equative = bool(degree and degree.lemma == "as" and degree.start < word.start)
    if not is_equative and word.tag not in ("JJR", "RBR") and not (degree and degree.lemma != "as"):
        return False
    marker, standard = _standard(word, "as" if is_equative else "than", outer_standard)
    if not marker or not standard:
        return False
    name = (AS if is_equative else MORE) + word.lemma
    is_reversed = bool(degree and degree.lemma == "less")
    noun_phrases.quantify(
        standard,
        box,
        lambda other, box: box.say(
            name, *((other, term) if is_reversed else (term, other)), by=word
        ),
    )
    box.discourse.axioms |= dict.fromkeys(_ordering(symbol(word.lemma)))
    box.discourse.used.add(marker)
    descriptions.modify(word, term, box, skip=[degree] if degree else [])
    return True


def _standard(word: Node, sign: str, outer: Node | None) -> tuple[Node | None, Node | None]:
    """What is compared with, after "than" or "as", and the dependent that holds it."""
    nearby: Sequence[Node] = [
        *word.children,
        *(word.head.children if word.head else ()),
        *([outer] if outer else ()),
    ]
    for node in nearby:
        if node.start > word.start and node.lemma == sign:
            return node, node.first("pobj")
        if (
            node.start > word.start
            and node.lemma in ("be", "do")
            and node.word(sign)
            and len(node.children) == 2
        ):
            return node, node.first("nsubj")  # "Taller than Kim is"
    return None, None


@cache
def _ordering(adjective: str) -> list[Formula]:
    """Degrees are ordered, and who has more of a quality than someone who has it, has it."""
    more, same = MORE + adjective, AS + adjective
    laws = (
        f"{more}(x,y) & {more}(y,z) -> {more}(x,z)",
        f"{more}(x,y) & {same}(y,z) -> {more}(x,z)",
        f"{same}(x,y) & {more}(y,z) -> {more}(x,z)",
        f"{same}(x,y) & {same}(y,z) -> {same}(x,z)",
        f"{same}(x,y) -> {same}(y,x)",
        f"-{more}(x,x)",
        f"{more}(x,y) & {adjective}(y) -> {adjective}(x)",
        f"{same}(x,y) & {adjective}(y) -> {adjective}(x)",
    )
    return [universal_closure(read_formula(law)) for law in laws]
