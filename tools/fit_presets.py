"""Rebuild the fitted parts of presets: `python tools/fit_presets.py DATA [PRESET...]`.

A preset's `recipe.yaml` names its training files, relative to the folder DATA:

    train:       # labelled pairs: a path, or {path: ..., two_way: true, beside: {ROLE: FILE}}
    rules:       # labelled rule files
    captions:    # parallel captions, for the counts that the `boosted` rule scorer ships with
    similarity:  # pairs with gold scores, for its regressor

Each component whose `fitted` key points into the preset's own folder is fitted and written there.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from attrs import evolve

from thence.components import Spec, shared
from thence.config import PRESETS, Config, load_config
from thence.correlation import read_scored
from thence.data import Dataset, read_dataset
from thence.errors import SetupError, ThenceError, unknown
from thence.files import atomic, read_yaml
from thence.pipeline import Pipeline
from thence.problem import Problem
from thence.rule_files import read_rules
from thence.similarity_training import fit_regressor
from thence.training import train
from thence_classifiers.rule_scorers.boosted import DENOTATIONS
from thence_classifiers.rule_scorers.denotations import count_denotations

RECIPE = "recipe.yaml"


def fit_preset(name: str, data: Path, jobs: int | None) -> None:
    folder, config = (PRESETS / name).resolve(), load_config(name)
    recipe = read_yaml(folder / RECIPE)

    def is_own(spec: Spec) -> bool:
        return spec.fitted is not None and spec.fitted.is_relative_to(folder)

    def blank(spec: Spec) -> Spec:
        weighter = spec.weighter and blank(spec.weighter)
        return evolve(spec, fitted=None if is_own(spec) else spec.fitted, weighter=weighter)

    if captions := [data / file for file in recipe.get("captions", ())]:
        count_denotations(captions, shared(Spec("lexicons", "wordnet")), DENOTATIONS)
    with tempfile.TemporaryDirectory() as scratch:
        if problems := _problems(recipe.get("train", ()), data, read_dataset):
            pipeline = Pipeline(_mapped(config, blank))
            files = recipe.get("rules", ())
            rules = [rule for file in files for rule in read_rules(data / file, pipeline)]
            train(pipeline, problems, trained := Path(scratch, "trained"), jobs, rules)
            for spec, new in zip(_specs(config), _specs(load_config(trained)), strict=False):
                if spec and is_own(spec):
                    _install(new.fitted if new else None, spec)
        if problems := _problems(recipe.get("similarity", ()), data, read_scored):
            if not config.regressor or not is_own(config.regressor):
                raise SetupError(f"{name}: its regressor has no fitted folder in the preset.")
            fit_regressor(Pipeline(config), problems, fitted := Path(scratch, "regressor"), jobs)
            _install(fitted, config.regressor)


def _problems(entries: list[Any], data: Path, read: Callable[..., Dataset]) -> list[Problem]:
    problems: list[Problem] = []
    for entry in entries:
        options: dict[str, Any] = {"path": entry} if isinstance(entry, str) else dict(entry)
        if "beside" in options:
            options["beside"] = {role: str(data / file) for role, file in options["beside"].items()}
        problems += read(data / options.pop("path"), **options).problems
    return problems


def _mapped(config: Config, change: Callable[[Spec], Spec]) -> Config:
    return evolve(
        config,
        parsers=tuple(map(change, config.parsers)),
        aligner=config.aligner and change(config.aligner),
        kb_sources=tuple(map(change, config.kb_sources)),
        engine=change(config.engine),
        classifier=change(config.classifier),
    )


def _specs(config: Config) -> Iterator[Spec | None]:
    yield from (*config.parsers, config.aligner, config.engine, config.classifier)
    for source in config.kb_sources:
        yield from (source, source.weighter)


def _install(fitted: Path | None, spec: Spec) -> None:
    if not fitted or not spec.fitted:
        raise SetupError(f"{spec.title} learned nothing.")
    with atomic(spec.fitted) as draft:
        shutil.copytree(fitted, draft)


def main() -> None:
    choices = sorted(path.parent.name for path in PRESETS.glob(f"*/{RECIPE}"))
    parser = argparse.ArgumentParser(description="Rebuild the fitted parts of presets.")
    parser.add_argument("data", type=Path, help="the folder that the recipes' paths start from")
    parser.add_argument("presets", nargs="*", help=f"by default all: {', '.join(choices)}")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    arguments = parser.parse_args()
    try:
        for name in arguments.presets or choices:
            if name not in choices:
                raise unknown("preset with a recipe", name, choices)
            start = time.monotonic()
            fit_preset(name, arguments.data.resolve(), arguments.jobs)
            print(f"Fitted {name} in {time.monotonic() - start:.0f} s.")
    except ThenceError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
