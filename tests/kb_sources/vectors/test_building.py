import gzip
import itertools
import zipfile

import numpy as np
import pytest

from thence.errors import SetupError
from thence.testing import check_component
from thence.vectors import Word
from thence_kb_sources.vectors import building, command
from thence_kb_sources.vectors.corpus import Corpus
from thence_kb_sources.vectors.function_building import RIDGE, build_lexical_function, ridge
from thence_kb_sources.vectors.lexical_function import LexicalFunctionSpace
from thence_kb_sources.vectors.spaces import FileVectors

RECIPE = building.Recipe(dimensions=8, min_count=2, epochs=30)
TOPICS = (
    (["furry", "wild"], ["dog", "cat"], ["chase", "bite"], ["rabbit", "mouse"]),
    (["rusty", "heavy"], ["truck", "van"], ["haul", "carry"], ["brick", "crate"]),
)


def clause(adjective, subject, verb, patient):
    return [
        Word(adjective, "a", 1, "amod"),
        Word(subject, "n", 2, "nsubj"),
        Word(verb, "v", -1, "ROOT"),
        Word(patient, "n", 2, "dobj"),
    ]


@pytest.fixture
def corpus(tmp_path):
    sentences = [clause(*words) for topic in TOPICS for words in itertools.product(*topic)]
    lines = ("\t".join(str(field) for word in each for field in word) for each in sentences * 20)
    (tmp_path / "parsed").write_text("\n".join(lines))
    return Corpus(tmp_path / "parsed")


@pytest.mark.parametrize(
    "build", [building.build_skipgram, building.build_dependency, build_lexical_function]
)
def test_words_of_a_kind_come_out_alike(corpus, tmp_path, build):
    if build is building.build_skipgram:
        pytest.importorskip("gensim")
    build(corpus, RECIPE, tmp_path / "space")
    words = [Word("dog", "n"), Word("cat"), Word("truck", "n")]
    dog, cat, truck = FileVectors(tmp_path / "space").vectors(words)
    assert dog @ cat > dog @ truck + 0.1


def test_lexical_functions_tell_subject_from_object(corpus, tmp_path):
    build_lexical_function(corpus, RECIPE, folder := tmp_path / "space")
    phrases = [clause("wild", "dog", "chase", "mouse"), clause("wild", "mouse", "chase", "dog")]
    usual, swapped = LexicalFunctionSpace(folder).compose(phrases)
    assert usual @ swapped < 0.99
    usual, swapped = FileVectors(folder).compose(phrases)
    assert usual @ swapped == pytest.approx(1)
    check_component("vector_spaces", {"name": "lexical_function", "path": folder})
    (folder / "coefficients.f32").write_bytes(b"cut")
    with pytest.raises(SetupError, match=r"coefficients\.f32 is damaged"):
        LexicalFunctionSpace(folder).prepare()


@pytest.mark.parametrize("examples", [3, 12])
def test_the_dual_form_is_ridge_regression(examples):
    inputs, targets = np.random.default_rng(0).normal(size=(2, examples, 5))
    matrix = np.linalg.inv(inputs.T @ inputs + RIDGE * np.eye(5)) @ inputs.T @ targets
    assert inputs.T @ ridge(inputs, targets) == pytest.approx(matrix, abs=1e-5)


def test_prepositions_collapse_and_conjuncts_share_their_role():
    sentence = [
        Word("dog", "n", 2, "nsubj"),
        Word("cat", "n", 0, "conj"),
        Word("sleep", "v", -1, "ROOT"),
        Word("in", "p", 2, "prep"),
        Word("bed", "n", 3, "pobj"),
    ]
    expected = {(2, "nsubj", 0), (2, "nsubj", 1), (0, "conj", 1), (2, "prep_in", 4)}
    assert set(building.collapsed_dependencies(sentence)) == expected


def test_the_command_parses_once(model, tmp_path, monkeypatch):
    (texts := tmp_path / "texts").mkdir()
    (texts / "a.gz").write_bytes(gzip.compress(b"The men picked up red balls.\n" * 3))
    with zipfile.ZipFile(texts / "b.zip", "w") as archive:
        archive.writestr("tagged.txt", "Dogs_NNS chased_VBD cats_NNS ._.\n" * 3)
    output = tmp_path / "spaces"

    def build(kind, **options):
        command.build([texts], output, [kind], dimensions=4, model=str(model), **options)

    build(command.Kind.DEPENDENCY, min_count=2)
    words = [Word("man", "n"), Word("pick up", "v"), Word("chase", "v")]
    assert FileVectors(output / "dependency").vectors(words).any(axis=1).all()
    monkeypatch.setattr("spacy.load", lambda *_, **__: pytest.fail("parsed again"))
    with pytest.raises(SetupError, match="Lower --min-count"):
        build(command.Kind.LEXICAL_FUNCTION, min_count=99)
    assert [path.name for path in output.iterdir()] == ["dependency"]
    with pytest.raises(SetupError, match=r"Name one of these: .*dependency"):
        FileVectors(output).prepare()
    with pytest.raises(SetupError, match="no lexical functions"):
        LexicalFunctionSpace(output / "dependency").prepare()
