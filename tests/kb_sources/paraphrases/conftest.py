import pytest

import thence


@pytest.fixture(scope="session")
def english():
    """Reads English, and knows no rules."""
    pipeline = thence.load("strict", kb_sources=[])
    pipeline.prepare()
    return pipeline


@pytest.fixture
def source(english, tmp_path, monkeypatch):
    """A pipeline whose one source reads these lines: `source("ppdb", "a\\tb", min_score=0.5)`."""
    monkeypatch.setenv("THENCE_HOME", str(tmp_path / "home"))

    def source(name, *lines, path=tmp_path / "rules.txt", **options):
        if lines:
            path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        pipeline = english.with_options(kb_sources=[{"name": name, "path": path, **options}])
        pipeline.prepare()
        return pipeline

    return source
