"""A KB source."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from thence.case import Pairing
from thence.phrases import Phrases, phrase_rule
from thence.rules import Rule


@frozen
class Compounds:
    """A compound is a kind of its last part: a hoverboard is a board."""

    score: float = 0.9
    shortest_part: int = 3

    def rules(self, pairings: Sequence[Pairing]) -> list[list[Rule]]:
        return [list(self._rules(pairing)) for pairing in pairings]

    def _rules(self, pairing: Pairing) -> Iterator[Rule]:
        words = [*Phrases.of(pairing.text).words, *Phrases.of(pairing.hypothesis).words]
        for whole in words:
            for last in words:
                first = whole.words.removesuffix(last.words)
                fits = (
                    first != whole.words and min(len(first), len(last.words)) >= self.shortest_part
                )
                if fits and (rule := phrase_rule(whole, last, score=self.score)):
                    yield rule
