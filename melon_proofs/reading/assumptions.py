"""What a finished reading took for granted about its unknowns, in LaTeX."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, GuessedShape, Symbol
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Context

_WHOLE_NUMBERS = ((1, r"\mathbb{N}^{+}"), (0, r"\mathbb{N}"), (-1, r"\mathbb{Z}"))  # by their least value


def guesses(cx: Context, sides: Sequence[Expr], unknowns: Mapping[str, Symbol]) -> list[str]:
    return [*_shapes(cx), *_whole_numbers(cx, unknowns), *_capitals_as_numbers(cx, sides, unknowns)]


def left_out_edges(cx: Context, unknowns: Mapping[str, Symbol]) -> tuple[str, ...]:
    """Empty sets and probabilities of 0 are never tried, and an inequality may fail just there."""
    sizes = [name for name, symbol in unknowns.items() if name in cx.attempt.set_sizes and symbol.written]
    return *(name.replace("#", "i") + r" \ge 1" for name in sizes), *chance.left_out_edges(cx)


def _shapes(cx: Context) -> Iterator[str]:
    for template, (name, shape) in cx.attempt.guessed_shapes.items():
        sizes = [to_latex(cx.sizes.resolved(size)) for size in (shape[:1] if shape[1] == ONE else shape)]
        shown = t.fill(template, (list("ijkl") * template.count("#"))[: template.count("#")])
        yield GuessedShape(
            (name.spelled if template in cx.attempt.applied else shown)
            + r" \in \mathbb{R}^{"
            + r" \times ".join(sizes)
            + "}"
        )


def _whole_numbers(cx: Context, unknowns: Mapping[str, Symbol]) -> Iterator[str]:
    def was_declared(name: str) -> bool:
        if name in cx.attempt.members:  # whole only because the members of its set are numbered
            return True
        declared, used = cx.attempt.domains.get(name, Domain()), unknowns[name].domain
        return name in cx.attempt.declared and declared.whole and (declared.low is not None or used.low is None)

    counts = [
        name
        for name in unknowns
        if name in cx.attempt.counts and name not in cx.attempt.set_sizes and not was_declared(name)
    ]
    lowest = {name: 0 if Fraction(0) in unknowns[name].domain else 1 for name in counts}
    for least, kind in _WHOLE_NUMBERS:
        if group := [name.replace("#", "i") for name in counts if min(cx.attempt.counts[name], lowest[name]) == least]:
            yield ", ".join(group) + r" \in " + kind


def _capitals_as_numbers(cx: Context, sides: Sequence[Expr], unknowns: Mapping[str, Symbol]) -> Iterator[str]:
    """Capitals that are multiplied together or stand between bars, where matrices would behave otherwise."""

    def capitals(expr: Expr) -> set[str]:
        names = _capitals_in(cx, expr) - cx.attempt.declared
        return {name for name in names if unknowns[name].domain == Domain()}

    found: set[str] = set()
    for node in walk(*sides):
        match node:
            case t.Multiply(left, right) if (first := capitals(left)) and (second := capitals(right)):
                found |= first | second
            case t.Function("abs", (operand,)):
                found |= capitals(operand)
    if found:
        yield ", ".join(sorted(found)) + r" \in \mathbb{R}"


def _capitals_in(cx: Context, expr: Expr) -> set[str]:
    match expr:
        case t.Variable(template, ()) if is_scalar(expr) and (name := cx.attempt.guessable.get(template)):
            is_plain = name.is_capital and name.stem == s.Letter(name.stem.text)
            return {template} if is_plain else set()
        case t.Negate(part) | t.Power(part):
            return _capitals_in(cx, part)
        case t.Multiply(left, right):
            return _capitals_in(cx, left) | _capitals_in(cx, right)
        case t.Add(terms):
            return set().union(*(_capitals_in(cx, term) for term in terms))
    return set()
