"""The lexical similarity model, and other measures of how well the text covers the hypothesis."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise, starmap
from statistics import fmean, geometric_mean

from thence.vectors import VectorSpace, Word
from thence_classifiers.ment.alignment import Link, NodeAlignment
from thence_classifiers.ment.graph import Node, path

FLOOR = 0.1
"""The match of a word that has none, so that one such word does not make the mean zero."""
COSINE_WEIGHT = 0.8
NEAR = 3
FAR = 8
"""The length of a path between two sentences, and the most that any path counts for."""


def best_matches(alignment: NodeAlignment, space: VectorSpace | None) -> dict[Node, float]:
    """For each content word of H, from `FLOOR` to 1: its best match in T."""
    said = {word for node in alignment.text for word in node.words}
    cosines = _best_cosines(alignment, space) if space else {}
    matches = {}
    for node in alignment.content:
        link = alignment.links.get(node)
        shared = 0.0 if node.entity == "time" else fmean(word in said for word in node.words)
        cosine = COSINE_WEIGHT * cosines.get(node, 0.0)
        matches[node] = max(link.strength if link else cosine, shared, FLOOR)
    return matches


def _best_cosines(alignment: NodeAlignment, space: VectorSpace) -> dict[Node, float]:
    """Entities are left out: Lima is like Quito, and no evidence for it."""
    wanted = [node for node in alignment.unaligned if not node.entity]
    offered = [node for node in alignment.text if node.is_content]
    if not (wanted and offered):
        return {}
    rows = space.vectors([Word(node.lemma, node.token.word_class) for node in wanted + offered])
    cosines = rows[: len(wanted)] @ rows[len(wanted) :].T
    return dict(zip(wanted, cosines.max(axis=1).tolist(), strict=True))


def lexical_similarity(matches: Mapping[Node, float]) -> float:
    """The geometric mean, over H's content words, of each one's best match in T."""
    return geometric_mean(matches.values()) if matches else FLOOR


def coverage(alignment: NodeAlignment, matches: Mapping[Node, float]) -> dict[str, float]:
    """The parts of the similarity: by rarity, by word class, and by kind of match."""
    rarity = {n: 1 / math.log(20 + alignment.entries[n].frequency) for n in matches}
    missing = Counter(node.entity or node.token.word_class or "n" for node in alignment.unaligned)
    kinds = Counter(alignment.links[node].match for node, _ in alignment.pairs())
    return {
        "weakest_match": min(matches.values(), default=FLOOR),
        "rare_words_matched": fmean(matches.values(), rarity.values()) if matches else FLOOR,
        "all_aligned": float(not missing),
        "hypothesis_length": math.log1p(len(matches)),
        "text_length": math.log1p(len(alignment.text)),
        **{f"unaligned.{kind}": math.log1p(count) for kind, count in missing.items()},
        **{f"match.{kind}": count / len(matches) for kind, count in kinds.items()},
    }


def cohesion(alignment: NodeAlignment) -> dict[str, float]:
    """Whether words that belong together in H do so in T."""
    asked = _edges(alignment)
    edges = [
        (_distance(alignment, first, second), _keeps_role(alignment, first, role, second))
        for first, role, second in asked
        if first in alignment.links and second in alignment.links
    ]
    total = max(len(asked), 1)
    sentences = {partner.sentence for _, partner in alignment.pairs()}
    return {
        "edges_kept": sum(kept for _, kept in edges) / total,
        "edges_near": sum(distance <= 1 for distance, _ in edges) / total,
        "edges_far": sum(distance > 2 for distance, _ in edges) / total,
        "mean_stretch": _mean(distance for distance, _ in edges) / FAR,
        "longest_stretch": max((distance for distance, _ in edges), default=0) / FAR,
        "several_sentences": float(len(sentences) > 1),
        "words_in_order": _in_order(alignment),
    }


def _edges(alignment: NodeAlignment) -> list[tuple[Node, str, Node]]:
    """Between content words. Where the verb is empty or unaligned, between its arguments."""
    edges = []
    for node in alignment.hypothesis:
        arguments = [(role, other) for role, other in node.arguments if other.is_content]
        if node.is_content:
            edges += [(node, role, other) for role, other in arguments]
        if node.is_verb and not (node.is_content and node in alignment.links):
            edges += [(arguments[0][1], role, other) for role, other in arguments[1:]]
    return edges


def _distance(alignment: NodeAlignment, first: Node, second: Node) -> int:
    """The fewest steps in T between partners of two nodes of H."""
    return min(
        _steps(start, other.partner)
        for link in alignment.candidates[first]
        for start in (link.partner, *link.partner.twins)
        for other in alignment.candidates[second]
    )


def _steps(start: Node, end: Node) -> int:
    if any(node is end for _, node in start.arguments):
        return 1
    return min(len(between) - 1, FAR) if (between := path(start, end)) else FAR


def _keeps_role(alignment: NodeAlignment, head: Node, role: str, argument: Node) -> bool:
    partner = alignment.links[head].partner
    fillers = (partner, *partner.with_role(role))
    return any(alignment.stands_for(node, argument) for node in fillers)


def _in_order(alignment: NodeAlignment) -> float:
    """The share of H's neighbouring words whose partners follow each other closely."""
    return _mean(starmap(_follow, pairwise(map(alignment.links.get, alignment.content))))


def _follow(first: Link | None, second: Link | None) -> bool:
    if not (first and second) or first.partner.sentence != second.partner.sentence:
        return False
    return 0 <= second.partner.place - first.partner.place <= NEAR


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0.0])
