"""Reading and writing files, with errors that name the file and writes that are all or nothing."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from thence.errors import SetupError

MAX_YAML_DEPTH = 40
MAX_YAML_REPEATS = 100_000
"""How many values aliases may add to a document."""


def home() -> Path:
    """Where models, indexes and caches live: `THENCE_HOME`, or the user's cache folder."""
    return Path(os.environ.get("THENCE_HOME") or user_cache_path("thence")).expanduser()


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into an error that names it."""
    try:
        yield
    except OSError as error:
        raise SetupError(f"{path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise SetupError(f"{path}: not UTF-8 text. Save it as UTF-8.") from error


def read_text(path: Path) -> str:
    with reading(path):
        return path.read_text(encoding="utf-8-sig")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def parse_yaml(text: str, place: object) -> Any:
    """Plain data only. A key given twice is an error, since the first would be lost."""
    import yaml

    sizes: dict[Any, int] = {}

    class Loader(yaml.SafeLoader):
        depth = 0

        def compose_node(self, parent: Any, index: Any) -> Any:
            self.depth += 1
            if self.depth > MAX_YAML_DEPTH:
                raise SetupError(f"{place}: YAML may nest {MAX_YAML_DEPTH} deep at most.")
            is_alias = self.check_event(yaml.AliasEvent)
            node = super().compose_node(parent, index)
            self.depth -= 1
            if is_alias:
                if node not in sizes:
                    raise SetupError(f"{place}: a YAML alias stands inside its own anchor.")
                return node
            parts = node.value if isinstance(node, yaml.SequenceNode) else []
            if isinstance(node, yaml.MappingNode):
                _refuse_repeated_keys([key for key, _ in node.value], place)
                parts = [part for pair in node.value for part in pair]
            sizes[node] = 1 + sum(sizes[part] for part in parts)
            if sizes[node] > len(text) + MAX_YAML_REPEATS:
                raise SetupError(f"{place}: its YAML aliases repeat too much.")
            return node

    try:
        return yaml.load(text, Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise SetupError(f"{place}{line}: not valid YAML: {error.problem}.") from error
    except (yaml.YAMLError, ValueError) as error:
        raise SetupError(f"{place}: not valid YAML: {error}") from error


def _refuse_repeated_keys(keys: list[Any], place: object) -> None:
    seen = set()
    for key in keys:
        if isinstance(key.value, str):
            if key.value in seen:
                line = key.start_mark.line + 1
                raise SetupError(f'{place}, line {line}: the key "{key.value}" is given twice.')
            seen.add(key.value)


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path), path)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A path to build a file or folder at. It takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    old = draft.with_suffix(".old")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if draft.is_dir() and path.is_dir():
            path.rename(old)
        draft.replace(path)
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror or error}.") from error
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        for leftover in (draft, old):
            if leftover.is_dir():
                shutil.rmtree(leftover)
            elif leftover.exists():
                leftover.unlink()
