"""Fitted numbers on disk: named NumPy arrays with a format version, and no pickles."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from thence.errors import SetupError
from thence.files import reading

_DAMAGE = (ValueError, TypeError, LookupError, EOFError, zipfile.BadZipFile, zlib.error)


def save_arrays(path: Path, format: int, arrays: Mapping[str, Any]) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, format=format, **arrays)


@contextmanager
def loading_arrays(path: Path, format: int) -> Iterator[dict[str, Any]]:
    """The file's arrays. If one is missing or of no use to the block, the error names the file."""
    try:
        with reading(path), path.open("rb") as file:
            if not zipfile.is_zipfile(file):
                raise ValueError("it is no archive of arrays")
            file.seek(0)
            arrays = dict(np.load(file, allow_pickle=False))
        if (found := arrays.pop("format")) != format:
            raise ValueError(f"it has format {found}, and this version reads {format}")
        if not all(np.isfinite(each).all() for each in arrays.values() if each.dtype.kind == "f"):
            raise ValueError("a number is missing or infinite")
        yield arrays
    except _DAMAGE as error:
        raise SetupError(f"{path} is not a usable model ({error}). Train it again.") from error
