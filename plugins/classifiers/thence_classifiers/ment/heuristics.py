"""The syntactic heuristics. Each yields its findings; nearly all say that the answer is no."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from thence_classifiers.ment import words as lists
from thence_classifiers.ment.alignment import NodeAlignment
from thence_classifiers.ment.graph import (
    CLAUSE,
    COMPLEMENT,
    CONJUNCT,
    MODIFIER,
    OBJECT,
    SUBJECT,
    Node,
    path,
)


class Finding(NamedTuple):
    part: str
    """Which of the heuristic's conditions was met."""
    nodes: tuple[Node, ...]
    says_yes: bool = False


Heuristic: TypeAlias = Callable[[NodeAlignment], Iterator[Finding]]


def unaligned_entity(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "Ana flew to Lima" does not give "Ana flew to Quito"."""
    said = {word for node in alignment.text for word in node.words}
    for node in alignment.unaligned:
        # The parser may have cut the same name differently in the text.
        if node.entity and not (node.entity == "name" and said.issuperset(node.words)):
            yield Finding(node.entity, (node,))


def negation(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "The shop did not open" does not give "The shop opened"."""
    for theirs, ours in alignment.pairs():
        if _is_negated(ours) != _is_negated(theirs) and ours.is_verb == theirs.is_verb:
            yield Finding("text" if _is_negated(ours) else "hypothesis", (ours, theirs))


def _is_negated(node: Node) -> bool:
    """Itself, or through "no dog barks", "is not open" or "failed to land"."""
    bearers = [node, *node.with_role(SUBJECT, OBJECT)] if node.is_verb else [node]
    if node.head and node.role == COMPLEMENT:
        bearers.append(node.head)
    governor = node.head.lemma if node.head and node.role == CLAUSE else node.role
    return governor in lists.NEGATING_HEADS or any(
        not lists.NEGATIONS.isdisjoint({each.lemma, *each.markers}) for each in bearers
    )


def modal(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "The dam may fail" does not give "The dam fails"."""
    for theirs, ours in alignment.pairs():
        if _is_modal(ours) and not any(map(_is_modal, theirs.ancestry())):
            yield Finding("verb" if ours.is_verb else "complement", (ours, theirs))


def _is_modal(node: Node) -> bool:
    bearer = node.head if node.head and node.role == COMPLEMENT else node
    return not lists.MODALS.isdisjoint(bearer.markers)


def antonym(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "Prices rose" does not give "Prices fell", nor "left before noon" "left after noon"."""
    for theirs, ours in alignment.pairs():
        if not (theirs.head and ours.head):
            continue
        opposites = alignment.entries[theirs.head].antonyms
        if theirs.role == ours.role and ours.head.lemma in opposites:
            if not alignment.stands_for(ours.head, theirs.head):
                yield Finding("verb", (ours.head, theirs.head))
        elif {theirs.role, ours.role} in lists.OPPOSITE_PREPOSITIONS:
            yield Finding("preposition", (ours, theirs))


def argument_movement(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "Acme bought Bolt" does not give "Bolt bought Acme"."""
    for theirs, ours in _aligned_verbs(alignment):
        for role, part in ((SUBJECT, "subject"), (OBJECT, "object")):
            fillers = ours.with_role(role)
            if fillers and not any(filler.is_pronoun for filler in fillers):
                for moved in _displaced(alignment, theirs.with_role(role), fillers):
                    yield Finding(part, (theirs, moved))


def _aligned_verbs(alignment: NodeAlignment) -> list[tuple[Node, Node]]:
    return [(theirs, ours) for theirs, ours in alignment.pairs() if theirs.is_verb and ours.is_verb]


def _displaced(alignment: NodeAlignment, arguments: list[Node], fillers: list[Node]) -> list[Node]:
    """The arguments in H that have a partner, but not among the fillers of their role in T."""
    # "A group of men" and "the Acme company" stand for the men and for Acme.
    within = [*fillers, *(part for node in fillers for part in node.with_role("of", MODIFIER))]
    return [
        argument
        for argument in arguments
        if argument.is_content
        and argument in alignment.links
        and not any(alignment.stands_for(node, argument) for node in within)
    ]


def superlative(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "The deepest lake in the United States" does not give "the deepest lake in the world".

    It alone can say yes: where the superlatives, their heads and T's modifiers all align.
    """
    for theirs in filter(lambda node: node.is_superlative, alignment.hypothesis):
        partners = [link.partner for link in alignment.candidates[theirs]]
        findings = [_compared(alignment, ours, theirs) for ours in partners if ours.is_superlative]
        unaligned = Finding("unaligned", (theirs,))
        yield max(findings, key=lambda finding: finding.says_yes, default=unaligned)


def _compared(alignment: NodeAlignment, ours: Node, theirs: Node) -> Finding:
    our_head, their_head = (_ranked(node) for node in (ours, theirs))
    if not alignment.stands_for(our_head, their_head):
        return Finding("head", (our_head, their_head))
    for modifier in _restrictions(ours):
        if not any(alignment.stands_for(modifier, other) for other in _restrictions(theirs)):
            return Finding("modifier", (ours, modifier))
    return Finding("agreement", (ours, theirs), says_yes=True)


def _ranked(adjective: Node) -> Node:
    """The noun of a superlative; itself in "the deepest in the world"."""
    return adjective.head if adjective.head and adjective.role == MODIFIER else adjective


def _restrictions(adjective: Node) -> list[Node]:
    """What narrows the field that a superlative picks from."""
    return [
        node
        for owner in {adjective: None, _ranked(adjective): None}
        for role, node in owner.arguments
        if node.is_content
        and role != CONJUNCT
        and node not in (adjective, *owner.twins)
        and not node.is_verb
    ]


def conditional(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "Blondlot claimed to have discovered rays" does not give "Blondlot discovered rays"."""
    for theirs, ours in alignment.pairs():
        for _, argument in theirs.arguments:
            if link := alignment.links.get(argument):
                hedges = _hedges(ours, link.partner)
                if hedges and not _hedges(theirs, argument):
                    yield hedges[0]


def _hedges(start: Node, end: Node) -> list[Finding]:
    """The conditionals on the path between two nodes, and the verbs like "claim" that embed it."""
    found = []
    for node in path(start, end):
        if not lists.CONDITIONALS.isdisjoint(node.markers):
            found.append(Finding("condition", (node,)))
        embeds = node.role == CLAUSE or (node.is_verb and node.token.relation in ("acl", "pcomp"))
        if node.head and embeds and node.head.lemma in lists.COUNTERFACTUALS:
            found.append(Finding("counterfactual", (node.head, node)))
    return found


def locative(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "The gate is one of Berlin's landmarks" is taken not to give "The gate is in Berlin"."""
    for theirs, link in alignment.links.items():
        if theirs.is_verb and link.partner.is_verb:
            for role in sorted(lists.LOCATIVE_PREPOSITIONS):
                fillers = link.partner.with_role(role)
                for moved in _displaced(alignment, theirs.with_role(role), fillers):
                    yield Finding("place", (theirs, moved))


def unaligned_verb(alignment: NodeAlignment) -> Iterator[Finding]:
    """ "The bag was loaded with pipes" is taken not to give "The bag contained pipes"."""
    for verb in alignment.unaligned:
        for both in itertools.product(verb.with_role(SUBJECT), verb.with_role(OBJECT)):
            if all(node in alignment.links for node in both):
                yield Finding("verb", (verb,))


HELPFUL = (unaligned_entity, negation, modal, antonym, argument_movement, superlative, conditional)
HARMFUL = (locative, unaligned_verb)
"""The authors tried these, and found them more often wrong than right."""

HEURISTICS: dict[str, Heuristic] = {each.__name__: each for each in (*HELPFUL, *HARMFUL)}
