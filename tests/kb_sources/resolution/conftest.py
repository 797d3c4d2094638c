import pytest

from thence.problem import Label, Problem


@pytest.fixture(scope="session")
def oracle(strict):
    """Believes every rule that the gold label asks for, so only logic can refuse."""
    source = {"name": "resolution", "scorer": "oracle"}
    return strict.with_options(aligner="resolution", kb_sources=[source])


@pytest.fixture
def ask(oracle):
    def ask(premise, hypothesis, label="entailment"):
        (result,) = oracle.entail_many([Problem(premise, hypothesis, label=Label(label))])
        return result.label, sorted(map(str, result.rules))

    return ask
