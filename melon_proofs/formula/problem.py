"""One reading of a step, with all that is known of its unknowns: what the evaluator and the prover are given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import TypeAlias

from melon_proofs.formula.statements import Statement
from melon_proofs.formula.tree import Compare, Condition, Expr, Function, Or, Relation, number
from melon_proofs.reasons import Reason

Conventions: TypeAlias = tuple[tuple[str, int], ...]  # the option that is taken of each, such as the base of log


@dataclass(frozen=True)
class Domain:
    """The values that an unknown may take: each entry of a matrix, each member of a family, a function's output."""

    whole: bool = False
    low: Fraction | None = None
    high: Fraction | None = None
    low_open: bool = False
    high_open: bool = False
    values: tuple[Fraction, ...] | None = None  # if set, exactly these

    def __contains__(self, value: Fraction) -> bool:
        return (
            (self.values is None or value in self.values)
            and (not self.whole or value.denominator == 1)
            and (self.low is None or value > self.low or (value == self.low and not self.low_open))
            and (self.high is None or value < self.high or (value == self.high and not self.high_open))
        )


def intersection(first: Domain, second: Domain) -> Domain:
    lows = [(d.low, d.low_open) for d in (first, second) if d.low is not None]
    highs = [(d.high, not d.high_open) for d in (first, second) if d.high is not None]
    low: tuple[Fraction | None, bool] = max(lows) if lows else (None, False)
    high: tuple[Fraction | None, bool] = min(highs) if highs else (None, True)
    listed = first.values if first.values is not None else second.values
    values = None if listed is None else tuple(value for value in listed if value in first and value in second)
    return Domain(first.whole or second.whole, low[0], high[0], low[1], not high[1], values)


def conditions_of(value: Expr, domain: Domain) -> list[Condition]:
    """What it takes for a number to lie in the domain."""
    if domain.values is not None:
        return [Or(tuple(Compare(value, "=", number(item)) for item in domain.values))]
    found: list[Condition] = [Compare(Function("floor", (value,)), "=", value)] if domain.whole else []
    if domain.low is not None:
        found.append(Compare(value, ">" if domain.low_open else r"\ge", number(domain.low)))
    if domain.high is not None:
        found.append(Compare(value, "<" if domain.high_open else r"\le", number(domain.high)))
    return found


class Kind(Enum):
    NUMBER = auto()  # also a vector, a matrix or a family of them
    INDEX = auto()
    SIZE = auto()
    FUNCTION = auto()
    RANDOM = auto()  # a random variable, as a family over the outcomes
    DENSITY = auto()  # a table of probabilities, or the weights of outcomes
    SET = auto()  # as a family of 0s and 1s


@dataclass(frozen=True)
class Symbol:
    """What is known of one unknown. Ask this, and never the spelling of its name."""

    keyword: str  # the name under which a witness passes it: `beta` for \beta, `x` for x_i
    domain: Domain = Domain()
    arbitrary: bool = True  # False for a function that the author may have in mind, so that no choice of it refutes
    kind: Kind = Kind.NUMBER
    written: bool = True  # False if the reader made it up, as it does the size of an undeclared vector


class GuessedShape(str):
    """An assumption that declares a shape which the user did not."""


@dataclass(frozen=True)
class LawUse:
    """A formula that a reading took from the table of named laws. The evaluator confirms it before any verdict."""

    law: str
    formula: str
    order: int = 0  # of a moment


@dataclass(frozen=True)
class Setting:
    unknowns: Mapping[str, Symbol] = field(default_factory=dict)  # by the name of each Variable and Call
    conditions: tuple[Condition, ...] = ()
    assuming: tuple[str, ...] = ()  # in LaTeX, what the reading took for granted
    doubt: Reason | None = None  # why the reading may not be the author's, so that its failure refutes nothing
    conventions: Conventions = ()
    less_likely: bool = False  # such a reading proves nothing, and can only hold a refutation back
    law_uses: tuple[LawUse, ...] = ()


@dataclass(frozen=True)
class Problem:
    """`left relation right`, wherever the setting holds and both sides are defined. The sides have one shape."""

    left: Expr
    relation: Relation
    right: Expr
    setting: Setting = Setting()
    statement: Statement | None = None  # what is claimed, if the relation alone does not say it: only the judge knows
