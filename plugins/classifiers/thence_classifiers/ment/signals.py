"""All that MENT observes about a problem, before it decides."""

from collections.abc import Iterable
from functools import cached_property

from attrs import frozen

from thence.case import Case
from thence.vectors import VectorSpace
from thence_classifiers.ment.alignment import NodeAlignment, align
from thence_classifiers.ment.graph import Node
from thence_classifiers.ment.heuristics import HEURISTICS, Finding
from thence_classifiers.ment.matching import LookUp
from thence_classifiers.ment.similarity import best_matches, cohesion, coverage, lexical_similarity


@frozen(eq=False)
class Signals:
    alignment: NodeAlignment
    matches: dict[Node, float]
    findings: list[tuple[str, Finding]]
    """Each with the name of its heuristic."""

    @cached_property
    def similarity(self) -> float:
        return lexical_similarity(self.matches)

    @property
    def vetoes(self) -> list[str]:
        """The heuristics that say no."""
        return list(dict.fromkeys(name for name, found in self.findings if not found.says_yes))

    @property
    def vote(self) -> bool | None:
        """What the heuristics say together, if any applies. One veto is enough."""
        return not self.vetoes if self.findings else None

    def features(self) -> dict[str, float]:
        """The heuristics, their parts and the measures of similarity. What is left out is 0."""
        return {
            "similarity": self.similarity,
            **dict.fromkeys(self.vetoes, 1.0),
            **{f"{name}.{found.part}": 1.0 for name, found in self.findings},
            **coverage(self.alignment, self.matches),
            **cohesion(self.alignment),
        }

    def details(self) -> dict[str, object]:
        """The fields that a result gains."""
        return {
            "heuristics": [
                {
                    "name": name,
                    "part": found.part,
                    "words": list(map(str, found.nodes)),
                    "says": "yes" if found.says_yes else "no",
                }
                for name, found in self.findings
            ],
            "alignment": self.alignment.to_data(),
            "lexical_similarity": self.similarity,
        }


def observe(
    case: Case, heuristics: Iterable[str], look_up: LookUp, space: VectorSpace | None
) -> Signals:
    """The signals of the first pairing of readings that has syntax."""
    with_syntax = (each for each in case.pairings if each.text.graphs and each.hypothesis.graphs)
    pairing = next(with_syntax, case.pairings[0])
    alignment = align(pairing.text, pairing.hypothesis, look_up)
    findings = [(name, found) for name in heuristics for found in HEURISTICS[name](alignment)]
    return Signals(alignment, best_matches(alignment, space), list(dict.fromkeys(findings)))
