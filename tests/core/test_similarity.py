import json

import pytest
from scipy import stats

from thence.cli import main
from thence.errors import NoParseError
from thence.evaluation.correlation import Correlation
from thence.problem import Problem
from thence.similarity import AVERAGING

BOTH, ONE = "dog(Rex) & bark(Rex)", "dog(Rex)"


@pytest.fixture
def run(logic_config, capsys):
    def run(command, *arguments):
        with pytest.raises(SystemExit) as stop:
            main([command, "-c", str(logic_config), "--no-cache", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


def test_without_a_regressor_it_is_the_mean_of_both_directions(logic_pipeline):
    result = logic_pipeline.similarity(BOTH, ONE)
    assert (result.forward, result.backward, float(result)) == (1, 0.5, 0.75)


def test_a_failure_has_no_score(logic_pipeline):
    result = logic_pipeline.similarity("dog(x)", ONE)
    assert (result.status, result.score) == ("no_parse", None)
    with pytest.raises(NoParseError):
        float(result)


def test_a_regressor_that_gives_no_number_is_named(logic_pipeline):
    class Vague:
        engine, scale = AVERAGING, (0, 1)

        def score(self, comparisons):
            return [1 if each.backward.p_hypothesis == 1 else float("nan") for each in comparisons]

    pipeline = logic_pipeline.with_options(regressor=Vague())
    good, bad = pipeline.rate([Problem(ONE, ONE), Problem(BOTH, ONE)])
    assert (good.score, bad.score) == (1, None)
    assert 'the regressor "Vague" failed' in bad.to_dict()["message"]


def test_entailment_does_not_load_the_regressor(logic_pipeline, tmp_path):
    pipeline = logic_pipeline.with_options(regressor={"name": "boosted", "fitted": tmp_path})
    assert pipeline.entail_many([(BOTH, ONE)])[0].label == "entailment"


def test_a_missing_answer_counts_as_the_mean():
    found = Correlation(gold=[1, 2, 4, 5], answers=[1, None, 2, 6])
    assert found.pearson == pytest.approx(stats.pearsonr([1, 2, 4, 5], [1, 3, 2, 6]).statistic)
    assert (found.spearman, found.mse) == pytest.approx((0.8, 1.5))
    assert Correlation(gold=[1, 2], answers=[3, 3]).pearson is None


def test_the_commands(run, write):
    rows = f"premise\thypothesis\tscore\n{ONE}\t{ONE}\t5\n{BOTH}\t{ONE}\t4\ncat(A)\t{ONE}\t1\n"
    file = write("scored.tsv", rows)
    assert run("similarity", BOTH, ONE)[1].startswith("0.75\n")
    first = json.loads(run("predict", file, "--task", "similarity")[1].partition("\n")[0])
    assert (first["score"], first["gold_score"]) == (1, "5")
    scores = json.loads(run("evaluate", file, "--task", "similarity", "--json")[1])
    assert (scores["pearson"], scores["spearman"]) == pytest.approx((1, 1))
    assert "Pearson" in run("evaluate", file, "--task", "similarity")[1]
    assert "'entailment', 'similarity'" in run("train", file, "-o", "x", "--task", "parsing")[2]
    unscored = write("plain.tsv", f"premise\thypothesis\n{ONE}\t{ONE}\n")
    assert "no gold scores" in run("evaluate", unscored, "--task", "similarity")[2]
