"""The pipeline: a configuration's components, run in order over batches of problems."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import attrs

from thence import stages
from thence.case import Case, Stage
from thence.components import Spec, build, read_spec
from thence.config import DEFAULT_WEIGHTER, Config, load_config
from thence.errors import ProblemError
from thence.explanation import explain
from thence.hooks import hook_relay
from thence.interfaces import Glossarist, KBSource, Preparable, RuleWeighter
from thence.problem import Problem
from thence.reading import Reading
from thence.results import Result
from thence.rules import Glossary
from thence.workers import batched, ordered_map

BATCH_SIZE = 256

Pair: TypeAlias = Problem | tuple[str | Sequence[str], str]


def load(config: str | Path | Config = "default", **settings: Any) -> "Pipeline":
    """The pipeline of a preset, a YAML file or a trained folder, with any keys changed."""
    loaded = config if isinstance(config, Config) else load_config(config)
    return Pipeline(loaded.changed(settings) if settings else loaded)


@attrs.frozen
class WeightedSource:
    name: str
    """What its rules give as their source. A second `handcoded` is `handcoded 2`."""
    source: KBSource
    weighter: RuleWeighter


class Pipeline:
    """Answers problems. Models are loaded at first use, and once in a process."""

    def __init__(self, config: Config, reuse: "Pipeline | None" = None) -> None:
        self.config = config
        self._components: list[tuple[Spec, Any]] = []
        self._reusable = list(reuse._components) if reuse else []
        self.parsers = [(spec.name, self._component(spec)) for spec in config.parsers]
        self.aligner = self._component(config.aligner) if config.aligner else None
        self.sources = self._weighted_sources()
        self.engine = self._component(config.engine)
        self.classifier = self._component(config.classifier)
        self.hooks = hook_relay((spec.name, self._component(spec)) for spec in config.hooks)
        self._reusable.clear()

    def entail(self, premises: str | Sequence[str], hypothesis: str) -> Result:
        """Whether the premises entail the hypothesis, contradict it, or do neither."""
        (case,) = self.decide([Problem(premises, hypothesis)])
        result = attrs.evolve(explain(case), case=case)
        self.hooks.observe_result(result=result)
        return result

    def entail_many(self, pairs: Iterable[Pair], jobs: int | None = None) -> list[Result]:
        """A result for each problem or (premises, hypothesis) pair, in order."""
        return list(self.stream(pairs, jobs))

    def stream(self, pairs: Iterable[Pair], jobs: int | None = None) -> Iterator[Result]:
        """Like `entail_many`, but it holds only a few batches in memory."""
        self.prepare()
        problems = (pair if isinstance(pair, Problem) else Problem(*pair) for pair in pairs)
        for results in ordered_map(self._answer, batched(problems, BATCH_SIZE), jobs):
            for result in results:
                self.hooks.observe_result(result=result)
                yield result

    def parse(self, *sentences: str) -> list[Reading]:
        """The readings of a text, best first."""
        failure = stages.open_case(Problem(sentences, "any")).failure
        readings = failure or self._parsing.read([sentences])[sentences]
        if isinstance(readings, ProblemError):
            raise readings
        return readings

    def with_options(self, settings: Mapping[str, Any] | None = None, /, **more: Any) -> "Pipeline":
        """A pipeline with some keys of the configuration changed, as `--set` changes them."""
        return Pipeline(self.config.changed({**(settings or {}), **more}), reuse=self)

    def with_rules(self, *rules: str | Mapping[str, Any]) -> "Pipeline":
        """A pipeline that also knows these rules, written as in a `handcoded` file."""
        options = {"name": "handcoded", "extra": list(rules), "builtin": False}
        sources = (*self.config.kb_sources, read_spec("kb_sources", options, Path.cwd()))
        return Pipeline(attrs.evolve(self.config, kb_sources=sources), reuse=self)

    def prepare(self) -> None:
        """Fetch and load every model and index now, and not at first use."""
        for _, component in self._components:
            if isinstance(component, Preparable):
                component.prepare()

    def analyse(self, problems: Iterable[Problem], through: Stage = Stage.INFER) -> list[Case]:
        """The cases as they stand after a stage."""
        cases = [stages.open_case(problem) for problem in problems]
        for stage in Stage:
            if stage <= through:
                cases = self.run_stage(stage, cases)
        return cases

    def run_stage(self, stage: Stage, cases: Sequence[Case]) -> list[Case]:
        """One stage, on cases that have passed those before it."""
        match stage:
            case Stage.PARSE:
                return self._parsing(cases)
            case Stage.ALIGN if self.aligner and self.config.aligner:
                return stages.align(cases, self.config.aligner.name, self.aligner)
            case Stage.RULES:
                for each in self.sources:
                    cases = stages.gather_rules(cases, each.name, each.source, self.hooks)
            case Stage.WEIGH:
                return stages.weigh(cases, {each.name: each.weighter for each in self.sources})
            case Stage.INFER:
                return stages.infer(
                    cases, self.config.engine.name, self.engine, self.config.encoding
                )
        return list(cases)

    def decide(self, problems: Iterable[Problem]) -> list[Case]:
        """The cases with their verdicts."""
        cases = self.analyse(problems, self.classifier.needs)
        return stages.classify(cases, self.config.classifier.name, self.classifier)

    def _answer(self, problems: Sequence[Problem]) -> list[Result]:
        return [explain(case) for case in self.decide(problems)]

    @cached_property
    def _parsing(self) -> stages.Parsing:
        return stages.Parsing(self.parsers, self._glossary(), self.hooks)

    def _glossary(self) -> Glossary:
        merged: dict[str, frozenset[str]] = {}
        for each in self.sources:
            if isinstance(each.source, Glossarist):
                for term, implied in each.source.glossary().items():
                    merged[term] = merged.get(term, frozenset()) | implied
        return merged

    def _weighted_sources(self) -> list[WeightedSource]:
        sources, seen = [], Counter[str]()
        for spec in self.config.kb_sources:
            seen[spec.name] += 1
            name = spec.name if seen[spec.name] == 1 else f"{spec.name} {seen[spec.name]}"
            weighter = self._component(spec.weighter or DEFAULT_WEIGHTER)
            sources.append(WeightedSource(name, self._component(spec), weighter))
        return sources

    def _component(self, spec: Spec) -> Any:
        kept = (component for old, component in self._reusable if old == spec)
        component = next(kept, None) or build(spec)
        self._components.append((spec, component))
        return component
