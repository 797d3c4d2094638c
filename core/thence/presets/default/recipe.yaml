# What tools/fit_presets.py fits this preset on. MED and MoNLI teach the scorer what not to excuse.
train:
  - sick/SICK_train.txt
  - sick/SICK_trial.txt
  - med/MED_half.tsv
  - monli/nmonli_train.jsonl
captions:
  - corpus/flickr30k/train.lc.norm.tok.1.en
  - corpus/flickr30k/train.lc.norm.tok.2.en
  - corpus/flickr30k/train.lc.norm.tok.3.en
  - corpus/flickr30k/train.lc.norm.tok.4.en
  - corpus/flickr30k/train.lc.norm.tok.5.en
similarity:
  - sick/SICK_train.txt
  - sick/SICK_trial.txt
