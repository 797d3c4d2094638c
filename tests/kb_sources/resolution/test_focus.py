import pytest

import thence

OTHERS = [
    "The council of Warsaw closed three parks in the city.",
    "Oil prices fell sharply on Monday.",
    "A spokeswoman brought a violin to the museum.",
]


@pytest.fixture(scope="module")
def default():
    return thence.load("default")


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("A cook is sprinkling salt on a steak.", "A cook is putting salt on a steak."),
        ("Two boys are doing handstands in a gym.", "Two boys are doing handstands in a park."),
        ("A girl is packing a violin.", "A girl is playing a violin."),
    ],
)
def test_sentences_about_other_things_change_no_learned_rule(default, premise, hypothesis):
    alone = default.entail(premise, hypothesis)
    among = default.entail(" ".join([*OTHERS[:2], premise, *OTHERS[2:]]), hypothesis)
    assert among.label == alone.label
    assert among.p_hypothesis == pytest.approx(alone.p_hypothesis, abs=0.02)


def test_no_rule_turns_round_what_the_text_says(default):
    premises = ["Every Swiss citizen may vote.", "Every Swiss citizen is a European citizen."]
    result = default.entail(premises, "Every European citizen may vote.")
    assert result.label == "neutral"
    assert not [rule for rule in result.rejected if rule.source == "resolution"]
