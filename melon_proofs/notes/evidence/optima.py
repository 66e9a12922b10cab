"""A maximum or a minimum that is taken for the place where it is reached."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.scope import bound_by
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_EXTREMES = (s.Word("min"), s.Word("max"))


def values_for_places(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """The best w is set equal to the least value of a function of w. The least w of a set is rightly so called."""
    operator, *aim = map(s.scripted, s.factors(right))
    best = s.scripted(left)
    if operator.base not in _EXTREMES or not isinstance(best.base, s.Letter) or not aim:
        return
    variable = replace(best.base, accents=())
    is_marked = best.upper == s.Sign("*") or best.base.accents == (r"\hat",)
    objective = s.run_of(s.factors(right)[1:])
    is_worked_on = any(variable in s.descend(group) for _, group in applications(objective)) or any(
        getattr(node, "opener", "") == r"\|" or node == s.Sign(r"\sum") for node in s.descend(objective)
    )
    is_set = getattr(aim[0].base, "opener", "") == r"\{" or any(isinstance(x, s.Related) for x in s.descend(objective))
    if is_marked and bound_by(operator) == [variable] and is_worked_on and not is_set:
        yield Suspects.ARG_LOST(name=s.spell(left), operator=s.spell(operator))
