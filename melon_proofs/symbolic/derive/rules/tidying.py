"""The last lines: to the form that a textbook prints. Most of these rules apply only if they shorten."""

from collections.abc import Callable
from dataclasses import replace
from itertools import permutations

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, TWO, Expr
from melon_proofs.formula.walk import children, walk
from melon_proofs.reasons import Reason
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import (
    INVERSE,
    cancelled,
    collected,
    common_factors,
    factored,
    is_same,
    multiplied_out,
)
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import as_power, depends, exponent_of, ln, put, size, sqrt
from melon_proofs.symbolic.derive.algebra.terms import (
    Term,
    is_identity,
    is_inner_product,
    links_of,
    negated,
    opposite,
    over,
    plus,
    power,
    term_of,
    terms_of,
    times,
    total,
    value_of,
    with_plus_first,
)
from melon_proofs.symbolic.derive.by_sympy.values import symmetric_matrices
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, math

PRODUCT = t.Multiply | t.Divide | t.Negate | t.Power
_TRIGONOMETRIC = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_LARGEST = 80  # SymPy is not asked to tidy more


def _effort(expr: Expr) -> int:
    """Of reading it. A bracket in a bracket, or a fraction in a fraction, costs more than its letters."""

    def below(node: Expr, kind: type) -> list[Expr]:
        parts = (part for part in children(node) if isinstance(part, t.Add | t.Negate | t.Multiply | t.Divide))
        return [found for part in parts for found in ([part] if isinstance(part, kind) else below(part, kind))]

    brackets = [inner for part in below(expr, t.Add) for inner in below(part, t.Add)]
    fractions = [inner for part in below(t.Negate(expr), t.Divide) for inner in below(part, t.Divide)]
    return size(expr) + 2 * len(brackets) + 3 * len(fractions)


def _if_shorter(why: Reason, before: Expr, after: Expr, saving: int = 1) -> Rewrite | None:
    return Rewrite(why, after) if _effort(after) + saving <= _effort(before) else None


def cancelling(product: Expr, known: Known) -> Rewrite | None:
    before = term_of(product)
    after = cancelled(before)
    if len(after.factors) == len(before.factors) and len(after.below) == len(before.below):
        return None
    is_gathering = not before.below and not any(isinstance(link, t.Power) for link in before.chain)
    return Rewrite(By.GATHERING_POWERS() if is_gathering else By.CANCELLING(), after.tree())


def like_terms(expr: t.Add, known: Known) -> Rewrite | None:
    terms = terms_of(expr)
    found = collected(terms)
    return Rewrite(By.LIKE_TERMS(), total(found, shape_of(expr))) if len(found) < len(terms) else None


def symmetry(transpose: t.Transpose, known: Known) -> Rewrite | None:
    matrix = transpose.operand
    base = matrix.base if isinstance(matrix, t.Power) and matrix.exponent == INVERSE else matrix
    return Rewrite(By.SYMMETRY(matrix=math(base)), matrix) if base in symmetric_matrices(known.setting) else None


def values_of_functions(call: t.Function | t.Power, known: Known) -> Rewrite | None:
    """ln 1, sin(pi), sqrt(4), and a function of its own inverse."""
    is_number = not any(isinstance(node, t.Variable | t.Bound | t.Call) for node in walk(call))
    is_number |= isinstance(call, t.Function) and call.name == "binomial" and call.arguments[1] in (t.ZERO, ONE)
    inside = call.arguments[0] if isinstance(call, t.Function) else exponent_of(call)
    is_undone = inside is not None and any(isinstance(f, t.Function | t.Power) for f in term_of(inside).factors)
    if not (is_number or is_undone or (isinstance(call, t.Power) and not isinstance(call.base, t.Variable | t.Add))):
        return None
    value = known.changed(call, lambda same: same)
    if is_number and isinstance(call, t.Power) and isinstance(value, t.Number) and value.value > 10**6:
        return None
    return _if_shorter(By.VALUES_OF_FUNCTIONS() if is_number else By.LAWS_OF_POWERS(), call, value)


def laws_of_traces(call: t.Function, known: Known) -> Rewrite | None:
    square = call.arguments[0]
    if call.name in ("trace", "det") and is_identity(square):
        return Rewrite(By.LAWS_OF_TRACES(), shape_of(square)[0] if call.name == "trace" else ONE)
    first, *rest = links_of(square)
    if call.name == "trace" and rest and shape_of(first)[1] == ONE and not is_scalar(first):
        return Rewrite(By.LAWS_OF_TRACES(), times(*rest, first))
    return Rewrite(By.LAWS_OF_TRACES(), multiplied_out(call)) if call.name == "trace" else None


def constants_out_of_sums(fold: t.Fold, known: Known) -> Rewrite | None:
    if fold.operation != "sum":
        return None
    fixed, varying = term_of(fold.body).split(lambda factor: depends(factor, fold.index))
    start = next((at for at, link in enumerate(varying.chain) if depends(link, fold.index)), 0)
    inside = replace(fold, body=replace(varying, chain=varying.chain[start:]).tree())
    return Rewrite(By.CONSTANT_OUT_OF_SUM(), times(replace(fixed, chain=varying.chain[:start]), inside))


