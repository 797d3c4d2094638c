# Graded similarity: the two PSL scores alone, and what each other group of features adds.
title: Similarity
task: similarity
name: SICK
train: [data/sick/SICK_train.txt, data/sick/SICK_trial.txt]
folds: 5
also: {task: similarity, name: MSRvid, train: data/sts/MSRvid.train.txt, folds: 5}

base: {regressor: boosted}
variants:
  PSL alone: {regressor.features: [inference]}
  + rule scores: {regressor.features: [inference, rules]}
  + overlap: {regressor.features: [inference, rules, overlap]}
  + word weights: {}
