"""The names of the paper's groups of features."""

from enum import StrEnum


class Group(StrEnum):
    WORDFORM = "wordform"
    WORDNET = "wordnet"
    DISTRIBUTIONAL = "distributional"
    """Cosines in each space, and their bins."""
    ASYMMETRIC = "asymmetric"
    """The difference of the sides' vectors, and its square."""
    ALIGNMENT = "alignment"
    """The paper's base features: lengths, and how much a greedy alignment covers."""
    PHRASAL = "phrasal"
    LHS = "lhs"
    RHS = "rhs"
    """One side's vector alone."""
