"""Count-based vectors: co-occurrences, positive pointwise mutual information, and SVD."""

import itertools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from thence.errors import SetupError
from thence.vectors import Matrix

PAIRS_AT_ONCE = 2_000_000


def count(pairs: Iterable[tuple[int, int]], rows: int, columns: int) -> csr_array:
    """How often each (row, column) occurs. Memory grows with the distinct pairs alone."""
    total = csr_array((rows, columns), dtype=np.float64)
    remaining = iter(pairs)
    while len(chunk := np.fromiter(itertools.islice(remaining, PAIRS_AT_ONCE), (np.int32, 2))):
        total += coo_array((np.ones(len(chunk)), tuple(chunk.T)), shape=total.shape).tocsr()
    return total


def context_shares(counts: csr_array) -> NDArray[np.float64]:
    """P(context), for each column."""
    totals: NDArray[np.float64] = counts.sum(axis=0)
    return totals / max(float(totals.sum()), 1)


def ppmi(counts: csr_array, shares: NDArray[np.float64]) -> csr_array:
    """max(0, log P(context | row) / P(context))."""
    cells = counts.tocoo()
    expected = counts.sum(axis=1)[cells.row] * shares[cells.col]
    information = np.log(cells.data / np.where(expected > 0, expected, cells.data))
    kept = information > 0
    places = cells.row[kept], cells.col[kept]
    return csr_array((information[kept].astype(np.float32), places), shape=counts.shape)


def projection(weights: csr_array, dimensions: int, seed: int) -> Matrix:
    """What maps a row of contexts onto the matrix's main singular directions."""
    from sklearn.utils.extmath import randomized_svd

    if not weights.nnz:
        raise SetupError("the corpus is too small: no word has a context. Lower --min-count.")
    _, _, directions = randomized_svd(weights, dimensions, n_iter=4, random_state=seed)
    return np.ascontiguousarray(directions.T, np.float32)
