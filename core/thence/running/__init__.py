"""How problems go through a pipeline: in stages and batches, on several cores."""
