"""Keeping a theory consistent: from a contradiction anything would follow."""

from attrs import evolve

from thence.case import Pairing
from thence.encoding.relevance import topics
from thence.errors import InconsistentError
from thence.grounding.rule_a import Refutation, gives_way
from thence.theory import Role, Theory, Weighted


def consistent(theory: Theory) -> tuple[Theory, list[list[Weighted]]]:
    """The theory without its conflicts, and those of them that were between sentences.

    A fallible rule or a presupposition gives way. Otherwise the sentences in the conflict all go.
    """
    clashes = []
    while conflict := Refutation.of(theory).conflict:
        dropped = [each for each in conflict if gives_way(each)][:1]
        if not dropped:
            dropped = [each for each in conflict if each.role is Role.TEXT]
            if not dropped:
                raise InconsistentError(_describe(conflict, ()))
            clashes.append(conflict)
        origins = [each.origin for each in dropped if each.role is not Role.PRESUPPOSITION]
        kept = [
            each for each in theory.formulas if each not in dropped and each.origin not in origins
        ]
        theory = evolve(theory, formulas=tuple(kept))
    return theory, clashes


def refuse_if_at_stake(pairing: Pairing, clashes: list[list[Weighted]], rest: list[Theory]) -> None:
    """Raise unless the other sentences settle H, or the clashing ones do not bear on it."""
    for refutation in map(Refutation.of, rest):
        if any(refutation.switches[switch].role is Role.TEXT for switch in refutation.proof or ()):
            return
    is_all = not any(each.role is Role.TEXT for theory in rest for each in theory.formulas)
    at_stake = topics(pairing.hypothesis.formula)
    for rule in pairing.rules:
        if at_stake & (linked := topics(rule.formula)):
            at_stake |= linked
    for clash in clashes:
        if is_all or any(at_stake & topics(each.formula) for each in clash):
            raise InconsistentError(_describe(clash, pairing.problem.premises))


def _describe(conflict: list[Weighted], premises: tuple[str, ...]) -> str:
    spans = sorted({each.origin for each in conflict if each.role is Role.TEXT})
    quoted = [f'"{premises[span.premise][span.start : span.end]}"' for span in spans]
    rules = [f'"{each.origin}"' for each in conflict if each.role is Role.RULE]
    if not quoted:
        return f"the rules contradict each other: {' and '.join(rules)}"
    fault = "the premises contradict each other" if quoted[1:] else "a premise contradicts itself"
    return f"{fault}: {' and '.join(quoted)}" + (f", given {' and '.join(rules)}" if rules else "")