def given_sums(fold: t.Fold, known: Known) -> Rewrite | None:
    for condition in known.setting.conditions:
        match condition:
            case t.Compare(t.Fold() as stated, "=", value) if size(value) < size(stated):
                if replace(stated, index=fold.index, body=put(stated.body, stated.index, fold.index)) == fold:
                    return Rewrite(By.AS_GIVEN(fact=math(condition)), value)
    return None


def opening_brackets(expr: Expr, known: Known) -> Rewrite | None:
    opened = with_plus_first(multiplied_out(expr))
    is_signed_bracket = any(map(_is_one_bracket, terms_of(expr)))
    if is_signed_bracket and isinstance(expr, t.Negate) and isinstance(expr.operand, t.Add):
        opened = opposite(expr.operand)
    return _if_shorter(By.MULTIPLYING_OUT(), expr, opened, saving=0 if is_signed_bracket else 1)


def _is_one_bracket(term: Term) -> bool:
    return term.coefficient == -1 and len(term.factors) == 1 and not term.below and isinstance(term.factors[0], t.Add)


def common_factor(expr: t.Add, known: Known) -> Rewrite | None:
    left, rest, right = common_factors(terms_of(expr))
    shared = (*left.factors, *right.factors)
    if left.below and is_scalar(expr):  # that would leave fractions inside a fraction
        return None
    # 3x^2 + 2x is printed as it is, but p - p^2 as p(1 - p).
    is_polynomial = all(isinstance(as_power(f)[0], t.Variable | t.Bound) and is_scalar(f) for f in shared)
    is_polynomial &= not (len(rest) == 2 and Term() in rest and sum(term.coefficient for term in rest) == 0)
    return _if_shorter(By.COMMON_FACTOR(), expr, factored(expr), 2 if is_polynomial else 0) if shared else None


def by_sympy(why: Reason, change: Callable[[sp.Expr], sp.Expr], applies: Callable[[Expr], bool]) -> Rule:
    def apply(expr: Expr, known: Known) -> Rewrite | None:
        is_wanted = is_scalar(expr) and size(expr) <= _LARGEST and applies(expr)
        return _if_shorter(why, expr, known.changed(expr, change)) if is_wanted else None

    return Rule(t.Add | t.Multiply | t.Divide, apply)


def _has_fractions(expr: Expr) -> bool:
    return isinstance(expr, t.Add) and any(term.below or term.coefficient.denominator > 1 for term in terms_of(expr))


def _is_rational_with_fractions(expr: Expr) -> bool:
    return _has_fractions(expr) and not any(isinstance(node, t.Function | t.Notation | t.Fold) for node in walk(expr))


def _is_quotient_of_sums(expr: Expr) -> bool:
    term = term_of(expr)
    has_sum = any(isinstance(as_power(factor)[0], t.Add) for factor in term.factors)
    return has_sum and (bool(term.below) or sum(not is_inner_product(f) for f in term.above) > 1)


def _has_several(*names: str) -> Callable[[Expr], bool]:
    return lambda expr: sum(isinstance(node, t.Function) and node.name in names for node in walk(expr)) > 1


def arithmetic(expr: Expr, known: Known) -> Rewrite | None:
    if any(isinstance(node, t.Variable | t.Bound | t.Call) for node in walk(expr)) or value_of(expr) is not None:
        return None
    value = known.changed(expr, lambda same: same)
    return _if_shorter(By.ARITHMETIC(), expr, value, saving=value_of(value) is None)


def one_exponential(quotient: Expr, known: Known) -> Rewrite | None:
    """e^u / (1 + e^u) is 1 / (1 + e^-u)."""
    term = term_of(quotient)
    for top in term.above:
        bottom = next((factor for factor in term.below if is_same(factor, plus(ONE, top))), None)
        if bottom is not None and (exponent := exponent_of(top)) is not None:
            turned = replace(top, arguments=(opposite(exponent),)) if isinstance(top, t.Function) else None
            turned_down = plus(ONE, turned or power(t.Constant("e"), opposite(exponent)))
            rest = cancelled(term * Term(above=(bottom,), below=(top,)))
            return Rewrite(By.DIVIDING_ABOVE_AND_BELOW(by=math(top)), over(rest.tree(), turned_down))
    return None


def shares_of_a_total(quotient: Expr, known: Known) -> Rewrite | None:
    """a (bS - c) / S^2 is (a/S)(b - c/S), which shows the shares of a normalising sum S, as in softmax."""
    term = term_of(quotient)
    match term.below, [factor for factor in term.above if isinstance(factor, t.Add)]:
        case (t.Power(t.Fold() as whole, exponent),), [bracket] if exponent == TWO and not term.chain:
            if any(whole in part.above for part in terms_of(bracket)):
                shares = total(cancelled(part * Term(below=(whole,))) for part in terms_of(bracket))
                rest = replace(term, above=tuple(f for f in term.above if f != bracket), below=(whole,))
                return Rewrite(By.DIVIDING_EACH_TERM(by=math(whole)), times(rest, shares))
    return None


