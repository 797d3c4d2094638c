# What tools/fit_presets.py fits this preset on: captions, news and monotonicity.
train:
  - sick/SICK_train.txt
  - sick/SICK_trial.txt
  - rte/rte1_dev.xml
  - rte/RTE2_dev.xml
  - rte/rte3_dev.xml
  - med/MED_half.tsv
  - monli/nmonli_train.jsonl
