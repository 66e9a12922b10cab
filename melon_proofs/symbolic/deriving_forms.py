"""Ways of writing one value: the tidiest, and the one in named quantities."""

from collections.abc import Collection, Iterator, Sequence

import sympy as sp
from sympy.core.function import AppliedUndef

from melon_proofs.symbolic.analysis_results import SYMPY_GIVES_UP
from melon_proofs.symbolic.nodes import Sym


def tidy_forms(value: Sym) -> list[Sym]:
    """The shortest first. A factored form shows its sign and its zeros, so it may be somewhat longer."""
    # SymPy's rewriting of sums over families is slow and not always right, so it sees each as one letter.
    folds = {fold: sp.Dummy(real=True) for fold in _outermost_folds(value)}
    plain = value.xreplace(folds)
    factored = _collected(sp.factor(plain))
    others = [plain, sp.factor_terms(plain), sp.expand(plain, log=False), sp.powsimp(factored)]
    if plain.free_symbols and not plain.is_rational_function():
        others.append(sp.simplify(plain))
    weights = {form: 1.0 for form in others if _functions(form) <= _functions(plain)}
    weights[factored] = 0.7 if plain.is_rational_function() else 1.0
    ranked = sorted(weights, key=lambda form: weights[form] * sp.count_ops(form))
    back = {letter: _with_tidy_body(fold) for fold, letter in folds.items()}
    return [form.xreplace(back) for form in ranked]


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


def _outermost_folds(expr: Sym) -> list[Sym]:
    if isinstance(expr, sp.Sum | sp.Product):
        return [expr]
    return [fold for part in expr.args for fold in _outermost_folds(part)]


def _with_tidy_body(fold: Sym) -> Sym:
    return fold.func(tidy_forms(fold.function)[0], *fold.limits)


def _collected(product: Sym) -> Sym:
    """Like terms gathered inside each factor."""
    if product.is_Mul or product.is_Pow:
        return product.func(*map(_collected, product.args), evaluate=False)
    if not product.is_Add:
        return product
    return min((product, *(sp.collect(product, x) for x in sp.ordered(product.free_symbols))), key=sp.count_ops)


def _functions(expr: Sym) -> set[Sym]:
    return {call.func for call in expr.atoms(sp.Function)}
