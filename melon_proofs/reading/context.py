"""The state of one attempt at reading a problem, and the names that are bound at a place in it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind, intersection
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.tree import Condition, Expr, Shape
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Digits, Script, Syntax, descend, stems
from melon_proofs.reading.calculus.state import CalculusState
from melon_proofs.reading.chance.state import ChanceState
from melon_proofs.reading.dialect import Dialect
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.scope import Declaration, Definition, Scope
from melon_proofs.reading.sizes import Sizes, linear
from melon_proofs.reading.survey import Survey
from melon_proofs.reasons import Reason
from melon_proofs.reasons.reading import Reading
from melon_proofs.records import record

Axis = tuple[str, int]  # a family's template, and which of its indices


class Reread(Exception):
    """A guess about a shape has been corrected, so the reading starts again."""


class Ambiguity(Enum):
    RANKED = auto()  # option 0 decides; another can only hold a refutation back
    FALLBACK = auto()  # another option is tried only if no shapes fit
    CONVENTION = auto()  # the options are equally usual, so that any may prove


@record
class Choice:
    options: int
    ambiguity: Ambiguity
    keeps_shapes: bool = False  # its options only change numbers


@dataclass
class Guesses:
    """What outlives a `Reread`."""

    chosen: Mapping[Hashable, int]
    promoted: set[str] = field(default_factory=set)  # plain letters that turned out to be vectors or matrices
    flattened: set[Expr] = field(default_factory=set)  # sizes of matrices that turned out to be 1
    laws_set_aside: Reason | None = None  # why the named laws turned out to give no value


@dataclass
class Attempt:
    scope: Scope
    survey: Survey
    guesses: Guesses
    choices: dict[Hashable, Choice] = field(default_factory=dict)
    serial: int = 0
    nodes: int = 0

    # What goes into the setting. Unknowns are known by their templates.
    conditions: list[Condition] = field(default_factory=list)
    assuming: list[str] = field(default_factory=list)
    conventions: dict[str, int] = field(default_factory=dict)
    doubt: Reason | None = None
    domains: dict[str, Domain] = field(default_factory=dict)
    declared: set[str] = field(default_factory=set)
    counts: dict[str, int] = field(default_factory=dict)  # unknowns that must be whole, with their least value
    kinds: dict[str, Kind] = field(default_factory=dict)  # where the way in which it is used does not show that
    made_up: set[str] = field(default_factory=set)
    set_sizes: set[str] = field(default_factory=set)  # unknowns such as |D|
    applied: dict[str, Name] = field(default_factory=dict)  # functions and random variables, with their letters
    keywords: dict[str, str] = field(default_factory=dict)
    members: dict[str, Declaration] = field(default_factory=dict)  # unknowns that lie in a set or a range

    # Shapes
    sizes: Sizes = field(default_factory=Sizes)
    guessable: dict[str, Name] = field(default_factory=dict)  # taken for numbers because nothing said otherwise
    guessed_shapes: dict[str, tuple[Name, Shape]] = field(default_factory=dict)
    entry_names: dict[str, str] = field(default_factory=dict)  # for a matrix, the template of its entries
    roots: dict[Name, Expr] = field(default_factory=dict)  # of the matrices whose square root is taken
    has_tuple: bool = False  # (a, b) is read as a row, but is often written for a column

    # Indices
    spans: dict[t.Bound, t.Span] = field(default_factory=dict)
    axes: dict[Axis, list[t.Range]] = field(default_factory=dict)
    namesakes: dict[str, list[Expr]] = field(default_factory=dict)  # how far the sums over each letter run
    element_names: dict[tuple[bool, int], Name] = field(default_factory=dict)  # by boldness and place in a tuple

    # Definitions
    bodies: dict[Hashable, Expr] = field(default_factory=dict)  # those read so far
    unusable: set[Definition] = field(default_factory=set)
    pinned_families: set[str] = field(default_factory=set)  # those whose defined members have become conditions

    calculus: CalculusState = field(default_factory=CalculusState)
    chance: ChanceState = field(default_factory=ChanceState)


@record
class Binding:
    value: Expr
    element: Name | None = None  # set if `value` only numbers the members of a set; names the family of their values


@record
class Context(ABC):
    attempt: Attempt
    bindings: Mapping[str, Binding] = field(default_factory=dict)  # by the spelling of the name
    outcome: tuple[Expr, ...] | None = None  # inside an expectation, the point of each sample space
    expanding: tuple[Definition, ...] = ()

    @abstractmethod
    def read(self, node: Syntax) -> Expr: ...

    @abstractmethod
    def condition(self, node: Syntax) -> Condition: ...

    @abstractmethod
    def comparison(self, left: Expr, relation: str, right: Expr) -> t.Compare: ...

    @abstractmethod
    def index(self, node: Syntax) -> Expr:
        """Like `read`, but a member of a set is its number and not its value."""

    @property
    def scope(self) -> Scope:
        return self.attempt.scope

    @property
    def dialect(self) -> Dialect:
        return self.attempt.scope.dialect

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
        """How this attempt reads an ambiguity. Option 0 is the likeliest, and decides unless its shapes do not fit."""
        self.attempt.choices.setdefault(question, Choice(options, Ambiguity.FALLBACK if fallback else Ambiguity.RANKED))
        return self.attempt.guesses.chosen.get(question, 0)

    def convention(self, name: str, listed: Sequence[str], keeps_shapes: bool = False) -> int:
        """Which of some equally usual conventions this attempt follows. Its LaTeX, if any, is listed as assumed."""
        option = dict(self.scope.conventions).get(name)
        if option is not None and option >= len(listed):
            raise NoMeaning(Reading.CONVENTION_UNAVAILABLE())
        if option is None:
            self.attempt.choices.setdefault(name, Choice(len(listed), Ambiguity.CONVENTION, keeps_shapes))
            option = min(self.attempt.guesses.chosen.get(name, 0), len(listed) - 1)
        self.attempt.conventions[name] = option
        if listed[option]:
            self.assume(listed[option])
        return option

    def assume(self, latex: str) -> None:
        if latex not in self.attempt.assuming:
            self.attempt.assuming.append(latex)

    def require(self, condition: Condition) -> None:
        if condition not in self.attempt.conditions:
            self.attempt.conditions.append(condition)

    def doubt(self, reason: Reason) -> None:
        self.attempt.doubt = self.attempt.doubt or reason

    def shape(self, expr: Expr) -> Shape:
        rows, columns = shape_of(expr)
        return self.sizes.resolved(rows), self.sizes.resolved(columns)

    def ill_shaped(self, reason: Reason) -> IllShaped:
        """The misfit counts against the step only if no guess and no equation between sizes could explain it."""
        sizes = stems(*(size for declaration in self.scope.declarations for size in declaration.shape))
        ties_sizes = any("=" in condition.signs and stems(condition) <= sizes for condition in self.survey.conditions)
        is_guessed = bool(self.attempt.guessed_shapes or self.attempt.doubt or self.attempt.has_tuple)
        is_guessed |= any(node in _ONES or _is_sized_one(node) for node in descend(*self.survey.sides))
        return IllShaped(reason, declared=not is_guessed and not ties_sizes)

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

    def mark(self, name: str, kind: Kind, written: bool = True) -> None:
        self.attempt.kinds[name] = kind
        if not written:
            self.attempt.made_up.add(name)

    def restrict(self, name: str, domain: Domain) -> None:
        self.attempt.domains[name] = intersection(self.attempt.domains.get(name, Domain()), domain)


_ONES = (Digits("1", "bold"), Digits("1", "bb"))  # a vector of ones, or the identity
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


def _is_sized_one(node: Syntax) -> bool:
    """The N of 1_N may be any of the other sizes."""
    return isinstance(node, Script) and node.base == Digits("1") and node.lower is not None
