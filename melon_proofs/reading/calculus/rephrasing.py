"""Equations whose sides have no value of their own, and the ones that are checked in their place."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, applications
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.calculus.operators import differential
from melon_proofs.reading.scope import free_letters


def differentiated(left: Syntax, right: Syntax) -> tuple[Syntax, Syntax]:
    r"""f and dF/dx for \int f dx = F + C; any other pair of sides as it is."""
    items = s.factors(left)
    if not isinstance(left, s.Run) or items[0] != s.Sign(r"\int") or differential(items[1:]) != len(items) - 3:
        return left, right
    variable = items[-1]
    is_density = any(s.spell(head.base) in ("p", "q", "P") for head, _ in applications(left))
    is_antiderivative = s.spell(variable) in free_letters(right) and s.Sign(r"\int") not in s.descend(right)
    if len(items) < 4 or is_density or not is_antiderivative:
        return left, right
    by = s.Command(r"\frac", (s.Letter("d"), s.run_of([s.Letter("d"), variable])))
    return s.run_of(items[1:-2], left.signs[1:-2]), s.run_of([by, s.Group("(", ")", right)])


def objectives(left: Syntax, right: Syntax) -> tuple[Syntax, Syntax] | None:
    r"""f and g for \arg\max_w f = \arg\max_w g. It is enough that they are equal, but not necessary."""
    if not isinstance(left, s.Run) or not isinstance(right, s.Run) or left.items[0] != right.items[0]:
        return None
    operator = s.scripted(left.items[0])
    over = operator.lower
    is_continuous = over is not None and not isinstance(over, s.Related) and not s.stems(over) & INDEX_LETTERS
    is_extreme = operator.base in (s.Word("max"), s.Word("min")) and is_continuous
    if is_extreme or operator.base in (s.Word("argmax"), s.Word("argmin")):
        return s.run_of(left.items[1:], left.signs[1:]), s.run_of(right.items[1:], right.signs[1:])
    return None
