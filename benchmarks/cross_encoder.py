"""The peer of speed.py: `cross_encoder.py MODEL PAIRS.json DTYPE COUNT` labels the first pairs.

Its last line is the seconds that the model itself took.
"""

import json
import sys
import time
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BATCH_SIZE = 32

folder, path, dtype, count = sys.argv[1:]
pairs = sorted(json.loads(Path(path).read_text())[: int(count)], key=lambda p: len(p[0] + p[1]))
tokenizer = AutoTokenizer.from_pretrained(folder)
model = AutoModelForSequenceClassification.from_pretrained(folder)
model = model.to(getattr(torch, dtype)).eval()
began = time.perf_counter()
with torch.inference_mode():
    for start in range(0, len(pairs), BATCH_SIZE):
        sides = map(list, zip(*pairs[start : start + BATCH_SIZE], strict=True))
        batch = tokenizer(*sides, padding=True, truncation=True, return_tensors="pt")
        for number in model(**batch).logits.argmax(-1).tolist():
            print(model.config.id2label[number])
print(time.perf_counter() - began)
