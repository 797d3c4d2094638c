"""Counting over a list: what is said of each member is said of them together."""

from collections.abc import Sequence

from thence.logic import conjoin, implies, literals, substitute, universal_closure
from thence.quantities import Bound, numeral
from thence_parsers.semantics import anaphora, times
from thence_parsers.semantics.boxes import Box, Scope
from thence_parsers.syntax.tokens import category
from thence_parsers.tree import SUBJECTS, Node

_KINDS = {"noun.person": "person", "noun.animal": "animal"}


def names(members: Sequence[Node], box: Box, scope: Scope) -> None:
    """Who has visited Peru and Chad has visited two places: an axiom, since it adds nothing."""
    distinct = {anaphora.name(each, box.inner()): each.sort for each in members}
    said, together = box.inner(downward=True, hypothetical=True), box.inner()
    group = together.new()
    scope(group, said)
    if not all(positive for _, positive in literals(said.formula)):
        return
    together.say(Bound.AT_LEAST, group, numeral(len(distinct)))
    if len(sorts := set(distinct.values())) == 1 and (sort := sorts.pop()):
        together.say(sort, group)
    together.add(said.formula)
    each = conjoin(substitute(said.formula, {group: name}) for name in distinct)
    box.discourse.axioms[universal_closure(implies(each, together.formula))] = None


def nouns(members: Sequence[Node], box: Box, scope: Scope) -> None:
    """ "A man and two girls walk" says that three people do. Only a text says so."""
    if (
        len(members) < 2
        or members[0].relation not in SUBJECTS
        or not all(m.is_noun for m in members)
    ):
        return
    lexicon = box.discourse.lexicon
    kinds = {_KINDS.get(category(each.lemma, "n", lexicon) or "", each.lemma) for each in members}
    lemmas = {each.lemma for each in members}
    if len(kinds) == 1:
        together = box.inner(downward=True, hypothetical=True)
        group = together.new()
        for noun in sorted(kinds | (lemmas if len(lemmas) == 1 else set())):
            together.say(noun, group)
        together.say(Bound.AT_LEAST, group, numeral(sum(map(_least, members))))
        scope(group, together)
        box.presuppose(together.formula)


def _least(noun: Node) -> int:
    number = noun.first("nummod")
    bound, value = (number and times.quantity(number)) or ("", 1 + noun.is_plural)
    return 0 if bound in ("at most", "less than") else int(value)
