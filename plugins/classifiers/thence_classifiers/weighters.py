"""From a rule's score to its weight: the log odds that it holds."""

import math

from attrs import field, frozen, validators


@frozen
class HardWeighter:
    """Makes a rule hard if its score reaches a cutoff, and drops it otherwise."""

    cutoff: float = field(default=0.5, validator=[validators.ge(0), validators.le(1)])

    def weigh(self, score: float) -> float | None:
        return None if score >= self.cutoff else -math.inf


@frozen
class LinearWeighter:
    """A weight in proportion to the score: scale * score + offset."""

    scale: float = field(default=1.0, validator=[validators.gt(0), validators.lt(math.inf)])
    offset: float = 0.0
    """At 0, every rule with a positive score is more likely to hold than not."""

    def weigh(self, score: float) -> float | None:
        return self.scale * score + self.offset if score > 0 else -math.inf


@frozen
class LogOddsWeighter:
    """Reads the score as the probability that the rule holds."""

    scale: float = field(default=1.0, validator=[validators.gt(0), validators.lt(math.inf)])
    """Multiplies the log odds."""

    def weigh(self, score: float) -> float | None:
        if score >= 1:
            return None
        return self.scale * math.log(score / (1 - score)) if score > 0 else -math.inf
