import os
import subprocess
import sys
from pathlib import Path

import pytest

from thence.studies import run_study

PROBE = '''
    import os
    import signal
    from pathlib import Path

    from attrs import frozen

    from thence.logic import read_formula
    from thence.rules import Rule

    BREED = "poodle"
    LOG = Path(os.environ["PROBE_LOG"])

    @frozen
    class Probe:
        """Knows that a poodle is a dog, and logs each problem that it sees."""

        seed: int = 0
        fault: str = ""

        def rules(self, pairings):
            found = []
            for each in pairings:
                if each.problem.id == "290" and (trap := LOG.with_name("trap")).exists():
                    trap.unlink()
                    os.kill(os.getpid(), signal.SIGKILL)
                if each.problem.id == "1" and self.fault:
                    found.append([1 / 0 if self.fault == "raise" else "a string"])
                    continue
                formula = read_formula(f"all x.({BREED}(x) -> dog(x))")
                fires = BREED in each.text.predicates and self.seed % 2 == 0
                found.append([Rule(BREED, "dog", formula)] if fires else [])
            with LOG.open("a") as log:
                log.writelines(f"{each.problem.id}\\n" for each in pairings)
            return found
'''


@pytest.fixture
def probe(install, tmp_path, monkeypatch):
    """Installs the KB source `probe`. Gives the ids that it has seen since the last call."""
    log = tmp_path / "log"
    monkeypatch.setenv("PROBE_LOG", str(log))
    monkeypatch.setenv("THENCE_HOME", str(tmp_path / "home"))
    install("probe", PROBE, kb_sources={"probe": "Probe"})

    def seen():
        ids = log.read_text().split() if log.exists() else []
        log.unlink(missing_ok=True)
        return ids

    return seen


@pytest.fixture
def table(write):
    """Writes pairs. A quarter need the rule about poodles, and the others need none."""

    def table(rows, name="pairs.tsv"):
        kinds = [
            "poodle({0})\tdog({0})\tentailment\tlexical\t4",
            "cat({0})\tcat({0})\tentailment\tlogical\t5",
            "cat({0})\t-cat({0})\tcontradiction\tlogical\t3",
            "cat({0})\tdog({0})\tneutral\tlogical\t1",
        ]
        lines = (f"{n}\t{kinds[n % 4].format(f'A{n}')}\n" for n in range(rows))
        return write(name, "id\tpremise\thypothesis\tlabel\tkind\tscore\n" + "".join(lines))

    return table


@pytest.fixture
def study(probe, table, logic_config):
    """Runs a study on 40 pairs, with the `logic` parser and no rules as its base."""

    def study(output=None, options=None, **keys):
        keys = {"test": [table(40)], "base": str(logic_config), **keys}
        return run_study(keys, output, **{"jobs": 1, **(options or {})})

    return study


@pytest.fixture
def command(probe, tmp_path):
    """Runs the command in a process of its own."""

    def command(*arguments):
        path = [str(tmp_path / "site-probe"), *filter(None, [os.environ.get("PYTHONPATH")])]
        return subprocess.run(
            [sys.executable, "-Bm", "thence", *map(str, arguments)],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(path), "TMPDIR": str(tmp_path)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    return command


@pytest.fixture
def outputs():
    """The files of a study's folder that hold no times."""

    def outputs(folder):
        files = (path for path in Path(folder).rglob("*.*") if path.is_file())
        kept = (path for path in files if path.name not in ("timings.json", "report.html"))
        return {path.relative_to(folder): path.read_bytes() for path in kept}

    return outputs
