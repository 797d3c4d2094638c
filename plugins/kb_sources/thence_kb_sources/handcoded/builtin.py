"""The rules that every problem may use: on function words, on places, and on names."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from thence.case import Pairing
from thence.logic import (
    Atom,
    ForAll,
    Implies,
    atoms,
    equal,
    read_formula,
    symbol,
    universal_closure,
)
from thence.phrases import HEAD
from thence.reading import EMBEDDED, name_constant
from thence.rules import Relation, Rule
from thence.syntax import Token
from thence_kb_sources.handcoded.entries import read_entries

_LOCATIVES = frozenset(
    {
        "in",
        "on",
        "at",
        "near",
        "under",
        "beside",
        "behind",
        "inside",
        "outside",
        "next_to",
        "in_front_of",
    }
)


def builtin_rules(pairing: Pairing) -> Iterator[Rule]:
    text, hypothesis = pairing.text.predicates, pairing.hypothesis.predicates
    predicates = {predicate.removesuffix(EMBEDDED) for predicate in text | hypothesis}
    yield from (rule for needed, rule in _listed() if needed <= predicates)
    for preposition in sorted(_LOCATIVES & text & hypothesis):
        yield from _locations(preposition)
    yield from _names(pairing)


@cache
def _listed() -> list[tuple[set[str], Rule]]:
    return [
        ({a.predicate for a in atoms(e.formula)}, Rule(e.lhs, e.rhs, e.formula, fallible=True))
        for e in read_entries(Path(__file__).with_name("builtin.yaml"))
        if e.formula
    ]


@cache
def _locations(preposition: str) -> list[Rule]:
    """Who sleeps in a field is in it, and who is in a field sleeps there if at all."""
    words = preposition.replace("_", " ")
    forms = {
        (f"act {words}", f"be {words}"): f"{preposition}(e,y) & agent(e,x) -> {preposition}(x,y)",
        (f"be {words}", f"act {words}"): f"{preposition}(x,y) & agent(e,x) -> {preposition}(e,y)",
    }
    return [
        Rule(*sides, universal_closure(read_formula(f)), fallible=True)
        for sides, f in forms.items()
    ]


def _names(pairing: Pairing) -> Iterator[Rule]:
    tokens = (*pairing.text.tokens, *pairing.hypothesis.tokens)
    names = {token.lemma: token for token in tokens if token.is_name}
    if not names:
        return
    bare = {token.lemma for token in _bare_nouns(pairing)}
    for lemma, name in names.items():
        fuller = [other for other in names.values() if _is_short_for(name, other)]
        if len(fuller) == 1:
            same = equal(name_constant(lemma), name_constant(fuller[0].lemma))
            yield Rule(name.text, fuller[0].text, same, Relation.ALIAS, fallible=True)
        if lemma in bare:
            # "Copper" may be read as a name in one sentence and as a noun in the next.
            constant, noun = name_constant(lemma), Atom(symbol(lemma), (HEAD,))
            yield Rule(name.text, lemma, Atom(noun.predicate, (constant,)), fallible=True)
            yield Rule(
                lemma,
                name.text,
                ForAll((HEAD,), Implies(noun, equal(HEAD, constant))),
                fallible=True,
            )


def _is_short_for(short: Token, full: Token) -> bool:
    """Ortiz or Lena for Lena Ortiz, and Acme for Acme Corp.; but not York for New York."""
    if full.sort == "person" and full.lemma.endswith(f" {short.lemma}"):
        return True
    return (
        full.sort in ("person", "organization")
        and short.sort != "place"
        and full.lemma.startswith(f"{short.lemma} ")
    )


def _bare_nouns(pairing: Pairing) -> Iterator[Token]:
    for graph in (*pairing.text.graphs, *pairing.hypothesis.graphs):
        for token, children in zip(graph.tokens, graph.children, strict=True):
            if token.tag == "NN" and all(
                graph.tokens[child].relation != "det" for child in children
            ):
                yield token
