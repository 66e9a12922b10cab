"""An indefinite integral is checked by differentiating both sides."""

from melon_proofs.formula import syntax as s
from melon_proofs.formula.meaning.calculus import differential
from melon_proofs.formula.names import applications
from melon_proofs.formula.scope import free_letters
from melon_proofs.formula.syntax import Syntax


def differentiated(left: Syntax, right: Syntax) -> tuple[Syntax, Syntax]:
    r"""f and dF/dx for \int f dx = F + C; any other pair of sides as it is."""
    items = s.factors(left)
    if not isinstance(left, s.Run) or items[0] != s.Sign(r"\int") or differential(items[1:]) != len(items) - 3:
        return left, right
    variable = items[-1]
    is_density = any(s.spell(head.base) in ("p", "q", "P") for head, _ in applications(left))
    if (
        len(items) < 4
        or is_density
        or s.spell(variable) not in free_letters(right)
        or s.Sign(r"\int") in s.descend(right)
    ):
        return left, right
    by = s.Command(r"\frac", (s.Letter("d"), s.run_of([s.Letter("d"), variable])))
    return s.run_of(items[1:-2], left.signs[1:-2]), s.run_of([by, s.Group("(", ")", right)])
