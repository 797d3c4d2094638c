"""Example plugins for thence."""
