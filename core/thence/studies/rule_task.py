"""Rule classification as the task of a study: a configuration's rule scorer, on a rule file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from attrs import evolve

from thence import registry
from thence.batches import blaming, checked, isolated
from thence.cache import Cache
from thence.candidates import Scores, TrainableScorer
from thence.components import Spec, build, option_fields
from thence.config import Config
from thence.data import Dataset
from thence.errors import ProblemError, SetupError, Status
from thence.files import reading
from thence.fingerprints import file_digest, fingerprint
from thence.interfaces import Preparable
from thence.pipeline import Pipeline
from thence.problem import Label, Problem
from thence.records import Record, with_fault
from thence.results import Result
from thence.rule_files import LabelledRule, read_rules
from thence.stages import Runner
from thence.studies.definition import DataFile
from thence.studies.tasks import Entailment

_rules: dict[str, list[LabelledRule]] = {}
"""The rules of each file that this process has read, by its content and the parsers."""
_scorers: "WeakKeyDictionary[Pipeline, Any]" = WeakKeyDictionary()


class RuleClassification(Entailment):
    """A rule goes as a problem, with the columns `rule`, `kind`, and its `place` in its file."""

    name = "rules"

    def read(self, file: DataFile, base: Config, cache: Cache) -> Dataset:
        with reading(file.path):
            path, content = str(file.path), file_digest(file.path)
        key = fingerprint(base.parsers, cache).of(self.name, content)
        if (rows := cache.get(key)) is None:
            cache.put(key, rows := list(map(_row, _read(path, content, base))))
        problems = (
            Problem(
                text, hypothesis, pair, Label(label), None, {**row, "place": [path, content, n]}
            )
            for n, (text, hypothesis, pair, label, row) in enumerate(rows)
        )
        return Dataset(str(file.path), tuple(problems))

    def relevant(self, config: Config) -> Config:
        sources = (spec for spec in config.kb_sources if _scorer_option(spec))
        chosen = tuple(evolve(spec, fitted=None, weighter=None) for spec in sources)[:1]
        return Config(parsers=config.parsers, kb_sources=chosen)

    def fit(
        self, config: Config, problems: Sequence[Problem], folder: Path, jobs: int | None
    ) -> Config:
        spec = _scorer_of(config)
        if not isinstance(scorer := build(evolve(spec, fitted=None)), TrainableScorer):
            return config
        folder.mkdir()
        with blaming(spec.title):
            scorer.fit([rule.bag for rule in _rules_of(problems, config)])
            scorer.save(folder)
        (source,) = config.kb_sources
        options = {**source.options, str(_scorer_option(source)): evolve(spec, fitted=folder)}
        return evolve(config, kb_sources=(evolve(source, options=options),))

    def prepare(self, pipeline: Pipeline) -> None:
        _scorers[pipeline] = scorer = build(_scorer_of(pipeline.config))
        if isinstance(scorer, Preparable):
            scorer.prepare()

    def answer(
        self, pipeline: Pipeline, problems: Sequence[Problem], run: Runner
    ) -> tuple[list[Record], list[Result]]:
        found = isolated(
            _scorer_of(pipeline.config).title,
            lambda batch: checked(Scores, _scorers[pipeline].score(batch)),
            [rule.candidate for rule in _rules_of(problems, pipeline.config)],
        )
        return list(map(_record, problems, found)), []

    def figures(
        self, config: Config, problems: Sequence[Problem], answers: Sequence[Record]
    ) -> dict[str, Any]:
        return super().figures(Config(), problems, answers)


def _scorer_option(source: Spec) -> str | None:
    if source.instance is not None:
        return None
    fields = option_fields(registry.find(source.kind, source.name)).items()
    return next((name for name, f in fields if f.metadata.get("kind") == "rule_scorers"), None)


def _scorer_of(config: Config) -> Spec:
    for source in config.kb_sources:
        if name := _scorer_option(source):
            default = option_fields(registry.find(source.kind, source.name))[name].default
            if isinstance(scorer := source.options.get(name, default), Spec):
                return scorer
    raise SetupError('the task "rules" needs a KB source with a scorer, such as "resolution".')


def _read(path: str, content: str, config: Config) -> list[LabelledRule]:
    if (key := repr([path, content, config.parsers])) not in _rules:
        _rules[key] = read_rules(path, Pipeline(Config(parsers=config.parsers)))
    return _rules[key]


def _rules_of(problems: Sequence[Problem], config: Config) -> list[LabelledRule]:
    places = (problem.columns["place"] for problem in problems)
    return [_read(path, content, config)[number] for path, content, number in places]


def _row(rule: LabelledRule) -> list[Any]:
    candidate, pair = rule.candidate, rule.candidate.problem
    columns = {"rule": str(candidate), "kind": "lexical" if candidate.is_lexical else "phrasal"}
    return [pair.premises, pair.hypothesis, pair.id, rule.label.value, columns]


def _record(problem: Problem, scores: Scores | ProblemError) -> Record:
    record: Record = {"id": problem.id, "rules": [], "rejected": []}
    if isinstance(scores, ProblemError):
        record |= {"status": scores.status.value, "label": None, "message": str(scores)}
        return with_fault(record, scores)
    numbers = {name: float(value) for name, value in scores._asdict().items()}
    return record | {"status": Status.OK.value, "label": scores.label.value, **numbers}
