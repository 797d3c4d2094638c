"""The XML of the Recognising Textual Entailment challenges."""

from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from thence.data.markup import elements, mentions, text_of
from thence.data.rows import Row, RowReader


@frozen
class RteReader(RowReader):
    """RTE XML: `pair` elements with a `t` and an `h`. NO and FALSE mean not entailed."""

    def recognises(self, path: Path) -> bool:
        return mentions(path, "entailment-corpus", "pair")

    def rows(self, path: Path) -> Iterator[Row]:
        for line, pair in elements(path, {"pair"}):
            values = {"premise": text_of(pair.find("t")), "hypothesis": text_of(pair.find("h"))}
            for name, value in pair.attrib.items():
                values["entailment" if name == "value" else name] = value  # RTE-1 has `value`.
            yield Row(line, values)
