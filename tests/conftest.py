import pytest

import thence


@pytest.fixture(scope="session")
def strict():
    return thence.load("strict")
