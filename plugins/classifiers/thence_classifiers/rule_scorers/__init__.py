"""Scorers for candidate rules: the paper's classifier, a boosted one, and an oracle."""
