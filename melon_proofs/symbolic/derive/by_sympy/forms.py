"""Ways of writing one value: the tidiest, and the one in named quantities."""

from collections.abc import Collection, Iterator, Sequence

import sympy as sp
from sympy.core.function import AppliedUndef

from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.closed_forms.answers import SYMPY_GIVES_UP
from melon_proofs.symbolic.nodes import Sym

_MOST_EXPANDED = 10  # the highest power of a sum that is multiplied out


def tidy_forms(value: Sym) -> list[Sym]:
    """The shortest first. A factored form shows its sign and its zeros, so it may be somewhat longer."""
    # SymPy sees each of our own nodes, such as a sum, as one letter.
    folds = {fold: sp.Dummy(real=True) for fold in sp.ordered(set(_outermost_inert(value)))}
    plain = value.xreplace(folds)
    factored = _collected(sp.factor(plain))
    others = [plain, sp.factor_terms(plain), sp.powsimp(factored)]
    if not any(
        part.base.is_Add and part.exp.is_Integer and abs(part.exp) > _MOST_EXPANDED for part in plain.atoms(sp.Pow)
    ):
        others.append(sp.expand(plain, log=False))
    if plain.free_symbols and not plain.is_rational_function():
        others.append(sp.simplify(plain))
    weights = {form: 1.0 for form in others if _functions(form) <= _functions(plain)}
    weights[factored] = 0.6 if plain.is_rational_function() else 1.0
    ranked = sorted(weights, key=lambda form: weights[form] * sp.count_ops(form))
    back = {letter: _with_tidy_body(fold) for fold, letter in folds.items()}
    return [form.xreplace(back) for form in ranked]


def with_sums_merged(value: Sym) -> Sym:
    """Sums over one range, which the normal form keeps apart, as one sum again."""
    bodies: dict[tuple[Sym, ...], Sym] = {}
    rest = []
    for term in sp.Add.make_args(value):
        folds = [factor for factor in sp.Mul.make_args(term) if isinstance(factor, n.Folded)]
        if len(folds) == 1 and folds[0].args[0].name == "sum":
            bodies[folds[0].args[1:3]] = bodies.get(folds[0].args[1:3], 0) + term / folds[0] * folds[0].args[3]
        else:
            rest.append(term)
    for (index, span), body in bodies.items():
        constant, varying = sp.factor_terms(sp.powsimp(sp.factor(body))).as_independent(index, as_Add=False)
        if constant.could_extract_minus_sign() and any(factor.is_Add for factor in sp.Mul.make_args(varying)):
            constant, varying = -constant, -varying
        rest.append(constant * n.summed(index, span, varying))
    return min(value, sp.Add(*rest), key=lambda form: (form.count(n.Folded), sp.count_ops(form)))


def with_products_restored(value: Sym) -> Sym:
    """The normal form writes a product of positive numbers as the exponential of a sum of logarithms."""

    def product(power: Sym) -> Sym:
        operation, index, span, body = power.exp.args
        factor = sp.exp(body)
        return (
            n.Folded(sp.Symbol("product"), index, span, factor)
            if operation.name == "sum" and body.has(sp.log)
            else power
        )

    return value.replace(lambda part: isinstance(part, sp.exp) and isinstance(part.exp, n.Folded), product)


def eliminated(value: Sym, equations: Sequence[Sym], unwanted: Collection[Sym]) -> Sym | None:
    """The value without the unwanted unknowns, by solving equations (each equal to 0) for some of them."""
    return next(_eliminations(value, list(equations), unwanted), None)


def quantities(expr: Sym) -> set[Sym]:
    """Its unknowns, counting a member of a family or a whole sum as one."""
    if expr.is_Symbol or isinstance(expr, AppliedUndef | n.Folded):
        return {expr}
    return {quantity for part in expr.args for quantity in quantities(part)}


def _eliminations(value: Sym, equations: list[Sym], unwanted: Collection[Sym]) -> Iterator[Sym]:
    if not quantities(value) & set(unwanted):
        yield value
        return
    if not equations:
        return
    first, *rest = equations
    for unknown in sp.ordered(quantities(first) & set(unwanted)):
        for solution in _solutions(first, unknown):
            put = {unknown: solution}
            changed = sp.cancel(value.xreplace(put))
            if quantities(changed) & set(unwanted) and not changed.is_rational_function():
                changed = sp.simplify(changed)
            yield from _eliminations(changed, [other.xreplace(put) for other in rest], unwanted)
    yield from _eliminations(value, rest, unwanted)


def _solutions(equation: Sym, unknown: Sym) -> list[Sym]:
    letter = sp.Dummy(real=True)
    try:
        return list(sp.solve(equation.xreplace({unknown: letter}), letter, check=False, simplify=False))
    except SYMPY_GIVES_UP:
        return []


def _outermost_inert(expr: Sym) -> list[Sym]:
    if isinstance(expr, n.Inert):
        return [expr]
    return [fold for part in expr.args for fold in _outermost_inert(part)]


def _with_tidy_body(fold: Sym) -> Sym:
    return fold.func(*fold.args[:-1], tidy_forms(fold.args[-1])[0]) if isinstance(fold, n.Folded) else fold


def _collected(product: Sym) -> Sym:
    """Like terms gathered inside each factor."""
    if product.is_Mul or product.is_Pow:
        return product.func(*map(_collected, product.args), evaluate=False)
    if not product.is_Add:
        return product
    return min((product, *(sp.collect(product, x) for x in sp.ordered(product.free_symbols))), key=sp.count_ops)


def _functions(expr: Sym) -> set[Sym]:
    return {call.func for call in expr.atoms(sp.Function)}
