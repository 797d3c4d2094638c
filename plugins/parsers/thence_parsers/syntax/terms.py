"""The user's own terms, which stay whole."""

from collections.abc import Sequence
from functools import lru_cache

from thence_parsers.tree import Node, collapse, words_of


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
