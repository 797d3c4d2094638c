"""Fitting all that a configuration learns, and writing it to a folder that is a configuration."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import yaml
from attrs import evolve, frozen

from thence.batches import blaming
from thence.candidates import RuleLearner
from thence.case import Case
from thence.components import Spec
from thence.config import CONFIG_FILE, DEFAULT_WEIGHTER, Config
from thence.errors import SetupError
from thence.evaluation import is_scored
from thence.files import atomic, read_text
from thence.fitting import Fitting
from thence.interfaces import Preparable, Stored
from thence.pipeline import Pipeline
from thence.problem import Problem
from thence.rule_files import LabelledRule
from thence.stages import open_case

FITTED = "fitted"
HEADING = "# Written by `thence train`.\n"


@frozen
class Training:
    """What `train` did."""

    fitted: tuple[str, ...]
    """The components that learned."""
    problems: int
    """How many problems had a gold label, or were bad rows."""
    failures: tuple[Case, ...]
    """The cases that failed on the way, and so taught nothing."""


def train(
    pipeline: Pipeline,
    problems: Iterable[Problem],
    folder: str | Path,
    jobs: int | None = None,
    rules: Iterable[LabelledRule] = (),
) -> Training:
    """Fit each component in turn, and write a folder for `thence.load`. It can be moved.

    Labelled `rules` teach beside the problems. The given pipeline stays as it was.
    """
    folder = Path(folder).expanduser().resolve()
    check_replaceable(folder)
    learner = Pipeline(_with_own_weighters(pipeline.config))
    parts = list(_parts(learner))
    for spec in (*(spec for spec, _ in parts), *learner.config.hooks):
        if spec.instance is not None:
            raise SetupError(f"{spec.title} is an object, which a folder cannot name.")
    cases = [open_case(problem) for problem in problems if is_scored(problem)]
    bags = [rule.bag for rule in rules]
    fitting = Fitting(learner, bags, jobs)
    if bags or any(isinstance(component, Stored) for _, component in parts):
        for spec, component in parts:
            # A source that learns rules would load the very model that is to be replaced.
            if isinstance(component, Preparable) and not isinstance(component, RuleLearner):
                with blaming(spec.title):
                    component.prepare()
        cases = fitting.run(cases)
    _write(learner.config, parts, fitting.fitted, folder)
    failures = tuple(case for case in cases if case.failure)
    return Training(tuple(spec.title for spec in fitting.fitted), len(cases), failures)


def check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    if folder.is_dir():
        names = {path.name for path in folder.iterdir()}
        ours = CONFIG_FILE in names and read_text(folder / CONFIG_FILE).startswith(HEADING)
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


def _parts(pipeline: Pipeline) -> Iterator[tuple[Spec, object]]:
    """The components, in the order in which they run."""
    config = pipeline.config
    yield from zip(config.parsers, (parser for _, parser in pipeline.parsers), strict=True)
    if config.aligner:
        yield config.aligner, pipeline.aligner
    sources = list(zip(config.kb_sources, pipeline.sources, strict=True))
    yield from ((spec, each.source) for spec, each in sources)
    yield from ((spec.weighter or DEFAULT_WEIGHTER, each.weighter) for spec, each in sources)
    yield config.engine, pipeline.engine
    yield config.classifier, pipeline.classifier


def _write(
    config: Config, parts: Sequence[tuple[Spec, object]], fitted: Sequence[Spec], folder: Path
) -> None:
    with atomic(folder) as draft:
        draft.mkdir()
        places: dict[int, Path] = {}
        for spec, component in parts:
            if isinstance(component, Stored) and (spec.fitted or id(spec) in map(id, fitted)):
                places[id(spec)] = place = Path(FITTED, f"{len(places) + 1}-{spec.name}")
                (draft / place).mkdir(parents=True)
                with blaming(spec.title):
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
        (draft / CONFIG_FILE).write_text(HEADING + text, encoding="utf-8")
