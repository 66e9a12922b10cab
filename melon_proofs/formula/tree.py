"""The typed tree: what a formula means. It never simplifies itself.

A value is a real number or a matrix. A vector is a matrix with one column, and a shape that is written 1 x 1 is a
number. Indices count from 1. Sets, norms, probabilities and expectations have no nodes of their own: they are
`Notation` for sums, so the evaluator and the prover need to know only what stands here.

A template is LaTeX with a `#` for each argument, such as `x_{#}` or `P(# \\mid #)`.
"""

from __future__ import annotations

from dataclasses import field
from fractions import Fraction
from typing import Literal, TypeAlias

from melon_proofs.records import record


@record
class Number:
    value: Fraction
    places: int | None = None  # the last printed decimal place: 3 for 0.368, 2 for 37%, -259 for 2.986 x 10^262

    def __hash__(self) -> int:
        return hash(self.value.numerator)  # every shape holds numbers, and a Fraction is slow to hash


@record
class Constant:
    name: Literal["e", "pi", "infinity"]


ZERO = Number(Fraction(0))
ONE = Number(Fraction(1))
TWO = Number(Fraction(2))
INFINITY = Constant("infinity")
Shape: TypeAlias = "tuple[Expr, Expr]"
SCALAR: Shape = (ONE, ONE)


@record
class Variable:
    """A free unknown. With indices it is one member of a family, which has an unrelated value at each of them."""

    name: str  # a template
    indices: tuple[Expr, ...] = ()
    shape: Shape = SCALAR

    def __hash__(self) -> int:
        return hash((self.name, self.indices))  # a name has one shape


class SetSize(str):
    """The name of the Variable that counts a set's members."""

    collection: str


class SetMembership(str):
    """The name of the family of 0s and 1s that stands for a set."""

    collection: str


@record
class Bound:
    """The variable of the nearest enclosing binder that names it. `serial` keeps namesakes apart."""

    name: str
    serial: int
    shape: Shape = SCALAR

    def __hash__(self) -> int:
        return hash((self.name, self.serial))


@record
class Call:
    """An unknown function, smooth wherever it is differentiated."""

    name: str  # a template
    arguments: tuple[Expr, ...]
    shape: Shape = SCALAR


@record
class Notation:
    """A defined name or a shorthand. It means `meaning`; the template and arguments serve only to print it."""

    template: str
    arguments: tuple[Expr, ...]
    meaning: Expr
    is_users: bool = field(default=False, compare=False)  # a name that the user defined, and no shorthand of ours


@record
class Add:
    """Terms of one shape."""

    terms: tuple[Expr, ...]


@record
class Negate:
    operand: Expr


@record
class Multiply:
    """Scaling if either side is a number, else the matrix product. 0 times the logarithm of 0 is 0."""

    left: Expr
    right: Expr


@record
class Divide:
    """The denominator is a number."""

    numerator: Expr
    denominator: Expr


@record
class Power:
    """0^0 is 1. A negative number or a square matrix has whole powers only; a matrix to the -1 is its inverse."""

    base: Expr
    exponent: Expr


# All but the last three take numbers. root(x, n) is the real root, log(x, base), binomial(n, k) is 0 for a whole k
# outside 0..n, factorial takes whole numbers, and max and min take two or more.
FunctionName = Literal[
    "exp", "ln", "log", "root", "abs", "sign", "floor", "ceiling", "factorial", "binomial", "gamma", "digamma", "erf",
    "max", "min", "sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "trace", "det", "rank",
]  # fmt: skip


@record
class Function:
    name: FunctionName
    arguments: tuple[Expr, ...]


@record
class Transpose:
    operand: Expr


@record
class Entry:
    """Undefined outside the matrix."""

    matrix: Expr
    row: Expr
    column: Expr


@record
class Table:
    """The matrix whose entry at (`row`, `column`) is `body`."""

    row: Bound
    column: Bound
    shape: Shape
    body: Expr


