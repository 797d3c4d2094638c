"""Lemmas, and the words that are better taken together: names, phrasal verbs, fixed terms."""

import itertools
from collections.abc import Iterator, Sequence
from functools import lru_cache

from thence.lexicon import Lexicon
from thence.syntax import fold
from thence_parsers import words as lists
from thence_parsers.syntax.sorts import Guess
from thence_parsers.syntax.tokens import category, is_common
from thence_parsers.tree import Node, collapse, words_of

_INFLECTED = {
    "NNS": "n",
    "VBZ": "v",
    "VBD": "v",
    "VBN": "v",
    "VBG": "v",
    "JJR": "a",
    "JJS": "a",
    "RBR": "a",
}
_IRREGULAR = {
    **dict.fromkeys(("am", "is", "are", "was", "were", "been", "being", "'m", "'re"), "be"),
    **{"people": "person", "n't": "not", "has": "have", "'ve": "have", "'d": "would"},
    **{
        "$": "dollar",
        "%": "percent",
        "more": "more",
        "most": "most",
        "less": "less",
        "least": "least",
    },
}
_STUFF = ("noun.food", "noun.plant", "noun.substance", "noun.artifact")


def lemmatise(node: Node, word: str, lexicon: Lexicon) -> None:
    """Set the lemma from the word, and mend a tag that the lexicon belies."""
    node.tag, node.lemma = _tag_and_lemma(fold(word), node.tag, node.text[0].isupper(), lexicon)


@lru_cache(maxsize=100_000)
def _tag_and_lemma(word: str, tag: str, is_capitalised: bool, lexicon: Lexicon) -> tuple[str, str]:
    if word in _IRREGULAR:
        return tag, _IRREGULAR[word]
    if word == "'s":
        return tag, "be" if tag == "VBZ" else word
    if tag.startswith("NNP") and not is_capitalised and is_common(word, lexicon):
        tag = "NN"
    elif is_capitalised and word[-1].isalpha() and not is_common(word, lexicon):
        tag = tag if tag == "JJ" and is_common(word.split("-")[-1], lexicon) else "NNP"
    if (
        tag == "NN"
        and not lexicon.senses(word, "n")
        and lexicon.senses(lexicon.lemma(word, "n"), "n")
    ):
        tag = "NNS"
    word_class = _INFLECTED.get(tag)
    if tag in ("VB", "VBP") and not lexicon.senses(word, "v"):
        word_class = "v"
    return tag, lexicon.lemma(word, word_class) if word_class else word


def join_terms(top: Node, terms: frozenset[str]) -> None:
    """Make each of the user's terms one word, the longest first."""
    by_opening = _by_first_word(terms)
    nodes, start = words_of(top), 0
    while start < len(nodes):
        openings = {nodes[start].lemma.split(" ")[0], nodes[start].text.lower()}
        candidates = [term for opening in openings for term in by_opening.get(opening, ())]
        runs = [(run, term) for term in candidates if (run := _spelling(nodes, start, term))]
        run, term = max(runs, key=lambda found: (len(found[0]), found[1]), default=([], ""))
        if run:
            _join_term(run, term)
        start += len(run) or 1


