"""Numbers in formulas. Each numeric atom says that a quantity lies in an interval."""

import itertools
import math
from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from typing import NamedTuple

from thence.logic import And, Atom, Constant, ForAll, Formula, Implies, Not, Variable
from thence.logic import atoms as atoms_of
from thence.reading import EMBEDDED, embed, unembed

_X, _Y, _CONTEXT = Variable("x"), Variable("y"), Variable("context")
_ROUGHLY = 0.1


class Bound(StrEnum):
    """The predicates: `at_least(x,3)`, `amount(x,2_5)`."""

    AMOUNT = "amount"
    ROUGHLY = "roughly"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"
    MORE_THAN = "more_than"
    LESS_THAN = "less_than"


EXCEEDS = "exceeds"
"""`exceeds(x,y)`: the plural x has more members than y."""

_PREDICATES = frozenset(Bound)
NUMERIC = _PREDICATES | {EXCEEDS} | {bound + EMBEDDED for bound in Bound}


def numeral(value: Decimal | int) -> Constant:
    """A number as a constant. `_` is the decimal point."""
    return Constant(f"{Decimal(value).normalize():f}".replace(".", "_"))


class _Interval(NamedTuple):
    low: float
    high: float


def _interval(atom: Atom) -> _Interval | None:
    if atom.predicate not in _PREDICATES or len(atom.args) != 2:
        return None
    try:
        value = float(Decimal(atom.args[1].replace("_", ".")))
    except InvalidOperation:
        return None
    below, above = math.nextafter(value, -math.inf), math.nextafter(value, math.inf)
    return {
        Bound.AMOUNT: _Interval(value, value),
        Bound.ROUGHLY: _Interval(value * (1 - _ROUGHLY), value * (1 + _ROUGHLY)),
        Bound.AT_LEAST: _Interval(value, math.inf),
        Bound.AT_MOST: _Interval(-math.inf, value),
        Bound.MORE_THAN: _Interval(above, math.inf),
        Bound.LESS_THAN: _Interval(-math.inf, below),
    }[Bound(atom.predicate)]


def arithmetic(atoms: Iterable[Atom]) -> Iterator[Formula]:
    """How the numeric atoms among these bear on each other: at least 3 is at least 2."""
    intervals: dict[Atom, _Interval] = {}
    atoms = list(atoms)
    if any(atom.predicate == EXCEEDS for atom in atoms):
        laws = list(_excess(atoms))
        yield from laws
        atoms += [atom for law in laws for atom in atoms_of(law)]
    for atom in atoms:
        if interval := _interval(plain := unembed(atom)):
            general = Atom(plain.predicate, (_X, plain.args[1]))
            intervals[general if plain is atom else embed(general, _CONTEXT)] = interval
    for (first, ours), (second, theirs) in itertools.permutations(intervals.items(), 2):
        variables = (_X, _CONTEXT)[: len(first.args) - 1]
        if len(first.args) != len(second.args):
            continue
        if theirs.low <= ours.low and ours.high <= theirs.high:
            yield ForAll(variables, Implies(first, second))
        elif ours.high < theirs.low:
            yield ForAll(variables, Implies(first, Not(second)))


def _excess(atoms: Iterable[Atom]) -> Iterator[Formula]:
    """More than at least ten is at least eleven, and of two sets only one is the larger."""
    exceeds = Atom(EXCEEDS, (_X, _Y))
    yield ForAll((_X, _Y), Implies(exceeds, Not(Atom(EXCEEDS, (_Y, _X)))))
    counts = {atom.args[1] for atom in atoms if atom.predicate == Bound.AT_LEAST}
    for count in sorted(filter(str.isdecimal, counts)):
        theirs = Atom(Bound.AT_LEAST, (_Y, count))
        ours = Atom(Bound.AT_LEAST, (_X, numeral(int(count) + 1)))
        yield ForAll((_X, _Y), Implies(And((exceeds, theirs)), ours))
