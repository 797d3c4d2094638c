"""The graph that MENT compares: words with their deep roles, made from dependency syntax.

Passives are undone, prepositions become roles, and arguments that go unsaid are filled in.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import define, field

from thence.syntax import SyntaxGraph, Token
from thence_classifiers.ment import words as lists

SUBJECT, OBJECT, COMPLEMENT = "<subject>", "<object>", "<complement>"
MODIFIER, CLAUSE, CONJUNCT, APPOSITION = "<modifier>", "<clause>", "<conjunct>", "<apposition>"
"""Any other role is a preposition."""

_ROLES = {
    **dict.fromkeys(("nsubj", "csubj"), SUBJECT),
    **dict.fromkeys(("dobj", "nsubjpass", "csubjpass"), OBJECT),
    **dict.fromkeys(("attr", "acomp", "oprd"), COMPLEMENT),
    **dict.fromkeys(("ccomp", "xcomp"), CLAUSE),
    "conj": CONJUNCT,
    "appos": APPOSITION,
    "dative": "to",
    "poss": "of",
}
_TIME_TAGS = ("DATE", "TIME")
_OTHER_NODE_TAGS = ("CD", "FW", "PRP", "PRP$", "WP", "WDT", *_TIME_TAGS)
_YEAR = re.compile(r"1\d{3}|2[01]\d\d")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")


@define(eq=False)
class Node:
    token: Token
    sentence: int
    place: int
    """Its position in its sentence."""
    markers: frozenset[str]
    """The lemmas of its determiners, auxiliaries, adverbs and subordinators."""
    head: Node | None = field(default=None, repr=False)
    role: str = MODIFIER
    """What it is to its head."""
    arguments: list[tuple[str, Node]] = field(factory=list, repr=False)
    """Its dependents by role, with those that it shares with other nodes."""
    twins: list[Node] = field(factory=list, repr=False)
    """Other nodes for the same thing, by apposition or a copula."""

    @property
    def lemma(self) -> str:
        return self.token.lemma

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The parts of a name or a hyphenated word, without accents and full stops."""
        letters = unicodedata.normalize("NFKD", re.sub(r"\.(?!\d)", "", self.lemma))
        found = _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))
        telling = [word for word in found if word not in lists.NAME_FILLERS]
        return tuple(telling or found or [self.lemma])

    @cached_property
    def is_content(self) -> bool:
        return not self.is_pronoun and self.lemma not in lists.EMPTY_WORDS

    @property
    def is_pronoun(self) -> bool:
        return self.token.tag.startswith(("PRP", "W"))

    @property
    def is_verb(self) -> bool:
        return self.token.word_class == "v"

    @cached_property
    def entity(self) -> str | None:
        """`name`, `quantity` or `time`, if it is one."""
        if self.token.tag == "CD":
            return "time" if _YEAR.fullmatch(self.token.text) else "quantity"
        if self.token.tag in _TIME_TAGS:
            return "time"
        return "name" if self.token.is_name else None

    @property
    def is_superlative(self) -> bool:
        if self.token.word_class != "a":
            return False
        marked = not self.markers.isdisjoint(("most", "least"))
        return marked or self.token.tag == "JJS" or self.lemma in lists.SUPERLATIVES

    def with_role(self, *roles: str) -> list[Node]:
        return [node for role, node in self.arguments if role in roles]

    def ancestry(self) -> list[Node]:
        """It and the nodes above it, from the bottom up."""
        chain = [self]
        while head := chain[-1].head:
            chain.append(head)
        return chain

    def __str__(self) -> str:
        return self.token.text


def path(start: Node, end: Node) -> list[Node]:
    """The nodes from one to the other, both included. Empty if they are in different trees."""
    up, down = start.ancestry(), end.ancestry()
    for steps, node in enumerate(up):
        if node in down:
            return [*up[:steps], *reversed(down[: down.index(node) + 1])]
    return []


def nodes_of(graphs: Sequence[SyntaxGraph]) -> list[Node]:
    """The nodes of all the sentences of a text, in order."""
    nodes = [node for number, graph in enumerate(graphs) for node in _linked(graph, number)]
    for fill_in in (_relative_clause, _shared_subject, _conjoined_arguments, _twins):
        for node in nodes:
            fill_in(node)
    return nodes


