"""Factors as NumPy tables of log weights, with an axis for each variable."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = NDArray[np.float64]


@lru_cache(maxsize=4096)
def log_table(size: int, truth: int, weight: float | None) -> Table:
    """The best rows get 0, so that a huge weight does not drown the small ones beside it."""
    true, false = (0.0, -np.inf) if weight is None else (min(weight, 0.0), min(-weight, 0.0))
    rows = [true if truth >> row & 1 else false for row in range(1 << size)]
    table = np.array(rows).reshape((2,) * size)
    table.flags.writeable = False
    return table
