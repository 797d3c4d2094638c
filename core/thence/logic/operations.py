"""Walking and rewriting formulas."""

from collections.abc import Callable, Mapping, Sequence

from thence.logic.formulas import (
    And,
    Atom,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    for_all,
)


def literals(formula: Formula, positive: bool = True) -> list[tuple[Atom, bool]]:
    """Each atom with its polarity: false under an odd number of negations and antecedents."""
    found: list[tuple[Atom, bool]] = []
    pending = [(formula, positive)]
    while pending:
        part, sign = pending.pop()
        if isinstance(part, Atom):
            found.append((part, sign))
        elif isinstance(part, (And, Or)):
            pending += [(each, sign) for each in reversed(part.parts)]
        elif isinstance(part, Implies):
            pending += [(part.consequent, sign), (part.antecedent, not sign)]
        elif isinstance(part, Iff):
            both = literals(And((part.left, part.right)))
            found += dict.fromkeys((atom, side) for atom, _ in both for side in (True, False))
        else:
            pending.append((part.body, sign != isinstance(part, Not)))
    return found


def atoms(formula: Formula) -> list[Atom]:
    """Every occurrence of an atom, from left to right."""
    return [atom for atom, _ in literals(formula)]


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def free_variables(formula: Formula) -> dict[Variable, None]:
    """The unbound variables, as an ordered set."""
    if isinstance(formula, Atom):
        return {term: None for term in formula.args if isinstance(term, Variable)}
    found: dict[Variable, None] = {}
    for part in parts_of(formula):
        found |= free_variables(part)
    if isinstance(formula, (Exists, ForAll)):
        for variable in formula.variables:
            found.pop(variable, None)
    return found


def universal_closure(formula: Formula) -> Formula:
    return for_all(free_variables(formula), formula)


def map_atoms(formula: Formula, rewrite: Callable[[Atom], Formula]) -> Formula:
    if isinstance(formula, Atom):
        return rewrite(formula)
    return with_parts(formula, [map_atoms(part, rewrite) for part in parts_of(formula)])


def substitute(formula: Formula, values: Mapping[Term, Term]) -> Formula:
    """Replace free terms. A variable among the values must not be bound in the formula."""
    if isinstance(formula, Atom):
        args = tuple([values.get(term, term) for term in formula.args])
        return formula if args == formula.args else Atom(formula.predicate, args, formula.token)
    if isinstance(formula, (Exists, ForAll)) and not values.keys().isdisjoint(formula.variables):
        values = {term: value for term, value in values.items() if term not in formula.variables}
    if not values:
        return formula
    return with_parts(formula, [substitute(part, values) for part in parts_of(formula)])


def parts_of(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, (And, Or)):
        return formula.parts
    if isinstance(formula, Implies):
        return formula.antecedent, formula.consequent
    if isinstance(formula, Iff):
        return formula.left, formula.right
    return () if isinstance(formula, Atom) else (formula.body,)


def with_parts(
    formula: Not | And | Or | Implies | Iff | Exists | ForAll, children: list[Formula]
) -> Formula:
    """The same connective or quantifier over other parts."""
    if isinstance(formula, (And, Or)):
        return type(formula)(tuple(children))
    if isinstance(formula, (Exists, ForAll)):
        return type(formula)(formula.variables, children[0])
    return type(formula)(*children)


def signed_parts(formula: And | Or | Implies | Iff, sign: bool) -> list[tuple[Formula, bool]]:
    """The conjuncts or disjuncts of the formula, or of its negation, each with its own sign."""
    if isinstance(formula, Implies):
        return [(formula.antecedent, not sign), (formula.consequent, sign)]
    if isinstance(formula, Iff):
        left, right = formula.left, formula.right
        return [(Implies(left, right), sign), (Implies(right, left), sign)]
    return [(part, sign) for part in formula.parts]


def matched(
    pattern: Sequence[Term], terms: Sequence[Term], values: Mapping[Term, Term]
) -> dict[Term, Term] | None:
    """The values, extended so that they turn the pattern into the terms, if any can."""
    extended = dict(values)
    for ours, theirs in zip(pattern, terms, strict=True):
        if (extended.setdefault(ours, theirs) if isinstance(ours, Variable) else ours) != theirs:
            return None
    return extended
