import pytest

import thence
from thence.vectors import Word
from thence_kb_sources.distributional import split_along_tree
from thence_kb_sources.vectors.spaces import FileVectors


@pytest.fixture
def load(tmp_path, monkeypatch):
    english = thence.load("strict", kb_sources=[])
    english.prepare()
    monkeypatch.setenv("THENCE_HOME", str(tmp_path))
    (path := tmp_path / "vectors").write_text("tot 1 0\nkid 4 3\nchild 3 4\nsmall 1 0\nsleep 1 0")
    source = {"name": "distributional", "space": FileVectors(path)}
    return lambda **options: english.with_options(kb_sources=[source | options])


def test_the_cosine_is_the_probability(load):
    assert load().entail("A tot sings.", "A kid sings.").p_hypothesis == pytest.approx(0.8)
    assert load(min_score=0.9).entail("A tot sings.", "A kid sings.").p_hypothesis == 0


def test_a_rule_leads_into_a_negation(load):
    result = load().entail("No kid sings.", "A tot sings.")
    assert (result.label, list(map(str, result.rules))) == ("contradiction", ["tot => kid"])


def test_a_noun_never_implies_a_verb(load):
    result = load().entail("A tot sings.", "A man sleeps.")
    assert not (*result.rules, *result.rejected)


def test_phrases_pair_off_greedily(load):
    result = load(phrases=True).entail("A small child sees a tot.", "A kid sees a man.")
    assert list(map(str, result.rejected)) == ["small child => kid"]


def test_a_long_rule_splits_along_its_tree():
    words = [
        Word("girl", "n", -1, "nsubj"),
        Word("with", None, 0, "prep"),
        Word("bag", "n", 1, "pobj"),
        Word("on", None, -1, "prep"),
        Word("crowded", "a", 5, "amod"),
        Word("train", "n", 3, "pobj"),
        Word("move", "v", 5, "relcl"),
    ]
    assert split_along_tree(words) == [[0, 1, 2], [3, 4, 5], [6]]
