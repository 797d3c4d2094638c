"""Reading XML as a stream of elements. No DTD, entity or address that it names is followed."""

import re
from collections.abc import Iterator, Set
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from thence.data.rows import opening
from thence.errors import SetupError

MAX_DEPTH = 40
_CHUNK = 1 << 16


def mentions(path: Path, *tags: str) -> bool:
    """Whether the file is XML, and starts with a DOCTYPE or an element of one of these names."""
    start = opening(path).replace(b"\0", b"").lstrip(b"\xff\xfe")
    pattern = rf"<(!DOCTYPE\s+|\w+:)?({'|'.join(tags)})[\s>]".encode()
    return start.startswith(b"<") and re.search(pattern, start) is not None


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def elements(path: Path, tags: Set[str]) -> Iterator[tuple[int, Element]]:
    """Each element with one of these tags, and the line where it starts."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    found: list[tuple[int, Element]] = []
    open_elements: list[tuple[int, Element]] = []

    class Builder(TreeBuilder):
        def start(self, tag: str, attributes: dict[str, str], /) -> Element:
            if len(open_elements) >= MAX_DEPTH:
                raise SetupError(f"XML may nest {MAX_DEPTH} deep at most.")
            element = super().start(tag.rpartition("}")[2], attributes)
            open_elements.append((parser.parser.CurrentLineNumber, element))
            return element

        def end(self, tag: str, /) -> Element:
            line, element = open_elements.pop()
            if element.tag in tags:
                found.append((line, element))
                if open_elements:
                    open_elements[-1][1].remove(element)  # So that memory stays flat.
            return super().end(element.tag)

    parser = DefusedXMLParser(target=Builder())
    try:
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                parser.feed(chunk)
                yield from found
                found.clear()
        parser.close()
        yield from found
    except DefusedXmlException as error:
        raise SetupError("XML that declares its own entities is not read.") from error
    except (ParseError, LookupError, ValueError) as error:
        raise SetupError(f"not valid XML: {error}.") from error
