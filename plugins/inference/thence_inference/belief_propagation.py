"""Loopy belief propagation, which tells the sampler where the probable worlds are."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from thence_inference.factors import Factor
from thence_inference.tables import Table, log_table

MAX_LOG_ODDS = 20.0
DAMPING = 0.5
TOLERANCE = 1e-3


@cache
def _rows(size: int) -> Table:
    """The rows of a truth table, in the order of `Factor.truth`."""
    return (np.arange(1 << size)[:, None] >> np.arange(size)[::-1] & 1).astype(float)


class _Group:
    """The factors of one size, whose messages are computed together. Messages are log odds."""

    def __init__(self, factors: Sequence[Factor], size: int) -> None:
        self.positions = [at for at, factor in enumerate(factors) if len(factor.scope) == size]
        members = [factors[position] for position in self.positions]
        self.rows = _rows(size)
        self.scopes = np.array([factor.scope for factor in members])
        self.tables = np.array([log_table(size, *factor[1:]).ravel() for factor in members])
        self.sent = np.zeros(self.scopes.shape)

    def received(self, beliefs: Table) -> Table:
        messages: Table = (beliefs[self.scopes] - self.sent).clip(-MAX_LOG_ODDS, MAX_LOG_ODDS)
        return messages

    def update(self, beliefs: Table, damping: float) -> float:
        """Send new messages, and return the largest change."""
        received = self.received(beliefs)
        joint = self.tables + received @ self.rows.T
        mass = np.exp(joint - joint.max(axis=1, keepdims=True))
        with np.errstate(divide="ignore"):
            log_odds = np.log(mass @ self.rows) - np.log(mass @ (1 - self.rows))
        change = (log_odds - received).clip(-MAX_LOG_ODDS, MAX_LOG_ODDS) - self.sent
        self.sent += (1 - damping) * change
        return float(abs(change).max())


def messages(factors: Sequence[Factor], variables: int, iterations: int) -> dict[int, Table]:
    """For each factor's position, the log odds that the other factors give its variables."""
    sizes = sorted({len(factor.scope) for factor in factors} - {0})
    groups = [_Group(factors, size) for size in sizes]
    beliefs = np.zeros(variables)
    for iteration in range(iterations):
        changes = [group.update(beliefs, DAMPING if iteration else 0.0) for group in groups]
        beliefs = np.zeros(variables)
        for group in groups:
            beliefs += np.bincount(group.scopes.ravel(), group.sent.ravel(), variables)
        if max(changes, default=0.0) < TOLERANCE:
            break
    return {
        position: received
        for group in groups
        for position, received in zip(group.positions, group.received(beliefs), strict=True)
    }
