import pytest

import thence
from thence.problem import Label, Problem
from thence.training import train


@pytest.mark.parametrize(("label", "scale"), [(Label.ENTAILMENT, 4.0), (Label.NEUTRAL, 1.0)])
def test_the_scale_that_answers_best_is_kept(logic_pipeline, pets, tmp_path, label, scale):
    source = {"name": "pets", "score": 0.4, "weighter": {"name": "linear", "offset": -1}}
    pipeline = logic_pipeline.with_options(kb_sources=[source])
    train(pipeline, [Problem("poodle(Rex)", "dog(Rex)", label=label)], tmp_path / "out")
    trained = thence.load(tmp_path / "out")
    assert trained.sources[0].weighter.learned == scale
    assert trained.entail("poodle(Rex)", "dog(Rex)").label is label
