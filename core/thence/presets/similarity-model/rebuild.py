"""Fit the shipped similarity regressor again: `python rebuild.py DATA`.

DATA is the folder that holds `sick/`.
"""

import argparse
import sys
from pathlib import Path

import thence
from thence.correlation import read_scored
from thence.errors import ThenceError
from thence.files import atomic
from thence.similarity_training import fit_regressor

TRAIN = ("sick/SICK_train.txt", "sick/SICK_trial.txt")
FITTED = Path(__file__).with_name("fitted")


def rebuild(data: Path) -> None:
    problems = [problem for file in TRAIN for problem in read_scored(data / file).problems]
    with atomic(FITTED) as draft:
        done = fit_regressor(thence.load("default", regressor="boosted"), problems, draft)
    print(f"Fitted on {done.problems - len(done.failures):,} pairs, into {FITTED}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    try:
        rebuild(parser.parse_args().data)
    except ThenceError as error:
        sys.exit(f"error: {error}")
