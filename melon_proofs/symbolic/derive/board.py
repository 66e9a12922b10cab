"""A plan while it is written."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import Expr
from melon_proofs.reasons import Reason
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.terms import neat
from melon_proofs.symbolic.derive.plans import Line, Plan
from melon_proofs.symbolic.derive.rules.rule import Rules
from melon_proofs.symbolic.derive.rules.working import worked


@dataclass
class Board:
    """The lines that are written so far, and what is known after the last."""

    known: Known
    lines: list[Line] = field(default_factory=list)

    def write(self, why: Reason, shown: t.Compare, claims: Iterable[t.Compare] | None = None) -> None:
        """Unless told otherwise, a line claims what it shows."""
        claimed = (shown,) if claims is None else tuple(claims)
        self.lines.append(Line(why, shown, claimed, self.known.setting, self.known.provided))

    def confirm(self, *claims: t.Compare) -> None:
        """Have the last line stand or fall with these too."""
        last = self.lines[-1]
        self.lines[-1] = replace(last, claims=(*last.claims, *claims))

    def work(self, expr: Expr, rules: Rules) -> Expr:
        for line in worked(expr, rules, self.known):
            self.known = line.known
            self.write(line.why, t.Compare(expr, "=", line.value))
            expr = line.value
        last: Expr = neat(expr)
        return last

    def copy(self) -> "Board":
        return Board(self.known, list(self.lines))

    def plan(self, *results: Expr, why_none: Reason | None = None) -> Plan:
        """What was assumed after the last line is shown on it."""
        last = [replace(line, provided=self.known.provided) for line in self.lines[-1:]]
        return Plan((*self.lines[:-1], *last), results, why_none)
