r"""A normal law of two letters, (X, Y) \sim N(m, S), as the law of one and that of the other given it."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance.named.spelling import spelled_law
from melon_proofs.reading.scope import Scope

_TWO = s.Digits("2")


def taken_apart(scope: Scope, sides: tuple[Syntax, Syntax]) -> Scope:
    """The letter that the sides condition on comes first."""
    if not scope.laws:
        return scope
    lists = (node for node in s.descend(*sides) if isinstance(node, s.Listing) and r"\mid" in node.signs)
    given = {s.factors(_variable(x))[0] for node in lists for x in node.items[node.signs.index(r"\mid") :]}
    laws = tuple(part for law in scope.laws for part in _in_turn(law, given, scope) or [law])
    return scope if laws == scope.laws else replace(scope, laws=laws)


def _variable(item: Syntax) -> Syntax:
    return item.items[0] if isinstance(item, s.Related) else item


def _in_turn(law: s.Related, given: set[Syntax], scope: Scope) -> list[s.Related]:
    spelled, letters = spelled_law(law.items[-1], after_sim=True), _entries(law.items[0], Scope())
    if spelled is None or spelled.law.name != "normal" or len(letters) != 2 or not all(map(name_of, letters)):
        return []
    means, covariances = (_entries(argument, scope) for argument in spelled.arguments)
    means = means * 2 if [getattr(mean, "text", "") for mean in means] == ["0"] else means
    is_array = any(name and name.is_bold for name in map(name_of, letters))
    if is_array or len(means) != 2 or len(covariances) != 4 or covariances[1] != covariances[2]:
        return []
    if letters[1] in given and letters[0] not in given:
        letters, means, covariances = letters[::-1], means[::-1], covariances[::-1]
    own, shared, _, other = covariances
    slope = s.Command(r"\frac", (shared, own))
    offset = _bracketed(s.Terms((letters[0], _bracketed(means[0])), ("", "-")))
    mean = s.Terms((_bracketed(means[1]), s.run_of([slope, offset], ("", r"\cdot"))), ("", "+"))
    explained = s.Command(r"\frac", (s.Script(_bracketed(shared), upper=_TWO), own))
    return [
        _normal(letters[0], means[0], own),
        _normal(s.Listing(letters[::-1], ("", r"\mid")), mean, s.Terms((_bracketed(other), explained), ("", "-"))),
    ]


def _bracketed(node: Syntax) -> Syntax:
    return s.Group("(", ")", node)


def _normal(subject: Syntax, mean: Syntax, variance: Syntax) -> s.Related:
    """The variance is written as a square, unless it is one, so that it cannot be taken for a deviation."""
    is_square = s.scripted(variance).upper == _TWO
    square = variance if is_square else s.Script(s.Command(r"\sqrt", (variance,)), upper=_TWO)
    law = s.run_of([s.Letter("N", "cal"), _bracketed(s.Listing((mean, square), ("", ",")))])
    return s.Related((subject, law), ("", r"\sim"))


def _entries(node: Syntax, scope: Scope) -> tuple[Syntax, ...]:
    """Those of a tuple or a matrix that is written out, here or in a definition, row by row."""
    match node:
        case s.Script(base, None, upper, 0) if upper in TRANSPOSE_MARKS and isinstance(base, s.Group):
            return _entries(base, scope)
        case s.Group("(" | "[", _, s.Listing(items)):
            return items
        case s.Group("(" | "[", _, s.Grid() as grid):
            return _entries(grid, scope)
        case s.Grid(rows=rows) if len(set(map(len, rows))) == 1:
            return tuple(cell for row in rows for cell in row)
    bodies = [definition.body for definition in scope.definitions if definition.head == node]
    return _entries(bodies[-1], Scope()) if bodies else (node,)
