"""What one attempt at reading has worked out about chance."""

from dataclasses import dataclass, field

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import LawUse
from melon_proofs.latex.names import Name


@dataclass(frozen=True)
class JointTables:
    variables: dict[Name, list[str]]  # for each letter such as p, the variables of its table
    spans: dict[str, t.Span]
    variable_of: dict[str, str]  # for each name that stands for a value, its variable


@dataclass
class ChanceState:
    random_letters: frozenset[Name] | None = None
    joint_tables: JointTables | None = None
    distributions: list[Name] = field(default_factory=list)  # the joint tables that have been used
    used_independence: set[tuple[str, ...]] = field(default_factory=set)
    law_uses: list[LawUse] = field(default_factory=list)
