"""The similarity regressor: boosted trees over inference in both directions, and word features."""
