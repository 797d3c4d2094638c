import io
import json

import pytest

from thence.data import read_dataset, read_problems
from thence.errors import SetupError

RTE = """<?xml version="1.0"?>
<!DOCTYPE entailment-corpus SYSTEM "absent.dtd">
<entailment-corpus>
<pair id="1" value="TRUE" task="IR"><t>Al &amp; Bo
  ran.</t><h>Al ran.</h></pair>
<pair id="2" entailment="NO"><t>Al ran.</t></pair>
</entailment-corpus>"""

FRACAS = """<fracas-problems>
<comment class="section"> 1 QUANTIFIERS </comment>
<problem id="001" fracas_answer="no"><p>No cat ran.</p><p>Tom is a cat.</p><h>Tom ran.</h></problem>
<problem id="002" fracas_answer="unknown"><p>A cat ran.</p><q>Did Tom?</q><h>Tom ran.</h></problem>
<problem id="003" fracas_answer="undef"><p>A cat ran.</p><h/></problem>
</fracas-problems>"""


@pytest.fixture
def labelled(write):
    def labelled(*labels):
        rows = ({"sentence1": "T.", "sentence2": "H.", "gold_label": label} for label in labels)
        return write("pairs", "\n".join(map(json.dumps, rows)))

    return labelled


def labels_of(problems):
    return [problem.label for problem in problems]


def test_json_lines(write):
    text = '\n{"id": 0, "premise": ["A.", "B."], "hypothesis": "C.", "genre": NaN}\n\n'
    (problem,) = read_problems(write("p", text))
    assert (problem.id, problem.premises, problem.columns) == ("0", ("A.", "B."), {"genre": None})


@pytest.mark.parametrize(
    ("line", "defect"),
    [
        ('{"premise": "A.", ', "not valid JSON"),
        ("[1]", "expected a JSON object"),
        pytest.param("[" * 200_000, "the JSON is nested too deeply", id="deep"),
        ('{"premise": "A."}', 'there is no "hypothesis"'),
        ('{"premise": ["A.", 3], "hypothesis": "B."}', "the premise is not text"),
    ],
)
def test_a_bad_json_line_costs_no_other(write, line, defect):
    good = '{"premise": "A.", "hypothesis": "B."}'
    first, bad, last = read_problems(write("p.jsonl", f"{good}\n{line}\n{good}"))
    assert bad.defect.startswith(f"line 2: {defect}")
    assert first.defect is last.defect is None


def test_rte(write):
    first, second = read_problems(write("p.xml", RTE))
    assert (first.premises, first.columns["task"]) == (("Al & Bo ran.",), "IR")
    assert labels_of([first, second]) == ["entailment", "not_entailment"]
    assert second.defect == "line 6: the hypothesis is empty."


def test_fracas(write):
    problems = list(read_problems(write("p.xml", FRACAS)))
    assert labels_of(problems) == ["contradiction", "neutral", None]
    assert problems[0].premises == ("No cat ran.", "Tom is a cat.")
    assert problems[2].columns["section"] == "1 QUANTIFIERS"
    assert not problems[2].defect


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RTE[:-9], "not valid XML: .*line 7"),
        (RTE.replace('SYSTEM "absent.dtd"', '[<!ENTITY e SYSTEM "p.xml">]'), "own entities"),
        ("<entailment-corpus>" + "<a>" * 99, "40 deep"),
        ("<library/>", "neither RTE's nor FraCaS's"),
    ],
)
def test_bad_xml_is_refused(write, text, message):
    with pytest.raises(SetupError, match=message):
        list(read_problems(write("p.xml", text)))


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FRACAS.encode())))
    assert [problem.id for problem in read_problems("-")] == ["001", "002", "003"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SetupError, match=r"absent\.csv: No such file"):
        list(read_problems(tmp_path / "absent.csv"))


def test_a_broken_reader_stops_no_other(install, labelled):
    install("faulty", "import no_such_library", readers={"aaa": "Reader"})
    assert labels_of(read_problems(labelled("-", True))) == [None, "entailment"]


def test_numeric_labels_are_never_guessed(labelled):
    path = labelled(0, 1.0, -1)
    with pytest.raises(SetupError, match=r"line 1: .*--label 0=LABEL"):
        list(read_problems(path))
    mapped = read_problems(path, labels={0: "entailment", 1: "Not Entailment", -1: "none"})
    assert labels_of(mapped) == ["entailment", "not_entailment", None]
    assert labels_of(read_problems(path, check_labels=False)) == [None] * 3


def test_no_beside_unknown_is_not_guessed(labelled):
    with pytest.raises(SetupError, match="--label no=contradiction"):
        list(read_problems(labelled("NO", "YES", "UNKNOWN")))


@pytest.mark.parametrize(
    ("third", "two_way", "neutral", "noted"),
    [
        ("entailment", None, "not_entailment", True),
        ("entailment", False, "neutral", False),
        ("contradiction", None, "neutral", False),
        ("contradiction", True, "not_entailment", False),
    ],
)
def test_a_file_without_contradictions_is_two_way(labelled, third, two_way, neutral, noted):
    dataset = read_dataset(labelled("entailment", "neutral", third), two_way)
    assert (dataset.problems[1].label, bool(dataset.note)) == (neutral, noted)


def test_a_dataset_needs_labels(labelled):
    with pytest.raises(SetupError, match="no gold labels"):
        read_dataset(labelled(None))
