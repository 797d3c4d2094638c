"""The FraCaS problems, in MacCartney's XML."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from attrs import evolve, frozen

from thence.data.markup import elements, mentions, text_of
from thence.data.rows import Row, RowReader
from thence.problem import Problem


@frozen
class FracasReader(RowReader):
    """FraCaS XML: `problem` elements with premises `p` and a hypothesis `h`."""

    own_labels: ClassVar[Mapping[str, str]] = {"no": "contradiction"}

    def recognises(self, path: Path) -> bool:
        return mentions(path, "fracas-problems")

    def read(self, path: Path) -> Iterator[Problem]:
        for problem in RowReader.read(self, path):
            # A problem that has no answer may have no hypothesis. That is no fault of the file.
            undefined = problem.columns["label"] == "undef"
            yield evolve(problem, defect=None) if undefined else problem

    def rows(self, path: Path) -> Iterator[Row]:
        headings: dict[str, str] = {}
        for line, element in elements(path, {"problem", "comment"}):
            if element.tag == "problem":
                attributes = dict(element.attrib)
                values = {
                    "premise": [text_of(premise) for premise in element.findall("p")],
                    "hypothesis": text_of(element.find("h")),
                    "label": attributes.pop("fracas_answer", None),
                }
                yield Row(line, values | attributes | headings)
            elif element.get("class") == "section":
                headings = {"section": text_of(element)}
            elif element.get("class") == "subsection":
                headings["subsection"] = text_of(element)
