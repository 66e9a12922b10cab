"""A run of factors: how far each operator and function reaches, and what is left to multiply."""

from dataclasses import replace
from fractions import Fraction

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import BRACKETS, Name, constant, head_of_function, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic, dots, folds, functions, matrices
from melon_proofs.reading.calculus import operators
from melon_proofs.reading.chance import expectation, randomness
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import calls, definitions, scripts
from melon_proofs.reading.scope import bound_by, free_letters

_DERIVATIVES = (s.Sign(r"\nabla"), s.Sign(r"\partial"))


def read_run(cx: Context, run: s.Run) -> Expr:
    if len(run.items) > limits.FACTORS:
        raise NoMeaning(f"a product of over {limits.FACTORS} factors")
    if r"\odot" in run.signs and not any(_reaches_on(item) for item in run.items[: run.signs.index(r"\odot")]):
        cuts = [0, *(at for at, sign in enumerate(run.signs) if sign == r"\odot"), len(run.items)]
        return matrices.hadamard(cx, [cx.read(_part(run, a, b)) for a, b in zip(cuts, cuts[1:], strict=False)])
    if scientific := _scientific(run):
        return scientific
    factors: list[Expr] = []
    dotted: list[bool] = []
    gap: int | None = None
    at = 0
    while at < len(run.items):
        sign = run.signs[at]
        if sign in (r"\circ", r"\otimes", r"\circledast", r"\bmod"):
            raise NoMeaning(f"{sign} is not understood")
        if run.items[at] == s.DOTS:
            if gap is not None:
                raise NoMeaning("dots in more than one place")
            gap, at = len(factors), at + 1
            continue
        value, at = _denominator(cx, run, at) if sign == "/" else _operand(cx, run, at)
        if sign == "/":
            factors, dotted = [arithmetic.divide(cx, arithmetic.product(cx, factors, dotted), value)], [False]
            continue
        if factors:
            _check_sign(cx, factors[-1], sign, value)
        factors.append(value)
        dotted.append(sign == r"\cdot")
    if gap is not None:
        return arithmetic.product(cx, dots.folded(cx, "product", factors[:gap], factors[gap:]))
    return arithmetic.product(cx, factors, dotted)


def _check_sign(cx: Context, left: Expr, sign: str, right: Expr) -> None:
    """Between vectors or matrices, a product sign may stand for another product."""
    if is_scalar(left) or is_scalar(right):
        return
    if sign == "*":
        cx.doubt("a star between matrices may be a convolution or an entrywise product")
    if sign == r"\times" and cx.shape(left) == cx.shape(right) and t.ONE in cx.shape(left):
        cx.doubt("a cross between vectors may be a cross product")


def _part(run: s.Run, start: int, end: int | None = None) -> Syntax:
    if not run.items[start:end]:
        raise NoMeaning("an operator has nothing to act on")
    return s.run_of(run.items[start:end], run.signs[start:end])


def _scientific(run: s.Run) -> Expr | None:
    r"""2.986 \times 10^{262} is one rounded number."""
    match run.items:
        case (s.Digits(text), s.Script(s.Digits("10"), None, upper, 0)) if upper and "." in text:
            if run.signs[1] == "/":
                return None
            exponent, mantissa = constant(upper), constant(run.items[0])
            if mantissa is not None and exponent is not None and exponent.denominator == 1 and abs(exponent) < 1000:
                return t.Number(mantissa * Fraction(10) ** int(exponent), len(text.split(".")[1]) - int(exponent))
    return None


def _reaches_on(item: Syntax) -> bool:
    """Whether the item is an operator that acts on all that follows it."""
    base = s.base_of(item)
    if isinstance(base, s.Command) and base.name == r"\frac":
        top, bottom = base.arguments
        return s.base_of(top) in (s.Letter("d"), s.Sign(r"\partial")) and len(s.factors(bottom)) > 1
    if base in folds.OPERATIONS:
        return isinstance(base, s.Sign) or s.scripted(item).lower is not None
    return base in (*_DERIVATIVES, s.Sign(r"\int"), s.Word("lim"))