def one_logarithm(expr: t.Add, known: Known) -> Rewrite | None:
    """c ln a - c ln b is c ln(a/b)."""
    terms = terms_of(expr)
    logarithms = [
        (term, f) for term in terms for f in term.above if isinstance(f, t.Function) and f.name in ("ln", "log")
    ]
    for (first, a), (second, b) in permutations(logarithms, 2):
        scale, other = (cancelled(term * Term(below=(f,))) for term, f in ((first, a), (second, b)))
        if (
            scale.coefficient > 0
            and first is not second
            and a.arguments[1:] == b.arguments[1:]
            and not collected([scale, other])
        ):
            ratio = cancelled(term_of(over(a.arguments[0], b.arguments[0]))).tree()
            joined = scale * term_of(replace(a, arguments=(ratio, *a.arguments[1:])))
            rest = (joined if term is first else term for term in terms if term is not second)
            return Rewrite(By.ONE_LOGARITHM(), total(rest, shape_of(expr)))
    return None


def square_out_of_logarithm(product: Expr, known: Known) -> Rewrite | None:
    """(1/2) ln a^2 is ln a."""
    match (term := term_of(product)).above:
        case [t.Function("ln", (inside,))] if term.coefficient.denominator % 2 == 0:
            root = known.changed(sqrt(inside), lambda same: same)
            return _if_shorter(By.LAWS_OF_POWERS(), product, times(TWO, replace(term, above=(ln(root),))))
    return None


def one_exponent(product: Expr, known: Known) -> Rewrite | None:
    """e^(ab) e^(ac) is e^(ab + ac), where that can be shortened."""
    term = term_of(product)
    exponents = [part for factor in term.above if (exponent := exponent_of(factor)) for part in terms_of(exponent)]
    if sum(bool(exponent_of(factor)) for factor in term.above) < 2 or not common_factors(exponents)[0].factors:
        return None
    return Rewrite(By.GATHERING_POWERS(), cancelled(term, always=True).tree())


def exponential_as_power(call: Expr, known: Known) -> Rewrite | None:
    """e^(b ln a) is a^b."""
    term = term_of(exponent_of(call) or ONE)
    match [factor for factor in term.above if isinstance(factor, t.Function) and factor.name == "ln"]:
        case [logarithm]:
            exponent = cancelled(term * Term(below=(logarithm,))).tree()
            return Rewrite(By.LAWS_OF_POWERS(), power(logarithm.arguments[0], exponent))
    return None


def sign_into_bracket(negation: t.Negate, known: Known) -> Rewrite | None:
    """-(a - b) c is (b - a) c."""
    term = term_of(negation)
    for factor in term.above:
        if isinstance(factor, t.Add) and any(part.coefficient < 0 for part in terms_of(factor)):
            above = tuple(opposite(f) if f is factor else f for f in term.above)
            return Rewrite(By.SIGN_INTO_BRACKET(), negated(replace(term, above=above).tree()))
    return None


PLAIN = (
    Rule(t.Transpose, symmetry),
    Rule(t.Function | t.Power, values_of_functions),
    Rule(PRODUCT, cancelling),
    Rule(t.Add, like_terms),
)
SHORTENING = (
    *PLAIN,
    Rule(t.Fold, constants_out_of_sums),
    Rule(t.Add | t.Multiply | t.Negate, opening_brackets),
    Rule(t.Multiply | t.Divide, one_exponential),
)
RULES = (
    *PLAIN,
    Rule(t.Fold, given_sums),
    Rule(t.Function, laws_of_traces),
    by_sympy(By.COMMON_DENOMINATOR(), sp.factor, _is_rational_with_fractions),
    *SHORTENING[len(PLAIN) :],
    Rule(t.Function | t.Power, exponential_as_power),
    Rule(t.Multiply, one_exponent),
    Rule(t.Add, one_logarithm),
    Rule(t.Multiply, square_out_of_logarithm),
    Rule(t.Add | t.Multiply | t.Divide, arithmetic),
    by_sympy(By.COMMON_DENOMINATOR(), sp.factor, _has_fractions),
    Rule(t.Add, common_factor),
    Rule(t.Multiply | t.Divide, shares_of_a_total),
    by_sympy(By.FACTORING_AND_CANCELLING(), sp.factor, _is_quotient_of_sums),
    by_sympy(By.TRIGONOMETRY_BY_SYMPY(), sp.trigsimp, _has_several(*_TRIGONOMETRIC)),
    by_sympy(By.FACTORIALS_BY_SYMPY(), sp.gammasimp, _has_several("gamma", "factorial", "binomial")),
    Rule(t.Negate, sign_into_bracket, inside_too=False),
)
