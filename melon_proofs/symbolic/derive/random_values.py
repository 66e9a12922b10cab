"""Means and variances as nodes that rules can take apart. They have no value here: their lines are judged as text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.walk import children, walk


class Moment(t.Call):
    """Of random arguments, and itself not random."""


class Mean(Moment):
    pass


class Covariance(Moment):
    """Of one argument, the variance."""


class Entropy(Moment):
    """Of `Randomness.compared`: the entropy of one law, or the divergence of the first from the second."""


class Chance(Moment):
    """Of `Randomness.event`."""


def mean(value: t.Expr, under: str = "") -> Mean:
    return Mean(rf"\mathbb{{E}}{under}\left[#\right]", (value,), shape_of(value))


def covariance(*values: t.Expr) -> Covariance:
    shape = (shape_of(values[0])[0], shape_of(values[-1])[0])
    if len(set(values)) == 1:
        return Covariance(r"\mathrm{Var}\left(#\right)", values[:1], shape)
    return Covariance(r"\mathrm{Cov}\left(#, #\right)", values, shape)


def has_moments(*nodes: t.Node) -> bool:
    return any(isinstance(node, Moment) for node in walk(*nodes))


@dataclass(frozen=True)
class Distributed:
    subject: t.Variable  # X, or X_i for each member of a family
    law: str  # a name in the table of laws
    parameters: tuple[t.Expr, ...]
    spelled: str = ""  # as the user wrote the law


@dataclass(frozen=True)
class Randomness:
    names: frozenset[str] = frozenset()  # of the random variables
    laws: tuple[Distributed, ...] = ()
    independent: frozenset[frozenset[str]] = frozenset()  # pairs of names; one name alone, for the members of a family
    facts: Mapping[t.Expr, t.Expr] = field(default_factory=dict)  # the moments that were given
    compared: tuple[Distributed, ...] = ()
    event: tuple[t.Compare, ...] = ()  # bounds on one variable

    def variables_in(self, node: t.Node) -> Iterator[t.Variable]:
        if isinstance(node, t.Variable) and node.name in self.names:
            yield node
        elif not isinstance(node, Moment):
            for part in children(node):
                yield from self.variables_in(part)

    def is_random(self, node: t.Node) -> bool:
        return any(self.variables_in(node))

    def are_independent(self, first: t.Node, second: t.Node) -> bool:
        pairs = ((x, y) for x in self.variables_in(first) for y in self.variables_in(second))
        return all(x != y and frozenset((x.name, y.name)) in self.independent for x, y in pairs)
