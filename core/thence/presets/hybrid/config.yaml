# `default`, and where it has no sure proof, an estimate that a cross-encoder has a say in.
extends: default
# A rule scorer of its own, so that the head meets the scores that it was fitted on.
kb_sources.resolution.fitted: fitted/resolution
classifier: {name: hybrid, fitted: fitted/hybrid}
