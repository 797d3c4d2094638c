# What tools/fit_presets.py fits this preset on.
train:
  - rte/rte1_dev.xml
  - rte/RTE2_dev.xml
  - rte/rte3_dev.xml
