"""Structural reasons why an unproved hypothesis does not follow, whatever a model may think.

Each asks that the texts differ in nothing else, since other words might make up for it.
"""

from typing import NamedTuple

from thence.case import Pairing
from thence.logic import atoms
from thence.rules import Relation, Rule
from thence_classifiers.ment.signals import Signals
from thence_classifiers.neural.structure import Difference


class Facts(NamedTuple):
    difference: Difference
    rules: tuple[Rule, ...]
    signals: Signals

    @property
    def adds_nothing(self) -> bool:
        return not (self.difference.added or self.difference.added_to_denial)


def wider_denial(facts: Facts) -> bool:
    """ "No poodle barks loudly" gives neither "No poodle barks" nor "No dog barks loudly"."""
    difference = facts.difference
    if difference.added or difference.dropped or not difference.shared_denial:
        return False
    implications = _implications(facts.rules)
    lost = difference.dropped_from_denial
    narrower = {word for word in lost if not any(word == rhs for _, rhs in implications)}
    wider = {rhs for lhs, rhs in implications if lhs in narrower}
    return bool(narrower) and difference.added_to_denial <= wider


def _implications(rules: tuple[Rule, ...]) -> set[tuple[str, str]]:
    """The first and the last predicate of each likely rule. An alias goes both ways."""
    found = set()
    for rule in rules:
        if rule.relation is not Relation.EXCLUDES and (rule.weight is None or rule.weight > 0):
            predicates = [atom.predicate for atom in atoms(rule.formula)]
            found.add((predicates[0], predicates[-1]))
            if rule.relation is Relation.ALIAS:
                found.add((predicates[-1], predicates[0]))
    return found


def other_polarity(facts: Facts) -> bool:
    """ "A sailor sings" does not give "All sailors sing", nor "A sailor does not sing"."""
    difference = facts.difference
    lost = difference.dropped | difference.dropped_from_denial
    return bool(difference.flipped) and facts.adds_nothing and not (lost or difference.derived)


def hedge_dropped(facts: Facts) -> bool:
    """ "The clerk claimed that it arrived" and "It may arrive" do not give "It arrived"."""
    difference = facts.difference
    is_hedged = not {"modal", "conditional"}.isdisjoint(facts.signals.vetoes)
    return is_hedged and facts.adds_nothing and bool(difference.promoted or difference.flipped)


def roles_swapped(facts: Facts) -> bool:
    """ "Acme bought Bolt" does not give "Bolt bought Acme"."""
    moved = {found.part for name, found in facts.signals.findings if name == "argument_movement"}
    return moved == {"subject", "object"} and facts.adds_nothing and not facts.difference.dropped


REFUSALS = (wider_denial, other_polarity, hedge_dropped, roles_swapped)


def refusal(pairing: Pairing, signals: Signals) -> str | None:
    """The name of the first reason that applies. A likely proof outweighs them all."""
    if (pairing.p_hypothesis or 0.0) > 0.5:
        return None
    facts = Facts(Difference.of(pairing), pairing.rules, signals)
    return next((reason.__name__ for reason in REFUSALS if reason(facts)), None)