@lru_cache(maxsize=16)
def _by_first_word(terms: frozenset[str]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for term in terms:
        index.setdefault(term.split()[0], []).append(term)
    return index


def _spelling(nodes: Sequence[Node], start: int, term: str) -> list[Node]:
    """The nodes from `start` that spell the term, if they do."""
    rest, run = term, []
    for node in nodes[start : start + len(term)]:
        form = next(
            (
                f
                for f in (node.text.lower(), node.lemma)
                if f"{rest} ".startswith((f"{f} ", f"{f}'"))
            ),
            None,
        )
        if form is None:
            break
        run.append(node)
        if not (rest := rest[len(form) :].lstrip()):
            return run
    return []


def _join_term(run: Sequence[Node], term: str) -> None:
    is_name = all(node.text[0].isupper() for node in run) and run[-1].is_name
    node = collapse(run, term)
    if node.is_verb and run[-1].tag in ("IN", "RP", "TO"):
        for argument in node.all("pobj"):
            argument.relation = "dobj"
    elif is_name:
        node.tag = "NNP"
    elif node.is_name or node.first("det") or (node.is_adjective and run[-1].is_noun):
        node.tag = "NN" if not node.is_plural else "NNS"


def join_names(top: Node, lexicon: Lexicon, guess: Guess) -> None:
    """ "Lena Ortiz" is one name. "An Italian" and "all Swedes" are none."""
    nodes = words_of(top)
    for run in _runs_of_name(nodes):
        node = collapse(run, " ".join(each.lemma for each in run)) if len(run) > 1 else run[0]
        # Only the capital of the very first word may be the sentence's.
        is_first = run[0] is nodes[0] and not any(w.istitle() for w in node.text.split()[1:])
        if _is_common_noun(node, lexicon, guess, is_first):
            singular = (
                lexicon.lemma(node.lemma, "n")
                if node.is_plural or not lexicon.senses(node.lemma, "n")
                else node.lemma
            )
            node.tag, node.lemma = "NN" if singular == node.lemma else "NNS", singular
        else:
            node.tag = "NNP"


def _runs_of_name(nodes: Sequence[Node]) -> Iterator[list[Node]]:
    run: list[Node] = []
    for node in nodes:
        continues = bool(run) and (
            run[-1].relation in ("compound", "nmod") or "&" in (run[-1].text, node.text)
        )
        if run and not (continues and (node.is_name or node.text == "&")):
            yield run
            run = []
        if node.is_name or (run and node.text == "&"):
            run.append(node)
    if run:
        yield run


def _is_common_noun(node: Node, lexicon: Lexicon, guess: Guess, is_first: bool) -> bool:
    determiners = [child.lemma for child in node.all("det", "predet")]
    if any(
        lists.DETERMINERS.get(each, "definite") != "definite"
        for each in determiners
        if each not in ("both", "either", "neither")
    ):
        return True
    singular = lexicon.lemma(node.lemma, "n")
    is_title = category(node.lemma.split()[-1], "n", lexicon) == "noun.person"
    is_described = determiners or node.first("poss")
    if (is_described and (is_title or node.relation == "attr")) or (is_title and node.word("of")):
        return True  # "The Secretary of State" names no second person.
    if is_first and category(node.lemma, "n", lexicon) in _STUFF and not guess(node.text):
        return True  # "Garlic is being diced"
    senses = lexicon.senses(singular, "n")
    if singular == node.lemma or not senses or lexicon.is_instance(senses[0]):
        return False
    return node.is_plural or (is_first and not lexicon.senses(node.lemma, "n"))


def join_compounds(top: Node, lexicon: Lexicon) -> None:
    """A guinea pig is no pig, and to give up is not to give."""
    nodes = words_of(top)
    for before, node in itertools.pairwise(nodes):
        if before.head is node and node.is_noun and not node.is_name and not before.children:
            phrase = f"{before.lemma} {node.lemma}"
            if phrase in lists.IDIOMS or (
                before.is_noun and _is_opaque(phrase, node.lemma, lexicon)
            ):
                collapse([before, node], phrase)
    for particle in nodes:
        if particle.relation == "prt" and (verb := particle.head) and not particle.children:
            _join_particle(verb, particle, lexicon)


@lru_cache(maxsize=50_000)
def _is_opaque(compound: str, head: str, lexicon: Lexicon) -> bool:
    """Whether the lexicon lists the compound, in another field of meaning than its head."""
    senses = lexicon.senses(compound, "n")
    if not senses:
        return False
    heads = lexicon.senses(head, "n")
    if any(not lexicon.ancestors(sense).keys().isdisjoint(heads) for sense in senses):
        return False
    field = lexicon.category(senses[0])
    if field in ("noun.body", "noun.act"):
        return False
    return "noun.animal" in map(lexicon.category, senses) or field not in map(
        lexicon.category, heads
    )


def _join_particle(verb: Node, particle: Node, lexicon: Lexicon) -> None:
    is_motion = category(verb.lemma, "v", lexicon) == "verb.motion"
    argument = verb.first("dobj")
    is_listed = bool(lexicon.senses(f"{verb.lemma} {particle.lemma}", "v"))
    if (
        argument
        and argument.start > particle.start
        and particle.lemma in lists.PATH_PARTICLES
        and (is_motion or not is_listed)
    ):
        particle.relation, particle.tag = "prep", "IN"  # "Runs down a hill"
        argument.attach(particle, "pobj")
    elif is_listed and not is_motion:
        verb.lemma += f" {particle.lemma}"
        particle.relation = "fixed"
