"""Immutable, hashable first-order formulas. They print in NLTK's syntax."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from attrs import field, frozen

EQUALS = "="


# Terms are strings because grounding hashes and compares them all the time.
class Variable(str):
    __slots__ = ()


class Constant(str):
    """A name. Different names are different individuals."""

    __slots__ = ()


class Witness(Constant):
    """An individual without a name of its own, which may turn out to be any other."""

    __slots__ = ()


Term: TypeAlias = Variable | Constant


@frozen
class Atom:
    """`token` indexes `Reading.tokens`: the word that the atom stands for, if any."""

    predicate: str
    args: tuple[Term, ...] = ()
    token: int | None = field(default=None, eq=False, repr=False)

    def __str__(self) -> str:
        if self.predicate == EQUALS:
            return f"({self.args[0]} = {self.args[1]})"
        return f"{self.predicate}({','.join(self.args)})" if self.args else self.predicate


@frozen
class Not:
    body: Formula

    def __str__(self) -> str:
        return f"-{self.body}"


@frozen(cache_hash=True)
class And:
    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return f"({' & '.join(map(str, self.parts))})" if self.parts else "True"


@frozen(cache_hash=True)
class Or:
    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return f"({' | '.join(map(str, self.parts))})" if self.parts else "False"


@frozen
class Implies:
    antecedent: Formula
    consequent: Formula

    def __str__(self) -> str:
        return f"({self.antecedent} -> {self.consequent})"


@frozen
class Iff:
    left: Formula
    right: Formula

    def __str__(self) -> str:
        return f"({self.left} <-> {self.right})"


@frozen(cache_hash=True)
class Exists:
    variables: tuple[Variable, ...]
    body: Formula

    def __str__(self) -> str:
        return f"exists {' '.join(self.variables)}.{self.body}"


@frozen(cache_hash=True)
class ForAll:
    variables: tuple[Variable, ...]
    body: Formula

    def __str__(self) -> str:
        return f"all {' '.join(self.variables)}.{self.body}"


Formula: TypeAlias = Atom | Not | And | Or | Implies | Iff | Exists | ForAll

TRUE = And(())
FALSE = Or(())


def conjoin(parts: Iterable[Formula]) -> Formula:
    """A flat conjunction, with `TRUE` and `FALSE` folded away."""
    return _flatten(parts, And, Or)


def disjoin(parts: Iterable[Formula]) -> Formula:
    """A flat disjunction, with `TRUE` and `FALSE` folded away."""
    return _flatten(parts, Or, And)


def _flatten(parts: Iterable[Formula], same: type[And | Or], dual: type[And | Or]) -> Formula:
    flat: list[Formula] = []
    for part in parts:
        if isinstance(part, same):
            flat += part.parts
        elif isinstance(part, dual) and not part.parts:
            return part
        else:
            flat.append(part)
    return flat[0] if len(flat) == 1 else same(tuple(flat))


def negate(formula: Formula) -> Formula:
    if isinstance(formula, Not):
        return formula.body
    if isinstance(formula, (And, Or)) and not formula.parts:
        return FALSE if isinstance(formula, And) else TRUE
    return Not(formula)


def implies(antecedent: Formula, consequent: Formula) -> Formula:
    return consequent if antecedent == TRUE else Implies(antecedent, consequent)


def exists(variables: Iterable[Variable], body: Formula) -> Formula:
    bound = tuple(variables)
    return Exists(bound, body) if bound else body


def for_all(variables: Iterable[Variable], body: Formula) -> Formula:
    bound = tuple(variables)
    return ForAll(bound, body) if bound else body


def equal(left: Term, right: Term, token: int | None = None) -> Atom:
    return Atom(EQUALS, (left, right), token)


_RESERVED = re.compile(
    r"all|forall|exists?|some|not|and|or|implies|iff|iota|True|False|[A-Za-z]\d*"
)


@lru_cache(maxsize=65536)
def symbol(words: str) -> str:
    """Any words as a predicate or constant that prints and reads back: `hot dog` is `hot_dog`."""
    name = re.sub(r"\W", lambda sign: _spell(sign[0]), re.sub(r"[\s-]+", "_", words))
    return f"{name}_" if not name or _RESERVED.fullmatch(name) else name


def _spell(sign: str) -> str:
    return "_" if sign in ".,'/" else f"u{ord(sign):x}"
