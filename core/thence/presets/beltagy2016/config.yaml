# The paper's best configuration: eclassif, handcoded, multiparse, hyp, wlearn_log and mem.
parsers: [spacy, {name: spacy, model: en_core_web_sm}]
aligner: resolution
kb_sources:
  - handcoded
  - hyp
  - {name: memory, fitted: fitted/memory}
  - name: resolution
    scorer: logistic
    fitted: fitted/resolution
    weighter: {name: log_odds, fitted: fitted/scale}
engine: mln
classifier: {name: svm, fitted: fitted/svm}
