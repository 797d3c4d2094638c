import gzip
import math

import pytest

from thence.errors import SetupError

TODDLER, TOT = "A toddler is sleeping.", "A tot is sleeping."


def first_release(lhs, rhs, cost=0.2):
    return f"[NN] ||| {lhs} ||| {rhs} ||| Abstract=0 p(e|f)={cost} p(f|e)={cost} ||| 0-0"


def second_release(lhs, rhs, relation, features="PPDB2.0Score=4.5 MVLSASim=NA"):
    return f"[X] ||| {lhs} ||| {rhs} ||| {features} ||| 0-0 ||| {relation}"


@pytest.mark.parametrize(
    ("line", "forward", "backward"),
    [
        (first_release("toddler", "tot"), math.exp(-0.2), 0),
        (second_release("toddler", "tot", "Equivalence"), 0.9, 0.9),
        (second_release("toddler", "tot", "ReverseEntailment"), 0, 0.9),
        (second_release("toddler", "tot", "Independent"), 0, 0),
        (
            second_release(
                "toddler", "tot", "ForwardEntailment", "Equivalence=0.2 ForwardEntailment=0.5"
            ),
            0.7,
            0,
        ),
    ],
)
def test_a_release_gives_direction_and_probability(source, line, forward, backward):
    pipeline = source("ppdb", line, line.replace("toddler", "other"), first_or_second(line))
    assert pipeline.entail(TODDLER, TOT).p_hypothesis == pytest.approx(forward)
    assert pipeline.entail(TOT, TODDLER).p_hypothesis == pytest.approx(backward)


def first_or_second(line):
    """A line of the same release that does give a rule."""
    is_first = line.count("|||") == 4
    return (
        first_release("car", "auto") if is_first else second_release("car", "auto", "Equivalence")
    )


def test_exclusion_contradicts(source):
    pipeline = source("ppdb", second_release("sleep", "jog", "Exclusion"))
    assert pipeline.entail("A man is sleeping.", "A man is jogging.").label == "contradiction"


def test_plain_layouts(source):
    assert source("ppdb", "tot\ttoddler").entail(TODDLER, TOT).p_hypothesis == pytest.approx(0.6)
    tagged = ["[NP]\ta toddler\ta tot\t0.7", "a log line\t\t\tinf", "[X]\ttoddler\ttot\t0.8"]
    assert source("ppdb", *tagged).entail(TODDLER, TOT).p_hypothesis == pytest.approx(0.8)
    assert source("ppdb", min_score=0.9).entail(TODDLER, TOT).p_hypothesis == 0


@pytest.mark.parametrize(
    ("lhs", "rhs", "text", "hypothesis"),
    [
        (
            "a person riding a bike",
            "a biker",
            "A person riding a bike is smiling.",
            "A biker is smiling.",
        ),
        ("looking at", "watching", "A man is looking at a cat.", "A man is watching a cat."),
        ("[NP,1] buys [NP,2]", "[NP,1] owns [NP,2]", "Kim buys a car.", "Kim owns a car."),
        ("puppy", "young dog", "A puppy barks.", "A young dog barks."),
        ("love", "like", "No ogre likes a princess.", "No ogre loves a princess."),
    ],
)
def test_phrases_become_logic(source, lhs, rhs, text, hypothesis):
    result = source("ppdb", first_release(lhs, rhs)).entail(text, hypothesis)
    assert (result.label, [rule.source for rule in result.rules]) == ("entailment", ["ppdb"])


def test_a_rule_that_swaps_roles_or_negates_is_left_out(source):
    swapping = first_release("[NP,1] leads [NP,2]", "[NP,2] follows [NP,1]")
    pipeline = source(
        "ppdb", swapping, first_release("sleep", "not jog"), first_release("a b", "c")
    )
    assert not pipeline.entail("Kim leads Lee.", "Kim follows Lee.").rejected
    assert pipeline.entail("Kim leads Lee.", "Kim follows Lee.").label == "neutral"
    assert pipeline.entail("Kim sleeps.", "Kim jogs.").label == "neutral"


def test_gzip(source, tmp_path):
    path = tmp_path / "ppdb.gz"
    path.write_bytes(packed := gzip.compress(first_release("toddler", "tot").encode()))
    assert source("ppdb", path=path).entail(TODDLER, TOT).label == "entailment"
    path.write_bytes(packed[:-12])
    with pytest.raises(SetupError, match=r"ppdb\.gz: .* cut short"):
        source("ppdb", path=path)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("[NN] ||| cut", "expected 5 fields"),
        (first_release("a", "b", "x"), "no number"),
        (first_release("a", "b", "nan"), "no number"),
        (second_release("a", "b", "Equival"), "none of Equivalence"),
    ],
)
def test_a_damaged_line_is_named(source, capsys, line, fault):
    with pytest.raises(SetupError, match=rf"rules\.txt, line 3: .*{fault}"):
        source("ppdb", first_release("toddler", "tot"), "", line)
    assert source("ppdb", skip_damaged=True).entail(TODDLER, TOT).label == "entailment"
    assert "rules.txt, line 3" in capsys.readouterr().err
