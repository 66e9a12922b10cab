"""What a row of the table of laws holds. Each formula takes the law's parameters last, as Terms."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.terms import Term

Formula: TypeAlias = Callable[..., Term]
Conditions: TypeAlias = Callable[..., list[t.Compare]]


def _none(*_: Term) -> list[t.Compare]:
    return []


@dataclass(frozen=True)
class Law:
    """The law of a random number."""

    name: str
    spellings: tuple[str, ...]  # in lower case
    parameters: tuple[str, ...]  # their usual letters
    valid: Conditions
    support: Callable[..., tuple[Term | int, Term | int]]  # its ends
    density: Formula  # at x, on the support
    moment: Formula  # E[X^k], for a Python int k
    whole: bool = False
    counts: tuple[int, ...] = ()  # the places of the parameters that are whole numbers
    cdf: Formula | None = None  # at x, on the support
    mgf: Formula | None = None  # E[e^{uX}]
    mgf_exists: Conditions = _none  # for u
    power: Formula | None = None  # E[X^r], for any r at which it has a value
    mean_log: Formula | None = None  # E[ln X]
    mean_log_complement: Formula | None = None  # E[ln(1 - X)]


class Over(Protocol):
    """A sum or a product over the places of a vector. The caller supplies it, since indices must not clash."""

    def __call__(self, operation: Literal["sum", "product"], vector: Term, body: Callable[[Term], Term]) -> Term: ...


@dataclass(frozen=True)
class VectorLaw:
    """The law of a random column. Each formula takes an `Over` first."""

    name: str
    spellings: tuple[str, ...]
    parameters: tuple[str, ...]
    shapes: tuple[Literal["count", "vector", "matrix"], ...]  # of the parameters
    valid: Conditions  # a bound on a vector is one on each entry
    support: Conditions  # of x
    density: Formula  # at x
    mean: Formula  # of entry i
    covariance: Formula  # of entries i and j
    whole: bool = False
    mean_log: Formula | None = None  # of entry i
