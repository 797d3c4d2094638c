"""What an engine is asked, and what it answers."""

from collections.abc import Mapping, Sequence, Set
from enum import StrEnum
from typing import Any

from attrs import field, frozen

from thence.errors import ProblemError
from thence.interfaces import Feature
from thence.logic import EQUALS, And, Atom, Constant, Formula, atoms, free_variables

THING = "thing"


class Role(StrEnum):
    """Why a formula is in a theory."""

    TEXT = "text"
    PRESUPPOSITION = "presupposition"
    RULE = "rule"
    AXIOM = "axiom"


@frozen
class Weighted:
    formula: Formula
    weight: float | None = None
    """None makes the formula hard."""
    role: Role = Role.AXIOM
    origin: Any = field(default=None, eq=False)
    """The `Span` of its sentence, its `Rule`, or where a file states it."""


@frozen
class World:
    """The assumptions that fit an entailment problem to a finite domain: the paper's W."""

    skolemization: bool = True
    """Make a constant for each individual that a formula says there is."""
    query_constants: bool = True
    """Test a universal in the query on a new individual, not on those of the text."""
    closed_world: bool = True
    """An atom is true only if derived. If off, each derivable atom has the weight `prior`."""
    rule_a: bool = True
    """Assume what the query negates, so that it is not true merely for want of evidence."""
    prior: float = -3.0
    rule_a_weight: float = 1.5
    """Used with soft priors. In the closed world, A holds wherever nothing refutes it."""


@frozen(eq=False)
class Domain:
    """What the variables of a plain Markov logic network range over, and what is false unsaid."""

    types: Mapping[str, tuple[Constant, ...]] = field(factory=dict)
    """The constants of each type. Without signatures, all are of the type `THING`."""
    signatures: Mapping[str, tuple[str, ...]] = field(factory=dict)
    """The types of each predicate's arguments."""
    closed: frozenset[str] = frozenset()
    """Predicates whose atoms are false unless a hard formula states them, or they are `unknown`."""
    unknown: tuple[Atom, ...] = ()
    max_size: int = 1_000_000
    """The most ground formulas to build, counting each instance of an inner quantifier."""
    memo: dict[str, Any] = field(factory=dict, init=False, repr=False)
    """Lets theories that differ only in their queries share one grounding."""


@frozen(eq=False)
class Theory:
    """Closed first-order formulas and a query. `thence.grounding.ground` makes it a `Network`.

    With a `world` it is an entailment problem: the weight of a formula is the log odds that it
    holds, and the query is as probable as it is to follow from those that hold. Without one it
    is a Markov logic network over its `domain`, or else over the constants that it names; there
    a weight counts once for each value of the formula's outermost universal variables.
    """

    formulas: tuple[Weighted, ...]
    query: Formula
    world: World | None = None
    domain: Domain | None = None
    memo: dict[str, Any] = field(factory=dict, init=False, repr=False)
    """Keeps its grounding, which the encoder, the engine and the explanation all need."""


@frozen
class Network:
    """A ground Markov network: formulas without variables, and a query over their atoms.

    A world's probability is proportional to exp(the weights of the formulas true in it), and is
    0 if it breaks a hard formula.
    """

    formulas: tuple[Weighted, ...]
    query: Formula
    exact: bool = True
    """False if grounding had to leave out some ways for the query to hold."""


@frozen
class Estimate:
    probability: float
    exact: bool = True
    standard_error: float | None = None


def features_of(theories: Sequence[Theory]) -> set[Feature]:
    """What an engine must support to answer them."""
    distinct = {id(theory.formulas): theory.formulas for theory in theories}
    stated = [each for formulas in distinct.values() for each in formulas]
    used = atoms(And((*(each.formula for each in stated), *(each.query for each in theories))))
    needs = {
        Feature.WEIGHTS: any(each.weight is not None for each in stated),
        Feature.QUANTIFIERS: any(map(free_variables, used)),
        Feature.EQUALITY: any(atom.predicate == EQUALS for atom in used),
    }
    return {feature for feature, is_needed in needs.items() if is_needed}


def refuse_unsupported(theories: Sequence[Theory], supported: Set[Feature]) -> None:
    if len(supported) < len(Feature) and (missing := features_of(theories) - set(supported)):
        raise ProblemError(f"the engine does not support {' or '.join(sorted(missing))}.")
