"""Rule A: assume that the query fails, and see what refutes the assumption.

The closed world alone would make every negated query true. So the query's negation is assumed,
with a new constant for each of its universals. Where the paper gives A the weight 1.5, here it
holds wherever the formulas that are in force allow it. The query then has probability 0 when
the text is silent, whatever its length, and a rule of any weight can overcome A.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pysat.solvers import Minisat22

from thence.grounding.reachability import ALWAYS, Reachable
from thence.logic import negate
from thence.rules import Relation, Rule
from thence.theory import Role, Theory, Weighted, World

MAX_PROOFS = 200

_ROLES_BY_TRUST = (Role.RULE, Role.PRESUPPOSITION, Role.AXIOM, Role.TEXT)


def trust(weighted: Weighted) -> tuple[float, ...]:
    """Orders formulas from the first to give up, or to do without, to the last."""
    weight = math.inf if weighted.weight is None else weighted.weight
    return _ROLES_BY_TRUST.index(weighted.role), weight, not gives_way(weighted)


def gives_way(weighted: Weighted) -> bool:
    """Whether the formula is dropped, and is not an inconsistency, where the text denies it."""
    rule = weighted.origin
    if isinstance(rule, Rule):
        return rule.fallible or rule.weight is not None
    return weighted.role is Role.PRESUPPOSITION or weighted.weight is not None


class Conflict(NamedTuple):
    """Hard formulas that cannot stand together, the least trusted first."""

    formulas: list[Weighted]

    @property
    def losers(self) -> list[Weighted]:
        """A fallible rule or a presupposition gives way. Otherwise the sentences all go."""
        yielding = [each for each in self.formulas if gives_way(each)]
        return yielding[:1] or [each for each in self.formulas if each.role is Role.TEXT]

    def without_losers(self, formulas: Iterable[Weighted]) -> list[Weighted]:
        """A sentence takes its presuppositions along, and a rule what was made of it."""
        losers = self.losers
        origins = [each.origin for each in losers if each.role is not Role.PRESUPPOSITION]
        return [each for each in formulas if each not in losers and each.origin not in origins]


class Refutation:
    """The ground clauses of a theory under rule A, and the sets of switches that clash."""

    def __init__(self, theory: Theory, world: World) -> None:
        assumption = Weighted(negate(theory.query))
        self.reachable = Reachable([*theory.formulas, assumption], world.skolemization)
        self.switches = self.reachable.switches
        self.enabled: list[int] = []
        """The switches in use, least trusted first, less the groundings that the text denies."""
        self.conflicts: list[Conflict] = []
        """Each set of hard formulas that cannot stand together, once those before are settled."""
        self.proof: list[int] | None = None
        """The most trusted switches that suffice for the query, none to spare. None in conflict."""
        if any(not clause.head for clause in self.reachable.clauses):
            used = {clause.switch for clause in self.reachable.clauses} - {ALWAYS}
            self.enabled = sorted(used, key=lambda switch: (trust(self.switches[switch]), switch))
            with self._solver() as solver:
                self._settle_conflicts(solver)
                if not self.conflicts:
                    self.proof = self._clash(solver, self.enabled)

    @staticmethod
    def of(theory: Theory) -> "Refutation":
        if "refutation" not in theory.memo:
            theory.memo["refutation"] = Refutation(theory, theory.world or World())
        refutation: Refutation = theory.memo["refutation"]
        return refutation

    def is_soft(self, switch: int) -> bool:
        return switch != ALWAYS and self.switches[switch].weight is not None

    def soft_proofs(self) -> tuple[list[frozenset[int]], bool]:
        """Each least set of soft switches that suffices, and whether that is all of them."""
        proofs: list[frozenset[int]] = []
        pending: list[frozenset[int]] = [frozenset()]
        seen = set(pending)
        with self._solver() as solver:
            for without in pending:
                if len(seen) > MAX_PROOFS * 10 or len(proofs) >= MAX_PROOFS:
                    return proofs, False
                proof = next((each for each in proofs if not each & without), None)
                if proof is None:
                    clash = self._clash(solver, [s for s in self.enabled if s not in without])
                    if clash is None:
                        continue
                    proofs.append(proof := frozenset(filter(self.is_soft, clash)))
                # Any other proof lacks one of this one's switches.
                further = [each for s in sorted(proof) if (each := without | {s}) not in seen]
                seen.update(further)
                pending += further
        return proofs, True

    def _settle_conflicts(self, solver: Minisat22) -> None:
        while clash := self._clash_without_query(solver) or self._clash_without_text(solver):
            if self.is_soft(clash[0]):
                self.enabled.remove(clash[0])
                continue
            self.conflicts.append(conflict := Conflict([self.switches[each] for each in clash]))
            if not conflict.losers:
                return
            kept = set(map(id, conflict.without_losers(self.switches)))
            self.enabled = [each for each in self.enabled if id(self.switches[each]) in kept]

    def _clash_without_query(self, solver: Minisat22) -> list[int] | None:
        return self._clash(solver, [s for s in self.enabled if s != self.reachable.assumption])

    def _clash_without_text(self, solver: Minisat22) -> list[int] | None:
        """A poor exclusion that the query breaks by itself: "a black and white dog"."""
        doubtful = [switch for switch in self.enabled if _is_doubtful(self.switches[switch])]
        if not doubtful:
            return None
        general = [s for s in self.enabled if self.switches[s].role in (Role.RULE, Role.AXIOM)]
        return [switch for switch in self._clash(solver, general) or () if switch in doubtful]

    def _solver(self) -> Minisat22:
        solver = Minisat22()
        first = len(self.switches) + 1
        for switch, body, head in self.reachable.clauses:
            clause = [-first - atom for atom in body] + [first + atom for atom in head]
            solver.add_clause(clause if switch == ALWAYS else [-1 - switch, *clause])
        return solver

    def _clash(self, solver: Minisat22, switches: Sequence[int]) -> list[int] | None:
        """A least set of the switches that cannot all be on, doing without the earliest."""
        core = _core(solver, switches)
        if core is None:
            return None
        needed: list[int] = []
        for position, switch in enumerate(switches):
            if switch in core:
                smaller = _core(solver, [*needed, *switches[position + 1 :]])
                if smaller is None:
                    needed.append(switch)
                else:
                    core = smaller
        return needed


def _core(solver: Minisat22, switches: Iterable[int]) -> set[int] | None:
    if solver.solve([switch + 1 for switch in switches]):
        return None
    return {literal - 1 for literal in solver.get_core() or ()}


def _is_doubtful(weighted: Weighted) -> bool:
    rule = weighted.origin
    return isinstance(rule, Rule) and rule.relation is Relation.EXCLUDES and gives_way(weighted)
