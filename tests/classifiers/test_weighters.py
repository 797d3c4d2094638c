import math

import pytest

from thence_classifiers.weighters import HardWeighter, LinearWeighter, LogOddsWeighter


@pytest.mark.parametrize(
    ("weighter", "score", "weight"),
    [
        (HardWeighter(), 0.5, None),
        (HardWeighter(cutoff=0.9), 0.8, -math.inf),
        (LinearWeighter(scale=4, offset=-1), 0.5, 1),
        (LinearWeighter(), 0, -math.inf),
        (LogOddsWeighter(scale=2), 0.75, 2 * math.log(3)),
        (LogOddsWeighter(), 1, None),
        (LogOddsWeighter(), 0, -math.inf),
    ],
)
def test_weights(weighter, score, weight):
    assert weighter.weigh(score) == pytest.approx(weight)
