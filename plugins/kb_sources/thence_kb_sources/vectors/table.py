"""A matrix with a row for each word, wherever the two come from."""

from collections.abc import Callable, Sequence

import numpy as np
from attrs import frozen

from thence.vectors import Matrix, Word, unit


@frozen(eq=False)
class VectorTable:
    matrix: Matrix
    """As a rule mapped from a file, so that only the rows in use are ever read."""
    row_of: Callable[[str, str | None], int | None]
    """The row of a lemma in a word class."""

    def vectors(self, words: Sequence[Word]) -> Matrix:
        places: dict[tuple[str, str | None], int] = {}
        order = [places.setdefault(word[:2], len(places)) for word in words]
        rows = np.zeros((len(places), self.matrix.shape[1]), np.float32)
        for place, (lemma, word_class) in enumerate(places):
            for row in self._rows(lemma, word_class):
                rows[place] += self.matrix[row]
        return unit(rows)[order]

    def _rows(self, lemma: str, word_class: str | None) -> list[int]:
        """A term that has no row of its own is the sum of its words."""
        if (row := self.row_of(lemma, word_class)) is not None:
            return [row]
        parts = lemma.replace("-", " ").split()
        rows = (self.row_of(part, word_class) for part in parts if part != lemma)
        return [row for row in rows if row is not None]
