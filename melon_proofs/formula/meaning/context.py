"""The state of one attempt at reading a problem, and the names that are bound at a place in it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self

from melon_proofs.formula import tree as t
from melon_proofs.formula.errors import IllShaped
from melon_proofs.formula.meaning.sizes import Sizes, linear
from melon_proofs.formula.meaning.survey import Survey
from melon_proofs.formula.names import Name
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.scope import Declaration, Definition, Scope
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.syntax import Syntax
from melon_proofs.formula.tree import Condition, Expr, Shape

Axis = tuple[str, int]  # a family's template, and which of its indices


class Reread(Exception):
    """A guess about a shape has been corrected, so the reading starts again."""


@dataclass
class Guesses:
    """What outlives a `Reread`."""

    chosen: Mapping[Hashable, int]
    promoted: set[str] = field(default_factory=set)  # plain letters that turned out to be vectors or matrices
    flattened: set[Expr] = field(default_factory=set)  # sizes of matrices that turned out to be 1


@dataclass
class Attempt:
    scope: Scope
    survey: Survey
    guesses: Guesses
    sizes: Sizes = field(default_factory=Sizes)
    choices: dict[Hashable, tuple[int, bool]] = field(default_factory=dict)  # options, and whether only as a fallback
    domains: dict[str, Domain] = field(default_factory=dict)
    declared: set[str] = field(default_factory=set)
    guessable: dict[str, Name] = field(
        default_factory=dict
    )  # unknowns taken for numbers because nothing said otherwise
    guessed_shapes: dict[str, tuple[Name, Shape]] = field(default_factory=dict)
    entry_names: dict[str, str] = field(default_factory=dict)  # for a matrix, the template of its entries
    counts: dict[str, int] = field(default_factory=dict)  # unknowns that must be whole, with their least value
    keywords: dict[str, str] = field(default_factory=dict)
    spans: dict[t.Bound, t.Span] = field(default_factory=dict)
    axes: dict[Axis, list[t.Range]] = field(default_factory=dict)
    namesakes: dict[str, list[Expr]] = field(default_factory=dict)  # how far the sums over each letter run
    conditions: list[Condition] = field(default_factory=list)
    assuming: list[str] = field(default_factory=list)
    members: dict[str, Declaration] = field(default_factory=dict)  # unknowns that lie in a set or a range
    memo: dict[Hashable, object] = field(default_factory=dict)
    doubt: str | None = None
    serial: int = 0
    nodes: int = 0


@dataclass(frozen=True)
class Binding:
    value: Expr
    element: Name | None = None  # set if `value` only numbers the members of a set; names the family of their values


@dataclass(frozen=True)
class Context(ABC):
    attempt: Attempt
    bindings: Mapping[str, Binding] = field(default_factory=dict)  # by the spelling of the name
    outcome: tuple[Expr, ...] | None = None  # inside an expectation, the point of each sample space
    nudges: Mapping[Definition, tuple[tuple[Expr, ...], t.Bound]] = field(default_factory=dict)
    expanding: tuple[Definition, ...] = ()

    @abstractmethod
    def read(self, node: Syntax) -> Expr: ...

    @abstractmethod
    def condition(self, node: Syntax) -> Condition: ...

    @abstractmethod
    def index(self, node: Syntax) -> Expr:
        """Like `read`, but a member of a set is its number and not its value."""

    @property
    def scope(self) -> Scope:
        return self.attempt.scope

    @property
    def survey(self) -> Survey:
        return self.attempt.survey

    @property
    def sizes(self) -> Sizes:
        return self.attempt.sizes

    def binding(self, name: str, value: Expr, element: Name | None = None) -> Self:
        return replace(self, bindings={**self.bindings, name: Binding(value, element)})

    def bound(self, name: str, span: t.Span | None = None, shape: Shape = t.SCALAR) -> t.Bound:
        self.attempt.serial += 1
        variable = t.Bound(name, self.attempt.serial, shape)
        if span is not None:
            self.attempt.spans[variable] = span
        return variable

    def choose(self, question: Hashable, options: int = 2, fallback: bool = False) -> int:
        """How this attempt reads an ambiguity; 0 is the likeliest. A fallback is tried only if no shapes fit."""
        self.attempt.choices.setdefault(question, (options, fallback))
        return self.attempt.guesses.chosen.get(question, 0)

    def assume(self, latex: str) -> None:
        if latex not in self.attempt.assuming:
            self.attempt.assuming.append(latex)

    def require(self, condition: Condition) -> None:
        if condition not in self.attempt.conditions:
            self.attempt.conditions.append(condition)

    def doubt(self, reason: str) -> None:
        self.attempt.doubt = self.attempt.doubt or reason

    def shape(self, expr: Expr) -> Shape:
        rows, columns = shape_of(expr)
        return self.sizes.resolved(rows), self.sizes.resolved(columns)

    def ill_shaped(self, reason: str) -> IllShaped:
        return IllShaped(reason, declared=not self.attempt.guessed_shapes and not self.attempt.doubt)

    def counting(self, expr: Expr, least: int | None = 1) -> Expr:
        """Note that the variables in a size, a limit or an index are whole numbers."""
        form = linear(expr)
        parts = list(form) if form is not None else _operands(expr)
        for part in parts:
            if isinstance(part, t.Variable):
                known = self.attempt.counts.get(part.name, _ANY)
                self.attempt.counts[part.name] = max(known, _ANY if least is None else least)
            elif form is None and part is not expr:
                self.counting(part, least)
        return expr

    def restrict(self, name: str, domain: Domain) -> None:
        self.attempt.domains[name] = intersection(self.attempt.domains.get(name, Domain()), domain)


_ANY = -1  # as a least value: no bound


def _operands(expr: Expr) -> list[Expr]:
    match expr:
        case t.Add(terms):
            return list(terms)
        case t.Negate(operand) | t.Notation(meaning=operand):
            return [operand]
        case t.Multiply(left, right) | t.Power(left, right):
            return [left, right]
        case t.Function("floor" | "ceiling", _) | t.Divide():
            return []
    return [expr]


def intersection(first: Domain, second: Domain) -> Domain:
    lows = [(d.low, d.low_open) for d in (first, second) if d.low is not None]
    highs = [(d.high, not d.high_open) for d in (first, second) if d.high is not None]
    low: tuple[Fraction | None, bool] = max(lows) if lows else (None, False)
    high: tuple[Fraction | None, bool] = min(highs) if highs else (None, True)
    listed = first.values if first.values is not None else second.values
    values = None if listed is None else tuple(value for value in listed if value in first and value in second)
    return Domain(first.whole or second.whole, low[0], high[0], low[1], not high[1], values)
