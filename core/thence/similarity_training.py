"""Fitting a configuration's regressor on gold similarities."""

from collections.abc import Iterable
from pathlib import Path

import yaml
from attrs import evolve

from thence.batches import blaming
from thence.components import Spec
from thence.config import CONFIG_FILE
from thence.correlation import Correlation
from thence.errors import SetupError
from thence.files import atomic
from thence.interfaces import Trainable
from thence.pipeline import BATCH_SIZE, Pipeline
from thence.problem import Problem
from thence.similarity import Comparison
from thence.training import FITTED, HEADING, Training, check_replaceable
from thence.workers import batched, ordered_map

DEFAULT_REGRESSOR = Spec("regressors", "boosted")


def train_similarity(
    pipeline: Pipeline, problems: Iterable[Problem], folder: str | Path, jobs: int | None = None
) -> Training:
    """Fit the regressor, `boosted` unless another is named, and write a folder for `thence.load`.

    The other components stay as they are, and so does the given pipeline.
    """
    folder = Path(folder).expanduser().resolve()
    check_replaceable(folder)
    with atomic(folder) as draft:
        place = Path(FITTED, "regressor")
        done = fit_regressor(pipeline, problems, draft / place, jobs)
        spec = evolve(pipeline.config.regressor or DEFAULT_REGRESSOR, fitted=place)
        data = {"extends": None, **evolve(pipeline.config, regressor=spec).to_data()}
        try:
            text = yaml.safe_dump(data, sort_keys=False)
        except yaml.YAMLError as error:
            raise SetupError("a component is an object, which a folder cannot name.") from error
        (draft / CONFIG_FILE).write_text(HEADING + text, encoding="utf-8")
    return done


def fit_regressor(
    pipeline: Pipeline,
    problems: Iterable[Problem],
    fitted: Path,
    jobs: int | None = None,
    known: dict[Problem, Comparison] | None = None,
) -> Training:
    """Write only what the regressor learns, for its `fitted` key.

    `known` has comparisons that need not be made again, and gains the new ones.
    """
    spec = evolve(pipeline.config.regressor or DEFAULT_REGRESSOR, fitted=None)
    blank = Pipeline(evolve(pipeline.config, regressor=None), reuse=pipeline)  # Lends no regressor.
    learner = Pipeline(evolve(pipeline.config, regressor=spec), reuse=blank)
    if not isinstance(regressor := learner.regressor, Trainable):
        raise SetupError(f"{spec.title} learns nothing.")
    learner.prepare(similarity=True)
    scored, known = list(filter(Correlation.is_scored, problems)), {} if known is None else known
    batches = list(batched((each for each in scored if each not in known), BATCH_SIZE))
    for batch, found in zip(batches, ordered_map(learner.compare, batches, jobs), strict=True):
        known.update(zip(batch, found, strict=True))
    comparisons = [known[problem] for problem in scored]
    failures = [each.forward if each.forward.failure else each.backward for each in comparisons]
    usable = [each for each in comparisons if not each.failure]
    if not usable:
        cause = f" The first failed: {comparisons[0].failure}" if comparisons else ""
        raise SetupError(f"there is no pair with a gold score to train on.{cause}")
    fitted.mkdir(parents=True, exist_ok=True)
    with blaming(spec.title):
        regressor.fit(usable)  # type: ignore[arg-type]
        regressor.save(fitted)
    failed = tuple(case for case in failures if case.failure)
    return Training((spec.title,), len(comparisons), failed)
