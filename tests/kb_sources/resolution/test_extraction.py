import pytest

from thence.case import Stage
from thence.problem import Problem


@pytest.mark.parametrize(
    ("premise", "hypothesis", "rules"),
    [
        ("An ogre loves a princess.", "A monster loves a princess.", ["ogre => monster"]),
        (
            "A doctor is healing a man.",
            "A doctor is helping a patient.",
            ["heal => help", "man => patient"],
        ),
        (
            "A dog is running in the snow.",
            "A dog is running through the snow.",
            ["run in snow => run through snow"],
        ),
        ("A woman is singing.", "A woman is singing a song.", ["sing => sing song"]),
        ("No ogre likes a princess.", "No ogre loves a princess.", ["love => like"]),
    ],
)
def test_rules_are_split_and_extended(ask, premise, hypothesis, rules):
    assert ask(premise, hypothesis) == ("entailment", rules)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "rule"),
    [
        ("A man is slicing a melon.", "There is no man cutting a melon.", "slice => cut"),
        ("There is no man cutting a melon.", "A man is slicing a melon.", "slice => cut"),
        ("A monster is not snoring.", "An ogre is snoring.", "ogre => monster"),
        ("A boy is opening a door.", "A boy is shutting a door.", "open => not shut"),
    ],
)
def test_rules_that_lead_to_a_contradiction(ask, premise, hypothesis, rule):
    assert ask(premise, hypothesis, "contradiction") == ("contradiction", [rule])


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("A farmer follows a horse.", "A horse follows a farmer."),
        ("A farmer follows a horse.", "A horse pursues a farmer."),
        ("The lawyer near the judge laughed.", "The judge laughed."),
        ("A man sings and a woman dances.", "A woman sings and a man dances."),
        ("A nurse watches the friend of a pilot.", "A nurse watches a pilot."),
        ("A cat is sleeping under a table.", "A table is under a cat."),
        ("A tall man meets a boy.", "A man meets a tall boy."),
        ("A man is holding a dog collar.", "A man is holding a dog."),
        ("A farmer feeds a horse.", "A farmer feeds a brown horse."),
        ("A farmer feeds a horse.", "A farmer feeds a horse in a garden."),
        ("A dog is running on a truck.", "A dog is running under a truck."),
        ("A man puts a book on a table.", "A man is on a table."),
        ("A swimmer is on a beach.", "A swimmer is swimming."),
        ("Ana flew to Lima.", "Ana flew to Quito."),
        ("Two dogs are running.", "Three dogs are running."),
        ("Some students passed.", "Most students passed."),
        ("The dam may fail.", "The dam fails."),
        ("The clerk claimed that the parcel arrived.", "The parcel arrived."),
    ],
)
def test_no_score_excuses_what_logic_refuses(ask, premise, hypothesis):
    assert ask(premise, hypothesis) == ("neutral", [])


def test_repeated_words_align_by_their_roles(oracle):
    problem = Problem("A dog chases a dog.", "A dog is followed by a dog.")
    (pairing,) = oracle.analyse([problem], Stage.ALIGN)[0].pairings
    assert sorted(pairing.alignment.links) == [(1, 6), (2, 3), (4, 1)]


def test_what_earlier_sources_give_is_not_proposed_again(oracle):
    pipeline = oracle.with_options(kb_sources=["wordnet", *oracle.config.kb_sources])
    problem = Problem("A poodle is yapping.", "A dog is singing.")
    (pairing,) = pipeline.with_options(kb_sources=["wordnet"]).analyse([problem])[0].pairings
    assert [str(each.candidate) for each in pipeline.sources[1].source.candidates(pairing)] == [
        "yapping => singing"
    ]


def test_hyp_hardens_hypernyms_alone(oracle):
    hyp = oracle.with_options(kb_sources=["hyp"])
    assert hyp.entail("A poodle is barking.", "A dog is barking.").label == "entailment"
    assert hyp.entail("A dog is barking.", "A poodle is barking.").label == "neutral"
