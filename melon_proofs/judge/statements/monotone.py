"""Simpler formulas that rise and fall with an objective: without its constants, its logarithm or its outer square."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.degrees import number_in
from melon_proofs.formula.moving import mentions
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.terms import Term, term, total
from melon_proofs.formula.tree import ZERO, Expr
from melon_proofs.formula.walk import walk

_RISING = ("exp", "ln", "root", "tanh", "arctan", "sinh", "erf")
_MOST_STAGES = 5


@dataclass(frozen=True)
class Stage:
    """`value` orders points as the objective does, wherever the `needs` hold."""

    value: Expr
    needs: tuple[t.Condition, ...] = ()


@dataclass(frozen=True)
class Part:
    """A term, as a constant times something that varies."""

    factor: Term
    core: Expr


def stages(objective: Expr, names: Collection[str]) -> list[Stage]:
    """The objective itself, and then each simpler one."""
    found = [Stage(objective)]
    while len(found) < _MOST_STAGES and len(own := parts(found[-1].value, names)) == 1:
        inner = _inside(own[0].core, names)
        if inner is None:
            break
        # Splitting a logarithm takes each factor to be positive.
        known = requirements(found[-1].value)
        split = tuple(_or_zero(need) for need in requirements(own[0].core) if need not in known)
        found.append(Stage((own[0].factor * inner.value).tree, found[-1].needs + split + inner.needs))
    return found


def parts(expr: Expr, names: Collection[str]) -> list[Part]:
    """The terms that vary. Sums are split, and so are the logarithms of products."""
    return list(_parts(expr, names, term(1))) if mentions(expr, names) else []


def _parts(expr: Expr, names: Collection[str], factor: Term) -> Iterator[Part]:
    def scaled(inner: Expr, by: Term) -> Iterator[Part]:
        return _parts(inner, names, by) if mentions(inner, names) else iter(())

    match expr:
        case t.Notation(meaning=inner):
            yield from scaled(inner, factor)
        case t.Negate(inner):
            yield from scaled(inner, -factor)
        case t.Add(terms):
            yield from (part for inner in terms for part in scaled(inner, factor))
        case t.Multiply(left, right) if is_scalar(left) and is_scalar(right) and not mentions(left, names):
            yield from scaled(right, factor * left)
        case t.Multiply(left, right) if is_scalar(left) and is_scalar(right) and not mentions(right, names):
            yield from scaled(left, factor * right)
        case t.Divide(top, bottom) if not mentions(bottom, names):
            yield from scaled(top, factor / bottom)
        case t.Function("log", (inner, base)) if not mentions(base, names):
            yield from scaled(t.Function("ln", (inner,)), factor / t.Function("ln", (base,)))
        case t.Function("ln", (inner,)) if (split := _logarithm(inner)) is not None:
            yield from scaled(split, factor)
        case t.Fold("sum", index, over, body) if not mentions(over, names):
            for part in parts(body, names):
                if index in walk(part.factor.tree):
                    yield Part(factor, replace(expr, body=(part.factor * part.core).tree))
                else:
                    yield Part(factor * part.factor, replace(expr, body=part.core))
        case _:
            yield Part(factor, expr)


def _logarithm(expr: Expr) -> Expr | None:
    """The logarithm in terms of the factors, if there are any. It is right where each of them is positive."""

    def ln(inner: Expr) -> Expr:
        return t.Function("ln", (inner,))

    match expr:
        case t.Notation(meaning=inner):
            return _logarithm(inner)
        case t.Multiply(left, right) if is_scalar(left) and is_scalar(right):
            return t.Add((ln(left), ln(right)))
        case t.Divide(top, bottom):
            return t.subtract(ln(top), ln(bottom))
        case t.Function("exp", (inner,)) | t.Power(t.Constant("e"), inner):
            return inner
        case t.Power(base, exponent):
            return t.Multiply(exponent, ln(base))
        case t.Function("root", (inner, degree)):
            return t.Divide(ln(inner), degree)
        case t.Fold("product", body=body):
            return replace(expr, operation="sum", body=ln(body))
    return None


def _inside(core: Expr, names: Collection[str]) -> Stage | None:
    match core:
        case t.Function(name, (inner, *degree)) if name in _RISING and all((number_in(x) or 0) > 0 for x in degree):
            return Stage(inner)
        case t.Power(t.Constant("e"), inner):
            return Stage(inner)
        case t.Power(base, exponent) if (times := number_in(exponent) or 0) > 0:
            return Stage(base if times % 2 else t.Function("abs", (base,)))
        case t.Divide(top, bottom) if not mentions(top, names):
            return Stage(t.Negate(t.Multiply(top, bottom)), (t.Compare(bottom, ">", ZERO),))
    split = _logarithm(core)
    if split is None:
        return None
    value = total(part.factor * part.core for part in parts(split, names)).tree
    factors = [need for need in requirements(value) if mentions(need, names)]
    return Stage(value, (t.Compare(core, r"\ge", ZERO), *map(_or_zero, factors)))


def _or_zero(need: t.Condition) -> t.Condition:
    """A factor that is 0 makes the product least, as its logarithm would."""
    if isinstance(need, t.ForAll):
        return replace(need, body=_or_zero(need.body))
    return replace(need, relation=r"\ge") if isinstance(need, t.Compare) and need.relation == ">" else need
