"""What uses a neural model of entailment. It needs the `neural` extra."""
