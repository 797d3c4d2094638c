"""A KB source."""

from collections.abc import Iterator, Sequence
from itertools import permutations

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
        for whole, last in permutations(words, 2):
            lengths = len(whole.words) - len(last.words), len(last.words)
            is_compound = whole.words.endswith(last.words) and min(lengths) >= self.shortest_part
            if is_compound and (rule := phrase_rule(whole, last, score=self.score)):
                yield rule
