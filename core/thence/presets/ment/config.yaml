# MENT: syntactic heuristics may say no, and otherwise a fitted model of similarity decides.
parsers: [spacy]
classifier: {name: ment, fitted: fitted/ment}