def _linked(graph: SyntaxGraph, sentence: int) -> Iterator[Node]:
    tokens = graph.tokens
    nodes = {
        place: Node(token, sentence, place, _markers(graph, place))
        for place, token in enumerate(tokens)
        if _is_node(token)
    }
    for node in nodes.values():
        above, role = node.token.head, _ROLES.get(node.token.relation, MODIFIER)
        while above >= 0 and above not in nodes:
            if role == MODIFIER and tokens[above].tag in ("IN", "TO"):
                role = SUBJECT if tokens[above].relation == "agent" else tokens[above].lemma
            above = tokens[above].head
        if above >= 0:
            node.head, node.role = nodes[above], role
            node.head.arguments.append((role, node))
        yield node


def _is_node(token: Token) -> bool:
    if token.relation in ("aux", "auxpass", "neg", "punct", "case", "prep", "agent"):
        return False
    return token.word_class is not None or token.tag in _OTHER_NODE_TAGS


def _markers(graph: SyntaxGraph, place: int) -> frozenset[str]:
    children = (graph.tokens[child] for child in graph.children[place])
    relations = ("det", "aux", "auxpass", "neg", "advmod", "mark", "preconj")
    return frozenset(child.lemma for child in children if child.relation in relations)


def _relative_clause(verb: Node) -> None:
    """ "The man who left", "the man leaving" and "the man seen" give the verb its argument."""
    noun = verb.head
    if noun is None or not verb.is_verb or verb.token.relation not in ("relcl", "acl", "amod"):
        return
    for number, (role, node) in enumerate(verb.arguments):
        if node.is_pronoun and node.lemma in lists.RELATIVE_PRONOUNS:
            verb.arguments[number] = role, noun
            return
    if not verb.with_role(missing := _unsaid_role(verb)):
        verb.arguments.append((missing, noun))
    elif verb.token.relation == "relcl" and not verb.with_role(OBJECT):
        verb.arguments.append((OBJECT, noun))


def _shared_subject(verb: Node) -> None:
    """In "Kim came and left" and "Kim tried to leave", Kim is the subject of "leave"."""
    if not (verb.is_verb and verb.head and verb.token.relation in ("conj", "xcomp", "advcl")):
        return
    if not any(node.token.relation.startswith("nsubj") for _, node in verb.arguments):
        preferred = (OBJECT, SUBJECT) if verb.role == CLAUSE else (_unsaid_role(verb.head), SUBJECT)
        controllers = verb.head.with_role(preferred[0]) or verb.head.with_role(preferred[1])
        verb.arguments += [(_unsaid_role(verb), node) for node in controllers]


def _unsaid_role(verb: Node) -> str:
    """The deep role of a verb's surface subject."""
    has_object = any(node.token.relation == "dobj" for node in verb.with_role(OBJECT))
    is_perfect = "have" in verb.markers and "be" not in verb.markers
    return OBJECT if verb.token.tag == "VBN" and not has_object and not is_perfect else SUBJECT


def _conjoined_arguments(node: Node) -> None:
    """In "Kim saw Lee and Sam", Sam is an object too."""
    for role, argument in node.arguments:  # Runs on over what it adds, for lists of three.
        if role != CONJUNCT:
            node.arguments += [(role, other) for other in argument.with_role(CONJUNCT)]


def _twins(node: Node) -> None:
    """ "Kim, the mayor", "mayor Kim" and "Kim is the mayor" each have two words for one person."""
    titles = [n for n in node.with_role(MODIFIER) if n.token.word_class == "n"]
    pairs = [(node, other) for other in node.with_role(APPOSITION)]
    pairs += [(node, title) for title in titles if node.token.is_name]
    if node.lemma in ("be", "become"):
        pairs += [(s, c) for s in node.with_role(SUBJECT) for c in node.with_role(COMPLEMENT)]
    for first, second in pairs:
        first.twins.append(second)
        second.twins.append(first)
