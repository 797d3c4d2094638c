"""A variant after its training, as plain data that a cache or another machine can take."""

import base64
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from attrs import frozen

from thence.cache import Cache, digest
from thence.config import Config
from thence.errors import SetupError
from thence.fingerprints import Fingerprint, fingerprint
from thence.studies.splits import Split
from thence.studies.tasks import Task

Learned: TypeAlias = dict[str, Any]
"""The `changes` that training made to a configuration, the `folders` that they name, and the
`seconds` that it took."""

NOTHING_LEARNED: Learned = {"changes": [], "folders": {}, "seconds": 0.0}


@frozen(eq=False)
class Model:
    """A configuration with the data to train it on."""

    task: Task
    config: Config
    components: Fingerprint
    split: Split

    @cached_property
    def identity(self) -> str:
        """The same for variants and seeds that must give the same answers."""
        return digest([self.components.content, self.task.name, self.split.train_digest])

    def key(self, *work: object) -> str | None:
        return self.components.of(self.identity, *work)

    def check_worker(self) -> None:
        """On a cluster: a worker with other code or files would give wrong answers to keep."""
        if self.components.key is not None:
            here = fingerprint(self.config, Cache.usual())
            if here.content != self.components.content or here.is_code_newer:
                raise SetupError(
                    "a worker of the cluster has other code or files than this machine. Give it "
                    "the same packages and the same files at the same paths, and restart it."
                )

    def fit(self, jobs: int | None) -> Learned:
        start = time.process_time()
        with tempfile.TemporaryDirectory() as temporary:
            root = Path(temporary).resolve()
            trained = self.task.fit(self.config, self.split.train, root / "trained", jobs)
            changes, folders = [], {}
            for place, value in _differences(self.config.to_data(), trained.to_data(), []):
                if place[-1] == "fitted":
                    # Named by content: variants that learned the same then share their stages.
                    files = _packed(Path(value))
                    folders[value := digest(files)] = files
                changes.append([place, value])
        return {"changes": changes, "folders": folders, "seconds": time.process_time() - start}

    def trained(self, learned: Learned, root: Path) -> Config:
        """The configuration, with its fitted files unpacked under `root`."""
        for name, files in learned["folders"].items():
            (root / name).mkdir(exist_ok=True)
            for file, content in files.items():
                if not (path := (root / name / file).resolve()).is_relative_to(root.resolve()):
                    raise SetupError("the cache is damaged. Run again with --no-cache.")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(base64.b64decode(content))
        data = self.config.to_data(secrets=True)
        for place, value in learned["changes"]:
            data = _with_value(data, place, value)
        return Config().changed(data, root) if learned["changes"] else self.config


def _packed(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(f.relative_to(folder)): base64.b64encode(f.read_bytes()).decode() for f in files}


def _differences(before: Any, after: Any, place: list[Any]) -> Iterator[tuple[list[Any], Any]]:
    """Only these are kept. The rest has paths and secrets, which must come from the study."""
    if isinstance(after, Mapping):
        for key, value in after.items():
            yield from _differences(_as_mapping(before).get(key), value, [*place, key])
    elif isinstance(after, list) and isinstance(before, list) and len(before) == len(after):
        for position, pair in enumerate(zip(before, after, strict=True)):
            yield from _differences(*pair, [*place, position])
    elif before != after and _as_mapping(before).get("name", before) != after:
        yield place, after


def _with_value(data: Any, place: Sequence[Any], value: Any) -> Any:
    if not place:
        return value
    step, *rest = place
    changed = list(data) if isinstance(data, list) else {step: None, **_as_mapping(data)}
    changed[step] = _with_value(changed[step], rest, value)
    return changed


def _as_mapping(data: Any) -> Mapping[str, Any]:
    """A component without options is written as its bare name."""
    return data if isinstance(data, Mapping) else {"name": data} if isinstance(data, str) else {}
