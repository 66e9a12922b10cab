"""What is known at one point of a proof, and how much work is left."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.nodes import OutOfReach
from melon_proofs.symbolic.normal.polynomials import Atom, Monomial, Poly

WHOLE = Domain(whole=True)
Relation = Literal["=", "!=", ">", ">="]


@dataclass(frozen=True)
class Fact:
    """`value relation 0` for all values of the variables."""

    relation: Relation
    value: Poly
    variables: tuple[Atom, ...] = ()
    lemma: str | None = field(default=None, compare=False)  # to be cited by a proof that uses the fact


@dataclass(frozen=True)
class Rule:
    """For all values of the variables, the sum of `factors` over the `summed` indices equals `result`."""

    variables: tuple[Atom, ...]
    summed: tuple[Atom, ...]
    factors: Monomial
    result: Poly


@dataclass(frozen=True)
class Symmetry:
    """Two members of one family, whose indices differ only in order, are equal for all values of the variables."""

    variables: tuple[Atom, ...]
    first: Atom
    second: Atom


@dataclass
class Ledger:
    """Shared by all the cases of one proof. Work is counted, not timed, so that every machine gives up alike."""

    work_left: int
    serial: int = 0
    open_sums: int = 0  # whose signs are being sought, one within another
    lemmas: list[str] = field(default_factory=list)
    factored: dict[Poly, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Context:
    ledger: Ledger
    unroll: bool = True  # whether short explicit sums are written out
    oriented: bool = True  # whether an equality of sums becomes a rule, and not a fact to be used in either direction
    facts: tuple[Fact, ...] = ()
    rules: tuple[Rule, ...] = ()  # equalities that the normal form applies as it goes
    symmetries: tuple[Symmetry, ...] = ()
    definite: tuple[Fact, ...] = ()  # grids that are positive definite (>) or semidefinite (>=)
    memo: dict[Any, Any] = field(default_factory=dict)

    def changed(self, **fields: Any) -> Context:
        return replace(self, memo={}, **fields)

    def constrained_names(self) -> frozenset[str]:
        """The unknowns that some fact or rule speaks of."""
        if "constrained" not in self.memo:
            parts = [fact.value for fact in (*self.facts, *self.definite)]
            parts += [part for rule in self.rules for part in (rule.result, Poly({rule.factors: 1}))]
            self.memo["constrained"] = frozenset().union(*(part.names() for part in parts))
        return self.memo["constrained"]  # type: ignore[no-any-return]

    def spend(self, work: int) -> None:
        self.ledger.work_left -= work
        if self.ledger.work_left < 0:
            raise OutOfReach("the proof is too long")

    def cite(self, lemma: str) -> None:
        self.ledger.lemmas.append(lemma)

    def new_name(self) -> str:
        self.ledger.serial += 1
        return f"#{self.ledger.serial}"

    def index(self, low: Poly, high: Poly) -> Atom:
        return Atom("index", (low, high), self.new_name(), domain=WHOLE)

    def like(self, variable: Atom, args: tuple[Poly, ...] | None = None) -> Atom:
        """A new variable with the same range."""
        return Atom(variable.kind, variable.args if args is None else args, self.new_name(), domain=variable.domain)
