"""The `lexical_function` vector space."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import frozen

from thence.errors import SetupError
from thence.vectors import Matrix, Word

if TYPE_CHECKING:
    from thence_kb_sources.vectors.functions import FunctionModel

KIND = "lexical_function"
RELATIONS = frozenset({"amod", "nsubj", "dobj", "pobj", "acomp"})
"""Those for which a word may have a matrix."""


@frozen(eq=False)
class LexicalFunctionSpace:
    """Composes phrases with a matrix for each word and relation: the practical lexical function."""

    path: Path
    """The folder `lexical_function` that `thence vectors build` wrote."""

    @cached_property
    def _model(self) -> "FunctionModel":
        from thence_kb_sources.vectors.functions import FunctionModel
        from thence_kb_sources.vectors.storage import read_manifest

        if read_manifest(self.path).get("kind") != KIND:
            raise SetupError(f'{self.path} has no lexical functions. The space "file" reads it.')
        return FunctionModel(self.path)

    def prepare(self) -> None:
        self.vectors([])

    def vectors(self, words: Sequence[Word]) -> Matrix:
        return self._model.table.vectors(words)

    def compose(self, phrases: Sequence[Sequence[Word]]) -> Matrix:
        import numpy as np

        rows = [self._model.compose(phrase) for phrase in phrases]
        return np.stack(rows) if rows else self.vectors([])
