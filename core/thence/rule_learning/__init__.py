"""Rules as training data: from the labels of pairs to the labels of rules."""
