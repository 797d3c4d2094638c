"""Of a long text, the sentences that may bear on the hypothesis."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from thence.logic import EQUALS, And, Atom, Constant, Exists, Formula, atoms
from thence.reading import unembed
from thence.theory import Role, Weighted

ALWAYS_KEPT = 12
"""A text of so many sentences or fewer is used whole."""


class _Profile(NamedTuple):
    topics: frozenset[str]
    is_plain: bool
    """Whether it only states facts, so that nothing else is needed to make use of it."""


def topics(formula: Formula) -> frozenset[str]:
    """Its names and its content words."""
    return _profile(formula).topics


@lru_cache(maxsize=8192)
def _profile(formula: Formula) -> _Profile:
    found = [unembed(atom) for atom in atoms(formula)]
    names = {term for atom in found for term in atom.args if type(term) is Constant}
    words = {atom.predicate for atom in found if len(atom.args) < 2}
    # "At least three" has no word in common with "at least two", but their nouns do.
    names = {name for name in names if not name[0].isdigit()}
    relations = {atom.predicate for atom in found}
    return _Profile(frozenset(names | words or relations), _is_plain(formula))


def _is_plain(formula: Formula) -> bool:
    if isinstance(formula, And):
        return all(map(_is_plain, formula.parts))
    if isinstance(formula, Exists):
        return _is_plain(formula.body)
    return isinstance(formula, Atom) and formula.predicate != EQUALS


def relevant(formulas: Sequence[Weighted], hypothesis: Formula) -> Sequence[Weighted]:
    """Those that share a topic with H, or with a rule or a general sentence that does."""
    if sum(each.role is Role.TEXT for each in formulas) <= ALWAYS_KEPT:
        return formulas
    holding = defaultdict(list)
    for position, each in enumerate(formulas):
        for topic in topics(each.formula):
            holding[topic].append(position)
    kept, pending = set(), list(topics(hypothesis))
    for topic in pending:
        for position in holding.pop(topic, ()):
            own, is_plain = _profile(formulas[position].formula)
            is_told = formulas[position].role in (Role.TEXT, Role.PRESUPPOSITION)
            # A rule leads on, and so does the sort of a name in H; but not each name of that sort.
            leads_on = not is_plain or (not is_told and topic[:1].isupper())
            if position not in kept and leads_on:
                pending += own
            kept.add(position)
    return [formulas[position] for position in sorted(kept)]
