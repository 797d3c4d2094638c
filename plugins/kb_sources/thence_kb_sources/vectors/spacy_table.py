"""A spaCy model's word vectors, read from its folder without loading the model."""

from pathlib import Path

import numpy as np
from spacy.strings import get_string_id
from srsly import read_msgpack

from thence.errors import SetupError
from thence.files import reading
from thence_kb_sources.vectors.table import VectorTable


def spacy_table(folder: Path) -> VectorTable:
    with reading(folder / "vocab"):
        try:
            matrix = np.load(folder / "vocab" / "vectors", mmap_mode="r")
            rows: dict[int, int] = read_msgpack(folder / "vocab" / "key2row")
        except (ValueError, EOFError) as error:
            raise SetupError(f"{folder}: the model's vectors are damaged: {error}") from error
    if not rows:
        raise SetupError(f"{folder}: this spaCy model has no word vectors. en_core_web_lg has.")

    def row_of(lemma: str, word_class: str | None) -> int | None:
        row = rows.get(get_string_id(lemma))
        return rows.get(get_string_id(lemma.title())) if row is None else row

    return VectorTable(np.asarray(matrix), row_of)
