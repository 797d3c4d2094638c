"""What the sources that read a large file have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from attrs import asdict, field, frozen, validators

from thence.case import Pairing
from thence.rule_index import LineReader, RuleIndex
from thence.rule_lookup import RuleLookup
from thence.rules import Rule

FRACTION: Any = validators.optional([validators.ge(0), validators.le(1)])

_NOT_IN_THE_INDEX = ("path", "min_score", "default_score")


@frozen(eq=False, kw_only=True)
class IndexedSource(ABC):
    path: Path
    """The file, gzipped or not."""
    min_score: float = field(default=0.0, validator=FRACTION)
    """Rules that score less are left out."""
    default_score: float | None = field(default=None, validator=FRACTION)
    """For a file that gives no scores. Without it, the rules are hard."""
    skip_damaged: bool = False
    """Warn of a damaged line and go on. By default it is an error."""

    @abstractmethod
    def reader_for(self, first_line: str) -> LineReader: ...

    @cached_property
    def _lookup(self) -> RuleLookup:
        options = asdict(self, filter=lambda option, _: option.name not in _NOT_IN_THE_INDEX)
        recipe = [type(self).__name__, options]
        index = RuleIndex.of(self.path, self.reader_for, recipe, self.skip_damaged)
        return RuleLookup(index, self.default_score, self.min_score)

    def prepare(self) -> None:
        self.rules([])

    def rules(self, pairings: Sequence[Pairing]) -> list[list[Rule]]:
        return self._lookup.rules(pairings)


def number(text: str, what: str) -> float:
    with suppress(ValueError):
        if not math.isnan(value := float(text)):
            return value
    raise ValueError(f'{what} is "{text[:40]}", which is no number')
