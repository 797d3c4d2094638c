"""Training variants, so that sources which several have in common learn only once."""

import copy
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from attrs import define, evolve, field

from thence import registry
from thence.batches import blaming
from thence.candidates import Bag
from thence.case import Case
from thence.components import Spec, option_fields
from thence.config import DEFAULT_WEIGHTER, Config
from thence.fitting import Fitting
from thence.interfaces import Stored, Trainable
from thence.pipeline import Pipeline
from thence.problem import Problem
from thence.similarity import Comparison
from thence.stages import open_case
from thence.weight_learning import has_grid


def each_changed(config: Config, change: Callable[[str, Spec], Spec]) -> Config:
    """Change every component, inner ones too. `change` gets a name for its place with it."""

    def within(place: str, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(within(f"{place}.{n}", each) for n, each in enumerate(value))
        if not isinstance(value, Spec):
            return value
        spec = change(place, value)
        options = {name: within(f"{place}.{name}", each) for name, each in spec.options.items()}
        weighter = spec.weighter or (DEFAULT_WEIGHTER if spec.kind == "kb_sources" else None)
        return evolve(spec, options=options, weighter=within(f"{place}.weighter", weighter))

    return Config(**{name: within(name, getattr(config, name)) for name in option_fields(Config)})


def with_own_object(spec: Spec) -> Spec:
    """An object that learns is copied, so that variants and folds do not overwrite each other."""
    is_copied = isinstance(spec.instance, Stored)
    return evolve(spec, instance=copy.deepcopy(spec.instance)) if is_copied else spec


def learning_sources(config: Config) -> object:
    """Equal for configurations whose sources will learn the same. None if none of them learns."""
    kinds = (each.instance or registry.find(each.kind, each.name) for each in config.kb_sources)
    sources = [evolve(spec, weighter=None) for spec in config.kb_sources]
    learns = any(hasattr(kind, "fit") for kind in kinds)
    return (config.parsers, config.aligner, config.hooks, sources) if learns else None


def processor_time() -> float:
    """That of finished child processes too."""
    return sum(os.times()[:4])


@define
class Compared:
    """The latest comparisons for similarity. They are the same in every fold."""

    _settings: object = None
    _known: dict[Problem, Comparison] = field(factory=dict)

    def under(self, settings: object) -> dict[Problem, Comparison]:
        if settings != self._settings:
            self._settings, self._known = settings, {}
        return self._known


@define
class Lesson:
    """Training data for some configurations, which have the same `learning_sources`."""

    problems: Sequence[Problem]
    rules: Sequence[Problem]
    """Labelled rules, as the task `rules` reads them."""
    jobs: int | None
    compared: Compared
    failures: Sequence[Case] = field(factory=list)
    """The cases that failed in the latest fit."""
    spared: float = 0.0
    """The processor time that sharing has saved so far."""
    taught: dict[object, tuple[list[Case], dict[int, Stored], float]] = field(factory=dict)
    """The cases with their rules, the sources that learned by position, and the time it took."""


def refit(config: Config, lesson: Lesson, rules: Sequence[Bag], folder: Path) -> Config:
    """The configuration once it is trained, with what it has learned under `folder`."""
    pipeline = Pipeline(each_changed(config, lambda _, spec: with_own_object(spec)))
    if not pipeline.learns:
        return config
    fitting = _SharedFitting(pipeline, rules, lesson)
    cases = fitting.run([open_case(problem) for problem in lesson.problems])
    lesson.failures = [case for case in cases if case.failure]
    components = {id(spec): component for spec, component in pipeline.components}
    components |= {id(pipeline.config.kb_sources[n]): each for n, each in fitting.sources.items()}

    def saved(place: str, spec: Spec) -> Spec:
        if not any(spec is each for each in fitting.fitted):
            return spec
        (folder / place).mkdir(parents=True)
        with blaming(spec.title):
            components[id(spec)].save(folder / place)
        return evolve(spec, fitted=folder / place)

    return each_changed(pipeline.config, saved)


class _SharedFitting(Fitting):
    def __init__(self, pipeline: Pipeline, rules: Sequence[Bag], lesson: Lesson) -> None:
        learns_rules = any(hasattr(each.source, "learn") for each in pipeline.sources)
        super().__init__(pipeline, rules if learns_rules else (), lesson.jobs)
        self._lesson = lesson
        self.sources: dict[int, Stored] = {}

    def _fit_sources(self, cases: list[Case]) -> list[Case]:
        pipeline, lesson = self.pipeline, self._lesson
        # Sources score held-out folds only if something after them learns.
        later = (pipeline.engine, pipeline.classifier, *(e.weighter for e in pipeline.sources))
        key = (*(isinstance(e, Trainable) for e in later), *map(has_grid, pipeline.sources))
        specs = pipeline.config.kb_sources
        if key in lesson.taught:
            cases, self.sources, seconds = lesson.taught[key]
            self.fitted += [specs[position] for position in self.sources]
            lesson.spared += seconds
            return cases
        start, cases = processor_time(), super()._fit_sources(cases)
        learners = enumerate(each.source for each in pipeline.sources)
        self.sources = {n: source for n, source in learners if isinstance(source, Trainable)}
        lesson.taught[key] = cases, self.sources, processor_time() - start
        return cases
