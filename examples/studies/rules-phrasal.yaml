# Beltagy et al. (2016): the rule classifier on rules with several words on a side.
# It lacks the paper's RTE columns, since no source proposes phrasal rules alone.
title: The rule classifier on phrasal rules
task: rules
name: intrinsic
train: {path: data/rules/rrr-sick-train, where: {kind: phrasal}}
folds: 10

base:
  extends: null
  parsers: [spacy]
  aligner: resolution
  kb_sources:
    - name: resolution
      scorer:
        name: logistic
        features: [alignment, wordform, wordnet, distributional, phrasal]
      weighter: {name: hard, grid: []}

variants:
  Always guess neutral: {remove: resolution}
  Gold standard annotations: {kb_sources.resolution.scorer: oracle}
  Base only: {kb_sources.resolution.scorer.features: [alignment]}
  Wordform only: {kb_sources.resolution.scorer.features: [wordform]}
  WordNet only: {kb_sources.resolution.scorer.features: [wordnet]}
  Dist (Lexical) only: {kb_sources.resolution.scorer.features: [distributional]}
  Dist (Phrasal) only: {kb_sources.resolution.scorer.features: [phrasal]}
  All features: {}