@record
class Matrix:
    """A matrix written out. A cell may be a block, as in (x; 1)."""

    rows: tuple[tuple[Expr, ...], ...]


@record
class Range:
    """The whole numbers from `low` to `high`, which may be infinite. Undefined if `high` < `low` - 1."""

    low: Expr
    high: Expr


@record
class Values:
    items: tuple[Expr, ...]


@record
class Maps:
    """All functions into `values` from those `key`s in `keys` for which `where` holds."""

    key: Bound
    keys: Range
    where: Condition | None
    values: Values


@record
class Lookup:
    """The value at `key` of a function that ranges over `Maps`. Such a function may also index a family."""

    function: Bound
    key: Expr


@record
class Fold:
    """A sum, product, greatest or least value over an index. Only a sum may have a matrix for its body."""

    operation: Literal["sum", "product", "max", "min"]
    index: Bound
    over: Span
    body: Expr
    where: Condition | None = None


@record
class Derivative:
    """A number by a matrix has that matrix's shape. A column by a column is the Jacobian, a row for each output.

    By a member of a family, the other members are held fixed. By a `Bound`, with `at`, it binds that variable and
    is taken at that point.
    """

    body: Expr
    variable: Variable | Bound | Entry  # an Entry of a Variable
    at: Expr | None = None


@record
class Integral:
    body: Expr
    variable: Bound
    low: Expr
    high: Expr


@record
class Limit:
    """With `whole`, the limit of a sequence. With no `side`, both sides that lie in the body's domain must agree."""

    body: Expr
    variable: Bound
    point: Expr
    side: Literal["+", "-"] | None = None
    whole: bool = False


@record
class Indicator:
    condition: Condition


@record
class Piecewise:
    """The first branch whose condition holds, else `otherwise`, else undefined."""

    branches: tuple[tuple[Condition, Expr], ...]
    otherwise: Expr | None = None


# Matrices are compared entry by entry, but for \succ and \succeq: left - right is symmetric and positive
# (semi)definite. \approx and \propto occur only as the relation of a Problem.
Relation = Literal["=", r"\ne", "<", r"\le", ">", r"\ge", r"\succ", r"\succeq", r"\approx", r"\propto"]
MIRRORED: dict[str, Relation] = {"<": ">", r"\le": r"\ge", ">": "<", r"\ge": r"\le"}  # with the sides swapped
OPPOSITE: dict[str, Relation] = {"<": r"\ge", r"\le": ">", ">": r"\le", r"\ge": "<", "=": r"\ne", r"\ne": "="}


@record
class Compare:
    left: Expr
    relation: Relation
    right: Expr


@record
class And:
    parts: tuple[Condition, ...]


@record
class Or:
    parts: tuple[Condition, ...]


@record
class Not:
    operand: Condition


@record
class ForAll:
    index: Bound
    over: Span
    body: Condition
    where: Condition | None = None


Expr: TypeAlias = (
    Number | Constant | Variable | Bound | Call | Notation | Add | Negate | Multiply | Divide | Power | Function
    | Transpose | Entry | Table | Matrix | Lookup | Fold | Derivative | Integral | Limit | Indicator | Piecewise
)  # fmt: skip
Condition: TypeAlias = Compare | And | Or | Not | ForAll
Span: TypeAlias = Range | Values | Maps
Node: TypeAlias = Expr | Condition | Span


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def subtract(left: Expr, right: Expr) -> Add:
    return Add((left, Negate(right)))


def is_endless(span: Span) -> bool:
    return isinstance(span, Range) and span.high == INFINITY


def is_analytic(node: Node) -> bool:
    """Whether it is a limit, a series or an integral."""
    return is_endless(node.over) if isinstance(node, Fold) else isinstance(node, Limit | Integral)


def fill(template: str, arguments: tuple[str, ...] | list[str]) -> str:
    """The template with LaTeX in the place of each `#`."""
    first, *rest = template.split("#")
    return first + "".join(argument + piece for argument, piece in zip(arguments, rest, strict=True))
