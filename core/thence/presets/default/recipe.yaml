# What tools/fit_presets.py fits this preset on. MED and MoNLI teach the scorer what not to excuse.
train:
  - sick/SICK_train.txt
  - sick/SICK_trial.txt
  - med/MED_half.tsv
  - monli/nmonli_train.jsonl
  - monli/pmonli.jsonl
