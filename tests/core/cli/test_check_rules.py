import json

import pytest


@pytest.fixture
def check(thence, write):
    def check(rules, *arguments):
        path = write("rules.yaml", "".join(f"- {rule}\n" for rule in rules))
        return thence("rules", "check", path, *arguments)

    return check


def reports(run):
    return json.loads(run.out)["rules"]


def test_each_rule_shows_its_formulas(check):
    run = check(["kid <=> child", "ride a horse => exercise", "dogs => dog"], "--json")
    both, phrase, empty = (rule["formulas"] for rule in reports(run))
    assert both == ["all x.(kid(x) -> child(x))", "all x.(child(x) -> kid(x))"]
    assert "patient(" in phrase[0]
    assert (empty, run.status) == ([], 0)


def test_conflicts_through_a_chain_and_with_wordnet(check):
    run = check(["glorp => blick", "blick => wug", "glorp => not wug", "cat => not animal"])
    assert "with glorp => blick and blick => wug: nothing can satisfy" in run.out
    assert "with cat => animal (wordnet)" in run.out
    assert run.status == 1


def test_an_exception_to_a_soft_rule_and_a_repeat_are_no_failure(check):
    rules = ["bird => fly @ 0.9", "penguin => bird", "penguin => not fly", "penguins => birds"]
    run = check(rules)
    assert "the weakest gives way" in run.out
    assert ["repeats", "rule", "2"] in [line.split() for line in run.out.splitlines()]
    assert run.status == 0


def test_firings_are_counted(check, write, logic_config):
    rows = ["pug(A)\tdog(A)\tentailment", "pug(B)\tdog(B)\tneutral", "dog(A)\tpug(A)\tneutral"]
    data = write("pairs.tsv", "\n".join(["premise\thypothesis\tlabel", *rows]))
    run = check(["pug => dog", "pet => cat"], "--data", data, "--config", logic_config, "--json")
    names = ("proposed", "fired", "right", "wrong")
    assert [[rule[name] for name in names] for rule in reports(run)] == [[3, 2, 1, 1], [0] * 4]


def test_a_bad_rule_is_located(check):
    run = check(["a => b", "no arrow"])
    assert (run.status, "rules.yaml, rule 2" in run.err) == (2, True)
