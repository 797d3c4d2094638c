"""WordNet, as a lexicon and as a source of rules."""
