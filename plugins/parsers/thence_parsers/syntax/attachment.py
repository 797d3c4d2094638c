"""A second tree, where it is open what a prepositional phrase is about."""

from thence_parsers.tree import Node, words_of

_WITH_NOUNS_ONLY = ("of", "than", "like", "as", "without", "including", "except")
_PLAIN_DETERMINERS = ("a", "an", "the", "some")


def low_attachments(top: Node) -> list[tuple[Node, Node]]:
    """Each phrase that hangs on a noun after a verb, with that verb: "sees a man with a lens"."""
    phrases = (node for node in words_of(top) if node.relation == "prep")
    found = ((node, _verb_before(node)) for node in phrases if node.lemma not in _WITH_NOUNS_ONLY)
    return [(node, verb) for node, verb in found if verb]


def _verb_before(phrase: Node) -> Node | None:
    for node in phrase.ancestors():
        if node.is_verb:
            return node if node is not phrase.head and node.start < phrase.start else None
        is_quantified = any(
            each.lemma not in _PLAIN_DETERMINERS for each in node.all("det", "predet")
        )
        if is_quantified or node.relation not in ("dobj", "pobj", "prep", "agent"):
            return None  # In "every man in the room" the phrase restricts, and must stay.
    return None
