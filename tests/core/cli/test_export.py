import pytest

import thence
from thence.standalone import Model

PROBLEM = "exists x.poodle(x)", "exists x.dog(x)"
SOURCES = [{"name": "pets", "score": 0.8}]


@pytest.mark.parametrize("closed_world", [True, False])
def test_alchemy_files_give_the_pipelines_answers(
    logic, logic_config, pets, tmp_path, closed_world
):
    settings = {"kb_sources": SOURCES, "encoding.closed_world": closed_world}
    options = [f"--set={key}={value}" for key, value in settings.items()]
    assert logic("export", *PROBLEM, "-o", tmp_path, *options).status == 0
    result = thence.load(logic_config).with_options(settings).entail(*PROBLEM)
    assert 0 < result.p_hypothesis < 1
    for name, expected in {
        "hypothesis": result.p_hypothesis,
        "negation": result.p_negation,
    }.items():
        model = Model.from_alchemy(tmp_path / f"{name}.mln", tmp_path / f"{name}.db")
        assert model.probability("Query") == pytest.approx(expected, abs=1e-9)


def test_tptp_hardens_a_likely_rule(logic, pets, tmp_path):
    run = logic("export", *PROBLEM, "-o", tmp_path, "--format=tptp", f"--set=kb_sources={SOURCES}")
    assert run.out.split() == [str(tmp_path / name) for name in ("hypothesis.p", "negation.p")]
    assert "axiom, (! [X] : (poodle(X) => dog(X))))." in (tmp_path / "hypothesis.p").read_text()
    assert "%" not in (tmp_path / "hypothesis.p").read_text()


def test_a_problem_that_fails_writes_nothing(logic, tmp_path):
    run = logic("export", "p(A)", "-o", tmp_path / "out", "--", "-p(A)", "p(A)")
    assert run.status == 1
    assert "contradict" in run.err
    assert not (tmp_path / "out").exists()