def _denominator(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    """In a/bc the c may be below the line or beside it."""
    value, end = _operand(cx, run, at)
    last = _juxtaposed(run, end)
    if last > end:
        is_beside = isinstance(run.items[at], s.Digits) and isinstance(s.base_of(run.items[end]), s.Group | s.Word)
        if is_beside == bool(cx.choose(("slash", run, at))):
            return cx.read(_part(run, at, last)), last
    return value, end


def _juxtaposed(run: s.Run, at: int) -> int:
    while at < len(run.items) and not run.signs[at] and not _reaches_on(run.items[at]) and run.items[at] != s.DOTS:
        at += 1
    return at


def _bracket_at(run: s.Run, at: int) -> s.Group | None:
    group = s.base_of(run.items[at]) if at < len(run.items) and not run.signs[at] else None
    return group if isinstance(group, s.Group) and group.opener in BRACKETS and group.closer != "." else None


def _operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    """The factor that starts here, and where the next one starts."""
    item = run.items[at]
    head, group = s.scripted(item), _bracket_at(run, at + 1)
    if _reaches_on(item):
        return _operator(cx, run, at)
    if group and group.opener == "(" and (value := operators.written_at(cx, item, group.body)):
        return scripts.applied(cx, value, run.items[at + 1]), at + 2
    if randomness.is_expectation(cx, head, group):
        if group is None:
            return expectation.expectation(cx, head, _part(run, at + 1)), len(run.items)
        value = scripts.raised(cx, expectation.expectation(cx, head, group.body), head.upper)
        return scripts.applied(cx, value, run.items[at + 1]), at + 2
    if functions.standard_name(head.base) and not head.primes and not _is_redefined(cx, head, group):
        return _function(cx, run, at)
    if group and isinstance(head.base, s.Digits) and head.base.text == "1" and isinstance(group.body, s.Related):
        return scripts.applied(cx, t.Indicator(cx.condition(group.body)), run.items[at + 1]), at + 2
    name, power = head_of_function(head)
    if name and group and (called := _call(cx, name, group)):
        if power is not None and (constant(power) or 0) < 0:
            raise NoMeaning("an inverse function")
        return scripts.applied(cx, scripts.raised(cx, called, power), run.items[at + 1]), at + 2
    if item == s.Letter("d") and at + 1 < len(run.items) and not run.signs[at + 1] and cx.scope.informal:
        cx.doubt("d may be a differential")
    return cx.read(item), at + 1


def _is_redefined(cx: Context, head: s.Script, group: s.Group | None) -> bool:
    name = name_of(head)
    return name is not None and definitions.find(cx, name, group.body if group else None) is not None


def _call(cx: Context, name: Name, group: s.Group) -> Expr | None:
    unprimed = replace(name, primes=0)
    is_value = name in cx.survey.bare or any(declaration.name == name for declaration in cx.scope.declarations)
    is_new_name = is_value or name.root in ("p", "q", "P", r"\pi") or isinstance(group.body, s.Listing)
    may_be_derivative = name.primes and not is_new_name and not definitions.find(cx, name, group.body)
    if may_be_derivative and calls.is_call(cx, unprimed, group):
        return operators.at_point(cx, unprimed, group.body, name.primes, "'")
    return calls.call(cx, name, group.body) if calls.is_call(cx, name, group) else None


def _function(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    head = functions.inverse_of(s.scripted(run.items[at])) or s.scripted(run.items[at])
    name, group = functions.standard_name(head.base), _bracket_at(run, at + 1)
    ends = _argument_ends(cx, run, at + 1, name in (*functions.LOGARITHMS, "det"))
    end = ends[cx.choose(("argument", run, at), len(ends))] if len(ends) > 1 else ends[0]
    if group is None or end > at + 2:
        value = functions.apply(cx, head, _part(run, at + 1, end))
    elif _power_is_inside(cx, run, at, name):
        value = functions.apply(cx, head, run.items[at + 1])
    else:
        value = scripts.applied(cx, functions.apply(cx, head, group.body), run.items[at + 1])
    return scripts.raised(cx, value, head.upper), end


def _power_is_inside(cx: Context, run: s.Run, at: int, name: str | None) -> bool:
    r"""\ln(1-p)^n is mostly the logarithm of a power, and \sin(x)^2 the power of a sine."""
    if s.scripted(run.items[at + 1]).upper is None or name in ("exp", "max", "min"):
        return False
    return (name in functions.LOGARITHMS) != bool(cx.choose(("power inside", run, at)))


def _argument_ends(cx: Context, run: s.Run, start: int, is_greedy: bool) -> list[int]:
    """Where the argument of a function may end, the likeliest place first."""
    if start == len(run.items):
        raise NoMeaning("a function has no argument")
    first = run.items[start]
    if _reaches_on(first) or functions.standard_name(s.base_of(first)):
        return [len(run.items) if _reaches_on(first) else _operand(cx, run, start)[1]]
    name, group = head_of_function(s.scripted(first))[0], _bracket_at(run, start + 1)
    is_expectation = group is not None and randomness.is_expectation(cx, s.scripted(first), group)
    is_call = is_expectation or bool(group and name and calls.is_call(cx, name, group))
    one = start + (2 if is_call else 1)
    if _bracket_at(run, start) and not is_greedy:
        return [one]
    stops = [
        at
        for at in range(one, len(run.items))
        if functions.standard_name(s.base_of(run.items[at])) not in (None, "exp") or run.items[at] == s.DOTS
    ]
    rest = min(stops, default=len(run.items))
    side_by_side = min(_juxtaposed(run, one), rest)
    likeliest = [one, side_by_side] if _bracket_at(run, start) else [side_by_side, one]
    is_divided = run.signs[side_by_side : side_by_side + 1] == ("/",)  # as in \sin x/2
    return list(dict.fromkeys([*likeliest, *([rest] if is_greedy or is_divided else [])]))


def _operator(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    operator, end = s.scripted(run.items[at]), len(run.items)
    if operator.base in folds.OPERATIONS:
        end = _fold_end(cx, run, at)
        return folds.fold(cx, operator, _part(run, at + 1, end)), end
    if operator.base == s.Word("lim"):
        return operators.limit(cx, operator, _part(run, at + 1)), end
    if operator.base == s.Sign(r"\int"):
        return _integral(cx, run, at)
    if operator.base == s.Sign(r"\nabla") and operator.lower is None:
        return _gradient(cx, run, at)
    if not isinstance(operator.base, s.Command):
        return _differentiated(cx, run, at, operators.by_subscript(operator))
    if derivative := operators.as_derivative(operator.base):
        return _differentiated(cx, run, at, derivative[0])
    return scripts.applied(cx, cx.read(operator.base), run.items[at]), at + 1


def _integral(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    operator, place = s.scripted(run.items[at]), operators.differential(run.items[at + 1 :])
    if place is None:
        raise NoMeaning("an integral with no dx")
    variable, after = run.items[at + 2 + place], at + 3 + place
    if place:
        return operators.integral(cx, operator, _part(run, at + 1, at + 1 + place), variable), after
    # The dx comes first, and may be a numerator.
    items, signs = (s.Digits("1"), *run.items[after:]), ("", *run.signs[after:])
    body = _part(run, after) if signs[1:2] == ("",) else s.run_of(items, signs)
    return operators.integral(cx, operator, body, variable), len(run.items)


def _differentiated(cx: Context, run: s.Run, at: int, by: operators.Variables) -> tuple[Expr, int]:
    """A derivative acts on all that follows, or only on the bracket or the function right after it."""
    end = len(run.items)
    first = run.items[at + 1] if at + 1 < end else s.NOTHING
    name, group = head_of_function(s.scripted(first))[0], _bracket_at(run, at + 2)
    is_call = bool(name and group and calls.is_call(cx, name, group))
    short = at + 3 if is_call else at + 2
    if is_call or _bracket_at(run, at + 1) or (short < end and run.signs[short]):
        last = s.scripted(run.items[short - 1])
        is_gradient = is_call and s.base_of(run.items[at]) == s.Sign(r"\nabla")
        if (short < end or (is_call and last.upper)) and is_gradient != bool(cx.choose(("derivative", run, at))):
            if not is_call:
                return operators.derivative(cx, by, _part(run, at + 1, short)), short
            return scripts.applied(cx, operators.derivative(cx, by, s.run_of([first, last.base])), last), short
    return operators.derivative(cx, by, _part(run, at + 1)), end


def _gradient(cx: Context, run: s.Run, at: int) -> tuple[Expr, int]:
    upper = s.scripted(run.items[at]).upper
    order = 1 if upper is None else 2 if upper == s.Digits("2") else None
    name, power = head_of_function(s.scripted(_part(run, at + 1, at + 2)))
    if name is None or order is None:
        raise NoMeaning("nothing says by what this gradient is taken")
    group = _bracket_at(run, at + 2)
    if group is None or not calls.is_call(cx, name, group):
        return scripts.raised(cx, operators.at_point(cx, name, None, order, r"\nabla"), power), at + 2
    value = scripts.raised(cx, operators.at_point(cx, name, group.body, order, r"\nabla"), power)
    return scripts.applied(cx, value, run.items[at + 2]), at + 3


def _fold_end(cx: Context, run: s.Run, at: int) -> int:
    """A sum may take in all that follows. A product, or a sum before a division, may stop where its index does."""
    operator, end = s.scripted(run.items[at]), len(run.items)
    letters = {s.spell(name) for name in bound_by(operator)}
    if not letters or (folds.OPERATIONS[operator.base] == "sum" and not set(run.signs[at:]) & {"/", r"\odot"}):
        return end
    for cut in range(at + 2, end):
        tail = _part(run, cut)
        bodies = [tail, *(definition.body for definition in cx.scope.reach(tail))]
        starts_anew = bool(run.signs[cut]) or _reaches_on(run.items[cut])
        is_sum = folds.OPERATIONS[operator.base] == "sum"
        is_after_name = name_of(run.items[cut - 1]) and _bracket_at(run, cut)
        if _reaches_on(run.items[cut - 1]) or any(letters & free_letters(body) for body in bodies):
            continue
        if starts_anew:
            return end if not is_sum and cx.choose(("fold", run, at)) else cut
        if (
            not is_sum
            and not is_after_name
            and name_of(run.items[cut - 1])
            and not functions.standard_name(run.items[cut - 1])
        ):
            return cut if cx.choose(("fold", run, at)) else end
    return end
