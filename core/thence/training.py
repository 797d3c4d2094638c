"""Fitting all that a configuration learns, and writing it to a folder that is a configuration."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from attrs import evolve, frozen

from thence.case import Case, Stage
from thence.components import Spec
from thence.config import CONFIG_FILE, DEFAULT_WEIGHTER, Config
from thence.errors import SetupError
from thence.evaluation import is_scored
from thence.files import atomic, read_text
from thence.interfaces import Stored, Trainable
from thence.pipeline import BATCH_SIZE, Pipeline
from thence.problem import Problem
from thence.stages import open_case
from thence.workers import ordered_map

FITTED = "fitted"
_HEADING = "# Written by `thence train`.\n"


@frozen
class Training:
    """What `train` did."""

    fitted: tuple[str, ...]
    """The components that learned."""
    problems: int
    """How many problems had a gold label, or were bad rows."""
    failures: tuple[Case, ...]
    """The cases that failed on the way, and so taught nothing."""


class _Part(NamedTuple):
    after: int
    """The last stage that has run when it gets its cases."""
    spec: Spec
    component: Any


def train(
    pipeline: Pipeline, problems: Iterable[Problem], folder: str | Path, jobs: int | None = None
) -> Training:
    """Fit each component in turn, and write a folder for `thence.load`. It can be moved.

    The given pipeline stays as it was.
    """
    folder = Path(folder).expanduser().resolve()
    _check_replaceable(folder)
    learner = Pipeline(_with_own_weighters(pipeline.config))
    parts = list(_parts(learner))
    for spec in (*(part.spec for part in parts), *learner.config.hooks):
        if spec.instance is not None:
            raise SetupError(f"{spec.title} is an object, which a folder cannot name.")
    cases = [open_case(problem) for problem in problems if is_scored(problem)]
    learning = [part for part in parts if isinstance(part.component, Trainable)]
    if learning:
        learner.prepare()
    done = 0
    for part in learning:
        stages = [stage for stage in Stage if done < stage <= part.after]
        cases, done = _advanced(learner, cases, stages, jobs), max(done, part.after)
        usable = [case for case in cases if not case.failure]
        if not usable:
            cause = f" The first failed: {cases[0].failure}" if cases else ""
            raise SetupError(f"there is no labelled problem to train on.{cause}")
        part.component.fit(usable)
    _write(learner.config, parts, folder)
    failures = tuple(case for case in cases if case.failure)
    return Training(tuple(part.spec.title for part in learning), len(cases), failures)


def _check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    if folder.is_dir():
        names = {path.name for path in folder.iterdir()}
        ours = CONFIG_FILE in names and read_text(folder / CONFIG_FILE).startswith(_HEADING)
        if not names or (ours and names <= {CONFIG_FILE, FITTED}):
            return
    raise SetupError(f"{folder} holds something that training did not write. Name a new folder.")


def _with_own_weighters(config: Config) -> Config:
    """Each source gets a spec of its own for its weighter, so that each is fitted apart."""
    sources = (
        evolve(spec, weighter=evolve(spec.weighter or DEFAULT_WEIGHTER))
        for spec in config.kb_sources
    )
    return evolve(config, kb_sources=tuple(sources))


def _parts(pipeline: Pipeline) -> Iterator[_Part]:
    """The components, in the order in which they run."""
    config = pipeline.config
    for spec, (_, parser) in zip(config.parsers, pipeline.parsers, strict=True):
        yield _Part(0, spec, parser)
    if config.aligner:
        yield _Part(Stage.PARSE, config.aligner, pipeline.aligner)
    sources = list(zip(config.kb_sources, pipeline.sources, strict=True))
    for spec, each in sources:
        yield _Part(Stage.ALIGN, spec, each.source)
    for spec, each in sources:
        yield _Part(Stage.RULES, spec.weighter or DEFAULT_WEIGHTER, each.weighter)
    yield _Part(Stage.WEIGH, config.engine, pipeline.engine)
    yield _Part(pipeline.classifier.needs, config.classifier, pipeline.classifier)


def _advanced(
    pipeline: Pipeline, cases: list[Case], stages: Sequence[Stage], jobs: int | None
) -> list[Case]:
    def run(start: int) -> list[Case]:
        batch = cases[start : start + BATCH_SIZE]
        for stage in stages:
            batch = pipeline.run_stage(stage, batch)
        return batch

    if not stages:
        return cases
    starts = range(0, len(cases), BATCH_SIZE)
    return [case for batch in ordered_map(run, starts, jobs) for case in batch]


def _write(config: Config, parts: Sequence[_Part], folder: Path) -> None:
    with atomic(folder) as draft:
        draft.mkdir()
        places: dict[int, Path] = {}
        for _, spec, component in parts:
            if isinstance(component, Trainable) or (spec.fitted and isinstance(component, Stored)):
                places[id(spec)] = place = Path(FITTED, f"{len(places) + 1}-{spec.name}")
                (draft / place).mkdir(parents=True)
                component.save(draft / place)

        def relocated(spec: Spec) -> Spec:
            weighter = spec.weighter and relocated(spec.weighter)
            return evolve(spec, fitted=places.get(id(spec)), weighter=weighter)

        trained = evolve(
            config,
            parsers=tuple(map(relocated, config.parsers)),
            aligner=config.aligner and relocated(config.aligner),
            kb_sources=tuple(map(relocated, config.kb_sources)),
            engine=relocated(config.engine),
            classifier=relocated(config.classifier),
        )
        text = yaml.safe_dump({"extends": None, **trained.to_data()}, sort_keys=False)
        (draft / CONFIG_FILE).write_text(_HEADING + text, encoding="utf-8")
