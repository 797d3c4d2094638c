import random
import re
from pathlib import Path

import pytest

from thence.logic import atoms, free_variables, read_formula

WORDS = (
    "a the no not every some only dog dogs Ann Bo is are was did has barks running fed and or "
    "if unless that who with without of to than taller three 1999 , she it more there never can"
)


def test_atoms_point_at_their_words(strict):
    text = "Ann’s two poodles didn’t chase a cat."
    reading = strict.parse(text)[0]
    tokens = {
        a.predicate: reading.tokens[a.token] for a in atoms(reading.formula) if a.token is not None
    }
    assert {name: text[token.start : token.end] for name, token in tokens.items()} == {
        "poodle": "poodles",
        "of": "’s",
        "at_least": "two",
        "cat": "cat",
        "chase": "chase",
    }


@pytest.mark.parametrize("seed", range(3))
def test_any_words_get_a_closed_formula_that_reads_back(strict, seed):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices(WORDS.split(), k=rng.randint(2, 14))) for _ in range(80)]
    for text, result in zip(texts, strict.entail_many((each, each) for each in texts), strict=True):
        assert result.status in ("ok", "inconsistent", "too_large"), (text, result.message)
        formula = strict.parse(text)[0].formula
        assert not free_variables(formula), text
        assert str(read_formula(str(formula))) == str(formula)


@pytest.mark.parametrize(
    "text",
    [
        "dog " * 500,
        "Ann saw " + ", ".join(f"a dog{n}" for n in range(150)) + " and a cat.",
        "It is not true that " * 40 + "it rains.",
        "Ann knows that " * 30 + "it rains.",
        "Der Hund bellt nicht. 犬が吠えている。",
    ],
    ids=["repeated", "coordination", "negation", "factives", "foreign"],
)
def test_odd_text_is_answered_or_refused(strict, text):
    result = strict.entail(text, text)
    assert result.label == "entailment" or result.status == "too_large", result.message


def test_evidence_names_the_sentences_of_a_paragraph(strict):
    text = "Dr. Ames runs a clinic. It rained all day. Every clinic has a nurse."
    result = strict.entail(["Nothing happened.", text], "A clinic has a nurse.")
    assert {span.premise for span in result.evidence} == {1}
    assert text[result.evidence[-1].start : result.evidence[-1].end] == "Every clinic has a nurse."
    assert "rained" not in "".join(text[span.start : span.end] for span in result.evidence)


def test_inverse_scope_is_a_second_reading_on_request(strict):
    pair = ("Not every guest came.", "Every guest did not come.")
    assert strict.entail(*pair).label == "neutral"
    assert (
        strict.with_options({"parsers.spacy.ambiguities": ["scope"]}).entail(*pair).label
        == "entailment"
    )


def test_the_documented_constructions_have_their_formulas(strict):
    page = (Path(__file__).parents[2] / "docs" / "english.md").read_text("utf-8")
    rows = re.findall(r"^\| [^|`]+ \| ([^|`]+\.) \| `(.+?)` \|", page, re.MULTILINE)
    assert len(rows) > 30
    for example, formula in rows:
        assert str(strict.parse(example)[0]) == formula.replace("\\|", "|")
