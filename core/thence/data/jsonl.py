"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from thence.data.rows import Row, RowReader, opening
from thence.errors import SetupError


@frozen
class JsonLinesReader(RowReader):
    """One JSON object a line, with `premise` (a string or a list) and `hypothesis`."""

    def recognises(self, path: Path) -> bool:
        suffixes = (".jsonl", ".ndjson", ".json")
        return path.suffix.lower() in suffixes or opening(path).startswith(b"{")

    def rows(self, path: Path) -> Iterator[Row]:
        if b"".join(opening(path).split()).startswith(b"[{"):
            raise SetupError("this is one JSON array. Write one object a line, with no brackets.")
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                # Files joined with `cat` have a byte-order mark at each seam.
                if text := line.lstrip("\ufeff").strip():
                    yield _row(number, text)


def _row(number: int, text: str) -> Row:
    try:
        values = json.loads(text, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        return Row(number, {}, f"not valid JSON: {error.msg.removesuffix(' at')}.")
    except (RecursionError, ValueError):
        return Row(number, {}, "the JSON is nested too deeply, or has too long a number.")
    if not isinstance(values, dict):
        return Row(number, {}, "expected a JSON object with a premise and a hypothesis.")
    return Row(number, values)
