import pytest

import thence
from thence_classifiers.ment.heuristics import HEURISTICS

LAKE = (
    "Crater Lake is the deepest lake in the United States, the second deepest in the Western "
    "Hemisphere, and the seventh deepest in the world."
)
BLONDLOT = "Blondlot claimed to have discovered X-rays."
GATE = "Brandenburg Gate is one of Berlin's best known landmarks."


@pytest.fixture(scope="module")
def ment():
    options = {"name": "ment", "decision": "vetoes", "heuristics": list(HEURISTICS)}
    return thence.load("ment", classifier=options)


def fired(result):
    return {f"{each['name']}.{each['part']}" for each in result.details["heuristics"]}


@pytest.mark.parametrize(
    ("premise", "hypothesis", "finding"),
    [
        ("Ana flew to Lima.", "Ana flew to Quito.", "unaligned_entity.name"),
        ("Ana has 12 goats.", "Ana has more than 20 goats.", "unaligned_entity.quantity"),
        ("Ana left on March 3, 2020.", "Ana left in 2021.", "unaligned_entity.time"),
        ("The shop did not open.", "The shop opened.", "negation.text"),
        ("The pilot failed to land.", "The pilot landed.", "negation.text"),
        ("A dog barked.", "No dog barked.", "negation.hypothesis"),
        ("The dam may fail.", "The dam failed.", "modal.verb"),
        ("Prices rose.", "Prices fell.", "antonym.verb"),
        ("Ana left before the storm.", "Ana left after the storm.", "antonym.preposition"),
        ("Acme bought Bolt.", "Bolt bought Acme.", "argument_movement.subject"),
        ("Acme was bought by Bolt.", "Acme bought Bolt.", "argument_movement.object"),
        (LAKE, "Crater Lake is the deepest lake in the world.", "superlative.modifier"),
        ("Ana owns a tall tower.", "Ana owns the tallest tower.", "superlative.unaligned"),
        ("The oldest dog bit a cat.", "A dog bit the oldest cat.", "superlative.head"),
        (BLONDLOT, "Blondlot discovered X-rays.", "conditional.counterfactual"),
        ("If the tenant pays, Ana leaves.", "The tenant pays.", "conditional.condition"),
        (GATE, "Brandenburg Gate is in Berlin.", "locative.place"),
        ("The bag was loaded with pipes.", "The bag contained pipes.", "unaligned_verb.verb"),
    ],
)
def test_a_heuristic_says_no(ment, premise, hypothesis, finding):
    result = ment.entail(premise, hypothesis)
    assert finding in fired(result)
    assert result.label == "neutral"


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("Bolt was bought by Acme.", "Acme bought Bolt."),
        ("The man who bought a horse left.", "A man bought a horse."),
        ("Ana saw a horse and fed a goat.", "Ana fed a goat."),
        ("Ana fed a horse and a goat.", "Ana fed a goat."),
        ("The mayor, Lena Ortiz, resigned.", "Lena Ortiz resigned."),
        ("The shop did not open.", "The shop never opened."),
        ("The dam may fail.", "The dam might fail."),
        (BLONDLOT, BLONDLOT),
    ],
)
def test_another_way_to_say_it_is_no_veto(ment, premise, hypothesis):
    result = ment.entail(premise, hypothesis)
    assert fired(result) == set()
    assert result.label == "entailment"


def test_superlatives_that_agree_say_yes(ment):
    result = ment.entail("Ana climbed the tallest tower in Peru.", "Peru's tallest tower exists.")
    assert [each["says"] for each in result.details["heuristics"]] == ["yes"]


@pytest.mark.parametrize(
    ("ours", "theirs", "match"),
    [
        ("the horses", "the horse", "same_word"),
        ("213 goats", "more than 200 goats", "value"),
        ("George Bush", "Bush", "name"),
        ("the World Health Organization", "the WHO", "acronym"),
        ("Ahmadinejad", "Ahmedinejad", "spelling"),
        ("a sofa", "a couch", "synonym"),
        ("France", "a French town", "derivation"),
        ("a poodle", "a dog", "hypernym"),
        ("a dog", "a poodle", None),
    ],
)
def test_ways_to_align(ment, ours, theirs, match):
    result = ment.entail(f"Ana praised {ours}.", f"Ana praised {theirs}.")
    assert result.details["alignment"][2]["match"] == match
