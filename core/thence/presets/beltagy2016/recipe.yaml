# What tools/fit_presets.py fits this preset on.
train:
  - sick/SICK_train.txt
  - sick/SICK_trial.txt
rules:
  - rules/rrr-sick-train
