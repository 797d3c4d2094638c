"""From a decided case to its result: the rules and sentences that the answer rests on."""

from thence.case import Case, Pairing
from thence.errors import Status
from thence.grounding.clauses import key_of
from thence.grounding.rule_a import Refutation
from thence.logic import EQUALS, Atom, Constant, Term, matched
from thence.problem import Label
from thence.results import Result
from thence.theory import Role, Weighted

MAX_PARTIAL_MATCHES = 50


def explain(case: Case) -> Result:
    if case.failure or not case.verdict:
        status = case.failure.status if case.failure else Status.INVALID
        return Result(case.problem, status, message=str(case.failure))
    label = case.verdict.label
    pairing = deciding_pairing(case, label)
    inferences = [each for each in (pairing.entailment, pairing.contradiction) if each]
    grounds = grounds_of(pairing, label)
    rules = tuple(dict.fromkeys(each.origin for each in grounds if each.role is Role.RULE))
    spans = {each.origin for each in grounds if each.role in (Role.TEXT, Role.PRESUPPOSITION)}
    return Result(
        case.problem,
        Status.OK if all(each.estimate.exact for each in inferences) else Status.APPROXIMATE,
        label,
        case.verdict.probabilities,
        p_hypothesis=case.p_hypothesis if pairing.entailment else None,
        p_negation=case.p_negation if pairing.contradiction else None,
        rules=rules,
        evidence=tuple(sorted(spans)),
        unsupported=_words(pairing, unsupported_atoms(pairing)) if label is Label.NEUTRAL else (),
        rejected=tuple(rule for rule in pairing.rules if rule not in rules),
        readings={"premise": pairing.text.notation, "hypothesis": pairing.hypothesis.notation},
        details=case.verdict.details,
    )


def deciding_pairing(case: Case, label: Label) -> Pairing:
    """The one that makes the label likeliest; of several such, the one that needs fewest rules."""

    def merit(pairing: Pairing) -> tuple[float, int]:
        p = pairing.p_negation if label is Label.CONTRADICTION else pairing.p_hypothesis
        return p or 0.0, -sum(each.role is Role.RULE for each in grounds_of(pairing, label))

    return max(case.pairings, key=merit) if case.pairings[1:] else case.pairings[0]


def grounds_of(pairing: Pairing, label: Label) -> list[Weighted]:
    """The formulas of the best proof of the label. Take one away, and that proof fails."""
    asked = {Label.ENTAILMENT: pairing.entailment, Label.CONTRADICTION: pairing.contradiction}
    if (inference := asked.get(label)) is None:
        return []
    refutation = Refutation.of(inference.theory)
    return [refutation.switches[switch] for switch in sorted(refutation.proof or ())]


def unsupported_atoms(pairing: Pairing) -> list[Atom]:
    """The atoms of H that fail as H is matched, from left to right, against what T says.

    An atom that some likely rule concludes counts as supported.
    """
    if pairing.entailment is None:
        return []
    facts: dict[tuple[str, bool], list[Atom]] = {}
    for atom, positive in pairing.text.literals:
        facts.setdefault((key_of(atom), positive), []).append(atom)
    concluded = pairing.concluded
    matches: list[dict[Term, Term]] = [{}]
    failed = []
    for atom, positive in pairing.hypothesis.literals:
        candidates = facts.get((key_of(atom), positive), ())
        tried = [matched(atom.args, fact.args, values) for values in matches for fact in candidates]
        if extended := [values for values in tried if values is not None]:
            matches = extended[:MAX_PARTIAL_MATCHES]
        elif atom.predicate not in concluded and atom.predicate != EQUALS:
            failed.append(atom)
    return failed


def _words(pairing: Pairing, failed: list[Atom]) -> tuple[str, ...]:
    """The words of the atoms; for a role, which has none, those of what it relates."""
    hypothesis = pairing.hypothesis
    if not hypothesis.tokens:
        return tuple(map(str, failed))
    positions = {atom.token for atom in failed if atom.token is not None}
    terms = {term for atom in failed for term in atom.args}
    if not positions:
        about = [atom for atom, _ in hypothesis.literals if terms.issuperset(atom.args)]
        positions = {atom.token for atom in about if atom.token is not None}
    words = [hypothesis.tokens[position].text for position in sorted(positions)]
    known = {term for atom, _ in pairing.text.literals for term in atom.args}
    names = sorted(term for term in terms - known if type(term) is Constant)
    return (*words, *(name.replace("_", " ") for name in names))
