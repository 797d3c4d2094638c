# MENT's run 1: syntactic heuristics and lexical similarity, weighted by maximum entropy.
parsers: [spacy]
classifier: {name: ment, fitted: fitted/ment}
