"""Rules that people write."""
