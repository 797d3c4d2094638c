from thence.formats.tptp import write_tptp
from thence.logic import Atom, Witness, read_formula
from thence.standalone import Model
from thence.theory import Role, Theory, Weighted, World


def test_an_entailment_problem():
    formulas = (
        Weighted(Atom("dog'", (Witness("_x"),)), role=Role.TEXT),
        Weighted(read_formula("all x.(dog(x) -> -cat(x))"), 1.5, Role.RULE),
        Weighted(read_formula("Kim = Kimberly & (café(Lee) | False)")),
    )
    assert write_tptp(Theory(formulas, read_formula("exists x.dog(x)"), World())).splitlines() == [
        "fof(text_1, axiom, dog(x)).",
        "% weight 1.5: fof(rule_2, axiom, (! [X] : (dog_2(X) => ~ cat(X)))).",
        "fof(axiom_3, axiom, ((kim = kimberly) & (cafe(lee) | $false))).",
        "fof(background_1, axiom, kim != lee).",
        "fof(background_2, axiom, kimberly != lee).",
        "fof(query, conjecture, (? [X] : dog_2(X))).",
    ]


def test_a_plain_network_states_its_domain_and_its_closed_world():
    model = Model.from_formulas(["p(x) <-> q(x)"], ["p(A)"], constants=["B"])
    assert write_tptp(model.theories("-q(B)")["-q(B)"]).splitlines() == [
        'fof(axiom_1, axiom, p("a")).',
        "fof(axiom_2, axiom, (! [X] : ((thing(X)) => (p(X) <=> q(X))))).",
        'fof(background_1, axiom, ! [X] : (thing(X) <=> ((X = "b") | (X = "a")))).',
        'fof(background_2, axiom, ! [X0] : (p(X0) => (X0 = "a"))).',
        'fof(query, conjecture, ~ q("b")).',
    ]
