"""How a lexicon relates two words. Each relation is as strong as its senses are common."""

from functools import cache, lru_cache
from typing import NamedTuple

from thence.lexicon import Lexicon, Sense

Entry = tuple[str, str | None]
"""A lemma and its word class."""

MAX_SENSES = 12
_WHOLES = ("part_of", "member_of", "made_of")


class Profile(NamedTuple):
    senses: dict[Sense, float]
    """Each with its frequency beside the commonest."""
    implied: dict[Sense, float]
    """What is more general than one of its senses."""
    distances: dict[Sense, int]
    parents: dict[Sense, float]
    neighbours: dict[Sense, float]
    """Similar adjectives, and what a verb entails."""
    wholes: set[Sense]
    antonyms: set[str]
    opposites: dict[Sense, float]
    """The senses of its antonyms."""
    derivations: set[str]
    category: str
    depth: int
    frequency: int


class Relations(NamedTuple):
    """Of a left word to a right one."""

    synonym: float
    hypernym: float
    """The right word is more general."""
    hyponym: float
    sister: float
    neighbour: float
    antonym: bool
    opposed: float
    """One word is a kind of the other's antonym, or much like it."""
    derivation: bool
    part: bool
    path_similarity: float
    same_category: bool


class WordRelations:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.profile = lru_cache(maxsize=20_000)(self._profile)
        self.between = lru_cache(maxsize=10_000)(self._between)

    def _profile(self, entry: Entry) -> Profile:
        lexicon, (lemma, word_class) = self.lexicon, entry
        # A word that the parser has tagged wrongly is still worth looking up.
        classes = (word_class, "n", "v", "a") if word_class else ()
        word_class = next((each for each in classes if lexicon.senses(lemma, each)), None)
        if word_class is None:
            return Profile({}, {}, {}, {}, {}, set(), set(), {}, set(), "", 0, 0)
        senses, counts = lexicon.senses(lemma, word_class), lexicon.frequencies(lemma, word_class)
        top = max(counts) + 1
        own = {
            sense: (count + 1) / top / (1 + rank / 4)
            for rank, (sense, count) in enumerate(zip(senses[:MAX_SENSES], counts, strict=False))
        }
        implied: dict[Sense, float] = {}
        parents: dict[Sense, float] = {}
        neighbours: dict[Sense, float] = {}
        distances: dict[Sense, int] = {}
        for sense, weight in own.items():
            for ancestor, distance in lexicon.ancestors(sense).items():
                if distance < distances.get(ancestor, distance + 1):
                    distances[ancestor] = distance
                if distance:
                    implied.setdefault(ancestor, weight)
                if distance == 1:
                    parents.setdefault(ancestor, weight)
            if word_class != "n":
                for each in lexicon.related(sense, "entails" if word_class == "v" else "similar"):
                    neighbours.setdefault(each, weight)
        antonyms = set(lexicon.antonyms(lemma, word_class))
        nouns = senses[:3] if word_class == "n" else ()
        return Profile(
            own,
            implied,
            distances,
            parents,
            neighbours,
            {
                whole
                for sense in nouns
                for each in _WHOLES
                for whole in lexicon.related(sense, each)
            },
            antonyms,
            {sense: 1.0 for each in antonyms for sense in lexicon.senses(each, word_class)},
            {other for other, _ in lexicon.derivations(lemma, word_class)},
            lexicon.category(senses[0]),
            max(lexicon.ancestors(senses[0]).values()),
            sum(counts),
        )

    def _between(self, left: Entry, right: Entry) -> Relations:
        ours, theirs = self.profile(left), self.profile(right)
        common = ours.distances.keys() & theirs.distances.keys()
        lengths = [ours.distances[each] + theirs.distances[each] for each in common]
        return Relations(
            _strength(ours.senses, theirs.senses),
            _strength(ours.implied, theirs.senses),
            _strength(ours.senses, theirs.implied),
            _strength(ours.parents, theirs.parents),
            _strength(ours.neighbours, theirs.senses) or _strength(ours.senses, theirs.neighbours),
            right[0] in ours.antonyms or left[0] in theirs.antonyms,
            max(_opposition(ours, theirs), _opposition(theirs, ours)),
            right[0] in ours.derivations or left[0] in theirs.derivations,
            not (ours.wholes.isdisjoint(theirs.senses) and theirs.wholes.isdisjoint(ours.senses)),
            1 / (1 + min(lengths)) if lengths else 0.0,
            bool(ours.category) and ours.category == theirs.category,
        )


def _opposition(ours: Profile, theirs: Profile) -> float:
    near = (theirs.senses, theirs.parents, theirs.neighbours) if ours.opposites else ()
    return max([_strength(ours.opposites, each) for each in near], default=0.0)


def _strength(ours: dict[Sense, float], theirs: dict[Sense, float]) -> float:
    common = ours.keys() & theirs.keys()
    return max([ours[sense] * theirs[sense] for sense in common]) if common else 0.0


relations_in = cache(WordRelations)
"""One for each lexicon, so that all components share what it remembers."""
