"""Formulas under construction. As in DRT, a box holds referents and conditions on them."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from attrs import Factory, define

from thence.errors import TooLargeError
from thence.lexicon import Lexicon
from thence.logic import (
    Atom,
    Formula,
    Term,
    Variable,
    conjoin,
    equal,
    exists,
    for_all,
    free_variables,
    implies,
    map_atoms,
    negate,
    symbol,
)
from thence.reading import Entity, embed, unembed
from thence_parsers.tree import Node

MAX_ATOMS = 30_000


class Mention(NamedTuple):
    """A noun phrase that a later one may refer back to."""

    term: Term
    node: Node
    box: Box
    sentence: int


@define(eq=False)
class Discourse:
    """What the sentences of one text share."""

    lexicon: Lexicon
    inverse_scope: bool = False
    """Read "all ... not" as "not all"."""
    sentence: int = 0
    referents: dict[Variable, None] = Factory(dict)
    mentions: list[Mention] = Factory(list)
    by_lemma: dict[str, list[Mention]] = Factory(dict)
    entities: list[Entity] = Factory(list)
    is_specific: bool = True
    axioms: dict[Formula, None] = Factory(dict)
    presuppositions: dict[Formula, None] = Factory(dict)
    """Those of the sentence in hand."""
    anaphors: dict[Term, set[Term]] = Factory(dict)
    bound: dict[Node, Term] = Factory(dict)
    """What each relative pronoun stands for."""
    used: set[Node] = Factory(set)
    """Phrases that a construction elsewhere in the tree has translated, such as "than Kim"."""
    said: set[str] = Factory(set)
    """The lemmas of the words that have found a place in the formula."""
    negations: int = 0
    numbers: Iterator[int] = Factory(lambda: itertools.count(1))
    atoms: int = 0

    def note(self, *words: Node | None) -> None:
        for word in words:
            if word:
                self.said.add(word.lemma)


@define(eq=False)
class Box:
    discourse: Discourse
    parent: Box | None = None
    context: Term | None = None
    """The claim, wish or possibility that its atoms hold in, if not in fact."""
    is_downward: bool = False
    """Whether it is under a negation or the like, where "any" means "a"."""
    is_asserted: bool = True
    """Whether the sentence commits to it, so that its referents are the reading's own."""
    is_hypothetical: bool = False
    is_positive: bool = True
    """Whether it is under an even number of negations and antecedents."""
    variables: list[Variable] = Factory(list)
    conditions: list[Formula] = Factory(list)

    @property
    def formula(self) -> Formula:
        return exists(self.variables, conjoin(self.conditions))

    @property
    def is_supposed(self) -> bool:
        """Whether it lies in a context, a condition or an alternative."""
        return (
            self.context is not None
            or self.is_hypothetical
            or bool(self.parent and self.parent.is_supposed)
        )

    @property
    def outermost(self) -> Box:
        return self.parent.outermost if self.parent else self

    def new(self, letter: str = "x") -> Variable:
        variable = Variable(f"{letter}{next(self.discourse.numbers)}")
        if self.is_asserted:
            self.discourse.referents[variable] = None
        else:
            self.variables.append(variable)
        return variable

    def say(self, words: str, *args: Term, by: Node | None = None) -> None:
        """Add an atom, which the word `by` stands for."""
        self.discourse.atoms += 1
        self.discourse.note(by)
        if self.discourse.atoms > MAX_ATOMS:
            raise TooLargeError(f"its logical form has more than {MAX_ATOMS:,} atoms.")
        atom = Atom(symbol(words), args, by.position if by else None)
        self.conditions.append(atom if self.context is None else embed(atom, self.context))

    def identify(self, first: Term, second: Term) -> None:
        """What is only claimed to be the same is not thereby the same."""
        if self.context is None:
            self.add(equal(first, second))
        else:
            self.say("be", first, second)

    def add(self, formula: Formula) -> None:
        self.conditions.append(formula)

    def inner(
        self, downward: bool = False, context: Term | None = None, hypothetical: bool = False
    ) -> Box:
        """A box for the caller to fill, and then to place."""
        return Box(
            self.discourse,
            parent=self,
            context=context or self.context,
            is_downward=self.is_downward or downward,
            is_asserted=False,
            is_hypothetical=hypothetical,
            is_positive=self.is_positive != downward,
        )

    @contextmanager
    def negated(self, really: bool = True) -> Iterator[Box]:
        if not really:
            yield self
            return
        self.discourse.negations += 1
        box = self.inner(downward=True)
        yield box
        self.add(negate(box.formula))

    @contextmanager
    def embedded(self, context: Term) -> Iterator[Box]:
        box = self.inner(context=context)
        yield box
        self.add(box.formula)

    @contextmanager
    def modal(self, word: str, by: Node | None) -> Iterator[Box]:
        """What holds in some situation of which `word` is true: may(w) & rain'(e,w)."""
        situation = self.new("w")
        self.say(word, situation, by=by)
        with self.embedded(situation) as box:
            yield box

    @contextmanager
    def whenever(self, restrictor: Box) -> Iterator[Box]:
        """What holds however the restrictor is made true. It can see the restrictor's referents."""
        scope = self.inner()
        scope.parent = restrictor
        yield scope
        self.add(
            for_all(restrictor.variables, implies(conjoin(restrictor.conditions), scope.formula))
        )

    def presuppose(self, formula: Formula) -> None:
        """Take it for granted as a fact, unless it depends on a quantifier or supposition."""
        if self.context is not None:
            formula = map_atoms(
                formula, lambda a: unembed(a) if a.args[-1:] == (self.context,) else a
            )
        if all(variable in self.discourse.referents for variable in free_variables(formula)):
            self.discourse.presuppositions[formula] = None

    def can_see(self, other: Box) -> bool:
        box: Box | None = self
        while box and box is not other:
            box = box.parent
        return other.is_asserted or box is other


Scope: TypeAlias = Callable[[Term, Box], None]
"""What a sentence goes on to say of an individual."""
