from typing import NamedTuple

import pytest

from thence.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def thence(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(each) for each in arguments])
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def logic(thence, logic_config):
    """Runs a command with the `logic` parser and no rules."""
    return lambda command, *arguments: thence(command, "--config", logic_config, *arguments)


@pytest.fixture
def pairs(write):
    rows = [
        "p(A)\tp(A)\tentailment\tdraft",
        "p(A)\tq(A)\tneutral\tdraft",
        "p(A)\t-p(A)\tcontradiction\tfinal",
    ]
    return write("pairs.tsv", "\n".join(["premise\thypothesis\tlabel\tstatus", *rows * 4, ""]))
