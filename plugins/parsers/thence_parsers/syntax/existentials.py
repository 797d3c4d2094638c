""" "There is no man riding a horse" is parsed as "no man is riding a horse".

Parsers often take such a participle for part of a compound noun, or give it to the wrong noun.
"""

from collections.abc import Sequence

from thence.lexicon import Lexicon
from thence_parsers.syntax.tokens import Word, merged, participle_of, usage
from thence_parsers.words import FUNCTION_WORDS

_FORMS_OF_BE = ("is", "are", "was", "were")
_ENDS_THE_PHRASE = frozenset(
    {"who", "that", "which", "because", "while", "when", "but", "to", "is", "are"}
)


def with_plain_subjects(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """Move the "is" of each "there is" to before its participle. "There" stays hidden in it."""
    for start in reversed(range(len(words) - 3)):
        there, be, first, second = words[start : start + 4]
        if there.lower != "there" or be.shown.lower() not in _FORMS_OF_BE:
            continue
        is_none = first.shown == "not" and second.shown in ("a", "an", "any")
        place = _verb_place(words, start + 2 + is_none, lexicon)
        if place and (is_none or first.shown != "not"):
            be.others = [Word(there.text, there.start, there.end, "", "there", "EX", "expl")]
            subject = words[start + 2 : place]
            if is_none:
                subject[:2] = [merged(subject[:2], "no", "DT", "no")]
            words[start:place] = [*subject, be]
    return words


def _verb_place(words: Sequence[Word], start: int, lexicon: Lexicon) -> int | None:
    for place in range(start + 1, len(words)):
        before, word = words[place - 1].lower, words[place].lower
        if word in _ENDS_THE_PHRASE:
            return None
        verb = participle_of(word, lexicon)
        if not verb:
            continue
        following = words[place + 1].lower if place + 1 < len(words) else ""
        if (
            lexicon.senses(f"{word} {lexicon.lemma(following, 'n')}", "n")
            and following not in FUNCTION_WORDS
        ):
            continue  # "No old sewing machine"
        goes_with_verb = (
            before.endswith("ly")
            or lexicon.senses(f"{before} {word}", "n")
            or lexicon.senses(f"{before}-{verb}", "v")
        )
        if (
            goes_with_verb
            and place - start > 1
            and _may_end_a_subject(words[place - 2].lower, lexicon)
        ):
            return place - 1
        is_colour = place - start > 2 and words[place - 2].lower == "in" and not following.isalpha()
        if is_colour or _may_end_a_subject(before, lexicon):
            return place
    return None


def _may_end_a_subject(word: str, lexicon: Lexicon) -> bool:
    if word in FUNCTION_WORDS:
        return word.endswith(("one", "body", "thing"))
    return word.isalpha() and usage(word, "n", lexicon) >= usage(word, "a", lexicon)
